"""The diagonal from the top left."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.rules.common.no_repeats import Diagonal


class DiagonalDown(Rule):
    name = "diagonal-down"
    text = "No digit repeats on the diagonal from the top left corner."

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Diagonal(tuple(row[index] for index, row in enumerate(setup.grid.rows)), "down")
