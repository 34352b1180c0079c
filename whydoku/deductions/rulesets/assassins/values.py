"""From what a cell is worth back to its digit, and to whether it lives."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.assassins import technique
from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.words import capital, predicate
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cell, lowest
from whydoku.grid.state import State
from whydoku.grid.terms import value
from whydoku.grid.view import View, per_view
from whydoku.rules.common.layers import life
from whydoku.rules.contract_killer import living_count_as_digits


class Masks(NamedTuple):
    """One cell's candidates."""

    cell: Cell
    digits: int
    values: int
    zero: int
    alive: int
    dead: int
    apart: int
    """How far each value's bit is above that of the same digit."""


@per_view
def _masks(view: View) -> list[Masks]:
    found = []
    for cell in view.grid.cells:
        digits, worth = view.digit_variables[cell], view.variables[value(cell)]
        lives, apart = view.variables[life(cell)].bit, lowest(worth.bit[1]) - lowest(digits.mask)
        found.append(Masks(cell, digits.mask, worth.mask, worth.bit[0], lives["alive"], lives["dead"], apart))
    return found


def _plain_values(view: View) -> bool:
    return living_count_as_digits(view.setup)


# Only with plain values do the fillings cover a cage's sum, so that is when cages are claimed.
@technique("value-and-digit", 1.6, when=_plain_values, quick=1, claims=["cage"])
def value_and_digit(state: State) -> Iterator[Step]:
    """A living cell is worth its digit and a dead one 0.

    So a living cell's digit is one of the values left to it, a cell that is not worth 0 lives, and a cell
    that cannot be worth any of its digits is dead.
    """
    view, known, possible = state.view, state.known, state.possible
    noted, every = known & view.value_mask, _masks(view)
    while noted:
        masks = every[view.cell_of(noted.bit_length() - 1)]
        noted &= ~masks.values
        _, digits, _, zero, alive, dead, apart = masks
        may_die, barred = not known & (dead | zero), known >> apart & digits
        living = 0 if known & alive else digits & possible & ~barred
        if not living:
            yield Step(alive if may_die else CONTRADICTION, _worthless, masks)
        elif not may_die and (found := (barred | dead) & possible):
            if found & digits and living.bit_count() == 1:
                found = found & dead | living << view.size
            yield Step(found, _worth_its_digit, masks)


def _not_living(state: State, masks: Masks, digits: int, subject: object) -> tuple[Facts, list[str]]:
    """Why a cell does not live with any of these digits: premises, and clauses on its value and digit."""
    view, cell = state.view, masks.cell
    # The note reads best as it was made, but of a placed digit only that one value matters.
    noted = digits & state.possible if state.placed & masks.digits else digits
    values = noted << masks.apart & state.known
    struck = digits & ~(values >> masks.apart)
    clauses = [f"{subject} {predicate(view, view.variables[value(cell)], values, 0)[0]}"] if values else []
    if struck:
        subject = "its digit" if values else subject
        clauses.append(f"{subject} {predicate(view, view.digit_variables[cell], struck, 0)[0]}")
    return values | struck, clauses


def _living(state: State, masks: Masks) -> tuple[Facts, str]:
    """Why a cell is not dead."""
    return (masks.dead, "lives") if state.known & masks.dead else (masks.zero, "is not worth 0")


def _worthless(state: State, conclusions: Facts, masks: Masks) -> Reason:
    cell, (lives, why) = masks.cell, _living(state, masks)
    if state.known & masks.alive:
        return Reason(f"{cell} is dead, but it {why}.", masks.alive | lives, cells=[cell])
    premises, clauses = _not_living(state, masks, masks.digits, cell)
    start = ", but ".join(clauses)
    if conclusions == CONTRADICTION:
        return Reason(f"{start}. Yet it {why}, so it is worth its digit.", premises | lives, cells=[cell])
    return Reason(f"{start}. A living cell is worth its digit, so {cell} is dead.", premises, cells=[cell])


def _worth_its_digit(state: State, conclusions: Facts, masks: Masks) -> Reason:
    view, cell, (lives, why) = state.view, masks.cell, _living(state, masks)
    start = f"{cell} {why}" + (", so it lives" if lives == masks.zero else "")
    if conclusions == masks.dead:
        return Reason(f"{start}.", lives, cells=[cell])
    premises, clauses = _not_living(state, masks, as_eliminations(view, conclusions) & masks.digits, "it")
    if placed := conclusions >> view.size:
        follows = f"is {view.option_of[lowest(placed)]}"
    else:
        worthless = premises >> masks.apart & masks.digits
        follows = predicate(view, view.digit_variables[cell], conclusions, worthless)[0]
    rest = f"{', and '.join(clauses)}, so it {follows}"
    return Reason(f"{start}: its digit is its value. {capital(rest)}.", premises | lives, cells=[cell])
