"""What a line of a look-ahead can rest on, besides a clue. Each `shows` what follows from some facts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.deductions.support.reasoners import Reasoner
from whydoku.deductions.support.sight import sight
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.reasoned import Point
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
    work: int = 2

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


class Argued(NamedTuple):
    """A point that a form makes in its own words once some candidates are `gone`, and what it rules out."""

    reasoner: Reasoner
    gone: Facts
    shown: Facts
    point: Point

    @classmethod
    def all_of(cls, reasoner: Reasoner, gone: Facts) -> Iterator[Argued]:
        """Every point that a form makes."""
        gone &= reasoner.scope
        return (cls(reasoner, gone, shown, point) for shown, point in reasoner.shown[gone])

    @property
    def scope(self) -> int:
        return self.reasoner.scope

    def under(self, gone: Facts) -> Argued | None:
        """The point that comes nearest to it when other candidates are gone."""
        alike = (each for each in self.all_of(self.reasoner, gone) if (each.shown < 0) == (self.shown < 0))
        return max(
            alike, key=lambda each: ((each.shown & self.shown).bit_count(), -each.point.harder), default=None
        )

    def shows(self, gone: Facts) -> Facts:
        found = self.under(gone)
        return found.shown if found else 0
