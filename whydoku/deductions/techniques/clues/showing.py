"""Showing why a clue with too many fillings to list rules something out."""

from __future__ import annotations

from itertools import islice

from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import either, listed
from whydoku.deductions.techniques.clues.reasoned import points_for
from whydoku.grid.facts import Facts, Variable
from whydoku.grid.geometry import bits, lowest
from whydoku.grid.reasoned import Reasoned

_MOST_SORTED = 1000
_MOST_SETS = 6
_MOST_CASES = 5


def in_outline(ways: Ways, premises: Facts, conclusions: Facts) -> str:
    """The first of these that shows the conclusions: the form's own points, its few sets of digits, or the
    cases of one cell. Else nothing."""
    form, struck = ways.forms[0], as_eliminations(ways.view, conclusions) & ~premises
    if isinstance(form, Reasoned) and (words := points_for(ways.view, form, premises, conclusions)):
        return words
    if not struck or ways.view.value_mask or (ways.scope | struck) & ~ways.view.digit_mask:
        return ""
    return _by_sets(ways, premises, struck) or _by_one_cell(ways, premises, struck)


def _by_sets(ways: Ways, premises: Facts, struck: int) -> str:
    digits, sets = {ways.view.option_of[candidate] for candidate in bits(struck)}, set()
    for count, way in enumerate(islice(ways.each(premises), _MOST_SORTED), 1):
        sets.add(tuple(sorted(way)))
        if count == _MOST_SORTED or len(sets) > _MOST_SETS or digits.intersection(way):
            return ""
    return f"That leaves {either('-'.join(map(str, some)) for some in sorted(sets))}, in some order."


def _by_one_cell(ways: Ways, premises: Facts, struck: int) -> str:
    view = ways.view
    for pivot in view.variables_in(ways.scope):
        options = pivot.mask & ~premises
        unfit = options & ways.shared(premises)
        # On an empty grid it is plain which options fail outright. Among marks, several are real work.
        if (unfit.bit_count() < 2 or not premises) and 1 < (options ^ unfit).bit_count() <= _MOST_CASES:
            cases = [_case(ways, premises, struck, pivot, candidate) for candidate in bits(options ^ unfit)]
            if all(cases):
                first = f"No filling has {either(pivot.options(unfit))} in {pivot.cell}. " * bool(unfit)
                return f"{first}Either {'; or '.join(cases)}."
    return ""


def _case(ways: Ways, premises: Facts, struck: int, pivot: Variable, candidate: int) -> str:
    """A digit of the pivot, and one that it forces, if between them they rule out all that is struck."""
    view = ways.view
    shared = ways.shared(premises | pivot.mask & ~(1 << candidate))
    forced = [
        lowest(left)
        for each in view.variables_in(ways.scope)
        if (left := each.mask & ~shared).bit_count() == 1
    ]
    told, unmet = [], struck & ~view.conflicts[candidate]
    for other in forced:
        if unmet & view.conflicts[other]:
            told.append(other)
            unmet &= ~view.conflicts[other]
    needs = listed(f"{view.option_of[each]} in {view.cell_of(each)}" for each in told)
    words = f"{pivot.cell} is {view.option_of[candidate]}" + f", which needs {needs}" * bool(told)
    return "" if unmet or len(told) > 2 else words
