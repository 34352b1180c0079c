"""The ways in which a cage can carry out its contract. A set of them is an integer, one bit a filling."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cell, bits, lowest, mask_of
from whydoku.grid.rules.cages import Cage
from whydoku.grid.rules.contracts import Contract, Kills, living_count_as_digits, target
from whydoku.grid.state import State
from whydoku.grid.terms import life, value
from whydoku.grid.view import View, per_view

_MOST_REMEMBERED = 20_000


def denied(view: View, conclusions: Facts) -> int:
    """The candidates that must go for some conclusions to follow; for a contradiction, every bit."""
    if conclusions == CONTRADICTION:
        return CONTRADICTION
    wanted = conclusions & view.all
    for candidate in bits(conclusions >> view.size):
        wanted |= view.variable_of[candidate].mask ^ 1 << candidate
    return wanted


class Filling(NamedTuple):
    """Two living cells with their digits. The cage's other cells are dead, and may hold any other digits."""

    living: tuple[Cell, Cell]
    digits: tuple[int, int]
    target: Cell
    needs: int
    """The candidates of the cage's own cells and of its target note that it makes true."""
    rules_out: int


class Assassin:
    """A cage with every filling that its total allows."""

    def __init__(self, view: View, contract: Contract) -> None:
        self.view, self.clue, self.noun, self.cells = view, contract.cage, contract.noun, contract.cells
        self.board = mask_of(self.cells)
        self.note = view.variables[target(contract)]
        self._valued = living_count_as_digits(view.setup)
        self.total = contract.cage.total if self._valued else None
        """What its two living digits add up to, if that is known."""
        self.fillings = [
            self._filling(living, aim)
            for living in combinations(self.cells, 2)
            for aim in self.note.bit
            if self.total in (None, aim.row + aim.column + 2)
        ]
        self.every = (1 << len(self.fillings)) - 1
        self.using: dict[int, int] = {}
        """For each candidate, the fillings that need it."""
        self.aiming: dict[int, int] = {}
        """For each cell, the fillings that kill it."""
        self.suicidal = 0
        """The fillings that would kill one of their own living cells."""
        for index, filling in enumerate(self.fillings):
            for candidate in bits(filling.needs):
                self.using[candidate] = self.using.get(candidate, 0) | 1 << index
            self.aiming[filling.target] = self.aiming.get(filling.target, 0) | 1 << index
            self.suicidal |= (filling.target in filling.living) << index
        self.scope = mask_of(self.using)
        self.reach: Board = mask_of(self.aiming)
        """The cells that it could hit if nothing were known."""
        self.digits = view.in_cells(self.cells)
        self.lives = view.are(self.board, "alive") | view.are(self.board, "dead")
        # A value is worth a note only where another clue will read it.
        read = {cell for clue in view.setup.clues if not isinstance(clue, Cage) for cell in clue.cells}
        self._noted = [cell for cell in self.cells if cell in read and self._valued]
        self._fitting: dict[int, int] = {}
        self._outcomes: dict[int, tuple[int, Board]] = {0: (CONTRADICTION, 0)}

    def _filling(self, living: tuple[Cell, Cell], aim: Cell) -> Filling:
        view, digits = self.view, (aim.row + 1, aim.column + 1)
        worths = dict(zip(living, digits, strict=True))
        needs = self.note.bit[aim]
        rules_out = self.note.mask ^ needs | view.are(1 << aim, "dead")
        for cell in self.cells:
            options = [(life(cell), "alive" if cell in living else "dead")]
            options += [(value(cell), worths.get(cell, 0))] * self._valued
            for term, option in options:
                variable = view.variables[term]
                needs |= variable.bit[option]
                rules_out |= variable.mask ^ variable.bit[option]
        for cell, digit in worths.items():
            needs |= view.digit(cell, digit)
            rules_out |= view.conflicts[view.digit(cell, digit).bit_length() - 1]
        return Filling(living, digits, aim, needs, rules_out)

    def each(self, some: int) -> list[Filling]:
        """The fillings of a set."""
        return [self.fillings[index] for index in bits(some)]

    def pairs(self, some: int) -> list[tuple[Cell, Cell]]:
        """The pairs of cells that live in these fillings."""
        return list(dict.fromkeys(filling.living for filling in self.each(some)))

    def struck_by(self, facts: Facts) -> int:
        """The fillings that need a candidate which these facts rule out."""
        struck = 0
        for candidate in bits(facts & self.scope):
            struck |= self.using[candidate]
        return struck

    def fitting(self, known: Facts) -> int:
        """The fillings that its own cells and its target note allow."""
        key = known & self.scope
        found = self._fitting.get(key)
        if found is None:
            if len(self._fitting) > _MOST_REMEMBERED:
                self._fitting.clear()
            found = self._fitting[key] = self.every & ~self.struck_by(key)
        return found

    def aimed_at(self, cells: Board) -> int:
        """The fillings that kill one of these cells."""
        found = 0
        for cell in bits(cells & self.reach):
            found |= self.aiming[cell]
        return found

    def outcome(self, some: int) -> tuple[int, Board]:
        """The candidates that all of these fillings rule out, and the cells that any of them kills."""
        found = self._outcomes.get(some)
        if found is None:
            shared, targets = -1, 0
            for filling in self.each(some):
                shared &= filling.rules_out
                targets |= 1 << filling.target
            if len(self._outcomes) > _MOST_REMEMBERED:
                self._outcomes = {0: self._outcomes[0]}
            found = self._outcomes[some] = shared, targets
        return found

    def targets(self, some: int) -> Board:
        """The cells that these fillings kill."""
        return self.outcome(some)[1]

    def against(self, conclusions: Facts) -> int:
        """The fillings that must be impossible for these conclusions to follow."""
        wanted = denied(self.view, conclusions)
        return mask_of(index for index, filling in enumerate(self.fillings) if wanted & ~filling.rules_out)

    def conclusions(self, state: State, left: int, *, note: bool = False) -> Facts:
        """What is new about its cells and its target if only these fillings are left.

        The target note changes only once the target is settled, unless `note` is set.
        """
        if not left:
            return CONTRADICTION
        view = self.view
        shared, targets = self.outcome(left)
        new = shared & state.possible
        found = new & (self.digits | self.lives)
        for cell in self._noted:
            variable, lives = view.variables[value(cell)], view.variables[life(cell)].mask
            if new & variable.mask and not lives & (shared | state.known):
                for reading in view.readings(variable.term):
                    found |= 0 if reading.needs & (state.known | found) else new & reading.needs
        if not targets & (targets - 1):
            found |= new & (self.note.mask | view.are(targets, "dead"))
        elif note:
            found |= new & self.note.mask
        # With one living digit written in, the total gives the other, even if the pencil marks do too.
        by_total = self.total and not left & (left - 1) and self.fillings[lowest(left)].needs & state.placed
        for cell in self.cells if by_total or found & view.digit_mask else ():
            mask = view.digit_variables[cell].mask
            only = mask & ~shared
            if (new & mask or (by_total and not mask & state.placed)) and only.bit_count() == 1:
                found = found & ~view.conflicts[only.bit_length() - 1] | only << view.size
        return found


@per_view
def assassins(view: View) -> list[Assassin]:
    """The cages that are wholly in sight."""
    return [Assassin(view, clue) for clue in view.clues if isinstance(clue, Contract)]


@per_view
def all_in_sight(view: View) -> bool:
    """Whether there can be no cage but these, so that every dead cell is the target of one of them."""
    return all(form.complete for form in view.forms_of(Kills))
