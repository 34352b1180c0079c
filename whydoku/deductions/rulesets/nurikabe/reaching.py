"""Where islands can get to, and the cells that they cannot do without."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.nurikabe import technique
from whydoku.deductions.rulesets.nurikabe.growth import cramped, gates, reach, reaches, space, vital
from whydoku.deductions.rulesets.nurikabe.paring import pared, reason
from whydoku.deductions.rulesets.nurikabe.phrases import any_of, they_are
from whydoku.deductions.rulesets.nurikabe.survey import Survey, census, distance, plots
from whydoku.deductions.support.words import counted, listed
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by, shades
from whydoku.deductions.techniques.connectivity.flow import spelt
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State, per_state

_NAMED = 3


@per_state
def _beyond(state: State) -> Board:
    """The open cells and stray land that no island can reach."""
    survey = census(state).survey
    cells = survey.open | survey.land ^ survey.owned
    for plot in plots(state).values():
        cells &= ~reach(plot)
    return cells


@technique("enclosed", 1.5, quick=1, take="all")
def enclosed(state: State) -> Iterator[Step]:
    """Every island holds a number, so cells that water shuts off from all the numbers are water too."""
    survey = census(state).survey
    for area in survey.grid.areas(_beyond(state) & survey.open):
        if not (shore := survey.grid.grow(area) ^ area) & ~survey.water:
            yield Step(shades(state, water=area), _enclosed, survey, shore)


def _enclosed(state: State, conclusions: Facts, survey: Survey, shore: Board) -> Reason:
    grid, cells = survey.grid, shaded_by(state, conclusions)
    text = f"Water shuts {spelt(grid, cells)} off from every number, so {they_are(cells, 'water')} too."
    shore &= grid.grow(grid.flood(survey.atlas.numbers, ~shore))
    return reason(state, text, Survey(survey.atlas, shore, 0), [], cells)


@technique("unreachable", 2.3, quick=1, take="all")
def unreachable(state: State) -> Iterator[Step]:
    """Land belongs to an island, so a cell that no island can stretch to is water. The way there must keep
    clear of water and of other islands, and takes in any stray land that it touches."""
    survey = census(state).survey
    if lost := _beyond(state) & survey.land:
        yield Step(CONTRADICTION, _lost, survey, lost & -lost)
        return
    for area in survey.grid.areas(_beyond(state)):
        yield Step(shades(state, water=area), _too_far, survey)


def _out_of_reach(state: State, survey: Survey, used: Survey, cells: Board, start: str, end: str) -> Reason:
    """A reason that names the islands which a reader would try first."""
    cell, cited = first(survey.grid, cells), used.held_back(cells)
    short = {island: distance(island.cells[0], cell) - (island.size or 0) for island in cited}
    growing = sorted((i for i in cited if survey.plot(i.cells[0]).need > 0), key=short.__getitem__)
    close = [island for island in growing if short[island] < 0][:_NAMED] or growing[:1]
    stray = used.land & ~used.owned & ~cells
    toll = f", counting the land in {spelt(used.grid, stray)}" if 0 < stray.bit_count() <= _NAMED else ""
    sizes = [(island.noun, used.size_to_reach(island.cells[0], cells)) for island in close]
    needs = [f"{noun} would need at least {size} cells" for noun, size in sizes[:1]]
    needs += [f"{noun} at least {size}" for noun, size in sizes[1:]]
    misses = f": {listed(needs)}{toll}" if close else ""
    return reason(state, f"No island can reach {start}{misses}.{end}", used, close + cited, cells)


def _too_far(state: State, conclusions: Facts, survey: Survey) -> Reason:
    cells = shaded_by(state, conclusions)
    used = pared(survey, cells, lambda some: not some.reached(cells))
    return _out_of_reach(
        state, survey, used, cells, any_of(survey.grid, cells), f" So {they_are(cells, 'water')}."
    )


def _lost(state: State, _: Facts, survey: Survey, cell: Board) -> Reason:
    used = pared(survey, cell, lambda some: bool(some.land & cell) and not some.reached(cell))
    return _out_of_reach(state, survey, used, cell, f"the land in {first(survey.grid, cell)}", "")


@technique("island-room", 2.4, quick=1, take="all")
def island_room(state: State) -> Iterator[Step]:
    """An island must find room for all its cells, so it takes any cell without which it has too few."""
    survey = census(state).survey
    for number, plot in plots(state).items():
        if survey.atlas.islands[number].size and (cells := vital(plot)):
            if cramped(plot):
                yield Step(CONTRADICTION, _no_room, survey, number)
            else:
                yield Step(shades(state, land=cells), _needs_room, survey, number)


def _no_room(state: State, _: Facts, survey: Survey, number: int) -> Reason:
    used = pared(survey, survey.body(number), lambda some: cramped(some.plot(number)))
    room = space(used.plot(number)) | used.body(number)
    text = f"{survey.noun(number)} has room for only {counted(room.bit_count(), 'cell')}."
    return reason(state, text, used, [survey.atlas.islands[number]], room)


def _needs_room(state: State, conclusions: Facts, survey: Survey, number: int) -> Reason:
    grid, cells, size = survey.grid, shaded_by(state, conclusions), survey.atlas.sizes[number]

    def holds(some: Survey) -> bool:
        return all(cramped(some.plot(number).without(1 << cell)) for cell in bits(cells))

    used = pared(survey, survey.body(number) | cells, holds)
    plot, noun = used.plot(number), survey.noun(number)
    most = size - plot.need + max(space(plot.without(1 << cell)).bit_count() for cell in bits(cells))
    if space(plot._replace(need=plot.need + 1)).bit_count() == plot.need:
        text = f"{noun} has room for just {counted(size, 'cell')}, so it takes {spelt(grid, cells)}."
    else:
        which = spelt(grid, cells) if cells.bit_count() == 1 else f"any one of {spelt(grid, cells)}"
        text = (
            f"Without {which}, {noun} would have room for {counted(most, 'cell')} at most. "
            f"So {they_are(cells, 'land')}."
        )
    return reason(state, text, used, [survey.atlas.islands[number]], survey.body(number) | cells)


@technique("stray-route", 2.8, quick=2, take="all")
def stray_route(state: State) -> Iterator[Step]:
    """Stray land must join a number, so a cell on every route by which an island can reach it is land."""
    found = census(state)
    reaches = [(plot, reach(plot)) for plot in plots(state).values() if plot.stray]
    for piece in found.strays:
        routes = [gates(plot, piece.body & cells) for plot, cells in reaches if piece.body & cells]
        shared = found.survey.open if routes else 0
        for route in routes:
            shared &= route
        if shared:
            yield Step(shades(state, land=shared), _on_every_route, found.survey, piece.body & -piece.body)


def _on_every_route(state: State, conclusions: Facts, survey: Survey, stray: Board) -> Reason:
    grid, cells = survey.grid, shaded_by(state, conclusions)

    def holds(some: Survey) -> bool:
        return bool(some.land & stray) and not any(
            reaches(some.plot(number).without(1 << cell), stray)
            for number in some.reachers(stray)
            for cell in bits(cells)
        )

    used = pared(survey, stray | cells, holds)
    owners = [survey.noun(number) for number in used.reachers(stray)]
    who = (
        f"Only {listed(owners, 'or')} can reach it, and" if 0 < len(owners) <= _NAMED else "Islands reach it"
    )
    text = (
        f"The land in {first(grid, stray)} must join a number. "
        f"{who} only through {spelt(grid, cells)}, so {they_are(cells, 'land')}."
    )
    return reason(state, text, used, used.held_back(stray), stray | cells)
