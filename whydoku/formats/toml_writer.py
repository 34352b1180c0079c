"""Write a puzzle file: pictures as pictures, one clue a line."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Array, Item

from whydoku.formats.entry import PICTURES

_FIRST = ("format", "title", "author", "meta", "size", "digits", "rules", "rules_text")
_ANSWERS = ("solution", "solution_shading", "solution_dead")
_LAST = ("lights", "givens", "given_shading", "islands", "solution_code", *_ANSWERS)
_TABLES = ("layers", "own_rules")
"""These are long, and meant to be edited, so each entry is a table of its own at the end."""
_WIDTH = 100
_TERMINAL_CONTROLS = {code: f"\\u{code:04x}" for code in range(0x80, 0xA0)}
"""TOML allows these as they are, but a terminal would act on them."""


def document(data: Mapping[str, Any]) -> str:
    data = {key: value for key, value in {"format": 1, **data}.items() if value is not None}
    keys = [*_FIRST, *(key for key in data if key not in _FIRST + _LAST), *_LAST]
    tables = {key: data.pop(key) for key in _TABLES if data.get(key)}
    lines = [_line(key, data[key]) for key in keys if key in data]
    for key, entries in tables.items():
        for entry in entries:
            lines += [f"\n[[{key}]]\n", *(_line(*item) for item in entry.items() if item[1] is not None)]
    return "".join(lines).translate(_TERMINAL_CONTROLS)


def _line(key: str, value: Any) -> str:
    return f"{tomlkit.key(key).as_string()} = {_block(key, value)}\n"


def _block(key: str, value: Any) -> str:
    if isinstance(value, str) and "\n" in value and "\r" not in value:
        text = value.strip("\n") + "\n" if key in PICTURES else value
        return '"""\n' + tomlkit.string(text, multiline=True).as_string()[3:].removeprefix("\n")
    item = _inline(value)
    if isinstance(item, Array):
        item.multiline(len(key) + len(item.as_string()) > _WIDTH)
    return item.as_string()


def _inline(value: Any) -> Item:
    """A table stays on its line, so that a key typed below it does not join it."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({str(key): _inline(item) for key, item in value.items() if item is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    # TOML has no null, and a list must keep its length.
    return tomlkit.item(value if isinstance(value, int | float) else str("" if value is None else value))
