"""Questions about all of a puzzle's solutions at once."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from operator import itemgetter

from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State
from whydoku.prover.search import formula_at

_SAMPLE = 12
"""How many other solutions a new given is chosen against."""


def counted(state: State, viable: int) -> Iterator[int]:
    """1, 2, 3... as each solution is found. `viable` has every digit and layer that some solution uses."""
    view = state.view
    formula = formula_at(state.after(view.plain_mask & ~viable))
    masks = [variable.mask & viable for variable in view.variables_in(viable)]
    unsettled = formula.of(union(mask for mask in masks if mask.bit_count() > 1))
    if not unsettled:
        yield from [1] if viable else []
        return
    # This loop runs once a solution, so it reads each model with built-ins alone.
    read = itemgetter(*(abs(literal) - 1 for literal in unsettled))
    watched, negated, found = frozenset(unsettled), int.__neg__, 0
    while model := formula.solve():
        formula.add(*map(negated, watched.intersection(read(model.literals))))
        yield (found := found + 1)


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
