"""Entropic lines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import Cells
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.cycles import Cycle, CyclingLine


def _bands(digits: range) -> str:
    third = len(digits) // 3
    low, middle, high = (f"{digits[at]}-{digits[at + third - 1]}" for at in range(0, len(digits), third))
    return f"a low ({low}), a middle ({middle}) and a high ({high})"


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
        if len(reader.digits) % 3:
            raise PuzzleError(f"{len(reader.digits)} digits do not split evenly into low, middle and high")
        return super().on(cells, number, reader)

    def meaning(self, setup: Setup) -> str:
        return f"Any three cells in a row on a peach line hold {_bands(setup.digits)} value."

    def cycle(self, cells: Cells, setup: Setup) -> Cycle:
        digits = setup.digits

        def band(worth: int) -> int:
            return min(max((worth - digits[0]) * 3 // len(digits), 0), 2)

        says = f"has {_bands(digits)} in every three cells"
        return Cycle(cells, band, ("low", "middle", "high"), says)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#ffb380", 0.18, stripe=(8, 5, 0.1, 5))
