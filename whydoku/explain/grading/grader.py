"""Grading a puzzle: solve it, and read the grade off the steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from whydoku.deductions.engine.course import Course, moves, steps_from
from whydoku.deductions.engine.registry import Choice
from whydoku.deductions.engine.step import Step
from whydoku.explain.grading.canonical import canonical
from whydoku.explain.grading.effort import seconds, work
from whydoku.explain.grading.explainer import Explainer
from whydoku.explain.grading.grades import Bottleneck, Grade, band_of
from whydoku.grid import clock, fog
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

_NO_THOUGHT = 1.0


class Solve(NamedTuple):
    """The solve that a grade is read from."""

    status: str
    start: State
    """With every clue visible."""
    steps: list[Step]
    original: Callable[[Facts], Facts]
    """From the steps' facts to the puzzle's own, as it may have been turned and relabelled."""


def grade(puzzle: Puzzle, timeout: float | None = None) -> Grade:
    """A puzzle's grade."""
    with clock.limit(timeout):
        status, start, steps, original = solved(puzzle)
    profile, bottleneck = _along(steps, original)
    techniques = dict(Counter(step.technique.name for step in sorted(steps, key=lambda step: step.rating)))
    if status != "solved":
        return Grade(puzzle.title, status, None, None, None, techniques, bottleneck, profile)
    rating = bottleneck.rating if bottleneck else _NO_THOUGHT
    effort = seconds(work(start, steps, len(profile)))
    return Grade(puzzle.title, status, band_of(rating), rating, effort, techniques, bottleneck, profile)


def solved(puzzle: Puzzle) -> Solve:
    """A classic Sudoku's solve in canonical form and Explainer's order; any other's as it is told."""
    start = fog.start(puzzle, puzzle.setup.grid.whole)
    if [rule.name for rule in puzzle.setup.in_force] == ["sudoku"] and not (
        puzzle.setup.clues or puzzle.ruled_out
    ):
        form, steps = canonical(start), list[Step]()
        try:
            return Solve(_classic(form.state, steps), form.state, steps, form.original)
        except clock.OutOfTime:
            return Solve("timeout", form.state, steps, form.original)
    course = Course(puzzle, Choice()).run()
    try:
        status = _fault(start) or "stuck" if course.status == "stuck" else course.status
    except clock.OutOfTime:
        status = "timeout"
    steps = [step for step in course.steps if step.conclusions != CONTRADICTION]
    return Solve(status, start, steps, lambda facts: facts)


def _fault(state: State) -> str | None:
    """`none` or `several`, unless there is just one solution."""
    from whydoku import prover

    return ("none", None, "several")[len(prover.solutions(state, 2))]


def _classic(state: State, steps: list[Step]) -> str:
    """Add a state's steps to a list, and give the status. Only a hard grid's solutions are counted."""
    for unique in (False, True):
        if unique and (fault := _fault(state)):
            return fault
        for step, after in steps_from(state, Explainer(assume_unique=unique)):
            if step.conclusions == CONTRADICTION:
                return "none"
            steps.append(step)
            state = after
        if state.filled:
            return "solved"
    return "stuck"


def _along(
    steps: list[Step], original: Callable[[Facts], Facts]
) -> tuple[tuple[float, ...], Bottleneck | None]:
    """The profile and the bottleneck."""
    hardest = max(steps, key=lambda step: step.rating, default=None)
    profile: list[float] = []
    bottleneck, peak = None, 0.0
    for step in steps:
        view = step.state.view
        if step is hardest:
            facts = tuple(view.write(original(step.conclusions)))
            bottleneck = Bottleneck(step.technique.name, step.rating, len(profile), facts)
        peak = max(peak, step.rating)
        if written := (step.conclusions & moves(view)).bit_count():
            profile += [peak] + [_NO_THOUGHT] * (written - 1)
            peak = 0
    return tuple(profile), bottleneck
