"""Clues that give pairs of cells one digit: palindromes and clones."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from operator import eq
from typing import Any, Self

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Relation
from whydoku.grid.geometry import Cell
from whydoku.grid.reader import Reader
from whydoku.grid.rules.lines import TwoWayLine
from whydoku.grid.shapes import Line, Shape, Tint
from whydoku.grid.terms import digit


class Same(Relation):
    """Two cells hold the same digit."""

    def __init__(self, a: Cell, b: Cell) -> None:
        self.cells = (a, b)
        super().__init__([digit(a), digit(b)], eq, f"gives {a} and {b} the same digit")


@dataclass(frozen=True)
class Palindrome(TwoWayLine):
    kind, key = "palindrome", "palindromes"
    rule = "The digits on a grey line read the same from both ends."

    def forms(self, setup: Setup) -> Iterator[Form]:
        for index in range(len(self.cells) // 2):
            yield Same(self.cells[index], self.cells[~index])

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#b8b8b8", 0.2)


@dataclass(frozen=True)
class Clone(Clue):
    """The cells of one area, then those of its copy in the same order."""

    kind, key = "clone", "clones"
    rule = "A shaded area and its clone hold the same digits, position by position."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "copy")
        cells, copy = reader.cells(table["cells"]), reader.cells(table["copy"])
        if len(cells) != len(copy):
            raise PuzzleError(f"the area has {len(cells)} cells but its copy has {len(copy)}")
        return cls(cells + copy)

    def forms(self, setup: Setup) -> Iterator[Form]:
        half = len(self.cells) // 2
        for a, b in zip(self.cells[:half], self.cells[half:], strict=True):
            if a != b:
                yield Same(a, b)

    def draw(self) -> Iterator[Shape]:
        yield Tint(self.cells, "#cfe3f5")
