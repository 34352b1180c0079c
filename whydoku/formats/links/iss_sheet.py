"""A puzzle part way from Interactive Sudoku Solver's constraints to our keys."""

import re
from collections.abc import Iterable
from typing import Any

from whydoku.formats.entry import Data
from whydoku.formats.limits import excerpt
from whydoku.formats.links.cells import Cell, inside
from whydoku.formats.links.spellings import Spellings
from whydoku.grid.errors import PuzzleError

CELL = re.compile(r"R([1-9a-g])C([1-9a-g])", re.IGNORECASE | re.ASCII)
"""Rows and columns past the ninth are letters."""


class NotKnown(Exception):
    """No kind or rule answers to this type."""


class Sheet:
    def __init__(self, size: int, digits: range, types: set[str]) -> None:
        self.size, self.digits = size, digits
        self.types = types
        """All those that the puzzle uses."""
        self.spellings = Spellings()
        self.data: Data = {"format": 1, "size": size, "rules": ["sudoku"]}
        if digits != range(1, size + 1):
            self.data["digits"] = f"{digits.start}-{digits.stop - 1}"
        self._seen: set[str] = set()

    def keys(self, name: str) -> list[str]:
        """The kinds and rules that answer to a type."""
        return [key for key, spelling in self.spellings.items() if name in spelling.iss]

    def key(self, name: str) -> str:
        if keys := self.keys(name):
            return keys[0]
        raise NotKnown(name)

    def add(self, name: str, entry: Any) -> None:
        self.add_under(self.key(name), entry)

    def add_under(self, key: str, entry: Any) -> None:
        if (mark := f"{key} {entry}") not in self._seen:
            self._seen.add(mark)
            self.data.setdefault(key, []).append(entry)

    def cell(self, name: str) -> Cell:
        match = CELL.fullmatch(name)
        cell = (int(match[1], 17) - 1, int(match[2], 17) - 1) if match else (-1, -1)
        if not inside(cell, self.size):
            raise PuzzleError(f"{excerpt(name)} is not a cell of the {self.size}x{self.size} grid")
        return cell

    def cells(self, names: Iterable[str]) -> list[Cell]:
        if cells := [self.cell(name) for name in names]:
            return cells
        raise PuzzleError("it has no cells")

    def number(self, text: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,6}", text):
            raise PuzzleError(f"{excerpt(text)} is not a number")
        return int(text)

    def finished(self) -> Data:
        in_one_string = self.spellings.laid_out("cell")
        return {key: " ".join(each) if key in in_one_string else each for key, each in self.data.items()}
