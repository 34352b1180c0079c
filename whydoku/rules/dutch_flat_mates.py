"""Dutch flat mates."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from whydoku.grid.clue import Clue, Idea, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import (
    Form,
    Scan,
)
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import either
from whydoku.grid.reasoned import Point, Reasoned, Standing, in_any
from whydoku.grid.spelling import Spelling, Wording
from whydoku.grid.terms import value

_MOST_CASES = 4
_MATES = ((-1, 1), (1, 9))
"""The step down to each mate of a 5, and its value."""


class Mated(Reasoned):
    """Down a column, each 5 has a 1 above it or a 9 below it."""

    def __init__(self, cells: Cells) -> None:
        def advance(last: str, _: int, worth: int) -> str | None:
            if last == "lone 5" and worth != 9:
                return None
            return "1" if worth == 1 else "lone 5" if worth == 5 and last != "1" else "other"

        terms, says = [*map(value, cells)], "needs a 1 right above its 5, or a 9 right below"
        super().__init__(terms, [Scan(terms, advance, says, accepts=lambda last: last != "lone 5")], says)

    def points(self, standing: Standing) -> Iterator[Point]:
        left = standing.left
        mates = {
            at: [
                (at + step, mate)
                for step, mate in _MATES
                if 0 <= at + step < len(left) and mate in left[at + step]
            ]
            for at, options in enumerate(left)
            if 5 in options
        }
        if lonely := [at for at in mates if not mates[at]]:
            others = {*standing.every} - {5}
            yield Point(
                dict.fromkeys(lonely, others), f"A 5 in {self.named(lonely, 'or')} could have neither."
            )
        for at, some in mates.items():
            if len(left[at]) == len(some) == 1:
                yield Point({some[0][0]: {some[0][1]}}, f"That leaves the 5 in {self.named([at])} one mate.")
        line = standing.together(range(len(left)))
        ways = [{at: 5, place: mate} for at, some in mates.items() for place, mate in some]
        alike = len({frozenset(way.values()) for way in ways}) == 1
        if standing.is_house(line) and ways and (alike or len(ways) <= _MOST_CASES):
            cases = [
                [
                    {way[at]} if at in way else options.difference(way.values())
                    for at, options in enumerate(left)
                ]
                for way in ways
            ]
            pairs = (
                f"{'-'.join(str(way[at]) for at in sorted(way))} from {self.named([min(way)])}"
                for way in ways
            )
            yield Point(in_any(cases), f"Reading down, that leaves {either(pairs)}.", [line], 0.5)


@dataclass(frozen=True)
class FlatMates(Clue):
    """A column."""

    kind = "flat-mates"
    example: ClassVar = {"rules": "sudoku dutch-flat-mates", "givens": "5........" + "\n........." * 8}
    idea = Idea(
        "flat-mates",
        2.2,
        "A 5 needs a 1 above it or a 9 below, so it cannot be where it can have neither, and "
        "where it can have "
        "only one it has that.",
    )

    @property
    def name(self) -> str:
        return f"{self.kind} {self.noun}"

    @property
    def noun(self) -> str:
        return f"column {self.cells[0].column + 1}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Mated(self.cells)


class DutchFlatMates(Rule):
    name = "dutch-flat-mates"
    text = "Every 5 has a 1 directly above it, or a 9 directly below it, or both."
    spelling = Spelling(
        "rule",
        "dutchflatmates",
        Wording(
            r"flat.?mate|\b5.{0,40}\b1 .{0,20}above.{0,30}\b9 .{0,20}below",
            "dutch flat mate flatmate every directly immediately above below both need doesnt live either",
        ),
        iss=("DutchFlatmates",),
    )

    def validate(self, setup: Setup) -> None:
        if 1 not in setup.digits or 9 not in setup.digits:
            raise PuzzleError("this needs the digits 1 to 9")

    def clues(self, setup: Setup) -> Iterator[Clue]:
        return map(FlatMates, setup.grid.columns)
