"""What follows when both options of a two-option layer are each connected."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from whydoku.grid.forms import Connected, Form
from whydoku.grid.geometry import Cell, Cells, Grid


def connected_pairs(forms: Iterable[Form]) -> Iterator[tuple[Connected, Connected]]:
    """The forms that connect each option of one such layer."""
    found = {(f.layer, f.option): f for f in forms if isinstance(f, Connected)}
    for (layer, option), form in found.items():
        if layer.options[:-1] == (option,) and (other := found.get((layer, layer.options[1]))):
            yield form, other


def blocks(grid: Grid) -> list[tuple[Cell, Cell, Cell, Cell]]:
    """The cells of each 2x2 block, in reading order."""
    at, width = grid.cells, grid.width
    return [(c, at[c + 1], at[c + width], at[c + width + 1]) for row in grid.rows[:-1] for c in row[:-1]]


def border(grid: Grid) -> Cells:
    """The cells on the edge, clockwise from r1c1."""
    sides = (grid.rows[0], grid.columns[-1], grid.rows[-1][::-1], grid.columns[0][::-1])
    return tuple(dict.fromkeys(cell for side in sides for cell in side))
