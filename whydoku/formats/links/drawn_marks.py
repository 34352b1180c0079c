"""Read the small drawings: clues outside the grid, on edges and corners, and inside cells."""

import re
from math import cos, dist, radians, sin

from whydoku.formats.links.cells import Cell, all_cells, inside, names, ray, side_name
from whydoku.formats.links.colours import is_ink
from whydoku.formats.links.draft import Draft, number_in
from whydoku.formats.links.drawings import Shape, Stroke, cell_at, centre_of
from whydoku.formats.links.rules_text import RulesText
from whydoku.grid.spelling import LINES, Drawing

POINTERS = {"\u2196": (-1, -1), "\u2197": (-1, 1), "\u2198": (1, 1), "\u2199": (1, -1)}
# Where each sign's point faces, in degrees clockwise from the right.
_SIGNS = {">": 0, "v": 90, "\u2228": 90, "<": 180, "^": 270, "\u2227": 270}


def tidy(draft: Draft) -> None:
    """Put loose text into the circle that it lies on, and drop what cannot be seen."""
    holders = {
        (round(s.centre[0] * 4), round(s.centre[1] * 4)): s for s in draft.shapes if s.painted and s.edge
    }
    for shape in draft.shapes:
        holder = holders.get((round(shape.centre[0] * 4), round(shape.centre[1] * 4)))
        if holder and shape.text and not shape.painted and not holder.text:
            holder.text, holder.angle, shape.text = shape.text, shape.angle, ""
    draft.shapes = [shape for shape in draft.shapes if shape.text or shape.painted]


def read_outside(draft: Draft, text: RulesText) -> None:
    pointers = pointers_of(draft)
    for shape in list(draft.shapes):
        if shape.text and not inside(shape.cell, draft.size) and _outside_clue(draft, text, shape, pointers):
            draft.shapes.remove(shape)


def read_marks(draft: Draft, text: RulesText) -> None:
    if key := text.kind_drawn("corner circle"):
        _corner_circles(draft, key)
    _chevrons(draft, text.kind_drawn("chevrons in"), text.kind_drawn("chevrons out"))
    if key := text.kind_drawn("set of circles"):
        _sets_of_circles(draft, text, key)
    draft.shapes = [s for s in draft.shapes if not (_edge_mark(draft, text, s) or _cell_mark(draft, text, s))]


def _outside(draft: Draft, stroke: Stroke) -> bool:
    return any(not inside(cell_at(point), draft.size) for point in stroke.points)


def _lettered(draft: Draft, layout: str, label: str) -> str | None:
    keys = [key for key in draft.spellings.drawn_as("letter") if draft.spellings[key].layout == layout]
    return next((key for key in keys if draft.spellings[key].label.lower() == label.lower()), None)


def _outside_clue(draft: Draft, text: RulesText, shape: Shape, pointers: list[Stroke]) -> bool:
    side = side_name(shape.cell, draft.size)
    lettered = _lettered(draft, "beside", shape.text)
    if side and lettered and ("digit-islands" in draft.rules or lettered in text.spoken_of("letter")):
        draft.add_clue(lettered, [shape.cell])
        return True
    total = number_in(shape.text.strip("".join(POINTERS) + " \n"))
    if total is None:
        return False
    rays, parts = diagonals_from(draft, shape, pointers)
    if rays and (key := text.kind_drawn("diagonal pointer")):
        for cells in rays:
            draft.add_clue(key, cells, total)
        draft.strokes = [stroke for stroke in draft.strokes if stroke not in parts]
        draft.shapes = [other for other in draft.shapes if other is shape or other not in parts]
        return True
    if side and not rays and (key := text.kind_drawn("number outside")):
        draft.add_clue(key, [shape.cell], total)
        return True
    return False


def pointers_of(draft: Draft) -> list[Stroke]:
    """The short strokes outside the grid."""
    return [stroke for stroke in draft.strokes if stroke.length < 1.2 and _outside(draft, stroke)]


def diagonals_from(
    draft: Draft, shape: Shape, pointers: list[Stroke]
) -> tuple[list[list[Cell]], list[Stroke | Shape]]:
    """The diagonals that are pointed at from beside a text outside the grid, and the drawings that point."""
    near = [stroke for stroke in pointers if cell_at(stroke.points[0]) == shape.cell]
    near = near or [stroke for stroke in pointers if dist(stroke.points[0], shape.centre) < 0.75]
    glyphs = [other for other in draft.shapes if other.cell == shape.cell and set(other.text) & set(POINTERS)]
    steps = {POINTERS[mark] for other in glyphs for mark in other.text if mark in POINTERS}
    rays = [ray(shape.cell, step, draft.size) for step in sorted(steps)]
    rays = [cells for cells in (*rays, *(_pointed_at(stroke, draft.size) for stroke in near)) if cells]
    return rays, [*near, *glyphs]


def _pointed_at(stroke: Stroke, size: int) -> list[Cell]:
    """The diagonal that a short arrow points along. Barbs drawn as a line of their own point nowhere."""
    tail, tip = stroke.points[0], stroke.points[-1 if stroke.headed else 1]
    down, across = tip[0] - tail[0], tip[1] - tail[1]
    if min(abs(down), abs(across)) <= 0.5 * max(abs(down), abs(across)):
        return []
    slope = 1 if down * across > 0 else -1
    offset = round(tip[1] - 0.5 - slope * (tip[0] - 0.5))
    cells = [(row, column) for row, column in all_cells(size) if column - slope * row == offset]
    return sorted(cells, key=lambda cell: dist(centre_of(cell), tail))


def _corner_circles(draft: Draft, key: str) -> None:
    """A circle on a corner. Its digits may be one text, or several set around its centre."""
    corners: dict[Cell, list[Shape]] = {}
    for shape in draft.shapes:
        corner = (round(shape.centre[0]), round(shape.centre[1]))
        if dist(corner, shape.centre) < 0.36 and all(0 < x < draft.size for x in corner):
            corners.setdefault(corner, []).append(shape)
    for (row, column), shapes in corners.items():
        label = " ".join(shape.text for shape in shapes)
        digits = re.findall("[0-9]" if draft.size < 10 else "[0-9]{1,2}", label)
        circled = any(shape.rounded and shape.painted for shape in shapes)
        if circled and 1 <= len(digits) <= 4 and not re.search(r"[^0-9\s,]", label):
            cells = [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)]
            draft.add(key, {"cells": names(cells), "digits": [draft.digit(digit) for digit in digits]})
            draft.shapes = [shape for shape in draft.shapes if shape not in shapes]


def _sets_of_circles(draft: Draft, text: RulesText, key: str) -> None:
    """The circles that no line owns. They count together, unless the text tells their colours apart."""
    rings = [s for s in draft.shapes if s.rounded and s.centred and not s.text and 0.55 < s.width < 1.05]
    if text.spoken_of("circle"):
        rings = [ring for ring in rings if not is_ink(ring.fill)]
    by_colour = re.search("colou?r", text.on(draft.spellings.topic(key)))
    sets: dict[object, set[Cell]] = {}
    for ring in rings:
        sets.setdefault(by_colour and (ring.fill, ring.border), set()).add(ring.cell)
    for cells in sets.values():
        draft.add_clue(key, sorted(cells))
    draft.shapes = [shape for shape in draft.shapes if shape not in rings]


def _chevrons(draft: Draft, inward: str | None, outward: str | None) -> None:
    """Small chevrons at a cell's sides point out of a maximum and into a minimum."""
    for stroke in list(draft.strokes):
        cell = cell_at(stroke.points[0])
        if len(stroke.points) == 3 and stroke.length < 0.8 and inside(cell, draft.size):
            first, tip, last = stroke.points
            base = ((first[0] + last[0]) / 2, (first[1] + last[1]) / 2)
            if key := outward if dist(tip, centre_of(cell)) > dist(base, centre_of(cell)) else inward:
                draft.add_clue(key, [cell])
                draft.strokes.remove(stroke)


def _edge_mark(draft: Draft, text: RulesText, shape: Shape) -> bool:
    cells, label = shape.edge, shape.text.lower()
    if not cells or not all(inside(cell, draft.size) for cell in cells):
        return False
    key = None if label in _SIGNS and shape.angle % 360 else _lettered(draft, "cells", label)
    if key and ("xv-products" in draft.rules or key == text.kind_drawn("letter", label=label)):
        draft.add_clue(key, cells)
        return True
    if label in _SIGNS:
        return _inequality(draft, text, shape)
    dot = (
        shape.rounded and shape.painted and shape.width < 0.6 and (not label or number_in(label) is not None)
    )
    shade = shape.fill.name if shape.fill else "white"
    if dot and (key := text.kind_drawn("dot", colour=shade)):
        draft.add_clue(key, cells, number_in(label))
        return True
    return False


def _inequality(draft: Draft, text: RulesText, shape: Shape) -> bool:
    """A sign points at the smaller cell, or else is a turned V. One on a line that rises only restates it."""
    first, second = shape.edge
    facing = radians(_SIGNS[shape.text.lower()] + shape.angle)
    toward_second = sin(facing) * (second[0] - first[0]) + cos(facing) * (second[1] - first[1])
    if abs(toward_second) < 0.9:
        return False
    sign = f"{names([first])} {'>' if toward_second > 0 else '<'} {names([second])}"
    if "xv-products" in draft.rules:
        draft.add("v", sign)
        return True
    keys = draft.spellings.drawn_as("inequality")
    if lines := [key for key in keys if frozenset(shape.edge) in draft.steps.get(key, ())]:
        draft.add_line(lines[0], [second, first] if toward_second > 0 else [first, second])
        return True
    signs = [key for key in keys if draft.spellings[key].layout not in LINES and text.allows("inequalities")]
    if signs:
        draft.add(signs[0], sign)
    return bool(signs)


def _cell_mark(draft: Draft, text: RulesText, shape: Shape) -> bool:
    if shape.text or not shape.centred or not inside(shape.cell, draft.size) or not 0.4 < shape.width < 0.95:
        return False
    drawing: Drawing = "circle" if shape.rounded else "square"
    if [shape.cell] in draft.places(draft.spellings.drawn_as(drawing)):
        return True
    key = text.kind_drawn(drawing)
    if key and shape.angle % 90 == 0 and (is_ink(shape.fill) or not text.spoken_of("arrow")):
        draft.add_clue(key, [shape.cell])
        return True
    return False
