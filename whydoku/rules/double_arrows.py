"""Double arrows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.lines import LinePiece, TwoWayLine
from whydoku.rules.common.partly_lit import sums_only_grow, worths
from whydoku.rules.common.walks import balance
from whydoku.rules.common.wordings import SUM_WORDS


@dataclass(frozen=True)
class DoubleArrow(TwoWayLine):
    """Its first and last cells are circles."""

    kind, key = "double-arrow", "double_arrows"
    rule = "The values on a red line between two circles have the same sum as the two circles."
    has_ends = True
    idea = Idea(
        "double-arrow",
        2.4,
        "A double arrow sums to its two circles, so a candidate is false if the other cells cannot balance "
        "it.",
        family="sums",
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7",)
    spelling = Spelling(
        "line",
        "doublearrow",
        Wording(
            r"double.arrow|^(?=.*\blines?\b).*\b(sum|total|add).{0,100}"
            r"\b((two|both|2) (\w+ )?circle|circles? (at|on) (its|the|each|either|both) (two )?end)|"
            r"between (two |2 )?circles.{0,40}\b(sum|total|add)",
            f"{SUM_WORDS} double arrow circle circled end connecting attached",
        ),
        drawn=("line between circles",),
        iss=("DoubleArrow",),
        sudoku_maker=(409,),
    )

    def forms(self, setup: Setup) -> Iterator[Form]:
        first, *inner, last = self.cells
        yield balance((first, last), inner, "must sum to its two circles")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#d0564a", 0.05, start="circle", end="circle")

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        inner, circle = self.cells[1:-1], self.cells[: piece.starts]
        if inner and sums_only_grow(setup):
            most = worths(setup)[-1]
            limit = f"its lit circle plus {most}" if circle else f"{most}+{most}"
            says = f"has lit cells that sum to at most {limit}"
            yield balance(circle, inner, says, range(-most, most * (2 - len(circle)) + 1))
