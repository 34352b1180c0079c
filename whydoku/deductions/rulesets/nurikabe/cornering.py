"""Seeing that an island must do something without drawing its shapes: any other way lacks room or cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.endings import Endings
from whydoku.deductions.rulesets.nurikabe.flaws import Cause
from whydoku.deductions.rulesets.nurikabe.growth import Plot, cramped, detours, reach, space
from whydoku.grid.geometry import Board, Grid, bits

_MOST_COUNTS = 8
"""How often a reader is asked to count the room or measure a way, for one island."""


class Limits(NamedTuple):
    """Cells that an island is supposed to avoid, and places that it is supposed to meet."""

    avoids: Board = 0
    meets: tuple[Board, ...] = ()

    def plus(self, other: Limits) -> Limits:
        """Both."""
        return Limits(self.avoids | other.avoids, self.meets + other.meets)


class DeadEnd(NamedTuple):
    """Why an island cannot keep to some limits."""

    room: int = 0
    """The cells that it would have room for; 0 if instead it has too few cells to get somewhere."""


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


def _not_bordering(grid: Grid, cells: Board) -> Iterator[Limits]:
    for cell in _each(cells):
        yield from (Limits(0, (cell,)), Limits(grid.grow(cell)))


def _against(grid: Grid, claim: Claim) -> list[Limits]:
    """The ways to go against a claim."""
    if claim.shows == Shows.COVERED:
        return [*map(Limits, _each(claim.cells))]
    if claim.shows == Shows.BORDERED:
        return [*_not_bordering(grid, claim.cells)]
    return [Limits(0, (claim.cells,) if claim.cells else ())]


def _escapes(grid: Grid, cause: Cause) -> Iterator[Limits]:
    """The ways not to do all that a cause says."""
    yield from map(Limits, _each(cause.takes))
    beside = grid.grow(cause.takes)  # a shape that takes those cannot keep away from these
    yield from (Limits(0, (cell,)) for cell in _each(cause.borders & beside))
    yield from _not_bordering(grid, cause.borders & ~beside)
    yield from (Limits(grid.grow(cell)) for cell in _each(cause.denies & ~beside))
    if cause.avoids:
        yield Limits(0, (cause.avoids,))
    if cause.unfilled:
        yield Limits(0, tuple(_each(cause.unfilled)))


def _dead_ends(plot: Plot, limits: Limits, escapes: Sequence[list[Limits]]) -> list[DeadEnd] | None:
    narrow = plot.without(limits.avoids)
    places = [place & narrow.room for place in limits.meets if not place & plot.body]
    if limits.avoids & plot.body or not all(places):
        return []
    if any(not reach(narrow) & place for place in places):
        return [DeadEnd()]
    if cramped(narrow):
        return [DeadEnd((space(narrow) | plot.body).bit_count())]
    if any(not detours(narrow, one) & other for index, one in enumerate(places) for other in places[:index]):
        return [DeadEnd()]
    found: list[DeadEnd] = []
    for escape in escapes[0] if escapes else ():
        ends = _dead_ends(plot, limits.plus(escape), escapes[1:])
        if ends is None or len(found := found + ends) > _MOST_COUNTS:
            return None
    return found if escapes else None
