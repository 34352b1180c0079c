"""Counting: weigh the digits, add and subtract houses and clues, and bound what is left."""

from whydoku.deductions.engine.registry import Family
from whydoku.deductions.support.houses import house_shape
from whydoku.grid.view import View


def _is_variant(view: View) -> bool:
    """On rows, columns and boxes alone a count is a fish, which the classic techniques tell better."""
    return bool(view.digits) and not all(house_shape(form.clue) for form in view.forms)


family = Family(__name__, "counting", "Counting across houses and clues", _is_variant)
technique = family.technique
