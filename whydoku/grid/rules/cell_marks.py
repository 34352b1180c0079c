"""Marks in single cells and at their corners: odd, even, minimum, maximum and quadruple."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Relation, Scan
from whydoku.grid.geometry import Board, Grid, mask_of
from whydoku.grid.reader import Reader, shown
from whydoku.grid.shapes import Mark, Shape, Tint
from whydoku.grid.terms import digit, value


@dataclass(frozen=True)
class CellMark(Clue):
    """A mark in one cell. A file lists all the cells that have it in one string."""

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> list[Self]:
        return [cls((cell,)) for cell in reader.cells(entries, 0)]


@dataclass(frozen=True)
class Odd(CellMark):
    kind, key = "odd", "odd"
    rule = "A grey circle holds an odd digit."

    @property
    def noun(self) -> str:
        return f"the grey circle in {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Relation(map(digit, self.cells), lambda number: number % 2 == 1, "holds an odd digit")

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "", "circle", "#d0d0d0", 0.7)


@dataclass(frozen=True)
class Even(CellMark):
    kind, key = "even", "even"
    rule = "A grey square holds an even digit."

    @property
    def noun(self) -> str:
        return f"the grey square in {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Relation(map(digit, self.cells), lambda number: number % 2 == 0, "holds an even digit")

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "", "square", "#d0d0d0", 0.7)


@dataclass(frozen=True)
class Extreme(CellMark):
    """A cell above, or below, each adjacent cell that is seen to lack the same mark."""

    sign: ClassVar[int]

    def forms(self, setup: Setup) -> Iterator[Form]:
        alike = {clue.cells[0] for clue in setup.of_kind(type(self))}
        others = [c for c in setup.grid.adjacent[self.cells[0]] if c not in alike and setup.lit >> c & 1]

        def advance(own: int, index: int, worth: int) -> int | None:
            return worth if not index else own if self.sign * (own - worth) > 0 else None

        if others:
            says = f"is {'above' if self.sign > 0 else 'below'} its neighbours"
            yield Scan(map(value, [*self.cells, *others]), advance, says)

    def draw(self) -> Iterator[Shape]:
        yield Tint(self.cells)
        yield Mark(self.cells, self.kind[:3])


@dataclass(frozen=True)
class Minimum(Extreme):
    kind, key, sign = "minimum", "minimums", -1
    rule = "A minimum cell is worth less than each adjacent cell that is not a minimum too."


@dataclass(frozen=True)
class Maximum(Extreme):
    kind, key, sign = "maximum", "maximums", 1
    rule = "A maximum cell is worth more than each adjacent cell that is not a maximum too."


@dataclass(frozen=True)
class Quadruple(Clue):
    digits: tuple[int, ...]

    kind, key = "quadruple", "quadruples"
    rule = "The four cells round a white circle hold the digits in it, as often as it lists them."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "digits")
        cells = tuple(sorted(reader.cells(table["cells"])))
        if cells != reader.grid.near(cells[0], [(0, 0), (0, 1), (1, 0), (1, 1)]) or len(cells) != 4:
            raise PuzzleError(f"expected the four cells round a corner, not {shown(table['cells'])}")
        digits = tuple(sorted(reader.each(table["digits"], reader.digit)))
        if not 1 <= len(digits) <= 4:
            raise PuzzleError(f"a quadruple lists one to four digits, not {len(digits)}")
        return cls(cells, digits)

    def forms(self, setup: Setup) -> Iterator[Form]:
        def advance(missing: tuple[int, ...], index: int, new: int) -> tuple[int, ...] | None:
            if new in missing:
                at = missing.index(new)
                missing = missing[:at] + missing[at + 1 :]
            return missing if len(missing) < 4 - index else None

        *most, last = map(str, self.digits)
        says = f"must hold {', '.join(most)}{' and ' * bool(most)}{last}"
        yield Scan(map(digit, self.cells), advance, says, start=self.digits)

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "".join(map(str, self.digits)), "circle", size=0.6)

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        if lit & mask_of(self.cells):
            yield self
