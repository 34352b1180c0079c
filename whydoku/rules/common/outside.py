"""What clues outside the grid share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Clue
from whydoku.grid.entries import line_beside
from whydoku.grid.geometry import Board, Grid


@dataclass(frozen=True)
class Beyond(Clue):
    """A clue written outside the grid, where no fog hides it. Its cells run from the edge inward."""

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        yield self


@dataclass(frozen=True)
class BesideLine(Beyond):
    """A clue beside a row or a column."""

    side: str

    @property
    def line(self) -> str:
        """The row or column, as a sentence names it."""
        return line_beside(self.side, self.cells)[1]

    @property
    def name(self) -> str:
        return f"{self.kind} {line_beside(self.side, self.cells)[0]}"
