"""Saying where to look, and why, before a passage calculates."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import capital, counted, either, listed, say
from whydoku.explain.guide.beats import Beat, length
from whydoku.explain.guide.weights import clues_of, is_hard, is_move
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State

_LONG_PREPARATION = 20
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
    if drawn:
        # A house that only keeps a few of the clues' digits apart is not where the step is.
        covered = {cell for clue in drawn for cell in clue.cells}
        houses = [house for house in houses if 2 * len(covered & {*house.cells}) > len(house.cells)]
    if 0 < len(houses) <= 2 and (drawn or not clues):
        return listed(house.noun for house in houses)
    return listed(changed[:1] or reason.cells[:1]) if reason.premises or reason.clues else ""


class Pointer:
    """Opens the passages of one stretch, without saying the same thing twice running."""

    def __init__(self) -> None:
        self._place = ""

    def opening(self, start: State, beats: Sequence[Beat], key: Beat, latest: Facts) -> str:
        """`latest` is what the passage before found."""
        step, before = key.step, beats[: beats.index(key)]
        place, last_place = place_of(step), self._place
        self._place = place
        if step.conclusions == CONTRADICTION or not place or any(is_move(beat.step) for beat in before):
            return ""
        # An idea that comes first and is not hard says where it is well enough itself.
        if not before and (not is_hard(step) or place == last_place):
            return ""
        marks = length(before) > _LONG_PREPARATION and not any(beat.idea for beat in before)
        why = _why(start, step, latest, place) or (_crossing(step, before) if before else "")
        return f"{why} {'First some pencil marks.' * marks}".strip()


def _why(start: State, step: Step, latest: Facts, place: str) -> str:
    """What in the grid would draw a solver's eye to a step: news that bears on it, or few options."""
    view, reason = start.view, reason_for(step)
    if fresh := reason.premises & latest & moves(view):
        return f"Now that {_of_one_cell(start, fresh)}, look at {place}."
    supposed = view.cells_in(reason.assume & (view.digit_mask | ~view.all))
    if len(supposed) == 1 and 1 < len(start.digits(supposed[0])) <= _FEW:
        return f"{place} is down to {either(start.digits(supposed[0]))}, so it is a good place to try."
    if fresh := reason.premises & latest & view.plain_mask:
        news = _of_one_cell(start, fresh)
        return "" if news.startswith(f"{place} ") else f"Now that {news}, look at {place}."
    return ""


def _crossing(step: Step, before: Sequence[Beat]) -> str:
    """Or else that its clue shares cells with others that the passage uses, and so has less freedom."""
    drawn = step.state.view.setup.clues
    cited = [clue for clue in clues_of(step)[0] if clue in drawn]
    if not 0 < len(cited) <= _FEW:
        return ""
    chief, *others = cited
    others += [clue for beat in before for clue in clues_of(beat.step)[0] if clue in drawn and clue != chief]
    met = list(dict.fromkeys(clue.noun for clue in others if {*clue.cells} & {*chief.cells}))
    if len(met) > 1:
        return f"{capital(counted(len(met), 'other clue'))} share cells with {chief.noun}, so look there."
    return f"Look where {chief.noun} meets {met[0]}." if met else ""


def _of_one_cell(state: State, facts: Facts) -> str:
    view = state.view
    cell = view.cells_in(facts)[0]
    return say(view, union(1 << fact for fact in bits(facts) if view.cell_of(fact % view.size) == cell))
