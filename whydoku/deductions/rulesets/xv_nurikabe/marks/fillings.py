"""The ways of filling each X and V, as small tables."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import either
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts, Variable
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import Cells, union
from whydoku.grid.state import State, per_state
from whydoku.grid.terms import value
from whydoku.grid.view import View, per_view
from whydoku.rules.common.layers import shade
from whydoku.rules.common.xv import EdgeMark, products, run_from
from whydoku.rules.v import V
from whydoku.rules.x import X

_MOST_REMEMBERED = 5_000
_MOST_KINDS = 64


def reads_digits(view: View) -> bool:
    """Whether marks read plain digits that differ along a line, as the tables here take for granted."""
    return "xv-products" in view.setup.rules and "sudoku" in view.setup.rules and not view.value_mask


def line_of(view: View, pair: Cells) -> Clue:
    """The row or column that two adjacent cells lie in."""
    a, b = pair[:2]
    line = view.grid.rows[a.row] if a.row == b.row else view.grid.columns[a.column]
    return next(group.clue for group in view.groups_at[a] if group.cells == line)


def spelt(digits: tuple[int, ...]) -> str:
    """A product as "7x8=56"."""
    return f"{digits[0]}x{digits[1]}={digits[0] * digits[1]}"


@dataclass(frozen=True, eq=False, slots=True)
class Way:
    """One way to fill a mark. Where cells are shaded, a product is two ways: on water and on land."""

    digits: tuple[int, ...]
    """The pair's, then any product's."""
    text: str
    needs: int
    rules_out: int

    @property
    def is_product(self) -> bool:
        return len(self.digits) > 2


class Left(NamedTuple):
    """The ways that are still open."""

    ways: list[Way]
    shared: Facts
    """The candidates that all of them rule out; CONTRADICTION if there is no way."""
    filled: int
    """The digit candidates of the cells that all of them fill."""
    products: int
    """How many of them are products."""


_pairs_by_kind: Memory[Hashable, list[tuple[int, ...]]] = Memory(_MOST_KINDS)


def _pairs(view: View, mark: EdgeMark) -> list[tuple[int, ...]]:
    """The pairs that satisfy a mark by themselves: its forms on values, read no further than its cells."""
    key = view.digits, mark.kind, *(isinstance(mark, V) and cell == mark.greater for cell in mark.cells)
    if key not in _pairs_by_kind:
        forms = [
            Scan(form.terms[:2], form.advance, form.says, start=form.start, accepts=form.accepts)
            for form in mark.forms(view.setup)
            if isinstance(form, Scan) and all(term.kind == "value" for term in form.terms)
        ]
        ways = Ways(view, forms)
        first, second = (ways.terms.index(value(cell)) for cell in mark.cells)
        _pairs_by_kind.keep(key, sorted((way[first], way[second]) for way in ways.each(0)))
    return _pairs_by_kind[key]


class Fillings:
    """Every way to fill one mark."""

    def __init__(self, view: View, mark: EdgeMark) -> None:
        self.view, self.mark = view, mark
        self.run = run_from(view.grid, mark.cells) if isinstance(mark, X) else mark.cells
        self.line = line_of(view, mark.cells)
        self.pair = view.in_cells(mark.cells)
        self.ways = [*self._pairs(), *self._products()]
        self.both = [way for way in self.ways if way.is_product and sum(way.digits[:2]) == 10]
        """The products whose factors also sum to 10."""
        self.scope = needed_by(self.ways)
        self._left: Memory[Facts, Left] = Memory(_MOST_REMEMBERED, self._allowed_by)

    def _pairs(self) -> Iterator[Way]:
        total = 5 if isinstance(self.mark, V) else 10
        for a, b in _pairs(self.view, self.mark):
            yield self._way((a, b), f"{a}{'+' if a + b == total else '>' if a > b else '<'}{b}")

    def _products(self) -> Iterator[Way]:
        view = self.view
        for digits in products(view.digits) if len(self.run) > 2 else ():
            if len(digits) > len(self.run):
                continue
            way, cells = self._way(digits, spelt(digits)), self.run[: len(digits)]
            if shade not in view.layers:
                yield way
                continue
            one, other = (sum(view.variables[shade(cell)].bit[o] for cell in cells) for o in shade.options)
            yield replace(way, needs=way.needs | one, rules_out=way.rules_out | other)
            yield replace(way, needs=way.needs | other, rules_out=way.rules_out | one)

    def _way(self, digits: tuple[int, ...], text: str) -> Way:
        needs = rules_out = 0
        for cell, digit in zip(self.run, digits, strict=False):
            bit = self.view.digit(cell, digit)
            needs |= bit
            rules_out |= self.view.conflicts[bit.bit_length() - 1]
        return Way(digits, text, needs, rules_out)

    def left(self, known: Facts) -> Left:
        """The ways that these facts allow."""
        return self._left[known & self.scope]

    def _allowed_by(self, known: Facts) -> Left:
        return self.among([way for way in self.ways if not way.needs & known])

    def closed(self, known: Facts) -> list[Way]:
        """The ways that these facts rule out, on water and on land alike."""
        still = {way.digits for way in self.left(known).ways}
        return [way for way in self.ways if way.digits not in still]

    def among(self, ways: list[Way]) -> Left:
        """What some of its ways have in common."""
        shared, shortest, multiplying = CONTRADICTION, len(self.run), 0
        for way in ways:
            shared &= way.rules_out
            length = len(way.digits)
            multiplying += length > 2
            if length < shortest:
                shortest = length
        filled = self.pair if shortest == 2 else self.view.in_cells(self.run[:shortest])
        return Left(ways, shared, filled, multiplying)


@per_view
def all_fillings(view: View) -> list[Fillings]:
    """The table of each visible mark."""
    return [Fillings(view, mark) for mark in view.setup.of_kind(EdgeMark)] if reads_digits(view) else []


@per_state
def all_left(state: State) -> dict[Fillings, Left]:
    """The open ways of each visible mark."""
    known = state.known
    return {fillings: fillings.left(known) for fillings in all_fillings(state.view)}


def needed_by(ways: Iterable[Way]) -> int:
    """The candidates that any of these ways needs."""
    return union(way.needs for way in ways)


def names(ways: Iterable[Way]) -> list[str]:
    """How some ways are written, each once."""
    return list(dict.fromkeys(way.text for way in ways))


def choices(ways: Iterable[Way]) -> str:
    """Some ways as "7+3 or 7x2=14"."""
    return either(names(ways))


def ruling_out(view: View, known: Facts, ways: Iterable[Way]) -> Facts:
    """Enough of what is known to close each of these ways. Settled cells are preferred."""
    ways = list(ways)
    premises = known & needed_by(ways)

    def obscurity(variable: Variable) -> tuple[int, bool, int]:
        return (variable.mask & ~known).bit_count(), variable.kind != "digit", variable.cell

    for variable in sorted(view.variables_in(premises), key=obscurity, reverse=True):
        premises &= ~variable.mask
        if needs := needed_by(way for way in ways if not way.needs & premises):
            gone, left = known & variable.mask, (variable.mask & ~known).bit_count()
            # "r1c1 is 6 or 7" is easier to check than a longer list of what it is not.
            whole = left == 1 or (gone & needs).bit_count() >= max(left, 3)
            premises |= gone if whole else gone & needs
    return premises
