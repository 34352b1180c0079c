"""All water is connected: it must get out, and cannot be where it cannot get in."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.cell_words import MOST_LISTED, spelt, they_are
from whydoku.deductions.support.words import capital
from whydoku.deductions.techniques.connectivity import technique
from whydoku.deductions.techniques.connectivity.chart import (
    Body,
    Chart,
    connected,
    divide,
    first,
    nearest,
    rim,
)
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Grid
from whydoku.grid.state import State, per_state


def traced(grid: Grid, wall: Board, gap: Board = 0) -> str:
    """A wall's cells but for its gap; if they are many, where it meets the edge or how far it spreads."""
    if (wall & ~gap).bit_count() <= MOST_LISTED:
        return spelt(grid, wall & ~gap)
    ends = grid.cells_of(wall & rim(grid))
    if len(ends) == 2:
        return f"the chain that runs from {ends[0]} to {ends[1]}"
    cells = grid.cells_of(wall & ~gap)
    return f"the chain that runs round through {cells[0]} and {cells[-1]}"


@per_state
def _seas(state: State) -> list[tuple[Body, Chart, Board]]:
    """Each body with its chart, and everywhere that its first cell of water can flow to."""
    found = []
    for body in connected(state.view):
        grid, water, land, _ = known = body.chart(state)
        found.append((body, known, grid.flood(water & -water, grid.whole & ~land)))
    return found


@technique("split-water", 0, quick=1, take="first")
def split_water(state: State) -> Iterator[Step]:
    """No solution has water on both sides of an unbroken wall of land."""
    for body, known, sea in _seas(state):
        if known.water & ~sea:
            yield Step(CONTRADICTION, _split, body, sea)


def _split(state: State, _: Facts, body: Body, sea: Board) -> Reason:
    grid, water, land, _ = body.chart(state)
    one = nearest(grid, sea & water, water & ~sea)
    other = nearest(grid, one, water & sea)
    wall = divide(grid, one, other, land & ~water).wall
    text = (
        f"The {body.other_noun} in {traced(grid, wall)} cuts the {body.noun} in {first(grid, one)} "
        f"off from the {body.noun} in {first(grid, other)}."
    )
    return body.reason(text, water=one | other, land=wall)


@technique("water-exit", 1.6, quick=1, take="all")
def water_exit(state: State) -> Iterator[Step]:
    """All water is connected, so a stretch of it with one way out, and water elsewhere, takes that way."""
    for body in connected(state.view):
        _, water, land, _ = body.chart(state)
        stretches = body.stretches(water)
        for stretch, shore in stretches if len(stretches) > 1 else ():
            exits = shore & ~land
            if exits.bit_count() == 1:
                yield Step(body.facts(water=exits), only_through, body, exits, stretch, water ^ stretch, land)


def only_through(
    state: State, _: Facts, body: Body, gap: Board, inside: Board, outside: Board, land: Board
) -> Reason:
    """Why a gap is water, given the water on its two sides."""
    grid = state.view.grid
    one, other = nearest(grid, gap, inside), nearest(grid, gap, outside)
    wall = divide(grid, one, other, land | gap).wall & ~gap
    start, way = first(grid, one), first(grid, gap)
    rest = "the rest" if grid.flood(one, inside) == inside else f"the {body.noun} in {first(grid, other)}"
    text = f"The {body.noun} in {start} can reach {rest} only through {way}, so {way} is {body.name}."
    return body.reason(text, water=one | other, land=wall)


@technique("landlocked", 1.8, quick=1, take="all")
def landlocked(state: State) -> Iterator[Step]:
    """All water is connected, so cells that land walls off from the known water are land too."""
    for body, (grid, water, land, open_), sea in _seas(state):
        if water and not water & ~sea:
            for pocket in grid.areas(open_ & ~sea):
                yield Step(body.facts(land=pocket), _walled_in, body, water, land)


def _walled_in(state: State, conclusions: Facts, body: Body, water: Board, land: Board) -> Reason:
    grid, cells = state.view.grid, state.view.board(conclusions, body.name)
    outside = nearest(grid, cells, water)
    wall = divide(grid, cells, outside, land).wall
    it = "it" if cells.bit_count() == 1 else "them"
    text = (
        f"{capital(body.other_noun)} walls {spelt(grid, cells)} off from the {body.noun} in "
        f"{first(grid, outside)}. No {body.noun} can reach {it}, so {they_are(cells, body.other)}."
    )
    return body.reason(text, water=outside, land=wall)
