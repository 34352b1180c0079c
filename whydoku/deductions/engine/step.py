"""A step: what a technique found, and how to say why."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cell
from whydoku.grid.state import State
from whydoku.grid.tallies import Tally
from whydoku.grid.view import View

if TYPE_CHECKING:
    from whydoku.deductions.engine.registry import Technique


class Link(NamedTuple):
    """One link of a chain, for pictures. Each end is a mask of candidates."""

    start: int
    end: int
    strong: bool
    """Whether one end must be true. Otherwise at most one is."""


COLOURS = ("yellow", "blue", "purple")
"""The roles of a colouring's cells, in the order in which a picture paints the parts of a pattern."""


class Highlight(NamedTuple):
    """Cells that play one part in a pattern, for pictures. The conclusions need none: they are the target."""

    role: str
    """A noun that the step's words or its technique's lesson use: "pivot", "pincer", "base", "cover"."""
    cells: Sequence[Cell]
    facts: Facts = 0
    """The candidates that play the part, each as the fact that it is true."""

    @classmethod
    def of(cls, view: View, role: str, candidates: int) -> Highlight:
        """The part that a mask of candidates plays."""
        return cls(role, view.cells_in(candidates), view.true(candidates))


class Reason(NamedTuple):
    """Why a step holds. The premises and clues prove it, and the text relies on nothing else."""

    text: str
    premises: Facts = 0
    clues: Sequence[Clue] = ()
    cells: Sequence[Cell] = ()
    """Where to look: the cells of the pattern. By default, those of the premises."""
    links: Sequence[Link] = ()
    assume: Facts = 0
    substeps: Sequence[Step] = ()
    highlights: Sequence[Highlight] = ()
    """The parts of the pattern. Without any, a picture marks `cells` as one."""
    tallies: Sequence[Tally] = ()
    """The arithmetic of a counting argument, without which the audit might not find the proof."""
    colouring: str = ""
    """The start of `text` that colours the grid, which a guide does not repeat while the colours stand."""
    gist: str = ""
    """What decides it besides the marks, which a guide keeps when it tells the step in a clause."""


class Step:
    """Some conclusions, and a function that explains them when someone asks.

    That function is called as `explain(state, conclusions, *pattern)`. It may be given fewer conclusions than
    the step was made with, and should then speak of, and cite premises for, just those.

    Of two steps the engine takes the lower `rating`, which is the technique's unless the step sets a higher
    one, and then the lower `cost`.
    """

    __slots__ = ("conclusions", "cost", "explain", "pattern", "rating", "settled", "state", "technique")

    state: State
    """The state in which it was found. The engine fills in this and `technique`."""
    technique: Technique

    def __init__(
        self,
        conclusions: Facts,
        explain: Callable[..., Reason],
        *pattern: Any,
        cost: float = 0,
        rating: float = 0,
    ) -> None:
        self.conclusions, self.explain, self.pattern = conclusions, explain, pattern
        self.cost, self.rating = cost, rating
        self.settled: Reason | None = None
        """Its reason in final form, once `premises.reason_for` has worked that out."""

    def narrowed(self, conclusions: Facts) -> Step:
        """A copy that claims only these conclusions."""
        step = Step(conclusions, self.explain, *self.pattern, cost=self.cost, rating=self.rating)
        step.state, step.technique = self.state, self.technique
        return step

    def own_reason(self) -> Reason:
        """Its reason as its technique gives it. One that time cuts short is written again, unpared."""
        try:
            return self.explain(self.state, self.conclusions, *self.pattern)
        except clock.OutOfTime:
            with clock.finishing():
                return self.explain(self.state, self.conclusions, *self.pattern)
