"""Lines as a pen draws them. A walk may skip cells, come back to one, or end where it began."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, pairwise
from typing import Any

from whydoku.grid.entries import Reader, shown
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Sum
from whydoku.grid.geometry import Cell, Cells

_LONGEST = 300
_MOST_PAIRED = 8
"""With more parts than this, each is set against the shortest and the next, not against every other."""


def is_branched(entry: Any) -> bool:
    """Whether an entry lists strokes, as against the cells of one."""
    return isinstance(entry, list | tuple) and any(
        not isinstance(part, str) or len(re.split(r"[-,\s]+", part.strip())) > 1 for part in entry
    )


def read_walk(entry: Any, reader: Reader, least: int = 2) -> Cells:
    """The cells of one stroke."""
    cells = tuple(islice(reader.spelt(entry, straight=True), _LONGEST + 1))
    if not least <= len(cells) <= _LONGEST:
        raise PuzzleError(f"expected at least {least} cells, and at most {_LONGEST}, not {shown(entry)}")
    for a, b in pairwise(cells):
        if a == b:
            raise PuzzleError(f"{a} is listed twice")
    return cells


def read_paths(entry: Any, reader: Reader) -> list[Cells]:
    """The ways from a line's first cell to each of its tips. A branch starts on an earlier stroke."""
    if not is_branched(entry):
        return [read_walk(entry, reader)]
    first, *branches = (read_walk(stroke, reader) for stroke in entry)
    paths = [first]
    for branch in branches:
        stem = next((path for path in paths if branch[0] in path), None)
        if stem is None:
            raise PuzzleError(f"the branch from {branch[0]} starts on no earlier part of the line")
        if stem.index(branch[0]) == len(stem) - 1:
            paths.remove(stem)
        paths.append(stem[: stem.index(branch[0])] + branch)
    return paths


def one_walk(paths: Sequence[Cells]) -> Cells:
    """Paths from one cell as a single walk, which goes back along each to where the next leaves it."""
    walk = paths[0]
    for before, path in pairwise(paths):
        shared = next((at for at, (a, b) in enumerate(zip(before, path, strict=False)) if a != b), None)
        shared = min(len(before), len(path)) if shared is None else shared
        walk += before[shared - 1 : -1][::-1] + path[shared:]
    return walk


def touch(a: Cell, b: Cell) -> bool:
    """Whether two cells share a side or a corner."""
    return abs(a.row - b.row) < 2 > abs(a.column - b.column)


def open_strokes(cells: Cells) -> list[Cells]:
    """A walk cut into strokes that each visit no cell twice, less any step that it has made before."""
    strokes: list[Cells] = []
    made: set[frozenset[Cell]] = set()
    for a, b in pairwise(cells):
        if (step := frozenset((a, b))) not in made:
            made.add(step)
            goes_on = strokes and strokes[-1][-1] == a and b not in strokes[-1]
            strokes.append((*strokes.pop(), b) if goes_on else (a, b))
    return strokes


def balance(left: Iterable[Cell], right: Iterable[Cell], says: str, by: int | range = 0) -> Sum:
    """The cells on the right sum to those on the left, plus `by`. A cell counts as often as it is listed."""
    weights: Counter[Cell] = Counter()
    weights.subtract(left)
    weights.update(right)
    cells = [cell for cell, weight in weights.items() if weight]
    return Sum(cells, by, says, weights=[weights[cell] for cell in cells])


def equal_sums(parts: Iterable[Cells], says: str) -> Iterator[Sum]:
    """Some sets of cells all have one sum."""
    ordered = sorted(parts, key=len)
    for (at, one), (to, other) in combinations(enumerate(ordered), 2):
        if (len(ordered) <= _MOST_PAIRED or at in (0, to - 1)) and sorted(one) != sorted(other):
            yield balance(one, other, says)
