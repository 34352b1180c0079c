"""Parity lines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.geometry import Cells
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.cycles import Cycle, CyclingLine


@dataclass(frozen=True)
class ParityLine(CyclingLine):
    kind, key = "parity-line", "parity_lines"
    rule = "Values on a red line are odd and even by turns."
    idea = Idea(
        "parity-line",
        2.2,
        "A parity line alternates, so one cell that is known to be odd or even settles that for all.",
        spelt_out=True,
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9",)
    spelling = Spelling(
        "pairs",
        "parityline",
        Wording(
            r"parity lines?|^(?=.*\blines?\b)(?=.*(parity|\bodd\b.*\beven\b|\beven\b.*\bodd\b))"
            r".*(alternat|adjacent|neighbo|opposite|different parit|by turns)",
            "parity odd even alternate alternating opposite turn",
            unless=r"same parity|\bsum|total",
        ),
        colours=("red",),
        iss=("Modular~2", "Pair"),
        sudoku_maker=("406 parity",),
    )

    def cycle(self, cells: Cells, setup: Setup) -> Cycle:
        return Cycle(cells, lambda worth: worth % 2, ("even", "odd"), "is odd and even by turns")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#ff6666", 0.18, stripe=(4, 12))
