"""The steps from a position to its next move, to each move on offer, or to one fact."""

from __future__ import annotations

from collections.abc import Callable

from whydoku.deductions.engine import trials
from whydoku.deductions.engine.course import after_all, easiest, moves, steps_from
from whydoku.deductions.engine.premises import leading_to, length
from whydoku.deductions.engine.registry import Choice
from whydoku.deductions.engine.step import Step
from whydoku.deductions.engine.trials.trial import Trial, quick_techniques
from whydoku.deductions.techniques.basics.peers import ruled_out
from whydoku.grid import fog
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import lowest
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

_ALWAYS_ON_OFFER = 4.0
"""Moves up to this rating are listed even when there are easier ones."""


def to_next_move(state: State, choice: Choice) -> tuple[list[Step], State]:
    """The easiest steps up to the first that settles a cell, or none; and the state where they end."""
    if state.filled:
        return [], state
    wanted, steps, after = moves(state.view), [], state
    for step, after in steps_from(state, choice):
        steps.append(step)
        if step.conclusions & wanted:
            return steps, after
    return [], after


def on_offer(steps: list[Step], choice: Choice) -> list[list[Step]]:
    """A route to each move that can be seen where the last of these steps is, that one first."""
    *before, last = steps
    state, wanted = last.state, moves(last.state.view) & ~last.conclusions
    routes = [leading_to(steps)]
    hardest = max(last.rating, _ALWAYS_ON_OFFER)
    named = [entry for entry in choice.ladder(state.view) if entry.tier == "named"]
    found = [step for entry in named if entry.rating <= hardest for step in entry.steps(state)]
    for step in sorted(found, key=lambda step: step.rating):
        if step.conclusions > 0 and step.conclusions & wanted:
            wanted &= ~step.conclusions
            routes.append(leading_to([*before, step]))
    return routes


def _broad_steps(state: State, choice: Choice, reached: Callable[[State], bool]) -> tuple[list[Step], State]:
    """Take all the easy steps at once, round by round, so that each fact is reached as directly as
    it can be."""
    steps: list[Step] = []
    hardest = _ALWAYS_ON_OFFER
    while not reached(state) and (first := easiest(state, choice)):
        hardest = max(hardest, first[0].rating)
        entries = [entry for entry in choice.ladder(state.view) if entry.quick and entry.rating <= hardest]
        found = [step for entry in entries for step in entry.steps(state)] + first
        for step in found:
            if step.conclusions == CONTRADICTION:
                return [], state
            if new := step.conclusions & ~state.known:
                steps.append(step.narrowed(new))
                state = state.after(new)
            if reached(state):
                break
    return steps, state


def to_fact(
    puzzle: Puzzle, state: State, choice: Choice, goal: Callable[[State], Facts]
) -> list[Step] | None:
    """A short route to the fact that `goal` finds in a state that has it; None if the steps run out first.

    Under fog it goes by way of the moves that lift the fog, so each step is told as the grid then looks.
    """
    lifts: list[Step] = []
    steps: list[Step] = []
    start = state
    while not goal(state) and state.view.lit != state.view.grid.whole:
        for step, state in steps_from(start, choice):
            steps.append(step)
            if goal(state) or fog.lights_of(state, step.conclusions):
                break
        else:
            return None
        if not goal(state):
            lifts += (kept := leading_to(steps))
            lights = fog.lights_of(state, step.conclusions)
            state = start = fog.lift(puzzle, after_all(start, kept), lights)
            steps = []
    more, end = _broad_steps(state, choice, lambda reached: bool(goal(reached)))
    if not (fact := goal(end)):
        return None
    steps += more
    if not any(step.conclusions & fact for step in steps):
        if not (fact & end.view.digit_mask and end.view.conflicts[lowest(fact)] & end.placed):
            return lifts
        if steps and fog.lights_of(end, steps[-1].conclusions):
            return lifts + leading_to(steps)
        steps.append(ruled_out(end, fact))
    # A layer's option can be settled by several steps, each ruling out one of the others.
    ends = [at for at, step in enumerate(steps, 1) if step.conclusions & fact or at == len(steps)]
    needed = {id(step) for at in ends for step in leading_to(steps[:at])}
    return lifts + [step for step in steps if id(step) in needed]


def refutation(state: State, claim: Facts) -> Step | None:
    """Why a wrong fact is wrong, if that can be said shortly from what is lit."""
    from whydoku.deductions.engine.trials.what_if import SHORT, told

    view = state.view
    placed = claim >> view.size
    if placed and view.conflicts[lowest(placed)] & state.placed:
        return ruled_out(state, placed)
    if claim & state.placed:
        return None  # it strikes out a digit that stands in the grid, which needs no argument
    if not claim or len(list(view.variables_in(claim & view.all | placed))) != 1:
        return None
    if claim & view.digit_mask and claim.bit_count() > 1:
        return None
    trial = Trial(state, claim)
    trial.run(quick_techniques(state, 1), quick_techniques(state, 2))
    if not trial.broken or length(reason := trial.argument()) > SHORT:
        return None
    step = Step(trial.denial, told, reason, rating=trials.family["what-if"].rating)
    step.state, step.technique = state, trials.family["what-if"]
    return step
