"""Nurikabe's numbered islands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Board, Cell, Grid, mask_of
from whydoku.grid.reader import Reader
from whydoku.grid.rules.water import WATER_TEXT, Shading, Water, shaded
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.terms import Answer, shade


class OneNumberEach(Shading):
    """Each island holds exactly one of these cells."""

    def __init__(self, grid: Grid, numbers: Board) -> None:
        super().__init__(grid)
        self.numbers = numbers

    def holds(self, answer: Answer) -> bool:
        land = shaded(self.grid, answer, "land")
        numbered = all((island & self.numbers).bit_count() == 1 for island in self.grid.areas(land))
        return numbered and not self.numbers & ~land


class IslandSize(Shading):
    """The island through a cell has so many cells."""

    def __init__(self, grid: Grid, cell: Cell, size: int) -> None:
        super().__init__(grid)
        self.cell, self.size = cell, size

    def holds(self, answer: Answer) -> bool:
        return self.grid.flood(1 << self.cell, shaded(self.grid, answer, "land")).bit_count() == self.size


@dataclass(frozen=True)
class Island(Clue):
    """A number, or a `?` if `size` is None."""

    size: int | None

    kind, key = "island", "islands"

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> list[Self]:
        if "nurikabe" not in reader.rules:
            raise PuzzleError("numbered islands need the rule 'nurikabe'")

        def read(sign: str) -> int | None:
            return None if sign == "." else 0 if sign == "?" else reader.number(sign, 1, 2500)

        return [cls((cell,), size or None) for cell, size in reader.picture(entries, read).items()]

    @property
    def givens(self) -> Answer:
        return {shade(self.cells[0]): "land"}

    @property
    def noun(self) -> str:
        return f"the {self.size or '?'} at {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        if self.size:
            yield IslandSize(setup.grid, self.cells[0], self.size)

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, str(self.size or "?"), size=0.6)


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
