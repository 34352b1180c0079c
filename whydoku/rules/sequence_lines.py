"""Sequence lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.lines import LinePiece, TwoWayLine
from whydoku.rules.common.steps import Steps


@dataclass(frozen=True)
class SequenceLine(TwoWayLine):
    kind, key = "sequence-line", "sequence_lines"
    rule = "Values along a sequence line go up, or go down, in equal steps, which may be 0."
    idea = Idea(
        "sequence-line",
        2.6,
        "A sequence line has few steps that fit its length, so a candidate that goes with none is false.",
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r1c5",)
    spelling = Spelling(
        "line",
        "sequenceline",
        Wording(
            r"sequence lines?|arithmetic (sequence|progression)|"
            r"^(?=.*\blines?\b).*(increas|decreas).{0,40}(same|constant|fixed) (amount|difference|step)",
            "sequence arithmetic progression form increase decrease amount difference step constant fixed "
            "order zero end evenly spaced possibly",
        ),
        colours=("grey",),
        sudoku_maker=(405,),
    )

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Steps(self.cells, signed=True)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#a89078", 0.18, stripe=(3, 5, 9, 5))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        return self.forms(setup)
