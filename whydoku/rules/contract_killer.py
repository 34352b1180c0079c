"""Contracts: each cage's two living cells name a cell that dies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Scan
from whydoku.grid.geometry import Cell, Cells, Grid, mask_of
from whydoku.grid.terms import Answer, Note, Term, digit, value
from whydoku.rules.cages import Cage
from whydoku.rules.common.layers import life
from whydoku.rules.common.partly_lit import Piece


def target(cage: Clue) -> Term:
    """The cell that a cage kills."""
    return Term("target", cage.cells[0])


def living_count_as_digits(setup: Setup) -> bool:
    """Whether a living cell is worth just its digit. A rule with doublers, say, makes it not so."""
    return all(layer is life for layer in setup.layers if layer.revalue)


def every_contract_known(setup: Setup) -> bool:
    """Whether each cage is known whole, and the dark has no room for another of two cells or more."""
    if any(piece.kind == Cage.kind for piece in setup.of_kind(Piece)):
        return False
    caged = mask_of(cell for cage in setup.of_kind(Cage) for cell in cage.cells)
    return all(area.bit_count() == 1 for area in setup.grid.areas(setup.grid.whole & ~setup.lit & ~caged))


class Reads(Scan):
    """Exactly two of a cage's cells live, and their digits spell its target.

    It reads each cell and then the target. With `by_value` a cell's value says all: 0, or else its digit.
    Otherwise it reads the cell's life and digit, and leaves the total to the cage's sum.
    """

    def __init__(self, cage: Cage, by_value: bool = True) -> None:
        size, total = len(cage.cells), cage.total if by_value else None

        def advance(living: tuple[int, ...], index: int, reading: Any) -> tuple[int, ...] | None:
            if index == size:
                return living if living == (reading.row + 1, reading.column + 1) else None
            living = (*living, reading) if reading else living
            if len(living) > 2 or len(living) + size - index - 1 < 2:
                return None
            return living if len(living) < 2 or total in (None, sum(living)) else None

        def by_digit(so_far: tuple[Any, ...], index: int, reading: Any) -> tuple[Any, ...] | None:
            if index == 2 * size:
                return advance(so_far, size, reading)
            if index % 2 == 0:
                return (*so_far, reading)
            return advance(so_far[:-1], index // 2, reading if so_far[-1] == "alive" else 0)

        terms = [read(cell) for cell in cage.cells for read in ((value,) if by_value else (life, digit))]
        says = "has two living cells" + ("" if total is None else f", which sum to {total}")
        super().__init__([*terms, target(cage)], advance if by_value else by_digit, says)


class Kills(Form):
    """These cages have different targets, all dead. If they are `complete`, nothing else is dead."""

    def __init__(self, grid: Grid, cages: list[Cage], complete: bool) -> None:
        self.grid, self.cages, self.complete = grid, cages, complete

    def holds(self, answer: Answer) -> bool:
        targets = {answer[target(cage)] for cage in self.cages}
        dead = {cell for cell in self.grid.cells if answer[life(cell)] == "dead"}
        diagonal = any(cell.row == cell.column for cell in dead)
        matched = targets == dead if self.complete else targets <= dead
        return len(targets) == len(self.cages) and matched and not diagonal


@dataclass(frozen=True)
class Contract(Clue):
    """What the rule adds to one cage. It is cited as the cage."""

    cage: Cage

    kind = "contract"

    @property
    def name(self) -> str:
        return self.cage.name

    @property
    def noun(self) -> str:
        return self.cage.noun

    def notes(self, setup: Setup) -> Iterator[Note]:
        yield Note(target(self), self._targets(setup), f"the target of {self.noun}")

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Reads(self.cage, living_count_as_digits(setup))

    def _targets(self, setup: Setup) -> Cells:
        total = self.cage.total if living_count_as_digits(setup) else None

        def spelt(cell: Cell) -> bool:
            return cell.row != cell.column and total in (None, cell.row + cell.column + 2)

        # A total that no two digits make still needs an option, for `Reads` to reject.
        return tuple(filter(spelt, setup.grid.cells)) or (setup.grid.cells[1],)


@dataclass(frozen=True)
class Assassinations(Everywhere):
    kind = "contracts"

    @property
    def noun(self) -> str:
        return "the rule that each cage kills a cell of its own, and nothing else dies"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Kills(setup.grid, setup.of_kind(Cage), complete=every_contract_known(setup))


class ContractKiller(Rule):
    name = "contract-killer"
    layer = life
    text = (
        "Every cage has exactly two living cells. In reading order their digits give a row and a column, and "
        "the cell there, the cage's target, is dead: it keeps its digit but has the value 0. No two cages "
        "have the same target, and every dead cell is a target."
    )

    def validate(self, setup: Setup) -> None:
        if setup.digits.start != 1:
            raise PuzzleError("digits name rows and columns, so they must start at 1")

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Assassinations()
        for cage in setup.of_kind(Cage):
            yield Contract(cage.cells, cage)
