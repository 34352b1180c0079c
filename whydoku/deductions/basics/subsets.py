"""Naked and hidden pairs, triples and quads."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.words import listed, say
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cells
from whydoku.grid.state import State
from whydoku.grid.view import Group


def _tight(sets: list[tuple[int, int]], size: int) -> Iterator[tuple[int, int]]:
    """From (candidates, what they cover) pairs, so many of them that cover no more than their number."""
    small = [entry for entry in sets if 1 < entry[1].bit_count() <= size]
    for chosen in combinations(small, size):
        members = cover = 0
        for mask, covered in chosen:
            members |= mask
            cover |= covered
        if cover.bit_count() == size:
            yield members, cover


def _naked_sets(state: State, size: int) -> Iterator[Step]:
    view, marks = state.view, state.marks
    width, firsts = len(view.digits), view.of_digit[view.digits[0]]
    by_cell = [(v.mask, (marks & v.mask) >> v.cell * width) for v in view.digit_variables]
    for group in view.groups:
        if len(group.cells) > size:
            for members, digits in _tight([by_cell[cell] for cell in group.cells], size):
                if struck := marks & group.mask & ~members & digits * firsts:
                    yield Step(struck, _naked, group, view.cells_in(members), digits * firsts)


def _naked(state: State, conclusions: Facts, group: Group, cells: Cells, digits: int) -> Reason:
    view = state.view
    held = listed(view.digit_variables[0].options(digits))
    text = f"{listed(cells)} hold {held} between them, using those up in {group.clue.noun}."
    return Reason(f"{text} So {say(view, conclusions)}.", view.in_cells(cells) & ~digits, [group.clue], cells)


def _hidden_sets(state: State, size: int) -> Iterator[Step]:
    view, marks = state.view, state.marks
    one_cell = view.digit_variables[0].mask
    for house in view.houses:
        inside = marks & house.mask
        by_digit = [(mask, (inside & mask) >> index) for index, mask in enumerate(view.of_digit.values())]
        for digits, places in _tight(by_digit, size):
            if struck := inside & places * one_cell & ~digits:
                yield Step(struck, _hidden, house, view.cells_in(places), digits)


def _hidden(state: State, conclusions: Facts, house: Group, cells: Cells, digits: int) -> Reason:
    view = state.view
    held = listed(view.digit_variables[0].options(digits))
    text = f"In {house.clue.noun}, {held} fit only in {listed(cells)}, and so fill them."
    premises = house.mask & digits & ~view.in_cells(cells)
    return Reason(f"{text} So {say(view, conclusions)}.", premises, [house.clue], cells)


def _register(word: str, size: int, naked_rating: float, hidden_rating: float) -> None:
    def naked(state: State) -> Iterator[Step]:
        return _naked_sets(state, size)

    def hidden(state: State) -> Iterator[Step]:
        return _hidden_sets(state, size)

    naked.__doc__ = (
        f"{size} cells that see each other and have only {size} digits between them use all of those, so "
        "no other cell of their house or cage can."
    )
    hidden.__doc__ = (
        f"{size} digits that fit in only {size} cells of a house fill them, leaving no room for others."
    )
    for name, find, rating in (("naked", naked, naked_rating), ("hidden", hidden, hidden_rating)):
        technique(f"{name}-{word}", rating, when=lambda view: bool(view.houses), quick=2 * (size == 2))(find)


_register("pair", 2, 3.0, 3.4)
_register("triple", 3, 3.6, 4.0)
_register("quad", 4, 5.0, 5.4)
