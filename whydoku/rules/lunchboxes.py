"""Lunchboxes: sandwiches whose crusts are their own lowest and highest digits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import (
    Distinct,
    Form,
    Scan,
)
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import either
from whydoku.grid.reasoned import BROKEN, Point, Reasoned, Standing, in_any
from whydoku.grid.shapes import Line, Outline, Shape
from whydoku.grid.spelling import Number, Spelling
from whydoku.grid.terms import Term, digit, value
from whydoku.rules.common.digit_sets import filled_with, sets_making
from whydoku.rules.sudoku import digits_are_values

_MOST_LISTED = 6


class BetweenExtremes(Reasoned):
    """The values between the lowest digit and the highest make a total."""

    def __init__(self, cells: Cells, total: int, setup: Setup) -> None:
        self.total, self.plain = total, digits_are_values(setup)
        reads = [digit] if self.plain else [digit, value]
        terms = [read(cell) for cell in cells for read in reads]
        crusts = [(low, high) for low, high in combinations(setup.digits, 2) if high - low + 1 >= len(cells)]
        parts = [self._given(terms, len(reads), low, high) for low, high in crusts]
        super().__init__(terms, parts, f"has {total} between its lowest digit and its highest")

    def _given(self, terms: list[Term], stride: int, low: int, high: int) -> Scan:
        """What is required if these are its crusts."""

        def advance(so_far: Any, index: int, reading: int) -> Any:
            is_digit = not index % stride
            if so_far == "other crusts" or (is_digit and not low <= reading <= high):
                return "other crusts"
            passed, made, inside = so_far
            if is_digit:
                passed = min(2, passed + (reading in (low, high)))
                inside = passed == 1 and reading not in (low, high)
            return (
                (passed, made + reading * inside, False)
                if index % stride == stride - 1
                else (passed, made, inside)
            )

        def accepts(end: Any) -> bool:
            return bool(end == "other crusts" or end[0] < 2 or end[1] == self.total)

        return Scan(terms, advance, "", start=(0, 0, False), accepts=accepts)

    def points(self, standing: Standing) -> Iterator[Point]:
        left = standing.left
        if not self.plain or not (box := standing.together(range(len(left)))):
            return
        cases, spans, fillings = [], dict[str, None](), dict[str, None]()
        for start, end in combinations(range(len(left)), 2):
            inner = left[start + 1 : end]
            for filling in sets_making(frozenset[int]().union(*inner), len(inner), self.total):
                if (between := filled_with(inner, filling)) is not None:
                    for case in self._crusts(left, start, end, filling):
                        case[start + 1 : end] = between
                        cases.append(case)
                        spans[self.named((start, end))] = fillings["+".join(map(str, sorted(filling)))] = None
        if not cases:
            yield Point(BROKEN, "No placing of the two makes that.", [box], 0.5)
            return
        where = f"in {', or '.join(spans)}" if len(spans) <= _MOST_LISTED else "only so far apart"
        what = "side by side" if "" in fillings else f"with {either(fillings)} between"
        if len(fillings) <= 2 * _MOST_LISTED:
            words = f"That puts those two {where}, {what}; all the other digits lie between them in size."
            yield Point(in_any(cases), words, [box], 0.1 * min(10, len(spans) + len(fillings)))

    def _crusts(
        self, left: Sequence[frozenset[int]], start: int, end: int, filling: frozenset[int]
    ) -> Iterator[list[frozenset[int]]]:
        for first, last in product(left[start], left[end]):
            inside = frozenset(range(min(first, last) + 1, max(first, last)))
            if first != last and filling <= inside and len(inside) >= len(left) - 2:
                spare = inside - filling
                case = [options & (inside if start < at < end else spare) for at, options in enumerate(left)]
                case[start], case[end] = frozenset({first}), frozenset({last})
                if all(case):
                    yield case


@dataclass(frozen=True)
class Lunchbox(Clue):
    """Its cells are in order along it."""

    total: int

    kind, key = "lunchbox", "lunchboxes"
    rule = (
        "No digit repeats in a cage with a line through it, and its number is the sum of the values between "
        "its lowest digit and its highest, along the line."
    )
    example = ({"cells": "r1c1 r1c2 r1c3 r1c4", "total": 14},)
    idea = Idea(
        "lunchbox",
        2.6,
        "A lunchbox's total takes certain digits, and its lowest and highest digits must "
        "stand either side of "
        "them, below and above all the rest.",
    )
    spelling = Spelling("table", number=Number("total"), iss=("Lunchbox",))

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "total")
        cells = reader.cells(table["cells"], 2, straight=True)
        return cls(min(cells, cells[::-1]), reader.number(table["total"]))

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Distinct(self.cells)
        yield BetweenExtremes(self.cells, self.total, setup)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#d9c9a3", 0.08)
        yield Outline(tuple(sorted(self.cells)), str(self.total))
