"""V marks: a sum of 5, or under `xv-products` an inequality."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Relation, Sum
from whydoku.grid.geometry import Cell
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import value
from whydoku.rules.common.layers import shade
from whydoku.rules.common.wordings import XV
from whydoku.rules.common.xv import EdgeMark, no_product, run_from, same_shade


@dataclass(frozen=True)
class V(EdgeMark):
    greater: Cell | None = None
    """The cell at its open end, if it points at a cell."""

    kind, key = "v", "v"
    spelling = Spelling(
        "cells", "xv", XV, label="V", drawn=("letter",), settled=True, iss=("V",), sudoku_maker=("202 5",)
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        sign = next((sign for sign in "<>" if isinstance(entry, str) and sign in entry), None)
        if "xv-products" not in reader.rules:
            if sign:
                raise PuzzleError("a turned V needs the rule 'xv-products'")
            return cls(reader.edge(entry))
        a, b = reader.edge(entry.replace(sign, " ") if sign else entry)
        if sign:
            return cls((a, b), reader.cells(entry.replace(sign, " "))[sign == "<"])
        return cls((a, b), a if a.column == b.column else None)

    def meaning(self, setup: Setup) -> str:
        if "xv-products" not in setup.rules:
            return "Two cells joined by a V sum to 5."
        shades = " The pair is all water or all land." * (shade in setup.layers)
        return (
            "Two cells joined by a V sum to 5, or the cell at its open end is the greater, or both. An "
            f"upright V between side-by-side cells points at neither, so it is a sum.{shades}"
        )

    def forms(self, setup: Setup) -> Iterator[Form]:
        if self.greater is None:
            yield Sum(self.cells, 5)
        else:
            high, low = sorted(self.cells, key=lambda cell: cell != self.greater)
            says = f"must sum to 5 or have {high} the greater"
            yield Relation([value(high), value(low)], lambda a, b: a + b == 5 or a > b, says)
        if "xv-products" not in setup.rules:
            return
        # A product would have taken the edge for its X.
        run = run_from(setup.grid, self.cells)
        if len(run) > 2:
            yield no_product(run, "is no X, so spells no product")
        if self.greater is not None:
            says = "is no X, so cannot sum to 10"
            yield Relation(map(value, self.cells), lambda a, b: a + b != 10, says)
        if shade in setup.layers:
            yield same_shade(self.cells)

    def draw(self) -> Iterator[Shape]:
        a, b = self.cells
        stacked = a.column == b.column
        signs = {None: "V", a: "V" if stacked else ">", b: "^" if stacked else "<"}
        yield Mark(self.cells, signs[self.greater])
