"""Killer Sudoku: cages cover the grid, and there are no givens. A split helps; a join gives less away."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from whydoku.grid.geometry import Board, Cell, Grid, mask_of
from whydoku.grid.state import State
from whydoku.setting.draft import (
    Data,
    Digits,
    Draft,
    cage_entries,
    different,
    digit_picture,
    empty_cells,
    random_digits,
    shapes,
    shuffled,
    tightness,
)

_LARGEST = 5
_ODDS = {2: 6.0, 3: 3.0, 4: 0.7}
"""How much a shape of each size is favoured. Large shapes outnumber small ones."""


@dataclass(frozen=True)
class Killer(Draft):
    grid: Grid
    digits: Digits
    cages: tuple[Board, ...]

    def data(self) -> Data:
        return {
            "size": self.grid.width,
            "cages": list(cage_entries(map(self.grid.cells_of, self.cages), self.digits)),
            "solution": digit_picture(self.grid, self.digits),
        }

    def helped(self, stuck: State, rng: Random) -> Killer | None:
        grid, empty = self.grid, empty_cells(stuck)
        pieces = [1 << cell for cell in grid.cells] + [mask_of(edge) for edge in grid.edges]
        splits = [
            (piece, cage ^ piece)
            for cage in self.cages
            for piece in pieces
            if piece & cage == piece and piece & empty and (cage ^ piece) & empty
            if len(list(grid.areas(cage ^ piece))) == 1
        ]
        if not splits:
            return None
        # A cage of one cell is a given in all but name, so it is the last resort.
        a, b = max(shuffled(splits, rng), key=lambda split: min(map(int.bit_count, split)))
        return replace(self, cages=(*(cage for cage in self.cages if cage != a | b), a, b))

    def cuts(self, rng: Random) -> Iterator[Callable[[Killer], Killer | None]]:
        size = {cell: cage.bit_count() for cage in self.cages for cell in self.grid.cells_of(cage)}
        edges = shuffled(self.grid.edges, rng)
        lone = [(a, b) for a, b in edges if 1 in (size[a], size[b])]
        for a, b in lone + [edge for edge in edges if edge not in lone][: len(edges) // 6]:
            yield partial(Killer.joined, a=a, b=b)

    def joined(self, a: Cell, b: Cell) -> Killer | None:
        """The draft with the cages of two cells made one, if they can be."""
        parts = [cage for cage in self.cages if cage >> a & 1 or cage >> b & 1]
        cells = self.grid.cells_of(sum(parts))
        largest = min(_LARGEST, self.grid.width // 2 + 1)
        if len(parts) < 2 or len(cells) > largest or not different(self.digits, cells):
            return None
        return replace(self, cages=(*(cage for cage in self.cages if cage not in parts), sum(parts)))


def deal(grid: Grid, rng: Random) -> Killer:
    """A grid cut into small cages, with a leaning to totals that tell much."""
    digits = random_digits(grid, rng)
    options = {
        mask_of(cells): _ODDS[len(cells)] * tightness(grid, digits, cells)
        for cells in shapes(grid, min(max(_ODDS), grid.width - 1))
        if different(digits, cells)
    }
    cages, free = [], grid.whole
    while free:
        # The most hemmed-in cell goes first, so that few are left on their own.
        cell = min(grid.cells_of(free), key=lambda cell: (grid.grow(1 << cell) & free).bit_count())
        fitting = [cage for cage in options if cage >> cell & 1 and not cage & ~free]
        cages += rng.choices(fitting, [options[cage] for cage in fitting]) if fitting else [1 << cell]
        free ^= cages[-1]
    return Killer(grid, digits, tuple(cages))
