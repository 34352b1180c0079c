"""German whispers, and those with another gap."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import Form, Neighbours
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.rules.common.lines import LineClue, LinePiece, either_way
from whydoku.rules.common.wordings import least_stated


def _usual_gap(size: int) -> int:
    return (size + 1) // 2


def _stated_gap(clause: str) -> int | None:
    return least_stated(clause) or (4 if "dutch" in clause else None)


@dataclass(frozen=True)
class Whisper(LineClue):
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
        iss=("Whisper", "Pair"),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", optional=["gap"])
        cells = either_way(reader.line(table["cells"]), reader)
        gap = reader.number(table.get("gap", _usual_gap(reader.grid.width)), 1)
        return cls(cells, gap)

    def meaning(self, setup: Setup) -> str:
        return f"Neighbours on a whisper line differ in value by at least {self.gap}."

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = f"needs neighbours to differ by at least {self.gap}"
        yield Neighbours(self.cells, lambda a, b: abs(a - b) >= self.gap, says)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#67d067", 0.18, stripe=None)

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        return self.forms(setup)
