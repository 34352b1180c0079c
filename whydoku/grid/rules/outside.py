"""Sums written outside the grid: little killers and sandwiches. Fog never hides them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Scan, Sum
from whydoku.grid.geometry import Board, Grid
from whydoku.grid.reader import SIDES, Reader, line_beside, shown
from whydoku.grid.rules.sudoku import digits_are_values
from whydoku.grid.shapes import Outside, Shape
from whydoku.grid.terms import digit, value


@dataclass(frozen=True)
class OutsideSum(Clue):
    """Its cells run from the edge inward."""

    total: int

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        yield self


@dataclass(frozen=True)
class LittleKiller(OutsideSum):
    away: tuple[int, int]
    """The (down, right) step from its first cell to where it is written."""

    kind, key = "little-killer", "little_killers"
    rule = "A number outside with an arrow is the sum of the values on that diagonal. Digits may repeat."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table, grid = reader.table(entry, "cells", "total"), reader.grid
        cells = reader.cells(table["cells"])
        for down, right in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            row, column = cells[0].row, cells[0].column
            ray = [grid.at(row + n * down, column + n * right) for n in range(-1, len(cells) + 1)]
            if ray == [None, *cells, None]:
                return cls(cells, reader.number(table["total"]), (-down, -right))
        raise PuzzleError(f"expected a diagonal from one edge to another, not {shown(table['cells'])}")

    @property
    def noun(self) -> str:
        return f"the {self.total} diagonal from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Sum(self.cells, self.total)

    def draw(self) -> Iterator[Shape]:
        yield Outside(self.cells[0], self.away, str(self.total))


@dataclass(frozen=True)
class Sandwich(OutsideSum):
    side: str

    kind, key = "sandwich", "sandwiches"

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "at", "total")
        side, cells = reader.outside(table["at"])
        return cls(cells, reader.number(table["total"]), side)

    @property
    def line(self) -> str:
        """ "row 2" or "column 4"."""
        return line_beside(self.side, self.cells)[1]

    @property
    def name(self) -> str:
        return f"sandwich {line_beside(self.side, self.cells)[0]}"

    @property
    def noun(self) -> str:
        return f"the {self.total} sandwich in {self.line}"

    def meaning(self, setup: Setup) -> str:
        low, high = setup.digits[0], setup.digits[-1]
        return f"A number beside a row or column is the sum of the values between its {low} and its {high}."

    def forms(self, setup: Setup) -> Iterator[Form]:
        crusts, total = (setup.digits[0], setup.digits[-1]), self.total
        reads = [digit] if digits_are_values(setup) else [digit, value]

        def advance(so_far: tuple[int, int, bool], index: int, reading: int) -> tuple[int, int, bool] | None:
            passed, filling, inside = so_far
            if index % len(reads) == 0:
                passed += reading in crusts
                inside = passed == 1 and reading not in crusts
            if index % len(reads) == len(reads) - 1:
                filling, inside = filling + reading * inside, False
            broken = filling > total or passed > 2 or (passed == 2 and filling < total)
            return None if broken else (passed, filling, inside)

        terms = [read(cell) for cell in self.cells for read in reads]
        says = f"has {total} between the {crusts[0]} and the {crusts[1]}"
        yield Scan(terms, advance, says, start=(0, 0, False), accepts=lambda so_far: so_far[0] == 2)

    def draw(self) -> Iterator[Shape]:
        yield Outside(self.cells[0], SIDES[self.side], str(self.total))
