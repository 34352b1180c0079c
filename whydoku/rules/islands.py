"""Nurikabe's numbers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Cell, Grid
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.terms import Answer
from whydoku.rules.common.layers import shade
from whydoku.rules.common.water import Shading, shaded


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
