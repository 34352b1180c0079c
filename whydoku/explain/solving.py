"""Running the engine and saying how it came out."""

from __future__ import annotations

from whydoku.deductions import clock
from whydoku.deductions.engine import Course, Progress
from whydoku.deductions.registry import Choice
from whydoku.explain.walkthrough import Step, Walkthrough
from whydoku.grid.puzzle import Puzzle


def walk(
    puzzle: Puzzle, choice: Choice, timeout: float | None = None, progress: Progress | None = None
) -> Walkthrough:
    """A puzzle's walkthrough."""
    with clock.limit(timeout):
        course = Course(puzzle, choice).run(progress)
    steps = [Step(found) for found in course.steps]
    return Walkthrough(puzzle.title, course.status, steps, [], puzzle, course.start, course.state)
