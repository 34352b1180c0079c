"""A picture as layers of ink."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import dist

from whydoku.deductions.engine.step import COLOURS
from whydoku.explain.picture import Drawn, Picture, Pointer, Square
from whydoku.grid.geometry import Cell
from whydoku.grid.shapes import Mark, Outline, Outside, Tint
from whydoku.render import clue_ink, ink, role_ink
from whydoku.render.cell_ink import Cells
from whydoku.render.ink import (
    CELL,
    Disc,
    Drawing,
    Font,
    Ink,
    Path,
    Pen,
    Point,
    Text,
    toward,
    within,
)

_LABELS = 22
"""The room for the row and column numbers."""
_EDGE = 5


def drawing_of(picture: Picture) -> Drawing:
    """A picture, ready for SVG or PDF."""
    (rows, columns), squares = picture.window, list(picture.squares.values())
    shapes = [drawn for drawn in picture.shapes if _shows(drawn, picture)]
    digits = bool(picture.digits)
    labelled = any(isinstance(drawn.shape, Outline | Tint) for drawn in shapes)
    cells = Cells(picture.digits, picture.looks, crowded=labelled or bool(picture.looks))
    numbered = {c for s, _, _ in shapes if isinstance(s, Mark) and not digits for c in s.cells}
    tints = [drawn.shape for drawn in shapes if isinstance(drawn.shape, Tint)]
    reach = max((clue_ink.reach_of(drawn.shape) for drawn in shapes), default=0)
    cast = {cell for part in picture.parts for cell in part.cells}
    # A cell with a role is marked by that instead.
    plain = [square._replace(look=False) if square.cell in cast else square for square in squares]
    coloured = {cell for part in picture.parts if part.role in COLOURS for cell in part.cells}
    outlined = {spot for part in picture.parts for spot in part.spots}
    before, after = reach + _LABELS, max(reach, _EDGE)
    legend, below = role_ink.legend(picture, (columns.start * CELL, rows.stop * CELL + after))
    layers: list[list[Ink]] = [
        [*role_ink.houses(picture), *clue_ink.tinted(tints)],
        list(cells.grounds(squares)),
        [
            *role_ink.washes(picture),
            *washes([square for square in plain if square.cell not in coloured], cells),
            *(s for d in shapes if d.cited and not coloured for s in clue_ink.glow(d.shape)),
        ],
        [stroke for drawn in shapes for stroke in clue_ink.beneath(drawn.shape)],
        [*_ruling(picture), *_labels(picture, reach)],
        [
            *role_ink.borders(picture, cells),
            *frames(plain, picture.wrong, digits),
            *cells.signs([s for s in squares if s.cell not in numbered]),
        ],
        [stroke for drawn in shapes for stroke in clue_ink.above(drawn.shape, digits=digits)],
        [s for d in shapes if d.cited for s in clue_ink.above(d.shape, digits=digits, cited=True)],
        [*_arguments(picture, cells), *cells.writing(squares, outlined), *_supposed(picture, cells), *legend],
    ]
    left, top = columns.start * CELL - before, rows.start * CELL - before
    height = len(rows) * CELL + before + after + below
    return Drawing(left, top, len(columns) * CELL + before + after, height, layers)


def _shows(drawn: Drawn, picture: Picture) -> bool:
    cells = (drawn.shape.cell,) if isinstance(drawn.shape, Outside) else drawn.shape.cells
    return any(cell in picture.squares for cell in cells)


def _ruling(picture: Picture) -> Iterator[Ink]:
    """The grid's lines. Where a window cuts the grid, it has no heavy border."""
    rows, columns = picture.window
    left, right, top, bottom = (CELL * n for n in (columns.start, columns.stop, rows.start, rows.stop))
    across = {row: [(left, row * CELL), (right, row * CELL)] for row in (*rows, rows.stop)}
    down = {column: [(column * CELL, top), (column * CELL, bottom)] for column in (*columns, columns.stop)}
    yield from (Path(line, Pen("#8b919b", 1)) for line in (*across.values(), *down.values()))
    for region in picture.regions:
        shown = [cell for cell in region if cell in picture.squares]
        yield from ink.border(
            shown, 0, Pen(ink.BLACK, 3), tuple(cell for cell in region if cell not in shown)
        )
    for lines, last in ((across, picture.grid.height), (down, picture.grid.width)):
        yield from (Path(lines[end], Pen(ink.BLACK, 3.5)) for end in (0, last) if end in lines)


def _labels(picture: Picture, reach: float) -> Iterator[Ink]:
    rows, columns = picture.window
    font, away = Font(15 if picture.digits else 18, ink.GREY), reach + _LABELS / 2 + 1
    for row in rows:
        yield Text((columns.start * CELL - away, (row + 0.5) * CELL), str(row + 1), font)
    for column in columns:
        yield Text(((column + 0.5) * CELL, rows.start * CELL - away), str(column + 1), font)


def washes(squares: list[Square], cells: Cells) -> Iterator[Ink]:
    """Yellow under the premises and green under the conclusions, where no shading would be hidden."""
    shades = {option for option, look in cells.looks.items() if look.ground and look.glyph != "cross"}
    bare, digits = [square for square in squares if shades.isdisjoint(square.options)], cells.digits
    yield from ink.filled([s.cell for s in bare if s.look and not s.changed], ink.YELLOW, 0.5)
    yield from ink.filled([s.cell for s in bare if s.changed and not s.dark and digits], ink.PALE_GREEN, 0.8)


def frames(squares: list[Square], wrong: tuple[Cell, ...], digits: bool) -> Iterator[Ink]:
    """Borders: yellow round the premises, dark round each conclusion, and broken round a fault."""
    width = 3 if digits else 6
    # Two tones, so that one of them stands out on any ground.
    for pen in (Pen(ink.YELLOW, width + 2), Pen(ink.BRONZE, width * 0.6)):
        yield from ink.border([s.cell for s in squares if s.look], width / 2 + 1.5, pen)
    changed = [square.cell for square in squares if square.changed]
    if not digits:
        yield from (ink.box(within(cell), CELL - 13, CELL - 13, Pen(ink.WHITE, 3)) for cell in changed)
    side = CELL - width - 1
    yield from (ink.box(within(cell), side, side, Pen(ink.GREEN, width + 0.5)) for cell in changed)
    yield from ink.border(wrong, 1.5, Pen(ink.WHITE, width + 3))
    yield from ink.border(wrong, 1.5, Pen(ink.RED, width + 2, dash=(0.1, width + 5)))


def link(start: Point, end: Point, pen: Pen, gap: float, head: float = 0) -> Iterator[Ink]:
    """A curve that bows aside, so as to miss what is in line, and stops `gap` short of each end."""
    length = dist(start, end)
    bend = toward(start, end, length / 2, -min(10 + length / 9, 34))
    tip = toward(end, bend, gap)
    yield Path([toward(start, bend, gap), bend, toward(tip, bend, head * 0.7)], pen, curved=True)
    if head:
        yield ink.arrowhead(tip, bend, head, Pen(fill=pen.stroke))


def tie_pen(strong: bool) -> Pen:
    """Solid for a strong link, dashed for a weak one."""
    return Pen(ink.BLUE, 2.4, opacity=0.85) if strong else Pen(ink.BLUE, 1.8, dash=(4, 5), opacity=0.85)


def pointer_pen(sure: bool) -> Pen:
    """Solid to a target, dashed to a possible one."""
    return Pen(ink.RED, 2.6, opacity=0.8) if sure else Pen(ink.RED, 1.8, dash=(6, 6), opacity=0.8)


def _pointer(pointer: Pointer) -> Iterator[Ink]:
    start, pen = within(pointer.source, 9, 21), pointer_pen(pointer.sure)
    end = within(pointer.target)
    yield Disc(start, 3.5, Pen(fill=ink.RED))
    yield from link(start, toward(end, start, 14), pen, 0, head=12)


def _arguments(picture: Picture, cells: Cells) -> Iterator[Ink]:
    for pointer in picture.pointers:
        yield from _pointer(pointer)
    for tie in picture.ties:
        ends = [[cells.place(spot) for spot in end] for end in (tie.start, tie.end)]
        for group in ends:
            if len(group) > 1:
                yield Path(group, Pen(ink.BLUE, 17, opacity=0.16))
        start, end = min(((a, b) for a in ends[0] for b in ends[1]), key=lambda pair: dist(*pair))
        yield from link(start, end, tie_pen(tie.strong), 8)


def _supposed(picture: Picture, cells: Cells) -> Iterator[Ink]:
    seen: Counter[Cell] = Counter()
    # The usual option goes without saying, unless it is the supposition.
    for spot, line in picture.supposed:
        if spot.option not in picture.usual or not line:
            yield from cells.supposed(spot, line, seen[spot.cell])
            seen[spot.cell] += 1
