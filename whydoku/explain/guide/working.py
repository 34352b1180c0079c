"""The numbers that let a reader check, at a glance, what one clue gives from their own pencil marks.

They are worked out afresh from the clue's forms and the reader's grid, and are offered only if they prove all
that is concluded.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

from whydoku.deductions.support.digit_boards import as_eliminations, digits_in
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import digit_set, either, listed
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.forms import Contains, Run, Scan, Sum
from whydoku.grid.geometry import Cell, union
from whydoku.grid.shapes import Outline
from whydoku.grid.state import State

_MOST_WAYS, _MOST_NUMBERS = 5, 25
"""A longer list is not taken in at a glance."""
_MOST_SORTED = 3000
_MOST_ALIKE = 200
"""Ways that differ only in the digits of dead cells read alike."""
_MOST_BOUNDED, _FEW_OPEN = 9, 5

_Sides = tuple[tuple[int, ...], ...]
"""One way of filling a clue: what a sum subtracts, if anything, and then the rest."""


def arithmetic(state: State, clue: Clue, facts: Facts) -> str | None:
    """A clue's few sets of digits, its bounds or its few fillings, if any of them gives some facts."""
    view = state.view
    struck = as_eliminations(view, facts) & state.possible
    for form in view.forms_of(Scan):
        if form.clue == clue and all(type(n) is int for term in form.terms for n in state.options(term)):
            sheet = _Sheet(state, form)
            if sheet.sides and (found := sheet.simplest(struck)):
                return found
    return None


class _Sheet:
    """One form on the reader's grid."""

    def __init__(self, state: State, form: Scan) -> None:
        self.state, self.view, self.form = state, state.view, form
        self.ways = Ways(state.view, [form])
        self.terms = {term.cell: term for term in form.terms}
        simple = len(self.terms) == len(form.terms) and {*self.terms} <= {*form.clue.cells}
        self.sides = self._sides() if simple else []

    def _sides(self) -> list[list[Cell]]:
        """Its cells as they are written out. There are none if a sum is not one that reads simply."""
        form, cells = self.form, list(self.terms)
        order = sorted(cells) if any(isinstance(shape, Outline) for shape in form.clue.draw()) else cells
        if not isinstance(form, Sum) or (set(form.weights) == {1} and len(form.totals) == 1):
            return [order]
        if set(form.weights) != {1, -1} or form.totals != range(1):
            return []
        weight = dict(zip(cells, form.weights, strict=True))
        return sorted(([cell for cell in order if weight[cell] == sign] for sign in (-1, 1)), key=len)

    def _each(self) -> Iterable[_Sides]:
        for way in self.ways.each(self.state.known):
            held = dict(zip(self.terms, way, strict=True))
            yield tuple(tuple(held[cell] for cell in side) for side in self.sides)

    def _written(self, way: _Sides) -> str:
        return "=".join(("+" if isinstance(self.form, Sum) else "-").join(map(str, side)) for side in way)

    def _is_few(self, ways: Sequence[_Sides]) -> bool:
        return len(ways) <= _MOST_WAYS and len(ways) * len(self.terms) <= _MOST_NUMBERS

    def _always(self, struck: int) -> str:
        """Which of its digits the struck cells outside it see."""
        digits = digits_in(self.view, struck & self.view.digit_mask & ~self.ways.scope)
        return f", always with {listed(digits)}" if digits else ""

    def _in_sight_of(self, digits: Iterable[int]) -> int:
        """The candidates outside it that see all its places for one of some digits."""
        places = (self.ways.scope & self.state.possible & self.view.of_digit[digit] for digit in digits)
        return union(sight(self.view, some) for some in places) & ~self.ways.scope

    def simplest(self, struck: int) -> str | None:
        """The shortest argument against some candidates. Nobody would list a long clue's ways."""
        if next(iter(self._each()), None) is None:  # under a supposition, or in a puzzle with no solution
            return None
        left = sum(len(self.state.options(term)) > 1 for term in self.terms.values())
        lone = self._sets(struck, 1) if left <= _FEW_OPEN else None
        if found := lone or self._bounds(struck):
            return found
        differ = any({*self.terms} <= {*group.cells} for group in self.view.groups_at[self.sides[0][0]])
        sets = self._sets(struck, _MOST_WAYS) if differ or left <= _FEW_OPEN else None
        return sets or (self._fillings(struck) if left <= _FEW_OPEN else None)

    def _sets(self, struck: int, most: int) -> str | None:
        """Its digits in no order, if the struck ones are in none of them or in sight of all of them."""
        view, found = self.view, list[_Sides]()
        if not isinstance(self.form, Sum | Run | Contains) or self.ways.scope & ~view.digit_mask:
            return None
        if isinstance(self.form, Contains):
            return None if struck & ~self._in_sight_of(self.form.digits) else f"it {self.form.says}"
        for count, way in enumerate(self._each()):
            if (sides := tuple(tuple(sorted(side)) for side in way)) not in found:
                found.append(sides)
            if count == _MOST_SORTED or len(found) > most or not self._is_few(found):
                return None
        shown = self._in_sight_of(d for d in view.digits if all(d in sum(way, ()) for way in found))
        for at, cells in enumerate(self.sides):
            used = union(view.of_digit[digit] for way in found for digit in way[at])
            shown |= view.in_cells(cells) & ~used
        if struck & ~shown:
            return None
        sets = (
            self._written(way) if isinstance(self.form, Sum) else digit_set(way[0]) for way in sorted(found)
        )
        return either(sets) + self._always(struck) * (len(found) > 1)

    def _fillings(self, struck: int) -> str | None:
        """Its cells' numbers one by one."""
        every = list(islice(self._each(), _MOST_ALIKE))
        found = list(dict.fromkeys(every))
        if (
            len(every) == _MOST_ALIKE
            or not self._is_few(found)
            or struck & ~self.ways.shared(self.state.known)
        ):
            return None
        order = " in order" * (len(found) > 1 or len(self.view.cells_in(struck)) > 1)
        return either(map(self._written, found)) + order + self._always(struck)

    def _bounds(self, struck: int) -> str | None:
        """The least or the most that a sum's cells can make. A lone struck cell is left out of it."""
        if not isinstance(self.form, Sum) or len(self.terms) > _MOST_BOUNDED or struck & ~self.ways.scope:
            return None
        cells = self.view.cells_in(struck)
        for signs in ((1, -1), (-1, 1)):
            limits = list(zip(self.sides, signs, strict=False))
            if not struck & ~union(self._lost(limits, cell) for cell in cells):
                lone = cells[0] if len(cells) == 1 else None
                return " against ".join(
                    filter(None, (self._limit(side, sign, lone) for side, sign in limits))
                )
        return None

    def _sum(self, cells: Sequence[Cell], total: int | range) -> Ways:
        return Ways(self.view, [Sum(cells, total, read=self.terms.__getitem__)])

    def _extreme(self, side: Sequence[Cell], sign: int, but: Cell | None) -> tuple[int, ...]:
        """The numbers with which some cells make their least, if `sign` is 1, or else their most."""
        cells = [cell for cell in side if cell != but]
        options = [self.state.options(self.terms[cell]) for cell in cells]
        totals = range(sum(map(min, options)), sum(map(max, options)) + 1)[::sign]
        return next(way for total in totals for way in self._sum(cells, total).each(self.state.known))

    def _lost(self, limits: Sequence[tuple[list[Cell], int]], cell: Cell) -> int:
        """The candidates that would take a cell past what the others, at their limits, can spare."""
        assert isinstance(self.form, Sum)
        own = next(sign for side, sign in limits if cell in side)
        others = sum(sign * sum(self._extreme(side, sign, cell)) for side, sign in limits)
        limit, top = self.form.totals.start - own * others, max(self.state.options(self.terms[cell]))
        allowed = range(limit + 1) if own > 0 else range(limit, top + 1)
        return self._sum([cell], allowed).shared(self.state.known) & self.view.in_cells([cell])

    def _limit(self, side: Sequence[Cell], sign: int, but: Cell | None) -> str:
        numbers = self._extreme(side, sign, but)
        made = "+".join(map(str, numbers)) + f"={sum(numbers)}" * (len(numbers) > 1)
        who = "the rest " if but in side else f"{side[0]} " if len(side) == 1 else ""
        return made and f"{who}at {'least' if sign > 0 else 'most'} {made}"
