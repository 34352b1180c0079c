"""German whispers, and those with another gap."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form, Neighbours
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.rules.common.lines import LinePiece, WholeLine
from whydoku.rules.common.walks import open_strokes
from whydoku.rules.common.wordings import least_stated


def _usual_gap(size: int) -> int:
    return (size + 1) // 2


def _stated_gap(clause: str) -> int | None:
    return least_stated(clause) or (4 if "dutch" in clause else None)


@dataclass(frozen=True)
class Whisper(WholeLine):
    gap: int

    kind, key = "whisper", "whispers"
    idea = Idea(
        "whisper",
        2.4,
        "A candidate on a whisper needs a neighbour far enough from it. So middle digits are out, and low "
        "and high alternate.",
        spelt_out=True,
    )
    spelling = Spelling(
        "pairs",
        "whispers",
        Wording(
            r"whisper|^(?=.*(differ(?!ent)|apart|\bgap)).*"
            r"(at least|or (more|greater|higher)|minimum|\u2265|>=|(more|less|greater) than|\d\+)",
            "german dutch whisper differ difference least greater minimum apart five four consecutive",
        ),
        colours=("green",),
        number=Number("gap", _usual_gap, _stated_gap),
        sudoku_maker=(401,),
        iss=("Whisper", "Pair"),
    )

    def meaning(self, setup: Setup) -> str:
        return f"Neighbours on a whisper line differ in value by at least {self.gap}."

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = f"needs neighbours to differ by at least {self.gap}"
        for stroke in open_strokes(self.cells):
            yield Neighbours(stroke, lambda a, b: abs(a - b) >= self.gap, says)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#67d067", 0.18, stripe=None)

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        return self.forms(setup)
