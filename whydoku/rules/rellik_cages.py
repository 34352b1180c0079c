"""Rellik cages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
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
from whydoku.grid.reasoned import Point, Reasoned, Standing, in_any
from whydoku.grid.shapes import Outline, Shape
from whydoku.grid.spelling import Number, Spelling
from whydoku.grid.terms import value
from whydoku.rules.common.partly_lit import sums_only_grow

_MOST_TRIED, _MOST_LISTED = 130, 8


class NeverMakes(Reasoned):
    """No one or more of some values sum to `total`."""

    def __init__(self, cells: Cells, total: int, *, growing: bool) -> None:
        def advance(sums: frozenset[int], _: int, worth: int) -> frozenset[int] | None:
            more = sums | {worth} | {made + worth for made in sums}
            return None if total in more else frozenset(m for m in more if m < total or not growing)

        terms, self.total = [*map(value, cells)], total
        says = f"has no cells that sum to {total}"
        super().__init__(terms, [Scan(terms, advance, says, start=frozenset())], says)

    def points(self, standing: Standing) -> Iterator[Point]:
        left, total = standing.left, self.total
        for at, options in enumerate(left):
            sums: dict[int, tuple[int, ...]] = {0: ()}
            for other in (each for index, each in enumerate(left) if index != at and len(each) == 1):
                sums = {made + min(other): (*parts, min(other)) for made, parts in sums.items()} | sums
            for worth in options:
                if parts := sums.get(total - worth):
                    words = f"{'+'.join(map(str, [*parts, worth]))} would make {total}."
                    yield Point({at: {*standing.every} - {worth}}, words, harder=0.2)
        yield Point(
            dict.fromkeys(range(len(left)), {*standing.every} - {total}), "That goes for one cell too."
        )
        if cage := standing.together(range(len(left))):
            yield from self._by_sets(standing, cage)

    def _by_sets(self, standing: Standing, cage: tuple[int, ...]) -> Iterator[Point]:
        left = standing.left
        sets = [
            frozenset(some)
            for some in islice(
                combinations(sorted(frozenset[int]().union(*left)), len(left)), _MOST_TRIED + 1
            )
        ]
        if len(sets) > _MOST_TRIED:
            return
        sets = [some for some in sets if all(some & options for options in left)]
        sets = [some for some in sets if self.holds(dict(zip(self.terms, some, strict=True)))]
        if len(sets) <= _MOST_LISTED:
            ways = either("-".join(map(str, sorted(some))) for some in sets)
            words = f"That leaves the digits {ways}." if sets else "No set of different digits avoids that."
            yield Point(in_any([[some] * len(left) for some in sets]), words, [cage], 0.8)


@dataclass(frozen=True)
class RellikCage(Clue):
    total: int

    kind, key = "rellik-cage", "rellik_cages"
    rule = "In a cage marked with no and a number, no digit repeats, and no one or more cells sum to it."
    example = ({"cells": "r1c1 r1c2 r2c1", "total": 7},)
    idea = Idea(
        "barred-total",
        2.2,
        "A candidate in a rellik cage is false if it would make the barred total, alone or "
        "with others there.",
    )
    spelling = Spelling("table", number=Number("total"), iss=("RellikCage",))

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "total")
        return cls(tuple(sorted(reader.cells(table["cells"]))), reader.number(table["total"], 1))

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Distinct(self.cells)
        yield NeverMakes(self.cells, self.total, growing=sums_only_grow(setup))

    def draw(self) -> Iterator[Shape]:
        yield Outline(self.cells, f"no {self.total}")
