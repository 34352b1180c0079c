"""Sequence lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from whydoku.grid.cases import ByCases, Case
from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import either
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.lines import LinePiece, TwoWayLine


class Progression(ByCases):
    """Each value is the one before plus one and the same step."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

        def advance(so_far: tuple[int, int], index: int, worth: int) -> tuple[int, int] | None:
            last, step = so_far
            return (worth, (worth - last) * bool(index)) if index < 2 or worth - last == step else None

        super().__init__(map(value, cells), advance, "goes in equal steps", start=(0, 0))

    def cases(self, every: frozenset[int]) -> Sequence[Case]:
        runs = (
            [a + (b - a) * at for at in range(len(self.cells))] for a, b in product(sorted(every), repeat=2)
        )
        return [Case(run, [{worth} for worth in run]) for run in runs if every.issuperset(run)]

    def words(self, cases: Sequence[Case], narrowed: Sequence[int]) -> str:
        way = f"From {self.cells[0]} to {self.cells[-1]}"
        if len(cases) < 5:
            return f"{way} it can only be {either('-'.join(map(str, case.name)) for case in cases)}."
        steps = sorted({case.name[1] - case.name[0] for case in cases})
        signed = either(f"{step:+}" if step else "0" for step in steps)
        return f"{way} there is only room for a step of {signed}."


@dataclass(frozen=True)
class SequenceLine(TwoWayLine):
    kind, key = "sequence-line", "sequence_lines"
    rule = "Values along a sequence line go up, or go down, in equal steps, which may be 0."
    idea = Idea(
        "sequence-line",
        2.6,
        "A sequence line has few steps that fit its length, so a candidate that goes with none is false.",
        spelt_out=True,
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r1c5",)
    spelling = Spelling(
        "line",
        "sequenceline",
        Wording(
            r"sequence lines?|arithmetic (sequence|progression)|"
            r"^(?=.*\blines?\b).*(increas|decreas).{0,40}(same|constant|fixed) (amount|difference|step)",
            "sequence arithmetic progression form increase decrease amount difference step constant fixed "
            "order zero end evenly spaced possibly",
        ),
        colours=("grey",),
        sudoku_maker=(405,),
    )

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Progression(self.cells)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#a89078", 0.18, stripe=(3, 5, 9, 5))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        return self.forms(setup)
