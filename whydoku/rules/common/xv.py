"""What X and V marks share: products, and how a run of cells spells one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from whydoku.grid.entries import Reader
from whydoku.grid.forms import Form, Relation, Scan
from whydoku.grid.geometry import Cells, Grid
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.terms import value
from whydoku.rules.common.layers import shade
from whydoku.rules.common.marks import Touching


def spelling(number: int) -> tuple[int, ...]:
    """A number's decimal digits, with no leading zero."""
    return (number,) if number < 10 else (*spelling(number // 10), number % 10)


def products(digits: range) -> list[tuple[int, ...]]:
    """Each product that a line of these digits can show: its factors, then the one or two that spell it."""
    runs = ((a, b, *spelling(a * b)) for a in digits for b in digits)
    return [run for run in runs if len(set(run)) == len(run) <= 4 and all(d in digits for d in run)]


def run_from(grid: Grid, pair: Cells) -> Cells:
    """A pair and the cells after it, two at most, that could spell its product."""
    a, b = pair
    down, right = b.row - a.row, b.column - a.column
    return (a, b, *grid.near(b, [(down, right), (2 * down, 2 * right)]))


def same_shade(pair: Cells) -> Form:
    return Relation(map(shade, pair), lambda a, b: a == b, "gives its two cells one shade")


class Spelt(NamedTuple):
    """A run, as far as it has been read."""

    ten: bool
    length: int
    """Of the product; 0 once a cell has failed to spell it."""
    due: tuple[int, ...]

    @property
    def product(self) -> int:
        """How many cells spell the product, once the whole run is read: 0 if they do not."""
        return 0 if self.due else self.length


def spell(so_far: Any, index: int, worth: int) -> Any:
    if index == 0:
        return worth
    if index == 1:
        due = spelling(so_far * worth)
        return Spelt(so_far + worth == 10, len(due), due)
    ten, length, due = so_far
    return Spelt(ten, length, due[1:]) if due[:1] in ((), (worth,)) else Spelt(ten, 0, ())


def no_product(run: Cells, says: str) -> Form:
    return Scan(map(value, run), spell, says, accepts=lambda spelt: not spelt.product)


@dataclass(frozen=True)
class EdgeMark(Touching):
    """A sign between two adjacent cells, which are in reading order."""

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        return cls(reader.edge(entry))

    @property
    def short_noun(self) -> str:
        return f"the {self.kind.upper()}"

    @property
    def noun(self) -> str:
        return f"{self.short_noun} between {self.cells[0]} and {self.cells[1]}"

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, self.kind.upper())
