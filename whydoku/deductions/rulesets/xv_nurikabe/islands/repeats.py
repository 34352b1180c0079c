"""No digit repeats on an island."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.islands import technique
from whydoku.deductions.rulesets.xv_nurikabe.islands.growth import islands_of
from whydoku.deductions.support.cell_words import named
from whydoku.deductions.support.digit_boards import digit_in
from whydoku.deductions.support.words import a, either, listed, say
from whydoku.deductions.techniques.connectivity.chart import first, linking
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits, first_few, mask_of
from whydoku.grid.state import State
from whydoku.grid.view import Group

_LARGEST_SUBSET = 4
_OUTWARD_RATING = 3.8


def pencil_marks(state: State, area: Board) -> dict[int, int]:
    """Each cell of an area with its digits, as a mask whose lowest bit is the smallest digit."""
    count, possible = len(state.view.digits), state.possible
    return {cell: possible >> cell * count & (1 << count) - 1 for cell in bits(area)}


def subsets(marks: dict[int, int], spare: int) -> Iterator[tuple[Board, int]]:
    """The small sets of cells that have at most `spare` more digits than cells, with those digits."""
    for size in range(2, min(_LARGEST_SUBSET, len(marks)) + 1):
        narrow = [cell for cell, digits in marks.items() if digits.bit_count() <= size + spare]
        for cells in combinations(narrow, size):
            digits = 0
            for cell in cells:
                digits |= marks[cell]
            if digits.bit_count() <= size + spare:
                yield mask_of(cells), digits


def confined(state: State, cells: Board, digits: int) -> tuple[Facts, list[int]]:
    """Why some cells hold only the digits of a `pencil_marks` mask; and those digits."""
    view = state.view
    own = [view.digits[index] for index in bits(digits)]
    return view.in_cells(bits(cells)) & ~sum(view.of_digit[digit] for digit in own), own


def seeing(state: State, digit: int, places: Board) -> int:
    """The pencil marks of a digit that see all of some places for it."""
    view = state.view
    seen = state.marks & view.of_digit[digit]
    for candidate in bits(digit_in(view, digit, places)):
        seen &= view.conflicts[candidate]
    return seen


@technique("island-repeat", 1.8, quick=1, take="all")
def island_repeat(state: State) -> Iterator[Step]:
    """No digit repeats on an island, so one placed there is in none of its other cells."""
    islands = islands_of(state)
    for area, _ in islands.pieces:
        for digit, placed in islands.placed.items() if area & area - 1 else ():
            if here := placed & area:
                if here & here - 1:
                    yield Step(CONTRADICTION, _twice, area, digit, first_few(here, 2))
                elif others := islands.can[digit] & area & ~here:
                    yield Step(digit_in(state.view, digit, others), _once, area, digit, here)


def _twice(state: State, _: Facts, area: Board, digit: int, cells: Board) -> Reason:
    premises = linking(state, cells, area) | islands_of(state).placing(digit, cells)
    return Reason(f"{named(state.view.grid, cells)} are both {digit}, on one island.", premises)


def _once(state: State, conclusions: Facts, area: Board, digit: int, here: Board) -> Reason:
    view = state.view
    others = view.cells_in(conclusions)
    premises = linking(state, here | mask_of(others), area) | islands_of(state).placing(digit, here)
    many = len(others) > 1
    text = (
        f"{listed(others)} {'are' if many else 'is'} on the same island as the {digit} in "
        f"{first(view.grid, here)}, so {'they' if many else 'it'} cannot be {digit}."
    )
    return Reason(text, premises)


@technique("island-subset", 3.3, quick=2)
def island_subset(state: State) -> Iterator[Step]:
    """Cells of an island that have only as many digits between them use those up, as in a house. And
    each of those digits is in one of them, so it is in no cell that sees all its places there."""
    view, islands = state.view, islands_of(state)
    for area, _ in islands.pieces:
        if (area & ~islands.filled).bit_count() > 2:
            for cells, digits in subsets(pencil_marks(state, area & ~islands.filled), 0):
                own = sum(view.of_digit[view.digits[index]] for index in bits(digits))
                if found := view.in_cells(bits(area & ~cells)) & own & state.marks:
                    yield Step(found, _used_up, area, cells, digits, rating=2.9 + cells.bit_count() / 5)
                for digit in (view.digits[index] for index in bits(digits)):
                    if found := seeing(state, digit, cells & islands.can[digit]):
                        yield Step(found, _shared_out, area, cells, digits, digit, rating=_OUTWARD_RATING)


def _shared_out(
    state: State, conclusions: Facts, area: Board, cells: Board, digits: int, digit: int
) -> Reason:
    view, places = state.view, cells & islands_of(state).can[digit]
    premises, own = confined(state, cells, digits)
    premises |= linking(state, cells, area) | digit_in(view, digit, cells & ~places)
    text = (
        f"{named(view.grid, cells)} are on one island and can only be {either(own)}, so they hold each of "
        f"those. The {digit} is in {named(view.grid, places, 'or')}, so {say(view, conclusions)}."
    )
    groups = (view.shared(place, cell) for place in bits(places) for cell in view.cells_in(conclusions))
    return Reason(text, premises, [group.clue for group in groups if group], view.grid.cells_of(cells))


def _used_up(state: State, conclusions: Facts, area: Board, cells: Board, digits: int) -> Reason:
    view = state.view
    premises, own = confined(state, cells, digits)
    premises |= linking(state, cells | mask_of(view.cells_in(conclusions)), area)
    text = (
        f"{named(view.grid, cells)} are on one island and can only be {either(own)}, so they use those "
        f"digits up. Elsewhere on it, {say(view, conclusions)}."
    )
    return Reason(text, premises, cells=view.grid.cells_of(cells))


@technique("island-pointing", 3.5, quick=2)
def island_pointing(state: State) -> Iterator[Step]:
    """If all the places for a digit in a house are on one island, the rest of that island goes without it."""
    view, islands = state.view, islands_of(state)
    for area, _ in islands.pieces:
        for house in view.houses if area.bit_count() > 2 else ():
            if (house.board & area).bit_count() > 1 and (outside := area & ~house.board):
                for digit, cells in islands.can.items():
                    if cells & outside and not cells & house.board & ~area and cells & house.board:
                        yield Step(digit_in(view, digit, cells & outside), _pointing, area, house, digit)


def _pointing(state: State, conclusions: Facts, area: Board, house: Group, digit: int) -> Reason:
    view, places = state.view, islands_of(state).can[digit] & house.board
    premises = digit_in(view, digit, house.board & ~places)
    premises |= linking(state, places | mask_of(view.cells_in(conclusions)), area)
    text = (
        f"The {digit} of {house.clue.noun} is in {named(view.grid, places, 'or')}, so their island has "
        f"{a(digit)} there. Elsewhere on it, {say(view, conclusions)}."
    )
    return Reason(text, premises, [house.clue], view.grid.cells_of(places))
