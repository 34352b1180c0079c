"""Ways to set out two clues so that a reader can check them: each case is one clue and its pencil marks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import NamedTuple

from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.tables import Table
from whydoku.deductions.support.words import capital, either, listed
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.lists import in_order
from whydoku.grid.state import State
from whydoku.grid.view import View

MOST_OPEN = 7
"""A clue with more open cells than this cannot be gone through case by case."""
_MOST_AS_ONE = 4
"""So few cells can be filled as one clue."""
_MOST_CASES = 6
_MOST_RIVALS = 12
_MOST_ENTRIES = 40
"""Digits in all the lists."""


class Way(NamedTuple):
    """One filling of a clue's open cells."""

    true: int
    gone: Facts


@dataclass(frozen=True, eq=False)
class Part:
    """A clue with few ways."""

    table: Table
    ways: list[Way]
    marks: int
    """Its open candidates."""
    touches: int
    """Those that any of its ways rules out."""


def part_of(state: State, table: Table, left: int) -> Part:
    """A clue with these of its ways."""
    ways = [
        Way(union([use.needs for use in uses]) & state.marks, union([use.rules_out for use in uses]))
        for uses in (table.way(1 << way) for way in bits(left))
    ]
    return Part(table, ways, state.marks & table.scope, union(way.gone for way in ways))


class _Option(NamedTuple):
    """A filling, or a set of digits in any order, with what a reader can see it to rule out."""

    digits: tuple[int, ...]
    gone: Facts


def _fillings(view: View, ways: Sequence[Way]) -> list[_Option]:
    return sorted(_Option(tuple(view.option_of[c] for c in bits(way.true)), way.gone) for way in ways)


def _sets(view: View, ways: Sequence[Way], marks: int) -> list[_Option]:
    sets = sorted({tuple(sorted(view.option_of[c] for c in bits(way.true))) for way in ways})
    return [_Option(digits, _plain_from(view, digits, marks)) for digits in sets]


def _plain_from(view: View, digits: Sequence[int], marks: int) -> Facts:
    """What cells with these marks rule out by holding these digits, going by singles alone."""
    left, before = marks & union(view.of_digit[digit] for digit in digits), 0
    cells, gone = [variable.mask for variable in view.variables_in(marks)], 0
    while left != before:
        before = left
        gone |= union(sight(view, left & view.of_digit[digit]) for digit in digits)
        gone |= union(sight(view, left & cell) for cell in cells if (left & cell).bit_count() == 1)
        left &= ~gone
    return gone | view.in_cells(view.cells_in(marks)) & ~left


def _named(options: Sequence[_Option], as_sets: bool) -> str:
    if not as_sets:
        return either(in_order(option.digits) for option in options)
    return either("{" + ("," if max(o.digits) > 9 else "").join(map(str, o.digits)) + "}" for o in options)


class AsOne(NamedTuple):
    """The fillings of two small clues' cells together."""

    parts: tuple[Part, Part]
    options: list[_Option]
    struck: Facts
    entries: int

    def told(self, view: View, names: Sequence[str], ties: Sequence[str]) -> str:
        """As a sentence. `ties` are the cells that the clues share, and the houses."""
        cells = listed(view.cells_in(self.parts[0].marks | self.parts[1].marks))
        houses = f" {ties[1]}," * bool(ties[1])
        return f"For both to hold,{houses} {cells} can only be {_named(self.options, False)}."


class ByCases(NamedTuple):
    """The first clue's options, each with those that it leaves to the second."""

    parts: tuple[Part, Part]
    as_sets: tuple[bool, bool]
    cases: list[tuple[_Option, list[_Option]]]
    struck: Facts
    entries: int

    def told(self, view: View, names: Sequence[str], ties: Sequence[str]) -> str:
        """As two sentences. `ties` are the cells that the clues share, and the houses."""
        alike: dict[str, list[_Option]] = {}
        for option, left in sorted(self.cases, key=lambda case: bool(case[1])):
            alike.setdefault(_named(left, self.as_sets[1]) or "nothing", []).append(option)
        first, second = (self._subject(view, at, names[at]) for at in (0, 1))
        every, only = _named([option for option, _ in self.cases], self.as_sets[0]), len(alike) == 1
        said = [
            f"{'that' if only else _named(options, self.as_sets[0])} leaves {left}"
            + f" for {second}" * (not at)
            for at, (left, options) in enumerate(alike.items())
        ]
        bound = listed(filter(None, ties)) or "then"
        every += self._rivals(view, second)
        return f"{capital(first)} can be {every}. {capital(bound)}, {'; '.join(said)}."

    def _rivals(self, view: View, name: str) -> str:
        """All that the second clue can be, for a reader to see that some case leaves it none of that."""
        other = self.parts[1]
        if all(left for _, left in self.cases):
            return ""
        for as_sets in (True,) if self.as_sets[1] else (False, True):
            options = _sets(view, other.ways, other.marks) if as_sets else _fillings(view, other.ways)
            if len(options) <= _MOST_RIVALS:
                return f", and {name} {_named(options, as_sets)}"
        return ""

    def _subject(self, view: View, at: int, name: str) -> str:
        table, cells = self.parts[at].table, view.cells_in(self.parts[at].marks)
        whole = {*table.cells} == {*table.form.clue.cells}
        if whole and ({*cells} == {*table.cells} if self.as_sets[at] else [*cells] == [*table.cells]):
            return name
        if whole and self.as_sets[at]:
            return "its open cells" if name == "it" else f"the open cells of {name}"
        return f"{listed(cells)} on {name}"


Pairing = AsOne | ByCases


def _by_cases(view: View, parts: tuple[Part, Part], as_sets: bool) -> Iterator[ByCases]:
    one, other = parts
    options = _sets(view, one.ways, one.marks) if as_sets else _fillings(view, one.ways[: _MOST_CASES + 1])
    if len(options) > _MOST_CASES:
        return
    fitting = [[way for way in other.ways if not way.true & option.gone] for option in options]
    for then_sets in (False, True) if max(map(len, fitting)) <= _MOST_CASES else (True,):
        cases = [
            (option, _sets(view, ways, other.marks & ~option.gone) if then_sets else _fillings(view, ways))
            for option, ways in zip(options, fitting, strict=True)
        ]
        lists = {tuple(each.digits for each in left) for _, left in cases}
        entries = len(options) * len(options[0].digits) + sum(len(each) for some in lists for each in some)
        if entries <= _MOST_ENTRIES and any(fitting):
            struck = reduce(and_, (option.gone | each.gone for option, left in cases for each in left))
            yield ByCases(parts, (as_sets, then_sets), cases, struck, entries)


def pairings(view: View, one: Part, other: Part) -> Iterator[Pairing]:
    """The short tellings of two clues."""
    cells = len(view.cells_in(one.marks | other.marks))
    if cells <= _MOST_AS_ONE and one.marks & other.marks:
        both = [
            Way(x.true | y.true, x.gone | y.gone) for x in one.ways for y in other.ways if not x.gone & y.true
        ]
        if 0 < len(both) <= _MOST_CASES:
            struck = reduce(and_, (way.gone for way in both))
            yield AsOne((one, other), _fillings(view, both), struck, len(both) * cells)
    for parts in ((one, other), (other, one)):
        for as_sets in (False, True):
            yield from _by_cases(view, parts, as_sets)
