"""More places where digits cannot repeat: extra regions, diagonals, disjoint groups and chess moves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Distinct, Form
from whydoku.grid.geometry import Cells
from whydoku.grid.reader import Reader
from whydoku.grid.shapes import Line, Shape, Tint


@dataclass(frozen=True)
class NoRepeats(Clue):
    """Cells whose digits all differ."""

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Distinct(self.cells)


@dataclass(frozen=True)
class ExtraRegion(NoRepeats):
    kind, key = "extra-region", "extra_regions"
    rule = "No digit repeats in a shaded region."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        cells = tuple(sorted(reader.cells(entry, 2)))
        if len(cells) > len(reader.digits):
            raise PuzzleError(f"{len(cells)} cells cannot all differ with {len(reader.digits)} digits")
        return cls(cells)

    def draw(self) -> Iterator[Shape]:
        yield Tint(self.cells, "#e6e0c8")


@dataclass(frozen=True)
class Diagonal(NoRepeats):
    way: str

    kind = "diagonal"

    @property
    def name(self) -> str:
        return f"diagonal {self.way}"

    @property
    def noun(self) -> str:
        return f"the diagonal from {self.cells[0]}"

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#6fb7e8", 0.03)


class DiagonalDown(Rule):
    name = "diagonal-down"
    text = "No digit repeats on the diagonal from the top left corner."

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Diagonal(tuple(row[index] for index, row in enumerate(setup.grid.rows)), "down")


class DiagonalUp(Rule):
    name = "diagonal-up"
    text = "No digit repeats on the diagonal from the bottom left corner."

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Diagonal(tuple(row[index] for index, row in enumerate(setup.grid.rows[::-1])), "up")


def _boxes(setup: Setup) -> tuple[Cells, ...]:
    return setup.grid.boxes if setup.regions is None else setup.regions


@dataclass(frozen=True)
class DisjointGroup(NoRepeats):
    """The cells at one position in every box."""

    kind = "disjoint-group"

    @property
    def noun(self) -> str:
        return f"the disjoint group of {self.cells[0]}"


class DisjointGroups(Rule):
    name = "disjoint-groups"
    text = "Cells at the same position in their boxes form a disjoint group, in which no digit repeats."

    def validate(self, setup: Setup) -> None:
        if not _boxes(setup):
            raise PuzzleError("this grid has no boxes")

    def clues(self, setup: Setup) -> Iterator[Clue]:
        return map(DisjointGroup, zip(*_boxes(setup), strict=True))


@dataclass(frozen=True)
class ChessMove(Everywhere):
    """Cells one move apart hold different digits."""

    piece: str = ""
    moves: tuple[tuple[int, int], ...] = ()

    kind = "chess-move"

    @property
    def noun(self) -> str:
        return f"the anti-{self.piece} rule"

    def forms(self, setup: Setup) -> Iterator[Form]:
        grid = setup.grid
        houses = (*_boxes(setup), *grid.rows, *grid.columns) if "sudoku" in setup.rules else ()
        apart = {(a, b) for house in houses for a in house for b in house}
        for a in grid.cells:
            yield from (Distinct((a, b)) for b in grid.near(a, self.moves) if (a, b) not in apart)


class _AntiChess(Rule):
    moves: ClassVar[tuple[tuple[int, int], ...]]
    """Those that go forward in reading order."""

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield ChessMove((), self.name.removeprefix("anti-"), self.moves)


class AntiKnight(_AntiChess):
    name = "anti-knight"
    text = "Cells a knight's move apart hold different digits."
    moves = ((1, -2), (1, 2), (2, -1), (2, 1))


class AntiKing(_AntiChess):
    name = "anti-king"
    text = "Cells that touch, even at a corner, hold different digits."
    moves = ((0, 1), (1, -1), (1, 0), (1, 1))
