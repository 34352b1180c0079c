"""The only way from a puzzle to a state: through what is lit."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from whydoku.grid.clue import Clue, in_order
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, Cells, Grid, bits, mask_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.grid.view import View, view_of


@dataclass(frozen=True)
class Trigger(Clue):
    """Once all its cells hold their digits, it lights others. With any of these, nothing else lifts fog."""

    lights: Cells


def look(puzzle: Puzzle, lit: Board) -> View:
    """The view of a puzzle with these cells lit."""
    setup = puzzle.setup
    if lit != setup.grid.whole:
        seen = [piece for clue in setup.clues for piece in clue.seen(lit, setup.grid)]
        setup = setup._replace(clues=in_order(seen), lit=lit)
    return view_of(setup)


def visible_givens(puzzle: Puzzle, view: View) -> Facts:
    """The givens in lit cells."""
    shown = (
        view.variables[term].bit[option]
        for term, option in puzzle.givens.items()
        if view.lit >> term.cell & 1
    )
    return view.true(sum(shown)) | puzzle.ruled_out


def start(puzzle: Puzzle, lit: Board | None = None) -> State:
    """The state before any step, with the puzzle's own lights unless others are given."""
    view = look(puzzle, puzzle.lights if lit is None else lit)
    lamp = None if view.lit == view.grid.whole else partial(lit_by, puzzle)
    return State(view, 0, lamp).after(visible_givens(puzzle, view))


def glow(grid: Grid, cells: Board) -> Board:
    """What digits entered in these cells light: themselves and their eight neighbours."""
    return cells | mask_of(other for cell in bits(cells) for other in grid.around[cell])


def lit_by(puzzle: Puzzle, entered: Board, known: Board = 0) -> Board:
    """What correct digits entered in some cells light, if those of the `known` cells are in place too.

    A digit typed on a given lights that cell alone, as on SudokuPad.
    """
    givens = mask_of(term.cell for term in puzzle.givens if term.kind == "digit")
    if triggers := puzzle.setup.of_kind(Trigger):
        missing = ~(entered | known | givens)
        set_off = (each for each in triggers if mask_of(each.cells) & entered)
        return mask_of(c for each in set_off if not mask_of(each.cells) & missing for c in each.lights)
    return entered | glow(puzzle.setup.grid, entered & ~givens)


def lights_of(state: State, facts: Facts) -> Board:
    """The dark cells that the digits placed by these facts would light, in a state before or after them."""
    view = state.view
    if state.lamp is None or facts < 0 or not facts >> view.size:
        return 0
    entered, known = (mask_of(view.cells_in(placed)) for placed in (facts >> view.size, state.placed))
    return state.lamp(entered, known) & ~view.lit


def lift(puzzle: Puzzle, state: State, cells: Board) -> State:
    """The state once these cells are lit too."""
    if not cells:
        return state
    fresh = start(puzzle, state.view.lit | cells)
    return fresh.after(fresh.view.carry(state.known, state.view))
