"""The limits under one measure, as a linear program.

A *point* gives each slot a weight. Each limit is loosened by a *toll* times its effort, so the program's
dual is the count that gains most for the least reading, and one that is not worth its toll is never found.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from whydoku.deductions.techniques.counting.counts import Count, cell_effort, whole_effort
from whydoku.deductions.techniques.counting.measures import Measure
from whydoku.deductions.techniques.counting.parts import Part, Times, Whole
from whydoku.deductions.techniques.counting.proposals import solver
from whydoku.deductions.techniques.counting.proposals.limits import Array, Limits, jitter
from whydoku.deductions.techniques.counting.proposals.stock import wholes_of
from whydoku.deductions.techniques.counting.tidying import tidied
from whydoku.grid import clock

TINY = 1e-6
_ROWS_A_ROUND = 12


class Broken(Exception):
    """No point is within the limits, so the grid has no solution."""


class Program:
    """One measure in one state. The toll is the last unknown."""

    def __init__(self, limits: Limits, measure: Measure) -> None:
        self.state, self.measure, self.slots = limits.state, measure, limits.tables.slots
        which, self.width = limits.tables.measures.index(measure), len(self.slots)
        lows, highs = limits.lows[:, which], limits.highs[:, which]
        self.ends = np.array([lows, -highs], dtype=float)
        """The least of each slot, and of its negative."""
        pairs = zip(self.ends.ravel().tolist(), (-self.ends[::-1]).ravel().tolist(), strict=True)
        self._end_efforts = np.reshape([cell_effort(measure, *pair) for pair in pairs], (2, -1)) * jitter(
            2, self.width
        )
        self._sheets = [some for sheet in limits.sheets if (some := sheet.under(which))]
        self._wholes = wholes_of(self.state.view, measure)
        rows = np.zeros((len(self._wholes), self.width + 2))
        for whole, row in zip(self._wholes, rows, strict=True):
            row[[limits.tables.column[slot] for slot in whole.slots]], row[-1] = whole.times, whole.total
        self._equations = np.concatenate([rows, -rows])
        efforts = np.array([whole_effort(whole) for whole in self._wholes]) * jitter(len(rows))
        self._equations[:, -2] = np.tile(efforts, 2)
        self._waiting = self._equations
        self._added: list[tuple[int, int, int]] = []

    @cached_property
    def _minimise(self) -> solver.Minimise:
        return solver.program(self.width + 1)

    def allows(self, point: Array, toll: float) -> bool:
        """Whether a point is within every limit."""
        return bool(
            (np.array([point, -point]) + toll * self._end_efforts >= self.ends - TINY).all()
            and (self._equations @ np.append(point, (toll, -1)) >= -TINY).all()
            and not any(self._broken_by(point, toll))
        )

    def _broken_by(self, point: Array, toll: float) -> Iterator[tuple[int, int, int]]:
        """The limits that a point breaks most, by sheet, place and taking."""
        for index, sheet in enumerate(self._sheets):
            short = sheet.loosened(toll) - point[sheet.places] @ sheet.takings.T
            worst = short.max(axis=1) if len(short) > 1 else short[0]
            broken = np.flatnonzero(worst > TINY)
            for at in broken[np.argsort(-worst[broken])[:_ROWS_A_ROUND]].tolist():
                yield (index, at, int(short[at].argmax())) if len(short) > 1 else (index, 0, at)

    def cheapest(self, costs: Array, toll: float, *, roughly: bool = False) -> tuple[Array, Array]:
        """The cheapest point, and the dual of each row. Limits are added as they are found broken.

        If `roughly`, it aims to keep the limits unloosened, and so comes within the loosened ones far sooner.
        """
        paid = 0 if roughly else toll
        loose = self.ends - paid * self._end_efforts
        unknowns = np.append(costs, 0), np.append(loose[0], paid), np.append(-loose[1], paid)
        while True:
            clock.check()
            rows, self._waiting = self._waiting, self._waiting[:0]
            if (found := self._minimise(rows, *unknowns)) is None:
                raise Broken
            point = found[0][:-1]
            broken = list(self._broken_by(point, toll))
            if not broken:
                return point, np.array(found[1])
            self._added += broken
            self._waiting = np.zeros((len(broken), self.width + 2))
            for row, (index, place, taking) in zip(self._waiting, broken, strict=True):
                sheet = self._sheets[index]
                row[sheet.places[place]] = sheet.takings[taking]
                row[-2:] = sheet.effort[place, taking], sheet.least[place, taking]

    def count(self, duals: Array) -> Count | None:
        """A count with small whole weights near some duals, if it concludes anything."""
        used = np.flatnonzero(duals > 0.05)

        def is_rough(scale: int) -> bool:
            return bool(abs(scale * duals[used] - np.rint(scale * duals[used])).max(initial=0) > 0.01)

        # Any weights give a sound count, as single cells make up the difference.
        for scale in sorted((1, 2, 3), key=is_rough):
            wholes: list[tuple[Whole, int]] = []
            parts: list[tuple[Part, Times]] = []
            for row in used.tolist():
                if not (n := round(scale * duals[row] + 0.001)):
                    continue
                if row < len(self._equations):
                    negated, index = divmod(row, len(self._wholes))
                    wholes.append((self._wholes[index], n if negated else -n))
                else:
                    index, place, taking = self._added[row - len(self._equations)]
                    part, times = self._sheets[index].part(place, taking)
                    parts.append((part, tuple(n * each for each in times)))
            if count := tidied(Count(self.state, self.measure, wholes, parts)):
                return count
        return None
