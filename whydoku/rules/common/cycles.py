"""Lines that go round some classes of values: odd and even, or low, middle and high."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from whydoku.grid.cases import ByCases, Case
from whydoku.grid.clue import Setup
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import either, listed
from whydoku.grid.terms import value
from whydoku.rules.common.lines import LinePiece, TwoWayLine

_MOST_CLASSES = 5
"""With more, the orders in which they can come are too many to list."""


class Cycle(ByCases):
    """Any cells in a row, as many as there are classes, hold values of different classes."""

    harder = 0.5

    def __init__(self, cells: Cells, class_of: Callable[[int], int], names: Sequence[str], says: str) -> None:
        self.cells, self.class_of, self.names = cells, class_of, names

        def advance(recent: tuple[int, ...], _: int, worth: int) -> tuple[int, ...] | None:
            return None if class_of(worth) in recent else (*recent, class_of(worth))[1 - len(names) :]

        super().__init__(map(value, cells), advance, says)

    def cases(self, every: frozenset[int]) -> Sequence[Case]:
        period = len(self.names)
        classes = [{worth for worth in every if self.class_of(worth) == each} for each in range(period)]
        if period > _MOST_CLASSES:
            return [Case(None, [every] * len(self.cells))]
        return [
            Case(order, [classes[order[at % period]] for at in range(len(self.cells))])
            for order in permutations(range(period), min(period, len(self.cells)))
        ]

    def words(self, cases: Sequence[Case], narrowed: Sequence[int]) -> str:
        period, alike = len(self.names), dict[str, list[object]]()
        for first in sorted({at % period for at in narrowed}):
            strand = self.cells[first::period]
            classes = either(self.names[each] for each in sorted({case.name[first] for case in cases}))
            who = strand if len(strand) < 5 else [f"{strand[0]}, {strand[1]} and so on to {strand[-1]}"]
            alike.setdefault(classes, []).extend(who)
        said = [f"{listed(cells)} {classes}" for classes, cells in alike.items()]
        repeats = f"repeats every {period} cells, so that" if len(self.cells) > period else ""
        return f"{'The pattern ' + repeats if repeats else 'That'} makes {'; and '.join(said)}."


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
