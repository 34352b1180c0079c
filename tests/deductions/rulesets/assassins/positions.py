"""Positions under the contract rule, with cages written as "r1c2 r1c3 = 8"."""

from tests.proof import unproved
from tests.support import found, position


def caged(*cages, know="", rules=(), **data):
    entries = []
    for cage in cages:
        cells, _, total = cage.partition(" = ")
        entries.append({"cells": cells} | ({"total": int(total)} if total else {}))
    return position(know, rules=["sudoku", "contract-killer", *rules], cages=entries, **data)


def only(cell, digits):
    """The facts that leave a cell just these digits."""
    return " ".join(f"{cell}!={digit}" for digit in "123456789" if digit not in digits)


def after(state, *names):
    """The state once these techniques have nothing more to find."""
    while facts := {fact for name in names for fact in found(name, state)}:
        state = state.after(state.view.read(facts))
    return state


def stalled(*cages, **data):
    """A position in which each cage, taken alone, has shown all that it can."""
    alone = ("two-cell-cage", "living-cells", "living-digits", "cage-target", "living-target", "own-target")
    return after(caged(*cages, **data), *alone)


def proved(name, state):
    """What a technique concludes, after checking that each step's premises prove it."""
    assert unproved(state, [name]) == []
    return found(name, state)
