"""Odd cells."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Setup
from whydoku.grid.forms import Form, Relation
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import digit
from whydoku.rules.common.marks import PARITY, CellMark
from whydoku.rules.common.wordings import parity_wording


@dataclass(frozen=True)
class Odd(CellMark):
    kind, key = "odd", "odd"
    rule = "A grey circle holds an odd digit."
    idea = PARITY
    spelling = Spelling(
        "cell",
        "odd",
        parity_wording("odd", "circle"),
        drawn=("circle",),
        tinted="odd",
        iss=("Given odd",),
        sudoku_maker=(101,),
    )

    @property
    def called(self) -> str:
        return "grey circle"

    @property
    def noun(self) -> str:
        return f"{self.short_noun} in {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Relation(map(digit, self.cells), lambda number: number % 2 == 1, "holds an odd digit")

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "", "circle", "#d0d0d0", 0.7)
