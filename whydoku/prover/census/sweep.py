"""Listing solutions by the thousand, where a SAT solver would spend a search on each.

It is plain backtracking, on many grids at once. A candidate is an integer with a bit for each grid of a
batch, set where it is still possible, so one `&` does a step of propagation in them all.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import combinations
from typing import Any

import numpy as np

from whydoku.grid import clock
from whydoku.grid.forms import Distinct, Scan, Sum
from whydoku.grid.geometry import bits, mask_of
from whydoku.grid.state import State
from whydoku.prover.cnf import TooHard

_BATCH = 4096
_ROUNDS = 4
"""Of propagation between branchings. More would be spent on the last few grids of a batch."""
_MOST_STATES = 4000
_MOST_LEFT = 4
_PATIENCE, _PATIENCE_A_SOLUTION = 400_000, 200
"""How many grids may be looked at, and how many more for each solution found."""

Layer = list[list[tuple[int, int]]]
"""For each summary of a scan before some term: the candidates that can follow, with the summary after."""
Grids = Any
"""An array of 0s and 1s, by cell, digit and grid."""


def sweep(state: State) -> Iterator[tuple[int, int, list[int]]]:
    """Every solution, a batch at a time: their number, the candidates that they use, and up to two of them.

    Raises TooHard, perhaps after some batches, if the puzzle is not one for this search.
    """
    view = state.view
    scans = [form for form in view.forms if isinstance(form, Scan) and type(form).holds is Scan.holds]
    plain = [form for form in view.forms if type(form) is Distinct]
    if view.all != view.digit_mask or len(scans) + len(plain) < len(view.forms):
        raise TooHard
    search, shape = _Search(state, [*scans, *_leftovers(state)]), (len(view.grid.cells), len(view.digits), -1)
    start = np.array([state.possible >> candidate & 1 for candidate in range(view.size)], np.uint8)
    waiting, patience = [start.reshape(shape)], _PATIENCE
    while waiting:
        batch = waiting.pop()
        while waiting and batch.shape[2] < _BATCH:
            batch = np.concatenate([waiting.pop(), batch], axis=2)
        rest, batch = batch[:, :, :-_BATCH], batch[:, :, -_BATCH:]
        solved, children = search.advance(batch)
        waiting += [grids for grids in (rest, children) if grids.size]
        if number := solved.shape[2]:
            yield (number, _mask(solved.any(axis=2)), [_mask(solved[:, :, n]) for n in range(number)[:2]])
        if (patience := patience + _PATIENCE_A_SOLUTION * number - batch.shape[2]) < 0:
            raise TooHard


def _mask(grid: Grids) -> int:
    return mask_of(map(int, np.flatnonzero(grid)))


def _leftovers(state: State) -> Iterator[Sum]:
    """The sums of the few cells that a house, or a run of them, has outside its cages."""
    view = state.view
    sums = [form for form in view.forms_of(Sum) if set(form.weights) == {1} and len(form.totals) == 1]
    cages = {mask_of(form.cells): form.totals[0] for form in sums if len(set(form.cells)) == len(form.cells)}
    houses, seen = [house.board for house in view.houses], set(cages)
    for first in range(len(houses) if cages else 0):
        area = total = 0
        for house in houses[first:]:
            if house & area:
                break
            area, total = area | house, total + sum(view.digits)
            rest, left = area, total
            for cage, worth in cages.items():
                if not cage & ~rest:
                    rest, left = rest & ~cage, left - worth
            if 0 < rest.bit_count() <= _MOST_LEFT and rest != area and rest not in seen:
                seen.add(rest)
                yield Sum(view.grid.cells_of(rest), left)


def _layers(form: Scan, state: State) -> list[Layer]:
    """A scan as a graph of its summaries, without dead ends. A sum of cells that all differ knows so."""
    view = state.view
    variables = [view.digit_variables[term.cell] for term in form.terms]
    readings = [variable.options(state.possible) for variable in variables]
    if not all(readings):
        return [[[]]]
    differ = isinstance(form, Sum) and all(
        a != b and view.shared(a, b) for a, b in combinations(form.cells, 2)
    )
    advance = form.narrowed(readings)
    summaries: dict[tuple[Hashable, int], int] = {(form.start, 0): 0}
    layers: list[Layer] = []
    for index, (variable, digits) in enumerate(zip(variables, readings, strict=True)):
        clock.check()
        following: dict[tuple[Hashable, int], int] = {}
        layers.append([[] for _ in summaries])
        for (so_far, used), edges in zip(summaries, layers[-1], strict=True):
            for digit in digits:
                if not used >> digit & 1 and (after := advance(so_far, index, digit)) is not None:
                    to = following.setdefault((after, used | differ << digit), len(following))
                    edges.append((variable.bit[digit].bit_length() - 1, to))
        if len(summaries := following) > _MOST_STATES:
            raise TooHard
    # Summaries with the same future are one.
    merged = {at: 0 for (so_far, _), at in summaries.items() if form.accepts(so_far)}
    for index in reversed(range(len(layers))):
        futures: dict[tuple[tuple[int, int], ...], int] = {}
        live = (tuple((each, merged[to]) for each, to in edges if to in merged) for edges in layers[index])
        merged = {at: futures.setdefault(edges, len(futures)) for at, edges in enumerate(list(live)) if edges}
        layers[index] = [list(edges) for edges in futures] or [[]]
    return layers


class _Search:
    def __init__(self, state: State, scans: list[Scan]) -> None:
        view = state.view
        self.width = len(view.digits)
        self.choices = [(list(bits(variable.mask)), True) for variable in view.digit_variables]
        """Candidates of which at most one is true, and whether one must be."""
        for group in view.groups:
            whole = len(group.cells) >= self.width
            self.choices += [(list(bits(group.mask & mask)), whole) for mask in view.of_digit.values()]
        self.scans = [([term.cell for term in form.terms], _layers(form, state)) for form in scans]
        self.blame = np.ones(len(view.grid.cells), np.float32)
        """How often each cell's scans have failed. Branching there finds a failure soonest."""

    def advance(self, batch: Grids) -> tuple[Grids, Grids]:
        """The solutions in a batch, and the grids to look at next."""
        cells, _, count = batch.shape
        packed = np.packbits(batch.reshape(-1, count), axis=1, bitorder="little")
        possible = [int.from_bytes(row.tobytes(), "little") for row in packed]
        alive, moving = self._propagate(possible, (1 << count) - 1)
        raw = b"".join(each.to_bytes(packed.shape[1], "little") for each in (*possible, alive, moving))
        table = np.frombuffer(raw, np.uint8).reshape(-1, packed.shape[1])
        table = np.unpackbits(table, axis=1, count=count, bitorder="little")
        table = table.compress(table[-2], axis=1)
        grids, unsure = table[:-2].reshape(cells, self.width, -1), table[-1] > 0
        left = grids.sum(axis=1, dtype=np.uint8)
        done = ~unsure & (left.max(axis=0) == 1)
        going = ~done & left.all(axis=0)
        children = self._branched(grids.compress(going, axis=2), left.compress(going, axis=1))
        return grids.compress(done, axis=2), children

    def _branched(self, grids: Grids, left: Any) -> Grids:
        """Each grid with a cell's lowest digit, and without it. A full one stays as it is."""
        cell = ((left > 1) * self.blame[:, None] / left).argmax(axis=0)
        open_ = left.max(axis=0) > 1
        cell, each, trying = cell[open_], np.flatnonzero(open_), grids.compress(open_, axis=2)
        digit, new = grids[cell, :, each].argmax(axis=1), np.arange(len(each))
        trying[cell, :, new] = 0
        trying[cell, digit, new], grids[cell, digit, each] = 1, 0
        return np.concatenate([grids, trying], axis=2)

    def _propagate(self, possible: list[int], alive: int) -> tuple[int, int]:
        """Narrow a batch in place. Gives the grids that survive, and those that the last round changed."""
        true, moving = [0] * len(possible), 0
        last_seen: list[list[int]] = [[] for _ in self.scans]
        for _ in range(_ROUNDS):
            clock.check()
            before = possible[:]
            alive = self._choose(possible, true, alive)
            for index, (cells, layers) in enumerate(self.scans):
                read = [c for cell in cells for c in range(cell * self.width, (cell + 1) * self.width)]
                if (now := [possible[c] for c in read]) != last_seen[index]:
                    passing, supported = _supported(layers, possible, alive)
                    self.blame[cells] += (alive ^ passing).bit_count() / _BATCH * 20
                    alive, last_seen[index] = passing, now
                    for candidate in read:
                        possible[candidate] &= supported.get(candidate, 0)
            moving = 0
            for old, new in zip(before, possible, strict=True):
                moving |= old ^ new
            if not moving & alive:
                break
        return alive, moving

    def _choose(self, possible: list[int], true: list[int], alive: int) -> int:
        """Naked and hidden singles, and what they rule out."""
        for candidates, needed in self.choices:
            once = twice = taken = 0
            live = [candidate for candidate in candidates if possible[candidate]]
            if needed:
                for candidate in live:
                    twice |= once & possible[candidate]
                    once |= possible[candidate]
                alive &= once
                if only := once ^ twice:
                    for candidate in live:
                        true[candidate] |= possible[candidate] & only
            for candidate in live:
                if true[candidate]:
                    alive ^= alive & taken & true[candidate]
                    taken |= true[candidate]
            if taken:
                free = alive ^ alive & taken
                for candidate in live:
                    possible[candidate] &= free | true[candidate]
        return alive


def _supported(layers: list[Layer], possible: list[int], alive: int) -> tuple[int, dict[int, int]]:
    """The grids in which a scan can pass; and for each candidate, those in which it can pass with it."""
    reached, taken = {0: alive}, []
    for layer in layers:
        following: dict[int, int] = {}
        edges = []
        for at, grids in reached.items():
            for candidate, to in layer[at]:
                if through := grids & possible[candidate]:
                    following[to] = following[to] | through if to in following else through
                    edges.append((at, candidate, to, through))
        reached = following
        taken.append(edges)
    passing, supported = reached.get(0, 0), dict[int, int]()
    for edges in reversed(taken):
        finishing, reached = reached, {}
        for at, candidate, to, through in edges:
            if through := through & finishing.get(to, 0):
                reached[at] = reached[at] | through if at in reached else through
                supported[candidate] = supported.get(candidate, 0) | through
    return passing, supported
