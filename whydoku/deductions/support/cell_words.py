"""Phrases about the cells of a board."""

from __future__ import annotations

from whydoku.deductions.support.words import counted, listed
from whydoku.grid.geometry import Board, Grid, lowest

MOST_LISTED = 12


def named(grid: Grid, board: Board, joint: str = "and") -> str:
    """Some cells by name, however many."""
    return listed(grid.cells_of(board), joint)


def spelt(grid: Grid, board: Board) -> str:
    """Some cells by name, or by their number and their ends if they are many."""
    cells = grid.cells_of(board)
    if len(cells) <= MOST_LISTED:
        return listed(cells)
    return f"the {counted(len(cells), 'cell')} from {cells[0]} to {cells[-1]}"


def any_of(grid: Grid, board: Board) -> str:
    """As `spelt`, for one or another: "r1c1 or r1c2"."""
    return named(grid, board, "or") if board.bit_count() <= MOST_LISTED else f"any of {spelt(grid, board)}"


def are(grid: Grid, board: Board, option: str) -> str:
    """A clause: "r1c1 is land", "r1c1 and r1c2 are land"."""
    return f"{spelt(grid, board)} {'is' if board.bit_count() == 1 else 'are'} {option}"


def they_are(board: Board, option: str) -> str:
    """A clause: "it is land", "they are land"."""
    return f"{'it is' if board.bit_count() == 1 else 'they are'} {option}"


def corners(grid: Grid, block: Board) -> str:
    """A rectangle by two opposite corners: "r1c1-r2c2"."""
    return f"{grid.cells[lowest(block)]}-{grid.cells[block.bit_length() - 1]}"
