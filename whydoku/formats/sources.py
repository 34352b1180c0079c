"""Open a source, find out what it holds, and stream its puzzles."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from whydoku.formats import classic, decoding, tools
from whydoku.formats.entry import Entry, Options
from whydoku.formats.limits import PUZZLE_CHARACTERS, PUZZLE_LINES, excerpt, plain, too_long
from whydoku.formats.plain_text import GRID_LINES, entries_in, has_content, numbered_lines
from whydoku.formats.single import (
    CONSTRAINTS,
    LINK,
    TOML,
    entry_at,
    failed_at,
    from_json,
    from_line,
    from_rows,
    from_toml,
    from_value,
    is_plain_grid,
    place_in,
)
from whydoku.formats.tools import pairs
from whydoku.grid.errors import PuzzleError

if TYPE_CHECKING:
    from pathlib import Path

_NO_OPTIONS = Options()


def read(source: "str | os.PathLike[str]", options: Options = _NO_OPTIONS) -> Iterator[Entry]:
    """The puzzles in a file, `-`, a bundled example, a link or the text itself, one at a time.

    There is always at least one entry. Bad input never raises: it comes as an entry with an error.
    """
    if isinstance(source, str) and _is_one_puzzle(source):
        yield entry_at("", partial(from_line, source, options), options)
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
        yield failed_at(name, f"cannot be read: {error.strerror or error}")
    except PuzzleError as error:
        yield failed_at(name, error)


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
    return is_plain_grid(text) or (text.startswith(("https://", "http://")) and len(text.splitlines()) == 1)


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
    if text.lstrip("\ufeff \t").startswith(("{", "[")) or re.match(LINK, text) or re.match(TOML, text):
        return True
    if re.match(CONSTRAINTS, text) or tools.reader_of(text) or text.startswith("<"):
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
            yield entry_at(
                place_in(name, f"game {number}"), partial(opensudoku.read, *game, options), options
            )
    elif re.fullmatch(r"pzprv3(\.1)?", first):
        from whydoku.formats.tools import pzpr

        yield entry_at(name, partial(pzpr.read, _whole(islice(lines, len(head) - 1, None)), options), options)
    elif re.match(CONSTRAINTS, first):
        yield entry_at(name, partial(from_line, _whole(islice(lines, len(head) - 1, None)), options), options)
    elif re.match(TOML, first) and not re.match(LINK, first) and not tools.reader_of(first):
        yield entry_at(name, partial(from_toml, _whole(lines), options), options)
    else:
        yield from pairs.with_layouts(entries_in(name, lines, options))


def _head(lines: Iterator[str]) -> tuple[list[str], str]:
    """Read up to the first line that is neither blank nor a comment. Gives all those, and that line."""
    head, length = [], 0
    for line in lines:
        head.append(line)
        if has_content(line):
            return head, line.strip()
        if (length := length + len(line)) > PUZZLE_CHARACTERS or len(head) > PUZZLE_LINES:
            raise too_long()
    return head, ""


def _whole(lines: Iterable[str]) -> str:
    text = io.StringIO()
    for number, line in enumerate(lines):
        text.write(line)
        if text.tell() > PUZZLE_CHARACTERS or number > PUZZLE_LINES:
            raise too_long()
    return text.getvalue()


def _json(name: str, lines: Iterator[str], options: Options) -> Iterator[Entry]:
    """One object, or one a line. The second line tells, in case the first is a damaged one of many."""
    head, first = _head(lines)
    if not first.endswith("}"):
        more, second = _head(lines)
        head += more
        if not second.startswith("{") or first.endswith(("[", ":")):
            yield entry_at(name, partial(from_json, _whole(chain(head, lines)), options), options)
            return
    for number, line in numbered_lines(chain(head, lines)):
        if has_content(line):
            text = line.strip().removesuffix(",")
            yield entry_at(place_in(name, f"line {number}"), partial(from_json, text, options), options)


def _json_list(name: str, lines: Iterator[str], options: Options) -> Iterator[Entry]:
    from whydoku.formats.documents import json_items

    items = json_items(line for line in lines if not line.startswith("```"))
    for number, item in enumerate(items, 1):
        if number == 1 and isinstance(item, list):
            rows = [",".join(str(cell or "") for cell in row) for row in _rows(item, items)]
            yield entry_at(name, partial(from_rows, list(enumerate(rows, 1)), options), options)
            return
        if number == 1 and isinstance(item, str) and len(item) < 50 and classic.looks_like_cells(item):
            texts = (each if isinstance(each, str) else json.dumps(each) for each in chain([item], items))
            yield from entries_in(name, (f"{text}\n" for text in texts), options)
            return
        yield entry_at(place_in(name, f"item {number}"), partial(from_value, item, options), options)


def _rows(first: list[Any], rest: Iterator[Any]) -> list[list[Any]]:
    rows = [first, *islice(rest, GRID_LINES)]
    if not all(isinstance(row, list) for row in rows):
        raise PuzzleError("a list that starts with a row of cells must hold only rows")
    return rows
