"""Nurikabe. No clue can be added without changing the solution, so a draft is nudged until it solves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from whydoku.deductions.techniques.connectivity.pools import block_at, blocks_within
from whydoku.grid import clock
from whydoku.grid.geometry import Board, Grid, bits
from whydoku.grid.state import State
from whydoku.setting.draft import Data, Draft, picture, shade_picture, shuffled


def _allowed(grid: Grid, land: Board) -> bool:
    """Whether the water is in one piece, and no island is too large to be a pleasure."""
    water, largest = grid.whole & ~land, min(9, grid.width)
    joined = grid.flood(water & -water, water) == water
    return joined and all(island.bit_count() <= largest for island in grid.areas(land))


@dataclass(frozen=True)
class Nurikabe(Draft):
    grid: Grid
    land: Board
    numbers: Board = 0

    only_adds = False

    def data(self) -> Data:
        grid = self.grid
        size = {island & self.numbers: island.bit_count() for island in grid.areas(self.land)}
        return {
            "rules": ["nurikabe"],
            "islands": picture(grid, lambda cell: size.get(1 << cell, ".")),
            "solution_shading": shade_picture(grid, ~self.land),
        }

    def numbered(self, rng: Random) -> Nurikabe:
        """The draft with one number in each island, where possible one that it had."""
        islands = self.grid.areas(self.land)
        cells = (rng.choice([*bits(island & self.numbers or island)]) for island in islands)
        return replace(self, numbers=sum(1 << cell for cell in cells))

    def flipped(self, cells: Board, rng: Random) -> Nurikabe | None:
        """The draft with some cells shaded the other way, if the rules allow it."""
        land = self.land ^ cells
        if blocks_within(self.grid, self.grid.whole & ~land) or not _allowed(self.grid, land):
            return None
        return replace(self, land=land).numbered(rng)

    def moved(self, cell: int) -> Nurikabe | None:
        """The draft with an island's number moved to this cell of it."""
        if not (self.land & ~self.numbers) >> cell & 1:
            return None
        return replace(self, numbers=self.numbers & ~self.grid.flood(1 << cell, self.land) | 1 << cell)

    def helped(self, stuck: State, rng: Random) -> Nurikabe | None:
        grid, open_ = self.grid, stuck.maybe("water") & stuck.maybe("land")
        for cell in shuffled(bits(open_), rng) * 3:
            pair = 1 << cell | 1 << rng.choice(grid.around[cell])
            if nudged := rng.choice(
                [self.moved(cell), self.flipped(1 << cell, rng), self.flipped(pair, rng)]
            ):
                return nudged
        return None

    def shaken(self, rng: Random) -> Nurikabe:
        return self  # its cuts wander, so another round of them goes further

    def cuts(self, rng: Random) -> Iterator[Callable[[Nurikabe], Nurikabe | None]]:
        cells = shuffled(self.grid.cells, rng)
        for cell in cells:
            yield partial(Nurikabe.grown, cell=cell, rng=rng)
        for cell in cells[: len(cells) // 4]:
            yield partial(Nurikabe.moved, cell=cell)

    def grown(self, cell: int, rng: Random) -> Nurikabe | None:
        """The draft with a water cell added to the islands beside it."""
        shore = self.grid.shore(self.land)
        return self.flipped(1 << cell, rng) if shore >> cell & 1 else None


def deal(grid: Grid, rng: Random) -> Nurikabe:
    """A shading made by breaking one pool after another."""
    land = 0
    while pools := blocks_within(grid, grid.whole & ~land):
        clock.check()
        pool = block_at(grid, rng.choice([*bits(pools)]))
        options = [1 << cell for cell in bits(pool) if _allowed(grid, land | 1 << cell)]
        if options:
            land |= rng.choices(options, [4 if grid.grow(cell) & land else 1 for cell in options])[0]
        else:  # sink the islands in the way
            land &= ~grid.flood(grid.grow(pool) & land, land)
    return Nurikabe(grid, land).numbered(rng)
