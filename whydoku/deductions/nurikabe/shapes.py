"""What all the shapes left to an island have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from math import log2
from operator import or_

from whydoku.deductions import clock
from whydoku.deductions.nurikabe.claims import BORDERS, COVERS, MISSED, Claim, explain
from whydoku.deductions.nurikabe.demands import (
    BLOCK,
    NEIGHBOURLY,
    POOL,
    ROOM,
    SPILL,
    SQUEEZE,
    STRAY,
    WALL,
    Demand,
    Outlook,
    argued,
)
from whydoku.deductions.nurikabe.paring import fewest
from whydoku.deductions.nurikabe.survey import census, plots
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Step
from whydoku.deductions.water.chart import shades
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State, per_state

MOST_DEMANDS = 4
"""As many as a reader can hold in mind, and three sentences can say."""
_COMPARED = 6


@per_state
def _plain(state: State) -> Outlook:
    return Outlook(census(state).survey)


def _drawn(state: State, outlook: Outlook) -> list[int]:
    """The islands whose shapes are few enough to look at."""
    return [number for number in plots(state) if outlook[number].shapes]


@per_state
def _with_strays(state: State) -> Outlook:
    return _plain(state).given(_plain(state).duties(plots(state), STRAY))


@per_state
def _with_blocks(state: State) -> Outlook:
    return _with_strays(state).given(_plain(state).duties(plots(state), BLOCK))


@per_state
def _with_pools(state: State) -> Outlook:
    before = _with_blocks(state)
    return before.given(Demand(number, POOL) for number in _drawn(state, before))


@per_state
def _with_walls(state: State) -> Outlook:
    before = _with_pools(state)
    return before.given(Demand(number, WALL) for number in _drawn(state, before))


def _neighbourly(
    state: State, outlook: Outlook, kind: str, lost: Callable[[Board], Board]
) -> Iterator[Demand]:
    """A demand for each neighbour that an island's shapes, between them, could leave no way to finish."""
    spans = {number: outlook[number].span for number in plots(state)}
    for number in _drawn(state, outlook):
        cells = reduce(or_, map(lost, outlook[number].shapes or ()))
        for other, span in spans.items():
            if other != number and cells & span and outlook[other].blocked_by(cells & span):
                yield Demand(number, kind, 1 << other)


@per_state
def _with_room(state: State) -> Outlook:
    before = _with_walls(state)
    return before.given(_neighbourly(state, before, ROOM, before.survey.shores.shore))


@per_state
def _with_outflows(state: State) -> Outlook:
    before = _with_room(state)
    before = before.given(Demand(number, SPILL) for number in _drawn(state, before))
    return before.given(_neighbourly(state, before, SQUEEZE, before.survey.shores.outflow))


@per_state
def _with_more_duties(state: State) -> Outlook:
    before = _with_outflows(state)
    return before.given([*before.duties(plots(state), STRAY), *before.duties(plots(state), BLOCK)])


def _claims(state: State, outlook: Outlook) -> list[Claim]:
    """What an outlook shows of the open cells, a cell at a time, those about few shapes first."""
    open_ = missed = outlook.survey.open
    found = []
    for number in plots(state):
        prospect = outlook[number]
        if prospect.shapes == ():
            return []
        missed &= ~prospect.span
        count = len(prospect.drawn or ())
        found += [(count, Claim(COVERS, number, 1 << cell)) for cell in bits(prospect.core & open_)]
        found += [(count, Claim(BORDERS, number, 1 << cell)) for cell in bits(prospect.border & open_)]
    for cell in bits(missed):
        count = sum(len(outlook[n].drawn or ()) for n in outlook.survey.reachers(1 << cell))
        found.append((count, Claim(MISSED, -1, 1 << cell)))
    return [claim for _, claim in sorted(found)]


def _needed(outlook: Outlook, claim: Claim) -> list[Demand]:
    """The fewest of an outlook's demands that show a claim."""
    survey = outlook.survey

    def enough(demands: Sequence[Demand]) -> bool:
        clock.check()
        after = argued(survey, demands)
        return after is not None and claim.holds(after)

    # Working backward, keep the demands on the islands that the claim, or a demand kept, looks at.
    involved, related = set(claim.islands(survey)), []
    for demand in reversed(outlook.demands):
        if demand.number in involved:
            related.append(demand)
            involved.update(
                bits(demand.cells) if demand.kind in NEIGHBOURLY else survey.reachers(demand.cells)
            )
    return fewest(related[::-1], enough)


def _steps(
    state: State, outlook: Outlook, rating: float, own: Callable[[list[Demand]], bool]
) -> Iterator[Step]:
    """The simplest few steps that an outlook shows, of those whose demands are this technique's `own`."""
    survey, found, told = outlook.survey, 0, set()
    for claim in _claims(state, outlook):
        if (claim.kind, claim.cells) in told:
            continue
        demands = _needed(outlook, claim)
        if len(demands) > MOST_DEMANDS or not own(demands) or not (narrow := argued(survey, demands)):
            continue
        claim = claim.widened(narrow)
        told |= {(claim.kind, 1 << cell) for cell in bits(claim.cells)}
        count = sum(len(narrow[number].drawn or ()) for number in {demand.number for demand in demands})
        facts = shades(state, land=claim.cells) if claim.kind == COVERS else shades(state, water=claim.cells)
        harder = 0.3 * (len(demands) - 1) + 0.1 * log2(max(count / 4, 1))
        yield Step(facts, explain, survey, demands, claim, rating=round(rating + harder, 1), cost=count)
        found += 1
        if found == _COMPARED:
            return


def _of_kind(*kinds: str) -> Callable[[list[Demand]], bool]:
    return lambda demands: any(demand.kind in kinds for demand in demands)


@technique("common-border", 2.5, quick=2, take="all")
def common_border(state: State) -> Iterator[Step]:
    """Water surrounds a finished island, so a cell that every shape of an island borders is water."""
    outlook = _plain(state)
    for number in _drawn(state, outlook):
        if cells := outlook[number].border & outlook.survey.open:
            yield Step(shades(state, water=cells), explain, outlook.survey, [], Claim(BORDERS, number, cells))


@technique("common-cells", 2.9, quick=2, take="all")
def common_cells(state: State) -> Iterator[Step]:
    """An island ends up as one of its shapes, so a cell that all of them cover is land."""
    outlook = _plain(state)
    for number in _drawn(state, outlook):
        if cells := outlook[number].core & outlook.survey.open:
            yield Step(shades(state, land=cells), explain, outlook.survey, [], Claim(COVERS, number, cells))


@technique("stray-owner", 3.2)
def stray_owner(state: State) -> Iterator[Step]:
    """Stray land that only one island can reach is part of that island, which leaves it fewer shapes and
    fewer cells to spend elsewhere."""
    return _steps(state, _with_strays(state), 3.2, _of_kind(STRAY))


@technique("pool-breaker", 3.6)
def pool_breaker(state: State) -> Iterator[Step]:
    """Every 2x2 block holds some land, so if only one island can reach a block, it must go there."""
    return _steps(state, _with_blocks(state), 3.6, _of_kind(BLOCK))


@technique("shore-pool", 4.0)
def shore_pool(state: State) -> Iterator[Step]:
    """Water surrounds a finished island, so it cannot take a shape whose shore would complete a pool."""
    return _steps(state, _with_pools(state), 4.0, _of_kind(POOL))


@technique("wall", 4.2)
def wall(state: State) -> Iterator[Step]:
    """The water on every side of a finished island is connected, so the island cannot take a shape that
    makes a wall, with the edge or with land that it touches at a corner."""
    return _steps(state, _with_walls(state), 4.2, _of_kind(WALL))


@technique("elbow-room", 4.6)
def elbow_room(state: State) -> Iterator[Step]:
    """Islands never touch, so one cannot take a shape that leaves its neighbour no way to finish."""
    return _steps(state, _with_room(state), 4.6, _of_kind(ROOM))


@technique("outflow", 4.9)
def outflow(state: State) -> Iterator[Step]:
    """The water round a finished island must get out. The island cannot take a shape that forces that water
    into a pool, or through cells that a neighbour needs."""
    return _steps(state, _with_outflows(state), 4.9, _of_kind(SPILL, SQUEEZE))


@technique("busy-island", 5.2)
def busy_island(state: State) -> Iterator[Step]:
    """An island that is needed elsewhere, or hemmed in, cannot also get to some stray land or 2x2 block.
    If that leaves one island that can, it must."""
    earlier = set(_with_outflows(state).demands)
    return _steps(state, _with_more_duties(state), 5.2, lambda demands: not earlier.issuperset(demands))
