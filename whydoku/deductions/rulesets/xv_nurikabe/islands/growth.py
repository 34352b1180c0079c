"""The islands so far, and the sizes that a piece of land could grow to.

An island of n cells holds an n, nothing larger, and no digit twice. So every cell of it is within n - k steps
of a piece of k cells, by way of cells that can take a digit of n or less which the piece lacks.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property

from whydoku.deductions.rulesets.xv_nurikabe.marks.ties import ties_of
from whydoku.deductions.support.digit_boards import digit_in, placed_boards, possible_boards
from whydoku.deductions.techniques.connectivity.chart import Areas, chart
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view


class Flaw(Enum):
    """Why a piece of land cannot end at some size."""

    OUTGROWN = "it has more cells, or a larger digit"
    CRAMPED = "too few cells are within reach"
    HEADLESS = "the size itself is not within reach"
    SHORT = "too few different digits are within reach"


@per_view
def _areas(view: View) -> Areas:
    return Areas(view.grid.grow)


class DigitIslands:
    """A state's pieces of land, with its shading and digits as boards."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.grid, self.water, self.land, self.open = chart(state)
        self.can, self.placed = possible_boards(state), placed_boards(state)
        self.filled = sum(self.placed.values())
        self.sizes = range(max(state.view.digits.start, 1), state.view.digits.stop)
        self.pieces = _areas(state.view)(self.land & ~self.water)
        """Each connected piece of land, with the cells around it."""
        self.within: dict[int, Board] = {}
        """For each digit, the cells that can hold it or a smaller one."""
        smaller = 0
        for digit, board in self.can.items():
            smaller = self.within[digit] = smaller | board

    def placing(self, digit: int, area: Board) -> Facts:
        """The facts that a digit is placed where it is in an area."""
        view = self.state.view
        return view.true(digit_in(view, digit, area & self.placed[digit]))

    def repeated(self, area: Board) -> int | None:
        """The smallest digit that is placed twice in an area."""
        return next((digit for digit, cells in self.placed.items() if (cells & area).bit_count() > 1), None)

    def shut_in(self, area: Board) -> bool:
        """Whether water surrounds an area."""
        return not self.grid.shore(area) & ~self.water

    def _usable(self, area: Board, size: int) -> Board:
        """The cells with a digit that an area could add on its way to this size."""
        cells, placed = 0, self.placed
        for digit, board in self.can.items():
            if digit <= size and not placed[digit] & area:
                cells |= board
        return cells

    def range_at(self, area: Board, size: int, water: Board = 0) -> Board:
        """Every cell that an area could cover at this size, with `water` taken as water too."""
        steps = size - area.bit_count()
        through = self._usable(area, size) & ~(self.water | water) if steps else 0
        return self.grid.rings(area, through, steps)[-1]

    def flaw(self, area: Board, size: int, water: Board = 0) -> Flaw | None:
        """What stops an area from ending at this size, if anything plain does."""
        if area.bit_count() > size or area & ~self.within[size]:
            return Flaw.OUTGROWN
        cells = self.range_at(area, size, water)
        if cells.bit_count() < size:
            return Flaw.CRAMPED
        if not cells & self.can[size]:
            return Flaw.HEADLESS
        return Flaw.SHORT if len(self.offered(cells, size)) < size else None

    def offered(self, cells: Board, size: int) -> list[int]:
        """The digits, up to a size, that some of these cells can hold."""
        return [digit for digit, board in self.can.items() if digit <= size and board & cells]

    def fitting(self, area: Board, sizes: Iterable[int], water: Board = 0) -> Iterator[int]:
        """Those of some sizes that have no flaw."""
        return (size for size in sizes if not self.flaw(area, size, water))

    def fits(self, area: Board, water: Board = 0) -> bool:
        """Whether an area has any size to end at."""
        return any(self.fitting(area, self.sizes[max(area.bit_count() - self.sizes.start, 0) :], water))

    @cached_property
    def largest(self) -> list[int]:
        """The largest size that each island can end at; 0 if there is none."""
        found = []
        for area, shore in self.pieces:
            sizes = self.sizes if shore & ~self.water else self.sizes[: area.bit_count()][-1:]
            found.append(next(self.fitting(area, reversed(sizes)), 0))
        return found

    @cached_property
    def open_blocks(self) -> list[tuple[Board, Board]]:
        """Each unshaded block of tied cells, with the piece of land that it would be part of."""
        found, open_, land, islands = [], self.open, self.land, self.pieces
        for block, around in ties_of(self.state).blocks:
            if not block & ~open_:
                area = block
                for island, _ in islands if around & land else ():
                    if island & around:
                        area |= island
                found.append((block, area))
        return found


islands_of = per_state(DigitIslands)
