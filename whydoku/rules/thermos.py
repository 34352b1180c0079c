"""Thermometers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Rising, Scan
from whydoku.grid.geometry import Cells
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.lines import FreeLine, LinePiece


@dataclass(frozen=True)
class Thermometer(FreeLine):
    """The bulb comes first."""

    kind, key = "thermo", "thermos"
    rule = "Values rise strictly along a thermometer, from its bulb."
    has_direction = has_ends = True
    idea = Idea(
        "thermometer",
        2.2,
        "Each cell of a thermometer is above the least that the one before can be, and below the most that "
        "the one after can be.",
    )
    spelling = Spelling(
        "line",
        "thermometer",
        Wording(
            r"thermo|\bbulb.{0,80}increas|increas.{0,80}\bbulb",
            "thermo thermometer bulb strictly increase end tip start away round toward shape rise go ascend "
            "circle you move",
            unless=r"slow.thermo|(stay|remain)s? (the same|equal|constant)|(not|never) decreas|than or equal",
        ),
        drawn=("line from a bulb", "inequality"),
        settled=True,
        sudoku_maker=(300,),
        iss=("Thermo", "Pair"),
    )

    @classmethod
    def on(cls, cells: Cells, number: Any, reader: Reader) -> Self:
        if again := [cell for at, cell in enumerate(cells) if cell in cells[:at]]:
            raise PuzzleError(f"{again[0]} is listed twice, and cannot be above itself")
        return super().on(cells, number, reader)

    @property
    def called(self) -> str:
        return "thermometer"

    @property
    def noun(self) -> str:
        return f"the thermometer from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Rising(self.cells, "rises from its bulb")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#cfcfcf", 0.28, start="bulb")

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        def advance(so_far: tuple[int, int], index: int, worth: int) -> tuple[int, int] | None:
            last, way = so_far
            step = (worth > last) - (worth < last)
            return (worth, 0) if not index else (worth, step) if step and way in (0, step) else None

        if piece.starts or piece.ends:
            yield from self.forms(setup)
        else:
            says = f"rises one way or the other between {self.cells[0]} and {self.cells[-1]}"
            yield Scan(map(value, self.cells), advance, says, start=(0, 0))
