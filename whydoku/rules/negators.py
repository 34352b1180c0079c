"""Negators."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import Layer, Look
from whydoku.rules.common.modifiers import Modifiers, modifier_wording


def _revalued(worth: int, option: str) -> int:
    return -worth if option == "negated" else worth


_LOOK = Look("N", ("-", "-"), "bold magenta", "dot", "#4b3bb5", "#dcd6f7")
negation = Layer(
    "negation", ("positive", "negated"), _revalued, "positive", {"negated": _LOOK, "positive": Look(".")}
)


@dataclass(frozen=True)
class OneNegatorEach(Modifiers):
    kind, layer = "negator", negation


class Negators(Rule):
    name = "negators"
    text = (
        "One cell in each row, column and box is a negator, worth minus its digit. No digit is "
        "in two negators."
    )
    layer = negation
    spelling = Spelling("rule", wording=modifier_wording("negator", "negate negated negative minus"))

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield OneNegatorEach()
