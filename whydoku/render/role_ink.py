"""The parts of a pattern, and what the fog has just given up, with a legend under the grid."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from whydoku.deductions.engine.step import COLOURS
from whydoku.explain.picture import Part, Picture
from whydoku.grid.shapes import Line
from whydoku.render import ink
from whydoku.render.cell_ink import Cells
from whydoku.render.ink import CELL, Font, Ink, Path, Pen, Point, Text, within

_LINE = 34
"""The height of a line of the legend."""
_FONT = Font(19, ink.GREY, centred=False)
_SWATCH = 22
_NEW = Pen(ink.TEAL, 5, dash=(11, 9))
HOUSE = "#e6defa"


class _Style(NamedTuple):
    """Roles differ in their border's dash and in their marks' outline as well as in colour, for greyscale."""

    stroke: str
    wash: str
    dash: tuple[float, ...]
    square: bool

    @property
    def pen(self) -> Pen:
        return Pen(self.stroke, 3.5, dash=self.dash)


_STYLES = (
    _Style(ink.AMBER, ink.YELLOW, (), False),
    _Style(ink.BLUE, "#a9c6ff", (9, 8), True),
    _Style(ink.PURPLE, "#d9b8fa", (0.1, 6.5), False),
    _Style(ink.GREY, ink.FAINT, (14, 6, 0.1, 6), True),
)


def _styled(picture: Picture) -> Iterator[tuple[Part, _Style]]:
    return zip(picture.parts, cycle(_STYLES))


def houses(picture: Picture) -> Iterator[Ink]:
    """A pale band along each house that the step uses."""
    for house in picture.houses:
        yield from ink.filled([cell for cell in house if cell in picture.squares], HOUSE, 0.6)


def washes(picture: Picture) -> Iterator[Ink]:
    """Each role's colour, where no shading would be hidden, and a glow under new lines."""
    for part, style in _styled(picture):
        bare = [cell for cell in part.cells if cell in picture.squares and not picture.squares[cell].options]
        yield from ink.filled(bare, style.wash, 0.9 if part.role in COLOURS else 0.4)
    for shape in (shape for clue in picture.new_clues for shape in clue.draw() if isinstance(shape, Line)):
        points = [within(cell) for cell in shape.cells]
        yield Path([points[0], *points], Pen(ink.TEAL, shape.width * CELL + 10, opacity=0.25))


def borders(picture: Picture, cells: Cells) -> Iterator[Ink]:
    """A border round each role, an outline round its marks, and a border round the cells just lit."""
    yield from ink.border([cell for cell in picture.lifted if cell in picture.squares], 0, _NEW)
    for index, (part, style) in enumerate(_styled(picture)):
        yield from ink.border(
            [cell for cell in part.cells if cell in picture.squares], 2.5 + index % 2, style.pen
        )
        for spot in part.spots:
            if spot.cell in picture.squares and spot.option in picture.squares[spot.cell].keyed:
                at, pen = cells.place(spot), Pen(style.stroke, 1.5, style.wash)
                ring = cells.ring(at, pen)
                yield ink.box(at, 1.85 * ring.radius, 1.85 * ring.radius, pen) if style.square else ring


def legend(picture: Picture, start: Point) -> tuple[list[Ink], float]:
    """What the borders stand for and what no pointer shows, from a top left corner; and its height."""
    entries = [(part.role, style.pen._replace(fill=style.wash)) for part, style in _styled(picture)]
    entries += [("newly lit", _NEW._replace(width=3.5, dash=(6, 6)))] * bool(picture.lifted)
    x, y, drawn = start[0], start[1] + _LINE / 2, list[Ink]()
    for text, pen in entries:
        drawn += [
            ink.box((x + _SWATCH / 2, y), _SWATCH, _SWATCH, pen),
            Text((x + _SWATCH + 8, y), text, _FONT),
        ]
        x += _SWATCH + 26 + len(text) * _FONT.size * 0.52
    notes = list(enumerate(picture.struck_targets, bool(entries)))
    drawn += [Text((start[0], y + line * _LINE), text, _FONT) for line, text in notes]
    return drawn, _LINE * (bool(entries) + len(notes))
