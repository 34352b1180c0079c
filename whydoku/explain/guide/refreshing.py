"""Arguing each step from the grid that the reader has when it is told."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.engine.course import after_all
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.explain.guide.clauses import source_of
from whydoku.explain.guide.weights import is_hard, is_plain, on_same_clues
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.state import State

_HIDDEN_SETS = ("hidden-pair", "hidden-triple", "hidden-quad")
"""A reader who is told that some digits fill some cells rubs out all the other marks there."""


def refreshed(start: State, steps: Sequence[Step | None]) -> list[Step | None]:
    """Steps in the order of telling, each found again where it stands; None for one with nothing left to say.

    Once steps are moved and dropped, a clue's old words may list a way that the reader's grid rules out, or
    leave a mark that they plainly remove. Either looks like a mistake.
    """
    state, found = start, list[Step | None]()
    proved = after_all(start, (step for step in steps if step and step.conclusions != CONTRADICTION)).known
    for step in steps:
        if step and step.conclusions != CONTRADICTION:
            step = _again(state, step, proved) if step.conclusions & ~state.known else None
            state = state.after(step.conclusions) if step else state
        found.append(step)
    return found


def _again(state: State, step: Step, proved: Facts) -> Step:
    """A step as its technique gives it now. In the cells that it changes, routine also settles whatever it
    can of what the steps have `proved`."""
    view, wanted = state.view, step.conclusions & ~state.known
    fills = step.technique.name in _HIDDEN_SETS
    if not fills:
        if is_hard(step) or not (clue := source_of(step)):
            return step
        if not is_plain(step) and not (state.known ^ step.state.known) & view.in_cells(clue.cells):
            return step
    cells = reason_for(step).cells if fills else view.cells_in(wanted & view.digit_mask) * is_plain(step)
    digits = view.in_cells(cells)
    spare = (digits | digits << view.size) & proved
    for other in step.technique.steps(state):
        facts = other.conclusions & (wanted | spare)
        if other.explain is step.explain and other.conclusions > 0 and not wanted & ~state.after(facts).known:
            fresh = other.narrowed(facts)
            if (fills or on_same_clues(fresh, step)) and _is_no_harder(fresh, step):
                return fresh
    return step


def _is_no_harder(fresh: Step, old: Step) -> bool:
    return fresh.rating <= old.rating and not reason_for(fresh).substeps
