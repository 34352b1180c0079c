"""Adding equations up, which a SAT solver cannot do for itself.

Each house sums to the same total, and each sum to its own. When a proof stalls, the cited ones are added and
subtracted so that most cells cancel, and what is left is added as a lemma. Any such combination is true, so a
poor choice can only cost time.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from whydoku.grid import clock
from whydoku.grid.forms import Sum
from whydoku.grid.geometry import Cell
from whydoku.grid.terms import digit, value
from whydoku.prover.combinations import Combinations
from whydoku.prover.formula import Formula, encodes
from whydoku.prover.scans import add_up, encode_scan

_LEMMAS = 3
_SIGNED_HOUSES = 4
_CHOSEN_HOUSES = 9
_MOST_CELLS = 20

_Weights = dict[Cell, tuple[int, int]]
"""How many times each cell's digit counts, and its value."""


class _Equation(NamedTuple):
    switches: tuple[int, ...]
    weights: _Weights
    least: int
    most: int

    def plus(self, other: _Equation, sign: int) -> _Equation:
        if not sign:
            return self
        weights = dict(self.weights)
        for cell, (of_digit, of_value) in other.weights.items():
            old = weights.pop(cell, (0, 0))
            if any(new := (old[0] + sign * of_digit, old[1] + sign * of_value)):
                weights[cell] = new
        least, most = sorted((sign * other.least, sign * other.most))
        return _Equation(self.switches + other.switches, weights, self.least + least, self.most + most)

    def size(self) -> float:
        """A cell whose digit and value cancel is worth little: it matters only if the two differ."""
        return sum(1 if sum(weight) else 0.2 for weight in self.weights.values())


_NOTHING = _Equation((), {}, 0, 0)


class _Ledger:
    """The equations of a formula's clues."""

    def __init__(self, formula: Formula) -> None:
        self.formula, total = formula, sum(formula.view.digits)
        self.houses = [
            _Equation((formula.switch(house.clue.name),), dict.fromkeys(house.cells, (1, 0)), total, total)
            for house in formula.view.houses
        ]
        self.sums: list[_Equation] = []
        self.stated: set[frozenset[object]] = set()
        formula.dear_lemmas.append(self.combine)

    def enter(self, form: Sum) -> None:
        equation = _Equation(self.formula.conditions, {}, form.totals.start, form.totals.stop - 1)
        for term, weight in zip(form.terms, form.weights, strict=True):
            revalued = term.kind == "value" and self.formula.view.value_mask
            equation = equation.plus(_Equation((), {term.cell: (0, 1) if revalued else (1, 0)}, 0, 0), weight)
        self.sums.append(equation)

    def combine(self, known: Collection[int]) -> None:
        order = {literal: index for index, literal in enumerate(known)}
        houses, sums = (
            [equation for equation in some if all(switch in order for switch in equation.switches)]
            for some in (self.houses, self.sums)
        )
        houses.sort(key=lambda house: order[house.switches[0]])
        found = [_cancelled(region, sums) for region in _regions(houses)] if sums else []
        found = [equation for equation in found if len(equation.switches) > 1]
        found.sort(key=lambda equation: equation.size() - 1.5 * len(equation.switches))
        for equation in [each for each in found if each.size() <= _MOST_CELLS][:_LEMMAS]:
            key = frozenset([*equation.switches, *equation.weights.items()])
            if key not in self.stated:
                self.stated.add(key)
                self._state(equation)

    def _state(self, equation: _Equation) -> None:
        shares = [self._shares(cell, *weight) for cell, weight in sorted(equation.weights.items())]
        with self.formula.when(*equation.switches):
            add_up(self.formula, shares, range(equation.least, equation.most + 1))

    def _shares(self, cell: Cell, of_digit: int, of_value: int) -> dict[int, int]:
        """The literal of each amount that a cell can add."""
        formula, view = self.formula, self.formula.view
        if not of_digit or not of_value:
            options = formula.options(digit(cell) if of_digit else value(cell))
            return {(of_digit + of_value) * number: literal for number, literal in options.items()}
        by_layers: dict[int, dict[int, int]] = {}
        for reading in view.readings(value(cell)):
            layers = by_layers.setdefault(reading.needs & view.plain_mask & ~view.digit_mask, {})
            for number in view.digit_variables[cell].options(reading.needs) or view.digits:
                layers[view.digit(cell, number)] = of_digit * number + of_value * reading.reads
        shares = {share: formula.new() for some in by_layers.values() for share in some.values()}
        formula.exactly_one(list(shares.values()))
        for chosen, some in by_layers.items():
            formula.add(*formula.stating(chosen), *(shares[share] for share in dict.fromkeys(some.values())))
            for bit, share in some.items():
                formula.add(*formula.stating(chosen | bit), shares[share])
        return shares


def _regions(houses: Sequence[_Equation]) -> Iterator[_Equation]:
    """Ways to add up houses. Some are cited only for their digits' not repeating, so each may be left out."""
    count = len(houses)
    signs: Iterator[Sequence[int]]
    if count <= _CHOSEN_HOUSES:
        signs = product((0, 1, -1) if count <= _SIGNED_HOUSES else (0, 1), repeat=count)
    else:
        signs = ([1] * first for first in range(count + 1))
    for chosen in signs:
        if next(filter(None, chosen), 1) > 0:
            clock.check()
            region = _NOTHING
            for house, sign in zip(houses, chosen, strict=False):
                region = region.plus(house, sign)
            yield region


def _cancelled(region: _Equation, sums: Sequence[_Equation]) -> _Equation:
    """A region less the sums that meet it, each with the sign that cancels most."""
    left = list(sums)
    while touching := [each for each in left if not region.switches or each.weights.keys() & region.weights]:
        for equation in touching[: None if region.switches else 1]:
            left.remove(equation)
            region = min(region.plus(equation, -1), region.plus(equation, 1), key=_Equation.size)
    return region


@encodes(Sum)
def _sum(form: Sum, formula: Formula) -> None:
    encode_scan(form, formula)
    if not formula.switched:
        formula.shared(Combinations).enter(form)
    elif form.totals and all(term.kind in ("digit", "value") for term in form.terms):
        formula.shared(_Ledger).enter(form)
