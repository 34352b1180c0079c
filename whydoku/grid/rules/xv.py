"""X and V marks: the usual sums, and the products, inequalities and shades of `xv-products`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from whydoku.grid.clue import RULES, Clue, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Relation, Scan, Sum
from whydoku.grid.geometry import Board, Cell, Cells, Grid
from whydoku.grid.reader import Reader
from whydoku.grid.shapes import Mark, Shape
from whydoku.grid.terms import shade, value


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


def _has_shading(setup: Setup) -> bool:
    return any(RULES[name].layer is shade for name in setup.rules)


def _same_shade(pair: Cells) -> Form:
    return Relation(map(shade, pair), lambda a, b: a == b, "gives its two cells one shade")


class _Spelt(NamedTuple):
    """A run, as far as it has been read."""

    ten: bool
    length: int
    """Of the product; 0 once a cell has failed to spell it."""
    due: tuple[int, ...]

    @property
    def product(self) -> int:
        """How many cells spell the product, once the whole run is read: 0 if they do not."""
        return 0 if self.due else self.length


def _spell(so_far: Any, index: int, worth: int) -> Any:
    if index == 0:
        return worth
    if index == 1:
        due = spelling(so_far * worth)
        return _Spelt(so_far + worth == 10, len(due), due)
    ten, length, due = so_far
    return _Spelt(ten, length, due[1:]) if due[:1] in ((), (worth,)) else _Spelt(ten, 0, ())


def _sum_or_product(run: Cells) -> Form:
    says = "must sum to 10 or spell its product"
    return Scan(map(value, run), _spell, says, accepts=lambda spelt: bool(spelt.ten or spelt.product))


def _no_product(run: Cells, says: str) -> Form:
    return Scan(map(value, run), _spell, says, accepts=lambda spelt: not spelt.product)


def _product_shades(run: Cells) -> Form:
    def advance(so_far: Any, index: int, reading: Any) -> Any:
        if index < len(run):
            return _spell(so_far, index, reading)
        if index == len(run):
            return (so_far.product + 1, reading) if so_far.product else (0, None)
        tied, first = so_far
        return (0, None) if not tied else (tied - 1, first) if reading == first else None

    return Scan([*map(value, run), *map(shade, run)], advance, "gives its pair and any product one shade")


@dataclass(frozen=True)
class EdgeMark(Clue):
    """A sign between two adjacent cells, which are in reading order."""

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        return cls(reader.edge(entry))

    @property
    def noun(self) -> str:
        return f"the {self.kind.upper()} between {self.cells[0]} and {self.cells[1]}"

    def draw(self) -> Iterator[Shape]:
        yield Mark(self.cells, self.kind.upper())

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        if any(lit >> cell & 1 for cell in self.cells):
            yield self


@dataclass(frozen=True)
class X(EdgeMark):
    kind, key = "x", "x"

    def meaning(self, setup: Setup) -> str:
        if "xv-products" not in setup.rules:
            return "Two cells joined by an X sum to 10."
        shades = " The pair and any product cells are all water or all land." * _has_shading(setup)
        return (
            "Two cells joined by an X sum to 10, or their product is spelled by the next one or two cells "
            f"(rightward or downward), or both.{shades}"
        )

    def forms(self, setup: Setup) -> Iterator[Form]:
        if "xv-products" not in setup.rules:
            yield Sum(self.cells, 10)
            return
        run = run_from(setup.grid, self.cells)
        yield _sum_or_product(run)
        if _has_shading(setup):
            yield _same_shade(self.cells)
            if len(run) > 2:
                yield _product_shades(run)


@dataclass(frozen=True)
class V(EdgeMark):
    greater: Cell | None = None
    """The cell at its open end, if it points at a cell."""

    kind, key = "v", "v"

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        sign = next((sign for sign in "<>" if isinstance(entry, str) and sign in entry), None)
        if "xv-products" not in reader.rules:
            if sign:
                raise PuzzleError("a turned V needs the rule 'xv-products'")
            return cls(reader.edge(entry))
        a, b = reader.edge(entry.replace(sign, " ") if sign else entry)
        if sign:
            return cls((a, b), reader.cells(entry.replace(sign, " "))[sign == "<"])
        return cls((a, b), a if a.column == b.column else None)

    def meaning(self, setup: Setup) -> str:
        if "xv-products" not in setup.rules:
            return "Two cells joined by a V sum to 5."
        shades = " The pair is all water or all land." * _has_shading(setup)
        return (
            "Two cells joined by a V sum to 5, or the cell at its open end is the greater, or both. An "
            f"upright V between side-by-side cells points at neither, so it is a sum.{shades}"
        )

    def forms(self, setup: Setup) -> Iterator[Form]:
        if self.greater is None:
            yield Sum(self.cells, 5)
        else:
            high, low = sorted(self.cells, key=lambda cell: cell != self.greater)
            says = f"must sum to 5 or have {high} the greater"
            yield Relation([value(high), value(low)], lambda a, b: a + b == 5 or a > b, says)
        if "xv-products" not in setup.rules:
            return
        # A product would have taken the edge for its X.
        run = run_from(setup.grid, self.cells)
        if len(run) > 2:
            yield _no_product(run, "is no X, so spells no product")
        if self.greater is not None:
            says = "is no X, so cannot sum to 10"
            yield Relation(map(value, self.cells), lambda a, b: a + b != 10, says)
        if _has_shading(setup):
            yield _same_shade(self.cells)

    def draw(self) -> Iterator[Shape]:
        a, b = self.cells
        stacked = a.column == b.column
        signs = {None: "V", a: "V" if stacked else ">", b: "^" if stacked else "<"}
        yield Mark(self.cells, signs[self.greater])


@dataclass(frozen=True)
class Unmarked(Clue):
    """An edge seen to have neither X nor V, where all of them are given."""

    kind = "unmarked"

    @property
    def noun(self) -> str:
        return f"the unmarked edge between {self.cells[0]} and {self.cells[1]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Relation(map(value, self.cells), lambda a, b: a + b not in (5, 10), "cannot sum to 5 or 10")
        run = run_from(setup.grid, self.cells)
        if "xv-products" in setup.rules and len(run) > 2:
            yield _no_product(run, "cannot spell its product")


class XVNegative(Rule):
    name = "xv-negative"
    text = "Every sum of 10 has its X, and every sum of 5 its V."

    def clues(self, setup: Setup) -> Iterator[Clue]:
        marked = {clue.cells for clue in setup.clues if isinstance(clue, X | V)}
        for a, b in setup.grid.edges:
            if (a, b) not in marked and setup.lit & (1 << a | 1 << b):
                yield Unmarked((a, b))


class XVProducts(XVNegative):
    name = "xv-products"
    text = (
        "Every sum of 10 and every product has its X, and every sum of 5 its V; where both are due the X "
        "stands alone. Inequalities need no mark."
    )
