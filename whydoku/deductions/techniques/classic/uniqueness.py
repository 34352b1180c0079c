"""Patterns that would give a puzzle a second solution: unique rectangles and loops, and BUG.

Their cells are all empty, so none is a given, and swapping digits among them would leave every house as it
was.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.engine.step import Link, Reason, Step
from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.words import either, listed, say
from whydoku.deductions.techniques.classic import technique
from whydoku.deductions.techniques.classic.links import (
    alike,
    between,
    cell_links,
    digit_of,
    pair_marks,
)
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cells, bits
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View

_LONGEST_LOOP = 10


def only_houses(view: View) -> bool:
    """Whether nothing but houses and givens could tell two fillings apart, in the light or in the dark."""
    return len(view.forms) == len(view.houses) > 0 and not view.layers and "fog" not in view.setup.rules


class Deadly(NamedTuple):
    """Empty cells, two or none to a house, round which two digits could alternate either way."""

    cells: Cells
    digits: tuple[int, int]
    pair: int
    """Those two digits' candidates in them."""
    extras: int
    """Their other pencil marks, one of which must be true."""

    def houses(self, view: View) -> list[Group]:
        """The houses that it is in."""
        return [house for house in view.houses if house.mask & self.pair]


def _loops(state: State, rectangles: bool) -> Iterator[Deadly]:
    """Closed walks from a cell with two pencil marks. Only a rectangle may have three cells with more."""
    view, marks, pairs = state.view, state.marks, pair_marks(state)
    done = set()
    for low, high, *_ in cell_links(state):
        digits = digit_of(view, low), digit_of(view, high)
        gap, lows = digits[1] - digits[0], view.of_digit[digits[0]]
        both = marks & marks >> gap & lows
        usable = (marks | marks >> gap) & lows if rectangles else both
        for path in _rectangles(view, low, usable) if rectangles else _walks(view, low, usable, both & pairs):
            odd, even = sum(path[::2]), sum(path[1::2])
            pair = (odd | even) << gap | odd | even
            fits = not (odd | even << gap) & ~marks or not (even | odd << gap) & ~marks
            if fits and pair not in done and _swappable(view, odd, even):
                done.add(pair)
                cells = tuple(view.cell_of(corner.bit_length() - 1) for corner in path)
                yield Deadly(cells, digits, pair, marks & view.in_cells(cells) & ~pair)


def _rectangles(view: View, first: int, usable: int) -> Iterator[list[int]]:
    here = first.bit_length() - 1
    cell = view.cell_of(here)
    near = [(other, view.cell_of(other)) for other in bits(view.conflicts[here] & usable)]
    for across in [other for other, there in near if there.row == cell.row]:
        for down, there in near:
            if there.column == cell.column and usable >> across + down - here & 1:
                yield [first, 1 << across, 1 << across + down - here, 1 << down]


def _walks(view: View, first: int, usable: int, plain: int) -> Iterator[list[int]]:
    """Closed walks of six cells or more, along rows and columns in turn, with two cells at most not plain."""
    home = view.cell_of(first.bit_length() - 1)
    stack = [([first], 0)] if plain.bit_count() > 3 else []
    while stack:
        path, odd_ones = stack.pop()
        here = path[-1].bit_length() - 1
        cell = view.cell_of(here)
        if len(path) > 4 and len(path) % 2 == 0 and cell.column == home.column:
            yield path
        elif len(path) < _LONGEST_LOOP:
            for other in bits(view.conflicts[here] & usable & ~sum(path)):
                there, count = view.cell_of(other), odd_ones + (not plain >> other & 1)
                if count <= 2 and (there.row == cell.row if len(path) % 2 else there.column == cell.column):
                    stack.append(([*path, 1 << other], count))


def _swappable(view: View, odd: int, even: int) -> bool:
    return all((house.mask & odd).bit_count() == (house.mask & even).bit_count() < 2 for house in view.houses)


@per_state
def _deadly_rectangles(state: State) -> list[Deadly]:
    return list(_loops(state, rectangles=True))


def _reason(state: State, deadly: Deadly, text: str, premises: Facts, houses: list[Group]) -> Reason:
    view, cells = state.view, deadly.cells
    start = f"If {listed(cells)} held only {listed(deadly.digits)}, a swap would give a second solution."
    corners = [view.digit(cell, deadly.digits[0]) for cell in cells]
    links = [Link(corner, corners[index - 1], False) for index, corner in enumerate(corners)]
    clues = [house.clue for house in deadly.houses(view) + houses]
    return Reason(f"{start} {text}", premises, clues, cells, links)


def _nothing_else(state: State, deadly: Deadly, cells: Cells) -> Facts:
    """That these cells of the pattern have no further extras."""
    return state.gone(state.view.in_cells(cells) & ~deadly.pair)


def _escapes(state: State, deadly: Deadly, rating: float) -> Iterator[Step]:
    """The steps that follow from one of a pattern's extras being true."""
    view, marks = state.view, state.marks
    roof = view.cells_in(deadly.extras)
    if len(roof) == 1:
        yield Step(deadly.pair & view.in_cells(roof), _one_cell, deadly, rating=rating)
    elif len(digits_in(view, deadly.extras)) == 1:
        yield Step(marks & sight(view, deadly.extras), _one_digit, deadly, cost=len(roof), rating=rating)
    if len(roof) != 2:
        return
    inside = view.in_cells(roof)
    for house in view.groups_at[roof[0]]:
        if house.mask & inside == inside:
            for kept, lost in (deadly.digits, deadly.digits[::-1]):
                places = marks & house.mask & view.of_digit[kept]
                if places and not places & ~inside:
                    struck = inside & view.of_digit[lost]
                    yield Step(struck, _bound, deadly, kept, [house], roof, cost=3, rating=rating)
            yield from _with_subset(state, deadly, house, rating)


def _one_cell(state: State, conclusions: Facts, deadly: Deadly) -> Reason:
    view = state.view
    (cell,) = view.cells_in(conclusions)
    text = f"Only {cell} has another digit, so {say(view, conclusions)}."
    others = tuple(other for other in deadly.cells if other != cell)
    return _reason(state, deadly, text, _nothing_else(state, deadly, others), [])


def _one_digit(state: State, conclusions: Facts, deadly: Deadly) -> Reason:
    view = state.view
    text = (
        f"The only way out is that {either(view.cells_in(deadly.extras))} is "
        f"{digit_of(view, deadly.extras)}, so {say(view, conclusions)}."
    )
    reason = _reason(state, deadly, text, _nothing_else(state, deadly, deadly.cells), [])
    return reason._replace(clues=[*reason.clues, *between(view, deadly.extras, conclusions)])


def _bound(
    state: State, conclusions: Facts, deadly: Deadly, digit: int, houses: list[Group], roof: Cells
) -> Reason:
    """For a digit that some houses have only in the pattern. Extras in the `roof` do not matter."""
    view = state.view
    floor = tuple(cell for cell in deadly.cells if cell not in roof)
    premises = _nothing_else(state, deadly, floor)
    for house in houses:
        premises |= house.mask & view.of_digit[digit] & ~deadly.pair
    struck = f"{digit_of(view, conclusions)} in {either(view.cells_in(conclusions))}"
    text = (
        f"{listed(floor)} {'has' if len(floor) == 1 else 'have'} no other digit, and the {digit} of "
        f"{' and of '.join(house.clue.noun for house in houses)} is in the pattern. "
        f"Then {struck} would complete it, so {say(view, conclusions)}."
    )
    return _reason(state, deadly, text, premises, houses)


def _with_subset(state: State, deadly: Deadly, house: Group, rating: float) -> Iterator[Step]:
    view, marks = state.view, state.marks
    others = [cell for cell in house.cells if cell not in deadly.cells and marks & view.in_cells([cell])]
    spare = alike(view, deadly.extras)
    digits = {cell: alike(view, marks & view.in_cells([cell])) for cell in others}
    for size in range(max(1, len(digits_in(view, spare)) - 1), min(4, len(others))):
        for helpers in combinations(others, size):
            union = spare
            for cell in helpers:
                union |= digits[cell]
            if union.bit_count() == (size + 1) * len(view.grid.cells):
                struck = marks & house.mask & union & ~view.in_cells(helpers + deadly.cells)
                harder = round(rating + size / 10, 1)
                yield Step(struck, _subset, deadly, house, helpers, union, cost=4, rating=harder)


def _subset(
    state: State, conclusions: Facts, deadly: Deadly, house: Group, helpers: Cells, union: int
) -> Reason:
    view = state.view
    text = (
        f"So {either(view.cells_in(deadly.extras))} is {either(digits_in(view, deadly.extras))}. With "
        f"{listed(helpers)} that uses up {listed(digits_in(view, union))} in {house.clue.noun}, so "
        f"{say(view, conclusions)}."
    )
    premises = _nothing_else(state, deadly, deadly.cells) | view.in_cells(helpers) & ~union
    return _reason(state, deadly, text, premises, [house])._replace(cells=deadly.cells + helpers)


@technique("unique-rectangle", 4.5, when=only_houses, unique=True)
def unique_rectangle(state: State) -> Iterator[Step]:
    """If four empty cells in two rows, two columns and two boxes ended up with the same two digits, swapping
    those would give a second solution. So in a puzzle with one solution, one of them takes another digit."""
    for deadly in _deadly_rectangles(state):
        yield from _escapes(state, deadly, 4.5)


@technique("hidden-rectangle", 4.8, when=only_houses, unique=True)
def hidden_rectangle(state: State) -> Iterator[Step]:
    """Two digits may not fill a rectangle of empty cells in two boxes, or they could be swapped. Where lines
    have one of the digits only in the rectangle, a single candidate can force it full, and so is false."""
    view, marks = state.view, state.marks
    for deadly in _deadly_rectangles(state):
        cells = deadly.cells
        plain = [not deadly.extras & view.in_cells([cell]) for cell in cells]
        for digit, other in (deadly.digits, deadly.digits[::-1]):
            outside = marks & view.of_digit[digit] & ~deadly.pair
            # The side from each corner to the next: a house in which the digit is in one of the two.
            sides = [_side(view, cells[index], cells[index - 3], outside) for index in range(4)]
            for near, (ahead, far, behind) in enumerate(((1, 2, 3), (2, 3, 0), (3, 0, 1), (0, 1, 2))):
                if not plain[near]:
                    continue
                if (one := sides[ahead]) and (two := sides[far]):
                    roof: Cells = cells[ahead], cells[far], cells[behind]
                    yield Step(view.digit(cells[far], other), _bound, deadly, digit, [one, two], roof)
                if plain[far] and (one := sides[near]) and (two := sides[far]):
                    roof = cells[ahead], cells[behind]
                    struck = view.in_cells(roof) & view.of_digit[digit]
                    yield Step(struck, _bound, deadly, digit, [one, two], roof, cost=-1)


def _side(view: View, one: int, other: int, outside: int) -> Group | None:
    return next((h for h in view.groups_at[one] if h.board >> other & 1 and not h.mask & outside), None)


@technique("unique-loop", 4.6, when=only_houses, unique=True)
def unique_loop(state: State) -> Iterator[Step]:
    """If a loop of empty cells, two to each house that it enters, ended up with the same two digits, swapping
    those would give a second solution. So in a puzzle with one solution, one of them takes another digit."""
    for deadly in _loops(state, rectangles=False):
        yield from _escapes(state, deadly, {6: 4.6, 8: 4.7}.get(len(deadly.cells), 5.0))
