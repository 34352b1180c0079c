"""A puzzle part way from a site's JSON to ours."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, pairwise
from typing import Any

from whydoku.formats.entry import Data, Options
from whydoku.formats.limits import DRAWINGS, NURIKABE_SIDE, SUDOKU_SIZES, excerpt
from whydoku.formats.links.cells import Cell, all_cells, boxes, cells_named, inside, names, picture, side_name
from whydoku.formats.links.colours import Colour
from whydoku.formats.links.drawings import Outline, Shape, Stroke
from whydoku.formats.links.spellings import Spellings
from whydoku.grid.errors import PuzzleError

ANNEX = "whydoku"
"""The key, ignored by the sites, under which our links keep what a site has no place for."""
ABOUT = ("title", "author", "rules", "solution")
WRITTEN, QUOTED = "written_rules", "quoted_rules"
"""In the annex, the checksum of the rules text: one that we wrote, or the puzzle's own."""


@contextmanager
def reading(key: str) -> Iterator[None]:
    """Name the key whose value does not have the form that the site gives it."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{key}: {error}") from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise PuzzleError(f"the link's {excerpt(key)} is not in the form that the site writes") from None


def listed(value: Any) -> list[Any]:
    if value and not isinstance(value, list):
        raise TypeError
    if len(value or ()) > DRAWINGS:
        raise PuzzleError(f"too many entries: the limit is {DRAWINGS:,}")
    return value or []


def label_of(value: object) -> str:
    return "" if value is None or value == {} else str(value).strip()


def number_in(label: str) -> int | None:
    return int(label) if re.fullmatch(r"[0-9]{1,6}", label) else None


class Draft:
    def __init__(self, site: str, size: int, options: Options, annex: Any) -> None:
        if not isinstance(annex, dict | None):
            raise PuzzleError(f"the link's {ANNEX!r} must be a table")
        self.site = site
        self.spellings = Spellings()
        self.size = size
        self.annex: Data | None = annex
        told = annex or {}
        with reading(ANNEX):
            self.rules = [
                str(rule).strip().lower() for rule in (*told.get("rules", ["sudoku"]), *options.rules)
            ]
        self.options = options._replace(digits=options.digits or str(told.get("digits", "")) or None)
        if size not in (range(1, NURIKABE_SIDE + 1) if "nurikabe" in self.rules else SUDOKU_SIZES):
            raise PuzzleError(f"the grid is {size}x{size}; Sudoku sizes go from 4x4 to 16x16")
        self.about: dict[str, str] = {}
        """The title, author, rules text and solution, as the site has them."""
        self.givens: dict[Cell, int] = {}
        self.solution: list[int] = []
        self.clues: dict[str, list[Any]] = {}
        self.steps: dict[str, set[frozenset[Cell]]] = {}
        """For each kind of line, the pairs of cells that it joins."""
        self.strokes: list[Stroke] = []
        self.shapes: list[Shape] = []
        self.outlines: list[Outline] = []
        self.tints: dict[Cell, Colour] = {}
        self.unknown: list[str] = []
        """Whatever may be a rule and was not understood."""
        self.notes: list[str] = []
        self._seen: set[str] = set()

    def add(self, key: str, clue: Any) -> None:
        if (mark := f"{key} {clue}") not in self._seen:
            self._seen.add(mark)
            self.clues.setdefault(key, []).append(clue)

    def add_clue(self, key: str, cells: Sequence[Cell], number: int | None = None) -> None:
        """A clue on these cells, or for one beside the grid in this cell, as its kind's entries have it."""
        spelling = self.spellings[key]
        field, place = "cells", names(cells)
        if spelling.layout == "beside":
            field, place = "at", side_name(cells[0], self.size) or ""
            if not place:
                raise PuzzleError(f"{excerpt(names(cells).upper())} is not beside a row or column")
        carried = spelling.number
        if not carried or (carried.usual and number in (None, carried.usual(self.size))):
            self.add(key, place)
        else:
            self.add(key, {field: place} | ({} if number is None else {carried.field: number}))

    def add_line(self, key: str, cells: Sequence[Cell], number: int | None = None) -> None:
        """A line, if it has two cells. Where only its set of cells matters, each is listed once."""
        self.steps.setdefault(key, set()).update(map(frozenset, pairwise(cells)))
        once = self.spellings[key].layout == "branches"
        cells = list(dict.fromkeys(cells)) if once else [cell for cell, _ in groupby(cells)]
        if len(cells) > 1:
            self.add_clue(key, cells, number)

    def add_cage(self, key: str, cells: Sequence[Cell], label: str) -> None:
        """The editors write 0 for a cage with no total."""
        if cells and (spelling := self.spellings[key]).is_drawn("cage to read aloud") and spelling.number:
            if label:
                self.add(key, {"cells": names(cells), spelling.number.field: label.strip("\"'\u201c\u201d")})
            return
        could_be_zero = self.annex or "contract-killer" in self.rules
        if label == "0" and not (could_be_zero or (self.options.from_zero and len(cells) == 1)):
            label = ""
        if cells:
            self.add_clue(key, cells, number_in(label))

    def add_trigger(self, cells: Sequence[Cell], lights: Sequence[Cell]) -> None:
        self.add_rule("fog")
        lights = sorted({cell for cell in lights if inside(cell, self.size)})
        if cells and lights:
            self.add("fog_triggers", {"cells": names(sorted(set(cells))), "lights": names(lights)})

    def take_triggers(self, entries: Any, corner: Cell = (0, 0)) -> None:
        """Both sites' `triggereffect`."""
        for entry in listed(entries):
            trigger, effect = entry["trigger"], entry["effect"]
            if effect["type"] == "foglight" and trigger.get("type", "cellvalue") == "cellvalue":
                named = map(cells_named, (trigger["cell"], effect["cells"]))
                self.add_trigger(*([(r - corner[0], c - corner[1]) for r, c in cells] for cells in named))
            else:
                kinds = (
                    f"{excerpt(trigger.get('type', 'cellvalue'))} with the effect {excerpt(effect['type'])}"
                )
                self.unknown.append(f"the trigger {kinds} is not known")

    def take_metadata(self, metadata: Data) -> None:
        """SudokuPad's table of texts and switches, which f-puzzles links may carry for it."""
        rules = {switch: rule for rule, spelling in self.spellings.items() for switch in spelling.sudokupad}
        for key, value in metadata.items():
            if not value or value == "false":
                continue
            if key in ABOUT:
                joint = "," if key == "solution" else "\n"
                self.about[key] = joint.join(map(str, value)) if isinstance(value, list) else str(value)
            elif key in rules:
                self.add_rule(rules[key])
            elif key == "norowcol" and "nurikabe" not in self.rules:
                self.unknown.append("'norowcol' drops the rule for rows and columns")

    def add_arrow(self, key: str, bulb: Sequence[Cell], shaft: Sequence[Cell]) -> None:
        if len(bulb) == 1:
            self.add_line(key, [*bulb, *shaft])
        elif shaft:
            self.steps.setdefault(key, set()).update(map(frozenset, pairwise(shaft)))
            self.add(key, {"pill": names(sorted(bulb)), "line": names(shaft)})

    def places(self, keys: Iterable[str]) -> list[list[Cell]]:
        """The cells of each clue of these kinds, and of each copy."""
        clues = [clue for key in keys for clue in self.clues.get(key, ())]
        tables = [clue if isinstance(clue, dict) else {"cells": clue} for clue in clues]
        return [cells_named(table[part]) for table in tables for part in ("cells", "copy") if part in table]

    def add_rule(self, rule: str) -> None:
        # With products, what is unmarked is already part of the rule.
        if not (rule == "xv-negative" and "xv-products" in self.rules) and rule not in self.rules:
            self.rules.append(rule)

    def light(self, cells: Iterable[Cell], reach: int = 0) -> None:
        self.add_rule("fog")
        around = range(-reach, reach + 1)
        for row, column in cells:
            for cell in ((row + down, column + across) for down in around for across in around):
                if inside(cell, self.size):
                    self.add("lights", names([cell]))

    def take_special_cage(self, cells: Sequence[Cell], label: str) -> bool:
        """Both sites also use cages to carry fog and metadata."""
        named = re.match(r"(?s)([A-Za-z]+): ?(.*)", label)
        if label.upper() in ("FOW", "FOGLIGHT"):
            self.light(cells, reach=int(label.upper() == "FOW"))
        elif named and named[1].lower() == "foglight":
            self.light(cells_named(named[2]))
        elif named and (
            not cells or named[1].lower() in ("title", "author", "rules", "solution", "msgcorrect")
        ):
            key = named[1].lower()
            more = key == "rules" and named[2] not in self.about.get(key, named[2])
            self.about[key] = f"{self.about[key]}\n{named[2]}" if more else self.about.get(key) or named[2]
        else:
            return not cells
        return True

    def digit(self, value: object) -> int:
        """f-puzzles cannot show 0, so a puzzle that starts from 0 may have its size in that place."""
        digit = number_in(label_of(value))
        if digit is None:
            raise PuzzleError(f"{excerpt(value)} is not a digit")
        return 0 if self.options.from_zero and digit == self.size else digit

    def set_solution(self, values: Sequence[object]) -> None:
        """Keep a stored solution if it is whole. Sites fill unknown cells with 0, . or ?."""
        numbers = [number_in(label_of(value)) for value in values]
        zeros = numbers.count(0)
        if len(numbers) == self.size**2 and None not in numbers and zeros in (0, self.size):
            if not zeros or self.options.from_zero:
                self.solution = [self.digit(number) for number in numbers]
            else:
                self.unknown.append(f"the solution holds 0; add --digits 0-{self.size - 1}")

    def set_regions(self, regions: Iterable[Sequence[Cell]]) -> None:
        areas = [sorted(region) for region in regions]
        if sorted(areas) != boxes(self.size) and "nurikabe" not in self.rules:
            self.clues["regions"] = [names(area) for area in areas if len(area) == self.size]
            self.unknown += [
                f"the region at {names(area[:1])} has {len(area)} cells, not {self.size}"
                for area in areas
                if len(area) != self.size
            ]

    def counts(self) -> Counter[str]:
        return Counter({key: len(clues) for key, clues in self.clues.items()})

    def forget_clues(self) -> None:
        self.clues, self._seen = {}, set()

    def entries(self) -> Data:
        in_one_string = ("lights", *self.spellings.laid_out("cell"))
        return {key: " ".join(clues) if key in in_one_string else clues for key, clues in self.clues.items()}

    def data(self) -> Data:
        data: Data = {
            "format": 1,
            **{key: self.about[key] for key in ("title", "author") if self.about.get(key)},
        }
        data |= {"size": self.size, "rules": list(dict.fromkeys(self.rules))}
        if self.options.digits:
            data["digits"] = self.options.digits
        data |= self.entries()
        if self.givens:
            data["givens"] = picture([self.givens.get(cell, ".") for cell in all_cells(self.size)], self.size)
        if self.solution:
            data["solution"] = picture(self.solution, self.size)
        annex = {key: value for key, value in (self.annex or {}).items() if key not in (WRITTEN, QUOTED)}
        # The annex holds a kind whole if the site's keys could not hold all of it.
        whole = {
            key: value for key, value in annex.items() if key == "size" or (value and key in self.spellings)
        }
        return annex | data | whole
