"""The diagonal from the bottom left."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.spelling import Spelling
from whydoku.rules.common.no_repeats import Diagonal
from whydoku.rules.common.wordings import DIAGONALS


class DiagonalUp(Rule):
    name = "diagonal-up"
    text = "No digit repeats on the diagonal from the bottom left corner."
    spelling = Spelling("rule", "diagonal+", DIAGONALS, iss=("Diagonal~1",), sudoku_maker=(11,))

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Diagonal(tuple(row[index] for index, row in enumerate(setup.grid.rows[::-1])), "up")
