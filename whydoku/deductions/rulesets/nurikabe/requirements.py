"""What the rest of the grid asks of an island."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache, partial
from typing import NamedTuple

from whydoku.deductions.rulesets.nurikabe.endings import Endings, Fault
from whydoku.deductions.rulesets.nurikabe.growth import reach
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap
from whydoku.deductions.rulesets.nurikabe.shores import Shores
from whydoku.grid import clock
from whydoku.grid.geometry import Board

MOST_PUSHED = 4
"""The most shapes that a reader tries for a neighbour, for one shape of the island that pushes it."""


class Must(IntEnum):
    """What can be asked of an island. The first two are duties; the rest are bans, the simplest first."""

    TAKE_STRAY = auto()
    """Take some stray land that no other island can reach."""
    ENTER_BLOCK = auto()
    """Enter a 2x2 block that no other island can reach."""
    NOT_POOL = auto()
    """Complete no pool with the water round you."""
    NOT_WALL = auto()
    """Do not cut the water in two."""
    NOT_CROWD = auto()
    """Leave a neighbour a way to finish."""
    NOT_SPILL = auto()
    """As NOT_POOL, counting the cells by which the water must get out."""
    NOT_SQUEEZE = auto()
    """As NOT_CROWD, counting those cells too. An unfinished shape can squeeze its own island."""
    NOT_DRAIN = auto()
    """Force no water out through a cell. This is no rule: it sets aside, for a claim that the cell is water,
    the shapes that make it so anyway."""
    NOT_STRAND = auto()
    """Do not shut every island out of a 2x2 block, or away from some stray land."""
    NOT_TRAP = auto()
    """Do not leave a neighbour only shapes that make a wall or a pool with yours."""
    NOT_PUSH = auto()
    """Do not leave a neighbour only shapes that crowd out a third island."""


DUTIES = (Must.TAKE_STRAY, Must.ENTER_BLOCK)


class Requirement(NamedTuple):
    """One thing asked of an island, with the place or the other islands that it concerns."""

    number: int
    must: Must
    place: Board = 0
    """A 2x2 block, one cell of stray land, or the cell of a NOT_DRAIN."""
    others: tuple[int, ...] = ()


class ShapesLeft:
    """Every island's endings, once some requirements have been made in turn."""

    def __init__(self, known: IslandMap) -> None:
        self.known = known
        self.requirements: list[Requirement] = []
        self._endings: dict[int, Endings] = {}

    def __getitem__(self, number: int) -> Endings:
        if number not in self._endings:
            self._endings[number] = Endings(self.known.plot(number))
        return self._endings[number]

    def takers(self, cells: Board) -> Iterator[int]:
        """The islands that might take any of these cells."""
        return (number for number in self.known.reachers(cells) if self[number].span & cells)

    def given(self, requirements: Iterable[Requirement]) -> ShapesLeft:
        """What is left after more requirements."""
        after = ShapesLeft(self.known)
        after.requirements, after._endings = list(self.requirements), dict(self._endings)
        for asked in requirements:
            after.make(asked)
        return after

    def banning(self, bans: Iterable[Requirement]) -> ShapesLeft:
        """What is left after those bans that rule out some shape."""
        after = self.given(())
        for ban in bans:
            clock.check()
            if any(map(after.fault(ban), after[ban.number].shapes or ())):
                after.make(ban)
        return after

    def follows(self, asked: Requirement) -> bool:
        """Whether a requirement is justified by those made so far."""
        if asked.must == Must.NOT_DRAIN:
            return True
        if asked.place.bit_count() == 1 and not asked.place & self.known.land:
            return False
        return asked.must not in DUTIES or all(n == asked.number for n in self.takers(asked.place))

    def make(self, asked: Requirement) -> None:
        """Narrow an island's endings by a requirement."""
        endings = self[asked.number]
        if asked.must == Must.TAKE_STRAY:
            endings = endings.meeting(self.known.grid.flood(asked.place, endings.plot.stray))
        elif asked.must == Must.ENTER_BLOCK:
            endings = endings.meeting(asked.place & endings.plot.room)
        else:
            endings = endings.avoiding(self.fault(asked))
        self._endings[asked.number] = endings
        self.requirements.append(asked)

    def fault(self, asked: Requirement) -> Fault:
        """The test that a ban puts to a shape."""
        shores, own = self.known.shores, self[asked.number]
        others = [self[number] for number in asked.others]
        match asked.must:
            case Must.NOT_POOL:
                return shores.pool
            case Must.NOT_WALL:
                return shores.cut_off
            case Must.NOT_DRAIN:
                return lambda shape: shores.forced(shape) & ~shores.wet(shape) & asked.place
            case Must.NOT_SPILL:
                return shores.spill
            case Must.NOT_CROWD:
                return partial(_crowding, shores.grid.shore, others[0])
            case Must.NOT_SQUEEZE if others == [own]:
                return partial(_shutting_in, shores, own)
            case Must.NOT_SQUEEZE:
                return partial(_crowding, shores.outflow, others[0])
            case Must.NOT_STRAND:
                rivals = [self[number] for number in self.takers(asked.place) if number != asked.number]
                return partial(_stranding, shores, own, rivals, asked.place)
            case _:
                return partial(_pushing, shores, others[0], others[1] if others[1:] else None)


def _crowding(lost: Callable[[Board], Board], other: Endings, shape: Board) -> Board:
    cells = lost(shape) & other.span
    return other.plot.body if cells and other.needs(cells) else 0


def _shutting_in(shores: Shores, own: Endings, shape: Board) -> Board:
    cells = shores.forced(shape) & own.span
    return shape if (cells or own.targets) and own.fails_in(own.plot.taking(shape).without(cells)) else 0


def _stranding(shores: Shores, own: Endings, rivals: list[Endings], place: Board, shape: Board) -> Board:
    lost = shores.outflow(shape)
    if shape & place or any(rival.can_meet(place, lost) for rival in rivals):
        return 0
    return 0 if reach(own.plot.taking(shape).without(shores.forced(shape))) & place else place


def _pushing(shores: Shores, other: Endings, third: Endings | None, shape: Board) -> Board:
    """The cells that a shape leaves to its neighbour, if every way of using them goes wrong."""
    lost, cells = shores.outflow(shape), 0
    open_ = [pushed for pushed in other.shapes or () if not pushed & lost]
    for pushed in open_ if len(open_) <= MOST_PUSHED else ():
        water = lost | shores.outflow(pushed)
        if third:
            wrong = third.needs(water)
        else:
            wrong = bool(water & shape or shores.pool_with(water) or shores.cut_off(shape | pushed))
        if not wrong:
            return 0
        cells |= pushed & ~other.plot.body
    return cells


def argued(known: IslandMap, requirements: Sequence[Requirement]) -> ShapesLeft | None:
    """What is left after some requirements, if each follows from those before it."""
    # The arguments tried for one position start alike, so each is built on the one that it extends.
    left = None
    for end in range(len(requirements) + 1):
        left = _argued(known, tuple(requirements[:end]))
    return left


@lru_cache(256)
def _argued(known: IslandMap, requirements: tuple[Requirement, ...]) -> ShapesLeft | None:
    if not requirements:
        return ShapesLeft(known)
    before = _argued(known, requirements[:-1])
    return before.given(requirements[-1:]) if before and before.follows(requirements[-1]) else None
