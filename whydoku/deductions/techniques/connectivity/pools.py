"""No 2x2 block is all water."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import listed
from whydoku.deductions.techniques.connectivity import technique
from whydoku.deductions.techniques.connectivity.chart import chart, first, shades
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Grid, bits
from whydoku.grid.state import State


def blocks_within(grid: Grid, board: Board) -> Board:
    """The top left cells of the 2x2 blocks that lie wholly in a board."""
    pairs = board & board >> 1 & grid.not_right
    return pairs & pairs >> grid.width


def block_at(grid: Grid, corner: int) -> Board:
    """The 2x2 block with this top left cell."""
    return (3 | 3 << grid.width) << corner


@technique("full-pool", 0, quick=1, take="first")
def full_pool(state: State) -> Iterator[Step]:
    """No solution has a 2x2 block of water."""
    grid, water, _, _ = chart(state)
    for corner in bits(blocks_within(grid, water)):
        yield Step(CONTRADICTION, _full, block_at(grid, corner))


def _full(state: State, _: Facts, block: Board) -> Reason:
    cells = state.view.grid.cells_of(block)
    return Reason(f"{listed(cells)} form a 2x2 pool of water.", shades(state, water=block))


@technique("pool", 1.3, quick=1, take="all")
def pool(state: State) -> Iterator[Step]:
    """Water never fills a 2x2 block, so where three of its cells are water the fourth is land."""
    grid, water, _, open_ = chart(state)
    full = water & water >> 1 & grid.not_right
    half = (water & open_ >> 1 | open_ & water >> 1) & grid.not_right
    for corner in bits(full & half >> grid.width | half & full >> grid.width):
        block = block_at(grid, corner)
        yield Step(shades(state, land=block & open_), _fourth, block & water, block & open_)


def _fourth(state: State, _: Facts, three: Board, fourth: Board) -> Reason:
    grid = state.view.grid
    text = (
        f"{listed(grid.cells_of(three))} are water. "
        f"{first(grid, fourth)} would complete a 2x2 pool, so it is land."
    )
    return Reason(text, shades(state, water=three))
