"""A player's position as other apps save it, turned into facts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from whydoku.formats.classic import sheet_cells
from whydoku.formats.documents import parse_json, parse_toml
from whydoku.formats.entry import Options
from whydoku.formats.sources import read
from whydoku.grid.clue import Setup
from whydoku.grid.entries import Reader, as_text, place, shown
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.view import view_of
from whydoku.rules.common.layers import LACKING

_KEYS = ("digits", "shading", "dead", "layers", "know")
_WALKTHROUGH_KEYS = ("format", "title", "status", "code", "notes", "steps", "guide")
_RULING = re.compile(r"[-=+*.:'|_\s\u2500-\u257f]*")
_FRAME = re.compile(r"[|\u2500-\u257f\"\[\](){}]")
# HoDoKu's library line: technique, digits, the grid, then struck candidates as digit, row, column.
_HODOKU = re.compile(r":[\w-]*:\w*:([0-9.+]{81,162}):([0-9 ]*):")
_EMPTY = ("", ".", "_", "*", "-")


def split_facts(know: str | Iterable[str]) -> list[str]:
    """Facts one by one, however they were separated or spaced."""
    text = know if isinstance(know, str) else " ".join(map(as_text, know))
    text = re.sub(r"\s*(!=|=)\s*", r"\1", text.lower().replace("\u2260", "!=").replace("<>", "!="))
    # A comma also separates the options of one fact, as in `target(r1c1)!=r2c3,r3c2`.
    words = re.split(r"[\s;]+|,(?=[^\s,;=]*=)", text)
    return list(dict.fromkeys(word.strip(",") for word in words if word.strip(",")))


def read_position(text: str, setup: Setup) -> list[str]:
    """The facts in a saved position: a table of digits, layers and `know`, plain grids, or a saved game."""
    text = text.lstrip("\ufeff")
    reader = Reader(setup.grid, setup.digits, setup.rules, setup.layers)
    try:
        if re.match(r"\s*\w+://", text):
            raise PuzzleError("the link holds no position in this puzzle")
        return _facts(text, reader, setup)
    except PuzzleError:
        game = next(read(f"{text}\n", Options(ignore_unknown=True)))
        if game.error or not (game.progress or "://" in text):
            raise
    givens = game.data.get("givens")
    return [*(_digits(as_text(givens), reader) if givens else ()), *game.progress]


def _facts(text: str, reader: Reader, setup: Setup) -> list[str]:
    table = _table(text) or _plain(text, reader)
    facts: list[str] = []
    keyed = {layer.key: layer for layer in (*LACKING, *setup.layers) if layer.key}
    for key, entry in table.items():
        if key not in (*_KEYS, *keyed, *_WALKTHROUGH_KEYS):
            raise unknown("key", key, {*_KEYS, *keyed})
        with place(key):
            if key == "digits":
                facts += _digits(as_text(entry), reader)
            elif key == "layers":
                view = view_of(setup)
                facts += view.write(sum(view.fact(*each) for each in reader.by_layer(entry).items()))
            elif key in keyed:
                facts += [f"{term.cell}={option}" for term, option in reader.keyed(entry, keyed[key]).items()]
            elif key == "know":
                facts += split_facts(entry if isinstance(entry, list) else as_text(entry))
    return facts


def _table(text: str) -> Mapping[str, Any] | None:
    if re.match(r'\s*(```\w*\s*)?\{\s*["}]', text):
        return cast(Mapping[str, Any], parse_json(text))
    if re.search(r"""(?m)^[ \t]*[\w.-]+[ \t]*=[ \t]*["'\[{]""", text):
        return cast(Mapping[str, Any], parse_toml(text))
    if library := _HODOKU.match(text.strip()):
        struck = re.findall("([1-9])([1-9])([1-9])", library[2])
        return {"digits": library[1], "know": [f"r{row}c{column}!={digit}" for digit, row, column in struck]}
    return None


def _plain(text: str, reader: Reader) -> dict[str, str]:
    """Sort the lines of a plain file: rows of digits, rows of shading, dead cells and facts."""
    parts: dict[str, list[str]] = {key: [] for key in _KEYS}
    for number, line in enumerate(text.splitlines(), 1):
        cells = _FRAME.sub(" ", line)
        if not line.strip(" ") or line.startswith(("```", "sep=")) or _is_ruling(line):
            continue
        if match := re.match(r"\s*dead\b\s*[:=]?", line, re.IGNORECASE):
            parts["dead"].append(line[match.end() :])
        elif "=" in line:
            parts["know"].append(line)
        elif re.fullmatch(r"[#.?\s]+", cells) and (
            re.search("[#?]", line) or (line.strip() and _digits_done(parts["digits"], reader))
        ):
            parts["shading"].append(cells)
        elif re.fullmatch(r"[0-9._*+,;/\s-]+", cells):
            parts["digits"].append(cells)
        elif any(parts.values()) and not re.fullmatch(r"\s*(digits|shading)\s*:?\s*", line, re.IGNORECASE):
            raise PuzzleError(f"line {number}: {shown(line.strip())} is not a row of a grid, nor facts")
    if not any(parts.values()):
        raise PuzzleError("found no grid and no facts")
    return {key: "\n".join(lines) for key, lines in parts.items() if lines}


def _is_ruling(line: str) -> bool:
    return bool(re.search("---|===|[\u2500\u2550]", line) and _RULING.fullmatch(line))


def _digits_done(lines: list[str], reader: Reader) -> bool:
    one_line = len(lines) == 1 and len(lines[0].strip()) >= len(reader.grid.cells)
    return not reader.digits or one_line or len(lines) >= reader.grid.height


def _entries(text: str, reader: Reader) -> list[str]:
    """What is written in each cell."""
    wanted, width = len(reader.grid.cells), len(reader.digits)
    lines = [line for line in _FRAME.sub(" ", text).splitlines() if line.strip(" ") and not _is_ruling(line)]
    body = "\n".join(lines).replace("+", "")
    packed = re.sub(r"[\s,;]", "", body)
    readings = [body.split()] if not re.search("[,;]", body) else []
    rows = body.split("\n")
    readings += [sheet_cells(rows, mark, width) for mark in ",;\t" if mark in body]
    readings.append(list(packed))
    if len(packed) == wanted * width and len(lines) <= reader.grid.height:
        # A character for each candidate, with a dot or a 0 where it is ruled out.
        blank = "._" if 0 in reader.digits else "._0"
        readings.append(
            [re.sub(f"[{blank}]", "", packed[at : at + width]) for at in range(0, len(packed), width)]
        )
    for entries in readings:
        if len(entries) == wanted:
            return entries
    raise PuzzleError(
        f"expected {wanted} cells, but found {len(body.split()) if ' ' in body else len(packed)}"
    )


def _digits(text: str, reader: Reader) -> Iterator[str]:
    if not reader.digits:
        raise PuzzleError("this puzzle has no digits")
    entries = _entries(text, reader)
    # More zeros than a grid can hold, and no other blank: then 0 marks the empty cells.
    zero_is_blank = entries.count("0") > len(reader.digits) and not set(entries).intersection(_EMPTY)
    for cell, entry in zip(reader.grid.cells, entries, strict=True):
        if entry in _EMPTY or (entry == "0" and (zero_is_blank or 0 not in reader.digits)):
            continue
        with place(str(cell)):
            # Digits past 9 take two characters, so their pencil marks are separated by slashes.
            signs = entry.split("/") if reader.digits[-1] > 9 or "/" in entry else "".join(entry.split())
            marks = {reader.digit(sign) for sign in signs}
        if len(marks) == 1:
            yield f"{cell}={min(marks)}"
        else:
            yield from (f"{cell}!={digit}" for digit in reader.digits if digit not in marks)
