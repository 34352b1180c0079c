"""What marks in cells, on edges and at corners share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import Form, Scan
from whydoku.grid.geometry import Board, Grid, mask_of
from whydoku.grid.shapes import Mark, Shape, Tint
from whydoku.grid.terms import value

PARITY = Idea(
    "parity",
    1.6,
    "A cell marked odd holds no even digit, and one marked even no odd.",
)


EXTREME = Idea(
    "minimum-maximum",
    2.4,
    "A minimum is below the most that each neighbour can be, and they are above the least that it can "
    "be. A maximum is the reverse.",
)


KROPKI = Idea(
    "kropki-dot",
    2.2,
    "A candidate beside a dot needs a partner across it: consecutive for white, half or double for black.",
    spelt_out=True,
)


MISSING_MARK = Idea(
    "missing-mark",
    2.4,
    "Where every dot, X or V is given, a candidate is false if whatever stood next to it would need one.",
)


TWIN_CELLS = Idea(
    "twin-cells",
    1.9,
    "Matching cells of a palindrome or a clone hold one digit, so what one cannot be, the other cannot.",
)


@dataclass(frozen=True)
class CellMark(Clue):
    """A mark in one cell. A file lists all the cells that have it in one string."""

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> list[Self]:
        return [cls((cell,)) for cell in reader.cells(entries, 0)]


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
class Touching(Clue):
    """A sign on an edge or a corner. It shows as soon as one of the cells that it touches is lit."""

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        if lit & mask_of(self.cells):
            yield self


@dataclass(frozen=True)
class Dot(Touching):
    """A dot between two adjacent cells, which are in reading order."""

    @property
    def noun(self) -> str:
        return f"the {self.kind.replace('-', ' ')} between {self.cells[0]} and {self.cells[1]}"
