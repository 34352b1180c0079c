"""What further places where digits cannot repeat share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.forms import Distinct, Form
from whydoku.grid.geometry import Cells
from whydoku.grid.shapes import Line, Shape


@dataclass(frozen=True)
class NoRepeats(Clue):
    """Cells whose digits all differ."""

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Distinct(self.cells)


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


def boxes_of(setup: Setup) -> tuple[Cells, ...]:
    return setup.grid.boxes if setup.regions is None else setup.regions


@dataclass(frozen=True)
class ChessMove(Everywhere):
    """Cells one move apart hold different digits."""

    piece: str = ""
    moves: tuple[tuple[int, int], ...] = ()

    kind = "chess-move"

    @property
    def noun(self) -> str:
        return f"the anti-{self.piece} rule"

    @property
    def no_repeat_where(self) -> str:
        return f"a {self.piece}'s move apart"

    def forms(self, setup: Setup) -> Iterator[Form]:
        grid = setup.grid
        houses = (*boxes_of(setup), *grid.rows, *grid.columns) if "sudoku" in setup.rules else ()
        apart = {(a, b) for house in houses for a in house for b in house}
        for a in grid.cells:
            yield from (Distinct((a, b)) for b in grid.near(a, self.moves) if (a, b) not in apart)


class AntiChess(Rule):
    moves: ClassVar[tuple[tuple[int, int], ...]]
    """Those that go forward in reading order."""

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield ChessMove((), self.name.removeprefix("anti-"), self.moves)
