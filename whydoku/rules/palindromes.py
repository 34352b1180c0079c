"""Palindromes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Setup
from whydoku.grid.forms import Form, Same
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.lines import LinePiece, TwoWayLine
from whydoku.rules.common.marks import TWIN_CELLS


@dataclass(frozen=True)
class Palindrome(TwoWayLine):
    kind, key = "palindrome", "palindromes"
    rule = "The digits on a grey line read the same from both ends."
    idea = TWIN_CELLS
    spelling = Spelling(
        "line",
        "palindrome",
        Wording(
            r"palindrom|\bsame\b.{0,40}(direction|backward|\bends?\b)|"
            r"(equidistant|(equal|same) distance).{0,70}(are|be) (the same|equal|identical)",
            "palindrome palindromic read direction forward backward end form sequence way",
            unless=r"\bsum|total|\badd|same (amount|diff)|(stay|remain)s? the same",
        ),
        colours=("grey",),
        sudoku_maker=(402,),
        iss=("Palindrome",),
    )

    def forms(self, setup: Setup) -> Iterator[Form]:
        for index in range(len(self.cells) // 2):
            if self.cells[index] != self.cells[~index]:
                yield Same(self.cells[index], self.cells[~index])

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#b8b8b8", 0.2, stripe=(0.1, 7.5))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        return ()  # its middle could be anywhere, so it pairs no cells
