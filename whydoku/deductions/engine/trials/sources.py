"""What a line of a look-ahead can rest on, besides a clue. Each `shows` what follows from some facts."""

from __future__ import annotations

from typing import NamedTuple

from whydoku.deductions.support.sight import sight
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.view import View


class Places(NamedTuple):
    """A digit's candidates in a house or, with no house, a cell's."""

    view: View
    scope: int
    house: Clue | None = None

    def shows(self, gone: Facts) -> Facts:
        if not (left := self.scope & ~gone):
            return CONTRADICTION
        return sight(self.view, left) if self.house or left.bit_count() == 1 else 0


class Pair(NamedTuple):
    """Two cells that see each other, and the candidates of two digits in them."""

    view: View
    scope: int
    digits: tuple[int, int]

    def shows(self, gone: Facts) -> Facts:
        one, other = self.digits
        return 0 if self.scope & ~(gone | one | other) else sight(self.view, one) | sight(self.view, other)


class Quota(NamedTuple):
    """A house, which has so many digits of a class."""

    view: View
    scope: int
    house: Clue
    among: int
    """The candidates of the class."""
    name: str
    size: int

    def cells(self, gone: Facts) -> tuple[int, int]:
        """The candidates of the cells that must be of the class, and of those that can be."""
        left = self.scope & ~gone
        able = self.view.whole_cells(left & self.among)
        return able & ~self.view.whole_cells(left & ~self.among), able

    def shows(self, gone: Facts) -> Facts:
        sure, able = self.cells(gone)
        due = self.size * len(self.view.digits)
        if not sure.bit_count() <= due <= able.bit_count():
            return CONTRADICTION
        if sure.bit_count() == due:
            return self.scope & self.among & ~sure
        return able & ~self.among if able.bit_count() == due else 0
