"""What all the shapes left to an island have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import log2

from whydoku.deductions.engine.step import Step
from whydoku.deductions.rulesets.nurikabe import growth, technique
from whydoku.deductions.rulesets.nurikabe import stages as outlooks
from whydoku.deductions.rulesets.nurikabe.claim_text import explain
from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.requirements import Demand, Kind, Outlook, argued
from whydoku.deductions.rulesets.nurikabe.survey import plots
from whydoku.grid.geometry import bits
from whydoku.grid.state import State

MOST_DEMANDS = 4.5
"""As many as a reader can hold in mind, and a few sentences can say. See `_weight`."""
MOST_TRIES = 24
"""The most shapes that a reader is asked to find faulty. Beyond that it is a search, not a pattern."""
MOST_ALIKE, MOST_PLACES = 64, 6
"""More shapes can be dismissed in bulk, if they all go wrong in the same few places."""
_MOST_PLAIN = 48
_COMPARED = 6

Stage = Callable[[State], Outlook]


def _claims(state: State, outlook: Outlook) -> list[Claim]:
    """What an outlook shows of the open cells, a cell at a time, the easiest to check first."""
    open_ = missed = outlook.survey.open
    found = []
    for number in plots(state):
        prospect = outlook[number]
        missed &= ~prospect.span
        if prospect.targets or prospect.faults:
            if prospect.shapes == ():
                return []
            found += [Claim(Shows.COVERED, 1 << cell, number) for cell in bits(prospect.core & open_)]
            found += [Claim(Shows.BORDERED, 1 << cell, number) for cell in bits(prospect.border & open_)]
    found += [Claim(Shows.MISSED, 1 << cell) for cell in bits(missed)]
    ranked = sorted((claim.tries(outlook), claim) for claim in found)
    return [claim for tries, claim in ranked if tries <= MOST_ALIKE]


def _weight(demands: list[Demand]) -> float:
    """How many demands there are, with half as much again for each that takes two moves to see."""
    return sum(1.5 if demand.kind >= Kind.SPILL else 1 for demand in demands)


def _step(state: State, outlook: Outlook, claim: Claim, rating: float) -> Step | None:
    """A claim as a step, if a reader could check it."""
    survey, demands = outlook.survey, claim.needs(outlook)
    narrow = argued(survey, demands) if 0 < _weight(demands) <= MOST_DEMANDS else None
    if not narrow or not claim.holds(narrow):
        return None
    claim, tries = claim.widened(narrow), claim.tries(narrow)
    for number in {demand.number for demand in demands}.difference(claim.islands(survey)):
        tries += len(narrow[number].drawn or ()) - len(narrow[number].shapes or ())
    if tries > MOST_ALIKE or (tries > MOST_TRIES and claim.troubles(narrow) > MOST_PLACES):
        return None
    rating += 0.3 * (len(demands) - 1) + 0.15 * log2(max(tries, 1))
    cost = len(narrow[demands[-1].number].drawn or ()) / claim.cells.bit_count()
    facts = state.view.are(claim.cells, claim.shade)
    return Step(facts, explain, survey, demands, claim, rating=round(rating, 1), cost=cost)


def _steps(state: State, before: Stage, after: Stage, rating: float) -> Iterator[Step]:
    """The first few steps that one stage shows and the stage before it does not."""
    outlook, told, found = after(state), 0, 0
    for claim in _claims(state, outlook) if outlook.demands != before(state).demands else ():
        new = state.view.are(claim.cells, claim.shade) & ~told and not claim.holds(before(state))
        if new and (step := _step(state, outlook, claim, rating)):
            yield step
            told, found = told | step.conclusions, found + 1
            if found == _COMPARED:
                return


def _common(state: State, shows: Shows) -> Iterator[Step]:
    outlook = outlooks.plain(state)
    for number, plot in plots(state).items():
        if not growth.shapes(plot, (), _MOST_PLAIN):
            continue
        prospect = outlook[number]
        if cells := outlook.survey.open & (prospect.core if shows == Shows.COVERED else prospect.border):
            claim = Claim(shows, cells, number)
            yield Step(state.view.are(cells, claim.shade), explain, outlook.survey, [], claim)


@technique("common-border", 2.5, quick=2, take="all")
def common_border(state: State) -> Iterable[Step]:
    """Water surrounds a finished island, so a cell that every shape of an island borders is water."""
    return _common(state, Shows.BORDERED)


@technique("common-cells", 2.9, quick=2, take="all")
def common_cells(state: State) -> Iterable[Step]:
    """An island ends up as one of its shapes, so a cell that all of them cover is land."""
    return _common(state, Shows.COVERED)


@technique("stray-owner", 3.2)
def stray_owner(state: State) -> Iterable[Step]:
    """Stray land that only one island can reach is part of that island, which leaves it fewer shapes and
    fewer cells to spend elsewhere."""
    return _steps(state, outlooks.plain, outlooks.with_strays, 3.2)


@technique("pool-breaker", 3.5)
def pool_breaker(state: State) -> Iterable[Step]:
    """Every 2x2 block holds some land, so if only one island can reach a block, it must go there."""
    return _steps(state, outlooks.with_strays, outlooks.with_blocks, 3.5)


@technique("shore-pool", 3.8)
def shore_pool(state: State) -> Iterable[Step]:
    """Water surrounds a finished island, so it cannot take a shape whose shore would complete a pool."""
    return _steps(state, outlooks.with_blocks, outlooks.with_pools, 3.8)


@technique("wall", 4.0)
def wall(state: State) -> Iterable[Step]:
    """The water on every side of a finished island is connected, so the island cannot take a shape that
    makes a wall, with the edge or with land that it touches at a corner."""
    return _steps(state, outlooks.with_pools, outlooks.with_walls, 4.0)


@technique("elbow-room", 4.3)
def elbow_room(state: State) -> Iterable[Step]:
    """Islands never touch, so one cannot take a shape that leaves its neighbour no way to finish."""
    return _steps(state, outlooks.with_walls, outlooks.with_room, 4.3)


def _turns(state: State, outlook: Outlook) -> Iterator[Step]:
    shores = outlook.survey.shores
    for number, plot in plots(state).items():
        for cell in bits(shores.shore(plot.body) & plot.room):
            grown = plot.taking(1 << cell)
            if grown.need <= 0:
                continue
            lost = shores.outflow(grown.body)
            others = outlooks.neighbours(state, outlook, number, lost)
            bans = [Demand(number, Kind.ROOM, others=(other,)) for other in others]
            bans += [Demand(number, Kind.SQUEEZE, others=(other,)) for other in (number, *others)]
            bans += [Demand(number, Kind.SPILL), *outlooks.strandings(outlook, number, lost)]
            if ban := next((ban for ban in bans if outlook.fault(ban)(grown.body)), None):
                claim = Claim(Shows.REFUSED, 1 << cell, number)
                if step := _step(state, outlook.given([ban]), claim, 4.5):
                    yield step


@technique("wrong-turn", 4.5)
def wrong_turn(state: State) -> Iterable[Step]:
    """The cells beside an island are its own or water. So one is water if taking it would at once crowd out
    a neighbour, strand some land, or leave the water no way past but into a pool or across a needed cell."""
    return islice(_turns(state, outlooks.with_blocks(state)), _COMPARED)


@technique("outflow", 4.8)
def outflow(state: State) -> Iterable[Step]:
    """The water round a finished island must get out. The island cannot take a shape that forces that water
    into a pool, or through cells that a neighbour needs."""
    return _steps(state, outlooks.with_room, outlooks.with_outflows, 4.8)


@technique("busy-island", 5.0)
def busy_island(state: State) -> Iterable[Step]:
    """An island that is needed elsewhere, or hemmed in, cannot also get to some stray land or 2x2 block.
    If that leaves one island that can, it must."""
    return _steps(state, outlooks.with_outflows, outlooks.with_more_duties, 5.0)


@technique("stranding", 5.3)
def stranding(state: State) -> Iterable[Step]:
    """Some island must get to each piece of stray land and into each 2x2 block, so no island can take a
    shape that misses one and keeps all the others out."""
    return _steps(state, outlooks.with_outflows, outlooks.with_strandings, 5.3)


@technique("knock-on", 5.8)
def knock_on(state: State) -> Iterable[Step]:
    """An island's shape can push its neighbour aside. It cannot take one that pushes the neighbour against
    a third island, or to where the two together trap the water or leave a pool."""
    return _steps(state, outlooks.with_outflows, outlooks.with_pushes, 5.8)
