"""What doublers and negators share: one in each house, and one on each digit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from typing import Any, ClassVar

from whydoku.grid.clue import Everywhere, Idea, Setup
from whydoku.grid.forms import (
    Count,
    Form,
    Scan,
)
from whydoku.grid.geometry import Cell
from whydoku.grid.lists import listed, plural
from whydoku.grid.reasoned import BROKEN, Point, Reasoned, Standing
from whydoku.grid.spelling import Wording
from whydoku.grid.terms import Layer, digit
from whydoku.rules.sudoku import Sudoku

MODIFIER = Idea(
    "one-modifier",
    1.8,
    "Each row, column, box and digit has one doubler or negator: the last place for it takes it, and no "
    "other can once it has one.",
)


class OneEach(Reasoned):
    """Its terms are every cell's digit, then every cell's option."""

    def __init__(self, setup: Setup, layer: Layer, called: str) -> None:
        self.cells, self.called, (self.off, self.on) = setup.grid.cells, called, layer.options
        self.houses = {house.noun: frozenset(house.cells) for house in Sudoku().clues(setup)}
        self._around = [[house for house in self.houses.items() if cell in house[1]] for cell in self.cells]
        # With more digits than rows some digit goes without.
        self.all_digits = len(setup.digits) == setup.grid.width
        parts: list[Form] = [
            Count(map(layer, sorted(cells)), self.on, 1, "") for cells in self.houses.values()
        ]
        parts += [self._once(layer, number) for number in setup.digits]
        super().__init__([*map(digit, self.cells), *map(layer, self.cells)], parts, "")

    def _once(self, layer: Layer, number: int) -> Scan:
        def advance(so_far: tuple[int, bool], index: int, reading: Any) -> tuple[int, bool] | None:
            count, holds_it = so_far
            if not index % 2:
                return count, reading == number
            count += holds_it and reading == self.on
            return (count, False) if count < 2 else None

        terms = [read(cell) for cell in self.cells for read in (digit, layer)]
        return Scan(terms, advance, "", start=(0, False), accepts=lambda end: end[0] >= self.all_digits)

    def points(self, standing: Standing) -> Iterator[Point]:
        options = standing.left[len(self.cells) :]
        maybe = frozenset(cell for cell in self.cells if self.on in options[cell])
        sure = frozenset(cell for cell in maybe if len(options[cell]) == 1)
        yield from self._in_houses(maybe, sure)
        yield from self._on_digits(standing, maybe, sure)

    def _are(self, cells: Iterable[Cell], option: str) -> dict[int, Set[Any]]:
        return {len(self.cells) + cell: {option} for cell in cells}

    def _in_houses(self, maybe: frozenset[Cell], sure: frozenset[Cell]) -> Iterator[Point]:
        for name, cells in self.houses.items():
            places, has = cells & maybe, f"{name} has one {self.called}"
            if not places:
                yield Point(BROKEN, f"{has}, and no place for it.")
            elif found := places & sure:
                if others := places - {min(found)}:
                    yield Point(self._are(others, self.off), f"{name} has only one {self.called}.")
            elif len(places) == 1:
                yield Point(self._are(places, self.on), f"{has}, and only {min(places)} is left for it.")
            else:
                for other, more in self._around[min(places)]:
                    if places <= more and (rest := more & maybe - cells):
                        words = (
                            f"{has}, in {listed(sorted(places), 'or')}, and that is the only one of {other}."
                        )
                        yield Point(self._are(rest, self.off), words, harder=0.8)

    def _on_digits(
        self, standing: Standing, maybe: frozenset[Cell], sure: frozenset[Cell]
    ) -> Iterator[Point]:
        left = standing.left
        for number in standing.every:
            places = sorted(cell for cell in maybe if number in left[cell])
            rule = (
                f"Just one {number} is a {self.called}"
                if self.all_digits
                else f"No two {plural(self.called)} are {number}"
            )
            if found := [cell for cell in places if cell in sure and len(left[cell]) == 1]:
                others = [cell for cell in places if cell != found[0]]
                follows = self._are((cell for cell in others if len(left[cell]) == 1), self.off)
                follows |= {
                    cell: left[cell] - {number} for cell in others if cell in sure and len(left[cell]) > 1
                }
                if follows:
                    yield Point(follows, f"{rule}.", harder=0.2)
            elif self.all_digits and len(places) < 2:
                follows = self._are(places, self.on) | {cell: {number} for cell in places}
                where = f"only {places[0]}" if places else "no cell"
                yield Point(follows or BROKEN, f"{rule}, and {where} can be both.", harder=1.2)


@dataclass(frozen=True)
class Modifiers(Everywhere):
    layer: ClassVar[Layer]
    """The usual option comes first."""

    idea = MODIFIER

    @property
    def noun(self) -> str:
        return f"the rule of one {self.kind} to each house and digit"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield OneEach(setup, self.layer, self.kind)


def modifier_wording(name: str, words: str) -> Wording:
    return Wording(
        rf"\b{name}s?\b",
        f"{name} {words} nine six exactly every hidden place value count purpose clue different set",
    )
