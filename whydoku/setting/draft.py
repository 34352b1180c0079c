"""A puzzle in the making, and what the drafts of several rulesets share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from random import Random
from typing import Any, ClassVar, Self

from whydoku.deductions.support.arithmetic import sets_of
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.geometry import Board, Cell, Cells, Grid, bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.terms import digit
from whydoku.prover import Formula

Data = dict[str, Any]
Digits = tuple[int, ...]
"""The digit in each cell."""


class Draft:
    """A solution with some clues that are true of it. It never changes: each edit makes another."""

    only_adds: ClassVar[bool] = True
    """Whether `helped` keeps all that was deduced before, unless it changes the solution."""
    offers: ClassVar[int] = 1
    """How many helps to compare each time. More cost time and leave fewer givens."""

    def data(self) -> Data:
        """The puzzle file's contents, answers and all."""
        raise NotImplementedError

    def helped(self, stuck: State, rng: Random) -> Self | None:
        """A draft that should take a solver further than this state, or None to give up on it."""
        raise NotImplementedError

    def shaken(self, rng: Random) -> Self | None:
        """For a draft that is lean and still too easy: one with a little more given, to cut another way."""
        return None

    def is_worthy(self) -> bool:
        """Whether a finished draft is a fair puzzle of its kind."""
        return True

    def cuts(self, rng: Random) -> Iterable[Callable[[Self], Self | None]]:
        """Edits that give less away, the most welcome first. One that no longer applies returns None."""
        raise NotImplementedError


def names(cells: Iterable[Cell]) -> str:
    """Cells as a puzzle file lists them."""
    return " ".join(map(str, cells))


def picture(grid: Grid, sign: Callable[[Cell], object]) -> str:
    """A picture as a puzzle file has it."""
    return "\n".join(" ".join(str(sign(cell)) for cell in row) for row in grid.rows)


def digit_picture(grid: Grid, digits: Digits, shown: Board = -1) -> str:
    """The picture of the digits in some cells."""
    return picture(grid, lambda cell: digits[cell] if shown >> cell & 1 else ".")


def shade_picture(grid: Grid, water: Board, shown: Board = -1) -> str:
    """The picture of the shading of some cells."""
    return picture(grid, lambda cell: ".#"[water >> cell & 1] if shown >> cell & 1 else "?")


def shuffled(items: Iterable[Any], rng: Random) -> list[Any]:
    """Items in a random order."""
    listed = list(items)
    rng.shuffle(listed)
    return listed


def empty_cells(state: State) -> Board:
    """The cells with no digit yet."""
    return state.view.grid.whole & ~mask_of(state.view.cells_in(state.placed))


def lean_at_random(formula: Formula, rng: Random) -> None:
    """Have the next search try a random option for each digit and layer."""
    view = formula.view
    for variable in view.variables_in(view.plain_mask):
        chosen, *others = shuffled(formula.of(variable.mask), rng)
        formula.prefer([chosen, *(-literal for literal in others)])


def digits_in(formula: Formula, solution: int) -> Digits:
    """The digits of a solution's mask."""
    return tuple(variable.options(solution)[0] for variable in formula.view.digit_variables)


def random_digits(grid: Grid, rng: Random) -> Digits:
    """A filled Sudoku grid."""
    formula = Formula(fog.start(build({"size": grid.width})).view)
    # Scattered digits keep the solver from filling in a pattern of its own.
    wishes = [formula.literal(digit(cell), rng.randint(1, grid.width)) for cell in shuffled(grid.cells, rng)]
    kept: list[int] = []
    for wish in wishes[: len(wishes) // 4]:
        if formula.solve([*kept, wish]):
            kept.append(wish)
    lean_at_random(formula, rng)
    model = formula.solve(kept)
    assert model is not None
    return digits_in(formula, formula.plain(model))


@cache
def shapes(grid: Grid, largest: int) -> list[Cells]:
    """Every side-connected set of two or more cells, up to a size."""
    found: list[Board] = []
    boards = [1 << cell for cell in grid.cells]
    for _ in range(largest - 1):
        boards = sorted({board | 1 << cell for board in boards for cell in bits(grid.grow(board) & ~board)})
        found += boards
    return [grid.cells_of(board) for board in found]


def different(digits: Digits, cells: Sequence[Cell]) -> bool:
    """Whether no digit repeats in these cells."""
    return len({digits[cell] for cell in cells}) == len(cells)


def tightness(grid: Grid, digits: Digits, cells: Sequence[Cell]) -> float:
    """How much a cage's total tells: 1 if one set of digits makes it, less if more do."""
    return 1 / len(sets_of((2 << grid.width) - 2, len(cells), sum(digits[cell] for cell in cells)))


def cage_entries(cages: Iterable[Cells], worth: Sequence[int]) -> Iterator[Data]:
    """Cages as a puzzle file lists them."""
    for cage in sorted(cages):
        yield {"cells": names(cage), "total": sum(worth[cell] for cell in cage)}
