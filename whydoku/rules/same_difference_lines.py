"""Same difference lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.lines import LinePiece, WholeLine
from whydoku.rules.common.steps import Steps
from whydoku.rules.common.walks import open_strokes


@dataclass(frozen=True)
class SameDifferenceLine(WholeLine):
    kind, key = "same-difference-line", "same_difference_lines"
    rule = "All neighbours on a turquoise line differ in value by one amount, which each line has for itself."
    idea = Idea(
        "same-difference",
        2.6,
        "Every pair of neighbours on the line has the same difference, so a candidate is false if it has no "
        "partner at any difference that is left.",
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9",)
    spelling = Spelling(
        "line",
        "samedifferenceline",
        Wording(
            r"same.difference lines?|^(?=.*\blines?\b)(?=.*(adjacent|neighbo|pair)).*"
            r"((same|constant|equal) difference|differ by the same)",
            "difference differ amount constant equal determine deduce solver particular own vary",
            unless="increas|decreas|arithmetic|sequence",
        ),
        colours=("teal",),
    )

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Steps(self.cells, signed=False)

    def draw(self) -> Iterator[Shape]:
        for stroke in open_strokes(self.cells):
            yield Line(stroke, "#5fe0e0", 0.18, stripe=(20, 8))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        return self.forms(setup)
