"""Areas that must hold certain digits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import (
    Form,
)
from whydoku.grid.lists import listed
from whydoku.grid.quotas import Quota, Quotas
from whydoku.grid.shapes import Outline, Shape
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import digit
from whydoku.rules.common.groups import flag


@dataclass(frozen=True)
class MustContain(Clue):
    digits: tuple[int, ...]
    exactly: bool

    kind, key, short_noun = "must-contain", "must_contain", "the area"
    example = ({"cells": "r1c1 r1c2 r1c3", "digits": [2, 7]},)
    idea = Idea(
        "listed-digits",
        2.0,
        "Each digit that an area lists needs a cell there, so with only enough places left they all take it.",
    )
    spelling = Spelling("table", iss=("ContainAtLeast", "ContainExact"))

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "digits", optional=["exactly"])
        cells = tuple(sorted(reader.cells(table["cells"])))
        digits = tuple(sorted(reader.each(table["digits"], reader.digit)))
        if not 1 <= len(digits) <= len(cells):
            raise PuzzleError(f"expected from 1 to {len(cells)} digits, not {len(digits)}")
        return cls(cells, digits, flag(table, "exactly"))

    @property
    def name(self) -> str:
        return f"{super().name} {'+'.join(map(str, self.digits))}"

    def meaning(self, setup: Setup) -> str:
        sign, often = ("!", "exactly") if self.exactly else ("+", "at least")
        return f"An area whose label ends in {sign} holds each digit there {often} as often as it is listed."

    def forms(self, setup: Setup) -> Iterator[Form]:
        counts = Counter(self.digits).items()
        quotas = [Quota.of(d, count, count if self.exactly else len(self.cells)) for d, count in counts]
        says = f"must hold {listed(self.digits)}" + ", and no more of those" * self.exactly
        yield Quotas(map(digit, self.cells), quotas, says)

    def draw(self) -> Iterator[Shape]:
        yield Outline(self.cells, ",".join(map(str, self.digits)) + ("!" if self.exactly else "+"))
