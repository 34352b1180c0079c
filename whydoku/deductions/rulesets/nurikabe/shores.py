"""The water that an island's shape would put round it, and the trouble that it can get into."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, cached_property

from whydoku.deductions.techniques.connectivity.chart import Areas, rim, spread
from whydoku.deductions.techniques.connectivity.cuts import chains, gaps_in
from whydoku.deductions.techniques.connectivity.pools import block_at, blocks_within
from whydoku.grid.geometry import Board, Grid, lowest, union


class Shores:
    """Looks at islands' shapes, finished or not, against some known water and land."""

    def __init__(
        self, grid: Grid, water: Board, land: Board, wet: Callable[[Board], Board], linked: Areas
    ) -> None:
        self.grid, self.water, self.land, self.wet, self._linked = grid, water, land, cache(wet), linked
        self.forced, self.cut_off = cache(self._forced), cache(self._cut_off)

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

    def exits(self, shape: Board) -> Iterator[tuple[Board, Board, Board]]:
        """Each cell near a shape by which water must get out, with a cell of water from two of its sides."""
        grid, water = self.grid, self.water | self.wet(shape)
        near = spread(grid, spread(grid, grid.grow(shape))) & ~(water | self.land | shape)
        return gaps_in(grid, self._chain(shape), water, near)

    def _forced(self, shape: Board) -> Board:
        """The cells that a shape makes water, and its exits."""
        return self.wet(shape) | union(gap for gap, _, _ in self.exits(shape))

    def outflow(self, shape: Board) -> Board:
        """The cells that a shape denies to other islands: its shore and the water that it forces."""
        return self.grid.shore(shape) | self.forced(shape)

    def pool_with(self, water: Board) -> Board:
        """A pool that more water would complete."""
        corners = blocks_within(self.grid, self.water | water)
        return corners and block_at(self.grid, lowest(corners))

    def pool(self, shape: Board) -> Board:
        """A pool that the water beside a shape would complete."""
        return self.pool_with(self.wet(shape))

    def spill(self, shape: Board) -> Board:
        """A pool that the water forced by a shape would complete."""
        return self.pool_with(self.forced(shape))

    def _cut_off(self, shapes: Board) -> Board:
        """A cell on the shore of some finished shapes that could not get to the rest of it."""
        grid, shore, through = self.grid, self.grid.shore(shapes), ~(self.land | shapes)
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
