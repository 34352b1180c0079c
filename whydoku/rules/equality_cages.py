"""Equality cages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import (
    Distinct,
    Form,
)
from whydoku.grid.quotas import Quota, Quotas
from whydoku.grid.shapes import Outline, Shape
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import digit


@dataclass(frozen=True)
class EqualityCage(Clue):
    kind, key = "equality-cage", "equality_cages"
    rule = (
        "A cage marked E has as many odd digits as even, and as many low as high, with no repeat and no "
        "digit that is neither low nor high."
    )
    example = ("r1c1 r1c2 r2c1 r2c2",)
    idea = Idea(
        "even-halves",
        2.2,
        "Half of an equality cage is odd and half even, half low and half high, so a full "
        "half bars any more.",
    )
    spelling = Spelling("table", iss=("EqualityCage",))

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        cells = tuple(sorted(reader.cells(reader.table(entry, "cells")["cells"], 2)))
        if len(cells) % 2:
            raise PuzzleError(f"an equality cage has an even number of cells, not {len(cells)}")
        return cls(cells)

    def forms(self, setup: Setup) -> Iterator[Form]:
        digits, half, share = setup.digits, len(setup.digits) // 2, len(self.cells) // 2
        classes = {"low": digits[:half], "high": digits[-half:]}
        classes |= {"odd": digits[1 - digits[0] % 2 :: 2], "even": digits[digits[0] % 2 :: 2]}
        quotas = [Quota(frozenset(numbers), share, share, name) for name, numbers in classes.items()]
        quotas += [Quota.of(middle, 0, 0) for middle in digits[half:-half]]
        says = (
            f"has {share} odd and {share} even, {share} below {digits[half]} and {share} above "
            f"{digits[-half - 1]}"
        )
        yield Distinct(self.cells)
        yield Quotas(map(digit, self.cells), quotas, says)

    def draw(self) -> Iterator[Shape]:
        yield Outline(self.cells, "E")
