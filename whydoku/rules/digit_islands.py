"""Islands whose size is their largest digit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.forms import Form
from whydoku.grid.spelling import Ruleset, Spelling
from whydoku.grid.terms import Answer, digit
from whydoku.rules.common.layers import shade
from whydoku.rules.common.water import WATER_TEXT, Shading, Water, shaded


class SizedByDigits(Shading):
    """Each island has as many cells as its largest digit, and no digit twice."""

    def holds(self, answer: Answer) -> bool:
        for island in self.grid.areas(shaded(self.grid, answer, "land")):
            digits = {answer[digit(cell)] for cell in self.grid.cells_of(island)}
            if not len(digits) == max(digits) == island.bit_count():
                return False
        return True


@dataclass(frozen=True)
class IslandDigits(Everywhere):
    kind = "island-digits"

    @property
    def noun(self) -> str:
        return "the rule that an island has as many cells as its largest digit, and no digit twice"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield SizedByDigits(setup.grid)


class DigitIslands(Rule):
    name = "digit-islands"
    layer = shade
    text = f"{WATER_TEXT} An island has as many cells as its largest digit, and no digit twice."
    spelling = Spelling(
        "rule",
        ruleset=Ruleset(
            ("island", r"water|ocean|\bsea\b|nurikabe", "largest|highest|greatest|biggest"),
            r"island|water|ocean|\bsea\b|\bland|nurikabe|2x2|\b[wl]\b",
            "--rules digit-islands",
        ),
    )

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Water()
        yield IslandDigits()
