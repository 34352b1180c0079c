"""All black dots are given."""

from __future__ import annotations

from whydoku.grid.clue import Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.spelling import Spelling
from whydoku.rules.black_dots import ratios_of, times
from whydoku.rules.non_consecutive import NonConsecutive


class RatioNegative(NonConsecutive):
    name = "ratio-negative"
    spelling = Spelling(
        "negative",
        "ratio",
        all_given=("black",),
        sudokupad=("antiratio",),
        iss=("StrictKropki",),
        sudoku_maker=("201 negative",),
    )

    def meaning(self, setup: Setup) -> str:
        words = " or ".join(map(times, ratios_of(setup)))
        return f"Of two adjacent cells with no dot between them, neither is worth {words} the other."

    def validate(self, setup: Setup) -> None:
        if "fog" in setup.rules and ratios_of(setup) != [2]:
            raise PuzzleError("under fog every black dot must have the ratio 2, as others could be hidden")
