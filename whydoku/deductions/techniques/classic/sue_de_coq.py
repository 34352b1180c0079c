"""Sue de Coq."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.words import counted, listed
from whydoku.deductions.techniques.basics.per_house import has_houses
from whydoku.deductions.techniques.classic import technique
from whydoku.deductions.techniques.classic.almost import larger_sets, single_sets
from whydoku.deductions.techniques.classic.chain_text import ending_in
from whydoku.deductions.techniques.classic.links import alike, crossings, promise
from whydoku.grid.facts import Facts
from whydoku.grid.state import State
from whydoku.grid.view import Group

_MOST_IN_ARM = 3


def _cores(state: State, board: int) -> Iterator[tuple[int, int, int]]:
    """Two or three cells of a board with two digits or more to spare: how many, their marks and digits."""
    view, marks = state.view, state.marks
    width, one_cell = len(view.digits), view.digit_variables[0].mask
    cells = [
        (digits << cell * width, digits)
        for cell in view.grid.cells_of(board)
        if (digits := marks >> cell * width & one_cell)
    ]
    for size in (2, 3):
        for chosen in combinations(cells, size):
            members = digits = 0
            for own, its in chosen:
                members, digits = members | own, digits | its
            if digits.bit_count() >= size + 2:
                yield size, members, digits


@technique("sue-de-coq", 7.4, when=has_houses)
def sue_de_coq(state: State) -> Iterator[Step]:
    """Take cells where a box and a line cross, and some more in each, with as many digits as cells in all. If
    every digit is confined to the box or to the line, none can repeat, so each is used, and is nowhere else
    in its house."""
    view, marks = state.view, state.marks
    small = single_sets(state) + [found for found in larger_sets(state) if found.size <= _MOST_IN_ARM]
    arms = {
        house.board: [arm for arm in small if arm.marks & house.mask == arm.marks] for house in view.houses
    }
    for one in view.houses:
        for other in crossings(view)[one.board] if arms[one.board] else ():
            if other.board < one.board or not arms[other.board]:
                continue
            for size, core, digits in _cores(state, one.board & other.board):
                sides = (
                    [
                        a
                        for a in arms[house.board]
                        if not a.marks & core and (a.digits & digits).bit_count() > 1
                    ]
                    for house in (one, other)
                )
                for left, right in product(*sides):
                    own = digits & ~left.digits & ~right.digits
                    if left.digits & right.digits or own.bit_count() != size - 2:
                        continue
                    pattern = core | left.marks | right.marks
                    first = alike(view, pattern) & ~alike(view, right.marks)
                    second = alike(view, pattern) & ~alike(view, left.marks)
                    outside = marks & ~pattern
                    if struck := outside & (one.mask & first | other.mask & second):
                        cost = promise(state, struck) + (size + left.size + right.size) / 2
                        yield Step(struck, _explain, pattern, (one, first), (other, second), cost=cost)


def _explain(state: State, conclusions: Facts, pattern: int, *sides: tuple[Group, int]) -> Reason:
    view = state.view
    cells = view.cells_in(pattern)
    one, other = (f"{listed(digits_in(view, digits))} only in {house.clue.noun}" for house, digits in sides)
    text = (
        f"{listed(cells)} have {counted(len(cells), 'digit')} between them: {one}, and {other}. None can "
        "repeat, so all are used. So"
    )
    barred = ~alike(view, pattern)
    for house, digits in sides:
        barred |= digits & ~house.mask
    premises = view.in_cells(cells) & barred
    return Reason(ending_in(view, text, conclusions), premises, [house.clue for house, _ in sides], cells)
