"""What a site draws, in one form for both sites. Lengths are in cells; r1c1's centre is (0.5, 0.5)."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, dist, floor
from typing import Any

from whydoku.formats.limits import excerpt
from whydoku.formats.links.cells import Cell, names
from whydoku.formats.links.colours import Colour, is_ink
from whydoku.grid.errors import PuzzleError

Point = tuple[float, float]

# A line passes through a cell if it comes this near its centre. One that only cuts a corner does not.
_THROUGH = 0.38
_STEP = 0.25
_FAR = 60.0  # No drawing lies further from the grid than this.


def cell_at(point: Point) -> Cell:
    return floor(point[0]), floor(point[1])


def point_at(row: Any, column: Any, corner: Cell = (0, 0)) -> Point:
    point = float(row) - corner[0], float(column) - corner[1]
    if not all(abs(x) < _FAR for x in point):
        raise PuzzleError("a drawing lies far outside the grid")
    return point


def centre_of(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def on_grid_line(coordinate: float, slack: float = 0.12) -> bool:
    return abs(coordinate - round(coordinate)) <= slack


@dataclass(eq=False)
class Stroke:
    points: list[Point]
    colour: Colour
    thickness: float
    headed: bool = False
    cells: list[Cell] | None = None
    """The cells in order, where the site lists them."""

    @property
    def length(self) -> float:
        return sum(dist(start, end) for start, end in pairwise(self.points))

    @property
    def path(self) -> list[Cell]:
        """The cells passed through. A straight stretch lists only its ends, so the rest are filled in."""
        if self.cells is None:
            samples = [self.points[0]]
            for start, end in pairwise(self.points):
                count = ceil(dist(start, end) / _STEP)
                shares = (step / count for step in range(1, count + 1))
                samples += [
                    (start[0] + (end[0] - start[0]) * s, start[1] + (end[1] - start[1]) * s) for s in shares
                ]
            self.cells = []
            for index, point in enumerate(samples):
                cell = cell_at(point)
                ends_here = index in (0, len(samples) - 1) and not any(on_grid_line(x, 0.02) for x in point)
                if (ends_here or dist(point, centre_of(cell)) <= _THROUGH) and self.cells[-1:] != [cell]:
                    self.cells.append(cell)
        return self.cells

    @property
    def walls(self) -> list[tuple[Cell, Cell]] | None:
        """If it is a dark line along the grid's own, the pairs of cells that it parts."""
        if self.colour.name not in ("black", "grey") or self.headed:
            return None
        if not all(on_grid_line(x, 0.02) for point in self.points for x in point):
            return None
        sides = []
        for start, end in pairwise(self.points):
            (top, left), (bottom, right) = sorted((round(row), round(column)) for row, column in (start, end))
            if top != bottom and left != right:
                return None
            sides += [((top - 1, column), (top, column)) for column in range(left, right)]
            sides += [((row, left - 1), (row, left)) for row in range(top, bottom)]
        return sides

    def __str__(self) -> str:
        ends = self.path or [cell_at(self.points[0])]
        kind = "arrow" if self.headed else "line"
        return f"{self.colour.name} {kind} from {names(ends[:1])} to {names(ends[-1:])}"


@dataclass(eq=False)
class Shape:
    """A circle, a rectangle or a piece of text."""

    centre: Point
    width: float = 0
    height: float = 0
    rounded: bool = False
    fill: Colour | None = None
    border: Colour | None = None
    text: str = ""
    angle: float = 0

    @property
    def cell(self) -> Cell:
        return cell_at(self.centre)

    @property
    def painted(self) -> bool:
        return min(self.width, self.height) > 0.05 and (is_ink(self.fill) or is_ink(self.border))

    @property
    def centred(self) -> bool:
        return dist(self.centre, centre_of(self.cell)) < 0.15

    @property
    def diamond(self) -> bool:
        return not self.rounded and self.painted and round(self.angle) % 90 == 45

    @property
    def edge(self) -> list[Cell]:
        """The two cells that it sits between, if it does."""
        row, column = self.centre
        if on_grid_line(row) and on_grid_line(column - 0.5, 0.2):
            return [(round(row) - 1, floor(column)), (round(row), floor(column))]
        if on_grid_line(column) and on_grid_line(row - 0.5, 0.2):
            return [(floor(row), round(column) - 1), (floor(row), round(column))]
        return []

    @property
    def covered(self) -> list[Cell]:
        """The cells whose centres it lies over."""
        height, width = (
            (self.width, self.height) if round(self.angle) % 180 == 90 else (self.height, self.width)
        )
        rows, columns = (
            range(ceil(middle - extent / 2 - 0.5), floor(middle + extent / 2 - 0.5) + 1)
            for middle, extent in zip(self.centre, (height, width), strict=True)
        )
        return [(row, column) for row in rows for column in columns]

    def __str__(self) -> str:
        where = f"at {names(self.edge or [self.cell])}"
        if self.text:
            return f"text {excerpt(self.text, 20)} {where}"
        paint = self.fill or self.border
        return f"{paint.name if paint else 'clear'} {'circle' if self.rounded else 'rectangle'} {where}"


@dataclass(eq=False)
class Outline:
    """A dashed cage that the site gives no meaning, or not a whole one."""

    cells: list[Cell]
    label: str = ""
    distinct: bool | None = None

    def __str__(self) -> str:
        label = f" marked {excerpt(self.label, 20)}" if self.label else ""
        return f"cage{label} at {names([min(self.cells)])}"
