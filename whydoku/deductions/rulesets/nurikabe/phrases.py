"""Phrases about islands."""

from __future__ import annotations

from whydoku.deductions.techniques.connectivity.chart import first
from whydoku.deductions.techniques.connectivity.flow import spelt
from whydoku.grid.geometry import Board, Grid


def are(grid: Grid, cells: Board, shade: str) -> str:
    """ "r1c1 is land", "r1c1 and r1c2 are land"."""
    return f"{spelt(grid, cells)} {'is' if cells.bit_count() == 1 else 'are'} {shade}"


def they_are(cells: Board, shade: str) -> str:
    """ "it is land", "they are land"."""
    return f"{'it is' if cells.bit_count() == 1 else 'they are'} {shade}"


def any_of(grid: Grid, cells: Board) -> str:
    """ "r1c1", "r1c1 or r1c2"."""
    names = spelt(grid, cells)
    return f"any of {names}" if names.startswith("the") else names.replace(" and ", " or ")


def corners(grid: Grid, block: Board) -> str:
    """A 2x2 block by two opposite corners: "r1c1-r2c2"."""
    return f"{first(grid, block)}-{grid.cells[block.bit_length() - 1]}"
