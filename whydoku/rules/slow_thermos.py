"""Slow thermometers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import le

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form, Neighbours, Scan
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.lines import FreeLine, LinePiece


@dataclass(frozen=True)
class SlowThermometer(FreeLine):
    """The bulb comes first."""

    kind, key = "slow-thermo", "slow_thermos"
    rule = "Values rise or stay the same along a blue thermometer, from its bulb."
    has_direction = has_ends = True
    idea = Idea(
        "slow-thermometer",
        2.3,
        "No cell of a slow thermometer is below the one before, and it is above that if the two see each "
        "other.",
        spelt_out=True,
    )
    example = ("r3c2 r3c3 r4c4 r4c5",)
    spelling = Spelling(
        "line",
        "slowthermometer",
        Wording(
            r"slow.thermo|^(?=.*(thermo|\bbulb)).*((stay|remain)s? (the same|equal|constant)|"
            r"(not|never|cannot) decreas|than or equal)",
            "slow thermo thermometer bulb increase decrease stay remain constant equal end tip start away "
            "round toward rise go move never greater previous",
        ),
        drawn=("line from a bulb",),
        iss=("Pair",),
        sudoku_maker=("300 slow",),
    )

    @property
    def called(self) -> str:
        return "slow thermometer"

    @property
    def noun(self) -> str:
        return f"the slow thermometer from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        simple = len(set(self.cells)) == len(self.cells)
        for stroke in [self.cells] if simple else dict.fromkeys(pairwise(self.cells)):
            yield Neighbours(stroke, le, "never falls on the way from its bulb")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#b5d3ee", 0.28, start="bulb")

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        def advance(so_far: tuple[int, int], index: int, worth: int) -> tuple[int, int] | None:
            last, way = so_far
            step = (worth > last) - (worth < last) if index else 0
            return None if step * way < 0 else (worth, way or step)

        if piece.starts or piece.ends:
            yield from self.forms(setup)
        else:
            says = f"does not both rise and fall between {self.cells[0]} and {self.cells[-1]}"
            yield Scan(map(value, self.cells), advance, says, start=(0, 0))
