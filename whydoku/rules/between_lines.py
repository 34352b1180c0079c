"""Between lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form, Scan
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.lines import LinePiece, TwoWayLine
from whydoku.rules.common.partly_lit import worths


@dataclass(frozen=True)
class BetweenLine(TwoWayLine):
    """Its first and last cells are circles."""

    kind, key = "between-line", "between_lines"
    rule = "The values on a line between two circles lie strictly between the values in the circles."
    has_ends = True
    idea = Idea(
        "between-line",
        2.6,
        "One circle of a between line is below all of the line and the other above, with room for it "
        "between.",
    )
    spelling = Spelling(
        "line",
        "betweenline",
        Wording(
            r"between ?-?line|\blines?\b.{0,120}\bbetween\b.{0,80}\b(circle|ends?\b)",
            "circle end strictly numerically fall greater larger smaller less higher lower",
            unless=r"\bsum|\btotal|diamond|lock.?out|double.arrow",
        ),
        drawn=("line between circles",),
        sudoku_maker=(403,),
        iss=("Between",),
    )

    def forms(self, setup: Setup) -> Iterator[Form]:
        def advance(ends: tuple[int, ...], index: int, worth: int) -> tuple[int, ...] | None:
            return tuple(sorted((*ends, worth))) if index < 2 else ends if ends[0] < worth < ends[1] else None

        first, *inner, last = self.cells
        yield Scan(map(value, [first, last, *inner]), advance, "stays strictly between its two circles")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#777777", 0.05, start="circle", end="circle")

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        inner, (least, *_, most) = self.cells[1:-1], worths(setup)

        def inside(_: object, index: int, worth: int) -> bool | None:
            return least < worth < most or None

        def one_side(so_far: tuple[int, int], index: int, worth: int) -> tuple[int, int] | None:
            circle, side = so_far
            here = (worth > circle) - (worth < circle)
            return (worth, 0) if not index else (circle, here) if here and side in (0, here) else None

        if inner:
            yield Scan(map(value, inner), inside, "needs room for a circle above it and one below")
        if inner and piece.starts:
            says = f"keeps to one side of its circle as far as {self.cells[-1]}"
            yield Scan(map(value, self.cells), one_side, says, start=(0, 0))
