"""The few kinds of ink that SVG and PDF both draw, and the colours. y runs downward."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from math import hypot
from typing import NamedTuple

from whydoku.grid.geometry import Cell, Cells

CELL = 60
"""The side of a cell."""

Point = tuple[float, float]

# Whatever these colours tell apart also differs in shape or in lightness, for greyscale.
BLACK, GREY, FAINT, WHITE = "#1a1d23", "#565c66", "#b4b9c2", "#ffffff"
PENCIL = "#363b44"
BLUE, GREEN, RED, PURPLE, AMBER = "#1d4fb8", "#0b6b35", "#c81e1e", "#6b21a8", "#e9a100"
PALE_BLUE, PALE_GREEN, PALE_PURPLE, YELLOW = "#d3e3ff", "#cdf0d6", "#ead9fb", "#ffe873"
TEAL, BRONZE = "#008c95", "#8a5a00"
FOG = "#b9bec7"


class Pen(NamedTuple):
    """An empty colour is not drawn."""

    stroke: str = ""
    width: float = 1
    fill: str = ""
    dash: tuple[float, ...] = ()
    opacity: float = 1
    round: bool = True


class Font(NamedTuple):
    size: float
    colour: str = BLACK
    bold: bool = False
    centred: bool = True


class Path(NamedTuple):
    """Straight lines through points; if `curved`, a curve from the first to the third by the second."""

    points: Sequence[Point]
    pen: Pen
    closed: bool = False
    curved: bool = False


class Disc(NamedTuple):
    centre: Point
    radius: float
    pen: Pen


class Text(NamedTuple):
    """`at` is level with the middle of a capital letter."""

    at: Point
    text: str
    font: Font

    @property
    def baseline(self) -> float:
        return self.at[1] + 0.36 * self.font.size


Ink = Path | Disc | Text


class Drawing(NamedTuple):
    """Layers of ink, the lowest first. Pictures of one puzzle have many layers in common."""

    left: float
    top: float
    width: float
    height: float
    layers: Sequence[Sequence[Ink]]


def within(cell: Cell, x: float = CELL / 2, y: float = CELL / 2) -> Point:
    """A point in a cell, measured from its top left corner; by default its centre."""
    return cell.column * CELL + x, cell.row * CELL + y


def middle(points: Sequence[Point]) -> Point:
    """The mean of some points."""
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def toward(start: Point, end: Point, along: float, aside: float = 0) -> Point:
    """The point so far from `start` on the way to `end`, and so far to the right of that way."""
    length = hypot(end[0] - start[0], end[1] - start[1]) or 1
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    return start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside


def box(centre: Point, width: float, height: float, pen: Pen) -> Path:
    """A rectangle."""
    x, y = centre[0] - width / 2, centre[1] - height / 2
    return Path([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], pen, closed=True)


def arrowhead(tip: Point, behind: Point, size: float, pen: Pen) -> Path:
    """Two barbs, or a triangle if the pen fills."""
    barbs = [toward(tip, behind, size, side * size * 0.55) for side in (-1, 1)]
    return Path([barbs[0], tip, barbs[1]], pen, closed=bool(pen.fill))


def filled(cells: Collection[Cell], colour: str, opacity: float = 1) -> Iterator[Path]:
    """Cells flooded with a colour, as one rectangle for each run along a row."""
    places = {(cell.row, cell.column) for cell in cells}
    for row, column in sorted(places):
        if (row, column - 1) not in places:
            length = 1
            while (row, column + length) in places:
                length += 1
            centre = (column + length / 2) * CELL, (row + 0.5) * CELL
            yield box(centre, length * CELL, CELL, Pen(fill=colour, opacity=opacity))


def border(cells: Collection[Cell], inset: float, pen: Pen, beyond: Cells = ()) -> Iterator[Path]:
    """The line round some cells, `inset` inside their edges. It stays open toward the cells `beyond`."""
    inside = {(cell.column, cell.row) for cell in (*cells, *beyond)}
    following: dict[Point, Point] = {}
    for cell in sorted(cells):
        (x, y), column, row = within(cell), cell.column, cell.row
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if (column + dx, row + dy) in inside:
                continue
            ends = []
            for ax, ay in ((dy, -dx), (-dy, dx)):
                beside, across = (
                    (column + ax, row + ay) in inside,
                    (column + ax + dx, row + ay + dy) in inside,
                )
                reach = CELL / 2 + (-inset if not beside else inset if across else 0)
                out = CELL / 2 - inset
                ends.append((x + dx * out + ax * reach, y + dy * out + ay * reach))
            following[ends[0]] = ends[1]
    reached = set(following.values())
    for start in sorted(following, key=lambda point: point in reached):
        points = [start]
        while points[-1] in following:
            points.append(following.pop(points[-1]))
        if len(points) > 1:
            yield Path(_corners(points), pen, closed=points[0] == points[-1])


def _corners(points: list[Point]) -> list[Point]:
    turns = zip(points, points[1:], points[2:], strict=False)
    return [points[0], *(b for a, b, c in turns if a[0] != c[0] and a[1] != c[1]), points[-1]]
