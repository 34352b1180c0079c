"""How one island can grow. Each answer depends only on its plot, so it is kept until that changes."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from whydoku.grid.geometry import Board, Grid, bits, mask_of

MOST_SHAPES = 500
_TRIES_A_SHAPE = 5
_FAR = 10
_LOOSE = 3
"""With this many times the room that it needs, a large island is not worth trying to draw."""
_KEPT = 1 << 14


class Plot(NamedTuple):
    """An island so far, and the ground that it could take."""

    grid: Grid
    body: Board
    need: int
    """The cells that it lacks; for a `?`, more than it could ever take."""
    room: Board
    """Cells outside it that are neither water nor beside another island."""
    stray: Board
    """The land in its room. To touch a piece is to take all of it."""

    @property
    def sized(self) -> bool:
        """Whether it has a size to fill, which a `?` has not."""
        return self.need + self.body.bit_count() < unlimited(self.grid)

    def taking(self, cells: Board) -> Plot:
        """The plot once it has taken some cells beside it, and the stray land that they touch."""
        cells = self.grid.flood(cells & ~self.body, self.stray)
        need = self.need - cells.bit_count()
        return Plot(self.grid, self.body | cells, need, self.room & ~cells, self.stray & ~cells)

    def without(self, cells: Board) -> Plot:
        """The plot if it could not take these cells."""
        return Plot(self.grid, self.body, self.need, self.room & ~cells, self.stray & ~cells)


def unlimited(grid: Grid) -> int:
    """The size that stands for a `?`: more than any number that a puzzle can give."""
    return len(grid.cells) + 10_000


@lru_cache(_KEPT)
def reach(plot: Plot) -> Board:
    """The cells that an island can get to with the cells that it lacks, paying for stray land on the way."""
    grid, reached, need, room, unpaid = plot
    tolled, priced = grid.grow(unpaid), 0
    due: dict[int, Board] = {}
    for spent in range(need):
        ahead = grid.grow(reached) & room & ~reached
        if not ahead:
            break
        for cell in bits(ahead & tolled & ~priced):
            taken = grid.flood(1 << cell, unpaid)
            when = spent + taken.bit_count()
            due[when] = due.get(when, 0) | taken
        priced |= ahead
        reached |= ahead & ~tolled | due.pop(spent + 1, 0)
        if paid := unpaid & reached:
            unpaid ^= paid
            tolled, priced = grid.grow(unpaid), priced & ~grid.grow(paid)
    return reached ^ plot.body


def reaches(plot: Plot, cells: Board) -> bool:
    """Whether an island can get to any of these cells."""
    if plot.need > _FAR:  # one way back from the cells, or the lack of any, usually settles it sooner
        grid, start = plot.grid, cells & plot.room
        way = grid.path(start, plot.body, plot.room | plot.body, plot.need)
        if not way:
            return False
        way = way & ~plot.body | start & grid.grow(way)
        if grid.flood(way, plot.stray).bit_count() <= plot.need:
            return True
    return bool(reach(plot) & cells)


def space(plot: Plot) -> Board:
    """The cells that an island can spread into, nearest first, until they are enough."""
    grid, body, need, room, _ = plot
    found = 0
    while found.bit_count() < need and (grown := grid.grow(found | body) & room) != found:
        found = grown
    return found


def cramped(plot: Plot) -> bool:
    """Whether an island has too little room."""
    return space(plot).bit_count() < plot.need and plot.sized


@lru_cache(_KEPT)
def vital(plot: Plot) -> Board:
    """The cells without any one of which an island has too little room."""
    return mask_of(cell for cell in bits(space(plot) & ~plot.stray) if cramped(plot.without(1 << cell)))


@lru_cache(_KEPT)
def gates(plot: Plot, target: Board) -> Board:
    """The cells without any one of which an island cannot reach a target."""
    way = plot.grid.path(plot.body, target, plot.room) & ~plot.stray
    return mask_of(cell for cell in bits(way) if not reaches(plot.without(1 << cell), target))


@lru_cache(_KEPT)
def detours(plot: Plot, target: Board) -> Board:
    """The cells that an island can get to if it must also reach a target.

    The ways to the two share a trunk as far as some fork, and the three stretches together must fit.
    """
    grid, body, need, room, stray = plot
    if not plot.sized:
        return room
    piece = target if target & stray else 0
    need -= max(piece.bit_count() - 1, 0)
    trunk, branch = grid.rings(body, room, need), grid.rings(target & room, room, need)
    found = 0
    for spent in range(need + 1):
        found = grid.grow(found) & room | found
        for out in range(min(spent + 1, len(trunk))):
            found |= trunk[out] & branch[min(spent - out, len(branch) - 1)]
        if found and (found := found | body) & piece:
            found |= piece
    return found & room


@lru_cache(_KEPT)
def shapes(plot: Plot, targets: tuple[Board, ...] = (), most: int = MOST_SHAPES) -> tuple[Board, ...] | None:
    """Every way to finish an island so that it meets each target, or None if they are too many to look at."""
    grid, body, need, room, stray = plot
    if not plot.sized:
        return None
    room = reach(plot)
    if need > _FAR and room.bit_count() > _LOOSE * need:
        return None
    tolled = grid.grow(stray)
    distances = [grid.rings(target & room, room | body, need) for target in targets]
    within = [[near[min(left, len(near) - 1)] for near in distances] for left in range(need + 1)]
    found: list[Board] = []
    stack, grow = [(body, need, room)], grid.grow
    for _ in range(most * _TRIES_A_SHAPE):
        if not stack:
            return tuple(found)
        shape, left, free = stack.pop()
        if left < 0 or (targets and not all(map(shape.__and__, within[left]))):
            continue
        if not left:
            found.append(shape)
            if len(found) > most:
                break
            continue
        # Each cell in turn is the first of the shore to be taken, so no shape comes twice.
        shore = grow(shape) & free
        while shore:
            if left > 3 and shore.bit_count() < left and cramped(Plot(grid, shape, left, free, 0)):
                break
            cell = shore & -shore
            taken = grid.flood(cell, stray & ~shape) if tolled & cell else cell
            stack.append((shape | taken, left - taken.bit_count(), free & ~taken))
            free, shore = free ^ cell, shore ^ cell
    return None
