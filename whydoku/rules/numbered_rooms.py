"""Numbered rooms."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import (
    Form,
)
from whydoku.grid.lookups import Lookup
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.rules.common.counted_line import CountedLine


@dataclass(frozen=True)
class NumberedRoom(CountedLine):
    kind, key, least, sign = "numbered-room", "numbered_rooms", 0, "#{}"
    rule = "A number outside is the value in the Nth cell from that side, where N is in the first."
    example = ({"at": "left r1", "digit": 4},)
    idea = Idea(
        "numbered-room",
        2.2,
        "The first cell says where the clue's digit is: it cannot point to a cell that lacks the digit, and "
        "the digit cannot be where it does not point.",
    )
    spelling = Spelling(
        "beside",
        "numberedroom",
        Wording(
            r"numbered.room|\b[nx]th (cell|position|digit)",
            "numbered room outside nth xth n x first position direction side nearest count "
            "placed corresponding",
        ),
        number=Number("digit"),
        iss=("NumberedRoom",),
        sudoku_maker=(504,),
    )

    @property
    def digit(self) -> int:
        return self.number

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = f"puts {self.number} as many cells in as {self.cells[0]} says"
        yield Lookup(self.cells[0], self.cells, self.number, says)
