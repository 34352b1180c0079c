"""Black kropki dots."""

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


def in_ratio(a: int, b: int, ratio: int) -> bool:
    """Whether one is so many times the other."""
    return a == b * ratio or b == a * ratio


def times(ratio: int) -> str:
    return "double" if ratio == 2 else f"{ratio} times"


@dataclass(frozen=True)
class BlackDot(Dot):
    ratio: int = 2

    kind, key = "black-dot", "black_dots"
    rule = "Across a black dot one value is double the other, or as many times it as the dot says."
    idea = KROPKI
    spelling = Spelling(
        "cells",
        "ratio",
        DOTS,
        ("black",),
        Number("ratio", lambda size: 2),
        drawn=("dot",),
        settled=True,
        iss=("BlackDot",),
        sudoku_maker=(201,),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", optional=["ratio"])
        return cls(reader.edge(table["cells"]), reader.number(table.get("ratio", 2), 1))

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = f"makes one side {times(self.ratio)} the other"
        yield Relation(map(value, self.cells), lambda a, b: in_ratio(a, b, self.ratio), says)

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "" if self.ratio == 2 else str(self.ratio), "circle", "#000000", 0.25)


def ratios_of(setup: Setup) -> list[int]:
    return sorted({dot.ratio for dot in setup.of_kind(BlackDot)}) or [2]
