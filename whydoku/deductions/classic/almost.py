"""Almost locked sets: cells of one house or cage with one digit more than there are cells.

Take any one digit away from such a set, and it holds all the others.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.basics.pieces import by_group, sight
from whydoku.deductions.classic.links import Strong, cell_links, digits_in
from whydoku.deductions.words import either, listed
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View

_MOST_CELLS = 5


class Almost(NamedTuple):
    """An almost locked set."""

    marks: int
    size: int
    digits: int
    """A bit for each, the lowest digit first."""
    group: Group | None
    """None for one cell."""
    parts: list[int]
    """Its pencil marks, digit by digit."""
    sees: int
    """The candidates outside it that see all its places for their digit."""

    def told(self, view: View) -> str:
        """As a clause."""
        cells, digits = view.cells_in(self.marks), digits_in(view, self.marks)
        if self.size == 1:
            return f"{cells[0]} is {either(digits)}"
        return f"{listed(cells)} hold all but one of {listed(digits)}"


@by_group
def _larger_sets(view: View, group: Group, marks: int) -> Iterator[Almost]:
    width, one_cell = len(view.digits), view.digit_variables[0].mask
    unions = [(0, 0, 0)]
    for cell in group.cells:
        if (own := marks >> cell * width & one_cell) & own - 1:
            placed = own << cell * width
            unions += [
                (size + 1, members | placed, union)
                for size, members, digits in unions
                if (union := digits | own).bit_count() <= _MOST_CELLS + 1
            ]
    sights: dict[int, int] = {}
    for size, members, digits in unions:
        if size > 1 and digits.bit_count() == size + 1:
            parts, sees = [], 0
            for everywhere in view.of_digit.values():
                if part := members & everywhere:
                    if part not in sights:
                        sights[part] = sight(view, part) & everywhere
                    parts.append(part)
                    sees |= sights[part]
            yield Almost(members, size, digits, group, parts, sees)


@per_state
def single_sets(state: State) -> list[Almost]:
    """The cells with two pencil marks."""
    view, width = state.view, len(state.view.digits)
    found = []
    for one, other, *_ in cell_links(state):
        marks, variable = one | other, view.variable_of[one.bit_length() - 1]
        sees = (sight(view, one) | sight(view, other)) & ~variable.mask
        found.append(Almost(marks, 1, marks >> variable.cell * width, None, [one, other], sees))
    return found


@per_state
def larger_sets(state: State) -> list[Almost]:
    """The almost locked sets of two cells or more, the smallest first."""
    return sorted(
        {found.marks: found for found in _larger_sets(state)}.values(), key=lambda found: found.size
    )


@per_state
def set_links(state: State) -> list[Strong]:
    """The links between each two digits of a larger set: it cannot lack both."""
    marks = state.marks
    return [
        Strong(one, other, found.group, found.marks)
        for found in larger_sets(state)
        if (useful := _seen_parts(state.view, found, marks))
        for one, other in combinations(useful, 2)
    ]


def _seen_parts(view: View, found: Almost, marks: int) -> list[int]:
    """The parts that something sees all of; a chain can enter or leave by no other."""
    seen, masks = found.sees & marks, view.of_digit
    return [p for p in found.parts if p.bit_count() == 1 or seen & masks[view.option_of[p.bit_length() - 1]]]
