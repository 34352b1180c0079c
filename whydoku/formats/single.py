"""One puzzle, from a line, some rows, TOML or JSON: which reader takes it."""

import json
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from whydoku.formats import classic, tools
from whydoku.formats.classic import Line
from whydoku.formats.entry import PICTURES, Entry, Options
from whydoku.formats.limits import excerpt
from whydoku.formats.tools import pairs
from whydoku.grid.errors import PuzzleError

if TYPE_CHECKING:
    pass

LINK = (
    r"(?i)\s*[<\"']?(https?://|(\w+\.)*(f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com|puzz\.link"
    r"|pzv\.jp|tinyurl\.com|sigh\.github\.io|sudokumaker\.app)/|"
    r"(fpuzzles|fpuz|scl|ctc)?N4[\w+/%]{20})"
)
CONSTRAINTS = r"\s*\.([A-Za-z]*~|([A-Z][a-z]{3,}[A-Za-z]*|NoBoxes|And|Or)\s*($|[#~]|\.[A-Z~]))"
TOML = r"""\s*(?!sep=)([\w.-]+|"[\w .-]+")\s*=(?!=)|\s*\[\[[a-z_]+\]\]"""
_WRAPPING = {"puzzle", "grid", "board", "solution", "difficulty", "rating", "id", "title", "author"}
"""The keys of a JSON object that only wraps a classic grid, as web services send one."""


def is_plain_grid(text: str) -> bool:
    return len(text) == 81 and not text.strip(".0123456789_")


def place_in(name: str, part: str) -> str:
    return f"{name} {part}".strip()


def entry_at(place: str, parse: Callable[[], Entry], options: Options) -> Entry:
    try:
        entry = parse()
    except PuzzleError as error:
        return failed_at(place, error)
    return entry._replace(place=place, data=options.applied_to(entry.data))


def failed_at(place: str, cause: object) -> Entry:
    entry = Entry(place, {})
    return entry._replace(error=entry.refusal(cause))


def from_line(text: str, options: Options) -> Entry:
    if not is_plain_grid(text.strip()):
        if entry := tools.read_line(text, options):
            return entry
        if text.lstrip().startswith('{"'):
            return from_json(text, options)
        if (link := re.match(LINK, text)) or re.match(CONSTRAINTS, text):
            from whydoku.formats import links

            return links.read(text.strip().split("\t")[0] if link else text, options)
        if grids := pairs.grids_on(text):
            return pairs.read(grids, options)
    return Entry("", classic.from_line(text, options))


def from_rows(lines: list[Line], options: Options) -> Entry:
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


def from_toml(text: str, options: Options) -> Entry:
    from whydoku.formats.documents import parse_toml

    return from_value(parse_toml(text), options)


def from_json(text: str, options: Options) -> Entry:
    from whydoku.formats.documents import parse_json

    return from_value(parse_json(text), options)


def from_value(value: Any, options: Options) -> Entry:
    if isinstance(value, str):
        return from_line(value, options)
    if not isinstance(value, dict):
        raise PuzzleError(f"a puzzle is a table of keys, not {excerpt(value)}")
    for key in ("puzzle", "grid", "board") if value.keys() <= _WRAPPING else ():
        if isinstance(grid := value.get(key), str | list) and "{" not in str(grid):
            from whydoku.formats.sources import read  # the wrapped grid may be in any form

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
