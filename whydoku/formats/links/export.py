"""Write a link that opens the puzzle on a site, ready to play.

Clues go under the site's own keys. What it has no place for, such as our rules' names, goes in the annex.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from whydoku.formats import SITES
from whydoku.formats.entry import Data
from whydoku.formats.limits import SUDOKU_SIZES
from whydoku.formats.links import fpuzzles, lzstring, puzzlink
from whydoku.formats.links.cells import Cell, all_cells, cells_named, names, side_cell
from whydoku.formats.links.describe import describe
from whydoku.formats.links.draft import ANNEX
from whydoku.grid.entries import picture_rows
from whydoku.grid.errors import PuzzleError, unknown

_ANNEXED = (
    "meta",
    "digits",
    "given_shading",
    "islands",
    "solution_code",
    "solution_shading",
    "solution_dead",
)
_PLACED = (
    "format",
    "title",
    "author",
    "size",
    "rules",
    "rules_text",
    "givens",
    "solution",
    "lights",
    "regions",
)
_OUR_RULES = ("sudoku", "nurikabe", "contract-killer", "digit-islands", "xv-products")
_SHADES = {"#": "#A0C8FF", ".": "#B0FFB0"}


def write(data: Mapping[str, Any], site: str) -> str:
    site = {"fpuzzles": "f-puzzles", "puzzlink": "puzz.link"}.get(site.lower(), site.lower())
    if site not in SITES:
        raise unknown("site", site, SITES)
    data = {key: value for key, value in data.items() if value is not None}
    if site == "puzz.link":
        return puzzlink.write(data)
    if "islands" in data and site == "sudokupad":
        return "https://sudokupad.app/scl" + _packed(_nurikabe_canvas(data))
    body = _packed(_Writer(data).table())
    return (
        f"https://www.f-puzzles.com/?load={body}"
        if site == "f-puzzles"
        else f"https://sudokupad.app/fpuzzles{body}"
    )


def _packed(table: Data) -> str:
    return lzstring.compress(json.dumps(table, separators=(",", ":"), ensure_ascii=False, default=str))


def _rules(data: Mapping[str, Any]) -> list[str]:
    rules = data.get("rules", ["nurikabe" if "islands" in data else "sudoku"])
    return [rule.lower() for rule in (rules.replace(",", " ").split() if isinstance(rules, str) else rules)]


def _annex(data: Mapping[str, Any]) -> Data:
    annex = {"rules": _rules(data), **{key: data[key] for key in _ANNEXED if key in data}}
    if "islands" in data:
        rows = picture_rows(data["islands"])
        annex["size"] = data.get("size", [len(rows), len(rows[0])])
    elif not data.get("givens", "x").strip(". \n"):
        annex["givens"] = data["givens"]
    return annex | {key: value for key, value in data.items() if value in ([], "") and key not in _PLACED}


def _wording(data: Mapping[str, Any], size: int) -> str:
    return data.get("rules_text") or describe({**data, "rules": _rules(data)}, size)


def _marks(data: Mapping[str, Any], key: str) -> Iterator[tuple[Cell, str]]:
    for row, marks in enumerate(picture_rows(data[key]) if data.get(key) else ()):
        for column, mark in enumerate(marks):
            yield (row, column), mark


def _nurikabe_canvas(data: Mapping[str, Any]) -> Data:
    rows = picture_rows(data["islands"])
    about = {key: data[key] for key in ("title", "author") if key in data}
    return {
        "cells": [[{} if mark == "." else {"value": mark} for mark in row] for row in rows],
        "regions": [],
        "underlays": [
            {"center": [row + 0.5, column + 0.5], "width": 1, "height": 1, "backgroundColor": _SHADES[mark]}
            for (row, column), mark in _marks(data, "given_shading")
            if mark in _SHADES
        ],
        "metadata": {**about, "rules": _wording(data, len(rows)), "norowcol": True},
        ANNEX: _annex(data),
    }


def _named(cells: Any) -> list[str]:
    return names(cells_named(cells)).upper().split()


def _name(cell: Cell) -> str:
    return names([cell]).upper()


def _size(data: Mapping[str, Any]) -> int:
    size = data.get("size")
    if size is None:
        pictures = [picture_rows(data[key]) for key in ("givens", "solution", "islands") if key in data]
        size = [len(pictures[0]), len(pictures[0][0])] if pictures else 9
    return int(max(size) if isinstance(size, list) else size)


class _Writer:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        self.size = _size(data)
        if self.size > SUDOKU_SIZES[-1]:
            raise PuzzleError("f-puzzles has no grid larger than 16x16; use sudokupad or puzz.link")
        self.grid: list[list[Data]] = [[{} for _ in range(self.size)] for _ in range(self.size)]
        self.out: Data = {"size": self.size}

    def table(self) -> Data:
        data = self.data
        self.out |= {key: data[key] for key in ("title", "author") if key in data}
        self.out |= {"ruleset": _wording(data, self.size), "grid": self.grid}
        self.cells()
        for rule in _rules(data):
            self.rule(rule)
        for key, value in data.items():
            if key not in _ANNEXED + _PLACED:
                for clue in _named(value) if key in fpuzzles.CELL_MARKS.values() else value:
                    self.clue(key, clue)
        if "solution" in data:
            self.out["solution"] = [self.digit(mark) for _, mark in _marks(data, "solution")]
        return self.out | {ANNEX: _annex(data)}

    def digit(self, mark: str | int) -> int:
        return int(mark) or self.size

    def add(self, key: str, item: Data | str) -> None:
        self.out.setdefault(key, []).append(item)

    def cells(self) -> None:
        from_zero = str(self.data.get("digits", "")).startswith("0")
        for (row, column), mark in _marks(self.data, "givens"):
            if mark.isdecimal() and (int(mark) or from_zero):
                self.grid[row][column] |= {"value": self.digit(mark), "given": True}
        for (row, column), mark in _marks(self.data, "given_shading"):
            if mark in _SHADES:
                self.grid[row][column]["c"] = _SHADES[mark]
        islands = dict(_marks(self.data, "islands"))
        regions = [] if islands else self.data.get("regions")
        region_of = {
            cell: index for index, region in enumerate(regions or ()) for cell in cells_named(region)
        }
        for row, column in all_cells(self.size) if regions is not None else ():
            self.grid[row][column]["region"] = region_of.get((row, column))
            if islands and (row, column) not in islands:
                self.grid[row][column]["c"] = "#000000"
        for cell, mark in islands.items():
            if mark != ".":
                self.text([_name(cell)], mark)

    def rule(self, rule: str) -> None:
        switches = {ours: theirs for theirs, ours in fpuzzles.SWITCHES.items()}
        negatives = {ours: theirs for theirs, ours in fpuzzles.NEGATIVES.items()}
        if rule == "fog" and self.data.get("lights"):
            self.out["foglight"] = _named(self.data["lights"])
        elif rule in switches:
            self.out[switches[rule]] = True
        elif rule in negatives:
            self.add("negative", negatives[rule])
        elif rule not in _OUR_RULES and not self.data.get("rules_text"):
            raise PuzzleError(f"a link cannot show the rule {rule!r}; state it in rules_text")

    def text(self, cells: list[str], value: str, angle: int = 0) -> None:
        turned = {"angle": angle} if angle else {}
        self.add("text", {"cells": cells, "value": value, "fontC": "#000000", "size": 0.6, **turned})

    def clue(self, key: str, clue: Any) -> None:
        detail: Data = clue if isinstance(clue, dict) else {"cells": clue}
        cells = _named(detail.get("cells", "")) if not key.endswith("_counts") else []
        number = next((detail[k] for k in ("total", "gap", "difference", "ratio") if k in detail), None)
        value = {} if number is None else {"value": str(number)}
        lines = {ours: theirs for theirs, ours in fpuzzles.LINES.items()} | {"whispers": "whispers"}
        marks = {ours: theirs for theirs, ours in fpuzzles.CELL_MARKS.items()}
        areas = {"cages": "killercage", "white_dots": "difference", "black_dots": "ratio"}
        areas |= {"extra_regions": "extraregion"}
        if key in areas:
            self.add(areas[key], {"cells": cells, **value})
        elif key in lines:
            self.add(lines[key], {"lines": [cells], **value})
            self.paint(key, cells, number)
        elif key in marks:
            self.add(marks[key], {"cell": cells[0]})
        elif key == "arrows":
            self.arrow(
                _named(detail["pill"]) if "pill" in detail else cells[:1],
                _named(detail.get("line", cells[1:])),
            )
        elif key == "v" and (sign := re.search("[<>]", clue)):
            self.turned_v(cells if sign[0] == ">" else cells[::-1])
        elif key in ("x", "v"):
            self.add("xv", {"cells": cells, "value": key.upper()})
        elif key in ("water_counts", "land_counts"):
            self.text([_name(side_cell(clue, self.size))], key[0].upper())
        elif key == "sandwiches":
            self.add("sandwichsum", {"cell": _name(side_cell(detail["at"], self.size)), **value})
        elif key == "little_killers":
            self.little_killer(cells, value)
        elif key == "quadruples":
            self.add(
                "quadruple", {"cells": cells, "values": [self.digit(digit) for digit in detail["digits"]]}
            )
        elif key == "clones":
            self.add("clone", {"cells": cells, "cloneCells": _named(detail["copy"])})
        else:
            raise PuzzleError(f"a link cannot show {key!r}: the sites have no such clue")

    def paint(self, key: str, cells: list[str], gap: int | None) -> None:
        """The sites draw these two kinds only from a coloured copy."""
        if key in ("whispers", "renbans"):
            usual = gap in (None, (self.size + 1) // 2)
            colour = "#F067F0" if key == "renbans" else "#67F067" if usual else "#FFA040"
            self.add("line", {"lines": [cells], "outlineC": colour, "width": 0.3, "isNewConstraint": True})

    def arrow(self, bulb: list[str], shaft: list[str]) -> None:
        row, column = cells_named(shaft)[0]
        _, start = min((abs(r - row) + abs(c - column), _name((r, c))) for r, c in cells_named(bulb))
        self.add("arrow", {"cells": bulb, "lines": [[start, *shaft]]})

    def turned_v(self, cells: list[str]) -> None:
        greater, smaller = cells_named(cells)
        step = (smaller[0] - greater[0], smaller[1] - greater[1])
        self.text(cells, ">", {(0, 1): 0, (1, 0): 90, (0, -1): 180, (-1, 0): 270}[step])

    def little_killer(self, cells: list[str], value: Data) -> None:
        (row, column), *rest = cells_named(cells)
        if rest:
            step = (rest[0][0] - row, rest[0][1] - column)
        else:  # A corner cell's diagonal runs across the corner.
            step = (1 if row == 0 else -1, -1 if column == 0 else 1)
        direction = next((name for name, way in fpuzzles.DIRECTIONS.items() if way == step), None)
        if direction is None:
            raise PuzzleError(f"the little killer at {cells[0].lower()} does not run along a diagonal")
        outside = _name((row - step[0], column - step[1]))
        self.add("littlekillersum", {"cell": outside, "direction": direction, "cells": cells, **value})
