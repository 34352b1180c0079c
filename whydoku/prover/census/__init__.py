"""Questions about all of a puzzle's solutions at once."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import starmap
from math import inf
from typing import NamedTuple

from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State
from whydoku.prover.cnf import TooHard
from whydoku.prover.search import formula_at, viable

_WORTH_LISTING = 20_000
"""With more solutions than this, a search for each candidate is the quicker way to find the true ones."""
_SAMPLE = 12
"""How many other solutions a new given is chosen against."""


class Found(NamedTuple):
    """Some solutions."""

    number: int
    used: int
    """The mask of the candidates that they use."""
    first: list[int]
    """Up to two of them."""


class Census:
    """A puzzle's solutions, listed only as far as the questions about them need."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.number = 0
        """How many have been listed."""
        self._used, self._first, self._finished = 0, list[int](), False
        self._slow = False
        self._batches = self._listed()

    def _listed(self) -> Iterator[Found]:
        from whydoku.prover.census.sweep import sweep

        try:
            yield from starmap(Found, sweep(self.state))
        except TooHard:
            self.number, self._first, self._slow = 0, [], True
            yield from _one_by_one(self.state)

    def count(self, most: int) -> int:
        """The number of solutions, up to `most`."""
        while self.number < most and not self._finished:
            if found := next(self._batches, None):
                self.number, self._used = self.number + found.number, self._used | found.used
                self._first = [*self._first, *found.first][:2]
            else:
                self._finished = True
        return min(self.number, most)

    def two(self) -> list[int]:
        """Up to two solutions."""
        self.count(2)
        return self._first[:]

    def viable(self) -> int:
        """The mask of the digits and layers that some solution uses."""
        while self.number < _WORTH_LISTING and not (self._finished or self._slow):
            self.count(self.number + 1)
        if not self._finished:
            self._used = viable(self.state, self._used)
        return self._used


def _one_by_one(state: State) -> Iterator[Found]:
    formula = formula_at(state)
    open_ = state.possible & state.view.plain_mask
    while model := formula.solve():
        solution = formula.plain(model)
        formula.add(*(-literal for literal in formula.of(solution & open_ & ~state.placed)))
        yield Found(1, solution, [solution])


def spare(state: State, givens: list[Facts], solution: int) -> Iterator[Facts]:
    """The givens that can each go from a puzzle with one solution. `state` is its start without them."""
    formula = formula_at(state)
    formula.add(*(-literal for literal in formula.of(solution)))
    for given in givens:
        if not formula.solve(formula.stating(union(other for other in givens if other != given))):
            yield given


def pinning(state: State, solution: int, most: float = inf, effort: float = inf) -> list[int] | None:
    """A few of a solution's candidates that leave only it, none of them spare; None if over `most`."""
    formula = formula_at(state)
    formula.add(*(-literal for literal in formula.of(solution)))
    chosen: list[int] = []
    while True:
        sampling, differences = formula.new(), list[int]()
        while len(differences) < _SAMPLE and (model := formula.solve([sampling, *chosen], effort)):
            other = formula.plain(model)
            differences.append(solution & ~other)
            formula.add(-sampling, *(-literal for literal in formula.of(other & ~solution)))
        formula.add(-sampling)
        if not differences:
            needed = formula.core([], chosen, effort)
            return [1 << each for each in bits(solution) if formula.literals[each] in needed]
        if len(chosen) >= most:
            return None
        best = max(bits(union(differences)), key=lambda each: sum(mask >> each & 1 for mask in differences))
        chosen.append(formula.literals[best])
