"""What the rest of the grid asks of an island, and what its remaining shapes then share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial, reduce
from operator import and_, or_
from typing import NamedTuple

from whydoku.deductions.nurikabe import growth
from whydoku.deductions.nurikabe.growth import Plot
from whydoku.deductions.nurikabe.survey import Survey
from whydoku.deductions.water.pools import block_at, blocks_within
from whydoku.grid.geometry import Board, bits, lowest

Fault = Callable[[Board], Board]
"""Where a shape goes wrong; nowhere if it is sound."""

STRAY, BLOCK, POOL, WALL, ROOM = "stray", "block", "pool", "wall", "room"
SPILL, SQUEEZE = "spill", "squeeze"
DUTIES, NEIGHBOURLY = (STRAY, BLOCK), (ROOM, SQUEEZE)


class Demand(NamedTuple):
    """One thing asked of an island.

    STRAY: to take the stray land at `cells`, which no other can reach.
    BLOCK: to enter the 2x2 block `cells`, which no other can reach.
    POOL: not to complete a pool with the water round it.
    WALL: not to cut the water in two.
    ROOM: to leave room for the island whose number is at `cells`.
    SPILL, SQUEEZE: as POOL and ROOM, counting the cells by which the water round it must get out.
    """

    number: int
    kind: str
    cells: Board = 0


class Prospect:
    """How an island can end up, given some targets to meet and some faults to avoid."""

    def __init__(self, plot: Plot, targets: tuple[Board, ...] = (), faults: tuple[Fault, ...] = ()) -> None:
        self.plot, self.targets, self.faults = plot, targets, faults
        self.before: Prospect | None = None

    def meeting(self, target: Board) -> Prospect:
        """The same, with one more target."""
        return Prospect(self.plot, (*self.targets, target), self.faults)

    def avoiding(self, fault: Fault) -> Prospect:
        """The same, with one more fault."""
        after = Prospect(self.plot, self.targets, (*self.faults, fault))
        after.before = self
        return after

    @cached_property
    def drawn(self) -> tuple[Board, ...] | None:
        """Its shapes that meet the targets, faulty or not; None if they are too many."""
        plot = self.plot
        if plot.need > len(plot.grid.cells) - plot.body.bit_count():  # a ? has no size to fill
            return None
        plain = growth.shapes(plot)
        if plain is None:
            return growth.shapes(plot, self.targets) if self.targets else None
        for target in self.targets:
            plain = tuple([shape for shape in plain if shape & target])
        return plain

    @cached_property
    def shapes(self) -> tuple[Board, ...] | None:
        """Its sound shapes; None if there are too many to look at."""
        found = self.before.shapes if self.before else self.drawn
        for fault in self.faults[-1:] if self.before else self.faults:
            found = found and tuple([shape for shape in found if not fault(shape)])
        return found

    @cached_property
    def span(self) -> Board:
        """The cells that it might take."""
        plot = self.plot
        if not self.targets and not self.faults:
            return growth.reach(plot)
        if self.shapes is None:
            return reduce(and_, (growth.detours(plot, t) for t in self.targets), growth.reach(plot))
        return reduce(or_, self.shapes, 0) & ~plot.body

    @cached_property
    def core(self) -> Board:
        """The cells that it must take."""
        if self.shapes is None:
            return reduce(or_, (growth.gates(self.plot, target) for target in self.targets), 0)
        return reduce(and_, self.shapes, self.plot.grid.whole)

    @cached_property
    def border(self) -> Board:
        """The cells that it must touch without taking."""
        grid = self.plot.grid
        if self.shapes is None:
            return 0
        return reduce(and_, (grid.grow(shape) ^ shape for shape in self.shapes), grid.whole)

    def blocked_by(self, cells: Board) -> bool:
        """Whether it needs one of these cells."""
        if self.shapes is not None:
            return all(shape & cells for shape in self.shapes)
        rest = self.plot.without(cells)
        sized = rest.need <= len(rest.grid.cells) - rest.body.bit_count()
        return (sized and growth.cramped(rest)) or not all(growth.reach(rest) & t for t in self.targets)


def _crowding(other: Prospect, lost: Callable[[Board], Board], shape: Board) -> Board:
    """The cells that a shape takes from another island, if that leaves it no way to finish."""
    cells = lost(shape) & other.span
    return cells if cells and other.blocked_by(cells) else 0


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

    def follows(self, demand: Demand) -> bool:
        """Whether a demand is justified by those made so far."""
        if demand.kind not in DUTIES:
            return True
        if demand.kind == STRAY and not demand.cells & self.survey.land:
            return False
        cells = demand.cells & ~self.survey.water
        rivals = (number for number in self.survey.near(cells) if number != demand.number)
        return not any(growth.reach(self.survey.plot(n)) & cells and self[n].span & cells for n in rivals)

    def given(self, demands: Iterable[Demand]) -> Outlook:
        """The outlook after more demands."""
        after = Outlook(self.survey)
        after.demands, after._prospects = list(self.demands), dict(self._prospects)
        for demand in demands:
            after.make(demand)
        return after

    def make(self, demand: Demand) -> None:
        """Narrow an island's prospect by a demand."""
        survey, (number, kind, cells) = self.survey, demand
        prospect = self[number]
        if kind == STRAY:
            prospect = prospect.meeting(survey.grid.flood(cells, prospect.plot.stray))
        elif kind == BLOCK:
            prospect = prospect.meeting(cells & prospect.plot.room)
        else:
            prospect = prospect.avoiding(self._fault(kind, cells))
        self._prospects[number] = prospect
        self.demands.append(demand)

    def _fault(self, kind: str, cells: Board) -> Fault:
        shores = self.survey.shores
        if kind in NEIGHBOURLY:
            return partial(
                _crowding, self[lowest(cells)], shores.outflow if kind == SQUEEZE else shores.shore
            )
        return {POOL: shores.pool, WALL: shores.cut_off, SPILL: shores.spill}[kind]

    def duties(self, numbers: Iterable[int], kind: str) -> list[Demand]:
        """The stray land, or the blocks with no land, that only one of these islands can get to."""
        survey, grid = self.survey, self.survey.grid
        spans = {number: self[number].span for number in numbers}
        once = twice = 0
        for span in spans.values():
            twice |= once & span
            once |= span
        found = []
        for number, span in spans.items():
            own, met = span & ~twice, list(self[number].targets)
            if kind == STRAY:
                places = [piece & -piece for piece in grid.areas(own & survey.land)]
            else:
                corners = blocks_within(grid, (own | ~once) & ~survey.land & grid.whole)
                corners &= own | own >> 1 | own >> grid.width | own >> grid.width + 1
                places = [block_at(grid, corner) for corner in bits(corners)]
            for cells in sorted(places, key=lambda cells: (cells & own).bit_count()):
                if cells & own and all(target & span & ~cells for target in met):
                    met.append(cells)
                    found.append(Demand(number, kind, cells))
        return found


def argued(survey: Survey, demands: Iterable[Demand]) -> Outlook | None:
    """The outlook after some demands, if each follows from those before it."""
    outlook = Outlook(survey)
    for demand in demands:
        if not outlook.follows(demand):
            return None
        outlook.make(demand)
    return outlook
