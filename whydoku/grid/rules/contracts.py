"""Contracts: each cage's two living cells name a cell that dies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Scan
from whydoku.grid.geometry import Cell, Cells, Grid
from whydoku.grid.rules.cages import Cage
from whydoku.grid.terms import Answer, Note, Term, life, value


def target(cage: Clue) -> Term:
    """The cell that a cage kills."""
    return Term("target", cage.cells[0])


class Reads(Scan):
    """Exactly two of a cage's cells live, and spell its target. It reads their values, then the target."""

    def __init__(self, cage: Cage) -> None:
        size = len(cage.cells)

        def advance(living: tuple[int, ...], index: int, reading: Any) -> tuple[int, ...] | None:
            if index == size:
                return living if living == (reading.row + 1, reading.column + 1) else None
            living = (*living, reading) if reading else living
            if len(living) > 2 or len(living) + size - index - 1 < 2:
                return None
            return living if len(living) < 2 or cage.total in (None, sum(living)) else None

        total = "" if cage.total is None else f", which sum to {cage.total}"
        super().__init__([*map(value, cage.cells), target(cage)], advance, f"has two living cells{total}")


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
        yield Reads(self.cage)

    def _targets(self, setup: Setup) -> Cells:
        def spelt(cell: Cell) -> bool:
            return cell.row != cell.column and self.cage.total in (None, cell.row + cell.column + 2)

        # A total that no two digits make still needs an option, for `Reads` to reject.
        return tuple(filter(spelt, setup.grid.cells)) or (setup.grid.cells[1],)


@dataclass(frozen=True)
class Assassinations(Everywhere):
    kind = "contracts"

    @property
    def noun(self) -> str:
        return "the rule that each cage kills a cell of its own, and nothing else dies"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Kills(setup.grid, setup.of_kind(Cage), complete=setup.lit == setup.grid.whole)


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
