"""Phrases about cages, their fillings and their targets."""

from __future__ import annotations

from whydoku.deductions.contracts.fillings import Assassin
from whydoku.deductions.contracts.prospects import Grounds
from whydoku.deductions.words import capital, either, listed, say
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cell
from whydoku.grid.state import State


def spelt(cell: Cell) -> str:
    """The digits that name a cell: "7, then 1"."""
    return f"{cell.row + 1}, then {cell.column + 1}"


def seen(state: State, grounds: Grounds) -> str:
    """The grounds as a clause."""
    view = state.view
    clauses = [say(view, grounds.facts)] if grounds.facts else []
    for bar in grounds.bars:
        if bar.rival:
            clauses.append(f"{bar.cell} is the target of {bar.rival.noun}")
        else:
            clauses.append(f"{bar.cell} lives" if bar.premises else f"{bar.cell} cannot name itself")
    return listed(clauses)


def upshot(state: State, grounds: Grounds, conclusions: Facts) -> str:
    """What a cage's grounds leave, and what follows."""
    cage: Assassin = grounds.cage
    known = f"{capital(seen(state, grounds))}. " if grounds.facts or grounds.bars else ""
    if conclusions == CONTRADICTION:
        return f"{known}That leaves {cage.noun} no two living cells."
    left = cage.each(grounds.left)
    ways = f" They read {either('-'.join(map(str, f.digits)) for f in left)}." if len(left) < 5 else ""
    return f"{known}Two cells of {cage.noun} live.{ways} So {say(state.view, conclusions)}."
