"""Clues, drawn as puzzle sites draw them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle
from string import ascii_uppercase

from whydoku.explain.document import printable
from whydoku.grid.shapes import Line, Mark, Outline, Outside, Shape, Tint
from whydoku.render import ink
from whydoku.render.ink import CELL, Disc, Font, Ink, Path, Pen, Point, Text, toward, within

_CAGE_INSET = 5.5
_CIRCLE, _BULB = 0.39 * CELL, 0.36 * CELL
_THICK = 0.25
"""A line wider than this is a thermometer or a pill."""
_CHEVRONS = {"V": (0, 1), "^": (0, -1), ">": (1, 0), "<": (-1, 0)}
_OUTSIDE = 0.8 * CELL
"""From the centre of a cell to the clue beyond it."""


def beneath(shape: Shape) -> Iterator[Ink]:
    """The part of a shape that lies under the grid's lines."""
    if isinstance(shape, Line):
        # A line at full strength would swallow the pencil marks on it.
        solid = shape.width > _THICK
        yield from _line(shape, Pen(shape.colour, shape.width * CELL, opacity=1 if solid else 0.62))
        if is_plain_line(shape) and shape.stripe is not None:
            yield Path([within(cell) for cell in shape.cells], Pen(ink.WHITE, 3, dash=shape.stripe))
    elif isinstance(shape, Mark) and len(shape.cells) == 1:
        yield from _body(shape, within(shape.cells[0]), "")


def is_plain_line(shape: Shape) -> bool:
    """Whether a shape is a line that puzzle sites tell from others by its colour alone."""
    return isinstance(shape, Line) and not (shape.start or shape.end) and 0.1 < shape.width <= _THICK


def tinted(tints: list[Tint]) -> Iterator[Ink]:
    """Background colours. Where there are several areas, each is lettered."""
    for tint in tints:
        yield from ink.filled(tint.cells, tint.colour)
    areas = [tint.cells for tint in tints if len(tint.cells) > 1]
    for letter, cells in zip(cycle(ascii_uppercase), areas if len(areas) > 1 else ()):
        yield from (Text(within(cell, y=10), letter, Font(11, ink.GREY, bold=True)) for cell in cells)


def above(shape: Shape, *, digits: bool, cited: bool = False) -> Iterator[Ink]:
    """The part of a shape that lies over them. `digits` is whether the cells must keep room for digits."""
    if isinstance(shape, Outline):
        yield from _cage(shape, cited)
    elif isinstance(shape, Outside):
        yield from _outside(shape, cited)
    elif isinstance(shape, Mark) and len(shape.cells) > 1:
        yield from _between(shape, cited)
    elif isinstance(shape, Mark) and (text := printable(shape.text)):
        if digits:
            yield Text(within(shape.cells[0], y=10), text, Font(11, ink.GREY, bold=True))
        else:
            yield Text(within(shape.cells[0]), text, Font(min(shape.size * CELL, 84 / len(text)), bold=True))


def glow(shape: Shape) -> Iterator[Ink]:
    """What goes under a line that a step cites."""
    if isinstance(shape, Line):
        points = [within(cell) for cell in shape.cells]
        yield Path([points[0], *points], Pen(ink.AMBER, shape.width * CELL + 8, opacity=0.5))


def _line(line: Line, pen: Pen) -> Iterator[Ink]:
    points = [within(cell) for cell in line.cells]
    ends: list[Ink] = []
    for kind, end, inward in ((line.start, 0, 1), (line.end, -1, -2)):
        centre, following = points[end], points[inward] if len(points) > 1 else points[end]
        if kind == "circle":
            ends.append(Disc(centre, _CIRCLE, pen))
            points[end] = toward(centre, following, _CIRCLE)
        elif kind == "diamond":
            (x, y), reach = centre, 0.46 * CELL
            corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)]
            ends.append(Path(corners, pen))
            slanted = following[0] != x and following[1] != y
            points[end] = toward(centre, following, reach * (0.71 if slanted else 1))
        elif kind == "bulb":
            ends.append(Disc(centre, _BULB, Pen(fill=line.colour)))
        elif kind == "tip" and following != centre:
            points[end] = toward(centre, following, -6)
            ends.append(ink.arrowhead(points[end], following, 13, pen))
    if len(points) > 1 or not ends:
        yield Path(points if len(points) > 1 else points * 2, pen)
    yield from ends


def _cage(cage: Outline, cited: bool) -> Iterator[Ink]:
    pen = Pen(ink.BLACK, 2.4 if cited else 1.2, dash=(5, 3.5), round=False)
    yield from ink.border(cage.cells, _CAGE_INSET, pen, cage.beyond)
    if label := printable(cage.label):
        width = 7.6 * len(label) + 3
        backing = Pen(fill=ink.YELLOW if cited else ink.WHITE)
        yield ink.box(within(cage.cells[0], 3.5 + width / 2, 10), width, 13, backing)
        yield Text(within(cage.cells[0], 5, 10), label, Font(13.5, bold=True, centred=False))


def _body(mark: Mark, centre: Point, rim: str) -> Iterator[Ink]:
    pen, size = Pen(rim or (ink.GREY if _is_white(mark.fill) else ""), 1.4, mark.fill), mark.size * CELL
    if mark.shape == "circle":
        yield Disc(centre, size / 2, pen)
    elif mark.shape == "square":
        yield ink.box(centre, size, size, pen)


def _is_white(colour: str) -> bool:
    return colour.lower() in ("#ffffff", "#fff", "white")


def _between(mark: Mark, cited: bool) -> Iterator[Ink]:
    centre, text = ink.middle([within(cell) for cell in mark.cells]), printable(mark.text)
    (x, y), size = centre, mark.size * CELL
    if cited:
        yield Disc(centre, size / 2 + 3, Pen(ink.AMBER, 2.5, ink.YELLOW))
    if mark.shape:
        yield from _body(mark, centre, ink.BLACK)
    elif not cited:
        yield Disc(centre, size / 2, Pen(fill=mark.fill))
    colour = ink.WHITE if mark.shape and mark.fill.lower() in ("#000000", "#000", "black") else ink.BLACK
    pen = Pen(colour, 2.3)
    if text in _CHEVRONS:
        dx, dy = _CHEVRONS[text]
        yield ink.arrowhead((x + 5.5 * dx, y + 5.5 * dy), centre, 10.5, pen)
    elif text == "X":
        yield from (Path([(x - 5, y - way), (x + 5, y + way)], pen) for way in (-5.5, 5.5))
    elif text:
        yield Text(centre, text, Font(min(16, size * 0.85, 1.55 * size / len(text)), colour, bold=True))


def _outside(clue: Outside, cited: bool) -> Iterator[Ink]:
    (x, y), (down, right) = within(clue.cell), clue.away
    reach = 0.95 * CELL if down and right else _OUTSIDE
    at = x + right * reach, y + down * reach
    if cited:
        yield Disc(at, 14, Pen(ink.AMBER, 2.5, ink.YELLOW))
    yield Text(at, printable(clue.text), Font(20, bold=True))
    if down and right:
        tip, pen = toward(at, (x, y), 32), Pen(ink.BLACK, 1.8)
        yield Path([toward(at, tip, 17), tip], pen)
        yield ink.arrowhead(tip, at, 6, pen)


def reach_of(shape: Shape) -> float:
    """How far beyond the border a shape goes."""
    return 0 if not isinstance(shape, Outside) else 43 if all(shape.away) else 35
