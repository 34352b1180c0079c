"""Sandwich sums."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Setup
from whydoku.grid.entries import SIDES, Reader
from whydoku.grid.forms import Form
from whydoku.grid.shapes import Outside, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.rules.common.outside import BesideLine
from whydoku.rules.common.sandwiched import Sandwiched
from whydoku.rules.common.wordings import SUM_WORDS
from whydoku.rules.sudoku import digits_are_values


@dataclass(frozen=True)
class Sandwich(BesideLine):
    total: int

    kind, key = "sandwich", "sandwiches"
    spelling = Spelling(
        "beside",
        "sandwichsum",
        Wording(
            r"sandwich|\bsum.{0,60}between (the )?(digits? )?1 and",
            f"sandwich crust smallest largest {SUM_WORDS}",
        ),
        number=Number("total"),
        iss=("Sandwich",),
        sudoku_maker=(501,),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "at", "total")
        side, cells = reader.outside(table["at"])
        return cls(cells, side, reader.number(table["total"]))

    @property
    def noun(self) -> str:
        return f"the {self.total} sandwich in {self.line}"

    def meaning(self, setup: Setup) -> str:
        low, high = setup.digits[0], setup.digits[-1]
        return f"A number beside a row or column is the sum of the values between its {low} and its {high}."

    def forms(self, setup: Setup) -> Iterator[Form]:
        crusts = (setup.digits[0], setup.digits[-1])
        yield Sandwiched(self.cells, crusts, self.total, revalued=not digits_are_values(setup))

    def draw(self) -> Iterator[Shape]:
        yield Outside(self.cells[0], SIDES[self.side], str(self.total))
