"""The demands that a state makes, in stages: each outlook adds one sort to the one before."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

from whydoku.deductions.rulesets.nurikabe.requirements import Demand, Kind, Outlook
from whydoku.deductions.rulesets.nurikabe.survey import census, plots
from whydoku.deductions.techniques.connectivity.chart import spread
from whydoku.deductions.techniques.connectivity.pools import block_at, blocks_within
from whydoku.grid import clock
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State, per_state

_FEW = 16
"""The most shapes that an island may have left for each to be tried against its neighbours' shapes."""


def drawn(state: State, outlook: Outlook, most: int = 0) -> list[int]:
    """The islands whose shapes are few enough to look at."""
    clock.check()
    counts = {number: len(outlook[number].shapes or ()) for number in plots(state)}
    return [number for number, count in counts.items() if 0 < count <= (most or count)]


def _places(outlook: Outlook, kind: Kind, touching: Board, within: Board) -> list[Board]:
    """The stray land that touches some cells, or the landless 2x2 blocks that do and lie within others."""
    survey, grid = outlook.survey, outlook.survey.grid
    if kind == Kind.STRAY:
        return [piece & -piece for piece in grid.areas(touching & survey.land & ~survey.owned)]
    pairs = touching | touching >> 1
    corners = blocks_within(grid, within & grid.whole & ~survey.land) & (pairs | pairs >> grid.width)
    return [block_at(grid, corner) for corner in bits(corners)]


def _duties(state: State, outlook: Outlook, kind: Kind) -> list[Demand]:
    """The stray land, or the blocks, that only one island can get to. None is implied by another."""
    spans = {number: outlook[number].span for number in plots(state)}
    once = twice = 0
    for span in spans.values():
        twice |= once & span
        once |= span
    found = []
    for number, span in spans.items():
        own, met = span & ~twice, list(outlook[number].targets)
        places = _places(outlook, kind, own, own | ~once) if own else []
        for _, place in sorted(((place & own).bit_count(), place) for place in places):
            if all(target & span & ~place for target in met):
                met.append(place)
                found.append(Demand(number, kind, place))
    return found


def neighbours(state: State, outlook: Outlook, number: int, lost: Board) -> list[int]:
    """The other islands that might take some of these cells."""
    return [other for other in plots(state) if other != number and outlook[other].span & lost]


def strandings(outlook: Outlook, number: int, lost: Board) -> list[Demand]:
    """A ban for each piece of stray land and each block near the cells that an island may deny others."""
    survey = outlook.survey
    strays = _places(outlook, Kind.STRAY, spread(survey.grid, spread(survey.grid, lost)), -1)
    blocks = _places(outlook, Kind.BLOCK, survey.grid.grow(lost) & survey.open, -1)
    return [Demand(number, Kind.STRAND, place) for place in strays + blocks]


def _lost(outlook: Outlook, number: int, *, outflow: bool = True) -> Board:
    """The cells that one shape or another of an island denies to the rest."""
    shores = outlook.survey.shores
    return reduce(or_, map(shores.outflow if outflow else shores.shore, outlook[number].shapes or ()), 0)


def _banning(outlook: Outlook, bans: Iterable[Demand]) -> Outlook:
    """The outlook after those bans that rule out some shape."""
    after = outlook.given(())
    for ban in bans:
        clock.check()
        if any(map(after.fault(ban), after[ban.number].shapes or ())):
            after.make(ban)
    return after


def _each(state: State, outlook: Outlook, kind: Kind) -> Outlook:
    return _banning(outlook, (Demand(number, kind) for number in drawn(state, outlook)))


def _neighbourly(state: State, outlook: Outlook, kind: Kind) -> Iterator[Demand]:
    for number in drawn(state, outlook):
        lost = _lost(outlook, number, outflow=kind == Kind.SQUEEZE)
        for other in neighbours(state, outlook, number, lost):
            if outlook[other].needs(lost):
                yield Demand(number, kind, others=(other,))


@per_state
def plain(state: State) -> Outlook:
    """Nothing asked of any island."""
    return Outlook(census(state).survey)


@per_state
def with_strays(state: State) -> Outlook:
    """Stray land has its owner."""
    return plain(state).given(_duties(state, plain(state), Kind.STRAY))


@per_state
def with_blocks(state: State) -> Outlook:
    """Blocks have theirs."""
    return with_strays(state).given(_duties(state, plain(state), Kind.BLOCK))


@per_state
def with_pools(state: State) -> Outlook:
    """No shore completes a pool."""
    return _each(state, with_blocks(state), Kind.POOL)


@per_state
def with_walls(state: State) -> Outlook:
    """No shape cuts the water."""
    return _each(state, with_pools(state), Kind.WALL)


@per_state
def with_room(state: State) -> Outlook:
    """No shape crowds out a neighbour."""
    return _banning(with_walls(state), _neighbourly(state, with_walls(state), Kind.ROOM))


@per_state
def with_outflows(state: State) -> Outlook:
    """The water round each shape can get out."""
    before = _each(state, with_room(state), Kind.SPILL)
    return _banning(before, _neighbourly(state, before, Kind.SQUEEZE))


@per_state
def with_more_duties(state: State) -> Outlook:
    """Stray land and blocks have the owners that all this leaves them."""
    before = with_outflows(state)
    return before.given([*_duties(state, before, Kind.STRAY), *_duties(state, before, Kind.BLOCK)])


@per_state
def with_strandings(state: State) -> Outlook:
    """No shape strands land, or a block."""
    before = with_outflows(state)
    numbers = drawn(state, before, _FEW)
    return _banning(before, (ban for n in numbers for ban in strandings(before, n, _lost(before, n))))


@per_state
def with_pushes(state: State) -> Outlook:
    """No shape pushes a neighbour into trouble."""
    before, bans = with_outflows(state), []
    few = drawn(state, before, _FEW)
    for number in few:
        for other in neighbours(state, before, number, _lost(before, number)):
            if other in few:
                bans.append(Demand(number, Kind.PAIR, others=(other,)))
                thirds = neighbours(state, before, other, _lost(before, other))
                bans += [Demand(number, Kind.DOMINO, others=(other, n)) for n in thirds if n != number]
    return _banning(before, bans)
