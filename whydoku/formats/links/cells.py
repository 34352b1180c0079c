"""Cells as (row, column) from 0, as the sites place them. Row -1 and row `size` lie outside the grid."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import product
from math import isqrt

from whydoku.formats.limits import DRAWINGS, excerpt
from whydoku.grid.errors import PuzzleError

Cell = tuple[int, int]

_NAME = re.compile(r"(?i)r(-?[0-9]{1,3})c(-?[0-9]{1,3})")
_BLOCK = re.compile(rf"(?i)(?P<first>{_NAME.pattern[4:]})(?: ?- ?(?P<last>{_NAME.pattern[4:]}))?")


def cell_named(text: object) -> Cell:
    if not (match := _NAME.fullmatch(str(text).strip())):
        raise PuzzleError(f"{excerpt(text)} is not a cell")
    return int(match[1]) - 1, int(match[2]) - 1


def cells_named(names: str | Iterable[object]) -> list[Cell]:
    """In text, `r1c1-r2c3` is the block with those corners."""
    if not isinstance(names, str):
        return [cell_named(text) for text in names]
    cells: list[Cell] = []
    for match in _BLOCK.finditer(names):
        ends = zip(cell_named(match["first"]), cell_named(match["last"] or match["first"]), strict=True)
        rows, columns = (range(min(pair), max(pair) + 1) for pair in ends)
        if len(cells) + len(rows) * len(columns) > DRAWINGS:
            raise PuzzleError(f"too many cells in {excerpt(names)}: the limit is {DRAWINGS:,}")
        cells += product(rows, columns)
    return cells


def names(cells: Iterable[Cell]) -> str:
    return " ".join(f"r{row + 1}c{column + 1}" for row, column in cells)


def inside(cell: Cell, size: int) -> bool:
    return 0 <= cell[0] < size and 0 <= cell[1] < size


def all_cells(size: int) -> list[Cell]:
    return [(row, column) for row in range(size) for column in range(size)]


def box_of(cell: Cell, size: int) -> int:
    height = max(divisor for divisor in range(1, isqrt(size) + 1) if size % divisor == 0)
    return cell[0] // height * height + cell[1] // (size // height)


def boxes(size: int) -> list[list[Cell]]:
    return [[cell for cell in all_cells(size) if box_of(cell, size) == box] for box in range(size)]


def diagonals(size: int) -> dict[str, list[Cell]]:
    return {
        "diagonal-down": [(index, index) for index in range(size)],
        "diagonal-up": [(index, size - 1 - index) for index in range(size)],
    }


def ray(start: Cell, step: Cell, size: int) -> list[Cell]:
    """The cells after `start`, as far as the grid goes."""
    cells = []
    while inside(start := (start[0] + step[0], start[1] + step[1]), size):
        cells.append(start)
    return cells


def side_name(cell: Cell, size: int) -> str | None:
    """Such as "left r2", for a cell just outside a row or column."""
    row, column = cell
    if 0 <= row < size and column in (-1, size):
        return f"{'left' if column < 0 else 'right'} r{row + 1}"
    if 0 <= column < size and row in (-1, size):
        return f"{'top' if row < 0 else 'bottom'} c{column + 1}"
    return None


def areas(cells: Iterable[Cell], walls: Container[frozenset[Cell]] = ()) -> list[list[Cell]]:
    """The side-connected areas of `cells`, each in reading order."""
    left, found = set(cells), []
    while left:
        area = [min(left)]
        left.remove(area[0])
        for row, column in area:
            near = left & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
            near = {cell for cell in near if frozenset((cell, (row, column))) not in walls}
            left -= near
            area += near
        found.append(sorted(area))
    return found


def picture(cells: Sequence[object], width: int) -> str:
    return "\n".join(
        " ".join(map(str, cells[start : start + width])) for start in range(0, len(cells), width)
    )
