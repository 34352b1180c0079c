"""What clues look like, in terms that every renderer can draw."""

from __future__ import annotations

from typing import NamedTuple

from whydoku.grid.geometry import Cell, Cells


class Outline(NamedTuple):
    """A dashed border round some cells, with a label in the first. It stays open toward `beyond`."""

    cells: Cells
    label: str = ""
    beyond: Cells = ()


class Line(NamedTuple):
    """A line through the centres of cells. `width` is a share of a cell; `colour` is a CSS colour."""

    cells: Cells
    colour: str = "#999999"
    width: float = 0.15
    start: str = ""
    """ "circle", "diamond", "bulb" or nothing; likewise `end`, which may also be "tip"."""
    end: str = ""
    stripe: tuple[float, ...] | None = ()
    """The dashes of the white stripe that tells plain lines apart in greyscale; None for no stripe."""


class Mark(NamedTuple):
    """A sign amid cells: inside one, on the edge between two, or at the corner of four."""

    cells: Cells
    text: str = ""
    shape: str = ""
    """ "circle", "square" or nothing."""
    fill: str = "#ffffff"
    size: float = 0.3


class Outside(NamedTuple):
    """Text beyond the border, one (down, right) step `away` from a cell. A diagonal one points back at it."""

    cell: Cell
    away: tuple[int, int]
    text: str


class Tint(NamedTuple):
    """A background colour."""

    cells: Cells
    colour: str = "#dddddd"


Shape = Outline | Line | Mark | Outside | Tint
