"""Classic Sudoku. The givens look the same upside down, unless that leaves it too easy."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from whydoku.grid.geometry import Board, Grid, bits, mask_of
from whydoku.grid.state import State
from whydoku.setting.draft import (
    Data,
    Digits,
    Draft,
    digit_picture,
    empty_cells,
    random_digits,
    shuffled,
)

_SHAKE = 3


@dataclass(frozen=True)
class Sudoku(Draft):
    grid: Grid
    digits: Digits
    givens: Board = 0
    symmetric: bool = True

    def data(self) -> Data:
        return {
            "size": self.grid.width,
            "givens": digit_picture(self.grid, self.digits, self.givens),
            "solution": digit_picture(self.grid, self.digits),
        }

    def with_opposite(self, cell: int) -> Board:
        """A cell and the one that a half turn takes it to, while that is kept to."""
        return 1 << cell | self.symmetric << (len(self.grid.cells) - 1 - cell)

    def helped(self, stuck: State, rng: Random) -> Sudoku | None:
        empty = shuffled(bits(empty_cells(stuck)), rng)
        cell = max(empty, key=lambda cell: len(stuck.digits(cell)))
        return replace(self, givens=self.givens | self.with_opposite(cell))

    def shaken(self, rng: Random) -> Sudoku | None:
        more = shuffled(bits(self.grid.whole & ~self.givens), rng)[:_SHAKE]
        return replace(self, givens=self.givens | mask_of(more), symmetric=False)

    def cuts(self, rng: Random) -> Iterator[Callable[[Sudoku], Sudoku]]:
        for pair in shuffled(dict.fromkeys(map(self.with_opposite, bits(self.givens))), rng):
            yield partial(Sudoku.without, givens=pair)

    def without(self, givens: Board) -> Sudoku:
        """The draft less some givens."""
        return replace(self, givens=self.givens & ~givens)


def deal(grid: Grid, rng: Random) -> Sudoku:
    """A grid with about a third of its digits given."""
    draft, givens = Sudoku(grid, random_digits(grid, rng)), 0
    for cell in rng.sample(grid.cells, len(grid.cells) // 5):
        givens |= draft.with_opposite(cell)
    return replace(draft, givens=givens)
