"""Nurikabe."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Board, Grid, mask_of
from whydoku.grid.terms import Answer
from whydoku.rules.common.layers import shade
from whydoku.rules.common.water import WATER_TEXT, Shading, Water, shaded
from whydoku.rules.islands import Island


class OneNumberEach(Shading):
    """Each island holds exactly one of these cells."""

    def __init__(self, grid: Grid, numbers: Board) -> None:
        super().__init__(grid)
        self.numbers = numbers

    def holds(self, answer: Answer) -> bool:
        land = shaded(self.grid, answer, "land")
        numbered = all((island & self.numbers).bit_count() == 1 for island in self.grid.areas(land))
        return numbered and not self.numbers & ~land


@dataclass(frozen=True)
class Numbering(Everywhere):
    """Where the numbers stand, and that there are no others, needs no citing. An island's size does."""

    kind = "numbering"

    @property
    def noun(self) -> str:
        return "the rule that each island holds one number"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield OneNumberEach(setup.grid, mask_of(island.cells[0] for island in setup.of_kind(Island)))


class Nurikabe(Rule):
    name = "nurikabe"
    layer = shade
    has_digits = False
    text = f"{WATER_TEXT} Each island holds exactly one number and has that many cells; ? is any size."

    def validate(self, setup: Setup) -> None:
        if setup.rules != ("nurikabe",):
            raise PuzzleError("it has no digits, so it combines with no other rule; see 'digit-islands'")
        if other := next((clue for clue in setup.clues if not isinstance(clue, Island)), None):
            raise PuzzleError(f"it has no digits, so {other.noun} has no meaning")

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Water()
        yield Numbering()
