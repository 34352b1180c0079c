"""What an island's shapes can show about a cell, and the requirements that it takes to show it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from whydoku.deductions.rulesets.nurikabe.endings import Endings
from whydoku.deductions.rulesets.nurikabe.growth import reach
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap
from whydoku.deductions.rulesets.nurikabe.requirements import Must, Requirement, ShapesLeft, argued
from whydoku.deductions.support.fewest import fewest
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits
from whydoku.grid.view import View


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
    DOOMED = auto()
    """The island has no shape at all. There are no cells."""

    def of(self, endings: Endings) -> Board:
        """The cells that are COVERED by an island, or else BORDERED."""
        return endings.core if self == Shows.COVERED else endings.border


class Claim(NamedTuple):
    """Something that settles some cells. It is about one island, or with MISSED about all."""

    shows: Shows
    cells: Board
    number: int = -1

    @property
    def shade(self) -> str:
        """What it makes its cells."""
        return "land" if self.shows == Shows.COVERED else "water"

    def facts(self, view: View) -> Facts:
        """What it concludes."""
        return CONTRADICTION if self.shows == Shows.DOOMED else view.are(self.cells, self.shade)

    def islands(self, known: IslandMap) -> list[int]:
        """The islands that it is about."""
        return list(known.reachers(self.cells)) if self.shows == Shows.MISSED else [self.number]

    def holds(self, left: ShapesLeft) -> bool:
        """Whether the shapes left show it."""
        if self.shows == Shows.MISSED:
            return next(left.takers(self.cells), None) is None
        endings = left[self.number]
        if self.shows == Shows.DOOMED:
            return endings.shapes == ()
        if self.shows == Shows.REFUSED:
            plot = endings.plot
            beside = plot.grid.grow(plot.body) & reach(plot) & self.cells
            return bool(beside) and any(fault(plot.taking(beside).body) for fault in endings.faults)
        return not self.cells & ~self.shows.of(endings)

    def against(self, left: ShapesLeft, number: int) -> list[Board]:
        """The shapes of an island that go against it, and so have to be found faulty."""
        endings, cells, grid = left[number], self.cells, left.known.grid
        if self.shows == Shows.REFUSED:
            return [endings.plot.taking(cells).body]
        shapes = endings.drawn or ()
        if self.shows == Shows.DOOMED:
            return list(shapes)
        if self.shows == Shows.MISSED:
            return [shape for shape in shapes if cells & shape]
        if self.shows == Shows.COVERED:
            return [shape for shape in shapes if cells & ~shape]
        return [shape for shape in shapes if cells & ~grid.shore(shape)]

    def tries(self, left: ShapesLeft) -> int:
        """How many shapes a reader has to find faulty."""
        return sum(len(self.against(left, number)) for number in self.islands(left.known))

    def widened(self, left: ShapesLeft) -> Claim:
        """The same claim about every cell that it holds for with no more work."""
        drained = any(asked.must == Must.NOT_DRAIN for asked in left.requirements)
        if drained or self.shows in (Shows.REFUSED, Shows.DOOMED):
            return self
        known, claim, tries = left.known, self, self.tries(left)
        if self.shows == Shows.MISSED:
            more = 0
            for number in self.islands(known):
                more |= reach(known.plot(number)) & ~left[number].span
        else:
            more = self.shows.of(left[self.number])
        for cell in bits(more & known.open & ~self.cells):
            wider = claim._replace(cells=claim.cells | 1 << cell)
            if wider.holds(left) and wider.tries(left) == tries:
                claim = wider
        return claim

    def follows_from(self, known: IslandMap, requirements: Sequence[Requirement]) -> bool:
        """Whether some requirements are justified on a map, and show it."""
        left = argued(known, requirements)
        return left is not None and self.holds(left)

    def needs(self, left: ShapesLeft) -> list[Requirement]:
        """The fewest of the requirements made that show it."""
        known = left.known
        # Working backward, keep those on the islands that the claim, or one already kept, looks at.
        involved, related = set(self.islands(known)), []
        for asked in reversed(left.requirements):
            if asked.number in involved:
                related.append(asked)
                involved.update(asked.others, known.reachers(asked.place))
        # The later ones, being harder, are the first to go.
        return fewest(related, lambda requirements: self.follows_from(known, requirements[::-1]))[::-1]
