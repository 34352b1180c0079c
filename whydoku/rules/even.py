"""Even cells."""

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
class Even(CellMark):
    kind, key = "even", "even"
    rule = "A grey square holds an even digit."
    idea = PARITY
    spelling = Spelling(
        "cell",
        "even",
        parity_wording("even", "square"),
        drawn=("square",),
        tinted="even",
        iss=("Given even",),
        sudoku_maker=(100,),
    )

    @property
    def called(self) -> str:
        return "grey square"

    @property
    def noun(self) -> str:
        return f"{self.short_noun} in {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Relation(map(digit, self.cells), lambda number: number % 2 == 0, "holds an even digit")

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "", "square", "#d0d0d0", 0.7)
