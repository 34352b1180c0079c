"""Cells that count the different digits in an area."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import (
    Form,
    Scan,
)
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import listed
from whydoku.grid.reasoned import Point, Reasoned, Standing
from whydoku.grid.shapes import Mark, Outline, Shape
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import digit, value


class Variety(Reasoned):
    """The first value is how many different digits the other cells hold."""

    def __init__(self, cells: Cells) -> None:
        def advance(so_far: tuple[int, frozenset[int]], index: int, reading: int) -> Any:
            wanted, held = (so_far[0], so_far[1] | {reading}) if index else (reading, frozenset())
            return (wanted, held) if len(held) <= wanted < len(held) + len(cells) - index else None

        terms = [value(cells[0]), *map(digit, cells[1:])]
        says = f"makes {cells[0]} the number of different digits in its other cells"
        super().__init__(terms, [Scan(terms, advance, says)], says)

    def points(self, standing: Standing) -> Iterator[Point]:
        left, cells = standing.left, range(1, len(self.terms))
        known = frozenset(min(left[at]) for at in cells if len(left[at]) == 1)
        fresh = [at for at in cells if left[at] - known]
        pool = frozenset[int]().union(*left[1:])
        group = max(standing.apart, key=lambda group: len({*group} - {0}), default=())
        differ = [at for at in group if at]
        floors: list[tuple[int, frozenset[int], str, list[tuple[int, ...]]]] = [
            (max(1, len(known)), frozenset(known), f"They hold {listed(sorted(known)) or 'some digit'}", [])
        ]
        if len(differ) > 1:
            held = frozenset[int]().union(*(left[at] for at in differ))
            floors.append(
                (len(differ), held, f"{self.named(differ)} differ in {standing.apart[group]}", [group])
            )
        for least, held, why, apart in floors:
            yield Point(
                {0: {n for n in standing.every if n >= least}}, f"{why}, which makes at least {least}.", apart
            )
            if held and max(left[0]) == least:
                yield Point(
                    dict.fromkeys(cells, held), f"{why}, so no other digit can join them.", apart, 0.4
                )
        most = min(len(pool), len(known) + len(fresh))
        why = f"They can hold only {listed(sorted(pool))}"
        if most < len(pool):
            why = (
                f"Only {self.named(fresh)} can bring a new digit" if fresh else "No other digit can join them"
            )
            if min(left[0]) == most:
                yield Point({at: left[at] - known for at in fresh}, f"{why}, and each must.", harder=0.4)
        yield Point({0: {n for n in standing.every if n <= most}}, f"{why}, which makes at most {most}.")


@dataclass(frozen=True)
class DistinctCount(Clue):
    """The cell that counts comes first."""

    kind, key, short_noun = "distinct-count", "distinct_counts", "the count"
    rule = "A cell marked n counts the different digits in the cage that names it."
    example = ("r3c3 r1c1 r1c2 r1c3 r1c4",)
    idea = Idea(
        "different-digits",
        2.4,
        "An area has at least as many different digits as are known or share a house, and at most as many as "
        "its cells can bring.",
    )
    spelling = Spelling("table", iss=("CountDistinct",))

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        cells = tuple(reader.spelt(entry))
        counted = reader.cells([*map(str, cells[1:])])
        return cls((cells[0], *sorted(counted)))

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Variety(self.cells)

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells[:1], "n", "square", "#f3e3c3", 0.8)
        yield Outline(self.cells[1:], f"n={self.cells[0]}")
