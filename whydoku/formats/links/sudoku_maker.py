"""Read Sudoku Maker's JSON. Its constraints are typed; its cosmetics are kept for the rules text to explain.

A kind names its types in `Spelling.sudoku_maker`. Where a type has several meanings, a word after the number
tells them apart: "300 slow". Cells, edges, corners and outside places are numbered in reading order.
"""

from collections.abc import Callable, Iterable
from math import isqrt
from typing import Any

from whydoku.formats.entry import Data, Options
from whydoku.formats.limits import excerpt
from whydoku.formats.links.cells import Cell, all_cells, names, ray
from whydoku.formats.links.colours import colour, is_ink
from whydoku.formats.links.draft import Draft, label_of, listed, reading
from whydoku.formats.links.drawings import Outline, Point, Shape, Stroke, point_at
from whydoku.formats.progress import Progress
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import bits

_GIVENS, _REGIONS, _DIFFERENCE, _RATIO, _XV = 0, 1, 200, 201, 202
_CUSTOM, _LINES, _CAGES, _SYMBOLS, _SUDOKU = 1000, 2000, 2001, 2002, 2003
_ABOUT = {"name": "title", "author": "author", "comment": "rules"}
_VARIANTS = {"slow": "slow", "singleRegionTotals": "with one total for each region"}
# What a correct digit lights, for each of the editor's patterns, from how far a cell is down and across.
_PATTERNS: tuple[Callable[[int, int], bool], ...] = (
    lambda down, across: down + across == 0,
    lambda down, across: down + across == 1,
    lambda down, across: down * across == 1,
    lambda down, across: down * across == 2,
    lambda down, across: down == 0,
    lambda down, across: across == 0,
)


def read(table: Data, options: Options) -> Draft:
    with reading("puzzle"):
        puzzle = table["puzzle"]
        cells = [cell or {} for cell in listed(puzzle["cells"])]
        width = int(puzzle.get("width") or puzzle.get("size") or isqrt(len(cells)))
        if width**2 != len(cells):
            raise PuzzleError(f"the grid has {len(cells)} cells in rows of {width}, and a Sudoku is square")
        digits = range(int(puzzle.get("minDigit", 1)), int(puzzle.get("maxDigit", width)) + 1)
        if not 0 <= digits.start < digits.stop < 100:
            raise PuzzleError("the digits must run upward, from 0 or more to less than 100")
        if digits != range(1, width + 1) and not options.digits:
            options = options._replace(digits=f"{digits[0]}-{digits[-1]}")
    draft = Draft("sudoku maker", width, options, None)
    draft.about = {ours: str(puzzle[key]) for key, ours in _ABOUT.items() if puzzle.get(key)}
    with reading("constraints"):
        constraints = [c for c in listed(puzzle.get("constraints")) if not c.get("disabled")]
        types = {int(constraint["type"]) for constraint in constraints}
    with reading("cells"):
        for cell, entry in zip(all_cells(width), cells, strict=True):
            if entry.get("given") and entry.get("value") is not None:
                draft.givens[cell] = int(entry["value"])
        if all(entry.get("value") is not None for entry in cells):
            draft.solution = [int(entry["value"]) for entry in cells]
    if sum(bool(constraint.get("patterns")) for constraint in constraints) > 1:
        raise PuzzleError("the link has more than one set of patterns for lifting fog")
    if _REGIONS not in types:
        draft.set_regions([])
    if puzzle.get("type") == "custom" and _SUDOKU not in types:
        draft.unknown.append("the puzzle's type is 'custom', which drops the rule for rows and columns")
    maker = _Maker(draft, digits, constraints)
    for constraint in constraints:
        with reading(f"constraint of type {int(constraint['type'])}"):
            maker.constraint(int(constraint["type"]), constraint)
    return draft


class _Maker:
    def __init__(self, draft: Draft, digits: range, constraints: list[Data]) -> None:
        self.draft, self.size, self.digits, self.constraints = draft, draft.size, digits, constraints
        self.keys = {str(tag): key for key, spelt in draft.spellings.items() for tag in spelt.sudoku_maker}

    def cells(self, numbers: Any) -> list[Cell]:
        if off := [number for number in listed(numbers) if not 0 <= number < self.size**2]:
            raise PuzzleError(f"there is no cell number {excerpt(off[0])} in a {self.size}x{self.size} grid")
        return [divmod(int(number), self.size) for number in listed(numbers)]

    def key(self, tag: object, constraint: Data) -> str | None:
        """The kind or rule of this type. If there is none, the link is to be refused."""
        if key := self.keys.get(str(tag)):
            return key
        name = constraint.get("name") or (constraint.get("definition") or {}).get("name")
        called = f"{excerpt(name)} " if name else ""
        self.draft.unknown.append(f"the constraint {called}of type {tag} is not known")
        return None

    def constraint(self, number: int, item: Data) -> None:
        draft = self.draft
        if number == _REGIONS:
            numbered = list(zip(listed(item["regions"]), all_cells(self.size), strict=True))
            kept = sorted({region for region, _ in numbered if region is not None and region >= 0})
            draft.set_regions([cell for region, cell in numbered if region == each] for each in kept)
        elif number == _SUDOKU:
            whole = {"x": 0, "y": 0, "width": self.size, "height": self.size}
            if any(area != whole for area in listed(item.get("areas"))):
                draft.unknown.append("Sudoku rules for only part of the grid are not known")
        elif number in (_LINES, _CAGES, _SYMBOLS):
            self.cosmetic(number, item)
        elif number in (_DIFFERENCE, _RATIO, _XV):
            self.edges(number, item)
        elif number > _CUSTOM and item.keys() & {"lightCells", "triggers", "patterns"}:
            self.fog(item)
        elif number != _GIVENS and (key := self.key(f"{number} {self.variant(item)}".strip(), item)):
            self.clues(key, item)

    def variant(self, item: Data) -> str:
        if "groups" not in item or "cells" in item or not all(type(g) is int for g in item["groups"]):
            return next((word for flag, word in _VARIANTS.items() if item.get(flag)), "")
        groups = sorted([d for d in self.digits if mask >> d & 1] for mask in listed(item["groups"]))
        digits, count = list(self.digits), len(groups)
        third = len(digits) // 3
        if groups == [digits[:third], digits[third:-third], digits[-third:]] and not len(digits) % 3:
            return "thirds" if "lines" in item else ""
        if count > 1 and groups == [digits[at::count] for at in range(count)]:
            return (
                "parity" if count == 2 else "modulo" if count == 3 or "lines" in item else f"modulo {count}"
            )
        return f"with the groups {excerpt(groups)}" if groups else ""

    def clues(self, key: str, item: Data) -> None:
        draft, spelling = self.draft, self.draft.spellings[key]
        if spelling.layout == "rule":
            draft.add_rule(key)
        elif spelling.layout == "copy":
            for first, *others in map(self.cells, filter(None, listed(item["groups"]))):
                for other in others:
                    draft.add(key, {"cells": names([first]), "copy": names([other])})
        elif "lines" in item or "thermometers" in item:
            # The editor's lockout lines need a gap of 4 at any size.
            gap = 4 if spelling.is_drawn("line between diamonds") else item.get("minDifference")
            for line in listed(item.get("lines") or item.get("thermometers")):
                draft.add_line(key, self.cells(line), len(item.get("groups", ())) or gap)
        elif "bulbsWithArrows" in item:
            for arrow in listed(item["bulbsWithArrows"]):
                self.arrow(key, self.cells(arrow["bulbCells"]), map(self.cells, listed(arrow["arrows"])))
        elif "cages" in item:
            for cage in listed(item["cages"]):
                draft.add_cage(key, self.cells(cage["cells"]), label_of(cage.get("value")))
        elif "clues" in item:
            for clue in listed(item["clues"]):
                self.corner(key, clue) if spelling.layout == "digits" else self.outside(key, clue)
        elif cells := self.cells(item["cells"]):
            for part in [[cell] for cell in cells] if spelling.layout == "cell" else [cells]:
                draft.add_clue(key, part)

    def arrow(self, key: str, bulb: list[Cell], shafts: Iterable[list[Cell]]) -> None:
        for shaft in shafts:
            self.draft.add_arrow(key, bulb, shaft[1:] if shaft[:1] and shaft[0] in bulb else shaft)

    def corner(self, key: str, clue: Data) -> None:
        row, column = divmod(int(clue["corner"]), self.size + 1)
        cells = [(row - up, column - back) for up in (1, 0) for back in (1, 0)]
        if digits := [int(digit) for digit in listed(clue["digits"])]:
            self.draft.add(key, {"cells": names(cells), "digits": digits})

    def outside(self, key: str, clue: Data) -> None:
        row, column = divmod(int(clue["outerCell"]), self.size + 2)
        place = (row - 1, column - 1)
        if clue.get("value") is None:
            return
        if self.draft.spellings[key].layout == "diagonal":
            across = -int(clue["diagonal"])
            steps = [(1, across), (-1, -across)]
            self.draft.add_clue(key, max((ray(place, s, self.size) for s in steps), key=len), clue["value"])
        elif clue.get("diagonal"):
            self.draft.unknown.append(f"{key.replace('_', ' ')} along a diagonal are not known")
        else:
            self.draft.add_clue(key, [place], clue["value"])

    def edges(self, number: int, item: Data) -> None:
        for clue in listed(item.get("clues")):
            # Each row of cells has a row of left edges, and then one of bottom edges.
            half_row, column = divmod(int(clue["edge"]), self.size)
            row, below = divmod(half_row, 2)
            cells = [(row, column), (row + 1, column)] if below else [(row, column - 1), (row, column)]
            if key := self.key(f"{number} {clue['value']}" if number == _XV else number, item):
                self.draft.add_clue(key, cells, clue.get("value"))
        if barred := sorted(set(listed(item.get("negative")))):
            self.negative(number, barred, item)

    def negative(self, number: int, barred: list[int], item: Data) -> None:
        """Our negative rules bar the usual numbers, and leave out a pair with a dot of either colour."""
        dots = {
            kind: [clue for c in self.constraints if c["type"] == kind for clue in listed(c.get("clues"))]
            for kind in (_DIFFERENCE, _RATIO)
        }
        ratios = sorted({clue.get("value", 2) for clue in dots[_RATIO]}) or [2]
        usual = barred == {_DIFFERENCE: [1], _RATIO: ratios, _XV: [5, 10]}[number]
        other = _DIFFERENCE + _RATIO - number
        flags = ("overrideNegativeRatios", "overrideNegativeDifferences")
        strict = any(c["type"] == other and c.get(f) is False for c in self.constraints for f in flags)
        tag = f"{number} negative" + f" on {excerpt(barred)}" * (not usual)
        if key := self.key(tag + " under the other dots too" * bool(strict and dots.get(other)), item):
            self.draft.add_rule(key)

    def fog(self, item: Data) -> None:
        draft = self.draft
        draft.light(self.cells(item.get("lightCells")))
        patterns = [_PATTERNS[number] for number in set(listed(item.get("patterns")))]
        everywhere, special = all_cells(self.size), self.cells(item.get("overrides"))
        for row, column in (cell for cell in everywhere if patterns and cell not in special):
            near = [(r, c) for r, c in everywhere if any(p(abs(r - row), abs(c - column)) for p in patterns)]
            draft.add_trigger([(row, column)], near)
        effects: dict[str, list[Cell]] = {}
        for effect in listed(item.get("effects")):
            effects.setdefault(effect["label"], []).extend(self.cells(effect["cells"]))
        for trigger in listed(item.get("triggers")):
            draft.add_trigger(self.cells(trigger["cells"]), effects.get(trigger["label"], []))

    def cosmetic(self, number: int, item: Data) -> None:
        draft = self.draft
        for cage in listed(item.get("cages")):
            cells, label = self.cells(cage["cells"]), label_of(cage.get("value"))
            if not draft.take_special_cage(cells, label):
                draft.outlines.append(Outline(cells, label))
        for line in listed(item.get("lines")):
            paint, points = colour(item["style"]["color"]), [_point(point) for point in listed(line)]
            if paint and is_ink(paint) and len(points) > 1:
                draft.strokes.append(Stroke(points, paint, float(item["style"]["thickness"])))
        for symbol in listed(item.get("symbols")):
            if isinstance(symbol, dict):
                self.symbol(_point(symbol["position"]), symbol["params"])
            else:
                x, y, index = (*symbol, 0)[:3]
                self.symbol(point_at(y, x), item["params"][index or 0])

    def symbol(self, centre: Point, params: Data) -> None:
        shape = Shape(centre, text=label_of(params.get("text")), angle=int(float(params.get("angle") or 0)))
        if params["type"] == "arrow":
            self.draft.unknown.append(f"the arrow drawn at {names([shape.cell])} is not explained")
        elif params["type"] != "text":
            shape.rounded = params["type"] == "ellipse"
            sides = (
                (2 * params["rx"], 2 * params["ry"]) if shape.rounded else (params["width"], params["height"])
            )
            shape.width, shape.height = (min(20.0, abs(float(side))) for side in sides)
            shape.fill = colour(params.get("fill"))
            shape.border = colour(params.get("stroke")) if params.get("strokeWidth", 1) else None
        self.draft.shapes.append(shape)


def _point(point: Data) -> Point:
    return point_at(point["y"], point["x"])


def progress(table: Data) -> Progress:
    """What a player has written in. A full grid is the setter's solution instead."""
    written, cells = Progress(), [cell or {} for cell in table["puzzle"]["cells"]]
    if any(entry.get("value") is None for entry in cells):
        for (row, column), entry in zip(all_cells(isqrt(len(cells))), cells, strict=True):
            masks = (entry.get(key) for key in ("candidates", "cornerPencilMarks"))
            centre, corner = (
                bits(mask) if type(mask) is int and 0 < mask < 1 << 100 else () for mask in masks
            )
            if not entry.get("given"):
                written.cell(row, column, entry.get("value"), centre, corner)
    return written
