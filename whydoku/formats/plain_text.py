"""Plain text: one grid, a puzzle on each line, or grids one below another."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from whydoku.formats import classic, sheets, tools
from whydoku.formats.classic import Line
from whydoku.formats.entry import Entry, Options
from whydoku.formats.limits import PUZZLE_CHARACTERS, PUZZLE_LINES, excerpt, too_long
from whydoku.formats.single import LINK, TOML, entry_at, from_line, from_rows, from_toml, place_in
from whydoku.formats.tools import pairs
from whydoku.grid.errors import PuzzleError

if TYPE_CHECKING:
    pass

# Enough for one ruled 16x16 grid with its heading; anything longer is a collection.
GRID_LINES = 100


def has_content(line: str) -> bool:
    return bool(text := line.strip()) and not text.startswith(("#", "//", "```"))


def numbered_lines(lines: Iterable[str]) -> Iterator[Line]:
    """The lines that are not blank. A row of empty cells between tabs is not."""
    length = last = 0
    for number, line in enumerate(lines, 1):
        if (length := length + len(line)) > PUZZLE_CHARACTERS or number > last + PUZZLE_LINES:
            raise too_long(f"the puzzle from line {last + 1}")
        if not line.isspace() or "\t\t\t" in line:
            length, last = 0, number
            yield number, line


def entries_in(name: str, lines: Iterator[str], options: Options) -> Iterator[Entry]:
    """One grid; failing that, a grid or a link on each line; failing that, grids one after another."""
    numbered = pairs.rejoined(numbered_lines(lines))
    head: list[Line] = []
    length = 0
    for line in numbered:
        head.append(line)
        if (length := length + len(line[1])) > PUZZLE_CHARACTERS:
            raise too_long()
        if "nurikabe" in options.rules and len(head) <= GRID_LINES and _is_cells(line):
            continue  # a row may be as long as a small Sudoku
        if len(head) > GRID_LINES or _stands_alone(line[1], smallest=17):
            yield from _collection(name, head, numbered, options)
            return
    if any(re.match(TOML, text) for _, text in head[1:]) and not any(map(_is_cells, head)):
        text = dict(head)
        whole = "".join(text.get(number, "\n") for number in range(1, head[-1][0] + 1))
        yield entry_at(name, partial(from_toml, whole, options), options)
        return
    grid = entry_at(name, partial(from_rows, head, options), options)
    if "nurikabe" in options.rules or "islands" in grid.data:
        yield grid
        return
    # A line of 16 cells is a 4x4 grid or a row of a 16x16 one, and only its digits can tell which.
    alone = [text for _, text in head if _stands_alone(text)]
    large = sum(bool(re.search("[5-9A-Pa-p]", "".join(classic.cells_on_line(text) or ()))) for text in alone)
    if grid.error is None and (large or len(alone) < 16):
        yield grid
    elif len(alone) == 1 or len(alone) > 2 * large or _stacked(head):
        yield from _collection(name, head, iter(()), options)
    else:
        yield grid


def _collection(name: str, head: list[Line], rest: Iterator[Line], options: Options) -> Iterator[Entry]:
    if size := _stacked(head):
        yield from _stack(name, chain(head, rest), size, options)
        return
    if not any(_stands_alone(text) for _, text in head):
        raise PuzzleError(f"found no grid of 4x4 to 16x16, and no link, in the first {head[-1][0]} lines")
    start = next(index for index, line in enumerate(head) if _stands_alone(line[1]) or _is_cells(line))
    title = classic.heading([text for _, text in head[:start]])
    notes = tuple(
        f"took line {number} as a heading: {excerpt(text.strip())}"
        for number, text in head[:start]
        if has_content(text)
    )
    columns = _columns([text for _, text in head[:start] if has_content(text)], head[start][1])
    for number, text in chain(head[start:], rest):
        if has_content(text) and text.strip(",;\t\n ") and not classic.is_ruling(text):
            parse = partial(_row, columns, text, options) if columns else partial(from_line, text, options)
            entry = entry_at(place_in(name, f"line {number}"), parse, options)
            if entry.error is None and not entry.guessed and "author" in title:
                entry = entry._replace(data={"author": title["author"], **entry.data})
            yield entry._replace(notes=notes + entry.notes)
            notes = ()


def _columns(above: list[str], first: str) -> sheets.Header | None:
    """The header over a collection, if it has one that fits its first row."""
    with suppress(PuzzleError):
        if above and (header := sheets.header(above[-1])) and header.delimiter in first:
            if re.search("(?i)solution|answer", above[-1]):
                return header
            text = header.row(first)[0]
            if _stands_alone(text) or (len(text) > 16 and classic.looks_like_cells(text)):
                return header
    return None


def _row(columns: sheets.Header, line: str, options: Options) -> Entry:
    text, about = columns.row(line)
    entry = from_line(text, options)
    return entry._replace(data=about | entry.data)


def _stands_alone(text: str, smallest: int = 16) -> bool:
    """Whether a line is a whole puzzle. One of 16 cells might also be a row of a 16x16 grid."""
    if not has_content(text) or classic.is_ruling(text):
        return False
    if (
        re.match(LINK, text)
        or text.lstrip().startswith('{"')
        or tools.reader_of(text)
        or pairs.grids_on(text)
    ):
        return True
    later = (field for field in re.split("[,;\t]", text[:4000])[1:12] if len(field) > 40)
    if any(re.match(LINK, field) or (not field.isdigit() and tools.reader_of(field)) for field in later):
        return True
    cells = classic.cells_on_line(text.strip("\n")) or ()
    if cells and classic.is_row_of_marks(text):
        return False
    return len(cells) >= smallest and (len(cells) > 25 or smallest == 16)


def _is_cells(line: Line) -> bool:
    return has_content(line[1]) and not classic.is_ruling(line[1]) and classic.looks_like_cells(line[1])


def _stacked(head: list[Line]) -> int:
    """9 if these lines start several 9x9 grids, one below another; otherwise 0."""
    rows = [re.sub(r"[\s|]", "", line[1]) for line in head if _is_cells(line)]
    return 9 if len(rows) >= 18 and all(len(row) == 9 for row in rows[:9]) else 0


def _stack(name: str, lines: Iterator[Line], size: int, options: Options) -> Iterator[Entry]:
    block: list[Line] = []
    rows = 0
    for line in chain(lines, [(0, "end")]):
        is_row = _is_cells(line)
        if rows == size or (rows and not is_row and not classic.is_ruling(line[1])):
            yield entry_at(place_in(name, f"line {block[0][0]}"), partial(from_rows, block, options), options)
            block, rows = [], 0
        block = [*block[-GRID_LINES:], line]
        rows += is_row
