"""Entropic lines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import listed
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.cycles import Cycle, CyclingLine
from whydoku.rules.common.thirds import THIRDS, check_thirds, span, third_of


def _bands(setup: Setup) -> str:
    return listed(f"a {name} ({span(setup, name)})" for name in THIRDS)


@dataclass(frozen=True)
class EntropicLine(CyclingLine):
    kind, key = "entropic-line", "entropic_lines"
    idea = Idea(
        "entropic-line",
        2.4,
        "An entropic line goes round low, middle and high in a fixed order, so cells three apart are in the "
        "same band and the others are not.",
        spelt_out=True,
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r2c4",)
    spelling = Spelling(
        "line",
        "entropicline",
        Wording(
            r"entrop\w+ lines?|^(?=.*\blines?\b)(.*entrop|(?=.*\blow)(?=.*\bhigh).*\b(mid|medium)|"
            r".*\b1\W{0,2}2\W{0,2}3\b.*\b4\W{0,2}5\W{0,2}6\b.*\b7\W{0,2}8\W{0,2}9\b)",
            "entropic entropy low middle medium mid high set group run sequence sequential consecutive "
            "string segment range band order row length",
        ),
        colours=("orange", "yellow"),
        iss=("Entropic",),
        sudoku_maker=("406 thirds",),
    )

    @classmethod
    def on(cls, cells: Cells, number: Any, reader: Reader) -> Self:
        check_thirds(reader.digits)
        return super().on(cells, number, reader)

    def meaning(self, setup: Setup) -> str:
        return f"Any three cells in a row on a peach line hold {_bands(setup)} value."

    def cycle(self, cells: Cells, setup: Setup) -> Cycle:
        says = f"has {_bands(setup)} in every three cells"
        return Cycle(cells, partial(third_of, setup.digits), THIRDS, says)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#ffb380", 0.18, stripe=(8, 5, 0.1, 5))
