"""How an island can end up, and what all those ends share."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, reduce
from operator import and_, or_

from whydoku.deductions.rulesets.nurikabe import growth
from whydoku.deductions.rulesets.nurikabe.growth import Plot
from whydoku.grid.geometry import Board

Fault = Callable[[Board], Board]
"""Where a shape goes wrong; nowhere if it is sound."""
Shapes = tuple[Board, ...]


class Endings:
    """An island with some targets to meet and some faults to avoid.

    While its shapes are too many to draw, only distances count, and faults are ignored.
    """

    def __init__(self, plot: Plot, targets: tuple[Board, ...] = (), faults: tuple[Fault, ...] = ()) -> None:
        self.plot, self.targets, self.faults = plot, targets, faults
        self._before: Endings | None = None

    def meeting(self, target: Board) -> Endings:
        """The same, with one more target."""
        after = Endings(self.plot, (*self.targets, target), self.faults)
        if self.faults and self.drawn is not None and self.shapes is not None:  # spares testing them again
            after.drawn = tuple([shape for shape in self.drawn if shape & target])
            after.shapes = tuple([shape for shape in self.shapes if shape & target])
        return after

    def avoiding(self, fault: Fault) -> Endings:
        """The same, with one more fault."""
        after = Endings(self.plot, self.targets, (*self.faults, fault))
        after._before = self
        return after

    @cached_property
    def drawn(self) -> Shapes | None:
        """Its shapes that meet the targets, faulty or not; None if they are too many."""
        if self._before:
            return self._before.drawn
        plain = growth.shapes(self.plot)
        if plain is None:
            return growth.shapes(self.plot, self.targets) if self.targets else None
        for target in self.targets:
            plain = tuple([shape for shape in plain if shape & target])
        return plain

    @cached_property
    def shapes(self) -> Shapes | None:
        """Its sound shapes; None if they are too many."""
        found = self._before.shapes if self._before else self.drawn
        for fault in self.faults[-1:] if self._before else self.faults:
            found = found and tuple([shape for shape in found if not fault(shape)])
        return found

    @cached_property
    def span(self) -> Board:
        """The cells that it might take."""
        plot = self.plot
        if not self.targets and not self.faults:
            return growth.reach(plot)
        if self.shapes is None:
            return reduce(and_, (growth.detours(plot, target) for target in self.targets), growth.reach(plot))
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
        return 0 if self.shapes is None else reduce(and_, map(grid.shore, self.shapes), grid.whole)

    def needs(self, cells: Board) -> bool:
        """Whether it cannot be finished without one of these cells."""
        if self.shapes is None:
            return self.fails_in(self.plot.without(cells))
        return all(shape & cells for shape in self.shapes)

    def fails_in(self, plot: Plot) -> bool:
        """Whether a narrower plot would leave it too little room, or a target out of reach."""
        return growth.cramped(plot) or not all((growth.reach(plot) | plot.body) & t for t in self.targets)

    def can_meet(self, target: Board, lost: Board) -> bool:
        """Whether it can get to a target without some lost cells."""
        if not self.span & target & ~lost:
            return False
        if self.shapes is None or not (self.targets or self.faults):
            return bool(growth.reach(self.plot.without(lost)) & target)
        return any(shape & target and not shape & lost for shape in self.shapes)
