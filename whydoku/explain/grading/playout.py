"""How scarce easy moves are, found by playing a puzzle as someone without pencil marks would.

Each move on offer is noticed at a rate that depends on how plain it is. The fewer and the less plain they
are, and the more empty cells there are to search, the longer the next one takes to find.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import inf, log
from random import Random
from typing import NamedTuple

from whydoku.deductions.support.houses import is_line
from whydoku.deductions.techniques.basics.tally import Batch, tallies
from whydoku.grid import clock
from whydoku.grid.geometry import Cells, highest_first, mask_of
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_PLAYS = 10
_FLOOD = 0.7
"""Once this share of the empty cells are easy moves, the searching is over."""
_USUAL_EMPTY = 4


class Habits(NamedTuple):
    """How readily a move is noticed, where a hidden single in a box counts 1."""

    line: float = 0.2
    """A hidden single in a row or column with four empty cells."""
    fuller_line: float = 1.4
    """A factor on that for each empty cell fewer."""
    naked: float = 0.03
    """A naked single whose fullest house has four empty cells."""
    fuller_house: float = 2.0
    """A factor on that for each empty cell fewer."""
    pointed: float = 0.2
    """A hidden single in a box that shows once other boxes' pointing pairs are counted."""
    same_digit: float = 4.0
    """A factor for a single in a box with the digit just placed."""
    floor: float = 0.05
    patience: float = 0.8
    """A search takes `empty cells / (floor + all that is on offer) ** patience`."""


class _Strips(NamedTuple):
    """The rows of the boxes, or their columns, as shifts of a mask of candidates."""

    along: tuple[int, ...]
    """From the first cell of a strip to each of its cells."""
    beside: tuple[int, ...]
    """From the first strip of a box to each of its strips."""
    beyond: tuple[int, ...]
    """From the first strip of a line to each of its strips."""
    starts: int
    box_starts: int
    line_starts: int


def _strips(view: View) -> list[_Strips]:
    grid, width = view.grid, len(view.digits)
    if view.setup.regions is not None or not grid.boxes or not view.houses:
        return []

    def shifts(cells: Sequence[int]) -> tuple[int, ...]:
        return tuple(cell * width for cell in cells)

    def way(lines: Sequence[Cells]) -> _Strips:
        strip = [cell for cell in lines[0] if cell in grid.boxes[0]]
        return _Strips(
            shifts(strip),
            shifts([line[0] for line in lines if line[0] in grid.boxes[0]]),
            shifts(lines[0][:: len(strip)]),
            view.in_cells(cell for line in lines for cell in line[:: len(strip)]),
            view.in_cells(box[0] for box in grid.boxes),
            view.in_cells(line[0] for line in lines),
        )

    return [way(grid.rows), way(grid.columns)]


def _pointed_away(strips: list[_Strips], marks: int) -> int:
    """The candidates in line with a strip that has all of its box's places for their digit."""
    struck = 0
    for along, beside, beyond, starts, box_starts, line_starts in strips:
        held = once = twice = pointing = lines = others = 0
        for shift in along:
            held |= marks >> shift
        held &= starts
        for shift in beside:
            twice |= once & (moved := held >> shift)
            once |= moved
        once = (once ^ twice) & box_starts
        for shift in beside:
            pointing |= once << shift
        pointing &= held
        for shift in beyond:
            lines |= pointing >> shift
        lines &= line_starts
        for shift in beyond:
            others |= lines << shift
        others ^= pointing
        for shift in along:
            struck |= others << shift
    return struck


def _singles(batches: list[Batch], marks: int) -> int:
    found = 0
    for shape, offsets, firsts, _, _ in batches:
        once = twice = 0
        for offset in offsets:
            twice |= once & (moved := marks >> offset)
            once |= moved
        found |= ((once ^ twice) & firsts) * shape
    return found & marks


@cache
def _hiddenness(cells: int) -> list[list[float]]:
    """For each play, how much looking each cell takes to be noticed.

    These are exponential, so that plays differ as players do. Each cell gets one from every part of the
    range, which makes a few plays as steady as dozens of independent ones.
    """
    random, columns = Random(0).random, []
    for _ in range(cells):
        ranks = sorted(range(_PLAYS), key=lambda _: random())
        columns.append([-log(1 - (rank + random()) / _PLAYS) for rank in ranks])
    return [list(play) for play in zip(*columns, strict=True)]


class _Layout:
    """A view's houses, as the player looks through them."""

    def __init__(self, view: View) -> None:
        self.cells, *houses = (tally.batch for tally in tallies(State(view)))
        self.boxes = [batch for batch in houses if not is_line(batch.houses[0].clue)]
        self.lines = [
            (batch, {int(cell): house.board for house in batch.houses for cell in house.cells})
            for batch in houses
            if is_line(batch.houses[0].clue)
        ]
        self.boards_at = [[h.board for h in view.houses if h.board >> cell & 1] for cell in view.grid.cells]
        self.strips = _strips(view)


@per_view
def _layout(view: View) -> _Layout:
    return _Layout(view)


class _Player:
    """Someone with certain habits, in front of one grid."""

    def __init__(self, view: View, habits: Habits) -> None:
        self.view, self.habits, self.layout, self.width = view, habits, _layout(view), len(view.digits)
        fuller = [_USUAL_EMPTY - empty for empty in range(self.width + 1)]
        self.line_rate = [habits.line * habits.fuller_line**by for by in fuller]
        self.naked_rate = [habits.naked * habits.fuller_house**by for by in fuller]

    def offers(self, marks: int, empty: int, last: int) -> dict[int, float]:
        """Each easy move with the rate at which it is noticed. `last` is the move before."""
        habits, width, layout = self.habits, self.width, self.layout
        in_box = _singles(layout.boxes, marks)
        rates = {move: 1.0 if (move - last) % width else habits.same_digit for move in highest_first(in_box)}
        rest = marks ^ in_box
        if struck := _pointed_away(layout.strips, rest) & rest:
            for move in highest_first(_singles(layout.boxes, marks ^ struck) & rest):
                rates[move] = habits.pointed
        for batch, board_at in layout.lines:
            for move in highest_first(_singles([batch], marks)):
                rates[move] = (
                    rates.get(move, 0) + self.line_rate[(board_at[move // width] & empty).bit_count()]
                )
        for move in highest_first(_singles([layout.cells], marks)):
            fewest = width
            for board in layout.boards_at[move // width]:
                if (count := (board & empty).bit_count()) < fewest:
                    fewest = count
            rates[move] = rates.get(move, 0) + self.naked_rate[fewest]
        return rates

    def play(self, marks: int, empty: int, helps: Sequence[int], hidden: list[float]) -> float:
        """The searching in one solve. When no easy move is left, the next of `helps` is given free."""
        conflicts, width, habits = self.view.conflicts, self.width, self.habits
        searching, last, helped, unused = 0.0, 0, False, iter(helps)
        while left := empty.bit_count():
            rates = self.offers(marks, empty, last)
            if len(rates) > _FLOOD * left:
                break
            if not rates:
                if not (struck := next((struck for struck in unused if struck & marks), 0)):
                    break
                marks, helped = marks & ~struck, True
                continue
            soonest = inf
            for move, rate in rates.items():
                if (wait := hidden[move // width] / rate) < soonest:
                    soonest, last = wait, move
            for move, rate in rates.items():
                hidden[move // width] -= rate * soonest
            if not helped:
                searching += left / (habits.floor + sum(rates.values())) ** habits.patience
            marks &= ~(conflicts[last] | 1 << last)
            empty, helped = empty & ~(1 << last // width), False
        return searching


def searching(start: State, helps: Sequence[int], habits: Habits) -> float:
    """The mean searching for easy moves over a few plays. `helps` holds what each step strikes."""
    if not start.view.digits:
        return 0
    player, total = _Player(start.view, habits), 0.0
    empty = mask_of(start.view.cells_in(start.marks))
    for hidden in _hiddenness(len(start.view.grid.cells)):
        clock.check()
        total += player.play(start.marks, empty, helps, hidden[:])
    return total / _PLAYS
