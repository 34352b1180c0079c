"""Rows, columns and boxes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.forms import Distinct, Form


def digits_are_values(setup: Setup) -> bool:
    """Whether every cell is worth its digit: no rule has a layer that changes values."""
    return not any(layer.revalue for layer in setup.layers)


@dataclass(frozen=True)
class House(Clue):
    """A row, column or box. It holds each digit once, unless there are more digits than it has cells."""

    shape: str
    number: int

    kind = "house"
    quote = ""  # every step asks, and an attribute answers faster than a property

    @cached_property
    def name(self) -> str:
        return f"{self.shape} {self.number}"

    @cached_property
    def noun(self) -> str:
        return self.name

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Distinct(self.cells)


class Sudoku(Rule):
    name = "sudoku"

    def meaning(self, setup: Setup) -> str:
        third = "region" if setup.regions else "box" if setup.regions is None and setup.grid.boxes else ""
        houses = f"row, column and {third}" if third else "row and column"
        if len(setup.digits) > setup.grid.width:
            digits = f"The digits are {setup.digits[0]} to {setup.digits[-1]}"
            return f"{digits}, and none repeats in a {houses.replace(' and ', ' or ')}."
        return f"Each {houses} holds the digits {setup.digits[0]} to {setup.digits[-1]} once."

    def clues(self, setup: Setup) -> Iterator[Clue]:
        grid = setup.grid
        boxes = ("box", grid.boxes) if setup.regions is None else ("region", setup.regions)
        for shape, houses in (boxes, ("row", grid.rows), ("column", grid.columns)):
            for number, cells in enumerate(houses, 1):
                yield House(cells, shape, number)
