"""The least and most that every part can weigh, under every measure at once, as arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whydoku.deductions.support.hidden_houses import hidden_houses
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.techniques.counting.counts import APART, CLUE, IN_A_PART
from whydoku.deductions.techniques.counting.measures import BY_VALUE, counting_measures
from whydoku.deductions.techniques.counting.parts import Part, Times, part_of
from whydoku.deductions.techniques.counting.proposals.stock import cliques, clue_parts, is_natural, slots_of
from whydoku.grid import clock
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, mask_of, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

Array = NDArray[Any]

NEVER = 1 << 14
_MOST_APART = 6


@dataclass
class Sheet:
    """Limits in bulk. For some places and some takings: the slots there, so taken, weigh at `least`."""

    places: Array
    """Each is a list of slots, by their numbers."""
    takings: Array
    least: Array
    """By place, taking and measure. It is `-NEVER` where other limits say as much."""
    effort: Array
    """By place and taking."""
    part: Callable[[int, int], tuple[Part, Times]]
    _loosened: dict[float, Array] = field(default_factory=dict)

    def under(self, measure: int) -> Sheet | None:
        """The limits that say anything under one measure, which is given by its number."""
        least = self.least[:, :, measure]
        places, takings = (np.flatnonzero((least > -NEVER).any(axis=axis)) for axis in (1, 0))
        some = np.ix_(places, takings)

        def part(place: int, taking: int) -> tuple[Part, Times]:
            return self.part(places[place], takings[taking])

        found = Sheet(self.places[places], self.takings[takings], least[some], self.effort[some], part)
        return found if len(places) else None

    def loosened(self, toll: float) -> Array:
        """Under one measure, each least less a toll on its effort."""
        if toll not in self._loosened:
            self._loosened[toll] = self.least - toll * self.effort
        return self._loosened[toll]


@cache
def jitter(*shape: int) -> Array:
    """Fixed factors near 1. No two counts then cost the same, so the best does not depend on the solver."""
    steps = np.arange(1, int(np.prod(shape)) + 1) + 31 * sum(shape)
    return np.reshape(1 + 0.1 * (steps * steps * 0.6180339887498949 % 1), shape)


class _Tables:
    """What the limits of a view share from one state to the next."""

    def __init__(self, view: View) -> None:
        self.view, self.slots = view, slots_of(view)
        self.measures = [BY_VALUE, *counting_measures(view)]
        numbers = range(union(slot.full for slot in self.slots).bit_length())
        self.weights = np.array([[each.of(n) for each in self.measures] for n in numbers], dtype=np.int16)
        """By number and measure."""
        self.column = {slot: index for index, slot in enumerate(self.slots)}
        self.clues = [(part, some + [tuple(-n for n in t) for t in some]) for part, some in clue_parts(view)]
        self.rows = [(part, times) for part, takings in self.clues for times in takings]
        self.takings = np.zeros((len(self.rows), len(self.slots)))
        for row, (part, times) in zip(self.takings, self.rows, strict=True):
            row[[self.column[slot] for slot in part.slots]] = times
        effort = CLUE + IN_A_PART * np.count_nonzero(self.takings, axis=1)
        self.effort = effort * jitter(1, len(self.rows))
        gaps = [min(times) < 0 < max(times) and not sum(times) and len(times) > 2 for _, times in self.rows]
        self.gaps = np.array(gaps, dtype=bool)[:, None]
        fits = [[is_natural(*row, measure) for measure in self.measures[:2]] for row in self.rows]
        self.natural = np.array(fits, dtype=bool).reshape(-1, 2)[:, [0] + [1] * (len(self.measures) - 1)]
        self.least = Memory[tuple[int, Facts], Array](2000, lambda key: self._least(*key))
        self.hidden = {house.board: house for house in hidden_houses(view)}
        sized: dict[int, list[list[int]]] = {}
        for board in cliques(view):
            sized.setdefault(board.bit_count(), []).append(list(bits(board)))
        self.cliques = [np.array(some) for some in sized.values()]

    def _least(self, index: int, known: Facts) -> Array:
        """By taking and measure, the lightest path through a clue's fillings."""
        part, takings = self.clues[index]
        shape, paths = (len(takings), len(self.measures)), part.paths(known)
        if paths is None:
            return np.full(shape, -NEVER)
        times = dict(zip(part.places, np.array(takings, dtype=np.int32).T, strict=True))
        best, rows = np.zeros((1, *shape), dtype=np.int32), {0: 0}
        for place, edges in enumerate(paths):
            edges = sorted(edges, key=lambda edge: edge[1])
            totals = best[[rows[edge[0]] for edge in edges]]
            if place in times:
                totals += (times[place][:, None] * self.weights[:, None, :])[[edge[2] for edge in edges]]
            ends, firsts = np.unique([edge[1] for edge in edges], return_index=True)
            best, rows = (
                np.minimum.reduceat(totals, firsts),
                {end: at for at, end in enumerate(ends.tolist())},
            )
        lightest: Array = best.min(axis=0)
        return lightest


tables = per_view(_Tables)


@cache
def _subsets(size: int) -> tuple[Array, Array]:
    """The masks of a few of so many cells, and the takings that add those and then that subtract them."""
    masks = np.array([mask for mask in range(1 << size) if 1 < mask.bit_count() <= _MOST_APART])
    adding = (masks[:, None] >> np.arange(size) & 1).astype(float)
    return masks, np.concatenate([adding, -adding])


class Limits:
    """The limits in one state."""

    def __init__(self, state: State) -> None:
        self.state, self.tables = state, tables(state.view)
        weights = self.tables.weights
        left = [slot.left(state.known) for slot in self.tables.slots]
        self.can = np.array([[numbers >> n & 1 for n in range(len(weights))] for numbers in left], dtype=bool)
        self.lows = np.where(self.can[:, :, None], weights, NEVER).min(axis=1)
        """By slot and measure."""
        self.highs = np.where(self.can[:, :, None], weights, -NEVER).max(axis=1)
        self.sheets = [*self._of_clues(), *map(self._of_cliques, self.tables.cliques)] if all(left) else []

    def _of_clues(self) -> Iterator[Sheet]:
        shared, known = self.tables, self.state.known
        if shared.rows:
            least = np.concatenate(
                [shared.least[index, known & part.scope] for index, (part, _) in enumerate(shared.clues)]
            )
            singly = shared.takings.clip(min=0) @ self.lows + shared.takings.clip(max=0) @ self.highs
            # That a long clue's cells can differ only so much is true, but nobody counts with it.
            telling = (least > singly) & ((least >= 0) | ~shared.gaps) & shared.natural
            least = np.where(telling, least, -NEVER)[None]
            everywhere = np.arange(len(shared.slots))[None]
            yield Sheet(everywhere, shared.takings, least, shared.effort, lambda _, row: shared.rows[row])

    def _of_cliques(self, places: Array) -> Sheet:
        clock.check()
        view, slots, (count, size) = self.state.view, self.tables.slots, places.shape
        weights = np.concatenate([self.tables.weights, -self.tables.weights], axis=1)
        # The lightest filling of each subset of each clique, giving out the digits one by one.
        far = NEVER // 2
        best = np.full((1 << size, count, weights.shape[1]), far, dtype=np.int16)
        best[0] = 0
        for digit in view.digits:
            before = best.copy()
            for at in range(size):
                cost = np.where(self.can[places[:, at], digit, None], weights[digit], far).astype(np.int16)
                halves = (-1, 2, 1 << at, *best.shape[1:])
                holding = best.reshape(halves)[:, 1]
                np.minimum(holding, before.reshape(halves)[:, 0] + cost, out=holding)
        # A subset says nothing new if one of its cells adds only what it would alone.
        alone = np.concatenate([self.lows, -self.highs], axis=1).astype(np.int16)
        new = best < far // 2
        for at in range(size):
            halves = (-1, 2, 1 << at, *best.shape[1:])
            split = best.reshape(halves)
            new.reshape(halves)[:, 1] &= split[:, 1] > split[:, 0] + alone[places[:, at]]
        if size == len(view.digits):
            # Nor does it if the house's total and the limits of the other cells say as much.
            rest = np.zeros_like(best)
            for at in range(size):
                rest.reshape(-1, 2, 1 << at, *best.shape[1:])[:, 0] += np.roll(alone, alone.shape[1] // 2, 1)[
                    places[:, at]
                ]
            new &= (best > best[-1] + rest) | (np.arange(best.shape[2]) % (best.shape[2] // 2) == 0)
        masks, takings = _subsets(size)
        least = np.concatenate(np.split(np.where(new, best, -NEVER)[masks], 2, axis=2)).swapaxes(0, 1)
        effort = (APART + IN_A_PART * np.count_nonzero(takings, axis=1)) * jitter(count, len(takings))

        def part(place: int, taking: int) -> tuple[Part, Times]:
            chosen = places[place][takings[taking] != 0]
            sign = 1 if taking < len(masks) else -1
            hidden = self.tables.hidden.get(mask_of(places[place].tolist()))
            return part_of(view, [slots[column] for column in chosen], hidden), (sign,) * len(chosen)

        return Sheet(places, takings, least, effort, part)


limits_of = per_state(Limits)
