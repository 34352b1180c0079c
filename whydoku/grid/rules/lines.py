"""Arrows, thermometers and whispers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.forms import Form, Scan, Sum
from whydoku.grid.geometry import Cells
from whydoku.grid.reader import Reader
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.terms import value


def neighbours(cells: Cells, test: Callable[[int, int], bool], says: str) -> Scan:
    """The form in which each value along a line passes a test with the next."""
    return Scan(
        map(value, cells), lambda last, index, new: new if not index or test(last, new) else None, says
    )


@dataclass(frozen=True)
class LineClue(Clue):
    """A clue drawn as a line, with its cells in order along it."""

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        return cls(reader.line(entry))


@dataclass(frozen=True)
class Arrow(LineClue):
    """The circle comes first."""

    kind, key = "arrow", "arrows"
    rule = "The values along an arrow sum to the value in its circle."

    @property
    def noun(self) -> str:
        return f"the arrow from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Sum(self.cells, 0, "must sum to its circle", weights=[-1] + [1] * (len(self.cells) - 1))

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#777777", 0.05, start="circle", end="tip")


@dataclass(frozen=True)
class Thermometer(LineClue):
    """The bulb comes first."""

    kind, key = "thermo", "thermos"
    rule = "Values rise strictly along a thermometer, from its bulb."

    @property
    def noun(self) -> str:
        return f"the thermometer from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield neighbours(self.cells, lambda low, high: low < high, "must rise from its bulb")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#cfcfcf", 0.28, start="bulb")


@dataclass(frozen=True)
class Whisper(LineClue):
    gap: int

    kind, key = "whisper", "whispers"

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", optional=["gap"])
        cells = reader.line(table["cells"])
        gap = reader.number(table.get("gap", (reader.grid.width + 1) // 2), 1)
        return cls(cells, gap)

    def meaning(self, setup: Setup) -> str:
        return f"Neighbours on a whisper line differ in value by at least {self.gap}."

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = f"needs neighbours to differ by at least {self.gap}"
        yield neighbours(self.cells, lambda a, b: abs(a - b) >= self.gap, says)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#67d067", 0.18)
