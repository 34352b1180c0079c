"""Leaving out of a route the steps that only read back what the player has marked."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cell, union
from whydoku.grid.state import State

_AT_A_GLANCE = 1.9
"""The highest rating of a step that a player makes without noticing."""


def without_retelling(start: State, route: Sequence[Step]) -> list[Step]:
    """A route, less its bookkeeping on finished cells. The steps that stay cite what the others rested on,
    so each is still proved by facts that the player has or is told."""
    kept: list[Step] = []
    dropped: list[Step] = []
    for at, step in enumerate(route):
        later = [other for other in route[at + 1 :] if other.state.view is step.state.view]
        used = step.conclusions & union(reason_for(other).premises for other in later)
        if used and step.rating <= _AT_A_GLANCE and step.state.view is start.view and _shows(start, used):
            dropped.append(step)
        else:
            kept.append(_resting_under(step, dropped) if step.state.view is start.view else step)
    return kept


def _shows(start: State, facts: Facts) -> bool:
    """Whether facts are no news: a filled cell's value or usual option, or a pointer to a marked cell."""
    view = start.view
    if facts & (moves(view) | view.digit_mask):
        return False
    marked = view.cells_in(start.known & moves(view) & view.all)
    for variable in view.variables_in(facts):
        left = variable.options(start.possible & ~facts)
        if len(left) == 1 and isinstance(left[0], Cell):
            if left[0] not in marked:
                return False
        elif not (
            variable.mask & view.cell_mask and view.digits and start.digit_at(variable.cell) is not None
        ):
            return False
    return True


def _resting_under(step: Step, dropped: Sequence[Step]) -> Step:
    reason = reason_for(step)
    premises, clues = reason.premises, list(reason.clues)
    for earlier in reversed(dropped):
        if used := premises & earlier.conclusions:
            grounds = reason_for(earlier.narrowed(used))
            premises = premises & ~used | grounds.premises
            clues += [clue for clue in grounds.clues if clue not in clues]
    if premises == reason.premises:
        return step
    copy = step.narrowed(step.conclusions)
    copy.settled = reason._replace(
        premises=premises,
        clues=tuple(clues),
        cells=reason.cells or step.state.view.cells_in(reason.premises),
        substeps=[_resting_under(line, dropped) for line in reason.substeps],
    )
    return copy
