"""Classic games as solvers save them. Sources: sudocue.net/fileformats.php, and HoDoKu's library format."""

import re
from collections.abc import Sequence

from whydoku.formats import classic
from whydoku.formats.classic import Line
from whydoku.formats.entry import Data, Entry, Options
from whydoku.formats.progress import Progress
from whydoku.formats.tools import grids
from whydoku.formats.tools.grids import Written
from whydoku.grid.errors import PuzzleError


def hodoku(text: str, _: Options) -> Entry:
    """The grid, with `+` before a player's digit; then struck candidates, each as digit, row and column."""
    grid, _colon, rest = re.sub(r"^:[\w-]*:\w*:", "", text).partition(":")
    struck = rest.partition(":")[0].split()
    if odd := [each for each in struck if not re.fullmatch("[1-9]{3}", each)]:
        raise PuzzleError(f"{odd[0][:9]!r} is not a struck candidate, such as 532 for a 5 in r3c2")
    cells = []
    for cell, (plus, mark) in enumerate(re.findall(r"(\+?)(.)", grid.replace(".", "0"))):
        left = [digit for digit in range(1, 10) if f"{digit}{cell // 9 + 1}{cell % 9 + 1}" not in struck]
        cells.append(Written(digit=int(mark)) if plus else Written(int(mark), centre=left))
    return grids.game(cells)


def marks_on_line(text: str, _: Options) -> Entry:
    """Nine characters a cell, with a dot or a 0 for each digit that is ruled out; or a word a cell."""
    if len(text) == 729 and not re.search("[ ,;]", text):
        return _marked([re.sub("[.0]", "", text[at : at + 9]) for at in range(0, 729, 9)])
    return _marked(re.split("[ ,;]+", text))


def pencil_marks(lines: Sequence[Line]) -> Entry | None:
    """A grid with each cell's candidates, if that is what these are. In .sdx, `u` marks a player's digit."""
    words = [re.findall(r"[^\s|,;:\"\u2502\u2551]+", text) for _, text in lines]
    places = [at for at, row in enumerate(words) if len(row) > 3 and all(map(_MARKS.fullmatch, row))]
    size, cells = len(places), [cell for at in places for cell in words[at]]
    if not 4 <= size <= 9 or sum(len(cell) > 1 for cell in cells) < (1 if "u" in "".join(cells) else 3):
        return None
    if any(len(words[at]) != size for at in places):
        return None
    entry = _marked(cells)
    above = [text for _, text in lines[: places[0]] if not classic.is_ruling(text)]
    notes = classic.ignored([line for line in lines[places[-1] + 1 :] if not classic.is_ruling(line[1])])
    return entry._replace(data=classic.heading(above) | entry.data, notes=(*entry.notes, *notes))


_MARKS = re.compile(r"u[1-9]|[1-9]{1,9}|[.0_]")


def _marked(words: Sequence[str]) -> Entry:
    size, cells = grids.side_of(len(words)), []
    for index, word in enumerate(words):
        digits = [int(mark) for mark in word.strip("u._0")]
        if max(digits, default=0) > size or not word:
            raise PuzzleError(f"{grids.named([index], size)}: {word!r} is not some of the digits 1 to {size}")
        if len(digits) == 1:
            cells.append(Written(digit=digits[0]) if "u" in word else Written(digits[0]))
        else:
            cells.append(Written(centre=digits))
    if sum(bool(cell.given) for cell in cells) >= {9: 17, 8: 14, 6: 8}.get(size, size):
        return grids.game(cells)
    # So few digits never make one solution: this is a Sukaku, whose marks are its clues.
    limited = [(index, cell.centre) for index, cell in enumerate(cells) if 0 < len(cell.centre) < size]
    marks = [{"cells": grids.named([index], size), "digits": digits} for index, digits in limited]
    return grids.game([cell._replace(centre=()) for cell in cells], pencil_marks=marks)


def with_state(entry: Entry, state: Data) -> Entry:
    """A puzzle with the digits that a later grid of it adds, as under a .sdk file's `[State]`."""
    if state["size"] != entry.data["size"]:
        raise PuzzleError("the saved state is not the size of the puzzle")
    progress = Progress()
    for index, (given, now) in enumerate(
        zip(entry.data["givens"].split(), state["givens"].split(), strict=True)
    ):
        if given == "." != now:
            row, column = divmod(index, state["size"])
            progress.cell(row, column, now)
    return progress.onto(entry)
