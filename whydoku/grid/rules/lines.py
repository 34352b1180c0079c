"""Clues drawn as lines: arrows, thermometers, whispers, renbans and between lines."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Distinct, Form, Scan, Sum
from whydoku.grid.geometry import Cells
from whydoku.grid.reader import Reader
from whydoku.grid.rules.sudoku import digits_are_values
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.terms import value


class Neighbours(Scan):
    """Each value along a line passes a test with the next."""

    def __init__(self, cells: Cells, test: Callable[[int, int], bool], says: str) -> None:
        self.test = test
        super().__init__(
            map(value, cells), lambda last, index, new: new if not index or test(last, new) else None, says
        )


@dataclass(frozen=True)
class LineClue(Clue):
    """A clue drawn as a line, with its cells in order along it."""

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        return cls(reader.line(entry))


def either_way(cells: Cells, reader: Reader) -> Cells:
    """A line that has no direction. Under fog the one that its file gives it must not show in the steps."""
    return min(cells, cells[::-1]) if "fog" in reader.rules else cells


@dataclass(frozen=True)
class TwoWayLine(LineClue):
    """A line that means the same from both ends."""

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        return cls(either_way(reader.line(entry), reader))


@dataclass(frozen=True)
class Arrow(LineClue):
    """The circle comes first."""

    kind, key = "arrow", "arrows"
    rule = "The values along an arrow sum to the value in its circle."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Arrow | PillArrow:  # type: ignore[override]
        return PillArrow.read(entry, reader) if isinstance(entry, Mapping) else cls(reader.line(entry))

    @property
    def noun(self) -> str:
        return f"the arrow from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Sum(self.cells, 0, "must sum to its circle", weights=[-1] + [1] * (len(self.cells) - 1))

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#777777", 0.05, start="circle", end="tip")


@dataclass(frozen=True)
class PillArrow(Clue):
    """An arrow from a number of several digits. The pill's cells come first, in reading order."""

    pill: int
    """How many cells the pill has."""

    kind = "pill-arrow"
    rule = "The values along an arrow from a pill sum to the number in the pill, read rightward or downward."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "pill", "line")
        pill, line = tuple(sorted(reader.line(table["pill"]))), reader.cells(table["line"])
        start = next((cell for cell in pill if line[0] in reader.grid.around[cell]), None)
        if start is None or set(pill) & set(line):
            raise PuzzleError(f"the line must start beside the pill at {pill[0]} and stay out of it")
        reader.line([str(cell) for cell in (start, *line)])
        return cls(pill + line, len(pill))

    @property
    def noun(self) -> str:
        return f"the arrow from the pill at {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        weights = [-(10**place) for place in range(self.pill)][::-1] + [1] * (len(self.cells) - self.pill)
        yield Sum(self.cells, 0, "must sum to the number in its pill", weights=weights)

    def draw(self) -> Iterator[Shape]:
        pill, line = self.cells[: self.pill], self.cells[self.pill :]
        start = min(
            pill, key=lambda cell: (cell.row - line[0].row) ** 2 + (cell.column - line[0].column) ** 2
        )
        yield Line((start, *line), "#777777", 0.05, end="tip")
        yield Line(pill, "#777777", 0.8)
        yield Line(pill, "#ffffff", 0.72)


@dataclass(frozen=True)
class Thermometer(LineClue):
    """The bulb comes first."""

    kind, key = "thermo", "thermos"
    rule = "Values rise strictly along a thermometer, from its bulb."

    @property
    def noun(self) -> str:
        return f"the thermometer from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Neighbours(self.cells, lambda low, high: low < high, "rises from its bulb")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#cfcfcf", 0.28, start="bulb")


@dataclass(frozen=True)
class Whisper(LineClue):
    gap: int

    kind, key = "whisper", "whispers"

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", optional=["gap"])
        cells = either_way(reader.line(table["cells"]), reader)
        gap = reader.number(table.get("gap", (reader.grid.width + 1) // 2), 1)
        return cls(cells, gap)

    def meaning(self, setup: Setup) -> str:
        return f"Neighbours on a whisper line differ in value by at least {self.gap}."

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = f"needs neighbours to differ by at least {self.gap}"
        yield Neighbours(self.cells, lambda a, b: abs(a - b) >= self.gap, says)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#67d067", 0.18)


@dataclass(frozen=True)
class Renban(Clue):
    """Only its set of cells matters, so its line may branch or close."""

    kind, key = "renban", "renbans"
    rule = "A purple line holds a run of consecutive values, in any order, with no repeats."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        cells = reader.cells(entry, 2)
        for index, cell in enumerate(cells[1:], 1):
            if not set(cells[:index]).intersection(reader.grid.around[cell]):
                raise PuzzleError(f"{cell} touches no earlier cell of the line")
        branches = any(b not in reader.grid.around[a] for a, b in pairwise(cells))
        return cls(cells if branches else either_way(cells, reader))

    def forms(self, setup: Setup) -> Iterator[Form]:
        size = len(self.cells)

        def advance(held: frozenset[int], _: int, new: int) -> frozenset[int] | None:
            more = held | {new}
            return more if new not in held and max(more) - min(more) < size else None

        if digits_are_values(setup):
            yield Distinct(self.cells)
        yield Scan(
            map(value, self.cells), advance, f"is a run of {size} consecutive values", start=frozenset()
        )

    def draw(self) -> Iterator[Shape]:
        paths = [[self.cells[0]]]
        for index, cell in enumerate(self.cells[1:], 1):
            earlier = self.cells[index - 1 :: -1]
            fork = next(c for c in earlier if abs(c.row - cell.row) < 2 > abs(c.column - cell.column))
            if fork != paths[-1][-1]:
                paths.append([fork])
            paths[-1].append(cell)
        for path in paths:
            yield Line(tuple(path), "#d98cf0", 0.2)


@dataclass(frozen=True)
class BetweenLine(TwoWayLine):
    """Its first and last cells are circles."""

    kind, key = "between-line", "between_lines"
    rule = "The values on a line between two circles lie strictly between the values in the circles."

    def forms(self, setup: Setup) -> Iterator[Form]:
        def advance(ends: tuple[int, ...], index: int, worth: int) -> tuple[int, ...] | None:
            return tuple(sorted((*ends, worth))) if index < 2 else ends if ends[0] < worth < ends[1] else None

        first, *inner, last = self.cells
        yield Scan(map(value, [first, last, *inner]), advance, "stays strictly between its two circles")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#777777", 0.05, start="circle", end="circle")
