"""What column and row indexers share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import (
    Form,
)
from whydoku.grid.lookups import Lookup
from whydoku.grid.shapes import Mark, Shape, Tint
from whydoku.grid.spelling import Wording

INDEXING = Idea(
    "indexing",
    2.2,
    "An indexer says where its line has a certain digit: it cannot point to a cell that lacks the digit, and "
    "the digit cannot be where it does not point.",
)


def indexing_wording(across: str, along: str) -> Wording:
    return Wording(
        rf"{across}.index|index\w* (the )?{across}|(indicates?|gives?|tells?|shows?) "
        rf".{{0,12}}{across} .{{0,12}}(in which|where)" + r"|\b1-?5-?9\b" * (across == "column"),
        "index indexing indexer indexed position located location appear placed tell which "
        f"red blue shaded x y {along}",
    )


@dataclass(frozen=True)
class Indexer(Clue):
    """A file lists all such cells in one string, or in several."""

    across: ClassVar[str]
    """What its value names: "column" or "row"."""
    colour: ClassVar[str]

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> list[Self]:
        areas = [reader.cells(entries, 0)] if isinstance(entries, str) else reader.each(entries, reader.cells)
        return [cls((cell,)) for area in areas for cell in area]

    @property
    def noun(self) -> str:
        return f"the indexer in {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        (cell,), grid = self.cells, setup.grid
        if self.across == "column":
            line, name, wanted = grid.rows[cell.row], f"row {cell.row + 1}", cell.column + 1
        else:
            line, name, wanted = grid.columns[cell.column], f"column {cell.column + 1}", cell.row + 1
        yield Lookup(cell, line, wanted, f"names the {self.across} in which {name} has its {wanted}")

    def draw(self) -> Iterator[Shape]:
        yield Tint(self.cells, self.colour)
        yield Mark(self.cells, self.across[:3])
