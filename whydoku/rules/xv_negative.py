"""All Xs and Vs are given."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.forms import Form, Relation
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import value
from whydoku.rules.common.marks import MISSING_MARK
from whydoku.rules.common.xv import EdgeMark, no_product, run_from


@dataclass(frozen=True)
class Unmarked(Clue):
    """An edge seen to have neither X nor V, where all of them are given."""

    kind = "unmarked"
    idea = MISSING_MARK

    @property
    def noun(self) -> str:
        return f"the unmarked edge between {self.cells[0]} and {self.cells[1]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Relation(map(value, self.cells), lambda a, b: a + b not in (5, 10), "cannot sum to 5 or 10")
        run = run_from(setup.grid, self.cells)
        if "xv-products" in setup.rules and len(run) > 2:
            yield no_product(run, "cannot spell its product")


class XVNegative(Rule):
    name = "xv-negative"
    text = "Every sum of 10 has its X, and every sum of 5 its V."
    spelling = Spelling(
        "negative",
        "xv",
        all_given=("x", "v"),
        sudokupad=("antixv",),
        iss=("StrictXV",),
        sudoku_maker=("202 negative",),
    )

    def clues(self, setup: Setup) -> Iterator[Clue]:
        marked = {clue.cells for clue in setup.of_kind(EdgeMark)}
        for a, b in setup.grid.edges:
            if (a, b) not in marked and setup.lit & (1 << a | 1 << b):
                yield Unmarked((a, b))
