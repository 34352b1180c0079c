"""The game IDs of Solo, in Simon Tatham's Portable Puzzle Collection. Source: its solo.c.

`3x3k:GIVENS,CAGES,TOTALS`: boxes of 3 by 3, or `9j` for regions, which follow the givens; `x` adds diagonals.
"""

import re
from urllib.parse import unquote

from whydoku.formats.entry import Data, Entry, Options
from whydoku.formats.tools.grids import DIAGONALS, cages, edges, grouped, joined, regions, side_of, sudoku
from whydoku.grid.errors import PuzzleError


def read(text: str, _: Options) -> Entry:
    parameters, colon, description = unquote(text.rpartition("html#")[2]).partition(":")
    shape = re.match(r"(\d\d?)(?:x(\d\d?)|j)", parameters)
    if not (colon and shape):
        raise PuzzleError(
            "this is Solo's random seed, which holds no puzzle; give its game ID (Game, Specific)"
        )
    height, width, flags = int(shape[1]), int(shape[2] or 1), parameters[shape.end() :]
    size = side_of((height * width) ** 2)
    irregular, killer = width == 1 or "j" in flags, "k" in flags
    parts = description.split(",")
    if len(parts) != (wanted := 1 + irregular + 2 * killer):
        raise PuzzleError(f"a Solo ID that starts {parameters[:20]} has {wanted} parts, not {len(parts)}")
    keys: Data = {"rules": list(DIAGONALS)} if "x" in flags else {}
    if irregular:
        keys["regions"] = regions(_areas(parts[1], size), size)
    elif height > width:
        boxes = ((cell // size // height, cell % size // width) for cell in range(size * size))
        keys["regions"] = regions(grouped(boxes), size)
    if killer:
        keys["cages"] = cages(_areas(parts[-2], size), _numbers(parts[-1], size))
    return Entry("", sudoku(_numbers(parts[0], size), **keys))


def _numbers(text: str, size: int) -> list[int]:
    """Numbers, with `a` to `z` for 1 to 26 empty cells and `_` between two numbers."""
    cells: list[int] = []
    for token in re.findall("[0-9]{1,3}|[a-z]", text):
        cells += [int(token)] if token.isdigit() else [0] * (ord(token) - ord("a") + 1)
    if len(cells) != size * size:
        raise PuzzleError(f"the Solo ID lists {len(cells)} cells, where its grid has {size * size}")
    return cells


def _areas(text: str, size: int) -> list[list[int]]:
    """Each letter counts the gaps before the next wall: `_` none, `a` one. `z` is 25 with no wall after."""
    walls: list[bool] = []
    for letter in text:
        walls += [False] * min(max(ord(letter) - ord("a") + 1, 0), 25) + [True] * (letter != "z")
    pairs = edges(size)
    if len(walls) != len(pairs) + 1 or not re.fullmatch("[a-z_]+", text):
        raise PuzzleError("the Solo ID's walls do not fit its grid; copy the whole of it")
    return joined(size * size, (pair for pair, wall in zip(pairs, walls, strict=False) if not wall))
