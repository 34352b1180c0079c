"""Write a link that opens the puzzle on a site, ready to play.

A clue goes under the site's own key if it reads back from there. Otherwise it is drawn, and goes in the annex
with all else that the site has no place for.
"""

import json
from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any

from whydoku.formats import SITES
from whydoku.formats.building import build
from whydoku.formats.entry import Data, Options
from whydoku.formats.limits import SUDOKU_SIZES
from whydoku.formats.links import colours, fpuzzles, fpuzzles_entries, lzstring, puzzlink
from whydoku.formats.links.cells import Cell, all_cells
from whydoku.formats.links.draft import ANNEX, QUOTED, WRITTEN, Draft
from whydoku.formats.links.own_wording import checksum
from whydoku.grid.clue import Clue
from whydoku.grid.entries import Reader, picture_rows
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.fog import Trigger
from whydoku.grid.shapes import Line, Mark, Shape, Tint
from whydoku.rules import kind_under

_PLACED = {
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
}
_SHADES = {"#": "#A0C8FF", ".": "#B0FFB0"}
_SPARE_COLOURS = ("#FFA040", "#40D0D0", "#FF6060", "#F0E040", "#6080FF")


def write(data: Mapping[str, Any], site: str) -> str:
    site = {"fpuzzles": "f-puzzles", "puzzlink": "puzz.link"}.get(site.lower(), site.lower())
    if site not in SITES:
        raise unknown("site", site, SITES)
    data = {key: value for key, value in data.items() if value is not None}
    if site == "puzz.link":
        return puzzlink.write(data)
    writer = _Writer({"rules": ["nurikabe" if "islands" in data else "sudoku"], **data}, site)
    if site == "f-puzzles":
        return f"https://www.f-puzzles.com/?load={_packed(writer.table())}"
    form, table = ("scl", writer.nurikabe_canvas()) if "islands" in data else ("fpuzzles", writer.table())
    # SudokuPad saves a game under its id, so each puzzle needs its own.
    name = sha256(json.dumps(table, default=str).encode()).hexdigest()[:24]
    return f"https://sudokupad.app/{form}{_packed({'id': f'whydoku-{name}', **table})}"


def _packed(table: Data) -> str:
    return lzstring.compress(json.dumps(table, separators=(",", ":"), ensure_ascii=False, default=str))


def _marks(data: Mapping[str, Any], key: str) -> Iterator[tuple[Cell, str]]:
    for row, marks in enumerate(picture_rows(data[key]) if data.get(key) else ()):
        for column, mark in enumerate(marks):
            yield (row, column), mark


class _Writer:
    def __init__(self, data: Mapping[str, Any], site: str) -> None:
        pictured = any(key in data for key in ("size", "givens", "solution", "islands"))
        self.data, self.puzzle = data, build(data if pictured else {**data, "size": 9})
        self.setup = setup = self.puzzle.setup
        self.reader = Reader(setup.grid, setup.digits, setup.rules, setup.layers)
        self.size = max(setup.grid.height, setup.grid.width)
        self.zero = self.size if site == "f-puzzles" else 0
        """What stands for the digit 0, which f-puzzles cannot show."""
        self.grid: list[list[Data]] = [[{} for _ in range(self.size)] for _ in range(self.size)]
        self.out: Data = {key: data[key] for key in ("title", "author") if key in data}
        self.annex: Data = {"rules": list(setup.rules)} | {
            key: data[key] for key in data if key not in _PLACED
        }
        if "islands" in data:
            self.annex["size"] = data.get("size", [setup.grid.height, setup.grid.width])
        elif not data.get("givens", "x").strip(". \n"):
            self.annex["givens"] = data["givens"]
        self.sentences = [rule.meaning(setup) for rule in setup.in_force]
        if 0 in setup.digits and self.zero:
            self.sentences.append(f"Enter {self.size} for 0.")
        if data.get("given_shading"):
            self.sentences.append("Blue cells are water and green cells are land.")

    def wording(self) -> str:
        quoted = self.data.get("rules_text")
        own = [
            clue.quote for clue in self.setup.clues if quoted and clue.quote not in " ".join(quoted.split())
        ]
        wording = "\n".join(filter(None, dict.fromkeys([quoted, *own] if quoted else self.sentences)))
        self.annex[QUOTED if quoted else WRITTEN] = checksum(wording)
        return wording

    def nurikabe_canvas(self) -> Data:
        rows = picture_rows(self.data["islands"])
        return {
            "cells": [[{} if mark == "." else {"value": mark} for mark in row] for row in rows],
            "regions": [],
            "underlays": [
                {
                    "center": [row + 0.5, column + 0.5],
                    "width": 1,
                    "height": 1,
                    "backgroundColor": _SHADES[mark],
                }
                for (row, column), mark in _marks(self.data, "given_shading")
                if mark in _SHADES
            ],
            "metadata": {**self.out, "rules": self.wording(), "norowcol": True},
            ANNEX: self.annex,
        }

    def table(self) -> Data:
        if self.size > SUDOKU_SIZES[-1]:
            raise PuzzleError("f-puzzles has no grid larger than 16x16; use sudokupad or puzz.link")
        draft = Draft("f-puzzles", self.size, Options(), self.annex)
        self.cells()
        self.rules(draft)
        for key, entries in self.data.items():
            if entries and key != "islands" and (kind := kind_under(key)):
                self.clues(draft, key, kind, list(kind.read_all(entries, self.reader)))
        for shape in (shape for clue in self.setup.clues if clue.quote for shape in clue.draw()):
            self.draw(shape)
        if "solution" in self.data:
            marks = [mark for _, mark in _marks(self.data, "solution")]
            if all(map(str.isdecimal, marks)):
                self.out["solution"] = [self.digit(mark) for mark in marks]
            else:
                self.annex["solution"] = self.data["solution"]
        return {
            "size": self.size,
            "ruleset": self.wording(),
            "grid": self.grid,
            **self.out,
            ANNEX: self.annex,
        }

    def digit(self, mark: str) -> int:
        return self.reader.digit(mark) or self.zero if 0 in self.setup.digits else int(mark)

    def add(self, key: str, item: Data | str) -> None:
        self.out.setdefault(key, []).append(item)

    def cells(self) -> None:
        for (row, column), mark in _marks(self.data, "givens"):
            if mark.isdecimal() and (int(mark) or 0 in self.setup.digits):
                self.grid[row][column] |= {"value": self.digit(mark), "given": True}
        for (row, column), mark in _marks(self.data, "given_shading"):
            if mark in _SHADES:
                self.grid[row][column]["c"] = _SHADES[mark]
        islands = dict(_marks(self.data, "islands"))
        regions = () if islands else self.setup.regions
        region_of = {(c.row, c.column): index for index, region in enumerate(regions or ()) for c in region}
        for row, column in all_cells(self.size) if regions is not None else ():
            self.grid[row][column]["region"] = region_of.get((row, column))
            if islands and (row, column) not in islands:
                self.grid[row][column]["c"] = "#000000"
        for cell in self.setup.grid.cells if islands else ():
            if (mark := islands[cell.row, cell.column]) != ".":
                self.draw(Mark((cell,), mark))

    def rules(self, draft: Draft) -> None:
        for rule in self.setup.in_force:
            spelling = draft.spellings.get(rule.name) if rule.name in self.setup.rules else None
            if rule.name == "fog" and self.puzzle.lights:
                self.out["foglight"] = fpuzzles_entries.named(self.setup.grid.cells_of(self.puzzle.lights))
            elif not spelling or not spelling.fpuzzles:
                for clue in rule.clues(self.setup):
                    for shape in clue.draw():
                        self.draw(shape)
            elif spelling.layout == "negative":
                self.add("negative", spelling.fpuzzles)
            else:
                self.out[spelling.fpuzzles] = True

    def clues(self, draft: Draft, key: str, kind: type[Clue], clues: list[Clue]) -> None:
        spelling = draft.spellings.get(key)
        meanings = list(dict.fromkeys(clue.meaning(self.setup) for clue in clues))
        del self.annex[key]
        for clue in clues:
            if isinstance(clue, Trigger):
                self.add("triggereffect", fpuzzles_entries.trigger(clue))
                continue
            shapes = self.explained(clue, meanings.index(clue.meaning(self.setup)))
            item = (
                fpuzzles_entries.entry(clue, spelling, self.size, self.zero)
                if spelling and spelling.fpuzzles
                else None
            )
            if spelling and item and self.read_back(draft, key, kind, item) == [clue]:
                self.add(spelling.fpuzzles, item)
                for shape in () if spelling.fpuzzles in fpuzzles_entries.DRAWN_BY_SITE else shapes:
                    self.draw(shape, fpuzzles.KEYED)
            else:
                self.annex[key] = self.data[key]
                for shape in shapes:
                    self.draw(shape)

    def explained(self, clue: Clue, variant: int) -> list[Shape]:
        """Add its sentence, and give its shapes. Each further meaning of a kind of line gets a colour."""
        meaning, shapes = clue.meaning(self.setup), list(clue.draw())
        if variant:
            spare = _SPARE_COLOURS[(variant - 1) % len(_SPARE_COLOURS)]
            shapes = [shape._replace(colour=spare) if isinstance(shape, Line) else shape for shape in shapes]
        line = shapes[0] if shapes else None
        ink = colours.colour(line.colour) if isinstance(line, Line) and not (line.start or line.end) else None
        if ink and meaning and (variant or colours.WORDS.keys().isdisjoint(meaning.lower().split())):
            meaning = f"{ink.name.capitalize()} lines: {meaning}"
        self.sentences.append(meaning)
        return shapes

    def read_back(self, draft: Draft, key: str, kind: type[Clue], item: Data) -> list[Clue]:
        draft.forget_clues()
        try:
            fpuzzles.read_clue(draft, key, item)
            return list(kind.read_all(draft.entries().get(key, []), self.reader))
        except PuzzleError:
            return []

    def draw(self, shape: Shape, tag: str = fpuzzles.ANNEXED) -> None:
        if isinstance(shape, Tint):
            for cell in shape.cells:
                self.grid[cell.row][cell.column] |= {"c": shape.colour, ANNEX: tag}
        else:
            for key, item in fpuzzles_entries.drawings(shape):
                self.add(key, item | {ANNEX: tag})
