"""Killer cages."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader, place, shown
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Distinct, Form, Sum
from whydoku.grid.geometry import Board, Cell, Grid, mask_of
from whydoku.grid.shapes import Outline, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.rules.common.wordings import SUM_WORDS


def _pictured(entries: Any, reader: Reader) -> Any:
    """A list of cages, which may have been written as a `layout` of letters with their `totals`."""
    if not isinstance(entries, Mapping) or "cells" in entries:
        return reader.listed_areas(entries)
    table = reader.table(entries, "layout", optional=["totals"])
    with place("layout"):
        areas = reader.areas(table["layout"])
    with place("totals"):
        totals = table.get("totals", {})
        if not isinstance(totals, Mapping):
            raise PuzzleError(f"expected a total for each letter, like {{ A = 7 }}, not {shown(totals)}")
        for letter in totals.keys() - areas.keys():
            raise PuzzleError(f"the layout has no cage {shown(letter)}")
    return [{"cells": list(map(str, cells)), "total": totals.get(sign)} for sign, cells in areas.items()]


@dataclass(frozen=True)
class Cage(Clue):
    """Its cells are in reading order."""

    total: int | None = None
    corner: int = field(default=0, compare=False, repr=False, kw_only=True)
    """Which of its cells shows the total: the first, unless a cage that overlaps it has its own there."""

    kind, key = "cage", "cages"
    rule = "No digit repeats in a cage, and its values sum to its total if it shows one."
    idea = Idea(
        "cage-combinations",
        2.4,
        "A candidate in a cage is false if the other cells' candidates cannot make up the rest of the total.",
        family="sums",
    )
    names_total = True
    spelling = Spelling(
        "cells",
        "killercage",
        Wording(
            r"\bcage|k\u00e4fig|(?<!little )killer|dashed|dotted",
            f"killer cage dashed dotted outline area {SUM_WORDS} top upper left hand written printed without "
            "present displayed specified",
        ),
        number=Number("total"),
        drawn=("cage",),
        settled=True,
        iss=("Cage",),
        sudoku_maker=(301,),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", optional=["total"])
        cells = tuple(sorted(reader.cells(table["cells"])))
        if "fog" in reader.rules and len(list(reader.grid.areas(mask_of(cells)))) > 1:
            raise PuzzleError("under fog a cage's cells must be joined by their sides")
        return cls(cells, None if table.get("total") is None else reader.number(table["total"]))

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> list[Self]:
        cages = list(super().read_all(_pictured(entries, reader), reader))
        # In the dark, and under contracts, arguments rest on a cell's having one cage at most.
        rule = next((rule for rule in ("fog", "contract-killer") if rule in reader.rules), None)
        owner: dict[Cell, int] = {}
        for number, cage in enumerate(cages if rule else (), 1):
            for cell in cage.cells:
                if owner.setdefault(cell, number) != number:
                    raise PuzzleError(
                        f"entries {owner[cell]} and {number} overlap in {cell}, which {rule} bars"
                    )
        labelled: set[Cell] = set()
        for at in sorted(range(len(cages)), key=lambda at: (len(cages[at].cells), cages[at].cells)):
            if (cage := cages[at]).total is not None:
                corner = next((n for n, cell in enumerate(cage.cells) if cell not in labelled), 0)
                labelled.add(cage.cells[corner])
                cages[at] = replace(cage, corner=corner)
        return cages

    @property
    def short_noun(self) -> str:
        return f"the {'' if self.total is None else f'{self.total} '}cage"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Distinct(self.cells)
        if self.total is not None:
            yield Sum(self.cells, self.total)

    def draw(self) -> Iterator[Shape]:
        cells = self.cells[self.corner :] + self.cells[: self.corner]
        yield Outline(cells, "" if self.total is None else str(self.total))

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        from whydoku.rules.common.cage_pieces import cage_pieces

        return cage_pieces(self, lit, grid) if mask_of(self.cells) & ~lit else iter((self,))
