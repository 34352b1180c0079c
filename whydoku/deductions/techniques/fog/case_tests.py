"""How each kind of case is tested: a cage by its digit sets or its contract, an arrow by its sum."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple, Self

from whydoku.deductions.support.ways import Ways
from whydoku.deductions.techniques.fog.lookahead import Cases
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Sum
from whydoku.grid.geometry import Cells, bits, lowest, mask_of
from whydoku.grid.terms import value
from whydoku.grid.view import Group, View, per_view
from whydoku.rules.arrows import ArrowGoesOn, Route
from whydoku.rules.common.cage_pieces import CageGoesOn, Spread
from whydoku.rules.common.layers import life
from whydoku.rules.contract_killer import living_count_as_digits, target, targets


class _Sets(NamedTuple):
    """Families of digit sets. A family is an integer with a bit for each set, which is itself a bitset."""

    every: int
    lacking: list[int]
    """For each digit's index, the sets without it."""
    making: dict[int, int]
    """For each total, the sets that make it."""


@cache
def _sets(digits: range) -> _Sets:
    making, lacking = {0: 1}, list[int]()
    for index, digit in enumerate(digits):
        shift = 1 << index
        lacking = [*(family | family << shift for family in lacking), (1 << shift) - 1]
        for total, family in list(making.items()):
            making[total + digit] = making.get(total + digit, 0) | family << shift
    return _Sets((1 << (1 << len(digits))) - 1, lacking, making)


@cache
def _within(digits: range, total: int) -> int:
    """The sets that do not pass a total."""
    return sum(family for made, family in _sets(digits).making.items() if made <= total)


@cache
def _short_of(digits: range, total: int) -> int:
    """The sets that make a total with further digits, or with none."""
    sets = _sets(digits)
    family = sets.making.get(total, 0)
    for index, lacking in enumerate(sets.lacking):
        family |= (family & ~lacking) >> (1 << index)
    return family


class CageCases(Cases[Spread]):
    """A cage whose values are its digits. If `loose`, all that it asks is that the total is not passed."""

    def __init__(
        self, view: View, form: CageGoesOn, groups: Sequence[Group] | None = None, *, loose: bool = False
    ) -> None:
        super().__init__(view, groups)
        self.form, self.start, self.loose = form, form.start, loose
        self.clues = [form.piece, *(piece for piece in form.joined if piece != form.piece)]

    def among(self, groups: Sequence[Group]) -> Self:
        return type(self)(self.view, self.form, groups, loose=self.loose)

    def cells_of(self, case: Spread) -> Cells:
        return self.view.grid.cells_of(case.board)

    def following(self, case: Spread) -> Iterator[Spread]:
        return self.form.onward(case)

    def scope_of(self, case: Spread) -> int:
        return self.view.in_cells(bits(case.board))

    def _families(self, case: Spread, known: Facts) -> tuple[list[list[int]], list[int]]:
        """Each cell's digits, by index, and the sets that the cells so far can hold before and after each."""
        size, lacking = len(self.view.digits), _sets(self.view.digits).lacking
        options = [list(bits(~known >> cell * size & (1 << size) - 1)) for cell in bits(case.board)]
        families = [1]
        for indexes in options:
            family = 0
            for index in indexes:
                family |= (families[-1] & lacking[index]) << (1 << index)
            families.append(family)
        return options, families

    def sums(self, known: Facts, case: Spread | None = None) -> list[int]:
        """What the known cells, or those of a case, can make whatever the total."""
        held = self._families(case or self.start, known)[1][-1]
        return sorted(total for total, family in _sets(self.view.digits).making.items() if family & held)

    def needs(self, known: Facts) -> tuple[list[int], int]:
        """The digits in every set that the whole cage can hold, and the size of the largest."""
        digits, total = self.view.digits, self.start.total
        sets, family = _sets(digits), self._families(self.start, known)[1][-1]
        for index, lacking in enumerate(sets.lacking):
            family |= (family & lacking) << (1 << index)
        family &= sets.every if total is None else sets.making.get(total, 0)
        needed = [
            d for d, lacking in zip(digits, sets.lacking, strict=True) if family and not family & lacking
        ]
        return needed, max(map(int.bit_count, bits(family)), default=0)

    def test(self, case: Spread, known: Facts) -> Facts:
        digits = self.view.digits
        sets, (options, families) = _sets(digits), self._families(case, known)
        if case.total is None:
            allowed = sets.every
        elif case.ended:
            allowed = sets.making.get(case.total, 0)
        else:
            allowed = (_within if self.loose else _short_of)(digits, case.total)
        good = families.pop() & allowed
        if not good:
            return CONTRADICTION
        # A digit that is in every set is ruled out wherever all of its places see.
        held = {index: -1 for index, lacking in enumerate(sets.lacking) if not good & lacking}
        gone = self.scope_of(case)
        for cell in reversed(list(bits(case.board))):
            before, leading = families.pop(), 0
            for index in options.pop():
                if some := good >> (1 << index) & before & sets.lacking[index]:
                    candidate = cell * len(digits) + index
                    leading, gone = leading | some, gone ^ 1 << candidate
                    if index in held:
                        held[index] &= self.conflicts[candidate]
            good = leading
        for seen in held.values():
            gone |= seen
        return gone


class RevaluedCases(CageCases):
    """A cage under a plug-in's rule that changes values."""

    def _ways(self, case: Spread) -> Ways:
        cells, view = self.cells_of(case), self.view
        totals = range(10**9) if case.total is None else range(case.total * case.ended, case.total + 1)
        own = Group(self.form.piece, cells, case.board, view.in_cells(cells))
        return Ways(view, [Sum(cells, totals)], [own, *(view.groups if self.groups is None else self.groups)])

    def scope_of(self, case: Spread) -> int:
        return self._ways(case).scope

    def sums(self, known: Facts, case: Spread | None = None) -> list[int]:
        case = (case or self.start)._replace(total=None)
        return sorted({sum(way) for way in self._ways(case).each(known)}) if case.size < 5 else []

    def test(self, case: Spread, known: Facts) -> Facts:
        return self._ways(case).shared(known)


class ContractCases(CageCases):
    """A cage with two living cells, which name a dead one."""

    def scope_of(self, case: Spread) -> int:
        view, victims = self.view, targets(self.view.grid, case.total).values()
        scope = mask_of(victims) << view.offset["dead"]
        for cell in self.cells_of(case):
            scope |= view.digit_variables[cell].mask
            scope |= view.variables[life(cell)].mask | view.variables[value(cell)].mask
        notes = (view.variables[target(cage)] for cage in self.form.cages)
        return scope | sum(note.mask for note in notes if not note.bit.keys().isdisjoint(victims))

    def test(self, case: Spread, known: Facts) -> Facts:
        view, cells, named = self.view, self.cells_of(case), targets(self.view.grid, case.total)
        left = [view.digit_variables[cell].mask & ~known for cell in cells]
        settled = [view.option_of[lowest(mask)] for mask in left if mask.bit_count() == 1]
        if len(set(settled)) < len(settled):
            return CONTRADICTION
        worths = {
            cell: [worth for worth, needs in view.readings(value(cell)) if not needs & known]
            for cell in cells
        }
        paired = {first for first, _ in named}
        lives = {cell: [worth for worth in some if worth in paired] for cell, some in worths.items()}
        must_live = mask_of(cell for cell in cells if 0 not in worths[cell])
        notes = (view.variables[target(cage)].options(~known) for cage in self.form.cages)
        spared = view.board(known, "dead") | mask_of(options[0] for options in notes if len(options) == 1)

        shared = CONTRADICTION
        for living in (some for count in range(2 * case.ended, 3) for some in combinations(cells, count)):
            board = mask_of(living)
            for digits in () if must_live & ~board else product(*(lives[cell] for cell in living)):
                dying = case.board ^ board
                if len(living) == 2:
                    victim = named.get(digits)
                    if victim is None or (spared | board) >> victim & 1:
                        continue
                    dying |= 1 << victim
                gone = board << view.offset["dead"] | dying << view.offset["alive"]
                for cell, digit in zip(living, digits, strict=True):
                    gone |= self.conflicts[lowest(view.digit(cell, digit))]
                if not (shared := shared & gone):
                    return 0
        return shared


class ArrowCases(Cases[Route]):
    """An arrow, whose cells so far cannot pass its circle and at its tip must reach it."""

    def __init__(self, view: View, form: ArrowGoesOn, groups: Sequence[Group] | None = None) -> None:
        super().__init__(view, groups)
        self.form, self.start, self.clues = form, form.start, [form.piece]
        self._ways: dict[Route, Ways] = {}

    def among(self, groups: Sequence[Group]) -> Self:
        return type(self)(self.view, self.form, groups)

    def cells_of(self, case: Route) -> Cells:
        return case.cells

    def following(self, case: Route) -> Iterator[Route]:
        return self.form.onward(case)

    def ways(self, case: Route) -> Ways:
        """The fillings of a case: its circle if it has come to that, then its shaft."""
        if case not in self._ways:
            most = self.form.most
            if case.circled:
                short = range(0 if case.ended else -most, 1)
                form = Sum(case.cells, short, weights=[-1] + [1] * len(case.shaft))
            else:
                form = Sum(case.shaft, range(most + 1))
            self._ways[case] = Ways(self.view, [form], self.groups)
        return self._ways[case]

    def scope_of(self, case: Route) -> int:
        return self.ways(case).scope

    def test(self, case: Route, known: Facts) -> Facts:
        return self.ways(case).shared(known)


@per_view
def cage_cases(view: View) -> list[CageCases]:
    """The cases of each cage that is partly lit. Pieces that are plainly one cage share it."""
    forms = sorted(view.forms_of(CageGoesOn), key=lambda form: form.piece.total is None)
    firsts = {form.start.board: form for form in reversed(forms)}
    plain = RevaluedCases if view.value_mask else CageCases
    return [
        (ContractCases if form.contract and living_count_as_digits(view.setup) else plain)(view, form)
        for _, form in sorted(firsts.items(), key=lambda entry: lowest(entry[0]))
    ]


@per_view
def arrow_cases(view: View) -> list[ArrowCases]:
    """The cases of each piece of an arrow."""
    return [ArrowCases(view, form) for form in view.forms_of(ArrowGoesOn)]
