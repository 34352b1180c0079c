"""TOML and JSON, within the limits and with errors that name the line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from whydoku.formats.limits import NESTING, PUZZLE_CHARACTERS, excerpt, plain, too_deep, too_long
from whydoku.grid.errors import PuzzleError

# tomllib needs quadratic memory for a long dotted key, so that is refused unread.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = rf"(?m)(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY_PART}\.){{{NESTING}}}"
# No line of JSON starts like this, but one pasted from a page or a script may have these round it.
_REMARK = r"(?m)^[ \t]*+(#|//|```).*"
_SPACE = re.compile(r"\s*")


def parse_toml(text: str) -> Any:
    import tomllib

    if re.search(_DEEP_KEY, text):
        raise too_deep()
    try:
        parsed = tomllib.loads(re.sub(r"\A(\s*)```\w*|```\s*\Z", r"\1", text))
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        curly = "; use straight quotes" if re.search("= *\\[?[\u201c\u2018]", text) else ""
        spaces = "; replace the no-break spaces with plain ones" if "\xa0" in text else ""
        raise PuzzleError(f"not valid TOML: {error}{curly}{spaces}") from None
    return plain(parsed)


def parse_json(text: str) -> Any:
    try:
        return plain(_DECODER.decode(re.sub(_REMARK, "", text)))
    except (RecursionError, ValueError) as error:
        raise _explained(error, several_lines="\n" in text.strip()) from None


def json_items(pieces: Iterator[str]) -> Iterator[Any]:
    """The items of a JSON array, holding little more than one of them at a time."""
    text, at, expected = "", 0, "["
    while True:
        if len(text) - at <= PUZZLE_CHARACTERS and (more := _take(pieces, PUZZLE_CHARACTERS)):
            text, at = text[at:] + more, 0
        mark = text[(at := _skip(text, at)) : at + 1]
        if not mark or mark not in expected:
            raise PuzzleError(f"not valid JSON: expected {' or '.join(map(repr, expected))} in the list")
        at = _skip(text, at + 1)
        if mark != "]" and text.startswith("]", at):
            mark, at = "]", at + 1
        if mark == "]":
            if rest := (text[at:] + _take(pieces, PUZZLE_CHARACTERS)).strip():
                raise PuzzleError(f"not valid JSON: {excerpt(rest)} follows the list")
            return
        try:
            item, end = _DECODER.raw_decode(text, at)
        except (RecursionError, ValueError) as error:
            if isinstance(error, json.JSONDecodeError) and len(text) - at > PUZZLE_CHARACTERS:
                raise PuzzleError(f"not valid JSON ({error.msg}), or {too_long()}") from None
            raise _explained(error, several_lines=True) from None
        if end - at > PUZZLE_CHARACTERS:
            raise too_long()
        yield plain(item)
        at, expected = end, ",]"


def _skip(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _take(pieces: Iterator[str], length: int) -> str:
    taken = []
    for piece in pieces:
        taken.append(piece)
        if (length := length - len(piece)) < 0:
            break
    return "".join(taken)


def _explained(error: Exception, *, several_lines: bool) -> PuzzleError:
    if isinstance(error, PuzzleError):
        return error
    if isinstance(error, RecursionError):
        return too_deep()
    if isinstance(error, json.JSONDecodeError):
        line = f"line {error.lineno}, " if several_lines else ""
        return PuzzleError(f"not valid JSON: {error.msg} (at {line}column {error.colno})")
    return PuzzleError("not valid JSON: a number is too large")


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table and table[key] != value:
            raise PuzzleError(f"the key {excerpt(key)} appears twice")
        table[key] = value
    return table


_DECODER = json.JSONDecoder(object_pairs_hook=_table, strict=False)
