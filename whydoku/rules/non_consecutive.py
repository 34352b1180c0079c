"""All white dots are given."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.forms import Form, Relation
from whydoku.grid.geometry import mask_of
from whydoku.grid.spelling import Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.black_dots import in_ratio, ratios_of
from whydoku.rules.common.marks import MISSING_MARK, Dot
from whydoku.rules.common.wordings import NO


@dataclass(frozen=True)
class NoDot(Clue):
    """An edge seen to have no dot of either colour, where that rules something out."""

    kind = "no-dot"
    idea = MISSING_MARK

    @property
    def noun(self) -> str:
        return f"the edge between {self.cells[0]} and {self.cells[1]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        apart = "non-consecutive" in setup.rules
        ratios = ratios_of(setup) if "ratio-negative" in setup.rules else []

        def allowed(a: int, b: int) -> bool:
            return not (apart and abs(a - b) == 1) and not any(in_ratio(a, b, ratio) for ratio in ratios)

        banned = ["consecutive"] * apart + [f"in the ratio 1:{ratio}" for ratio in ratios]
        says = f"has no dot, so its sides are not {' or '.join(banned)}"
        yield Relation(map(value, self.cells), allowed, says)


class NonConsecutive(Rule):
    name = "non-consecutive"
    text = "Adjacent cells with no dot between them cannot hold consecutive values."
    spelling = Spelling(
        "rule",
        "nonconsecutive",
        Wording(
            r"adjacent|neighbo|orthogonal|shar\w+ an? (edge|side)|^non.?cons",
            "non nonconsecutive consecutive orthogonally adjacent neighbour neighbor share edge side",
            also=rf"^(?=.*consecutive).*({NO}|\bnon)",
            unless=r"line|dot|cage|diagonal|thermo|arrow|knight|king|circle|shaded|\bbar",
            unless_of_lines=True,
        ),
        all_given=("white",),
        sudokupad=("nonconsecutive",),
        iss=("AntiConsecutive", "StrictKropki"),
        sudoku_maker=(15, "200 negative"),
    )

    def clues(self, setup: Setup) -> Iterator[Clue]:
        dotted = {dot.cells for dot in setup.of_kind(Dot)}
        for edge in setup.grid.edges:
            if edge not in dotted and setup.lit & mask_of(edge):
                yield NoDot(edge)
