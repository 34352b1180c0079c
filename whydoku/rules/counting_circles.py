"""Counting circles."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import (
    Form,
)
from whydoku.grid.geometry import Board, Grid
from whydoku.grid.self_counting import SelfCounting
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.partly_lit import worths


@dataclass(frozen=True)
class CountingCircles(Clue):
    more: bool = False
    """Whether the fog may hide more of them."""

    kind, key = "counting-circles", "counting_circles"
    rule = "A value in a circle is the number of circles that hold that value."
    example = ("r1c1 r2c5 r3c7 r5c2",)
    idea = Idea(
        "counting-circles",
        2.4,
        "A digit in the circles is there as often as itself, so it needs that many houses, and the different "
        "digits there sum to the number of circles.",
    )
    spelling = Spelling(
        "cells",
        "countingcircles",
        Wording(
            r"counting.circle|circle.{0,80}(how many|number of) (\w+ )?(circle|times)|"
            r"circle.{0,60}\bin (exactly )?([nx]|that many) circles",
            "counting circle circled many time appear exactly count how contain itself including n x",
        ),
        drawn=("set of circles",),
        iss=("CountingCircles",),
        sudoku_maker=(306,),
    )

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> list[Self]:
        """One string is one set of circles. Those in a list count apart."""
        sets = [reader.cells(entries)] if isinstance(entries, str) else reader.each(entries, reader.cells)
        return [cls(tuple(sorted(cells))) for cells in sets]

    @property
    def noun(self) -> str:
        return f"the set of circles from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield SelfCounting(self.cells, worths(setup), more=self.more)

    def draw(self) -> Iterator[Shape]:
        return (Mark((cell,), "", "circle", size=0.82) for cell in self.cells)

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        if cells := tuple(cell for cell in self.cells if lit >> cell & 1):
            yield replace(self, cells=cells, more=lit != grid.whole)
