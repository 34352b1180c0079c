"""Find out what a source holds, and stream its puzzles."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from whydoku.formats import classic, decoding, sheets, tools
from whydoku.formats.classic import Line
from whydoku.formats.entry import PICTURES, Entry, Options
from whydoku.formats.limits import PUZZLE_CHARACTERS, PUZZLE_LINES, excerpt, plain, too_long
from whydoku.formats.tools import pairs
from whydoku.grid.errors import PuzzleError

if TYPE_CHECKING:
    from pathlib import Path

_LINK = (
    r"(?i)\s*[<\"']?(https?://|(\w+\.)*(f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com|puzz\.link"
    r"|pzv\.jp|tinyurl\.com|sigh\.github\.io|sudokumaker\.app)/|"
    r"(fpuzzles|fpuz|scl|ctc)?N4[\w+/%]{20})"
)
_CONSTRAINTS = r"\s*\.([A-Za-z]*~|([A-Z][a-z]{3,}[A-Za-z]*|NoBoxes|And|Or)\s*($|[#~]|\.[A-Z~]))"
_TOML = r"""\s*(?!sep=)([\w.-]+|"[\w .-]+")\s*=(?!=)|\s*\[\[[a-z_]+\]\]"""
# Enough for one ruled 16x16 grid with its heading; anything longer is a collection.
_GRID_LINES = 100
_WRAPPING = {"puzzle", "grid", "board", "solution", "difficulty", "rating", "id", "title", "author"}
"""The keys of a JSON object that only wraps a classic grid, as web services send one."""
_NO_OPTIONS = Options()


def read(source: "str | os.PathLike[str]", options: Options = _NO_OPTIONS) -> Iterator[Entry]:
    """The puzzles in a file, `-`, a bundled example, a link or the text itself, one at a time.

    There is always at least one entry. Bad input never raises: it comes as an entry with an error.
    """
    if isinstance(source, str) and _is_one_puzzle(source):
        yield _entry("", partial(_line, source, options), options)
        return
    name, found = "", False
    try:
        name, lines = _open(source)
        for entry in _entries(name, lines, options):
            found = True
            yield entry
        if not found:
            raise PuzzleError("found no puzzle: the input is empty")
    except OSError as error:
        yield _failed(name, f"cannot be read: {error.strerror or error}")
    except PuzzleError as error:
        yield _failed(name, error)


def examples() -> "dict[str, Path]":
    """The bundled puzzles by name."""
    from pathlib import Path

    package = Path(__file__).parents[1]
    folder = package / "examples"
    if not folder.is_dir():
        folder = package.parent / "examples" / "puzzles"
    return {path.stem: path for path in sorted(folder.glob("*.toml"), key=lambda path: path.stem)}


def _is_one_puzzle(text: str) -> bool:
    """The commonest sources, a classic grid on one line and a link, need no looking at lines."""
    return _is_plain_grid(text) or (text.startswith(("https://", "http://")) and len(text.splitlines()) == 1)


def _is_plain_grid(text: str) -> bool:
    return len(text) == 81 and not text.strip(".0123456789_")


def _open(source: "str | os.PathLike[str]") -> tuple[str, Iterator[str]]:
    if not isinstance(source, str | os.PathLike):
        raise PuzzleError(f"expected a puzzle's text, link or path, not {type(source).__name__}")
    text = os.fspath(source)
    if source == "-":
        raw = getattr(sys.stdin, "buffer", None)
        return "standard input", decoding.lines_of_bytes(raw) if raw else decoding.lines_of_text(sys.stdin)
    one_line = "\n" not in text and len(text) < 4096
    if not isinstance(source, str) or (one_line and os.path.exists(text) and not os.path.isdir(text)):
        return text, _file(text)
    if one_line and text.strip() and not _is_puzzle_text(text):
        bundled = examples()
        if text.lower() in bundled:
            return text, _file(bundled[text.lower()])
        if os.path.isdir(text):
            raise PuzzleError(f"{excerpt(text, 200)} is a folder; name a file in it")
        from difflib import get_close_matches

        advice = "".join(f"; did you mean {name!r}?" for name in get_close_matches(text.lower(), bundled, 1))
        raise PuzzleError(f"no such file, and not an example, a grid or a link: {excerpt(text, 200)}{advice}")
    return "", decoding.lines_of_text(io.StringIO(plain(text), newline=None))


def _is_puzzle_text(text: str) -> bool:
    if text.lstrip("\ufeff \t").startswith(("{", "[")) or re.match(_LINK, text) or re.match(_TOML, text):
        return True
    if re.match(_CONSTRAINTS, text) or tools.reader_of(text) or text.startswith("<"):
        return True
    if re.search(r"\.[a-z]{2,5}$", text):
        return False
    return (
        classic.looks_like_cells(text)
        or classic.cells_on_line(text) is not None
        or bool(pairs.grids_on(text))
    )


def _file(path: "str | Path") -> Iterator[str]:
    if "\0" in str(path):
        raise PuzzleError("a file's name cannot hold a null character")
    with open(path, "rb") as stream:
        yield from decoding.lines_of_bytes(stream)


def _entries(name: str, lines: Iterator[str], options: Options) -> Iterator[Entry]:
    head, first = _head(lines)
    lines = chain(head, lines)
    if not first:
        return
    if first.startswith("{"):
        yield from _json(name, lines, options)
    elif re.match(r'\[\s*($|[{"\]]|\[\s*[\[{\]])', first) and not classic.cells_on_line(first):
        yield from _json_list(name, islice(lines, len(head) - 1, None), options)
    elif re.match(r"<(\?xml|opensudoku|!)", first):
        from whydoku.formats.tools import opensudoku

        games = opensudoku.games(chain([head[-1].lstrip()], islice(lines, len(head), None)))
        for number, game in enumerate(games, 1):
            yield _entry(_place(name, f"game {number}"), partial(opensudoku.read, *game, options), options)
    elif re.fullmatch(r"pzprv3(\.1)?", first):
        from whydoku.formats.tools import pzpr

        yield _entry(name, partial(pzpr.read, _whole(islice(lines, len(head) - 1, None)), options), options)
    elif re.match(_CONSTRAINTS, first):
        yield _entry(name, partial(_line, _whole(islice(lines, len(head) - 1, None)), options), options)
    elif re.match(_TOML, first) and not re.match(_LINK, first) and not tools.reader_of(first):
        yield _entry(name, partial(_toml, _whole(lines), options), options)
    else:
        yield from pairs.with_layouts(_text(name, lines, options))


def _head(lines: Iterator[str]) -> tuple[list[str], str]:
    """Read up to the first line that is neither blank nor a comment. Gives all those, and that line."""
    head, length = [], 0
    for line in lines:
        head.append(line)
        if _has_content(line):
            return head, line.strip()
        if (length := length + len(line)) > PUZZLE_CHARACTERS or len(head) > PUZZLE_LINES:
            raise too_long()
    return head, ""


def _has_content(line: str) -> bool:
    return bool(text := line.strip()) and not text.startswith(("#", "//", "```"))


def _whole(lines: Iterable[str]) -> str:
    text = io.StringIO()
    for number, line in enumerate(lines):
        text.write(line)
        if text.tell() > PUZZLE_CHARACTERS or number > PUZZLE_LINES:
            raise too_long()
    return text.getvalue()


def _numbered(lines: Iterable[str]) -> Iterator[Line]:
    """The lines that are not blank. A row of empty cells between tabs is not."""
    length = last = 0
    for number, line in enumerate(lines, 1):
        if (length := length + len(line)) > PUZZLE_CHARACTERS or number > last + PUZZLE_LINES:
            raise too_long(f"the puzzle from line {last + 1}")
        if not line.isspace() or "\t\t\t" in line:
            length, last = 0, number
            yield number, line


def _json(name: str, lines: Iterator[str], options: Options) -> Iterator[Entry]:
    """One object, or one a line. The second line tells, in case the first is a damaged one of many."""
    head, first = _head(lines)
    if not first.endswith("}"):
        more, second = _head(lines)
        head += more
        if not second.startswith("{") or first.endswith(("[", ":")):
            yield _entry(name, partial(_json_text, _whole(chain(head, lines)), options), options)
            return
    for number, line in _numbered(chain(head, lines)):
        if _has_content(line):
            text = line.strip().removesuffix(",")
            yield _entry(_place(name, f"line {number}"), partial(_json_text, text, options), options)


def _json_list(name: str, lines: Iterator[str], options: Options) -> Iterator[Entry]:
    from whydoku.formats.documents import json_items

    items = json_items(line for line in lines if not line.startswith("```"))
    for number, item in enumerate(items, 1):
        if number == 1 and isinstance(item, list):
            rows = [",".join(str(cell or "") for cell in row) for row in _rows(item, items)]
            yield _entry(name, partial(_grid, list(enumerate(rows, 1)), options), options)
            return
        if number == 1 and isinstance(item, str) and len(item) < 50 and classic.looks_like_cells(item):
            texts = (each if isinstance(each, str) else json.dumps(each) for each in chain([item], items))
            yield from _text(name, (f"{text}\n" for text in texts), options)
            return
        yield _entry(_place(name, f"item {number}"), partial(_value, item, options), options)


def _rows(first: list[Any], rest: Iterator[Any]) -> list[list[Any]]:
    rows = [first, *islice(rest, _GRID_LINES)]
    if not all(isinstance(row, list) for row in rows):
        raise PuzzleError("a list that starts with a row of cells must hold only rows")
    return rows


def _text(name: str, lines: Iterator[str], options: Options) -> Iterator[Entry]:
    """One grid; failing that, a grid or a link on each line; failing that, grids one after another."""
    numbered = pairs.rejoined(_numbered(lines))
    head: list[Line] = []
    length = 0
    for line in numbered:
        head.append(line)
        if (length := length + len(line[1])) > PUZZLE_CHARACTERS:
            raise too_long()
        if "nurikabe" in options.rules and len(head) <= _GRID_LINES and _is_cells(line):
            continue  # a row may be as long as a small Sudoku
        if len(head) > _GRID_LINES or _stands_alone(line[1], smallest=17):
            yield from _collection(name, head, numbered, options)
            return
    if any(re.match(_TOML, text) for _, text in head[1:]) and not any(map(_is_cells, head)):
        text = dict(head)
        whole = "".join(text.get(number, "\n") for number in range(1, head[-1][0] + 1))
        yield _entry(name, partial(_toml, whole, options), options)
        return
    grid = _entry(name, partial(_grid, head, options), options)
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
        if _has_content(text)
    )
    columns = _columns([text for _, text in head[:start] if _has_content(text)], head[start][1])
    for number, text in chain(head[start:], rest):
        if _has_content(text) and text.strip(",;\t\n ") and not classic.is_ruling(text):
            parse = partial(_row, columns, text, options) if columns else partial(_line, text, options)
            entry = _entry(_place(name, f"line {number}"), parse, options)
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
    entry = _line(text, options)
    return entry._replace(data=about | entry.data)


def _stands_alone(text: str, smallest: int = 16) -> bool:
    """Whether a line is a whole puzzle. One of 16 cells might also be a row of a 16x16 grid."""
    if not _has_content(text) or classic.is_ruling(text):
        return False
    if (
        re.match(_LINK, text)
        or text.lstrip().startswith('{"')
        or tools.reader_of(text)
        or pairs.grids_on(text)
    ):
        return True
    later = (field for field in re.split("[,;\t]", text[:4000])[1:12] if len(field) > 40)
    if any(re.match(_LINK, field) or (not field.isdigit() and tools.reader_of(field)) for field in later):
        return True
    cells = classic.cells_on_line(text.strip("\n")) or ()
    if cells and classic.is_row_of_marks(text):
        return False
    return len(cells) >= smallest and (len(cells) > 25 or smallest == 16)


def _is_cells(line: Line) -> bool:
    return _has_content(line[1]) and not classic.is_ruling(line[1]) and classic.looks_like_cells(line[1])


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
            yield _entry(_place(name, f"line {block[0][0]}"), partial(_grid, block, options), options)
            block, rows = [], 0
        block = [*block[-_GRID_LINES:], line]
        rows += is_row


def _place(name: str, part: str) -> str:
    return f"{name} {part}".strip()


def _entry(place: str, parse: Callable[[], Entry], options: Options) -> Entry:
    try:
        entry = parse()
    except PuzzleError as error:
        return _failed(place, error)
    return entry._replace(place=place, data=options.applied_to(entry.data))


def _failed(place: str, cause: object) -> Entry:
    entry = Entry(place, {})
    return entry._replace(error=entry.refusal(cause))


def _line(text: str, options: Options) -> Entry:
    if not _is_plain_grid(text.strip()):
        if entry := tools.read_line(text, options):
            return entry
        if text.lstrip().startswith('{"'):
            return _json_text(text, options)
        if (link := re.match(_LINK, text)) or re.match(_CONSTRAINTS, text):
            from whydoku.formats import links

            return links.read(text.strip().split("\t")[0] if link else text, options)
        if grids := pairs.grids_on(text):
            return pairs.read(grids, options)
    return Entry("", classic.from_line(text, options))


def _grid(lines: list[Line], options: Options) -> Entry:
    from whydoku.formats.tools import nurikabe, saved

    if "nurikabe" in options.rules:
        return nurikabe.read(lines)
    if entry := saved.pencil_marks(lines) or tools.read_line("".join(t.strip() for _, t in lines), options):
        return entry
    if entry := pairs.below(lines, options):
        return entry
    # A .sdk file may go on to the player's saved state.
    state = next((i for i, (_, text) in enumerate(lines) if text.strip().lower() == "[state]"), len(lines))
    try:
        data, notes = classic.from_rows(lines[:state], options)
    except PuzzleError as error:
        if (entry := nurikabe.suspected(lines, Entry("", {}, error), options)).error:
            raise
        return entry
    entry = Entry("", data, notes=tuple(notes))
    if state < len(lines):
        return saved.with_state(entry, classic.from_rows(lines[state:], options)[0])
    return nurikabe.suspected(lines, entry, options)


def _toml(text: str, options: Options) -> Entry:
    from whydoku.formats.documents import parse_toml

    return _value(parse_toml(text), options)


def _json_text(text: str, options: Options) -> Entry:
    from whydoku.formats.documents import parse_json

    return _value(parse_json(text), options)


def _value(value: Any, options: Options) -> Entry:
    if isinstance(value, str):
        return _line(value, options)
    if not isinstance(value, dict):
        raise PuzzleError(f"a puzzle is a table of keys, not {excerpt(value)}")
    for key in ("puzzle", "grid", "board") if value.keys() <= _WRAPPING else ():
        if isinstance(grid := value.get(key), str | list) and "{" not in str(grid):
            entry = next(read(f"{grid if isinstance(grid, str) else json.dumps(grid)}\n", options))
            if entry.error:
                raise entry.error
            return entry._replace(data={k: value[k] for k in ("title", "author") if k in value} | entry.data)
    if "replay" in value and "puzzle" in value:
        from whydoku.formats.tools import replay

        return replay.read(value, options)
    marks = (("grid", list), ("cells", list), ("link", str), ("formatVersion", str))
    if any(isinstance(value.get(key), kind) for key, kind in marks):
        from whydoku.formats import links

        return links.read_table(value, options)
    pictures = {key: value[key].strip("\n") for key in PICTURES if isinstance(value.get(key), str)}
    return Entry("", value | pictures)
