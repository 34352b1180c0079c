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

from whydoku.explain.grading.sheets import layout_of, pointed_away
from whydoku.grid import clock
from whydoku.grid.geometry import mask_of
from whydoku.grid.state import State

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


@cache
def _hiddenness(cells: int, width: int) -> list[list[float]]:
    """For each play, how much looking each candidate takes to be noticed. Those of a cell are alike.

    These are exponential, so that plays differ as players do. Each cell gets one from every part of the
    range, which makes a few plays as steady as dozens of independent ones.
    """
    random, columns = Random(0).random, []
    for _ in range(cells):
        ranks = sorted(range(_PLAYS), key=lambda _: random())
        columns += [[-log(1 - (rank + random()) / _PLAYS) for rank in ranks]] * width
    return [list(play) for play in zip(*columns, strict=True)]


class _Player:
    """Someone with certain habits, in front of one grid."""

    def __init__(self, start: State, habits: Habits) -> None:
        view = start.view
        self.habits, self.layout, self.width = habits, layout_of(view), len(view.digits)
        self.sheets = sheets = self.layout.boxes, self.layout.lines, self.layout.cells
        self.start, self.on_sheets = start, cache(lambda mask: [sheet.of(mask) for sheet in sheets])
        self.first_marks = self.layout.marks(start)
        self.met: dict[tuple[int, int], dict[int, float]] = {}
        """The offers in the positions that earlier plays passed through."""
        empty = mask_of(view.cells_in(start.marks))
        self.empty = empty.bit_count()
        self.vacant = [(house.board & empty).bit_count() for house in view.houses]
        """How many cells of each house are empty at the start."""
        fuller = [_USUAL_EMPTY - empty for empty in range(self.width + 1)]
        self.line_rate = [habits.line * habits.fuller_line**by for by in fuller]
        self.naked_rate = [habits.naked * habits.fuller_house**by for by in fuller]

    def offers(
        self, by_box: int, by_line: int, by_cell: int, vacant: list[int], last: int
    ) -> dict[int, float]:
        """Each easy move with the rate at which it is noticed, given the marks on each sheet.

        `last` is the move before.
        """
        habits, width, layout, (boxes, lines, cells) = self.habits, self.width, self.layout, self.sheets
        rates, found, last_of = {}, boxes.singles(by_box), boxes.last
        rest = by_box ^ (boxes.twins(found) if layout.overlapping else found)
        while found:  # these loops are most of a grade's time, so they do without `bits`
            move, bit = last_of[found.bit_length()]
            rates[move] = 1.0 if (move - last) % width else habits.same_digit
            found ^= bit
        if struck := pointed_away(layout.strips, rest) & rest:
            found = boxes.singles(by_box ^ (boxes.twins(struck) if layout.overlapping else struck)) & rest
            while found:
                move, bit = last_of[found.bit_length()]
                rates[move] = habits.pointed
                found ^= bit
        found, last_of = lines.singles(by_line), lines.last
        line_of, line_rate = layout.line_of_last, self.line_rate
        while found:
            move, bit = last_of[length := found.bit_length()]
            rates[move] = rates.get(move, 0.0) + line_rate[vacant[line_of[length]]]
            found ^= bit
        found, last_of = cells.singles(by_cell), cells.last
        while found:
            (move, bit), fewest = last_of[found.bit_length()], width
            for house in layout.houses_at[move // width]:
                if vacant[house] < fewest:
                    fewest = vacant[house]
            rates[move] = rates.get(move, 0.0) + self.naked_rate[fewest]
            found ^= bit
        return rates

    def play(self, helps: Sequence[int], hidden: list[float]) -> float:
        """The searching in one solve. When no easy move is left, the next of `helps` is given free."""
        width, met, leaves = self.width, self.met, self.layout.leaves
        floor, patience = self.habits.floor, self.habits.patience
        marks, left, vacant = self.start.marks, self.empty, self.vacant[:]
        by_box, by_line, by_cell = self.first_marks
        searching, last, helped, unused = 0.0, 0, False, iter(helps)
        while left:
            if (rates := met.get(position := (by_cell, last % width))) is None:
                rates = met[position] = self.offers(by_box, by_line, by_cell, vacant, last)
            if len(rates) > _FLOOD * left:
                break
            if not rates:
                if not (struck := next((each for each in unused if each & marks), 0)):
                    break
                in_box, in_line, in_cell = self.on_sheets(struck & self.start.marks)
                by_box, by_line, by_cell = by_box & ~in_box, by_line & ~in_line, by_cell & ~in_cell
                marks, helped = marks & ~struck, True
                continue
            soonest = inf
            for move, rate in rates.items():
                if (wait := hidden[move] / rate) < soonest:
                    soonest, last = wait, move
            for move, rate in rates.items():
                hidden[move] -= rate * soonest
            if not helped:
                searching += left / (floor + sum(rates.values())) ** patience
            kept, in_box, in_line, in_cell, houses = leaves[last]
            marks &= kept
            by_box, by_line, by_cell = by_box & in_box, by_line & in_line, by_cell & in_cell
            for house in houses:
                vacant[house] -= 1
            left, helped = left - 1, False
        return searching


def searching(start: State, helps: Sequence[int], habits: Habits) -> float:
    """The mean searching for easy moves over a few plays. `helps` holds what each step strikes."""
    if not start.view.digits:
        return 0
    player, total = _Player(start, habits), 0.0
    for hidden in _hiddenness(len(start.view.grid.cells), player.width):
        clock.check()
        total += player.play(helps, hidden[:])
    return total / _PLAYS
