"""Following one assumption with the quick techniques."""

from __future__ import annotations

from collections.abc import Sequence
from contextvars import ContextVar
from math import log2

from whydoku.deductions.engine.premises import argument, length, reason_for
from whydoku.deductions.engine.registry import Choice, Technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import counted
from whydoku.grid import clock
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import lowest, union
from whydoku.grid.state import State
from whydoku.grid.view import View

allowed: ContextVar[Choice] = ContextVar("allowed", default=Choice())  # noqa: B039  (it is immutable)
"""The engine's choice of techniques, which holds inside what-ifs too."""


def quick_techniques(state: State, level: int) -> list[Technique]:
    """The allowed techniques of one level of quickness."""
    return [entry for entry in allowed.get().ladder(state.view) if entry.quick == level]


def denial(view: View, assume: Facts) -> Facts:
    """What holds if a supposition is false. It must be about one variable."""
    if assume >> view.size:
        return assume >> view.size
    if assume & view.digit_mask:
        return assume << view.size
    return view.variable_of[lowest(assume)].mask & ~assume


class Trial:
    """A supposition and what has followed from it so far."""

    __slots__ = ("assume", "broken", "root", "state", "steps", "told")

    def __init__(self, state: State, assume: Facts, outer: Trial | None = None) -> None:
        self.assume = assume
        self.root: State = outer.root if outer else state
        self.told: Facts = outer.said() if outer else 0
        self.state = state.after(self.assume)
        self.steps: list[Step] = []
        self.broken = False

    @property
    def denial(self) -> Facts:
        """What holds if the supposition is false."""
        return denial(self.state.view, self.assume)

    def said(self) -> Facts:
        """All that this and the enclosing trials have assumed and concluded."""
        return self.told | self.assume | union(step.conclusions for step in self.steps)

    def take(self, step: Step) -> None:
        """Add a step found in this state or an earlier one."""
        if step.conclusions == CONTRADICTION:
            self.broken = True
        else:
            state = self.state
            step.conclusions &= ~state.known
            # A digit that has just lost its place is better told as the empty cell or house that it leaves.
            lost = step.technique.take == "all" and step.conclusions >> state.view.size & state.known
            if lost or not step.conclusions:
                return
            self.state = state.after(step.conclusions)
        self.steps.append(step)

    def advance(self, techniques: Sequence[Technique]) -> bool:
        """Take every step that these techniques see now. Returns whether there was any."""
        clock.check()
        state, before = self.state, len(self.steps)
        for entry in techniques:
            for step in entry.steps(state):
                self.take(step)
                if self.broken:
                    return True
        return len(self.steps) > before

    def run(self, light: Sequence[Technique], heavy: Sequence[Technique] = ()) -> None:
        """Go on until the grid breaks or nothing more follows."""
        while not self.broken and (self.advance(light) or self.advance(heavy)):
            pass

    def argument(self) -> Reason:
        """The lines that the contradiction needs."""
        return argument(self.root, self.assume, self.steps, self.told)


def failure(reason: Reason) -> str:
    """How soon and where an argument breaks: "in four steps, at box 2"."""
    step = reason.substeps[-1]
    last, lines = reason_for(step), length(reason)
    cells = last.cells or step.state.view.cells_in(last.premises)
    where = f", at {last.clues[0].noun if last.clues else cells[0]}" if last.clues or cells else ""
    return ("at once" if lines == 1 else f"in {counted(lines, 'step')}") + where


def gain(state: State, facts: Facts) -> float:
    """How much some new facts would open up: the log of the candidates that the quickest techniques then
    strike."""
    after = Trial(state, facts)
    after.run(quick_techniques(state, 1))
    return log2((state.possible & ~after.state.possible).bit_count())
