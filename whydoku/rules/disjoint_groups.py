"""Disjoint groups."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.no_repeats import NoRepeats, boxes_of
from whydoku.rules.common.wordings import NO


@dataclass(frozen=True)
class DisjointGroup(NoRepeats):
    """The cells at one position in every box."""

    kind = "disjoint-group"

    @property
    def noun(self) -> str:
        return f"the disjoint group of {self.cells[0]}"


class DisjointGroups(Rule):
    name = "disjoint-groups"
    text = "Cells at the same position in their boxes form a disjoint group, in which no digit repeats."
    spelling = Spelling(
        "rule",
        "disjointgroups",
        Wording(
            r"disjoint|(same|corresponding) (relative )?(position|place|location|cell)",
            "disjoint group set position relative location box x occupy corresponding",
            also=rf"disjoint|^(?=.*box).*{NO}",
            unless=r"clone|cage|shaded|^(?!.*box).*\bline",
        ),
        sudokupad=("disjoint", "disjointgroups"),
        iss=("DisjointSets",),
        sudoku_maker=(14,),
    )

    def validate(self, setup: Setup) -> None:
        if not boxes_of(setup):
            raise PuzzleError("this grid has no boxes")

    def clues(self, setup: Setup) -> Iterator[Clue]:
        return map(DisjointGroup, zip(*boxes_of(setup), strict=True))
