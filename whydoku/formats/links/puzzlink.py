"""Nurikabe and Sudoku on puzz.link and pzv.jp: `nurikabe/COLUMNS/ROWS/BODY`."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from whydoku.formats.entry import Data
from whydoku.formats.limits import NURIKABE_SIDE, excerpt
from whydoku.formats.links.cells import picture
from whydoku.grid.entries import picture_rows
from whydoku.grid.errors import PuzzleError

_LONGEST_SKIP = 20


def read(query: str) -> Data:
    kind, _, rest = query.partition("/")
    if (kind := kind.lower().removesuffix("_edit").removesuffix("_play")) not in ("nurikabe", "sudoku"):
        raise PuzzleError(
            f"the link is to a {excerpt(kind)} puzzle; of puzz.link's kinds only Nurikabe and Sudoku are read"
        )
    parts = re.match(r"(?:[^/0-9][^/]*/|/)*+([0-9]{1,9})/([0-9]{1,9})(?:/([^/&#]*)|$)", rest)
    if not parts:
        raise PuzzleError(f"the link is damaged: expected {kind}/COLUMNS/ROWS/CLUES")
    columns, rows = int(parts[1]), int(parts[2])
    if not (1 <= rows <= NURIKABE_SIDE and 1 <= columns <= NURIKABE_SIDE):
        raise PuzzleError(f"the grid is {rows}x{columns}: the limit is {NURIKABE_SIDE}x{NURIKABE_SIDE}")
    cells: list[str] = []
    for match in re.finditer(r"(?s)([0-9a-f]|-[0-9a-f]{2}|[+ ][0-9a-f]{3}|\.)|([g-z])|.", parts[3] or ""):
        if not match[1] and not match[2]:
            raise PuzzleError(f"the link is damaged: its clues cannot hold {match[0]!r} there")
        if len(cells) >= rows * columns:
            raise PuzzleError(f"the link has more cells than its {rows}x{columns} grid")
        if match[2]:
            cells += "." * (ord(match[2]) - ord("f"))
        else:
            cells.append("?" if match[1] == "." else str(int(match[1].lstrip("-+ "), 16)))
    cells = (cells + ["."] * rows * columns)[: rows * columns]
    if kind == "sudoku":
        givens = picture(cells, columns).replace("?", ".")
        return {
            "format": 1,
            "size": rows if rows == columns else [rows, columns],
            "rules": [kind],
            "givens": givens,
        }
    return {"format": 1, "size": [rows, columns], "rules": ["nurikabe"], "islands": picture(cells, columns)}


def write(data: Mapping[str, Any]) -> str:
    if "islands" not in data:
        raise PuzzleError("puzz.link takes only Nurikabe; use f-puzzles or sudokupad")
    if set(data.get("given_shading", "")) & set("#."):
        raise PuzzleError("a puzz.link link cannot hold given_shading; use sudokupad")
    rows = picture_rows(data["islands"])
    body = ""
    for empty, run in groupby((cell for row in rows for cell in row), key=lambda cell: cell == "."):
        if empty:
            whole, rest = divmod(len(list(run)), _LONGEST_SKIP)
            body += "z" * whole + (chr(ord("f") + rest) if rest else "")
        else:
            body += "".join(map(_clue, run))
    return f"https://puzz.link/p?nurikabe/{len(rows[0])}/{len(rows)}/{body}"


def _clue(text: str) -> str:
    if text == "?":
        return "."
    number = int(text)
    return f"{number:x}" if number < 16 else f"-{number:02x}" if number < 256 else f"+{number:03x}"
