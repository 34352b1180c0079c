"""What an own rule's places look like."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.geometry import Cell, Cells, Grid
from whydoku.grid.shapes import Line, Mark, Outline, Outside, Shape, Tint

LINES = ("line", "arrow", "thermo")
MARKS = ("circle", "square", "dot")
SHAPES = (*LINES, "cage", *MARKS, "outside", "tint", "none")
COLOURS = {
    "red": "#e5484d", "orange": "#f59a23", "yellow": "#ecd018", "green": "#3fbf4f", "teal": "#2cc5c0",
    "blue": "#3f8cf0", "purple": "#a35be0", "pink": "#f078c0", "brown": "#a9703c", "grey": "#aaaaaa",
    "black": "#000000", "white": "#ffffff",
}  # fmt: skip
_STARTS = ("circle", "diamond", "bulb")
_CLOSE = [
    set(pair.split())
    for pair in (
        "teal blue",
        "teal green",
        "purple pink",
        "red pink",
        "orange yellow",
        "orange brown",
        "black grey",
    )
]
_ALSO = {
    "gray": "grey", "silver": "grey", "violet": "purple", "lavender": "purple", "magenta": "pink",
    "cyan": "teal", "turquoise": "teal", "gold": "yellow", "peach": "orange", "lime": "green",
}  # fmt: skip


class Draw(NamedTuple):
    """A shape, and a colour's name if it has one."""

    shape: str
    colour: str = ""
    start: str = ""
    """For a line, the sign on its first cell."""

    @classmethod
    def read(cls, text: str) -> Draw:
        """From words such as "red dot"."""
        text, *starts = re.split(r"(?<=line) from an? ", " ".join(text.lower().split()), maxsplit=1)
        if starts and starts[0] not in _STARTS:
            raise unknown("start of a line", starts[0], _STARTS)
        *colours, shape = text.split() or [""]
        if shape not in SHAPES:
            if shape in COLOURS:
                raise PuzzleError(f"say what is {shape}, as in '{shape} line'")
            raise unknown("drawing", shape, SHAPES)
        colour = " ".join(word for word in colours if word not in ("light", "dark", "pale"))
        if colour and colour not in COLOURS | _ALSO and not re.fullmatch("#[0-9a-f]{6}", colour):
            raise unknown("colour", colour, COLOURS)
        return cls(shape, _ALSO.get(colour, colour), *starts)

    @classmethod
    def usual(cls, places: list[Cells], grid: Grid) -> Draw:
        """For a rule that does not say how its places look."""
        if all(len(cells) == 1 for cells in places):
            return cls("circle")
        if all(is_edge(cells) for cells in places):
            return cls("dot")
        return cls("line" if all(b in grid.around[a] for c in places for a, b in pairwise(c)) else "cage")

    def __str__(self) -> str:
        return f"{self.colour} {self.shape}".strip() + f" from a {self.start}" * bool(self.start)

    @property
    def directed(self) -> bool:
        """Whether it shows which way it runs."""
        return bool(self.start) or self.shape in ("arrow", "thermo")

    def is_nearly(self, colour: str) -> bool:
        """Whether people might give its colour this name."""
        return colour == self.colour or {colour, self.colour} in _CLOSE

    def is_like(self, drawn: Draw) -> bool:
        """Whether these words fit a drawing. Without a colour they fit any."""
        shapes = {"circle": "dot", "thermo": "line"}
        alike = shapes.get(self.shape, self.shape) == shapes.get(drawn.shape, drawn.shape)
        return alike and (not self.colour or not drawn.colour or self.is_nearly(drawn.colour))

    def paint(self, usual: str) -> str:
        """Its colour as CSS has it."""
        return COLOURS.get(self.colour, self.colour or usual)

    def is_amid(self, cells: Cells) -> bool:
        """Whether it is one sign on an edge or a corner of these cells."""
        rows, columns = {cell.row for cell in cells}, {cell.column for cell in cells}
        close = max(rows) - min(rows) < 2 and max(columns) - min(columns) < 2
        return self.shape in MARKS and close and len(cells) == len(rows) * len(columns) > 1

    def shapes(self, cells: Cells, label: str, beyond: Cells = ()) -> Iterator[Shape]:
        """One place. A cage in fog stays open toward `beyond`."""
        if self.shape == "cage":
            yield from (
                [Tint(cells, pale(self.paint("")))] if self.colour not in ("", "black", "white") else ()
            )
            yield Outline(tuple(sorted(cells)), label, beyond)
        elif self.shape == "outside":
            yield Outside(cells[0], away_from(cells), label or "?")
        elif self.is_amid(cells):
            shape = "square" if self.shape == "square" else "circle"
            yield Mark(tuple(sorted(cells)), label, shape, self.paint("#ffffff"), 0.36 if label else 0.27)
        elif self.shape in MARKS:
            shape, size = (
                "square" if self.shape == "square" else "circle",
                0.4 if self.shape == "dot" else 0.76,
            )
            fill = pale(self.paint("#ffffff" if shape == "circle" else "#aaaaaa"))
            yield from (Mark((cell,), label * (not at), shape, fill, size) for at, cell in enumerate(cells))
        elif self.shape != "none":
            if self.shape == "tint":
                yield Tint(cells, pale(self.paint("#aaaaaa")))
            elif self.shape == "arrow":
                yield Line(cells, self.paint("#777777"), 0.05, start="circle", end="tip")
            elif self.shape == "thermo":
                yield Line(cells, pale(self.paint("#999999")), 0.28, start="bulb")
            else:
                yield Line(cells, self.paint("#999999"), start=self.start)
            yield from [Mark(cells[:1], label)] if label else ()


def pale(colour: str) -> str:
    """A colour light enough to write a digit on."""
    return "#" + "".join(f"{(part + 2 * 255) // 3:02x}" for part in bytes.fromhex(colour[1:]))


def is_edge(cells: Cells) -> bool:
    """Whether these are two cells side by side."""
    return len(cells) == 2 and cells[0].steps_to(cells[1]) == 1


def away_from(cells: Cells) -> tuple[int, int]:
    """The step from the first of some cells to a clue that looks along them."""
    first: Cell = cells[0]
    if len(cells) > 1:
        down, right = first.row - cells[1].row, first.column - cells[1].column
        return (down > 0) - (down < 0), (right > 0) - (right < 0)
    if not first.row or not first.column:
        return (0, -1) if first.row else (-1, 0)
    return (1, 0) if first.row >= first.column else (0, 1)
