"""All water is connected: it must get out, and cannot be where it cannot get in."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import counted, listed
from whydoku.deductions.techniques.connectivity import technique
from whydoku.deductions.techniques.connectivity.chart import (
    chart,
    divide,
    first,
    nearest,
    rim,
    shaded_by,
    shades,
    waters,
)
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Grid
from whydoku.grid.state import State, per_state

_LISTED = 12


def spelt(grid: Grid, board: Board) -> str:
    """Some cells by name, or by their number and their ends if they are many."""
    cells = grid.cells_of(board)
    if len(cells) <= _LISTED:
        return listed(cells)
    return f"the {counted(len(cells), 'cell')} from {cells[0]} to {cells[-1]}"


def traced(grid: Grid, wall: Board, gap: Board = 0) -> str:
    """A wall's cells but for its gap; if they are many, where it meets the edge or how far it spreads."""
    if (wall & ~gap).bit_count() <= _LISTED:
        return spelt(grid, wall & ~gap)
    ends = grid.cells_of(wall & rim(grid))
    if len(ends) == 2:
        return f"the chain that runs from {ends[0]} to {ends[1]}"
    cells = grid.cells_of(wall & ~gap)
    return f"the chain that runs round through {cells[0]} and {cells[-1]}"


@per_state
def _sea(state: State) -> Board:
    """Everywhere that the first cell of water can flow to."""
    grid, water, land, _ = chart(state)
    return grid.flood(water & -water, grid.whole & ~land)


@technique("split-water", 0, quick=1, take="first")
def split_water(state: State) -> Iterator[Step]:
    """No solution has water on both sides of an unbroken wall of land."""
    if chart(state).water & ~_sea(state):
        yield Step(CONTRADICTION, _split)


def _split(state: State, _: Facts) -> Reason:
    grid, water, land, _ = chart(state)
    sea = _sea(state)
    one = nearest(grid, sea & water, water & ~sea)
    other = nearest(grid, one, water & sea)
    wall = divide(grid, one, other, land & ~water).wall
    text = (
        f"The land in {traced(grid, wall)} cuts the water in {first(grid, one)} "
        f"off from the water in {first(grid, other)}."
    )
    return Reason(text, shades(state, water=one | other, land=wall))


@technique("water-exit", 1.6, quick=1, take="all")
def water_exit(state: State) -> Iterator[Step]:
    """All water is connected, so a stretch of it with one way out, and water elsewhere, takes that way."""
    _, water, land, _ = chart(state)
    stretches = waters(state.view)(water)
    for stretch, shore in stretches if len(stretches) > 1 else ():
        exits = shore & ~land
        if exits.bit_count() == 1:
            yield Step(shades(state, water=exits), only_through, exits, stretch, water ^ stretch, land)


def only_through(state: State, _: Facts, gap: Board, inside: Board, outside: Board, land: Board) -> Reason:
    """Why a gap is water, given the water on its two sides."""
    grid = state.view.grid
    one, other = nearest(grid, gap, inside), nearest(grid, gap, outside)
    wall = divide(grid, one, other, land | gap).wall & ~gap
    way = first(grid, gap)
    text = f"The water in {first(grid, one)} can reach the rest only through {way}, so {way} is water."
    return Reason(text, shades(state, water=one | other, land=wall))


@technique("landlocked", 1.8, quick=1, take="all")
def landlocked(state: State) -> Iterator[Step]:
    """All water is connected, so cells that land walls off from the known water are land too."""
    grid, water, land, open_ = chart(state)
    sea = _sea(state)
    if water and not water & ~sea:
        for pocket in grid.areas(open_ & ~sea):
            yield Step(shades(state, land=pocket), _walled_in, water, land)


def _walled_in(state: State, conclusions: Facts, water: Board, land: Board) -> Reason:
    grid, cells = state.view.grid, shaded_by(state, conclusions)
    outside = nearest(grid, cells, water)
    wall = divide(grid, cells, outside, land).wall
    it, so = ("it", "it is") if cells.bit_count() == 1 else ("them", "they are")
    text = (
        f"Land walls {spelt(grid, cells)} off from the water in {first(grid, outside)}. "
        f"No water can reach {it}, so {so} land."
    )
    return Reason(text, shades(state, water=outside, land=wall))
