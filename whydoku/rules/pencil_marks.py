"""Given pencil marks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import (
    Form,
    Relation,
)
from whydoku.grid.lists import either
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import digit


@dataclass(frozen=True)
class PencilMarks(Clue):
    digits: tuple[int, ...]

    kind, key = "pencil-marks", "pencil_marks"
    rule = "A cell with small digits at its top holds one of them."
    example = ({"cells": "r2c2", "digits": [2, 3, 7]},)
    idea = Idea("given-marks", 1.2, "A cell with given pencil marks holds no other digit.")
    spelling = Spelling("table", iss=("Given",))

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> list[Self]:
        def read(entry: Any) -> list[Self]:
            table = reader.table(entry, "cells", "digits")
            if not (digits := tuple(sorted(set(reader.each(table["digits"], reader.digit))))):
                raise PuzzleError("list at least one digit")
            return [cls((cell,), digits) for cell in reader.cells(table["cells"])]

        return list(chain.from_iterable(reader.each(entries, read)))

    @property
    def noun(self) -> str:
        return f"the given list in {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = f"allows only {either(self.digits)}"
        yield Relation(map(digit, self.cells), self.digits.__contains__, says)

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, (" " if self.digits[-1] > 9 else "").join(map(str, self.digits)))
