"""Seeing that an island must do something without drawing its shapes: any other way lacks room or cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.endings import Endings
from whydoku.deductions.rulesets.nurikabe.flaws import Cause
from whydoku.deductions.rulesets.nurikabe.growth import Plot, cramped, detours, reach, space
from whydoku.grid.geometry import Board, Grid, bits

_MOST_COUNTS = 8
"""How often a reader is asked to count the room or measure a way, for one island."""


class Try(Enum):
    """What an island can be supposed to do about some cells."""

    MISS = auto()
    SHUN = auto()
    """Neither take nor border them."""
    ENTER = auto()
    FILL = auto()


Tries = tuple[tuple[Try, Board], ...]


class Limits(NamedTuple):
    """Cells that an island is supposed to avoid, and places that it is supposed to meet."""

    avoids: Board = 0
    meets: tuple[Board, ...] = ()
    tries: Tries = ()
    """The same, as a reader is told it."""

    def plus(self, other: Limits) -> Limits:
        """Both."""
        return Limits(self.avoids | other.avoids, self.meets + other.meets, self.tries + other.tries)


class DeadEnd(NamedTuple):
    """Why an island cannot keep to some limits."""

    tries: Tries
    """There are none if the place is out of its reach whatever it does."""
    room: int = 0
    """The cells that it would have room for; 0 if instead it has too few cells to get somewhere."""
    places: tuple[Board, ...] = ()
    """The place that it cannot get to, or the two that it cannot join."""


def cornered(endings: Endings, claim: Claim, causes: Sequence[Cause]) -> list[DeadEnd] | None:
    """What stops an island from going against a claim without any of some causes, if a few counts show it."""
    plot, found = endings.plot, list[DeadEnd]()
    escapes = sorted(([*_escapes(plot.grid, cause)] for cause in causes), key=len)
    for start in _against(plot.grid, claim):
        ends = _dead_ends(plot, start.plus(Limits(0, endings.targets)), escapes)
        if ends is None or len(found := found + ends) > _MOST_COUNTS:
            return None
    return found


def _each(cells: Board) -> Iterator[Board]:
    return (1 << cell for cell in bits(cells))


def _missing(cell: Board) -> Limits:
    return Limits(cell, (), ((Try.MISS, cell),))


def _shunning(grid: Grid, cell: Board) -> Limits:
    return Limits(grid.grow(cell), (), ((Try.SHUN, cell),))


def _entering(place: Board) -> Limits:
    return Limits(0, (place,), ((Try.ENTER, place),))


def _not_bordering(grid: Grid, cells: Board) -> Iterator[Limits]:
    for cell in _each(cells):
        yield from (_entering(cell), _shunning(grid, cell))


def _against(grid: Grid, claim: Claim) -> list[Limits]:
    """The ways to go against a claim."""
    if claim.shows == Shows.COVERED:
        return [*map(_missing, _each(claim.cells))]
    if claim.shows == Shows.BORDERED:
        return [*_not_bordering(grid, claim.cells)]
    return [_entering(claim.cells) if claim.cells else Limits()]


def _escapes(grid: Grid, cause: Cause) -> Iterator[Limits]:
    """The ways not to do all that a cause says."""
    yield from map(_missing, _each(cause.takes))
    beside = grid.grow(cause.takes)  # a shape that takes those cannot keep away from these
    yield from map(_entering, _each(cause.borders & beside))
    yield from _not_bordering(grid, cause.borders & ~beside)
    yield from (_shunning(grid, cell) for cell in _each(cause.denies & ~beside))
    if cause.avoids:
        yield _entering(cause.avoids)
    if cause.unfilled:
        yield Limits(0, tuple(_each(cause.unfilled)), ((Try.FILL, cause.unfilled),))


def _dead_ends(plot: Plot, limits: Limits, escapes: Sequence[list[Limits]]) -> list[DeadEnd] | None:
    narrow = plot.without(limits.avoids)
    places = [place & narrow.room for place in limits.meets if not place & plot.body]
    if limits.avoids & plot.body or not all(places):
        return []
    for place in places:
        if not reach(narrow) & place:
            return [DeadEnd(limits.tries if reach(plot) & place else (), 0, (place,))]
    if cramped(narrow):
        return [DeadEnd(limits.tries, (space(narrow) | plot.body).bit_count())]
    for other, one in combinations(places, 2):
        if not detours(narrow, one) & other:
            return [DeadEnd(limits.tries, 0, (other, one))]
    found: list[DeadEnd] = []
    for escape in escapes[0] if escapes else ():
        ends = _dead_ends(plot, limits.plus(escape), escapes[1:])
        if ends is None or len(found := found + ends) > _MOST_COUNTS:
            return None
    return found if escapes else None
