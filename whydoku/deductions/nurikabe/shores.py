"""The water that a finished island would put round itself, and the trouble that it can get into."""

from __future__ import annotations

from functools import cached_property

from whydoku.deductions.water.chart import Areas, rim, spread
from whydoku.deductions.water.cuts import chains, gaps_in
from whydoku.deductions.water.pools import block_at, blocks_within
from whydoku.grid.geometry import Board, Grid, lowest


class Shores:
    """Looks at islands' shapes against some known water and land."""

    def __init__(self, grid: Grid, water: Board, land: Board, linked: Areas) -> None:
        self.grid, self.water, self.land, self._linked = grid, water, land, linked
        self._outflows: dict[Board, Board] = {}

    @cached_property
    def _chains(self) -> list[Board]:
        return chains(self._linked(self.land), rim(self.grid))

    def _chain(self, shape: Board) -> Board:
        """A shape with all the land that it hangs on to, by corners or by the edge."""
        around = spread(self.grid, shape)
        for chain in self._chains:
            if chain & around:
                shape |= chain
        return shape | self._chains[0] if shape & rim(self.grid) else shape

    def shore(self, shape: Board) -> Board:
        """The cells beside a shape."""
        return self.grid.grow(shape) ^ shape

    def outflow(self, shape: Board) -> Board:
        """A shape's shore, and the cells near it that would then cut the water."""
        if shape not in self._outflows:
            grid, found = self.grid, self.shore(shape)
            water = self.water | found
            near = spread(grid, spread(grid, found)) & ~(water | self.land | shape)
            for gap, _, _ in gaps_in(grid, self._chain(shape), water, near):
                found |= gap
            self._outflows[shape] = found
        return self._outflows[shape]

    def _pool_with(self, water: Board) -> Board:
        corners = blocks_within(self.grid, self.water | water)
        return corners and block_at(self.grid, lowest(corners))

    def pool(self, shape: Board) -> Board:
        """A pool that a shape's shore would complete."""
        return self._pool_with(self.shore(shape))

    def spill(self, shape: Board) -> Board:
        """A pool that a shape's outflow would complete."""
        return self._pool_with(self.outflow(shape))

    def cut_off(self, shape: Board) -> Board:
        """A cell of a shape's shore that could not get to the rest of it."""
        grid, shore, through = self.grid, self.shore(shape), ~(self.land | shape)
        one = shore & -shore
        while other := shore & ~one:
            # Two floods race, so that a small pocket is found without flooding all the rest.
            other &= -other
            while not one & other:
                grown = grid.grow(one) & through, grid.grow(other) & through
                for side, more in zip((one, other), grown, strict=True):
                    if not more & ~side:
                        return side & shore & -(side & shore)
                one, other = one | grown[0], other | grown[1]
            one = grid.flood(one | other, shore)
        return 0
