"""Cells that would cut the water in two if they were land.

There are two ways to see one: as the missing link of a chain of land, or as a bottleneck of the water.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import capital
from whydoku.deductions.techniques.connectivity import technique
from whydoku.deductions.techniques.connectivity.chart import (
    Areas,
    Body,
    connected,
    divide,
    first,
    rim,
    spread,
)
from whydoku.deductions.techniques.connectivity.flow import only_through, traced
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, Grid, bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_SHORT = 12
"""The most cells in a chain that is easier to see than the bottleneck that it makes."""
_LONG_RATING = 2.7


@per_view
def linked(view: View) -> Areas:
    """Splits a view's land into pieces that hang together by sides or corners."""
    return next(body.linked for body in connected(view) if body.name == "water")


@lru_cache(maxsize=4096)
def _pinches(grid: Grid, chain: Board) -> list[tuple[Board, list[Board]]]:
    """The cells that would close a loop in a chain, each with a neighbour on every side of the loop.

    A chain that touches the edge includes it. Going round a cell, each move from a free neighbour onto
    the chain ends one side.
    """
    width, whole = grid.width, grid.whole
    beyond = whole if chain & rim(grid) else 0
    top, bottom = beyond & ~(whole << width), beyond & ~(whole >> width)
    west = chain << 1 & grid.not_left | beyond & ~grid.not_left
    east = chain >> 1 & grid.not_right | beyond & ~grid.not_right
    north, south = chain << width | top, chain >> width | bottom
    ends = {
        -width: ~north & (east << width | east),
        1: ~east & (east >> width | south),
        width: ~south & (west >> width | west),
        -1: ~west & (west << width | north),
    }
    once = twice = 0
    for cells in ends.values():
        twice |= once & cells
        once |= cells
    return [
        (1 << cell, [1 << cell + move for move, cells in ends.items() if cells >> cell & 1])
        for cell in bits(twice & whole & ~chain)
    ]


def _water_found(grid: Grid, start: Board, through: Board, water: Board) -> Board:
    """The first water that a flood meets, if any."""
    found = grid.rings(start, through, until=water)[-1] & water
    return found & -found


def gaps_in(grid: Grid, chain: Board, water: Board, among: Board) -> Iterator[tuple[Board, Board, Board]]:
    """The cells that would make a chain cut the water, each with a cell of water from two of its sides."""
    for gap, sides in _pinches(grid, chain):
        if gap & among:
            through = grid.whole & ~(chain | gap)
            wet = [cell for side in sides if (cell := _water_found(grid, side, through, water))]
            if len(wet) > 1:
                yield gap, wet[0], wet[1]


def chains(pieces: Iterable[tuple[Board, Board]], edge: Board) -> list[Board]:
    """Chains of land, with all those that touch the edge as one, which comes first."""
    found = [0]
    for chain, _ in pieces:
        if chain & edge:
            found[0] |= chain
        else:
            found.append(chain)
    return found


def cuts(state: State, body: Body) -> list[tuple[Board, Board, Board, Board]]:
    """Each open cell that would cut the water, a cell of water from two of its sides, and the chain."""
    grid, water, land, open_ = body.chart(state)
    return [
        (*cut, chain)
        for chain in chains(body.linked(land), rim(grid))
        if _pinches(grid, chain)
        for cut in gaps_in(grid, chain, water, open_)
    ]


@technique("diagonal-chain", 2.2, quick=1, take="all")
def diagonal_chain(state: State) -> Iterator[Step]:
    """Water cannot slip between cells of land that touch, even at a corner. So no chain of them may close a
    ring, or run from edge to edge, with water on both sides."""
    grid = state.view.grid
    for body in connected(state.view):
        for gap, one, other, chain in cuts(state, body):
            rating = 0 if _hanging(grid, gap, chain).bit_count() <= _SHORT else _LONG_RATING
            yield Step(body.facts(water=gap), _would_close, body, gap, one, other, chain, rating=rating)


def _hanging(grid: Grid, gap: Board, chain: Board) -> Board:
    """The cells of a chain that hang on a gap, until they are too many to matter."""
    while gap.bit_count() <= _SHORT and (grown := spread(grid, gap) & chain | gap) != gap:
        gap = grown
    return gap


def _would_close(
    state: State, _: Facts, body: Body, gap: Board, one: Board, other: Board, land: Board
) -> Reason:
    grid = state.view.grid
    wall, _, _, ring = divide(grid, one, other, land | gap)
    cell, shape = first(grid, gap), "a ring" if ring else "a wall from edge to edge"
    linked = f", with {traced(grid, wall, gap)}," if wall != gap else ""
    text = (
        f"{capital(body.other_noun)} in {cell}{linked} would make {shape}, cutting the {body.noun} in "
        f"{first(grid, one)} off from {first(grid, other)}. So {cell} is {body.name}."
    )
    return body.reason(text, water=one | other, land=wall & ~gap)


def articulations(state: State, body: Body) -> Iterator[tuple[Board, Board, Board]]:
    """Each open articulation point of the cells that may be water, with the water on its two sides."""
    import networkx

    grid, water, land, open_ = body.chart(state)
    graph: networkx.Graph[int] = networkx.Graph(
        [(a, b) for a, b in grid.edges if not (land >> a | land >> b) & 1]
    )
    for cell in bits(mask_of(networkx.articulation_points(graph)) & open_):
        gap = 1 << cell
        around = grid.flood(gap, ~land) ^ gap
        wet = sorted((side & water for side in grid.areas(around) if side & water), key=int.bit_count)
        if len(wet) > 1:
            yield gap, wet[0], around & water & ~wet[0]


@technique("bottleneck", 2.6, take="all")
def bottleneck(state: State) -> Iterator[Step]:
    """All water is connected, so a cell that every route between two waters passes through is water."""
    for body in connected(state.view):
        if cuts(state, body):  # spares the import, and the graph, when there is nothing to find
            land = body.chart(state).land
            for gap, inside, outside in articulations(state, body):
                yield Step(body.facts(water=gap), only_through, body, gap, inside, outside, land)
