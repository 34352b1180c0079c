"""Region sum lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Cells
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.lines import LinePiece, TwoWayLine
from whydoku.rules.common.partly_lit import sums_only_grow, worths
from whydoku.rules.common.walks import balance, equal_sums
from whydoku.rules.common.wordings import SUM_WORDS

_SAYS = "has the same sum in each box that it passes through"


@dataclass(frozen=True)
class RegionSumLine(TwoWayLine):
    kind, key = "region-sum-line", "region_sum_lines"
    rule = "Box borders cut a blue line into parts that all have the same sum."
    idea = Idea(
        "region-sum",
        2.4,
        "Any two parts of a region sum line have the same sum, so a candidate is false if the other cells "
        "cannot balance it.",
        family="sums",
    )
    example = ("r2c1 r2c2 r2c3 r2c4",)
    spelling = Spelling(
        "line",
        "regionsumline",
        Wording(
            r"region.?sum|equal.sum.line|^(?=.*\blines?\b)(?=.*\b(box|region)).*"
            r"((same|equal|identical) (sum|total)|(sum|add|total).{0,90}\b(same|equal))|"
            r"^(?=.*\b(box|region) (border|boundar))(?=.*\blines?\b).*\b(segment|section|part)",
            f"{SUM_WORDS} region box x border boundary divide split cut break segment section part piece "
            "pass through visit enter cross individual separately n time multiple particular over up "
            "bold re portion each necessarily vary single across",
            unless=r"zipper|circle|equidistant|distance",
        ),
        colours=("blue",),
        iss=("RegionSumLine",),
        sudoku_maker=(404,),
    )

    def parts(self, setup: Setup, *, closed: bool) -> list[Cells]:
        """Its cells, cut wherever it crosses from one box to another."""
        boxes = setup.grid.boxes if setup.regions is None else setup.regions
        if not boxes:
            raise PuzzleError(f"{self.key}: these need boxes or regions, and the grid has none")
        box_of = {cell: number for number, box in enumerate(boxes) for cell in box}
        parts = [tuple(run) for _, run in groupby(self.cells, box_of.get)]
        if closed and len(parts) > 1:
            parts[0] = parts.pop() + parts[0]
        return [tuple(dict.fromkeys(part)) for part in parts]

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield from equal_sums(self.parts(setup, closed=self.closed), _SAYS)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#2ecbff", 0.18, stripe=(14, 5))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        parts = self.parts(setup, closed=False)
        whole = parts[not piece.starts : len(parts) - (not piece.ends)]
        yield from equal_sums(whole, _SAYS)
        for part in parts if whole and sums_only_grow(setup) else ():
            if part not in whole:
                shortest = min(whole, key=len)
                says = f"has no more in its unfinished part at {part[0]} than in its part at {shortest[0]}"
                yield balance(part, shortest, says, range(len(shortest) * worths(setup)[-1] + 1))
