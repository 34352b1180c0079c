"""Classic Sudoku as people type, paste and export it: on one line, or one row a line."""

import re
from collections.abc import Sequence
from itertools import takewhile
from math import isqrt
from operator import eq

from whydoku.formats.entry import Data, Options
from whydoku.formats.limits import SUDOKU_SIZES, excerpt
from whydoku.formats.sheets import counts_up
from whydoku.grid.errors import PuzzleError

Line = tuple[int, str]
Rows = list[list[str]]

_BLANKS = frozenset(["", *"._*?-xX\u00b7\u2022\u2013\u2014"])
_BARS = "|!\u2502\u2503\u2551"
_USUAL_SIZES = (9, 16, 6, 4, 12, 8)
_LONGEST_LINE = 4000
_DELIMITERS = "\t;,"
_FRAME = "\\s\"'\\[\\](){}" + _BARS


def from_line(text: str, options: Options) -> Data:
    """A grid on one line. A rating, a comment or the solution may follow it."""
    text = text.strip()
    if len(text) == 81 and not text.strip(".123456789") and not options.from_zero:
        return _puzzle(9, "\n".join(" ".join(text[start : start + 9]) for start in range(0, 81, 9)))
    cells = cells_on_line(text)
    if cells is None:
        first = text.split("\t")[0]
        if not looks_like_cells(first):
            raise PuzzleError(f"{excerpt(first)} is not a grid or a link")
        raise _not_square(1, len(_characters(first)))
    size = isqrt(len(cells))
    return _from_cells([cells[start : start + size] for start in range(0, len(cells), size)], options)


def cells_on_line(text: str) -> list[str] | None:
    """The cells of a whole grid written on this line, if it holds one."""
    if len(text) > _LONGEST_LINE:
        return None
    for field in re.split(r"""[\s,;:|#"']+""", text):
        if len(field) in (81, 256) and looks_like_cells(field):
            return list(field)
    first = text.split("\t")[0].partition(" #")[0]
    readings = [_fields(text, mark) for mark in _DELIMITERS if text.count(mark) >= 15]
    if not re.search("[,;]", first := first.rstrip(",; \n")):
        readings += [first.split(), _characters(first)]
    for cells in readings:
        size = isqrt(len(cells))
        square = size * size == len(cells) and size in SUDOKU_SIZES
        if square and max(map(len, cells)) <= 2 and looks_like_cells("".join(cells)):
            return cells
    return None


def looks_like_cells(text: str) -> bool:
    """Whether this is a try at writing cells, perhaps with a slip, and not words."""
    marks = _characters(re.sub("[,;]", "", text[:_LONGEST_LINE]))
    cells = sum(mark.isdigit() or mark in _BLANKS for mark in marks)
    letters = sum("A" <= mark <= "P" for mark in marks)
    if len(marks) >= 10 and cells + letters == len(marks) and (cells or len(set(marks)) == len(marks)):
        return True
    if len(marks) >= 100:
        cells += sum("A" <= mark.upper() <= "P" for mark in marks)
    return len(marks) >= 4 and cells >= 0.75 * len(marks)


def is_row_of_marks(text: str) -> bool:
    """Whether this is one row's candidates, cell by cell, though it may have the digits for a whole grid."""
    words = re.findall(r"[^\s|,;:\"\u2502\u2551]+", text[:_LONGEST_LINE])
    return 4 <= len(words) <= 9 and all(re.fullmatch("u?1?2?3?4?5?6?7?8?9?|[.0_]", word) for word in words)


def is_ruling(text: str) -> bool:
    """A line drawn between bands, such as `---+---+---`."""
    if not re.search("[-=\u2500-\u2501\u2550\u2013\u2014]{2}|- - -", text):
        return False
    return not re.search(r"\w|\.\s*\.", text)


def from_rows(lines: Sequence[Line], options: Options) -> tuple[Data, list[str]]:
    """A grid written one row a line, perhaps ruled or under a title; and notes on what was skipped."""
    body, delimiter, about, notes = _body(lines)
    rows = _delimited(body, delimiter) if delimiter else _spaced(body)
    edges = rows[0][1:], [row[0] for row in rows[1:]]
    if (
        len(rows) - 1 in _USUAL_SIZES
        and not rows[0][0]
        and any(map(counts_up, edges))
        and sum(map(eq, *edges)) > 2
    ):
        raise PuzzleError("the first row and column look like labels, but one of them does not count up")
    return {**about, **_from_cells(rows, options)}, notes


def rectangle(lines: Sequence[Line]) -> tuple[Rows, Data, list[str]]:
    """The cells of a grid of any shape, its title and author, and notes on what was skipped."""
    body, delimiter, about, notes = _body(lines, square=False)
    if delimiter:
        rows = [_fields(text, delimiter) for _, text in body]
    else:
        rows = [re.sub(f"[{_FRAME}]", " ", text).split() for _, text in body]
        if any(len(word) > 1 and not word.isdecimal() for row in rows for word in row) or len(rows[0]) == 1:
            rows = [_characters(text) for _, text in body]
    _width(body, rows)
    return rows, about, notes


def ignored(lines: Sequence[Line]) -> list[str]:
    return [f"ignored line {number}: {excerpt(text.strip())}" for number, text in lines if text.strip()]


def _body(lines: Sequence[Line], *, square: bool = True) -> tuple[list[Line], str | None, Data, list[str]]:
    """A grid's rows and their delimiter, with its heading and with notes on the lines below it."""
    for number, text in lines:
        if len(text) > _LONGEST_LINE:
            raise PuzzleError(f"line {number} is too long for a grid: the limit is 16x16")
    lines = _unruled(lines, square)
    delimiter = next((mark for mark in _DELIMITERS if sum(t.count(mark) >= 3 for _, t in lines) >= 3), None)
    if delimiter is None and sum(text.count("|") >= 8 for _, text in lines) >= 4:
        delimiter = "|"
    lines = _unlabelled(lines, delimiter)
    places = [index for index, (_, text) in enumerate(lines) if _is_row(text, delimiter)]
    if len(places) == 10 and re.fullmatch(r"\s*\d{1,6}\s*", lines[places[0]][1]):
        del places[0]  # A puzzle's number as its title.
    if not places:
        raise PuzzleError("found no puzzle: expected a puzzle file, a grid of digits or a link")
    # Empty rows may stand between the lines of a title.
    for at in range(places[0], places[-1]):
        filled = any(text.strip(',;"\t\n ') for _, text in (lines[each] for each in places if each < at))
        if at not in places and not filled:
            places = [each for each in places if each > at]
    above, below = lines[: places[0]], lines[places[-1] + 1 :]
    body = [
        line for line in lines[places[0] : places[-1] + 1] if _is_row(line[1], delimiter) or line[1].strip()
    ]
    for number, text in body:
        if not _is_row(text, delimiter):
            raise PuzzleError(f"line {number}: {excerpt(text.strip())} is not a row of the grid")
    return body, delimiter, heading([text for _, text in above]), ignored(below)


def _unruled(lines: Sequence[Line], square: bool) -> list[Line]:
    """The lines less the rulings. Where a dash is an empty cell, a row of just dashes may be no ruling."""
    kept = [line for line in lines if not is_ruling(line[1])]
    rows = [_characters(text) for _, text in kept if looks_like_cells(text) and re.search("[-\u2013]", text)]
    if not rows:
        return kept
    width = min(map(len, rows))
    dashes = [line for line in lines if _characters(line[1].replace("\u2013", "-")) == ["-"] * width]
    dashes = [line for line in dashes if is_ruling(line[1]) and "+" not in line[1]]
    full = sum(len(_characters(text)) == width and looks_like_cells(text) for _, text in kept)
    return sorted(kept + dashes) if full + len(dashes) == width or not square else kept


def _cut(row: str, delimiter: str, size: int) -> str:
    fields = row.split(delimiter)
    return row if any(_fields(delimiter.join(fields[size:]), delimiter)) else delimiter.join(fields[:size])


def _unlabelled(lines: list[Line], delimiter: str | None) -> list[Line]:
    """The lines less any labels of rows and columns, which are known by leaving a square grid."""

    def cells(text: str) -> list[str]:
        words = _fields(text, delimiter) if delimiter else re.sub(f"[{_FRAME}:]", " ", text).split()
        return words if delimiter or max(map(len, words), default=0) <= 2 else _characters(text)

    def heads(text: str, size: int) -> bool:
        words = [word for word in cells(text) if word]
        return len(words) in (size, size + 1) and counts_up(words[-size:])

    gap = re.escape(delimiter) if delimiter else r"[\s:|]"
    split = [re.fullmatch(rf'(?s)[\s|]*"?((?i:row )?\w+(?:\.0+)?)"? *{gap}(.*)', text) for _, text in lines]
    for start in range(len(lines)):
        run = list(takewhile(bool, split[start : start + 16]))
        labels = [match[1] for match in run if match]
        size = next((size for size in range(len(labels), 3, -1) if counts_up(labels[:size])), 0)
        rests = [match[2] for match in run[:size] if match]
        if delimiter and start and heads(lines[start - 1][1], size):
            # Under a header the width is known, so delimiters past it are only padding.
            rests = [_cut(rest, delimiter, size) for rest in rests]
        if not size or any(len(cells(rest)) != size for rest in rests):
            continue
        headed = start > 0 and heads(lines[start - 1][1], size)
        above, below = lines[: start - headed], lines[start + size :]
        alone = not any(_is_row(text, delimiter) and any(cells(text)) for _, text in above + below)
        # A last column that is empty may be only a delimiter at the end of each row.
        if alone and (headed or not labels[0].isdigit() or any(cells(rest)[-1] for rest in rests)):
            rows = [(line[0], rest) for line, rest in zip(lines[start:], rests, strict=False)]
            return [line for line in above + rows + below if line in rows or any(cells(line[1]))]
    rows = [line for line in lines if _is_row(line[1], delimiter)]
    if len(rows) > 4 and len(cells(rows[0][1])) == len(rows) - 1 and any(cells(rows[-1][1])):
        return [line for line in lines if line != rows[0] or not heads(line[1], len(rows) - 1)]
    return lines


def heading(lines: Sequence[str]) -> Data:
    """The title and author in the lines above a grid. `#A` and `#D` are the .sdk spellings."""
    found: Data = {}
    for line in lines:
        text = line.strip().strip(',;"').strip()
        if tagged := re.fullmatch(r"#([A-Z])(.*)", text):
            if key := {"A": "author", "D": "title"}.get(tagged[1]):
                found[key] = tagged[2].strip()
        elif text and not re.match(r"#|//|sep=|\[\w+\]$|```", text) and len(re.findall("[,;\t]", text)) < 3:
            found.setdefault("title", text)
    return found


def _is_row(text: str, delimiter: str | None) -> bool:
    if delimiter and text.count(delimiter) >= 3:
        cells = [cell for cell in _fields(text, delimiter) if cell]
        if "".join(cells).upper() in ("ABCD", "ABCDEF", "ABCDEFGHI"):
            return False
        odd = sum(not (cell.isdigit() or len(cell) == 1) for cell in cells)
        worded = any(len(cell) > 2 and not cell.isdigit() for cell in cells)
        return 2 * odd <= len(cells) and not (worded and len(cells) <= 2)
    if re.match(r"\s*(#|//|\d{1,4}([-/])\d\d?\2\d{1,4}\s*$)", text):
        return False
    return looks_like_cells(text)


def _characters(text: str) -> list[str]:
    return list(re.sub(f"[{_FRAME}/+]", "", text.replace("\u2026", "...")))


def _fields(text: str, delimiter: str) -> list[str]:
    """Cells between delimiters, less the quotes, the `.0` and the words for nothing that programs add."""
    text = text.rstrip("\r\n")
    if delimiter == "|":
        text = text.strip().removeprefix("|").removesuffix("|")
    elif "[" in text:
        text = text.strip().rstrip(",")
    cells = (re.sub(f"^[{_FRAME}=]+|[{_FRAME}]+$", "", cell[:100]) for cell in text.split(delimiter))
    return [re.sub(r"(?i)(?<=\d)[.,]0+$|^(null|none|nan|n/?a)$", "", cell) for cell in cells]


def _spaced(body: Sequence[Line]) -> Rows:
    rows = [re.sub(f"[{_FRAME}]", " ", text).split() for _, text in body]
    if 2 * sum(len(row) > 9 and max(map(len, row)) <= 2 for row in rows) <= len(rows):
        rows = [_characters(text) for _, text in body]
    width = _width(body, rows)
    if width != len(rows):
        raise _not_square(len(rows), width)
    return rows


def _delimited(body: Sequence[Line], delimiter: str) -> Rows:
    """A spreadsheet's grid, without the empty rows and columns around or inside it."""
    rows = [_fields(text, delimiter) for _, text in body]
    width = _width(body, rows)
    if width == len(rows) and width in _USUAL_SIZES:
        return rows
    used_rows = [index for index, row in enumerate(rows) if any(row)]
    used_columns = [index for index in range(width) if any(row[index] for row in rows)]
    top = max((int(cell) for row in rows for cell in row if cell.isdecimal() and len(cell) <= 2), default=0)
    for size in _USUAL_SIZES:
        down, across = _kept(used_rows, len(rows), size), _kept(used_columns, width, size)
        if down and across and size - 1 <= top <= size:
            return [[rows[row][column] for column in across] for row in down]
    if width != len(rows):
        raise _not_square(len(rows), width)
    return rows


def sheet_cells(lines: Sequence[str], delimiter: str, size: int) -> list[str]:
    """The cells of a spreadsheet whose grid has a known size; none if it does not have that shape."""
    rows = [_fields(line, delimiter) for line in lines]
    if len({len(row) for row in rows}) != 1:
        return []
    if len(rows) == 1:
        return rows[0]
    down = _kept([index for index, row in enumerate(rows) if any(row)], len(rows), size)
    used = [index for index, column in enumerate(zip(*rows, strict=True)) if any(column)]
    return [rows[row][column] for row in down for column in _kept(used, len(rows[0]), size)]


def _kept(used: list[int], count: int, size: int) -> Sequence[int]:
    """Which `size` of `count` lines are the grid; none if that is in doubt."""
    if count == size:
        return range(size)
    if len(used) == size:
        return used
    if used and count > size and (used[-1] - used[0] + 1 == size or (used[0] == 0 and used[-1] < size)):
        return range(used[0], used[0] + size)
    return ()


def _width(body: Sequence[Line], rows: Rows) -> int:
    widths = [len(row) for row in rows]
    usual = len(rows) if len(rows) in widths and len(rows) in _USUAL_SIZES else max(widths, key=widths.count)
    for (number, _), width in zip(body, widths, strict=True):
        if width != usual:
            raise PuzzleError(f"line {number} has {width} cells, where the other rows have {usual}")
    return usual


def _not_square(rows: int, width: int) -> PuzzleError:
    if rows == 1:
        return PuzzleError(f"{width} cells do not make a grid of 4x4 to 16x16; a 9x9 has 81")
    return PuzzleError(f"the grid has {rows} rows of {width} cells, and must be square")


def _from_cells(rows: Rows, options: Options) -> Data:
    size = len(rows)
    if size not in SUDOKU_SIZES:
        raise PuzzleError(f"the grid is {size}x{size}; Sudoku sizes go from 4x4 to 16x16")
    marks = {cell.upper() for row in rows for cell in row}
    letters = {mark for mark in marks - _BLANKS if len(mark) == 1 and mark.isalpha()}
    numbers = {mark for mark in marks if mark.isdecimal() and len(mark) <= 3}
    # A 0 is a digit only where something else stands for an empty cell.
    hexadecimal = size == 16 and bool(letters) and "G" not in letters and "0" in marks
    zero_counts = (options.from_zero or hexadecimal) and bool(marks & _BLANKS)
    meaning = dict.fromkeys(_BLANKS, ".")
    meaning |= {mark: str(int(mark)) if int(mark) or zero_counts else "." for mark in numbers}
    if size > 9:
        first = 10 if any(map(int, numbers)) else 1
        meaning |= {chr(ord("A") + digit - first): str(digit) for digit in range(first, size + 1)}
    if options.from_zero:
        meaning[str(size)] = "0"
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if cell.upper() not in meaning:
                raise PuzzleError(f"r{row}c{column}: {excerpt(cell)} is not a digit or an empty cell (. 0 _)")
    puzzle = _puzzle(size, "\n".join(" ".join(meaning[cell.upper()] for cell in row) for row in rows))
    return {**puzzle, "digits": "0-15"} if hexadecimal and zero_counts else puzzle


def _puzzle(size: int, givens: str) -> Data:
    return {"format": 1, "size": size, "rules": ["sudoku"], "givens": givens}
