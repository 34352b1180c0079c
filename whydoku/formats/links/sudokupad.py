"""Read SudokuPad's own JSON, in which nearly every clue is only a drawing."""

import re
from typing import Any

from whydoku.formats.entry import Data, Options
from whydoku.formats.limits import excerpt
from whydoku.formats.links.cells import Cell, all_cells, areas, boxes, cells_named, diagonals, inside, names
from whydoku.formats.links.colours import Colour, colour, is_ink
from whydoku.formats.links.draft import ABOUT, ANNEX, Draft, label_of, listed, number_in, reading
from whydoku.formats.links.drawings import Outline, Point, Shape, Stroke, centre_of, on_grid_line, point_at
from whydoku.grid.errors import PuzzleError

_IGNORED = {
    "id",
    "cellSize",
    "cells",
    "regions",
    "metadata",
    "metaData",
    "settings",
    "videos",
    "source",
    ANNEX,
}


def read(table: Data, options: Options) -> Draft:
    if "cells" not in table:
        raise PuzzleError("the link does not hold a puzzle: it has no grid")
    with reading("cells"):
        rows = [listed(row) for row in listed(table["cells"])]
        height, width = len(rows), max(map(len, rows))
    with reading("regions"):
        regions = [_Canvas.cells_in(region, (0, 0)) for region in listed(table.get("regions")) if region]
    corner, size = _playing_area(height, width, regions, table.get(ANNEX))
    canvas = _Canvas(Draft("sudokupad", size, options, table.get(ANNEX)), corner)
    draft = canvas.draft
    with reading("metadata"):
        draft.take_metadata({**table, **table.get("metaData", {}), **table.get("metadata", {})})
    if "nurikabe" in draft.rules and draft.annex:
        return draft
    with reading("cells"):
        canvas.grid(rows)
    with reading("cellSize"):
        canvas.pixels = max(1.0, float(table.get("cellSize") or 64))
    if moved := [[(row - corner[0], column - corner[1]) for row, column in area] for area in regions]:
        draft.set_regions(area for area in moved if len(area) != size * size)
    for key, value in table.items():
        with reading(key):
            canvas.key(key, value)
    if not regions and (drawn := _walled_regions(draft)):
        draft.set_regions(drawn)
        extra = [each for each in draft.clues.pop("extra_regions", ()) if each not in map(names, drawn)]
        draft.clues |= {"extra_regions": extra} if extra else {}
    elif not regions and _is_latin(draft, said_so="regions" in table):
        draft.set_regions([])
    solution = draft.about.get("solution", "")
    values = solution.split(",") if "," in solution else list(solution)
    if len(values) == height * width:
        values = [values[(row + corner[0]) * width + column + corner[1]] for row, column in all_cells(size)]
    draft.set_solution(values)
    return draft


def _playing_area(height: int, width: int, regions: list[list[Cell]], annex: Any) -> tuple[Cell, int]:
    """The corner and size of the Sudoku, on a canvas that may have a margin for outside clues."""
    if cells := [cell for region in regions for cell in region]:
        rows, columns = zip(*cells, strict=True)
        size = max(rows) - min(rows) + 1
        on_canvas = min(*rows, *columns) >= 0 and max(rows) < height and max(columns) < width
        if on_canvas and max(columns) - min(columns) + 1 == size and len(regions) == size:
            return (min(rows), min(columns)), size
    if height != width and not annex:
        raise PuzzleError(f"the grid is {height}x{width}, and a Sudoku is square")
    return (0, 0), height


def _walled_regions(draft: Draft) -> list[list[Cell]]:
    """The regions that are only drawn, if dark lines along the grid's own cut it into such."""
    walls = {frozenset(pair) for stroke in draft.strokes for pair in stroke.walls or ()}
    found = areas(all_cells(draft.size), walls)
    return found if all(len(area) == draft.size for area in found) else []


def _is_latin(draft: Draft, *, said_so: bool) -> bool:
    """Whether a grid with no regions has no boxes, as against boxes that are only drawn or spoken of."""
    text = draft.about.get("rules", "").lower()
    if re.search(r"latin|\b(no|without) (\w+ )?(box|region)", text):
        return True
    drawn = any(all(map(on_grid_line, stroke.points[0])) for stroke in draft.strokes if stroke.length > 1)
    return not re.search(r"box|region|block|sudoku", text) and ("column" in text or (said_so and not drawn))


def _pill(points: list[Point], thickness: float, paint: Colour) -> Shape:
    """A straight line as wide as a cell is how some editors draw a pill."""
    (top, left), (bottom, right) = min(points), max(points)
    centre, girth = ((top + bottom) / 2, (left + right) / 2), min(thickness, 1.0)
    return Shape(centre, right - left + girth, bottom - top + girth, rounded=True, border=paint)


class _Canvas:
    def __init__(self, draft: Draft, corner: Cell) -> None:
        self.draft = draft
        self.corner = corner
        self.pixels = 64.0
        self.rules = {switch: rule for rule, spelt in draft.spellings.items() for switch in spelt.sudokupad}

    @staticmethod
    def cells_in(value: Any, corner: Cell) -> list[Cell]:
        if isinstance(value, str):
            value = cells_named(value)
        else:
            value = [
                cells_named([cell])[0] if isinstance(cell, str) else cell for cell in listed(value) if cell
            ]
        return [(int(row) - corner[0], int(column) - corner[1]) for row, column in value]

    def point(self, value: Any) -> Point:
        return point_at(value[0], value[1], self.corner)

    def grid(self, rows: list[list[Data]]) -> None:
        for row, cells in enumerate(rows):
            for column, entry in enumerate(cells):
                cell = (row - self.corner[0], column - self.corner[1])
                label = label_of((entry or {}).get("value"))
                if inside(cell, self.draft.size) and number_in(label) is not None:
                    self.draft.givens[cell] = self.draft.digit(label)
                elif label:
                    self.draft.shapes.append(Shape(centre_of(cell), text=label))
                if any((entry or {}).get(key) for key in ("pencilMarks", "centremarks", "candidates")):
                    self.draft.unknown.append(f"the given pencil marks in {names([cell])}")

    def key(self, key: str, value: Any) -> None:
        readers = {"cages": self.cage, "lines": self.line, "arrows": self.arrow}
        readers |= {"overlays": self.shape, "underlays": self.shape}
        if key == "foglight":
            self.draft.light(self.cells_in(value, self.corner))
        elif key == "triggereffect":
            self.draft.take_triggers(value, self.corner)
        elif key in readers:
            for item in filter(None, listed(value)):
                readers[key](item)
        elif key == "global":
            for name in listed(value):
                if name in self.rules:
                    self.draft.add_rule(self.rules[name])
                else:
                    self.draft.unknown.append(f"the global rule {excerpt(name)} is not known")
        elif value and key not in (*_IGNORED, *ABOUT, *self.rules):
            self.draft.unknown.append(f"the key {excerpt(key)} is not known")

    def cage(self, item: Data) -> None:
        cells = self.cells_in(item.get("cells"), self.corner)
        label = label_of(item.get("value")) or label_of(item.get("sum"))
        if self.draft.take_special_cage(cells, label):
            name, _, setting = label.partition(":")
            if not cells and name.lower() not in ABOUT:
                self.draft.take_metadata({name.strip(): setting.strip()})
        elif keys := self.draft.spellings.on_fpuzzles(str(item.get("style")).lower().removeprefix("fp")):
            self.draft.add(keys[0], names(cells))  # an area of f-puzzles, which the style is named for
        elif item.get("hidden") or item.get("type") == "rowcol" or item.get("style", "killer") in (None, ""):
            if item.get("unique"):
                self.hidden_house(sorted(cells))
        else:
            self.draft.outlines.append(Outline(cells, label, item.get("unique")))

    def hidden_house(self, cells: list[Cell]) -> None:
        """A cage that the app checks for repeats and does not draw. Only a whole house counts as a rule."""
        size = self.draft.size
        rows, columns = zip(*cells, strict=True)
        if len(set(cells)) != size or 1 in (len(set(rows)), len(set(columns))):
            return
        if diagonal := [rule for rule, line in diagonals(size).items() if line == cells]:
            self.draft.add_rule(diagonal[0])
        elif tuple(cells) in zip(*boxes(size), strict=True):
            self.draft.add_rule("disjoint-groups")
        elif names(cells) not in self.draft.clues.get("regions", map(names, boxes(size))):
            self.draft.add("extra_regions", names(cells))

    def arrow(self, item: Data) -> None:
        self.line(item, headed=True)

    def line(self, item: Data, *, headed: bool = False) -> None:
        points = [self.point(point) for point in listed(item.get("wayPoints"))]
        paint = colour(item.get("color") or item.get("stroke") or "#000")
        if not paint or not is_ink(paint):
            return
        if len(points) > 1:
            thickness = float(item.get("thickness") or 1) / self.pixels
            if thickness > 0.65 and 1 in (len(set(axis)) for axis in zip(*points, strict=True)):
                self.draft.shapes.append(_pill(points, thickness, paint))
            else:
                self.draft.strokes.append(Stroke(points, paint, thickness, headed))
        elif item.get("d") and item.get("target") != "cell-grids":
            self.draft.unknown.append(f"a freehand {paint.name} drawing")

    def shape(self, item: Data) -> None:
        width, height = (min(20.0, abs(float(item.get(side) or 0))) for side in ("width", "height"))
        shape = Shape(self.point(item["center"]), width, height, bool(item.get("rounded")))
        shape.fill, shape.border = colour(item.get("backgroundColor")), colour(item.get("borderColor"))
        shape.text, shape.angle = label_of(item.get("text")), int(float(item.get("angle") or 0))
        self.draft.shapes.append(shape)
