"""Leaving out the steps that singles can do without.

The engine takes the easiest step, so it makes side gains that a later idea would have given for nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import Technique, techniques_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.techniques.basics.tally import tallies
from whydoku.explain.guide.weights import SINGLES, is_single
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_MOST_TRIED = 60
"""Each try plays the rest of the solve again, so only the hardest steps get one."""


class _Turn(NamedTuple):
    """A step other than a single."""

    number: int
    premises: Facts
    conclusions: Facts
    due: int
    """The digits that the solve had placed before it. No other is taken, so that its words still fit."""


def without_detours(start: State, steps: Sequence[Step]) -> list[tuple[int, Step]]:
    """The numbered steps of a finished solve, less those that it can spare.

    A digit that one of those led to comes later, as a single with the number of the step that placed it.
    """
    view, turns, due = start.view, list[_Turn](), 0
    for number, step in enumerate(steps):
        if not is_single(step):
            turns.append(_Turn(number, reason_for(step).premises, step.conclusions, due))
        due |= step.conclusions >> view.size
    # No single gives a shade.
    spare = [turn for turn in turns if turn.conclusions & (view.digit_mask | ~view.all)]
    if not spare:
        return list(enumerate(steps))
    route = _played(start, turns) or {}
    for turn in sorted(spare, key=lambda turn: -steps[turn.number].rating)[:_MOST_TRIED]:
        if turn in route:
            at = (order := list(route)).index(turn)
            if (rest := _played(route[turn], order[at + 1 :])) is not None:
                route = {each: route[each] for each in order[:at]} | rest
    if len(route) == len(turns):
        return list(enumerate(steps))
    return list(_retaken(start, steps, {turn.number for turn in route}))


def _played(state: State, turns: Sequence[_Turn]) -> dict[_Turn, State] | None:
    """The turns that can still be taken, each with the grid before it; None if they do not fill it."""
    route = {}
    for turn in turns:
        state = _after_singles(state, turn.due)
        if turn.conclusions & ~state.known and not turn.premises & ~state.known:
            route[turn] = state
            state = state.after(turn.conclusions)
    return route if _after_singles(state, state.view.digit_mask).filled else None


def _singles(state: State, due: int) -> int:
    return union(singles for _, _, singles in tallies(state)) & due if due & state.marks else 0


def _after_singles(state: State, due: int) -> State:
    while found := _singles(state, due):
        state = state.after(found << state.view.size)
    return state


def _retaken(state: State, steps: Sequence[Step], kept: set[int]) -> Iterator[tuple[int, Step]]:
    view, due, placed_by = state.view, 0, dict[int, int]()
    for number, step in enumerate(steps):
        due |= step.conclusions >> view.size
        placed_by.update(dict.fromkeys(bits(step.conclusions >> view.size), number))
        if number in kept or (is_single(step) and not reason_for(step).premises & ~state.known):
            yield number, step
            state = state.after(step.conclusions)
        while found := _singles(state, due):
            single = _easiest_single(state, found << view.size)
            yield placed_by[single.conclusions.bit_length() - 1 - view.size], single
            state = state.after(single.conclusions)


def _easiest_single(state: State, placings: Facts) -> Step:
    found = (step for technique in _single_techniques(state.view) for step in technique.steps(state))
    return next(step for step in found if step.conclusions & placings)


@per_view
def _single_techniques(view: View) -> list[Technique]:
    return [technique for technique in techniques_for(view, late=False) if technique.name in SINGLES]
