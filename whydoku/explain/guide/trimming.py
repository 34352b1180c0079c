"""Leaving out what nothing uses."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import say
from whydoku.explain.guide.weights import is_plain, is_single
from whydoku.grid.facts import Facts
from whydoku.grid.state import State


def trimmed(start: State, steps: Sequence[Step]) -> list[Step | None]:
    """Each step of a finished solve, cut down to its moves and what later steps use; None if that is nothing.

    A pencil mark that a placed digit has ruled out by the time that it is used needs no step.
    """
    if all(map(is_single, steps)):
        return list(steps)
    view, states, placings = start.view, [start], [start]
    for step in steps:
        states.append(states[-1].after(step.conclusions))
        placings.append(placings[-1].after(step.conclusions & ~view.all))
    wanted = moves(view)
    kept: list[Step | None] = []
    for index in reversed(range(len(steps))):
        step, free = steps[index], placings[index].known
        used = step.conclusions & wanted & ~free
        kept.append(cut := _cut(step, used, states[index].known, free) if used else None)
        if cut:
            wanted |= reason_for(cut).premises & ~free
    return kept[::-1]


def _cut(step: Step, used: Facts, known: Facts, free: Facts) -> Step:
    whole = reason_for(step)
    if used == step.conclusions or whole.substeps:
        return step
    part = step.narrowed(used)
    premises = reason_for(part).premises
    if premises & ~known:
        return step
    # "8 or 9" is easier to pencil in than "not 5", if it costs no more.
    if is_plain(step) and not whole.premises & ~premises & ~free:
        view = step.state.view
        if len(say(view, step.conclusions)) <= len(say(view, used)) + len(" and r1c1 or 1"):
            return step
    return part
