"""Finding what may be required of the islands: duties to go somewhere, and bans on doing some harm."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_

from whydoku.deductions.rulesets.nurikabe.island_map import plots
from whydoku.deductions.rulesets.nurikabe.requirements import Must, Requirement, ShapesLeft
from whydoku.deductions.techniques.connectivity.chart import spread
from whydoku.deductions.techniques.connectivity.pools import block_at, blocks_within
from whydoku.grid import clock
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State

_FEW = 16
"""The most shapes that an island may have left for each to be tried against its neighbours' shapes."""


def _drawn(state: State, left: ShapesLeft, most: int = 0) -> list[int]:
    """The islands whose shapes are few enough to look at."""
    clock.check()
    counts = {number: len(left[number].shapes or ()) for number in plots(state)}
    return [number for number, count in counts.items() if 0 < count <= (most or count)]


def _places(left: ShapesLeft, must: Must, touching: Board, within: Board) -> list[Board]:
    """The stray land that touches some cells, or the landless 2x2 blocks that do and lie within others."""
    known, grid = left.known, left.known.grid
    if must == Must.TAKE_STRAY:
        return [piece & -piece for piece in grid.areas(touching & known.land & ~known.owned)]
    pairs = touching | touching >> 1
    corners = blocks_within(grid, within & grid.whole & ~known.land) & (pairs | pairs >> grid.width)
    return [block_at(grid, corner) for corner in bits(corners)]


def duties(state: State, left: ShapesLeft, must: Must) -> list[Requirement]:
    """The stray land, or the blocks, that only one island can get to. None is implied by another."""
    spans = {number: left[number].span for number in plots(state)}
    once = twice = 0
    for span in spans.values():
        twice |= once & span
        once |= span
    found = []
    for number, span in spans.items():
        own, met = span & ~twice, list(left[number].targets)
        places = _places(left, must, own, own | ~once) if own else []
        for _, place in sorted(((place & own).bit_count(), place) for place in places):
            if all(target & span & ~place for target in met):
                met.append(place)
                found.append(Requirement(number, must, place))
    return found


def neighbours(state: State, left: ShapesLeft, number: int, lost: Board) -> list[int]:
    """The other islands that might take some of these cells."""
    return [other for other in plots(state) if other != number and left[other].span & lost]


def strandings(left: ShapesLeft, number: int, lost: Board) -> list[Requirement]:
    """A ban for each piece of stray land and each block near the cells that an island may deny others."""
    known = left.known
    strays = _places(left, Must.TAKE_STRAY, spread(known.grid, spread(known.grid, lost)), -1)
    blocks = _places(left, Must.ENTER_BLOCK, known.grid.grow(lost) & known.open, -1)
    return [Requirement(number, Must.NOT_STRAND, place) for place in strays + blocks]


def _lost(left: ShapesLeft, number: int, *, outflow: bool = True) -> Board:
    """The cells that one shape or another of an island denies to the rest."""
    shores = left.known.shores
    return reduce(or_, map(shores.outflow if outflow else shores.grid.shore, left[number].shapes or ()), 0)


def each(state: State, left: ShapesLeft, must: Must) -> list[Requirement]:
    """One ban for every island."""
    return [Requirement(number, must) for number in _drawn(state, left)]


def crowdings(state: State, left: ShapesLeft, must: Must) -> Iterator[Requirement]:
    """A ban for each island and each neighbour that it might leave no way to finish."""
    for number in _drawn(state, left):
        lost = _lost(left, number, outflow=must == Must.NOT_SQUEEZE)
        for other in neighbours(state, left, number, lost):
            if left[other].needs(lost):
                yield Requirement(number, must, others=(other,))


def stranders(state: State, left: ShapesLeft) -> Iterator[Requirement]:
    """The bans on stranding, for the islands that have few shapes."""
    for number in _drawn(state, left, _FEW):
        yield from strandings(left, number, _lost(left, number))


def pushes(state: State, left: ShapesLeft) -> Iterator[Requirement]:
    """The bans on pushing a neighbour into trouble, where both have few shapes."""
    few = _drawn(state, left, _FEW)
    for number in few:
        for other in neighbours(state, left, number, _lost(left, number)):
            if other in few:
                yield Requirement(number, Must.NOT_TRAP, others=(other,))
                for third in neighbours(state, left, other, _lost(left, other)):
                    if third != number:
                        yield Requirement(number, Must.NOT_PUSH, others=(other, third))
