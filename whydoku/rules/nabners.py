"""Nabner lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from whydoku.grid.cases import ByCases, Case
from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Distinct, Form
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import either, listed
from whydoku.grid.reasoned import Point, Standing
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.lines import LinePiece, WholeLine
from whydoku.rules.common.walks import open_strokes
from whydoku.rules.sudoku import digits_are_values


class Spaced(ByCases):
    """No two of the cells have equal or consecutive values."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

        def advance(barred: frozenset[int], _: int, worth: int) -> frozenset[int] | None:
            return None if worth in barred else barred | {worth - 1, worth, worth + 1}

        says = "has no two values that are equal or consecutive"
        super().__init__(map(value, cells), advance, says, start=frozenset())

    def cases(self, every: frozenset[int]) -> Sequence[Case]:
        size = len(self.cells)
        spaced = (s for s in combinations(sorted(every), size) if all(b - a > 1 for a, b in pairwise(s)))
        return [Case(some, [frozenset(some)] * size) for some in spaced]

    def words(self, cases: Sequence[Case], narrowed: Sequence[int]) -> str:
        sets = either("-".join(map(str, case.name)) for case in cases)
        return f"Its {len(self.cells)} values can then only be {sets}."

    def points(self, standing: Standing) -> Iterator[Point]:
        for at, left in enumerate(standing.left):
            if near := {n for n in standing.every if all(abs(n - worth) < 2 for worth in left)}:
                others = {other: {*standing.every} - near for other in range(len(self.cells)) if other != at}
                yield Point(others, f"That keeps {listed(sorted(near))} off the rest of it.")
        # Only a long line has few enough sets to go through.
        if 2 * len(self.cells) >= len(standing.every) - 1:
            yield from super().points(standing)


@dataclass(frozen=True)
class Nabner(WholeLine):
    kind, key = "nabner", "nabners"
    rule = "No two values anywhere on a yellow line are equal or consecutive."
    idea = Idea(
        "nabner",
        2.6,
        "The values on a nabner are all at least two apart, so few sets of them fit, and a candidate in "
        "none of those is false.",
        spelt_out=True,
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r1c5",)
    spelling = Spelling(
        "branches",
        "nabner",
        Wording(
            r"nabner|^(?=.*\blines?\b).*(no two .{0,80}consecutive|non.?consecutive|"
            r"consecutive.{0,60}(anywhere|regardless))",
            "nabner consecutive anywhere regardless position equal non even if whether",
            unless=r"^(?!.*(nabner|anywhere|regardless)).*(adjacent|neighbo)",
        ),
        colours=("yellow", "orange"),
        iss=("PairX",),
    )

    def forms(self, setup: Setup) -> Iterator[Form]:
        cells = tuple(dict.fromkeys(self.cells))
        if digits_are_values(setup):
            yield Distinct(cells)
        yield Spaced(cells)

    def draw(self) -> Iterator[Shape]:
        for stroke in open_strokes(self.cells):
            yield Line(stroke, "#f0c300", 0.18, stripe=(0.1, 14))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        return self.forms(setup)
