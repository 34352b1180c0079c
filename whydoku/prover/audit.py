"""Following a walkthrough from the start: what is known and lit at each step, and whether the step holds."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from whydoku.grid import fog
from whydoku.grid.entries import place
from whydoku.grid.errors import PuzzleError
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.grid.view import View
from whydoku.prover.judge import Fault, Judge
from whydoku.prover.lines import Line


class Verdict(NamedTuple):
    """How one step came out."""

    line: Line
    fault: Fault | None
    judge: Judge
    after: State
    """What a reader has once the step is taken."""


def verdicts(puzzle: Puzzle, lines: Iterable[Line], unique: Collection[str] = ()) -> Iterator[Verdict]:
    """A verdict on each step. What a refuted one concludes is still taken, so one fault fails one step."""
    state = fog.start(puzzle)
    judge = Judge(state.view, unique)
    for index, line in enumerate(lines):
        if judge.view is not state.view:
            judge = Judge(state.view, unique)
        facts = _concluded(state.view, line)
        lights = fog.lights_of(state, facts & ~state.known)
        fault = None
        try:
            with place(f"steps[{index}]"):
                judge.judge(line, state)
            _check_lit(state.view, line, lights)
        except Fault as found:
            fault = found
        state = fog.lift(puzzle, state.after(facts), lights)
        yield Verdict(line, fault, judge, state)


def _concluded(view: View, line: Line) -> Facts:
    facts = 0
    for text in line.conclusions:
        with suppress(PuzzleError):  # the judge says what is wrong with it
            read = view.read([text])
            facts |= 0 if read == CONTRADICTION else read
    return facts


def _check_lit(view: View, line: Line, lights: Board) -> None:
    if line.lit is None:
        return
    due = [str(cell) for cell in view.grid.cells_of(lights)]
    already = {str(cell) for cell in view.grid.cells_of(view.lit)} if line.lit else set()
    if extra := [name for name in line.lit if name not in due and name not in already]:
        raise Fault(f"it does not light {', '.join(extra)}", line)
    if missing := [name for name in due if name not in line.lit]:
        raise Fault(f"it also lights {', '.join(missing)}", line)
