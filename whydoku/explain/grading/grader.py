"""Grading a puzzle: solve it, and read the grade off the steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from whydoku.deductions import clock
from whydoku.deductions.engine import Course, moves
from whydoku.deductions.registry import Choice
from whydoku.deductions.step import Step
from whydoku.explain.grading.canonical import canonical
from whydoku.explain.grading.effort import effort
from whydoku.explain.grading.grades import Bottleneck, Grade, band_of
from whydoku.grid import fog
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.puzzle import Puzzle

_NOTHING_TO_DO = 1.0


def grade(puzzle: Puzzle, timeout: float | None = None) -> Grade:
    """A puzzle's grade."""
    start = fog.start(puzzle)
    form = canonical(start) if puzzle.setup.rules == ("sudoku",) and not puzzle.setup.clues else None
    with clock.limit(timeout):
        course = Course(puzzle, Choice(), form.state if form else start).run()
    steps = [step for step in course.steps if step.conclusions != CONTRADICTION]
    profile, bottleneck = _along(steps, form.original if form else lambda facts: facts)
    techniques = dict(Counter(step.technique.name for step in sorted(steps, key=lambda step: step.rating)))
    if course.status != "solved":
        return Grade(puzzle.title, course.status, None, None, None, techniques, bottleneck, profile)
    rating = bottleneck.rating if bottleneck else _NOTHING_TO_DO
    seconds = effort(course.start, steps)
    return Grade(puzzle.title, "solved", band_of(rating), rating, seconds, techniques, bottleneck, profile)


def _along(
    steps: Sequence[Step], original: Callable[[Facts], Facts]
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
            profile += [peak] + [_NOTHING_TO_DO] * (written - 1)
            peak = 0
    return tuple(profile), bottleneck
