"""From a cell back to the cages that could kill it."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.contracts.fillings import Assassin, all_in_sight, assassins
from whydoku.deductions.contracts.prospects import grounds, prospects
from whydoku.deductions.contracts.wording import spelt
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.words import say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cell, mask_of
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view


@per_view
def _diagonal(view: View) -> Board:
    return mask_of(cell for cell in view.grid.cells if cell.row == cell.column)


@technique("safe-diagonal", 1.0, quick=1)
def safe_diagonal(state: State) -> Iterator[Step]:
    """A cage's two digits differ, so no cage names a cell whose row and column have the same number."""
    yield Step(state.view.are(_diagonal(state.view), "alive"), _safe)


def _safe(state: State, conclusions: Facts) -> Reason:
    cells = state.view.cells_in(conclusions)
    text = f"A cage's two digits differ, so none can hit the main diagonal: {say(state.view, conclusions)}."
    return Reason(text, cells=cells)


@per_state
def _reached(state: State) -> tuple[Board, Board]:
    once = twice = 0
    for prospect in prospects(state):
        twice |= once & prospect.targets
        once |= prospect.targets
    return once, twice


def _misses(state: State, cell: Cell, but: Assassin | None = None) -> tuple[Facts, list[Clue]]:
    premises, clues = 0, []
    for cage in assassins(state.view):
        if cage is not but and cell in cage.aiming:
            why = grounds(state, cage, cage.aiming[cell])
            premises |= why.premises
            clues += why.clues
    return premises, clues


@technique("out-of-reach", 2.4, when=all_in_sight, quick=1, take="all")
def out_of_reach(state: State) -> Iterator[Step]:
    """Every dead cell is some cage's target, so a cell that no cage can hit lives."""
    view, dead = state.view, state.sure("dead")
    for cell in view.grid.cells_of(state.maybe("dead") & ~_reached(state)[0]):
        yield Step(CONTRADICTION if dead >> cell & 1 else view.are(1 << cell, "alive"), _unreached, cell)


def _unreached(state: State, conclusions: Facts, cell: Cell) -> Reason:
    premises, clues = _misses(state, cell)
    if conclusions == CONTRADICTION:
        text = f"{cell} is dead, but no cage can read {spelt(cell)}."
        return Reason(text, premises | state.view.are(1 << cell, "dead"), clues, [cell])
    return Reason(f"No cage can read {spelt(cell)}, so {cell} lives.", premises, clues, [cell])


@technique("only-suspect", 2.4, when=all_in_sight, quick=1)
def only_suspect(state: State) -> Iterator[Step]:
    """Every dead cell is some cage's target, so if just one cage can hit it, that cage does."""
    once, twice = _reached(state)
    lone = state.sure("dead") & once & ~twice
    for prospect in prospects(state):
        cage = prospect.cage
        if prospect.targets & (prospect.targets - 1):
            for cell in state.view.grid.cells_of(prospect.targets & lone):
                yield Step(cage.conclusions(state, prospect.left & cage.aiming[cell]), _suspect, cage, cell)


def _suspect(state: State, conclusions: Facts, cage: Assassin, cell: Cell) -> Reason:
    view = state.view
    premises, clues = _misses(state, cell, cage)
    why = grounds(state, cage, cage.against(conclusions), cage.aiming[cell])
    text = (
        f"{cell} is dead, so some cage reads {spelt(cell)}. Only {cage.noun} can: {say(view, conclusions)}."
    )
    premises |= why.premises | view.are(1 << cell, "dead")
    return Reason(text, premises, why.clues + clues, [cell, *cage.cells])
