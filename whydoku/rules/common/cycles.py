"""Lines that go round some classes of values: odd and even, or low, middle and high."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from whydoku.grid.clue import Setup
from whydoku.grid.forms import Form, Scan
from whydoku.grid.geometry import Cells
from whydoku.grid.terms import value
from whydoku.rules.common.lines import LinePiece, TwoWayLine


class Cycle(Scan):
    """Any cells in a row, as many as there are classes, hold values of different classes."""

    def __init__(self, cells: Cells, class_of: Callable[[int], int], names: Sequence[str], says: str) -> None:
        self.cells, self.class_of, self.names = cells, class_of, names

        def advance(recent: tuple[int, ...], _: int, worth: int) -> tuple[int, ...] | None:
            return None if class_of(worth) in recent else (*recent, class_of(worth))[1 - len(names) :]

        super().__init__(map(value, cells), advance, says)


@dataclass(frozen=True)
class CyclingLine(TwoWayLine):
    def cycle(self, cells: Cells, setup: Setup) -> Cycle:
        """Its rule, on these cells."""
        raise NotImplementedError

    def forms(self, setup: Setup) -> Iterator[Form]:
        ring = self.cycle(self.visits, setup)
        size, period = len(ring.cells), len(ring.names)
        # A loop that goes round its classes a whole number of times closes by itself.
        if self.closed and size > period and size % period:
            ring = self.cycle(ring.cells + ring.cells[: period - 1], setup)
        yield ring

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        yield self.cycle(self.visits, setup)
