"""XV Nurikabe VX. Few shadings admit any digits, so the SAT solver finds both at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from random import Random

from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.clue import Clue
from whydoku.grid.forms import Count
from whydoku.grid.geometry import Board, Cells, Grid, bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.terms import Term, digit, value
from whydoku.prover import Formula
from whydoku.prover.cnf import TooHard
from whydoku.rules.common.layers import shade
from whydoku.rules.common.xv import products, run_from
from whydoku.rules.v import V
from whydoku.rules.x import X
from whydoku.rules.xv_negative import Unmarked
from whydoku.setting.draft import (
    Data,
    Digits,
    Draft,
    digit_picture,
    digits_in,
    empty_cells,
    lean_at_random,
    names,
    shade_picture,
    shuffled,
)

_EFFORT = 150
_EFFORT_A_WISH = 15
_SHADES = 0.4
_KEYS = ("x", "v", "water_counts", "land_counts")

Entry = tuple[str, str]
"""A clue, as its key in a puzzle file and its entry there."""


@dataclass(frozen=True)
class XVNurikabe(Draft):
    grid: Grid
    digits: Digits
    water: Board
    due: tuple[Entry, ...]
    """The marks that the rules demand."""
    optional: tuple[Entry, ...]
    """Inequalities and counts."""
    givens: Board = 0
    shaded: Board = 0

    offers = 6

    def data(self) -> Data:
        grid, entries = self.grid, sorted(self.due + self.optional)
        data = _rules(grid, "xv-products") | {key: [text for k, text in entries if k == key] for key in _KEYS}
        data |= {
            "givens": self.givens and digit_picture(grid, self.digits, self.givens),
            "given_shading": self.shaded and shade_picture(grid, self.water, self.shaded),
            "solution": digit_picture(grid, self.digits),
            "solution_shading": shade_picture(grid, self.water),
        }
        return {key: entry for key, entry in data.items() if entry}

    def helped(self, stuck: State, rng: Random) -> XVNurikabe | None:
        unshaded, empty = stuck.maybe("water") & stuck.maybe("land"), empty_cells(stuck)
        shading = not empty or (unshaded and rng.random() < _SHADES)
        cells = [*bits(unshaded if shading else empty)]
        if not cells:
            return None
        # What is given spreads furthest from a cell with many clues.
        clues = Counter[int](cell for clue in stuck.view.setup.clues for cell in clue.cells[:2])
        cell = 1 << rng.choices(cells, [(clues[cell] + 0.5) ** 3 for cell in cells])[0]
        return (
            replace(self, shaded=self.shaded | cell) if shading else replace(self, givens=self.givens | cell)
        )

    def cuts(self, rng: Random) -> Iterator[Callable[[XVNurikabe], XVNurikabe | None]]:
        for cell in shuffled(bits(self.givens), rng):
            yield partial(XVNurikabe.without, givens=1 << cell)
        for cell in shuffled(bits(self.shaded), rng):
            yield partial(XVNurikabe.without, shaded=1 << cell)
        for entry in shuffled(self.optional, rng):
            yield partial(XVNurikabe.without, entry=entry)

    def without(self, givens: Board = 0, shaded: Board = 0, entry: Entry | None = None) -> XVNurikabe | None:
        """The draft less some givens or a clue, unless that was the last of its kind."""
        optional = tuple(other for other in self.optional if other != entry)
        if entry and all(key != entry[0] for key, _ in optional):
            return None
        return replace(self, optional=optional, givens=self.givens & ~givens, shaded=self.shaded & ~shaded)


def _rules(grid: Grid, *more: str) -> Data:
    return {"size": grid.width, "digits": f"0-{grid.width - 1}", "rules": ["sudoku", "digit-islands", *more]}


def _spellings(formula: Formula, edge: Cells) -> Iterator[tuple[Cells, list[int]]]:
    """Each product that an edge could start: its cells, and the literals of their digits."""
    run = run_from(formula.view.grid, edge)
    for spelt in products(formula.view.digits):
        if len(spelt) <= len(run):
            yield run[: len(spelt)], [formula.literal(digit(c), d) for c, d in zip(run, spelt, strict=False)]


def _markable(grid: Grid) -> Formula:
    """The formula of the filled grids in which every mark that is due joins cells of one shade."""
    formula = Formula(fog.start(build(_rules(grid))).view)
    water, alike = formula.layer("water"), {edge: formula.new() for edge in grid.edges}
    for (a, b), literal in alike.items():
        formula.add(-literal, -water[a], water[b])
        formula.add(-literal, water[a], -water[b])
        for number in formula.view.digits:
            for total in (5, 10):
                other = formula.literal(digit(b), total - number)
                formula.add(literal, -formula.literal(digit(a), number), -other)
        for cells, spelt in _spellings(formula, (a, b)):
            for index in range(len(cells) - 1):
                formula.add(alike[cells[index], cells[index + 1]], *(-each for each in spelt))
    return formula


def _count_wishes(formula: Formula, rng: Random) -> Iterator[list[int]]:
    """For each place outside the grid, that a W there is true, or else an L."""
    grid = formula.view.grid
    lines = [way for line in grid.rows + grid.columns for way in (line, line[::-1])]
    for line in shuffled(lines, rng):
        with formula.when(wish := formula.new()):
            formula.encode(Count(map(shade, line), rng.choice(shade.options), digit(line[0]), ""))
        yield [wish]


def _solution(grid: Grid, rng: Random) -> tuple[Digits, Board] | None:
    """Products and counts are rare by chance, so some are wished for, one at a time."""
    formula, granted = _markable(grid), list[int]()
    spellings = shuffled((spelt for edge in grid.edges for _, spelt in _spellings(formula, edge)), rng)
    lean_at_random(formula, rng)
    found = None
    for wishes, wanted in ((spellings, grid.width // 3 + 1), (_count_wishes(formula, rng), grid.width)):
        for wish in islice(wishes, 3 * wanted):
            with suppress(TooHard):
                if wanted and (model := formula.solve(granted + wish, _EFFORT_A_WISH if found else _EFFORT)):
                    found = (
                        digits_in(formula, formula.plain(model)),
                        model.mask(formula.layer("water")),
                    )
                    granted, wanted = granted + wish, wanted - 1
    return found


def _marks(grid: Grid, digits: Digits, water: Board) -> Iterator[tuple[Entry, bool]]:
    """Every true mark, and whether it is due."""
    setup = build(_rules(grid, "xv-products")).setup
    answer: dict[Term, object] = {value(cell): digits[cell] for cell in grid.cells}
    answer |= {shade(cell): "water" if water >> cell & 1 else "land" for cell in grid.cells}

    def true(clue: Clue) -> bool:
        return all(form.holds(answer) for form in clue.forms(setup))

    for a, b in grid.edges:
        if true(X((a, b))):
            yield ("x", names((a, b))), True
        elif true(V((a, b), a if a.column == b.column else None)):
            yield ("v", names((a, b))), not true(Unmarked((a, b)))


def _counts(grid: Grid, digits: Digits, water: Board) -> Iterator[Entry]:
    """Every true W and L."""
    for lines, sides in ((grid.rows, ("left r", "right r")), (grid.columns, ("top c", "bottom c"))):
        for number, line in enumerate(lines, 1):
            wet = (mask_of(line) & water).bit_count()
            for side, cell in zip(sides, (line[0], line[-1]), strict=True):
                if digits[cell] in (wet, len(line) - wet):
                    yield "water_counts" if digits[cell] == wet else "land_counts", f"{side}{number}"


def deal(grid: Grid, rng: Random) -> XVNurikabe | None:
    """A solution with every clue that is true of it."""
    if not (found := _solution(grid, rng)):
        return None
    marks = dict(_marks(grid, *found))
    optional = [*(mark for mark, due in marks.items() if not due), *_counts(grid, *found)]
    return XVNurikabe(grid, *found, tuple(mark for mark, due in marks.items() if due), tuple(optional))
