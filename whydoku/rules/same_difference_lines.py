"""Same difference lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import either, listed
from whydoku.grid.reasoned import Point, ReasonedScan, Standing
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.lines import LinePiece, WholeLine
from whydoku.rules.common.walks import open_strokes


class OneDifference(ReasonedScan):
    """Each value differs from the one before by one and the same amount, up or down."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

        def advance(so_far: tuple[int, int], index: int, worth: int) -> tuple[int, int] | None:
            last, gap = so_far
            return (worth, abs(worth - last) * bool(index)) if index < 2 or abs(worth - last) == gap else None

        super().__init__(map(value, cells), advance, "has one difference between neighbours", start=(0, 0))

    def points(self, standing: Standing) -> Iterator[Point]:
        """Two or three cells in a row limit the difference, and that limits two or three others."""
        spans = [range(at, at + size) for size in (2, 3) for at in range(len(self.cells) - size + 1)]
        fillings = {span: _fillings(standing, span) for span in spans}
        gaps = {span: {abs(a - b) for a, b, *_ in ways} for span, ways in fillings.items()}
        source = min(spans, key=lambda span: len(gaps[span]))
        if not gaps[source]:
            return
        amounts = either(sorted(gaps[source]))
        words = f"{listed(self.cells[at] for at in source)} leave it a difference of {amounts}."
        for span in spans:
            ways = [way for way in fillings[span] if abs(way[0] - way[1]) in gaps[source]]
            follows = {at: {way[place] for way in ways} for place, at in enumerate(span)}
            if any(follows[at] != standing.left[at] for at in span):
                apart = [*_apart(standing, source).values(), *_apart(standing, span).values()]
                ends = (self.cells[span[0]], self.cells[span[-1]])
                across = (span[0], span[-1]) in _apart(standing, span) and len(span) == 3
                sides = f" {listed(ends)} differ, so one is above {self.cells[span[1]]} and one below."
                yield Point(follows, standing.no_repeat(apart) + words + sides * across, apart, 0.1)


def _apart(standing: Standing, span: range) -> dict[tuple[int, int], tuple[int, ...]]:
    """The pairs of these cells that must differ, each with a group that makes them."""
    return {(a, b): cells for a, b in combinations(span, 2) for cells in standing.apart if {a, b} <= {*cells}}


def _fillings(standing: Standing, span: range) -> list[tuple[int, ...]]:
    ways: list[tuple[int, ...]] = list(product(standing.left[span[0]], standing.left[span[1]]))
    for at in span[2:]:
        ways = [(a, b, c) for a, b in ways for c in {a, 2 * b - a} & standing.left[at]]
    pairs = [(a - span[0], b - span[0]) for a, b in _apart(standing, span)]
    return [way for way in ways if all(way[a] != way[b] for a, b in pairs)]


@dataclass(frozen=True)
class SameDifferenceLine(WholeLine):
    kind, key = "same-difference-line", "same_difference_lines"
    rule = "All neighbours on a turquoise line differ in value by one amount, which each line has for itself."
    idea = Idea(
        "same-difference",
        2.6,
        "Every pair of neighbours on the line has the same difference, so a candidate is false if it has no "
        "partner at any difference that is left.",
        spelt_out=True,
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9",)
    spelling = Spelling(
        "line",
        "samedifferenceline",
        Wording(
            r"same.difference lines?|^(?=.*\blines?\b)(?=.*(adjacent|neighbo|pair)).*"
            r"((same|constant|equal) difference|differ (in value )?by (the same|one amount))",
            "difference differ amount constant equal determine deduce solver particular own vary",
            unless="increas|decreas|arithmetic|sequence",
        ),
        colours=("teal",),
    )

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield OneDifference(self.cells)

    def draw(self) -> Iterator[Shape]:
        for stroke in open_strokes(self.cells):
            yield Line(stroke, "#5fe0e0", 0.18, stripe=(20, 8))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        return self.forms(setup)
