"""Little killers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Setup
from whydoku.grid.entries import Reader, shown
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Sum
from whydoku.grid.shapes import Outside, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.rules.common.outside import Beyond
from whydoku.rules.common.wordings import SUM_WORDS


@dataclass(frozen=True)
class LittleKiller(Beyond):
    total: int
    away: tuple[int, int]
    """The (down, right) step from its first cell to where it is written."""

    kind, key = "little-killer", "little_killers"
    names_total = True
    rule = "A number outside with an arrow is the sum of the values on that diagonal. Digits may repeat."
    spelling = Spelling(
        "diagonal",
        "littlekillersum",
        Wording(
            r"little.killer|diagonal.{0,80}\b(sum|total|add)|\b(sum|total).{0,80}diagonal",
            f"little killer outside diagonal arrow point direction {SUM_WORDS} corresponding",
        ),
        number=Number("total"),
        settled=True,
        iss=("LittleKiller",),
        sudoku_maker=(500,),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table, grid = reader.table(entry, "cells", "total"), reader.grid
        cells = reader.cells(table["cells"], straight=True)
        for down, right in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            row, column = cells[0].row, cells[0].column
            ray = [grid.at(row + n * down, column + n * right) for n in range(-1, len(cells) + 1)]
            if ray == [None, *cells, None]:
                return cls(cells, reader.number(table["total"]), (-down, -right))
        raise PuzzleError(f"expected a diagonal from one edge to another, not {shown(table['cells'])}")

    @property
    def short_noun(self) -> str:
        return f"the {self.total} diagonal"

    @property
    def noun(self) -> str:
        return f"{self.short_noun} from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Sum(self.cells, self.total)

    def draw(self) -> Iterator[Shape]:
        yield Outside(self.cells[0], self.away, str(self.total))
