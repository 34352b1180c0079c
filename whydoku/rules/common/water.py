"""What Nurikabe and digit islands share: one body of water, no pools, and counts outside the grid."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from whydoku.grid.clue import Everywhere, Setup
from whydoku.grid.entries import SIDES, Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Connected, Count, Form, No2x2
from whydoku.grid.geometry import Board, Grid, mask_of
from whydoku.grid.shapes import Outside, Shape
from whydoku.grid.terms import Answer, digit
from whydoku.rules.common.layers import shade
from whydoku.rules.common.outside import BesideLine

WATER_TEXT = "Every cell is water or land. All water is connected, with no 2x2 pool."


def shaded(grid: Grid, answer: Answer, option: str) -> Board:
    """The water or the land of a filled-in grid."""
    return mask_of(cell for cell in grid.cells if answer[shade(cell)] == option)


class Shading(Form):
    """A condition on the shading of a whole grid."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid


@dataclass(frozen=True)
class Water(Everywhere):
    kind = "water"

    @property
    def noun(self) -> str:
        return "the rule that water is connected and has no pool"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Connected(setup.grid, shade, "water")
        yield No2x2(setup.grid, shade, "water")


@dataclass(frozen=True)
class ShadeCount(BesideLine):
    """A letter outside the grid. Its cells are the line, from the letter inward."""

    option: ClassVar[str]

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        if not reader.digits or shade not in reader.layers:
            raise PuzzleError("a count needs digits and shading, as with the rule 'digit-islands'")
        side, cells = reader.outside(entry)
        return cls(cells, side)

    @property
    def noun(self) -> str:
        return f"the {self.option[0].upper()} beside {self.cells[0]}"

    def meaning(self, setup: Setup) -> str:
        letter = "A W" if self.option == "water" else "An L"
        return f"{letter} outside the grid: the digit next to it counts the {self.option} cells of that line."

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = f"makes {self.cells[0]} the number of {self.option} cells in {self.line}"
        yield Count(map(shade, self.cells), self.option, digit(self.cells[0]), says)

    def draw(self) -> Iterator[Shape]:
        yield Outside(self.cells[0], SIDES[self.side], self.option[0].upper())
