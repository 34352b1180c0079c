"""Where islands can get to, and the cells that they cannot do without."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import and_

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.nurikabe import technique
from whydoku.deductions.rulesets.nurikabe.growth import cramped, gates, reach, reaches, space, vital
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap, census, plots
from whydoku.deductions.rulesets.nurikabe.reasons import cut_down, reason
from whydoku.deductions.support.cell_words import any_of, spelt, they_are
from whydoku.deductions.support.words import counted, listed
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by, shades
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State, per_state

_NAMED = 3


@per_state
def _beyond(state: State) -> Board:
    """The open cells and stray land that no island can reach."""
    known = census(state).known
    cells = known.open | known.land ^ known.owned
    for plot in plots(state).values():
        cells &= ~reach(plot)
    return cells


@technique("enclosed", 1.5, quick=1, take="all")
def enclosed(state: State) -> Iterator[Step]:
    """Every island holds a number, so cells that water shuts off from all the numbers are water too."""
    known = census(state).known
    for area in known.grid.areas(_beyond(state) & known.open):
        if not (shore := known.grid.shore(area)) & ~known.water:
            yield Step(shades(state, water=area), _enclosed, known, shore)


def _enclosed(state: State, conclusions: Facts, known: IslandMap, shore: Board) -> Reason:
    grid, cells = known.grid, shaded_by(state, conclusions)
    text = f"Water shuts {spelt(grid, cells)} off from every number, so {they_are(cells, 'water')} too."
    shore &= grid.grow(grid.flood(known.numbers.cells, ~shore))
    return reason(state, text, IslandMap(known.numbers, shore, 0), [], cells)


@technique("unreachable", 2.3, quick=1, take="all")
def unreachable(state: State) -> Iterator[Step]:
    """Land belongs to an island, so a cell that no island can stretch to is water. The way there must keep
    clear of water and of other islands, and takes in any stray land that it touches."""
    known = census(state).known
    if lost := _beyond(state) & known.land:
        yield Step(CONTRADICTION, _lost, known, lost & -lost)
        return
    for area in known.grid.areas(_beyond(state)):
        yield Step(shades(state, water=area), _too_far, known)


def _out_of_reach(
    state: State, known: IslandMap, used: IslandMap, cells: Board, start: str, end: str
) -> Reason:
    """A reason that names the islands which a reader would try first."""
    cell, cited = first(known.grid, cells), used.held_back(cells)
    short = {island: island.cells[0].steps_to(cell) - (island.size or 0) for island in cited}
    growing = sorted((i for i in cited if known.plot(i.cells[0]).need > 0), key=short.__getitem__)
    close = [island for island in growing if short[island] < 0][:_NAMED] or growing[:1]
    stray = used.land & ~used.owned & ~cells
    toll = f", counting the land in {spelt(used.grid, stray)}" if 0 < stray.bit_count() <= _NAMED else ""
    sizes = [(island.noun, used.size_to_reach(island.cells[0], cells)) for island in close]
    needs = [f"{noun} would need at least {size} cells" for noun, size in sizes[:1]]
    needs += [f"{noun} at least {size}" for noun, size in sizes[1:]]
    misses = f": {listed(needs)}{toll}" if close else ""
    found = reason(state, f"No island can reach {start}{misses}.{end}", used, close + cited, cells)
    return found._replace(gist=listed(needs) if needs else "")


def _too_far(state: State, conclusions: Facts, known: IslandMap) -> Reason:
    cells = shaded_by(state, conclusions)
    used = cut_down(known, cells, lambda some: not some.reached(cells))
    so = f" So {they_are(cells, 'water')}."
    return _out_of_reach(state, known, used, cells, any_of(known.grid, cells), so)


def _lost(state: State, _: Facts, known: IslandMap, cell: Board) -> Reason:
    used = cut_down(known, cell, lambda some: bool(some.land & cell) and not some.reached(cell))
    return _out_of_reach(state, known, used, cell, f"the land in {first(known.grid, cell)}", "")


@technique("island-room", 2.4, quick=1, take="all")
def island_room(state: State) -> Iterator[Step]:
    """An island must find room for all its cells, so it takes any cell without which it has too few."""
    known = census(state).known
    for number, plot in plots(state).items():
        if known.numbers.islands[number].size and (cells := vital(plot)):
            if cramped(plot):
                yield Step(CONTRADICTION, _no_room, known, number)
            else:
                yield Step(shades(state, land=cells), _needs_room, known, number)


def _no_room(state: State, _: Facts, known: IslandMap, number: int) -> Reason:
    used = cut_down(known, known.body(number), lambda some: cramped(some.plot(number)))
    room = space(used.plot(number)) | used.body(number)
    text = f"{known.noun(number)} has room for only {counted(room.bit_count(), 'cell')}."
    return reason(state, text, used, [known.numbers.islands[number]], room)


def _needs_room(state: State, conclusions: Facts, known: IslandMap, number: int) -> Reason:
    grid, cells, size = known.grid, shaded_by(state, conclusions), known.numbers.sizes[number]

    def holds(some: IslandMap) -> bool:
        return all(cramped(some.plot(number).without(1 << cell)) for cell in bits(cells))

    used = cut_down(known, known.body(number) | cells, holds)
    plot, noun = used.plot(number), known.noun(number)
    most = size - plot.need + max(space(plot.without(1 << cell)).bit_count() for cell in bits(cells))
    if space(plot._replace(need=plot.need + 1)).bit_count() == plot.need:
        text = f"{noun} has room for just {counted(size, 'cell')}, so it takes {spelt(grid, cells)}."
    else:
        which = spelt(grid, cells) if cells.bit_count() == 1 else f"any one of {spelt(grid, cells)}"
        text = (
            f"Without {which}, {noun} would have room for {counted(most, 'cell')} at most. "
            f"So {they_are(cells, 'land')}."
        )
    return reason(state, text, used, [known.numbers.islands[number]], known.body(number) | cells)


@technique("stray-route", 2.8, quick=2, take="all")
def stray_route(state: State) -> Iterator[Step]:
    """Stray land must join a number, so a cell on every route by which an island can reach it is land."""
    found = census(state)
    takers = [(plot, reach(plot)) for plot in plots(state).values() if plot.stray]
    for piece in found.strays:
        routes = [gates(plot, piece.body & cells) for plot, cells in takers if piece.body & cells]
        if routes and (shared := reduce(and_, routes, found.known.open)):
            yield Step(shades(state, land=shared), _on_every_route, found.known, piece.body & -piece.body)


def _on_every_route(state: State, conclusions: Facts, known: IslandMap, stray: Board) -> Reason:
    grid, cells = known.grid, shaded_by(state, conclusions)

    def holds(some: IslandMap) -> bool:
        return bool(some.land & stray) and not any(
            reaches(some.plot(number).without(1 << cell), stray)
            for number in some.reachers(stray)
            for cell in bits(cells)
        )

    used = cut_down(known, stray | cells, holds)
    owners = [known.noun(number) for number in used.reachers(stray)]
    who = (
        f"Only {listed(owners, 'or')} can reach it, and" if 0 < len(owners) <= _NAMED else "Islands reach it"
    )
    text = (
        f"The land in {first(grid, stray)} must join a number. "
        f"{who} only through {spelt(grid, cells)}, so {they_are(cells, 'land')}."
    )
    return reason(state, text, used, used.held_back(stray), stray | cells)
