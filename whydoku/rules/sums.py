"""Sums in which digits may repeat, and a cell may count several times."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import (
    Form,
    Sum,
)
from whydoku.grid.shapes import Mark, Outline, Shape
from whydoku.grid.spelling import Number, Spelling


@dataclass(frozen=True)
class FreeSum(Clue):
    """Its cells are in reading order."""

    total: int
    weights: tuple[int, ...]

    kind, key = "sum", "sums"
    names_total = True
    example = ({"cells": "r3c3 r3c4 r4c4", "total": 5},)
    idea = Idea(
        "repeating-sum",
        2.4,
        "A candidate in a sum is false if the other cells cannot make up the rest, even with such repeats as "
        "Sudoku allows.",
        family="sums",
    )
    spelling = Spelling("table", number=Number("total"), drawn=("cage with repeats",), iss=("Sum",))

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "total", optional=["weights"])
        cells = reader.cells(table["cells"])
        weights = reader.each(table.get("weights", [1] * len(cells)), lambda w: reader.number(w, -1000, 1000))
        if len(weights) != len(cells) or not all(weights):
            raise PuzzleError(f"expected a weight other than 0 for each of {len(cells)} cells")
        weight_of = dict(sorted(zip(cells, weights, strict=True)))
        return cls(tuple(weight_of), reader.number(table["total"], -9999), tuple(weight_of.values()))

    @property
    def short_noun(self) -> str:
        return f"the sum of {self.total}"

    def meaning(self, setup: Setup) -> str:
        if set(self.weights) == {1}:
            return "The values in an area marked = and a number sum to that number. Digits may repeat."
        return "In an area marked = and a number, a cell marked x2 counts twice, and x-1 is taken away."

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = "" if set(self.weights) == {1} else f"must come to {self.total}, each cell times its weight"
        yield Sum(self.cells, self.total, says, weights=self.weights)

    def draw(self) -> Iterator[Shape]:
        yield Outline(self.cells, f"={self.total}")
        for cell, weight in zip(self.cells, self.weights, strict=True):
            if weight != 1:
                yield Mark((cell,), f"x{weight}")
