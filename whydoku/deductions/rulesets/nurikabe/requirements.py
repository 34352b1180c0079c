"""What the rest of the grid asks of an island."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple

from whydoku.deductions.rulesets.nurikabe.endings import Fault, Prospect
from whydoku.deductions.rulesets.nurikabe.growth import reach
from whydoku.deductions.rulesets.nurikabe.shores import Shores
from whydoku.deductions.rulesets.nurikabe.survey import Survey
from whydoku.grid.geometry import Board

MOST_PUSHED = 4
"""The most shapes that a reader tries for a neighbour, for one shape of the island that pushes it."""


class Kind(IntEnum):
    """What can be asked of an island. The first two are duties; the rest are bans, the simplest first."""

    STRAY = auto()
    """Take some stray land that no other island can reach."""
    BLOCK = auto()
    """Enter a 2x2 block that no other island can reach."""
    POOL = auto()
    """Complete no pool with the water round you."""
    WALL = auto()
    """Do not cut the water in two."""
    ROOM = auto()
    """Leave a neighbour a way to finish."""
    SPILL = auto()
    """As POOL, counting the cells by which the water must get out."""
    SQUEEZE = auto()
    """As ROOM, counting those cells too. An unfinished shape can squeeze its own island."""
    STRAND = auto()
    """Do not shut every island out of a 2x2 block, or away from some stray land."""
    PAIR = auto()
    """Do not leave a neighbour only shapes that make a wall or a pool with yours."""
    DOMINO = auto()
    """Do not leave a neighbour only shapes that crowd out a third island."""


DUTIES = (Kind.STRAY, Kind.BLOCK)


class Demand(NamedTuple):
    """One thing asked of an island, with the place or the other islands that it concerns."""

    number: int
    kind: Kind
    place: Board = 0
    """A 2x2 block, or one cell of stray land."""
    others: tuple[int, ...] = ()


class Outlook:
    """Every island's prospect, once some demands have been made in turn."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.demands: list[Demand] = []
        self._prospects: dict[int, Prospect] = {}

    def __getitem__(self, number: int) -> Prospect:
        if number not in self._prospects:
            self._prospects[number] = Prospect(self.survey.plot(number))
        return self._prospects[number]

    def takers(self, cells: Board) -> Iterator[int]:
        """The islands that might take any of these cells."""
        return (number for number in self.survey.reachers(cells) if self[number].span & cells)

    def given(self, demands: Iterable[Demand]) -> Outlook:
        """The outlook after more demands."""
        after = Outlook(self.survey)
        after.demands, after._prospects = list(self.demands), dict(self._prospects)
        for demand in demands:
            after.make(demand)
        return after

    def follows(self, demand: Demand) -> bool:
        """Whether a demand is justified by those made so far."""
        if demand.place.bit_count() == 1 and not demand.place & self.survey.land:
            return False
        return demand.kind not in DUTIES or all(n == demand.number for n in self.takers(demand.place))

    def make(self, demand: Demand) -> None:
        """Narrow an island's prospect by a demand."""
        prospect = self[demand.number]
        if demand.kind == Kind.STRAY:
            prospect = prospect.meeting(self.survey.grid.flood(demand.place, prospect.plot.stray))
        elif demand.kind == Kind.BLOCK:
            prospect = prospect.meeting(demand.place & prospect.plot.room)
        else:
            prospect = prospect.avoiding(self.fault(demand))
        self._prospects[demand.number] = prospect
        self.demands.append(demand)

    def fault(self, demand: Demand) -> Fault:
        """The test that a ban puts to a shape."""
        shores, own = self.survey.shores, self[demand.number]
        others = [self[number] for number in demand.others]
        match demand.kind:
            case Kind.POOL:
                return shores.pool
            case Kind.WALL:
                return shores.cut_off
            case Kind.SPILL:
                return shores.spill
            case Kind.ROOM:
                return partial(_crowding, shores.shore, others[0])
            case Kind.SQUEEZE if others == [own]:
                return partial(_shutting_in, shores, own)
            case Kind.SQUEEZE:
                return partial(_crowding, shores.outflow, others[0])
            case Kind.STRAND:
                rivals = [self[number] for number in self.takers(demand.place) if number != demand.number]
                return partial(_stranding, shores, own, rivals, demand.place)
            case _:
                return partial(_pushing, shores, others[0], others[1] if others[1:] else None)


def _crowding(lost: Callable[[Board], Board], other: Prospect, shape: Board) -> Board:
    cells = lost(shape) & other.span
    return other.plot.body if cells and other.needs(cells) else 0


def _shutting_in(shores: Shores, own: Prospect, shape: Board) -> Board:
    cells = shores.forced(shape) & own.span
    return cells if cells and own.fails_in(own.plot.taking(shape).without(cells)) else 0


def _stranding(shores: Shores, own: Prospect, rivals: list[Prospect], place: Board, shape: Board) -> Board:
    lost = shores.outflow(shape)
    if shape & place or any(rival.can_meet(place, lost) for rival in rivals):
        return 0
    return 0 if reach(own.plot.taking(shape).without(shores.forced(shape))) & place else place


def _pushing(shores: Shores, other: Prospect, third: Prospect | None, shape: Board) -> Board:
    """The cells that a shape leaves to its neighbour, if every way of using them goes wrong."""
    lost, cells = shores.outflow(shape), 0
    left = [pushed for pushed in other.shapes or () if not pushed & lost]
    for pushed in left if len(left) <= MOST_PUSHED else ():
        water = lost | shores.outflow(pushed)
        if third:
            wrong = third.needs(water)
        else:
            wrong = bool(water & shape or shores.pool_with(water) or shores.cut_off(shape | pushed))
        if not wrong:
            return 0
        cells |= pushed & ~other.plot.body
    return cells


def argued(survey: Survey, demands: Iterable[Demand]) -> Outlook | None:
    """The outlook after some demands, if each follows from those before it."""
    outlook = Outlook(survey)
    for demand in demands:
        if not outlook.follows(demand):
            return None
        outlook.make(demand)
    return outlook
