"""Naked and hidden pairs, triples and quads."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from operator import le

from whydoku.deductions.engine.step import Highlight, Reason, Step
from whydoku.deductions.support.words import capital, counted, listed, say
from whydoku.deductions.techniques.basics import technique
from whydoku.deductions.techniques.basics.per_house import by_group, has_houses, only_where, tight
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cells
from whydoku.grid.state import State
from whydoku.grid.view import Group, View

Subset = tuple[int, Group, Cells, int]
"""What it strikes, its group, its cells, and its digits' candidates over the whole grid."""

_MOST_SIFTED = 8
_SIZES = [choice.bit_count() for choice in range(1 << _MOST_SIFTED)]


def _may_have_subset(view: View, marks: int) -> bool:
    """Whether a subset of any size might strike one of a group's marks.

    None does if, whenever some of its cells have no digit to spare, nor have the rest: the two share none.
    """
    width, unions, cells = len(view.digits), [0], 0
    while marks:
        if (cells := cells + 1) > _MOST_SIFTED:
            return True
        digits = marks >> (start := (marks.bit_length() - 1) // width * width)
        unions += [union | digits for union in unions]
        marks ^= digits << start
    cramped = [*map(le, map(int.bit_count, unions), _SIZES)]
    return unions[-1].bit_count() != cells or cramped != cramped[::-1]


_by_hopeful_group = only_where(_may_have_subset, by_group)


def _naked_sets(size: int, view: View, group: Group, marks: int) -> Iterator[Subset]:
    if marks.bit_count() <= 2 * size:  # too few for a set and a mark to strike
        return
    width, one_cell = len(view.digits), view.digit_variables[0].mask
    small = [
        (digits << cell * width, digits)
        for cell in group.cells
        if 1 < (digits := marks >> cell * width & one_cell).bit_count() <= size
    ]
    for members, digits in tight(small, size) if len(small) >= size else ():
        everywhere = digits * view.of_digit[view.digits[0]]
        if digits.bit_count() == size and (struck := marks & everywhere & ~members):
            yield struck, group, view.cells_in(members), everywhere


def _naked(state: State, conclusions: Facts, group: Group, cells: Cells, digits: int) -> Reason:
    view = state.view
    held = listed(view.digit_variables[0].options(digits))
    text = f"{listed(cells)} hold {held} between them, using those up in {group.clue.noun}."
    text += f" So {say(view, conclusions)}."
    subset = Highlight.of(view, "subset", state.marks & view.in_cells(cells) & digits)
    return Reason(text, view.in_cells(cells) & ~digits, [group.clue], cells, highlights=[subset])


def _hidden_sets(size: int, view: View, house: Group, marks: int) -> Iterator[Subset]:
    if marks.bit_count() <= 2 * size or len(house.cells) < len(view.digits):
        return
    rare = [
        (everywhere, places >> index)
        for index, everywhere in enumerate(view.of_digit.values())
        if 1 < (places := marks & everywhere).bit_count() <= size
    ]
    for digits, places in tight(rare, size) if len(rare) >= size else ():
        if places.bit_count() == size and (struck := marks & places * view.digit_variables[0].mask & ~digits):
            yield struck, house, view.cells_in(places), digits


def _hidden(state: State, conclusions: Facts, house: Group, cells: Cells, digits: int) -> Reason:
    view = state.view
    held = listed(view.digit_variables[0].options(digits))
    text = f"In {house.clue.noun}, {held} fit only in {listed(cells)}, and so fill them."
    premises = house.mask & digits & ~view.in_cells(cells)
    text += f" So {say(view, conclusions, view.in_cells(cells) & ~digits)}."
    subset = Highlight.of(view, "subset", state.marks & view.in_cells(cells) & digits)
    return Reason(text, premises, [house.clue], cells, highlights=[subset])


def _register(word: str, size: int, naked_rating: float, hidden_rating: float) -> None:
    naked_sets = _by_hopeful_group(partial(_naked_sets, size))
    hidden_sets = _by_hopeful_group(partial(_hidden_sets, size))

    def naked(state: State) -> list[Step]:
        return [Step(struck, _naked, *pattern) for struck, *pattern in naked_sets(state)]

    def hidden(state: State) -> list[Step]:
        return [Step(struck, _hidden, *pattern) for struck, *pattern in hidden_sets(state)]

    cells, digits = counted(size, "cell"), counted(size, "digit")
    naked.__doc__ = (
        f"{capital(cells)} of a house or cage that have only {digits} between them use all of those, so "
        "no other cell of it can."
    )
    hidden.__doc__ = (
        f"{capital(digits)} that fit in only {cells} of a house fill them, leaving no room for others."
    )
    for name, find, rating in (("naked", naked, naked_rating), ("hidden", hidden, hidden_rating)):
        technique(f"{name}-{word}", rating, when=has_houses, quick=2 * (size == 2))(find)


_register("pair", 2, 3.0, 3.4)
_register("triple", 3, 3.6, 4.0)
_register("quad", 4, 5.0, 5.4)
