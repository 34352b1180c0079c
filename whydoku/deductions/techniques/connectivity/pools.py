"""No 2x2 block is all water."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import listed
from whydoku.deductions.techniques.connectivity import technique
from whydoku.deductions.techniques.connectivity.chart import Body, first, poolless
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
    for body in poolless(state.view):
        for corner in bits(blocks_within(state.view.grid, state.sure(body.name))):
            yield Step(CONTRADICTION, _full, body, block_at(state.view.grid, corner))


def _full(state: State, _: Facts, body: Body, block: Board) -> Reason:
    cells = state.view.grid.cells_of(block)
    return body.reason(f"{listed(cells)} form a 2x2 {body.block} of {body.noun}.", water=block)


@technique("pool", 1.3, quick=1, take="all")
def pool(state: State) -> Iterator[Step]:
    """Water never fills a 2x2 block, so where three of its cells are water the fourth is land."""
    for body in poolless(state.view):
        grid, water, _, open_ = body.chart(state)
        full = water & water >> 1 & grid.not_right
        half = (water & open_ >> 1 | open_ & water >> 1) & grid.not_right
        for corner in bits(full & half >> grid.width | half & full >> grid.width):
            block = block_at(grid, corner)
            yield Step(body.facts(land=block & open_), _fourth, body, block & water, block & open_)


def _fourth(state: State, _: Facts, body: Body, three: Board, fourth: Board) -> Reason:
    grid = state.view.grid
    text = (
        f"{listed(grid.cells_of(three))} are {body.name}. "
        f"{first(grid, fourth)} would complete a 2x2 {body.block}, so it is {body.other}."
    )
    return body.reason(text, water=three)
