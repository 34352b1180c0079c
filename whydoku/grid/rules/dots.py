"""Kropki dots, and the rules that give their absence a meaning."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Relation
from whydoku.grid.geometry import Board, Grid, mask_of
from whydoku.grid.reader import Reader
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.terms import value


def in_ratio(a: int, b: int, ratio: int) -> bool:
    """Whether one is so many times the other."""
    return a == b * ratio or b == a * ratio


def _times(ratio: int) -> str:
    return "double" if ratio == 2 else f"{ratio} times"


@dataclass(frozen=True)
class Dot(Clue):
    """A dot between two adjacent cells, which are in reading order."""

    @property
    def noun(self) -> str:
        return f"the {self.kind.replace('-', ' ')} between {self.cells[0]} and {self.cells[1]}"

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        if lit & mask_of(self.cells):
            yield self


@dataclass(frozen=True)
class WhiteDot(Dot):
    difference: int = 1

    kind, key = "white-dot", "white_dots"
    rule = "The values either side of a white dot differ by 1, or by the number in the dot."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", optional=["difference"])
        return cls(reader.edge(table["cells"]), reader.number(table.get("difference", 1)))

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = "joins consecutive values" if self.difference == 1 else f"joins values {self.difference} apart"
        yield Relation(map(value, self.cells), lambda a, b: abs(a - b) == self.difference, says)

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "" if self.difference == 1 else str(self.difference), "circle", size=0.25)


@dataclass(frozen=True)
class BlackDot(Dot):
    ratio: int = 2

    kind, key = "black-dot", "black_dots"
    rule = "Across a black dot one value is double the other, or as many times it as the dot says."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "cells", optional=["ratio"])
        return cls(reader.edge(table["cells"]), reader.number(table.get("ratio", 2), 1))

    def forms(self, setup: Setup) -> Iterator[Form]:
        says = f"makes one side {_times(self.ratio)} the other"
        yield Relation(map(value, self.cells), lambda a, b: in_ratio(a, b, self.ratio), says)

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, "" if self.ratio == 2 else str(self.ratio), "circle", "#000000", 0.25)


def _ratios(setup: Setup) -> list[int]:
    return sorted({dot.ratio for dot in setup.of_kind(BlackDot)}) or [2]


@dataclass(frozen=True)
class NoDot(Clue):
    """An edge seen to have no dot of either colour, where that rules something out."""

    kind = "no-dot"

    @property
    def noun(self) -> str:
        return f"the edge between {self.cells[0]} and {self.cells[1]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        apart = "non-consecutive" in setup.rules
        ratios = _ratios(setup) if "ratio-negative" in setup.rules else []

        def allowed(a: int, b: int) -> bool:
            return not (apart and abs(a - b) == 1) and not any(in_ratio(a, b, ratio) for ratio in ratios)

        banned = ["consecutive"] * apart + [f"in the ratio 1:{ratio}" for ratio in ratios]
        says = f"has no dot, so its sides are not {' or '.join(banned)}"
        yield Relation(map(value, self.cells), allowed, says)


class NonConsecutive(Rule):
    name = "non-consecutive"
    text = "Adjacent cells with no dot between them cannot hold consecutive values."

    def clues(self, setup: Setup) -> Iterator[Clue]:
        dotted = {dot.cells for dot in setup.of_kind(Dot)}
        for edge in setup.grid.edges:
            if edge not in dotted and setup.lit & mask_of(edge):
                yield NoDot(edge)


class RatioNegative(NonConsecutive):
    name = "ratio-negative"

    def meaning(self, setup: Setup) -> str:
        times = " or ".join(map(_times, _ratios(setup)))
        return f"Of two adjacent cells with no dot between them, neither is worth {times} the other."

    def validate(self, setup: Setup) -> None:
        if "fog" in setup.rules and _ratios(setup) != [2]:
            raise PuzzleError("under fog every black dot must have the ratio 2, as others could be hidden")
