"""Hidden skyscrapers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import (
    Form,
    Scan,
)
from whydoku.grid.geometry import Cells
from whydoku.grid.reasoned import Point, Reasoned, Standing, in_any
from whydoku.grid.spelling import Number, Spelling
from whydoku.grid.terms import value
from whydoku.rules.common.counted_line import CountedLine


class FirstHidden(Reasoned):
    """The first value that is not above the one before it is `height`."""

    def __init__(self, cells: Cells, height: int) -> None:
        def advance(last: Any, index: int, worth: int) -> Any:
            if last == "found":
                return last
            return worth if not index or worth > last else "found" if worth == height else None

        terms, self.height = [*map(value, cells)], height
        says = f"makes {height} the first height to be hidden"
        super().__init__(terms, [Scan(terms, advance, says, accepts=lambda last: last == "found")], says)

    def points(self, standing: Standing) -> Iterator[Point]:
        height, line = self.height, standing.together(range(len(self.terms)))
        left = [each - {height} for each in standing.left] if line else standing.left
        rising: list[frozenset[int]] = []
        cases = {}
        for at in range(1, len(left)):
            rising.append(frozenset(h for h in left[at - 1] if not rising or h > min(rising[-1])))
            if not rising[-1]:
                break
            before = [frozenset(h for h in rising[-1] if h >= height)]
            if before[0] and height in standing.left[at] and all(left[at + 1 :]):
                for heights in rising[-2::-1]:
                    before.append(frozenset(h for h in heights if h < max(before[-1])))
                cases[at] = [*before[::-1], frozenset({height}), *left[at + 1 :]]
        which = f"The only {height} of {standing.apart[line]}" if line else f"That {height}"
        words = f"{which} needs the cells before it to rise to {'more than' if line else 'at least'} {height}"
        words += f", which leaves it {self.named(cases, 'or')}." if cases else ", which leaves it no place."
        yield Point(in_any([*cases.values()]), words, [line] if line else [])


@dataclass(frozen=True)
class HiddenSkyscraper(CountedLine):
    kind, key, least, sign = "hidden-skyscraper", "hidden_skyscrapers", 0, "({})"
    short_noun = "the hidden skyscraper clue"
    rule = "A number outside is the first value from that side that is hidden by an earlier."
    example = ({"at": "left r1", "height": 7},)
    idea = Idea(
        "first-hidden",
        2.6,
        "The cells before the first hidden skyscraper rise, and end above it, which limits where it can be.",
    )
    spelling = Spelling("beside", number=Number("height"), iss=("HiddenSkyscraper",))

    @property
    def height(self) -> int:
        return self.number

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield FirstHidden(self.cells, self.number)
