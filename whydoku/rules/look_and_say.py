"""Look-and-say cages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader, shown
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import (
    Form,
)
from whydoku.grid.lists import NUMBERS, listed
from whydoku.grid.quotas import Quota, Quotas
from whydoku.grid.shapes import Outline, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.grid.terms import digit


@dataclass(frozen=True)
class LookAndSay(Clue):
    says: str
    """A count and a digit, and so on: "1522" is one 5 and two 2s."""

    kind, key, short_noun = "look-and-say", "look_and_say", "the look-and-say cage"
    rule = 'A number in quotes is read aloud: "1522" means that its cage has just one 5 and just two 2s.'
    example = ({"cells": "r1c3 r1c4 r2c4", "says": "2304"},)
    idea = Idea(
        "look-and-say",
        2.0,
        "A look-and-say cage holds a digit just as often as it says: in all its places if there are no more, "
        "and nowhere else once it has enough.",
    )
    spelling = Spelling(
        "table",
        wording=Wording(r"look.(and|n|&).say", "look say cage read loud aloud describe exactly many mean"),
        number=Number("says"),
        drawn=("cage to read aloud",),
        iss=("LookAndSay",),
        sudoku_maker=(304,),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", "says")
        says = "".join(str(table["says"]).split())
        if not re.fullmatch(r"([0-9]{2}){1,16}", says):
            raise PuzzleError(f'says: expected pairs of a count and a digit, like "1522", not {shown(says)}')
        for sign in says[1::2]:
            reader.number(sign, reader.digits.start, reader.digits.stop - 1)
        return cls(tuple(sorted(reader.cells(table["cells"]))), says)

    def forms(self, setup: Setup) -> Iterator[Form]:
        pairs = [(int(count), int(sign)) for count, sign in zip(self.says[::2], self.says[1::2], strict=True)]
        says = "holds " + listed(f"{NUMBERS[count]} {number}{'s' * (count != 1)}" for count, number in pairs)
        yield Quotas(map(digit, self.cells), [Quota.of(d, count, count) for count, d in pairs], says)

    def draw(self) -> Iterator[Shape]:
        yield Outline(self.cells, f'"{self.says}"')
