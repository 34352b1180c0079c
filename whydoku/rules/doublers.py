"""Doublers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import Layer, Look
from whydoku.rules.common.modifiers import Modifiers, modifier_wording


def _revalued(worth: int, option: str) -> int:
    return 2 * worth if option == "doubled" else worth


_LOOK = Look("D", ("d", "d"), "bold magenta", "dot", "#c26a00", "#ffe9c7")
doubling = Layer(
    "doubling", ("single", "doubled"), _revalued, "single", {"doubled": _LOOK, "single": Look(".")}
)


@dataclass(frozen=True)
class OneDoublerEach(Modifiers):
    kind, layer = "doubler", doubling
    example: ClassVar = {
        "size": 4,
        "rules": "sudoku doublers",
        "given_layers": {"doubling": "D???\n????\n????\n????"},
    }


class Doublers(Rule):
    name = "doublers"
    text = (
        "One cell in each row, column and box is a doubler, worth twice its digit. No digit is "
        "in two doublers."
    )
    layer = doubling
    spelling = Spelling("rule", wording=modifier_wording("doubler", "double doubled twice"))

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield OneDoublerEach()
