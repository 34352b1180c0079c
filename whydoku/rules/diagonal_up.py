"""The diagonal from the bottom left."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.rules.common.no_repeats import Diagonal


class DiagonalUp(Rule):
    name = "diagonal-up"
    text = "No digit repeats on the diagonal from the bottom left corner."

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Diagonal(tuple(row[index] for index, row in enumerate(setup.grid.rows[::-1])), "up")
