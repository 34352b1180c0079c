"""Greater-than signs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.entries import Reader, as_text, shown
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import (
    Form,
    Rising,
)
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.spelling import Spelling
from whydoku.rules.common.marks import Touching


@dataclass(frozen=True)
class Inequality(Touching):
    """The greater cell comes first."""

    kind, key = "inequality", "inequalities"
    rule = "A sign between two cells points at the smaller value."
    idea = Idea(
        "inequality",
        2.0,
        "The greater cell is above the least that the other can be, and the smaller below the most.",
    )
    spelling = Spelling("table", drawn=("inequality",), iss=("GreaterThan",))

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        text = as_text(entry)
        if "<" in text and ">" in text:
            raise PuzzleError(f"expected two cells and one sign, not {shown(entry)}")
        names = text.replace("<", " ").replace(">", " ")
        reader.edge(names)
        return cls(reader.cells(names)[:: -1 if "<" in text else 1])

    @property
    def noun(self) -> str:
        return f"the sign between {min(self.cells)} and {max(self.cells)}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Rising(self.cells[::-1], f"makes {self.cells[0]} greater than {self.cells[1]}")

    def draw(self) -> Iterator[Shape]:
        greater, smaller = self.cells
        signs = "<>" if greater.row == smaller.row else "^V"
        yield Mark(tuple(sorted(self.cells)), signs[greater < smaller])
