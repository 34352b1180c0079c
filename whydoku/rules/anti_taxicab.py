"""Anti-taxicab."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, ClassVar

from whydoku.grid.clue import Clue, Everywhere, Idea, Rule, Setup
from whydoku.grid.forms import (
    Form,
    Scan,
)
from whydoku.grid.geometry import Grid
from whydoku.grid.reasoned import Point, Reasoned, Standing
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import digit


class NotSoFar(Reasoned):
    """No two cells that hold a digit are that many steps apart."""

    def __init__(self, grid: Grid) -> None:
        self.cells = grid.cells
        self.at = [
            {n: [b for b in grid.cells if a.steps_to(b) == n] for n in range(1, grid.height + grid.width)}
            for a in grid.cells
        ]
        parts = [
            Scan((digit(a), digit(b)), _not_both(steps), "")
            for a, b in combinations(grid.cells, 2)
            for steps in [a.steps_to(b)]
        ]
        super().__init__(map(digit, grid.cells), parts, "")

    def points(self, standing: Standing) -> Iterator[Point]:
        left, every = standing.left, frozenset(standing.every)
        for cell in self.cells:
            if len(left[cell]) == 1:
                (number,) = left[cell]
                if far := [other for other in self.at[cell].get(number, ()) if number in left[other]]:
                    words = f"No other {number} is just {number} steps from it, along rows and columns."
                    yield Point(dict.fromkeys(far, every - {number}), words)


def _not_both(number: int) -> Callable[[Any, int, int], bool | None]:
    return lambda first, index, reading: None if index and first and reading == number else reading == number


@dataclass(frozen=True)
class Taxicab(Everywhere):
    kind, noun = "taxicab", "the anti-taxicab rule"
    example: ClassVar = {
        "rules": "sudoku anti-taxicab",
        "givens": "......\n......\n..3...\n......\n......\n......",
    }
    idea = Idea("taxicab", 1.6, "A digit rules itself out of every cell that is just that many steps away.")

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield NotSoFar(setup.grid)


class AntiTaxicab(Rule):
    name = "anti-taxicab"
    text = "Two cells that hold the digit N are never just N steps apart, along rows and columns."
    spelling = Spelling("rule", iss=("AntiTaxicab",))

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Taxicab()
