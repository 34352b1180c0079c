"""The ways in which a cage can carry out its contract. A set of them is an integer, one bit a filling."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import combinations, product
from typing import NamedTuple

from whydoku.deductions.support.memory import Memory
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cell, bits, mask_of, union
from whydoku.grid.terms import value
from whydoku.grid.view import View
from whydoku.rules.common.layers import life
from whydoku.rules.contract_killer import Contract, living_count_as_digits, targets

_MOST_CAGES = 64
_MOST_REMEMBERED = 4000


class Filling(NamedTuple):
    """Two living cells with their digits. The cage's other cells are dead, and may hold any other digits."""

    living: tuple[Cell, Cell]
    digits: tuple[int, ...]
    target: Cell
    needs: int
    """The digits, lives and values of the cage's own cells that it makes true."""
    rules_out: int
    """Their rivals, the two digits in every cell that sees them, and the target's life."""

    def cell_with(self, digit: int) -> Cell:
        """The living cell that holds one of its digits."""
        return self.living[self.digits.index(digit)]


class Outcome(NamedTuple):
    """What a set of fillings has in common."""

    rules_out: int
    targets: Board
    """The cells that any of them kills."""


class Fillings:
    """Every filling of one cage, indexed. It speaks only of cells, so it outlasts a lifting of the fog."""

    def __init__(self, view: View, contract: Contract) -> None:
        self.each = list(_every_filling(view, contract))
        self.aiming: dict[int, int] = {}
        """For each cell, the fillings that kill it."""
        self.suicidal = 0
        """The fillings that would kill one of their own living cells."""
        self._using: dict[int, int] = {}
        for index, filling in enumerate(self.each):
            for candidate in bits(filling.needs):
                self._using[candidate] = self._using.get(candidate, 0) | 1 << index
            self.aiming[filling.target] = self.aiming.get(filling.target, 0) | 1 << index
            self.suicidal |= (filling.target in filling.living) << index
        self.scope = mask_of(self._using)
        self.struck: Memory[Facts, int] = Memory(_MOST_REMEMBERED, self._struck)
        """For some facts in its scope, the fillings that need a candidate which they rule out."""
        self.outcomes: Memory[int, Outcome] = Memory(_MOST_REMEMBERED, self._outcome)
        """What some fillings share. No fillings at all rule out everything."""

    def _struck(self, facts: Facts) -> int:
        return union(self._using[candidate] for candidate in bits(facts))

    def _outcome(self, some: int) -> Outcome:
        rules_out, hit = CONTRADICTION, 0
        for index in bits(some):
            rules_out &= self.each[index].rules_out
            hit |= 1 << self.each[index].target
        return Outcome(rules_out, hit)


def _every_filling(view: View, contract: Contract) -> Iterator[Filling]:
    valued = living_count_as_digits(view.setup)

    def worth(cell: Cell, digit: int) -> tuple[int, int]:
        """What a cell needs and rules out if it lives with this digit, or for 0 if it is dead."""
        needs = view.digit(cell, digit) if digit else 0
        rules_out = view.conflicts[needs.bit_length() - 1] if digit else 0
        for term, option in [(life(cell), "alive" if digit else "dead")] + [(value(cell), digit)] * valued:
            variable = view.variables[term]
            needs |= variable.bit[option]
            rules_out |= variable.mask ^ variable.bit[option]
        return needs, rules_out

    worths = {cell: [worth(cell, digit) for digit in (0, *view.digits)] for cell in contract.cells}
    named = targets(view.grid, contract.total(view.setup))
    for living, (digits, aim) in product(combinations(contract.cells, 2), named.items()):
        needs, rules_out = 0, view.are(1 << aim, "dead")
        for cell, options in worths.items():
            more_needs, more_out = options[digits[living.index(cell)] if cell in living else 0]
            needs |= more_needs
            rules_out |= more_out
        yield Filling(living, digits, aim, needs, rules_out)


_tables: Memory[Hashable, Fillings] = Memory(_MOST_CAGES)


def fillings_of(view: View, contract: Contract) -> Fillings:
    """A cage's fillings, shared between the views in which its cells have the same peers."""
    peers = tuple(view.conflicts[view.digit(cell, 1).bit_length() - 1] for cell in contract.cells)
    key = view.grid, view.digits, view.layers, contract, peers
    return _tables.get(key) or _tables.keep(key, Fillings(view, contract))
