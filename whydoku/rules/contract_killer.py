"""Contracts: each cage's two living cells name a cell that dies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from whydoku.grid.clue import Clue, Everywhere, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Scan
from whydoku.grid.geometry import Cell, Grid, mask_of
from whydoku.grid.spelling import Ruleset, Spelling
from whydoku.grid.terms import Answer, Note, Term, digit, value
from whydoku.rules.cages import Cage
from whydoku.rules.common.layers import life
from whydoku.rules.common.partly_lit import Piece


def naming(cell: Cell) -> tuple[int, int]:
    """The digits that name a cell: its row, then its column."""
    return cell.row + 1, cell.column + 1


@lru_cache(maxsize=256)
def targets(grid: Grid, total: int | None = None) -> dict[tuple[int, ...], Cell]:
    """Each pair of digits that a cage's two living cells can hold, in reading order, and the cell it kills.

    The two differ, as a cage's digits do, and make its total if it has one.
    """
    named = {naming(cell): cell for cell in grid.cells}
    return {(a, b): cell for (a, b), cell in named.items() if a != b and total in (None, a + b)}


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
                return living if living == naming(reading) else None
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
        hit = {answer[target(cage)] for cage in self.cages}
        dead = {cell for cell in self.grid.cells if answer[life(cell)] == "dead"}
        matched = hit == dead if self.complete else hit <= dead
        return len(hit) == len(self.cages) and matched and dead <= set(targets(self.grid).values())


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

    def total(self, setup: Setup) -> int | None:
        """What its two living digits add up to, if that is known."""
        return self.cage.total if living_count_as_digits(setup) else None

    def notes(self, setup: Setup) -> Iterator[Note]:
        # A total that no two digits make still needs an option, for `Reads` to reject.
        cells = tuple(targets(setup.grid, self.total(setup)).values()) or (setup.grid.cells[1],)
        yield Note(target(self), cells, f"the target of {self.noun}")

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Reads(self.cage, living_count_as_digits(setup))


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
    spelling = Spelling(
        "rule",
        ruleset=Ruleset(
            (r"assassin|contract|\bhit ?m[ae]n", "cage", r"\brow|coordinate|target|living"),
            r"assassin|contract|living|alive|dead|kill(?!er)|target|victim|coordinate",
            "--rules contract-killer",
        ),
    )

    def validate(self, setup: Setup) -> None:
        if setup.digits.start != 1:
            raise PuzzleError("digits name rows and columns, so they must start at 1")

    def clues(self, setup: Setup) -> Iterator[Clue]:
        yield Assassinations()
        for cage in setup.of_kind(Cage):
            yield Contract(cage.cells, cage)
