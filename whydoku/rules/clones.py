"""Clones."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Same
from whydoku.grid.shapes import Shape, Tint
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.marks import TWIN_CELLS


@dataclass(frozen=True)
class Clone(Clue):
    """The cells of one area, then those of its copy in the same order."""

    kind, key = "clone", "clones"
    rule = "A shaded area and its clone hold the same digits, position by position."
    idea = TWIN_CELLS
    spelling = Spelling(
        "copy",
        "clone",
        Wording(r"\bclone", "clone shaded area region position shape color colour relative order"),
        sudoku_maker=(302,),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "copy")
        cells, copy = reader.cells(table["cells"]), reader.cells(table["copy"])
        if len(cells) != len(copy):
            raise PuzzleError(f"the area has {len(cells)} cells but its copy has {len(copy)}")
        return cls(cells + copy)

    def forms(self, setup: Setup) -> Iterator[Form]:
        half = len(self.cells) // 2
        for a, b in zip(self.cells[:half], self.cells[half:], strict=True):
            if a != b:
                yield Same(a, b)

    def draw(self) -> Iterator[Shape]:
        yield Tint(self.cells, "#cfe3f5")
