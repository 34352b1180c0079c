"""Almost locked sets: cells of one house or cage with one digit more than there are cells.

Take any one digit away from such a set, and it holds all the others.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.words import either, listed
from whydoku.deductions.techniques.basics.per_house import by_group
from whydoku.deductions.techniques.classic.links import Strong, other_mark
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View, per_view

_MOST_CELLS = 5


class Almost(NamedTuple):
    """An almost locked set."""

    marks: int
    size: int
    digits: int
    """A bit for each, the lowest digit first."""
    group: Group | None
    """None for one cell."""
    alike: list[int]
    """For each of its digits, that digit's candidates over the whole grid."""
    sees: int
    """The candidates outside it that see all its places for their digit."""

    @property
    def parts(self) -> list[int]:
        """Its pencil marks, digit by digit."""
        return [*map(self.marks.__and__, self.alike)]

    def told(self, view: View) -> str:
        """As a clause."""
        cells, digits = view.cells_in(self.marks), digits_in(view, self.marks)
        if self.size == 1:
            return f"{cells[0]} is {either(digits)}"
        return f"{listed(cells)} hold all but one of {listed(digits)}"


@per_view
def _digit_masks(view: View) -> Memory[int, list[int]]:
    """For each set of digits, those digits' candidates."""
    return Memory(1 << 14, lambda digits: [view.of_digit[view.digits[index]] for index in bits(digits)])


@per_view
def _peers(view: View) -> list[int]:
    """For each cell, every digit of the cells that it sees."""
    seen = (union(group.mask for group in groups) for groups in view.groups_at)
    return [mask & ~variable.mask for mask, variable in zip(seen, view.digit_variables, strict=True)]


@by_group
def _larger_sets(view: View, group: Group, marks: int) -> Iterator[Almost]:
    width, one_cell, firsts = len(view.digits), view.digit_variables[0].mask, view.of_digit[view.digits[0]]
    peers, masks = _peers(view), _digit_masks(view)
    unions = [(0, 0, 0, view.digit_mask)]
    for cell in group.cells:
        if (own := marks >> cell * width & one_cell) & own - 1:
            placed, unhindered = own << cell * width, peers[cell] | (own ^ one_cell) * firsts
            unions += [
                (size + 1, members | placed, wider, sees & unhindered)
                for size, members, digits, sees in unions
                if (wider := digits | own).bit_count() <= _MOST_CELLS + 1
            ]
    for size, members, digits, sees in unions:
        if digits.bit_count() == size + 1 and size > 1:
            yield Almost(members, size, digits, group, masks[digits], sees & digits * firsts)


@per_state
def single_sets(state: State) -> list[Almost]:
    """The cells with two pencil marks."""
    view, width, masks = state.view, len(state.view.digits), _digit_masks(state.view)
    found = []
    for one, other in other_mark(state).items():
        if one < other:
            marks, variable = 1 << one | 1 << other, view.variable_of[one]
            digits = marks >> variable.cell * width
            sees = (view.conflicts[one] | view.conflicts[other]) ^ variable.mask
            found.append(Almost(marks, 1, digits, None, masks[digits], sees))
    return found


@per_state
def larger_sets(state: State) -> list[Almost]:
    """The almost locked sets of two cells or more, the smallest first."""
    return sorted(
        {found.marks: found for found in _larger_sets(state)}.values(), key=lambda found: found.size
    )


def beyond_houses(state: State) -> list[Almost]:
    """The larger sets, but for all of a house's empty cells less one, which add nothing to its links."""
    width, placed = len(state.view.digits), state.placed
    return [
        found
        for found in larger_sets(state)
        if found.group and found.size + 1 + (placed & found.group.mask).bit_count() < width
    ]


def set_links(state: State, sets: list[Almost]) -> list[Strong]:
    """The links between each two digits of a set: it cannot lack both."""
    marks, links = state.marks, list[Strong]()
    for members, _, _, group, masks, sees in sets:
        seen = sees & marks
        # A chain can enter or leave only by a part that something sees all of.
        ends = [part for alike in masks if (part := members & alike).bit_count() == 1 or seen & alike]
        links += [Strong(one, other, group, members) for one, other in combinations(ends, 2)]
    return links
