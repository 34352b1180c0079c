"""Groups of cells with one sum."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import (
    Form,
)
from whydoku.grid.spelling import Spelling
from whydoku.rules.common.groups import Grouped
from whydoku.rules.common.walks import equal_sums


@dataclass(frozen=True)
class EqualSum(Grouped):
    kind, key, sign, colour = "equal-sum", "equal_sums", "=", "#dff0df"
    rule = "Areas marked = in one tinted set have the same sum. Digits may repeat."
    example = (["r1c1 r1c2 r1c3", "r5c5"],)
    idea = Idea(
        "equal-sums",
        2.6,
        "Two groups have one sum, so a candidate in either is false if the other cannot then match it.",
        family="sums",
    )
    spelling = Spelling("table", iss=("EqualSum",))

    @property
    def short_noun(self) -> str:
        return "the equality of sums"

    def forms(self, setup: Setup) -> Iterator[Form]:
        return equal_sums(self.groups, "gives its groups one sum")
