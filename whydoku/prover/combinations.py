"""A cage's combinations, which a SAT solver is slow to see in a running total.

When a search stalls, each sum whose digits all differ gets a literal for every set of digits that makes it.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import combinations
from math import comb

from whydoku.grid.forms import Sum
from whydoku.grid.geometry import mask_of
from whydoku.grid.view import View
from whydoku.prover.formula import Formula

_MOST_SETS = 1000


class Combinations:
    """The sums of a formula in which every clue always holds, until their combinations are needed."""

    def __init__(self, formula: Formula) -> None:
        self.formula, self.waiting = formula, list[Sum]()
        formula.dear_lemmas.append(self._state_all)

    def enter(self, form: Sum) -> None:
        if not self.formula.conditions and _is_cage(self.formula.view, form):
            self.waiting.append(form)

    def _state_all(self, _: Collection[int]) -> None:
        while self.waiting:
            self._state(self.waiting.pop())

    def _state(self, form: Sum) -> None:
        formula, view = self.formula, self.formula.view
        every = combinations(view.digits, len(form.cells))
        sets = {digits: formula.new() for digits in every if sum(digits) in form.totals}
        for digit, everywhere in view.of_digit.items():
            held, places = formula.new(), formula.of(view.in_cells(form.cells) & everywhere)
            formula.add(-held, *places)
            for place in places:
                formula.add(-place, held)
            formula.add(-held, *(chosen for digits, chosen in sets.items() if digit in digits))
            formula.add(held, *(chosen for digits, chosen in sets.items() if digit not in digits))
            for digits, chosen in sets.items():
                formula.add(-chosen, held if digit in digits else -held)


def _is_cage(view: View, form: Sum) -> bool:
    """Whether a sum is of digits that all differ, each counted once, with few enough sets to list."""
    board, size = mask_of(form.cells), len(form.cells)
    kinds = {"digit"} if view.value_mask else {"digit", "value"}
    return (
        set(form.weights) == {1}
        and board.bit_count() == size
        and all(term.kind in kinds for term in form.terms)
        and any(group.board & board == board for group in view.groups_at[form.cells[0]])
        and comb(len(view.digits), size) <= _MOST_SETS
    )
