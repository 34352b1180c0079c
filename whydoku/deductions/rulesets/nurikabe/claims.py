"""What an island's shapes can show about a cell, and the demands that it takes to show it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from whydoku.deductions.rulesets.nurikabe.growth import reach
from whydoku.deductions.rulesets.nurikabe.paring import fewest
from whydoku.deductions.rulesets.nurikabe.requirements import Demand, Outlook, argued
from whydoku.deductions.rulesets.nurikabe.survey import Survey
from whydoku.grid import clock
from whydoku.grid.geometry import Board, bits


class Shows(IntEnum):
    """What a claim says of its cells."""

    COVERED = auto()
    """Every shape of the island covers them."""
    BORDERED = auto()
    """Every shape of the island borders them."""
    MISSED = auto()
    """No shape of any island covers them."""
    REFUSED = auto()
    """The cell is beside the island, which goes wrong as soon as it takes it."""


class Claim(NamedTuple):
    """Something that settles some cells. It is about one island, or with MISSED about all."""

    shows: Shows
    cells: Board
    number: int = -1

    @property
    def shade(self) -> str:
        """What it makes its cells."""
        return "land" if self.shows == Shows.COVERED else "water"

    def islands(self, survey: Survey) -> list[int]:
        """The islands that it is about."""
        return list(survey.reachers(self.cells)) if self.shows == Shows.MISSED else [self.number]

    def holds(self, outlook: Outlook) -> bool:
        """Whether an outlook shows it."""
        if self.shows == Shows.MISSED:
            return next(outlook.takers(self.cells), None) is None
        prospect = outlook[self.number]
        if self.shows == Shows.REFUSED:
            plot = prospect.plot
            beside = plot.grid.grow(plot.body) & reach(plot) & self.cells
            return bool(beside) and any(fault(plot.taking(beside).body) for fault in prospect.faults)
        return not self.cells & ~(prospect.core if self.shows == Shows.COVERED else prospect.border)

    def against(self, outlook: Outlook, number: int) -> list[Board]:
        """The shapes of an island that go against it, and so have to be found faulty."""
        prospect, cells, grid = outlook[number], self.cells, outlook.survey.grid
        if self.shows == Shows.REFUSED:
            return [prospect.plot.taking(cells).body]
        shapes = prospect.drawn or ()
        if self.shows == Shows.MISSED:
            return [shape for shape in shapes if cells & shape]
        if self.shows == Shows.COVERED:
            return [shape for shape in shapes if cells & ~shape]
        return [shape for shape in shapes if cells & ~(grid.grow(shape) ^ shape)]

    def tries(self, outlook: Outlook) -> int:
        """How many shapes a reader has to find faulty."""
        return sum(len(self.against(outlook, number)) for number in self.islands(outlook.survey))

    def troubles(self, outlook: Outlook) -> int:
        """In how many different places those shapes first go wrong."""
        return len(
            {
                next(filter(None, (fault(shape) for fault in outlook[number].faults)), 0)
                for number in self.islands(outlook.survey)
                for shape in self.against(outlook, number)
            }
        )

    def widened(self, outlook: Outlook) -> Claim:
        """The same claim about every cell that it holds for with no more work."""
        if self.shows == Shows.REFUSED:
            return self
        survey, claim, tries = outlook.survey, self, self.tries(outlook)
        if self.shows == Shows.MISSED:
            more = 0
            for number in self.islands(survey):
                more |= reach(survey.plot(number)) & ~outlook[number].span
        else:
            more = outlook[self.number].core if self.shows == Shows.COVERED else outlook[self.number].border
        for cell in bits(more & survey.open & ~self.cells):
            wider = claim._replace(cells=claim.cells | 1 << cell)
            if wider.holds(outlook) and wider.tries(outlook) == tries:
                claim = wider
        return claim

    def follows_from(self, survey: Survey, demands: Sequence[Demand]) -> bool:
        """Whether some demands are justified in a survey, and show it."""
        clock.check()
        outlook = argued(survey, demands)
        return outlook is not None and self.holds(outlook)

    def needs(self, outlook: Outlook) -> list[Demand]:
        """The fewest of an outlook's demands that show it."""
        survey = outlook.survey
        # Working backward, keep the demands on the islands that the claim, or a demand kept, looks at.
        involved, related = set(self.islands(survey)), []
        for demand in reversed(outlook.demands):
            if demand.number in involved:
                related.append(demand)
                involved.update(demand.others, survey.reachers(demand.place))
        return fewest(related[::-1], lambda demands: self.follows_from(survey, demands))
