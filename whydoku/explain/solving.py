"""Running the engine and saying how it came out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf

from whydoku.deductions.engine.course import Course, Progress
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import Choice
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import listed
from whydoku.explain.walkthrough import Walkthrough, WrittenStep
from whydoku.grid import clock, fog
from whydoku.grid.errors import abridged
from whydoku.grid.puzzle import Puzzle

_CELLS_NAMED = 12


def walk(
    puzzle: Puzzle,
    choice: Choice,
    timeout: float | None = None,
    progress: Progress | None = None,
    *,
    interruptible: bool = False,
) -> Walkthrough:
    """A puzzle's walkthrough. If `interruptible`, Ctrl-C ends it as a timeout does, with the steps so far."""
    with clock.finishing():
        course = Course(puzzle, choice)
    notes: list[str] = []
    interrupted = False
    try:
        with clock.limit(timeout):
            timed = clock.left() < inf and bool(puzzle.setup.clues)
            course.run(progress, explaining=interruptible or timed)
            if course.status != "timeout" and _assumed_wrongly(course):
                notes.append("The puzzle has more than one solution, so uniqueness was not assumed.")
                course = Course(puzzle, choice._replace(assume_unique=False))
                course.run(progress, explaining=timed)
            if timed:
                _write_out(course.steps)
            if course.status == "stuck":
                notes += _diagnose(course)
    except clock.OutOfTime:
        course.status = "timeout"
    except KeyboardInterrupt:
        if not interruptible:
            raise
        course.status, interrupted = "timeout", True
        notes.append("Interrupted; these are the steps so far.")
    with clock.finishing():
        wrong = _against_stored(course) if puzzle.stored else []
    if puzzle.left_out:
        from whydoku.explain.trying import reach, reach_note

        notes.append(reach_note(puzzle, reach(course.start, course.state, course.steps)))
    steps = [WrittenStep(found) for found in course.steps]
    outcome = course.status, steps, notes + wrong, puzzle, course.start, course.state
    return Walkthrough(puzzle.title, *outcome, _disagreements=wrong, _interrupted=interrupted)


def _write_out(steps: Iterable[Step]) -> None:
    """Settle the steps' reasons while the limit is in force. Read later, they would take their time."""
    for step in steps:
        _write_out(reason_for(step).substeps)


def _two_solutions(puzzle: Puzzle) -> list[int]:
    from whydoku import prover

    return prover.solutions(fog.start(puzzle, puzzle.setup.grid.whole), 2)


def _assumed_wrongly(course: Course) -> bool:
    assumed = course.choice.assume_unique and any(step.technique.unique for step in course.steps)
    return assumed and len(_two_solutions(course.puzzle)) > 1


def _diagnose(course: Course) -> Iterator[str]:
    """Why the steps ran out. This sets the status and adds no step."""
    view = course.state.view
    found = _two_solutions(course.puzzle)
    if not found:
        course.status = "none"
        yield "The clues cannot all hold, though these steps do not show it. `whydoku check` names the clues."
    elif len(found) > 1:
        course.status = "several"
        cells = abridged(view.cells_in(found[0] ^ found[1]), _CELLS_NAMED, "more cells")
        yield f"Two of the solutions differ in {listed(cells)}."
    elif view.lit != view.grid.whole:
        yield "The puzzle has one solution, but nothing more follows from what is lit."
    else:
        yield "The puzzle has one solution, but the techniques allowed find no further step."


def _against_stored(course: Course) -> list[str]:
    stored = course.puzzle.stored
    reached = course.state.answer() if course.status != "none" else {}
    if course.status == "solved" and all(reached.get(term) == option for term, option in stored.items()):
        return []
    from whydoku.explain.checking import disagreement, stored_faults

    return stored_faults(course.puzzle) + disagreement(course.puzzle, reached, "the walkthrough")
