"""From what a cell is worth back to its digit, and to whether it lives."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.contracts.assassin import denied
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.words import capital, say
from whydoku.grid.facts import CONTRADICTION, Facts, Variable
from whydoku.grid.rules.contracts import living_count_as_digits
from whydoku.grid.state import State
from whydoku.grid.terms import life, value
from whydoku.grid.view import View, per_view


@per_view
def _cells(view: View) -> list[tuple[Variable, int, int, int]]:
    """Each cell's value with its digits, its candidate for living and its candidate for dying."""
    return [
        (
            view.variables[value(cell)],
            view.digit_variables[cell].mask,
            *view.variables[life(cell)].bit.values(),
        )  # type: ignore[misc]
        for cell in view.grid.cells
    ]


def _as_digits(view: View, worth: Variable, values: int) -> int:
    """The digit candidates that match some of a cell's value candidates."""
    return (values & worth.mask) // worth.bit[1] << worth.cell * len(view.digits)


def _as_values(view: View, worth: Variable, digits: int) -> int:
    return (digits >> worth.cell * len(view.digits)) * worth.bit[1] & worth.mask


def _plain(view: View) -> bool:
    return living_count_as_digits(view.setup)


@technique("value-and-digit", 1.6, when=_plain, quick=1)
def value_and_digit(state: State) -> Iterator[Step]:
    """A living cell is worth its digit and a dead one 0.

    So a living cell's digit is one of the values left to it, a cell that is not worth 0 lives, and a cell
    that cannot be worth any of its digits is dead.
    """
    view, known, possible = state.view, state.known, state.possible
    for worth, digits, alive, dead in _cells(view) if known & view.value_mask else ():
        if not (gone := known & worth.mask):
            continue
        may_die = not known & dead and not gone & worth.bit[0]
        if may_die and known & alive:
            continue
        barred = _as_digits(view, worth, gone)
        living = 0 if known & alive else digits & possible & ~barred
        if not living:
            yield Step(alive if may_die else CONTRADICTION, _explain, worth)
        elif not may_die and (found := (barred | dead) & possible):
            if found & digits and not living & (living - 1):
                found = found & dead | living << view.size
            yield Step(found, _explain, worth)


def _explain(state: State, conclusions: Facts, worth: Variable) -> Reason:
    view, cell = state.view, worth.cell
    _, digits, alive, dead = _cells(view)[cell]
    zero = worth.bit[0]
    lives = dead & state.known or zero
    if conclusions == CONTRADICTION and state.known & alive:
        return Reason(f"{cell} is dead, but it cannot be worth 0.", alive | lives, cells=[cell])
    if conclusions == dead:
        return Reason(f"{cell} is not worth 0, so it lives.", zero, cells=[cell])

    if conclusions == CONTRADICTION or conclusions & alive:
        wanted = digits
    else:
        wanted = denied(view, conclusions) & digits
    marked = wanted & state.possible
    values = _as_values(view, worth, marked)
    # The note as it was made reads better than the part of it that is needed, unless the digit is known.
    if not state.placed & digits and _as_digits(view, worth, state.known) & wanted & ~marked:
        values = _as_values(view, worth, wanted) & state.known
    struck = wanted & ~_as_digits(view, worth, values)
    facts = [say(view, values)] if values else []
    if struck:
        facts.append(say(view, struck).replace(f"{cell} is", "its digit is", bool(values)))
    known = ", but ".join(facts)
    if conclusions == CONTRADICTION:
        why = "lives" if lives == dead else "is not worth 0"
        return Reason(
            f"{known}. Yet it {why}, so it must be worth its digit.", values | struck | lives, cells=[cell]
        )
    if conclusions & alive:
        return Reason(
            f"{known}. A living cell is worth its digit, so {cell} is dead.", values | struck, cells=[cell]
        )
    why = "lives" if lives == dead else "is not worth 0, so it lives"
    rest = f"{', and '.join(facts)}, so {say(view, conclusions & ~dead)}".replace(f"{cell} ", "it ")
    return Reason(
        f"{cell} {why}: its digit is its value. {capital(rest)}.", values | struck | lives, cells=[cell]
    )
