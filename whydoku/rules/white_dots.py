"""White kropki dots."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import Form, Relation
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.spelling import Number, Spelling
from whydoku.grid.terms import value
from whydoku.rules.common.marks import KROPKI, Dot
from whydoku.rules.common.wordings import DOTS


@dataclass(frozen=True)
class WhiteDot(Dot):
    difference: int = 1

    kind, key = "white-dot", "white_dots"
    rule = "The values either side of a white dot differ by 1, or by the number in the dot."
    idea = KROPKI
    spelling = Spelling(
        "cells",
        "difference",
        DOTS,
        ("white",),
        Number("difference", lambda size: 1),
        drawn=("dot",),
        settled=True,
        iss=("WhiteDot",),
        sudoku_maker=(200,),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", optional=["difference"])
        return cls(reader.edge(table["cells"]), reader.number(table.get("difference", 1)))

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = "joins consecutive values" if self.difference == 1 else f"joins values {self.difference} apart"
        yield Relation(map(value, self.cells), lambda a, b: abs(a - b) == self.difference, says)

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "" if self.difference == 1 else str(self.difference), "circle", size=0.25)
