"""SudokuPad's short-key form: like JSON, with bare and abbreviated keys and empty slots in lists."""

import re
from typing import Any

from whydoku.formats.limits import NESTING, excerpt, too_deep
from whydoku.grid.errors import PuzzleError

_KEYS = {
    "ce": "cells", "re": "regions", "ca": "cages", "l": "lines", "a": "arrows", "o": "overlays",
    "u": "underlays", "v": "value", "wp": "wayPoints", "ct": "center", "w": "width", "h": "height",
    "r": "rounded", "te": "text", "c": "color", "c1": "borderColor", "c2": "backgroundColor",
    "th": "thickness", "hl": "headLength", "fs": "fontSize", "cs": "cellSize", "t": "title",
    "vd": "videos", "d": "duration", "d2": "d",
}  # fmt: skip
_WORDS = {"t": True, "f": False, "true": True, "false": False, "null": None, "#0": "#000", "#F": "#fff"}
_TOKEN = re.compile(r"""(?s)'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+"|[^\s{}\[\],:'"]++|\S""")
_ESCAPES = {"n": "\n", "t": "\t", "r": ""}
_MOST_TOKENS = 300_000


def parse(text: str) -> Any:
    tokens: list[str] = []
    for match in _TOKEN.finditer(text):
        if match[0] in ("'", '"'):
            raise _damaged(text[match.start() :])
        tokens.append(match[0])
        if len(tokens) > _MOST_TOKENS:
            raise PuzzleError(f"the link holds too much: the limit is {_MOST_TOKENS:,} tokens")
    tokens.reverse()
    try:
        value = _value(tokens, 0)
    except IndexError:
        raise PuzzleError("the link is cut off; copy the whole of it") from None
    if tokens:
        raise _damaged(tokens[-1])
    return value


def _value(tokens: list[str], depth: int, key: str = "") -> Any:
    if tokens[-1] in (",", "]", "}"):
        return {}
    token = tokens.pop()
    if token not in ("[", "{"):
        return _scalar(token, key)
    if depth >= NESTING:
        raise too_deep()
    closer = "]" if token == "[" else "}"
    items: list[tuple[str, Any]] = []
    mark = tokens.pop() if tokens[-1] == closer else ","
    while mark == ",":
        name = _key(tokens) if token == "{" else ""
        items.append((name, _value(tokens, depth + 1, name)))
        mark = tokens.pop()
    if mark != closer:
        raise _damaged(mark)
    return dict(items) if token == "{" else [value for _, value in items]


def _key(tokens: list[str]) -> str:
    name = tokens.pop().strip("'\"")
    if tokens.pop() != ":":
        raise _damaged(name)
    return _KEYS.get(name, name)


def _scalar(token: str, key: str) -> Any:
    if token[0] in "'\"":
        return re.sub(r"(?s)\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
    if token in _WORDS:
        return _WORDS[token]
    if re.fullmatch(r"[0-9a-fA-F]{6}", token) and (key.lower().endswith("color") or not token.isdigit()):
        return "#" + token
    if re.fullmatch(r"-?[0-9]{1,15}", token):
        return int(token)
    if re.fullmatch(r"-?[0-9]{0,15}\.[0-9]+(e-?[0-9]{1,2})?", token):
        return float(token)
    return token


def _damaged(near: str) -> PuzzleError:
    return PuzzleError(f"the link is damaged near {excerpt(near, 30)}")
