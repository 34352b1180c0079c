"""What the readers share. Cells are numbered in reading order, from 0."""

from collections.abc import Hashable, Iterable, Sequence
from math import isqrt
from typing import Any, NamedTuple

from whydoku.formats.entry import Data, Entry
from whydoku.formats.limits import SUDOKU_SIZES
from whydoku.formats.progress import Progress
from whydoku.grid.errors import PuzzleError

DIAGONALS = ["sudoku", "diagonal-down", "diagonal-up"]


class Written(NamedTuple):
    """One cell of a saved game. 0 is no digit."""

    given: int = 0
    digit: int = 0
    centre: Sequence[int] = ()
    corner: Sequence[int] = ()


def side_of(cells: int) -> int:
    if isqrt(cells) ** 2 != cells or isqrt(cells) not in SUDOKU_SIZES:
        raise PuzzleError(f"{cells} cells do not make a grid of 4x4 to 16x16; a 9x9 has 81")
    return isqrt(cells)


def named(cells: Iterable[int], size: int) -> str:
    return " ".join(f"r{cell // size + 1}c{cell % size + 1}" for cell in cells)


def digits_in(mask: int) -> list[int]:
    """The digits of a mask whose lowest bit stands for 1."""
    return [digit for digit in range(1, 17) if mask >> digit - 1 & 1]


def sudoku(givens: Sequence[int], **keys: Any) -> Data:
    """A Sudoku's data, from its givens with 0 for none, and any further keys."""
    size = side_of(len(givens))
    rows = (givens[start : start + size] for start in range(0, len(givens), size))
    picture = "\n".join(" ".join(str(digit or ".") for digit in row) for row in rows)
    return {"format": 1, "size": size, "rules": ["sudoku"], "givens": picture, **keys}


def game(cells: Sequence[Written], **keys: Any) -> Entry:
    """A Sudoku with what its player has written in."""
    data, progress = sudoku([cell.given for cell in cells], **keys), Progress()
    for index, cell in enumerate(cells):
        if not cell.given:
            row, column = divmod(index, data["size"])
            progress.cell(row, column, cell.digit or None, cell.centre, cell.corner)
    return progress.onto(Entry("", data))


def grouped(labels: Iterable[Hashable]) -> list[list[int]]:
    """The cells of each label."""
    groups: dict[Hashable, list[int]] = {}
    for cell, label in enumerate(labels):
        groups.setdefault(label, []).append(cell)
    return list(groups.values())


def joined(count: int, pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The groups into which some pairs join the cells."""
    labels = list(range(count))
    for a, b in pairs:
        old, new = labels[a], labels[b]
        labels = [new if label == old else label for label in labels]
    return grouped(labels)


def edges(size: int) -> list[tuple[int, int]]:
    """The pairs of side neighbours: along each row, and then down each column."""
    steps = [(line, at) for line in range(size) for at in range(size - 1)]
    across = [(row * size + at, row * size + at + 1) for row, at in steps]
    return across + [(at * size + column, (at + 1) * size + column) for column, at in steps]


def patches(colours: Sequence[Hashable]) -> list[list[int]]:
    """The connected areas of one colour."""
    alike = ((a, b) for a, b in edges(side_of(len(colours))) if colours[a] == colours[b])
    return joined(len(colours), alike)


def regions(groups: list[list[int]], size: int) -> list[str]:
    for group in groups:
        if len(group) != size:
            raise PuzzleError(f"the region at {named(group[:1], size)} has {len(group)} cells, not {size}")
    return [named(group, size) for group in groups]


def cages(groups: list[list[int]], totals: Sequence[int]) -> list[Data]:
    """Cages, from their cells and a grid that has each total in one of them and 0 in the rest."""
    size, found = side_of(len(totals)), []
    for group in groups:
        if len(written := [totals[cell] for cell in group if totals[cell]]) != 1:
            raise PuzzleError(
                f"the cage at {named(group[:1], size)} has {len(written)} totals, and needs one"
            )
        found.append({"cells": named(group, size), "total": written[0]})
    return found
