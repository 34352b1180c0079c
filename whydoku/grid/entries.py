"""Reading the parts of a puzzle file, with errors that name the place."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, pairwise
from typing import Any, TypeVar

from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.geometry import Cell, Cells, Grid
from whydoku.grid.terms import Layer, Term

T = TypeVar("T")

SIDES = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}
"""The (down, right) step that leaves the grid on each side."""

_CELL = re.compile(r"r(\d{1,4})c(\d{1,4})", re.IGNORECASE | re.ASCII)
_DASH = re.compile(" ?[-\u2013] ?")
_SIDE = re.compile(r"(left|right)\s+r(\d{1,4})|(top|bottom)\s+c(\d{1,4})", re.ASCII)


@contextmanager
def place(name: str) -> Iterator[None]:
    """Put `name` before the message of any PuzzleError raised inside."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None


def shown(entry: Any) -> str:
    """An entry as an error message quotes it."""
    text = repr(entry)
    return text if len(text) <= 60 else text[:57] + "..."


def as_text(entry: Any) -> str:
    """An entry that must be text."""
    if not isinstance(entry, str):
        raise PuzzleError(f"expected text, not {shown(entry)}")
    return entry


def picture_rows(entry: Any) -> list[list[str]]:
    """A picture's signs, row by row. They are spaced, or else one character each."""
    lines = [line.strip() for line in as_text(entry).splitlines() if line.strip()]
    rows = [signs if len(signs := line.split()) > 1 else list(line) for line in lines]
    if not rows:
        raise PuzzleError("the picture is empty")
    widths = [len(row) for row in rows]
    usual = max(widths, key=widths.count)
    for number, width in enumerate(widths, 1):
        if width != usual:
            raise PuzzleError(f"ragged picture: row {number} has {width} cells where others have {usual}")
    return rows


def line_beside(side: str, cells: Cells) -> tuple[str, str]:
    """The inverse of `Reader.outside`: the place, "left r2", and the line as a sentence names it, "row 2"."""
    word, number = ("row", cells[0].row + 1) if side in ("left", "right") else ("column", cells[0].column + 1)
    return f"{side} {word[0]}{number}", f"{word} {number}"


class Reader:
    """Turns the entries of a puzzle file into cells, numbers and lines."""

    def __init__(
        self, grid: Grid, digits: range, rules: tuple[str, ...], layers: tuple[Layer, ...] = ()
    ) -> None:
        self.grid, self.digits, self.rules, self.layers = grid, digits, rules, layers
        self.kinds: Collection[type] = ()
        """The kinds of clue that the file lists."""

    def each(self, entries: Any, read: Callable[[Any], T]) -> list[T]:
        """Read every entry of a list."""
        if not isinstance(entries, list | tuple):
            raise PuzzleError(f"expected a list, not {shown(entries)}")
        found = []
        for number, entry in enumerate(entries, 1):
            with place(f"entry {number}"):
                found.append(read(entry))
        return found

    def table(self, entry: Any, *required: str, optional: Collection[str] = ()) -> Mapping[str, Any]:
        """An entry with these keys. Bare text stands for a table of the first key alone."""
        if isinstance(entry, str):
            entry = {required[0]: entry}
        if not isinstance(entry, Mapping):
            raise PuzzleError(f"expected a table with {', '.join(required)}, not {shown(entry)}")
        for key in entry:
            if key not in required and key not in optional:
                raise unknown("key", key, [*required, *optional])
        for key in required:
            if key not in entry:
                raise PuzzleError(f"{key!r} is missing")
        return entry

    def number(self, entry: Any, least: int = 0, most: int = 9999) -> int:
        """A whole number."""
        if isinstance(entry, str) and re.fullmatch(r"-?[0-9]{1,9}", entry.strip()):
            entry = int(entry)
        if type(entry) is not int or not least <= entry <= most:
            raise PuzzleError(f"expected a whole number from {least} to {most}, not {shown(entry)}")
        return entry

    def digit(self, entry: Any) -> int:
        """A digit of this puzzle. Where digits start at 0, the number past the last stands for 0."""
        digits = self.digits
        if not digits:
            raise PuzzleError("this puzzle has no digits")
        if digits.start == 0 and str(entry) == str(digits.stop):
            return 0
        return self.number(entry, digits.start, digits[-1])

    def cell(self, name: Any) -> Cell:
        """A cell by its name."""
        match = _CELL.fullmatch(as_text(name).strip())
        if not match:
            raise PuzzleError(f"{shown(name)} is not a cell; write cells like r1c2")
        cell = self.grid.at(int(match[1]) - 1, int(match[2]) - 1)
        if cell is None:
            raise PuzzleError(f"{name} is off the {self.grid.height}x{self.grid.width} grid")
        return cell

    def spelt(self, entry: Any, *, straight: bool = False) -> Iterator[Cell]:
        """Cells in the order written. `r1c1-r3c3` is a block or, along a line, a `straight` run."""
        listed = isinstance(entry, list | tuple)
        for name in (
            entry if listed else _DASH.sub("-", " ".join(as_text(entry).split())).replace(",", " ").split()
        ):
            start, dash, end = _DASH.sub("-", as_text(name)).partition("-")
            if dash and _CELL.fullmatch(start.strip()) and end:
                yield from self._range(self.cell(start), self.cell(end), straight)
            else:
                yield self.cell(name)

    def _range(self, start: Cell, end: Cell, straight: bool) -> list[Cell]:
        rows, columns = (
            range(a, b + 1) if a <= b else range(a, b - 1, -1)
            for a, b in ((start.row, end.row), (start.column, end.column))
        )
        if not straight or 1 in (len(rows), len(columns)):
            return [self.grid.rows[row][column] for row in rows for column in columns]
        if len(rows) != len(columns):
            raise PuzzleError(f"{start}-{end} is not along a row, a column or a diagonal")
        return [self.grid.rows[row][column] for row, column in zip(rows, columns, strict=True)]

    def cells(self, entry: Any, least: int = 1, *, straight: bool = False) -> Cells:
        """Different cells, in the order written."""
        cells: dict[Cell, None] = {}
        for cell in self.spelt(entry, straight=straight):
            if cell in cells:
                raise PuzzleError(f"{cell} is listed twice")
            cells[cell] = None
        if len(cells) < least:
            raise PuzzleError(f"expected at least {least} cell{'s' * (least > 1)}, not {shown(entry)}")
        return tuple(cells)

    def line(self, entry: Any) -> Cells:
        """Two or more cells, each touching the one before."""
        cells = self.cells(entry, 2, straight=True)
        for a, b in pairwise(cells):
            if b not in self.grid.around[a]:
                raise PuzzleError(f"the line jumps from {a} to {b}, which do not touch")
        return cells

    def edge(self, entry: Any) -> Cells:
        """Two adjacent cells, in reading order."""
        cells = self.cells(entry, 2)
        if len(cells) != 2 or cells[1] not in self.grid.adjacent[cells[0]]:
            raise PuzzleError(f"expected two cells that share a side, not {shown(entry)}")
        return tuple(sorted(cells))

    def outside(self, entry: Any) -> tuple[str, Cells]:
        """A place such as "left r2": its side, and the row or column from that side inward."""
        match = _SIDE.fullmatch(as_text(entry).strip().lower())
        if not match:
            raise PuzzleError(f"{shown(entry)} is not a place outside the grid, like 'left r2' or 'top c4'")
        side, number = match[1] or match[3], int(match[2] or match[4])
        lines = self.grid.rows if match[1] else self.grid.columns
        if not 1 <= number <= len(lines):
            raise PuzzleError(f"{entry} is off the {self.grid.height}x{self.grid.width} grid")
        return side, lines[number - 1][:: 1 if side in ("left", "top") else -1]

    def layer(self, entry: Any, layer: Layer) -> dict[Term, str]:
        """The options in a picture of a layer, by sign, name or initial. `?` is open, as is a spare `.`."""
        initials = [option[0].lower() for option in layer.options]
        signs: dict[str, str | None] = {"?": None, ".": None}
        if not layer.key:
            signs |= {o[0].lower(): o for o in layer.options if initials.count(o[0].lower()) == 1}
        signs |= {each.lower(): option for option in layer.options for each in (option, layer.sign(option))}

        def read(sign: str) -> str | None:
            if sign.lower() not in signs:
                ways = ", ".join(
                    o if layer.sign(o) == o else f"{layer.sign(o)} for {o}" for o in layer.options
                )
                raise PuzzleError(f"expected {ways} or ? for open, not {shown(sign)}")
            return signs[sign.lower()]

        return {layer(cell): option for cell, option in self.picture(entry, read).items()}

    def keyed(self, entry: Any, layer: Layer) -> dict[Term, str]:
        """What stands under a layer's own key: a picture, or a list of cells."""
        if layer.lists:
            return {layer(cell): layer.lists for cell in self.cells(entry, 0)}
        return self.layer(entry, layer)

    def by_layer(self, entry: Any) -> dict[Term, str]:
        """The options in a table that has a picture for some of the layers, each under its name."""
        if not isinstance(entry, Mapping):
            raise PuzzleError(f"expected a table of pictures by the names of layers, not {shown(entry)}")
        layers = {layer.kind: layer for layer in self.layers}
        found: dict[Term, str] = {}
        for kind, picture in entry.items():
            if kind not in layers:
                raise unknown("layer", kind, layers)
            with place(kind):
                found |= self.layer(picture, layers[kind])
        return found

    def areas(self, entry: Any) -> dict[str, Cells]:
        """The cells under each letter of a picture. `.` is in no area."""
        found: dict[str, Cells] = {}
        for cell, sign in self.picture(entry, lambda sign: None if sign == "." else sign).items():
            found[sign] = (*found.get(sign, ()), cell)
        return found

    def listed_areas(self, entries: Any) -> Any:
        """A list of areas, which may have been written as a picture of letters."""
        if isinstance(entries, str) and "\n" in entries.strip():
            return [" ".join(map(str, area)) for area in self.areas(entries).values()]
        return entries

    def picture(self, entry: Any, read: Callable[[str], T | None]) -> dict[Cell, T]:
        """What a picture shows in each cell, leaving out those that `read` takes as empty."""
        rows, grid = picture_rows(entry), self.grid
        if (len(rows), len(rows[0])) != (grid.height, grid.width):
            size = f"{len(rows)}x{len(rows[0])}"
            raise PuzzleError(f"the picture is {size} but the grid is {grid.height}x{grid.width}")
        found: dict[Cell, T] = {}
        for cell, sign in zip(grid.cells, chain.from_iterable(rows), strict=True):
            try:
                content = read(sign)
            except PuzzleError as error:
                raise PuzzleError(f"{cell}: {error}") from None
            if content is not None:
                found[cell] = content
        return found
