"""Write a puzzle file: pictures as pictures, one clue a line."""

import re
from collections.abc import Mapping
from typing import Any

from whydoku.formats.entry import PICTURES

_FIRST = ("format", "title", "author", "meta", "size", "digits", "rules", "rules_text")
_LAST = (
    "lights",
    "givens",
    "given_shading",
    "islands",
    "solution_code",
    "solution",
    "solution_shading",
    "solution_dead",
)
_WIDTH = 100


def document(data: Mapping[str, Any]) -> str:
    data = {"format": 1, **data}
    keys = [*_FIRST, *(key for key in data if key not in _FIRST + _LAST), *_LAST]
    return "".join(f"{_key(key)} = {_block(key, data[key])}\n" for key in keys if data.get(key) is not None)


def _block(key: str, value: Any) -> str:
    if isinstance(value, str) and "\n" in value:
        text = value.strip("\n") + "\n" if key in PICTURES else value
        return '"""\n' + "\n".join(map(_escaped, text.split("\n"))) + '"""'
    inline = _inline(value)
    if isinstance(value, list | tuple) and len(key) + len(inline) > _WIDTH:
        return "[\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]"
    return inline


def _inline(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, Mapping):
        pairs = [f"{_key(str(key))} = {_inline(item)}" for key, item in value.items() if item is not None]
        return "{ " + ", ".join(pairs) + " }" if pairs else "{}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    # TOML has no null, and a list must keep its length.
    return '"' + _escaped("" if value is None else str(value)) + '"'


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)


def _escaped(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return re.sub("[\0-\x1f\x7f-\x9f]", lambda control: f"\\u{ord(control[0]):04x}", text)
