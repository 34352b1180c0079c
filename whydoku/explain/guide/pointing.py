"""Saying where to look, and why, before a passage calculates."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import either, listed, say
from whydoku.explain.guide.beats import Beat, length
from whydoku.explain.guide.weights import clues_of, is_hard, is_move
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cell, bits, union
from whydoku.grid.state import State

_LONG_PREPARATION = 20
_IN_SIGHT = 25
"""How many steps ahead a cell may be settled and still count as an idea's aim."""
_FEW = 3


def place_of(step: Step) -> str:
    """Where a step is to be seen: its chief clue, its houses or a cell. Empty if it is all over the grid."""
    (clues, houses), reason, view = clues_of(step), reason_for(step), step.state.view
    drawn = [clue for clue in clues if clue in view.setup.clues]
    changed = view.cells_in(step.conclusions)
    if reason.assume:
        return listed(view.cells_in(reason.assume)[:2])
    if 0 < len(drawn) <= 2:
        return drawn[0].noun
    if cells := next((part.cells for part in reason.highlights[:1] if len(part.cells) <= 2), ()):
        return listed(cells)
    if 0 < len(houses) <= 2 and (drawn or not clues):
        return listed(house.noun for house in houses)
    return listed(changed[:1] or reason.cells[:1]) if reason.premises or reason.clues else ""


class Pointer:
    """Opens the passages of one stretch, without saying the same thing twice running."""

    def __init__(self) -> None:
        self._place, self._goal = "", ""

    def opening(
        self, start: State, beats: Sequence[Beat], key: Beat, latest: Facts, later: Iterable[Step]
    ) -> str:
        """`latest` is what the passage before found, and `later` the steps after this one's idea."""
        step, before = key.step, beats[: beats.index(key)]
        place, last_place = place_of(step), self._place
        self._place = place
        if step.conclusions == CONTRADICTION or not place or any(is_move(beat.step) for beat in before):
            return ""
        # An idea that comes first and is not hard says where it is well enough itself.
        if not before and (not is_hard(step) or place == last_place):
            return ""
        marks = length(before) > _LONG_PREPARATION and not any(beat.idea for beat in before)
        return (
            self._why(start, step, latest, later, place, bool(before)) + " First some pencil marks." * marks
        )

    def _why(
        self, start: State, step: Step, latest: Facts, later: Iterable[Step], place: str, needed: bool
    ) -> str:
        view, reason = start.view, reason_for(step)
        if fresh := reason.premises & latest & moves(view):
            return f"Now that {_of_one_cell(start, fresh)}, look at {place}."
        goal = str(_goal(step, later) or "")
        if goal not in ("", place, self._goal):
            self._goal = goal
            return f"To settle {goal}, look at {place}."
        supposed = view.cells_in(reason.assume & (view.digit_mask | ~view.all))
        if len(supposed) == 1 and 1 < len(start.digits(supposed[0])) <= _FEW:
            return f"{place} is down to {either(start.digits(supposed[0]))}, so it is a good place to try."
        if fresh := reason.premises & latest & view.plain_mask:
            return f"Now that {_of_one_cell(start, fresh)}, look at {place}."
        return f"Next, look at {place}." * needed


def _of_one_cell(state: State, facts: Facts) -> str:
    view = state.view
    cell = view.cells_in(facts)[0]
    return say(view, union(1 << fact for fact in bits(facts) if view.cell_of(fact % view.size) == cell))


def _goal(step: Step, later: Iterable[Step]) -> Cell | None:
    """The first cell that is soon written in thanks to a step."""
    view, found = step.state.view, step.conclusions
    for other in (step, *islice(later, _IN_SIGHT)):
        if other.conclusions != CONTRADICTION and (other is step or reason_for(other).premises & found):
            if is_move(other):
                return view.cells_in(other.conclusions & moves(view))[0]
            found |= other.conclusions
    return None
