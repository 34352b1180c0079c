"""The search for light counts under one measure.

A *target* is a slot at its lightest or at its heaviest. If no point reaches it, a count says so.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from whydoku.deductions.techniques.counting.counts import Count
from whydoku.deductions.techniques.counting.measures import Measure
from whydoku.deductions.techniques.counting.proposals.limits import Array, jitter, limits_of
from whydoku.deductions.techniques.counting.proposals.program import TINY, Broken, Program
from whydoku.grid.geometry import bits
from whydoku.grid.state import State

TOLLS = (1 / 3.5, 1 / 10, 1 / 30)
"""From that for the counts that gain most to that for the heaviest."""
_MOST_PUSHED = 40


class Search:
    """One measure in one state."""

    def __init__(self, state: State, measure: Measure) -> None:
        self.state, self.program = state, Program(limits_of(state), measure)
        ends = self.program.ends
        self._settled = np.array([ends[0] == -ends[1]] * 2)
        self._reached = dict.fromkeys(TOLLS, self._settled)
        """For each toll, the targets that some point is known to reach."""
        self._tried: set[tuple[int, int]] = set()
        # Most points outlive a step, and spare the solver.
        self._points: list[Array] = []
        for point in state.trail.get((Search, measure), ()):
            self._note(point)
        state.trail[Search, measure] = self._points

    def _note(self, point: Array, allowed: float = 1) -> None:
        """Take in a point, which is known to be within the limits at the toll `allowed`."""
        at_ends, useful = np.array([point, -point]) <= self.program.ends + TINY, False
        for toll in TOLLS[::-1]:
            if (at_ends & ~self._reached[toll]).any() and (
                toll >= allowed or self.program.allows(point, toll)
            ):
                allowed, useful, self._reached[toll] = min(allowed, toll), True, self._reached[toll] | at_ends
        if useful:
            self._points.append(point)

    def borrow(self, other: Search) -> None:
        """Take in another's points. Where the clues treat two digits alike, one's points serve the other."""
        for point in other._points:
            if self._reached[TOLLS[-1]].all():
                return
            self._note(point)

    def _unreachable(self, toll: float, skip: Array) -> Iterator[Array]:
        """The duals for each target that no point reaches, but for those to `skip`."""
        program = self.program
        for side, slot in np.argwhere(~self._reached[toll]).tolist():
            if self._reached[toll][side, slot] or skip[side, slot]:
                continue
            costs = np.zeros(program.width)
            costs[slot] = 1 - 2 * side
            if (side, slot) not in self._tried:
                # The next targets are pushed too, so that one point may settle many.
                self._tried.add((side, slot))
                wanted = ~self._reached[toll] & ~skip
                pushes = np.where(wanted[side], 1 - 2 * side, np.where(wanted[1 - side], 2 * side - 1, 0))
                pushes[np.flatnonzero(pushes)[_MOST_PUSHED:]] = 0
                pushed = costs + 0.02 * pushes * jitter(program.width) ** 8
                self._note(program.cheapest(pushed, TOLLS[-1], roughly=True)[0], TOLLS[-1])
            if not self._reached[toll][side, slot]:
                point, duals = program.cheapest(costs, toll)
                self._note(point, toll)
                if not self._reached[toll][side, slot]:
                    yield duals

    def counts(self, toll: float) -> Iterator[Count]:
        """Counts that are worth a toll, each of which concludes something that those before it do not."""
        skip, program = self._settled.copy(), self.program
        with suppress(Broken):
            for duals in self._unreachable(toll, skip):
                if count := program.count(duals):
                    yield count
                    for slot, numbers in count.kept.items():
                        weights, at = [*map(program.measure.of, bits(numbers))], program.slots.index(slot)
                        skip[:, at] |= np.array([min(weights), -max(weights)]) > program.ends[:, at]
