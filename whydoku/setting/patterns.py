"""A puzzle's clues as patterns: each can be turned, moved and renumbered to suit another solution."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.entries import SIDES, Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import Board, Cell, Cells, Grid, mask_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.terms import Answer
from whydoku.rules import kind_under
from whydoku.rules.own.drawing import LINES, is_edge
from whydoku.rules.own.meaning import Site, numbers_that_fit
from whydoku.rules.own.rule import OwnRule, Place
from whydoku.rules.own.values import World
from whydoku.setting.draft import names

_CELL = re.compile(r"r(\d+)c(\d+)", re.IGNORECASE)
_SIDE = re.compile(r"(left|right|top|bottom)\s+[rc]\d+", re.IGNORECASE)
_TOTALS = range(100)
_FEW_FITS = 3

Key = str | int
"""A kind's key, or the position of an own rule."""


@dataclass(frozen=True)
class Pattern:
    """One clue of the puzzle that is being followed."""

    key: Key
    cells: Cells
    across: bool
    """Whether it runs straight across the grid from a clue outside, however many cells that takes."""

    def offers(self, grid: Grid, rng: Random) -> Iterator[Cells]:
        """Other cells for it, in the order of its own, without end. Empty where a try fell off the grid."""
        while True:
            yield self._across(grid, rng) if self.across else self._moved(grid, rng)

    def _moved(self, grid: Grid, rng: Random) -> Cells:
        down, right, turn = rng.choice((1, -1)), rng.choice((1, -1)), rng.choice((1, -1))
        spots = [(down * cell.row, right * cell.column)[::turn] for cell in self.cells]
        shifts = []
        for along in zip(*spots, strict=True):
            if (room := grid.width - max(along) + min(along)) < 1:
                return ()
            shifts.append(rng.randrange(room) - min(along))
        return tuple(grid.rows[row + shifts[0]][column + shifts[1]] for row, column in spots)

    def _across(self, grid: Grid, rng: Random) -> Cells:
        out_down, out_right = SIDES[rng.choice(list(SIDES))]
        slant = rng.choice((1, -1)) * (len(self.cells) < 2 or self.cells[0].steps_to(self.cells[1]) > 1)
        along, last = rng.randrange(grid.width), grid.width - 1
        row, column = (last * (out > 0) if out else along for out in (out_down, out_right))
        ray = (
            grid.at(row + n * (-out_down or slant), column + n * (-out_right or slant))
            for n in range(last + 1)
        )
        cells = tuple(cell for cell in ray if cell is not None)
        return cells if len(cells) > 1 else ()

    def entry(self, cells: Cells) -> Any:
        """Its entry on other cells, with its own numbers."""
        raise NotImplementedError

    def fitted(self, cells: Cells, setup: Setup, answer: Answer, rng: Random) -> Any | None:
        """An entry on these cells that is true of an answer, if there is one."""
        raise NotImplementedError

    def is_mark(self) -> bool:
        """Whether it lies in one cell or between two, as those do of which all may be given."""
        return len(self.cells) == 1 or is_edge(self.cells)


@dataclass(frozen=True)
class _OfKind(Pattern):
    kind: type[Clue]
    written: Any

    def entry(self, cells: Cells) -> Any:
        moved = {(old.row + 1, old.column + 1): str(new) for old, new in zip(self.cells, cells, strict=False)}

        def rewritten(text: str) -> str:
            if _SIDE.search(text):
                down, right = cells[0].row - cells[1].row, cells[0].column - cells[1].column
                side = next(side for side, step in SIDES.items() if step == (down, right))
                return f"{side} r{cells[0].row + 1}" if right else f"{side} c{cells[0].column + 1}"
            if self.across and _CELL.search(text):
                return names(cells)
            return _CELL.sub(lambda match: moved[int(match[1]), int(match[2])], text)

        return _mapped(self.written, rewritten)

    def fitted(self, cells: Cells, setup: Setup, answer: Answer, rng: Random) -> Any | None:
        entry, spelling = self.entry(cells), self.kind.spelling
        if self._holds(entry, setup, answer):
            return entry
        # A number with a usual value, such as a whisper's gap, is part of the rule and stays.
        number = spelling.number if spelling else None
        if number and not number.usual and isinstance(entry, dict) and number.field in entry:
            others = (entry | {number.field: total} for total in _TOTALS)
            return next((other for other in others if self._holds(other, setup, answer)), None)
        return None

    def _holds(self, entry: Any, setup: Setup, answer: Answer) -> bool:
        try:
            reader = Reader(setup.grid, setup.digits, setup.rules, setup.layers)
            clues = tuple(self.kind.read_all([entry], reader))
            return all(
                form.holds(answer) for clue in clues for form in clue.forms(setup._replace(clues=clues))
            )
        except (PuzzleError, KeyError):  # a clue with a note of its own cannot be judged alone
            return False


@dataclass(frozen=True)
class _OfOwn(Pattern):
    place: Place
    in_reading_order: bool

    def _site(self, cells: Cells) -> Site:
        return Site(tuple(sorted(cells)) if self.in_reading_order else cells, *self.place.site[1:])

    def entry(self, cells: Cells) -> Any:
        cells, numbers, closed = self._site(cells)
        cells += cells[:closed]
        table = {name: list(each) if isinstance(each, tuple) else each for name, each in numbers}
        if self.place.label != str(table.get("n", "")):
            table["label"] = self.place.label
        return {"cells": names(cells), **table} if table else names(cells)

    def fitted(self, cells: Cells, setup: Setup, answer: Answer, rng: Random) -> Any | None:
        entry, rule = self.entry(cells), self.place.of
        if not rule.holds:
            return entry
        free = isinstance(entry, dict) and type(entry.get("n")) is int and "label" not in entry
        free = free and not rule.unmarked
        fits = numbers_that_fit(World.of(setup), rule.holds, self._site(cells), answer, free=free)
        if not fits or not free:
            return entry if fits else None
        # Of many numbers that fit, as with "less than n", only one near the edge says much.
        wanted = entry["n"] if len(fits) > _FEW_FITS else rng.choice(fits)
        return entry | {"n": min(fits, key=lambda n: abs(n - wanted))}


def _mapped(entry: Any, rewritten: Callable[[str], str]) -> Any:
    if isinstance(entry, Mapping):
        return {key: _mapped(part, rewritten) for key, part in entry.items()}
    if isinstance(entry, list | tuple):
        return [_mapped(part, rewritten) for part in entry]
    return rewritten(entry) if isinstance(entry, str) else entry


def _is_straight(cells: Cells) -> bool:
    return len({(b.row - a.row, b.column - a.column) for a, b in pairwise(cells)}) < 2


def patterns_of(puzzle: Puzzle) -> list[Pattern]:
    """A pattern for each clue that the file lists."""
    setup, found = puzzle.setup, list[Pattern]()
    reader = Reader(setup.grid, setup.digits, setup.rules, setup.layers)
    for key, entries in puzzle.data.items():
        if entries and (kind := kind_under(key)):
            for entry in entries.replace(",", " ").split() if isinstance(entries, str) else entries:
                cells: list[Cell] = [reader.cell(match[0]) for match in _CELL.finditer(str(entry))]
                if side := _SIDE.search(str(entry)):
                    cells = list(reader.outside(side[0])[1])
                if not cells:
                    raise PuzzleError(f"{key}: clues like these cannot be moved to set another puzzle")
                across = bool(side or (kind.spelling and kind.spelling.layout == "diagonal"))
                found.append(_OfKind(key, tuple(cells), across, kind, entry))
    for number, rule in enumerate(rule for rule in setup.in_force if isinstance(rule, OwnRule)):
        places = [] if rule.each else rule.places(setup)
        marks = rule.unmarked == "domino" or rule.draw.shape not in (*LINES, "outside")
        ordered = marks and all(each.cells == tuple(sorted(each.cells)) for each in places)
        for each in places:
            across = rule.draw.shape == "outside" and _is_straight(each.cells)
            found.append(_OfOwn(number, each.cells, across, each, ordered))
    return found


def covering(patterns: list[Pattern]) -> Board:
    """The cells that more than one of some patterns lie on."""
    once = twice = 0
    for pattern in patterns:
        twice |= once & mask_of(pattern.cells)
        once |= mask_of(pattern.cells)
    return twice
