"""The diagonal from the top left."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.spelling import Spelling
from whydoku.rules.common.no_repeats import Diagonal
from whydoku.rules.common.wordings import DIAGONALS


class DiagonalDown(Rule):
    name = "diagonal-down"
    text = "No digit repeats on the diagonal from the top left corner."
    spelling = Spelling("rule", "diagonal-", DIAGONALS, iss=("Diagonal~-1",), sudoku_maker=(10,))

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Diagonal(tuple(row[index] for index, row in enumerate(setup.grid.rows)), "down")
