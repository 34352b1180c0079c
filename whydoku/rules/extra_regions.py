"""Extra regions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.shapes import Shape, Tint
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.no_repeats import NoRepeats


@dataclass(frozen=True)
class ExtraRegion(NoRepeats):
    kind, key = "extra-region", "extra_regions"
    rule = "No digit repeats in a shaded region."
    example = ("r2c2 r2c3 r2c4 r3c2 r3c3 r3c4 r4c2 r4c3 r4c4",)
    spelling = Spelling(
        "cells",
        "extraregion",
        Wording(
            r"extra.region|windoku|window|hyper|(shaded|colou?red|gr[ae]y|additional) (3x3 )?(reg|area|box)",
            "extra additional region area windoku window hyper shaded colour color box x set through",
        ),
        drawn=("tint",),
        iss=("AllDifferent",),
        sudoku_maker=(305,),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        cells = tuple(sorted(reader.cells(entry, 2)))
        if len(cells) > len(reader.digits):
            raise PuzzleError(f"{len(cells)} cells cannot all differ with {len(reader.digits)} digits")
        return cls(cells)

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> Iterable[Self]:
        return super().read_all(reader.listed_areas(entries), reader)

    def draw(self) -> Iterator[Shape]:
        yield Tint(self.cells, "#e6e0c8")
