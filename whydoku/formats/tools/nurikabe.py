"""A Nurikabe as a plain picture of its numbers."""

import re
from collections.abc import Sequence

from whydoku.formats import classic
from whydoku.formats.classic import Line, Rows
from whydoku.formats.entry import Data, Entry, Options
from whydoku.formats.limits import NURIKABE_SIDE, excerpt
from whydoku.grid.errors import PuzzleError

_EMPTY = frozenset(["", *"._-0*\u00b7"])


def islands(rows: Rows) -> Data:
    if max(len(rows), len(rows[0])) > NURIKABE_SIDE:
        raise PuzzleError(
            f"the grid is {len(rows)}x{len(rows[0])}: the limit is {NURIKABE_SIDE}x{NURIKABE_SIDE}"
        )
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if cell not in _EMPTY and not re.fullmatch(r"[0-9]{1,4}|\?", cell):
                raise PuzzleError(f"r{row}c{column}: {excerpt(cell)} is not a number, ? or an empty cell")
    picture = "\n".join(" ".join("." if cell in _EMPTY else cell for cell in row) for row in rows)
    return {"format": 1, "size": [len(rows), len(rows[0])], "rules": ["nurikabe"], "islands": picture}


def read(lines: Sequence[Line]) -> Entry:
    if len(lines) > 2 and re.fullmatch(r"\s*\d+[ x]+\d+\s*", lines[0][1]) and len(lines[1][1].split()) != 2:
        lines = lines[1:]  # the size
    rows, about, notes = classic.rectangle(lines)
    return Entry("", about | islands(rows), notes=tuple(notes))


def suspected(lines: Sequence[Line], sudoku: Entry, options: Options) -> Entry:
    """A grid tried as a Sudoku: as a Nurikabe if it can only be that, or with a note if it may be."""
    if options.rules or options.digits:
        return sudoku
    try:
        entry = read(lines)
    except PuzzleError:
        return sudoku
    height, width = entry.data["size"]
    numbers = {
        (row, column): int(cell)
        for row, cells in enumerate(entry.data["islands"].splitlines())
        for column, cell in enumerate(cells.replace("?", "1").split())
        if cell != "."
    }
    touching = any((row + 1, column) in numbers or (row, column + 1) in numbers for row, column in numbers)
    fills = height * width / 5 <= sum(numbers.values()) <= height * width * 0.7
    if touching or not fills or len(numbers) < 2 or min(height, width) < 4:
        return sudoku
    # A side with no boxes makes a Latin square, which needs a quarter of its cells given.
    latin = height in (5, 7, 11, 13) and len(numbers) < height * width // 4
    if sudoku.error or latin or max(numbers.values()) > height:
        note = "read as a Nurikabe, as it is no Sudoku with one solution; --rules sudoku says otherwise"
        return entry._replace(notes=(*entry.notes, note))
    return sudoku._replace(notes=(*sudoku.notes, "read as a Sudoku; for a Nurikabe, add --rules nurikabe"))
