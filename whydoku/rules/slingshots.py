"""Slingshots, or value indexing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import (
    Form,
)
from whydoku.grid.lookups import Lookup
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling


@dataclass(frozen=True)
class Slingshot(Clue):
    """The cell that is thrown, the cell that says how far, then the cells where it may land."""

    kind, key = "slingshot", "slingshots"
    rule = (
        "The value in a slingshot's bulb comes again N cells after its second cell, where N is in that cell."
    )
    example = ("r1c4 r2c4 r2c3 r2c2 r2c1",)
    idea = Idea(
        "slingshot",
        2.4,
        "A slingshot cannot throw its digit to a cell that cannot hold it, or to one that "
        "sees where it began.",
    )
    spelling = Spelling("table", iss=("ValueIndexing",))

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        return cls(reader.cells(entry, 3, straight=True))

    def forms(self, setup: Setup) -> Iterator[Form]:
        thrown, pointer, *landings = self.cells
        says = f"repeats {thrown} as many cells after {pointer} as {pointer} says"
        yield Lookup(pointer, tuple(landings), thrown, says)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#c9b6e4", 0.06, start="bulb", end="tip")
