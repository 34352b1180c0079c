"""Modular lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.geometry import Cells
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.rules.common.cycles import Cycle, CyclingLine


def _stated_modulus(clause: str) -> int | None:
    found = re.search(r"\b(?:mod|modulo|divided by)[ -]?(\d)\b", clause)
    return int(found[1]) if found else None


@dataclass(frozen=True)
class ModularLine(CyclingLine):
    modulus: int

    kind, key = "modular-line", "modular_lines"
    idea = Idea(
        "modular-line",
        2.4,
        "A modular line goes round its remainders in a fixed order, so cells a whole round apart leave the "
        "same remainder and the others do not.",
        spelt_out=True,
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r2c4",)
    spelling = Spelling(
        "line",
        "modularline",
        Wording(
            r"modular|^(?=.*\blines?\b)(.*(remainder|\bmod(ulo)?\b)|"
            r".*\b1\W{0,2}4\W{0,2}7\b.*\b2\W{0,2}5\W{0,2}8\b.*\b3\W{0,2}6\W{0,2}9\b)",
            "modular mod modulo remainder residue divide leave set group run sequence sequential "
            "consecutive string segment order row complete length",
            unless=r"\bsum|total|product",
        ),
        colours=("teal",),
        number=Number("modulus", lambda size: 3, _stated_modulus),
        iss=("Modular",),
        sudoku_maker=("406 modulo",),
    )

    @classmethod
    def on(cls, cells: Cells, number: Any, reader: Reader) -> Self:
        return super().on(cells, reader.number(number, 2, len(reader.digits)), reader)

    def meaning(self, setup: Setup) -> str:
        return (
            f"Any {self.modulus} cells in a row on a teal line leave different remainders when divided by "
            f"{self.modulus}."
        )

    def cycle(self, cells: Cells, setup: Setup) -> Cycle:
        modulus = self.modulus
        sets = ([d for d in setup.digits if d % modulus == (left + 1) % modulus] for left in range(modulus))
        names = [f"in {{{','.join(map(str, digits))}}}" for digits in sets]
        says = f"has one from each of {', '.join(name[3:] for name in names)} in every {modulus} cells"
        return Cycle(cells, lambda worth: (worth - 1) % modulus, names, says)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#33bbaa", 0.18, stripe=(8, 5, 0.1, 5, 0.1, 5))
