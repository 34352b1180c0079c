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

    def cells(self, gone: Facts) -> tuple[list[int], list[int]]:
        """The masks of the cells that must be of the class, and of those that can be."""
        able = [each.mask for each in self.view.variables_in(self.scope & self.among & ~gone)]
        return [mask for mask in able if not mask & ~gone & ~self.among], able

    def shows(self, gone: Facts) -> Facts:
        sure, able = self.cells(gone)
        if not len(sure) <= self.size <= len(able):
            return CONTRADICTION
        if len(sure) == self.size:
            return self.scope & self.among & ~sum(sure)
        return sum(able) & ~self.among if len(able) == self.size else 0
