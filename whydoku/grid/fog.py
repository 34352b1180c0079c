"""The only way from a puzzle to a state: through what is lit."""

from __future__ import annotations

from whydoku.grid.clue import in_order
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, Grid, bits, mask_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.grid.view import View, view_of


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
    return State(view).after(visible_givens(puzzle, view))


def glow(grid: Grid, cells: Board) -> Board:
    """What digits entered in these cells light: themselves and their eight neighbours."""
    return cells | mask_of(other for cell in bits(cells) for other in grid.around[cell])


def lights_of(view: View, facts: Facts) -> Board:
    """The dark cells that the digits placed by these facts would light."""
    if view.lit == view.grid.whole or facts < 0:
        return 0
    return glow(view.grid, mask_of(view.cells_in(facts & ~view.all))) & ~view.lit


def lift(puzzle: Puzzle, state: State, cells: Board) -> State:
    """The state once these cells are lit too."""
    if not cells:
        return state
    fresh = start(puzzle, state.view.lit | cells)
    return fresh.after(fresh.view.carry(state.known, state.view))
