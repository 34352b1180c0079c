"""Checking a counting argument, which a SAT solver could take for ever to find.

A step's tally is a hint, and nothing in it is believed. Each share's least is proved from the step's premises
and clues. If the terms cancel, the shares add up to 0, which gives each a most as well.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from whydoku.grid.forms import Sum
from whydoku.grid.tallies import written
from whydoku.grid.terms import Term, digit, value
from whydoku.prover.formula import Formula
from whydoku.prover.lines import WrittenTally
from whydoku.prover.scans import add_up

_ANY = 1 << 60


class Miscount(Exception):
    """Why a tally does not hold."""


class Counting:
    """One tally, under the assumptions that turn on a step's premises and the clues that it `names`."""

    def __init__(
        self, formula: Formula, tally: WrittenTally, names: Collection[str], assumptions: Sequence[int]
    ) -> None:
        self.formula, self.counted, self.assumptions = formula, tally.counted, assumptions
        self.names, view = {*names, ""}, formula.view
        kinds = (digit, value) if view.value_mask else (digit,)
        terms = {written(kind(each.cell)): kind(each.cell) for each in view.digit_variables for kind in kinds}
        if unknown := [name for times, _ in tally.shares for name in times if name not in terms]:
            raise Miscount(f"its tally counts {unknown[0]!r}, which is no digit or value of this puzzle")
        self.shares = [({terms[name]: n for name, n in times.items()}, low) for times, low in tally.shares]

    def lemmas(self, effort: float) -> int:
        """A literal that keeps each share within the slack. Raises Miscount unless that is proved."""
        net = Counter[Term]()
        for times, _ in self.shares:
            net.update(times)
        if odd := [written(term) for term, n in net.items() if n]:
            raise Miscount(f"{', '.join(odd)} would have to cancel in its tally")
        slack, proved = -sum(least for _, least in self.shares), self.formula.new()
        for times, least in self.shares:
            limits = list(self._stated(times))
            if not any(low >= least for low, _ in limits):
                below = self._keeping(self.formula.new(), times, range(-_ANY, least))
                if self.formula.solve([below, *self.assumptions], effort):
                    raise Miscount(
                        f"{', '.join(map(written, times))} can weigh less than {least} in its tally"
                    )
                self.formula.add(-below)
            if not any(high <= least + slack for _, high in limits):
                self._keeping(proved, times, range(least, least + slack + 1))
        return proved

    def _weight(self, number: int) -> int:
        return int(number in self.counted) if self.counted else number

    def _stated(self, times: Mapping[Term, int]) -> Iterator[tuple[int, int]]:
        """The least and most that a cited house or sum gives a share outright."""
        view = self.formula.view
        total = sum(map(self._weight, view.digits))
        known = [
            (dict.fromkeys(map(digit, house.cells), 1), total, total)
            for house in view.houses
            if house.clue.name in self.names
        ]
        for form in () if self.counted else view.forms_of(Sum):
            if form.clue.name in self.names and form.totals and type(form).holds is Sum.holds:
                net = Counter[Term]()
                for term, weight in zip(form.terms, form.weights, strict=True):
                    plain = term.kind == "value" and not view.value_mask
                    net[digit(term.cell) if plain else term] += weight
                known.append(({t: n for t, n in net.items() if n}, form.totals[0], form.totals[-1]))
        for weights, low, high in known:
            if weights and weights.keys() == times.keys():
                first = next(iter(weights))
                scale = times[first] // weights[first]
                if all(times[term] == scale * weight for term, weight in weights.items()):
                    yield min(scale * low, scale * high), max(scale * low, scale * high)

    def _keeping(self, switch: int, times: Mapping[Term, int], totals: range) -> int:
        """Make a switch require that some terms weigh one of these totals."""
        formula, amounts = self.formula, []
        for term, n in times.items():
            alike: dict[int, list[int]] = {}
            for number, literal in formula.options(term).items():
                alike.setdefault(n * self._weight(number), []).append(literal)
            amounts.append({amount: self._one_of(literals) for amount, literals in alike.items()})
        with formula.when(switch):
            add_up(formula, amounts, totals)
        return switch

    def _one_of(self, literals: list[int]) -> int:
        if len(literals) == 1:
            return literals[0]
        either = self.formula.new()
        self.formula.add(-either, *literals)
        for literal in literals:
            self.formula.add(either, -literal)
        return either
