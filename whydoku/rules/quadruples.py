"""Quadruples."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.entries import Reader, shown
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Contains, Form
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.marks import Touching


@dataclass(frozen=True)
class Quadruple(Touching):
    digits: tuple[int, ...]

    kind, key = "quadruple", "quadruples"
    rule = "The four cells round a white circle hold the digits in it, as often as it lists them."
    idea = Idea(
        "quadruple",
        2.2,
        "Each digit of a quadruple needs one of its four cells, so a candidate that leaves it none is false.",
    )
    spelling = Spelling(
        "digits",
        "quadruple",
        Wording(
            r"quad|^(?=.*circle).*(surround|\bfour\b|\b4\b|2x2|touch|around|at least once)",
            "quad quadruple circle white surround four least somewhere touch around given corner "
            "intersection connected adjacent x small overlap overlapped",
        ),
        settled=True,
        iss=("Quad",),
        sudoku_maker=(303,),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "digits")
        cells = tuple(sorted(reader.cells(table["cells"])))
        if cells != reader.grid.near(cells[0], [(0, 0), (0, 1), (1, 0), (1, 1)]) or len(cells) != 4:
            raise PuzzleError(f"expected the four cells round a corner, not {shown(table['cells'])}")
        digits = tuple(sorted(reader.each(table["digits"], reader.digit)))
        if not 1 <= len(digits) <= 4:
            raise PuzzleError(f"a quadruple lists one to four digits, not {len(digits)}")
        return cls(cells, digits)

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Contains(self.cells, self.digits)

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "".join(map(str, self.digits)), "circle", size=0.6)
