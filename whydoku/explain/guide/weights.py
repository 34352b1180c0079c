"""How much of a reader's attention a step needs."""

from __future__ import annotations

from collections.abc import Hashable

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.view import View, per_view

SINGLES = ("hidden-single", "naked-single", "last-mark")
AT_A_GLANCE = 2.2
"""The highest rating of a step that needs no working."""
PLAIN = 2.6
"""The highest rating of a step that a reader can redo from being told where to look."""
_PLAIN_IN_A_HOUSE = 3.0
"""The same for the basics, so as to take in naked pairs."""
_LIGHT = 3.2
_HARD = 4.0


@per_view
def _houses(view: View) -> set[str]:
    drawn = {clue.name for clue in view.setup.clues}
    return {house.clue.name for house in view.houses} - drawn


def clues_of(step: Step) -> tuple[list[Clue], list[Clue]]:
    """The clues that a step cites, and apart from them the houses."""
    houses, cited = _houses(step.state.view), reason_for(step).clues
    return [c for c in cited if c.name not in houses], [c for c in cited if c.name in houses]


def is_single(step: Step) -> bool:
    """Whether a step is a hidden or a naked single."""
    return step.technique.name in SINGLES


def is_move(step: Step) -> bool:
    """Whether a step writes something in, and not just pencil marks."""
    return bool(step.conclusions & moves(step.state.view))


def is_hard(step: Step) -> bool:
    """Whether a step is hard to follow without a picture of its own."""
    if step.conclusions == CONTRADICTION or step.rating >= _HARD:
        return True
    return not is_single(step) and bool(reason_for(step).links or reason_for(step).substeps)


def is_plain(step: Step) -> bool:
    """Whether a step is routine: what a house, a clue or a rule gives at a glance. Any other is an idea."""
    if is_single(step):
        return True
    limit = _PLAIN_IN_A_HOUSE if step.technique.family == "basics" else PLAIN
    if step.rating > limit or is_hard(step):
        return False
    return not step.state.view.digits or len(clues_of(step)[0]) <= 1 or not _reads_digits(step)


def _reads_digits(step: Step) -> bool:
    view = step.state.view
    return bool((reason_for(step).premises | step.conclusions) & (view.digit_mask | ~view.all))


def shape_of(step: Step) -> Hashable:
    """A step's argument without its place. Steps of one shape differ only in the names of their cells."""
    view, reason = step.state.view, reason_for(step)

    def placeless(facts: Facts) -> tuple[str, ...]:
        parts = (("=", facts >> view.size), ("!=", facts & view.all))
        return tuple(
            sorted(
                f"{variable.kind}{sign}{variable.options(mask)}"
                for sign, mask in parts
                for variable in view.variables_in(mask)
            )
        )

    kinds = tuple(sorted(clue.short_noun for clue in clues_of(step)[0]))
    lines = tuple(map(shape_of, reason.substeps))
    found = () if step.conclusions == CONTRADICTION else placeless(step.conclusions)
    return step.technique.name, step.explain, kinds, placeless(reason.premises), found, lines


def _open_cells(step: Step) -> int:
    """How many cells' pencil marks or shades a step reads."""
    view = step.state.view
    return len(view.cells_in(reason_for(step).premises & view.all))


def is_light(step: Step) -> bool:
    """Whether an idea reads so little that, once it has been told, its name and place will do."""
    if is_hard(step):
        return False
    small = step.rating <= _LIGHT and _open_cells(step) <= 2 and len(clues_of(step)[0]) <= 2
    return small or step.technique.family == "basics"


def is_repeat(first: Step, second: Step) -> bool:
    """Whether an idea only makes the argument of the one before it again.

    It does if it has the same shape in another place, or tests another pencil mark against the same clues and
    reads nothing new. Any other has a count or cases of its own, which a line would leave to the reader.
    """
    if first.technique is not second.technique or first.explain is not second.explain:
        return False
    before, reason = reason_for(first), reason_for(second)
    if not reason.substeps and not reason.links and second.conclusions != CONTRADICTION:
        same_grounds = not reason.premises & ~(before.premises | first.conclusions)
        few = second.conclusions.bit_count() <= 2 and second.conclusions & second.state.view.digit_mask
        if few and same_grounds and is_hard(second) and on_same_clues(first, second):
            return True
    return shape_of(first) == shape_of(second)


def on_same_clues(first: Step, second: Step) -> bool:
    """Whether two steps cite the same clues, and not only houses."""
    one, other = ({clue.name for clue in clues_of(step)[0]} for step in (first, second))
    return bool(one) and one == other
