"""What kind of house a group is, and what to call several."""

from __future__ import annotations

from collections.abc import Iterable

from whydoku.deductions.support.words import listed
from whydoku.grid.clue import Clue
from whydoku.rules.sudoku import House

LINES = ("row", "column")


def house_shape(clue: Clue) -> str:
    """Whether a clue is a "row", "column", "box" or "region"; empty if it is none of those."""
    return clue.shape if isinstance(clue, House) else ""


def is_line(clue: Clue) -> bool:
    """Whether a clue is a row or a column."""
    return house_shape(clue) in LINES


def houses_named(clues: Iterable[Clue], *, in_a_run: bool = False) -> str:
    """Houses of one shape as "boxes 1, 4 and 7", or lines `in_a_run` as "rows 1 to 3"."""
    given = list(clues)
    numbers, shape = [clue.number for clue in given if isinstance(clue, House)], house_shape(given[0])
    if len(numbers) < 2:
        return listed(clue.noun for clue in given)
    run = in_a_run and len(numbers) > 2 and shape in LINES
    which = f"{numbers[0]} to {numbers[-1]}" if run else listed(numbers)
    return f"{shape}{'es' if shape == 'box' else 's'} {which}"
