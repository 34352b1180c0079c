"""Lines with a table of the pairs that may stand on them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader, as_text, shown
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import (
    Form,
    Relation,
)
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import value
from whydoku.rules.common.groups import flag
from whydoku.rules.common.walks import read_walk


@dataclass(frozen=True)
class AllowedPairs(Clue):
    pairs: tuple[tuple[int, int], ...]
    label: str
    any_two: bool
    """Whether the table is for every two of its cells, and not only for neighbours."""

    kind, key = "pair-line", "allowed_pairs"
    example = ({"cells": "r1c1 r1c2", "pairs": "1-3 3-1 2-6 6-2 3-9 9-3"},)
    idea = Idea(
        "allowed-pairs",
        2.6,
        "A candidate on a line with a table of pairs needs a partner that the table allows.",
        spelt_out=True,
    )
    spelling = Spelling("table", iss=("Pair table",))

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "pairs", optional=["name", "any_two"])
        pairs = set()
        for word in as_text(table["pairs"]).replace(",", " ").split():
            if not (match := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", word)):
                raise PuzzleError(f"expected pairs such as 1-3, not {shown(word)}")
            pairs.add((int(match[1]), int(match[2])))
        label = " ".join(as_text(table.get("name", "")).split())[:40]
        any_two = flag(table, "any_two")
        cells = reader.cells(table["cells"], 2) if any_two else read_walk(table["cells"], reader)
        return cls(cells, tuple(sorted(pairs)), label, any_two)

    @property
    def called(self) -> str:
        return f'"{self.label}" line' if self.label else "line of listed pairs"

    def meaning(self, setup: Setup) -> str:
        which = "Any two values" if self.any_two else "Neighbours"
        pairs = ", ".join(f"{a}-{b}" for a, b in self.pairs) or "no pair"
        return f"{which} on a {self.called}, from its circle on, are one of: {pairs}."

    def forms(self, setup: Setup) -> Iterator[Form]:
        pairs = frozenset(self.pairs)
        for a, b in dict.fromkeys(combinations(self.cells, 2) if self.any_two else pairwise(self.cells)):
            yield Relation((value(a), value(b)), lambda *pair: pair in pairs, f"pairs {a} with {b} as listed")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#b08968", 0.08, start="circle")
