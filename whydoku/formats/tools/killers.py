"""Killers as the forums pass them round."""

from whydoku.formats.entry import Entry, Options
from whydoku.formats.tools.grids import DIAGONALS, cages, grouped, joined, named, sudoku
from whydoku.grid.errors import PuzzleError

_POINTERS = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0)}
_POINTERS |= {"`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1)}
_TOTALS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"


def jsudoku(text: str, _: Options) -> Entry:
    """`3x3:d:k:` and, for each cell, 256 times its cage's total plus the cage's number. `d` adds diagonals.

    Source: sudocue.net's forum, topic 519. A total of 0 is a cell in no cage.
    """
    boxes, diagonals, kind, numbers = "".join(text.split()).split(":", 3)
    fields = numbers.rstrip(":").split(":")
    if boxes not in ("2x2", "3x3", "4x4") or diagonals not in ("", "d") or kind != "k":
        raise PuzzleError(f"of JSudoku's codes only Killers, such as 3x3::k:, are read, not {text[:8]}")
    size = int(boxes[0]) ** 2
    if len(fields) != size * size or not all(0 < len(field) < 6 for field in fields):
        raise PuzzleError(f"a JSudoku code has {size * size} numbers, and this has {len(fields)}")
    codes = [int(field) for field in fields]
    caged = [group for group in grouped(codes) if codes[group[0]] >> 8]
    found = [{"cells": named(group, size), "total": codes[group[0]] >> 8} for group in caged]
    return Entry(
        "", sudoku([0] * len(codes), rules=list(DIAGONALS if diagonals else ["sudoku"]), cages=found)
    )


def compact(text: str, _: Options) -> Entry:
    """A character a cell: its cage's total (A is 10, a is 36), or an arrow to another cell of the cage.

    Source: forum.enjoysudoku.com, "Understandable, snarfable killer cages".
    """
    if len(text) != 81:
        raise PuzzleError(f"a compact Killer has 81 characters, and this has {len(text)}")
    pairs = []
    for cell, mark in enumerate(text):
        down, across = _POINTERS.get(mark, (0, 0))
        if not (0 <= cell // 9 + down < 9 and 0 <= cell % 9 + across < 9):
            raise PuzzleError(f"the {mark} in {named([cell], 9)} points off the grid")
        pairs.append((cell, cell + 9 * down + across))
    totals = [max(_TOTALS.find(mark), 0) for mark in text]
    groups = [group for group in joined(81, pairs) if len(group) > 1 or totals[group[0]]]
    headed = [group for group in groups if not any(text[cell] == "0" for cell in group)]
    bare = [{"cells": named(group, 9)} for group in groups if group not in headed]
    return Entry("", sudoku([0] * 81, cages=cages(headed, totals) + bare))
