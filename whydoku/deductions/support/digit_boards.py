"""Digit candidates as one board a digit, so that the whole grid can be shifted at once."""

from __future__ import annotations

from functools import lru_cache

from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State
from whydoku.grid.view import View


@lru_cache(maxsize=64)
def _split(candidates: int, digits: range, cells: int) -> dict[int, Board]:
    # Slicing the binary numeral picks out every nth bit far faster than a loop over the cells.
    count = len(digits)
    numeral = format(candidates, f"0{cells * count}b")
    return {digit: int(numeral[count - 1 - index :: count], 2) for index, digit in enumerate(digits)}


def possible_boards(state: State) -> dict[int, Board]:
    """For each digit, the cells that can hold it."""
    view = state.view
    return _split(state.possible & view.digit_mask, view.digits, len(view.grid.cells))


def placed_boards(state: State) -> dict[int, Board]:
    """For each digit, the cells where it is placed."""
    view = state.view
    return _split(state.placed, view.digits, len(view.grid.cells))


def digit_in(view: View, digit: int, board: Board) -> int:
    """The mask of one digit in some cells."""
    return view.in_cells(bits(board)) & view.of_digit[digit]


def digits_in(view: View, marks: int) -> list[int]:
    """The digits among some candidates."""
    return [digit for digit, everywhere in view.of_digit.items() if everywhere & marks]


def as_placements(state: State, gone: int) -> Facts:
    """Eliminations, with those that leave a cell one digit told as that digit."""
    view, facts = state.view, gone
    for variable in view.variables_in(gone & view.digit_mask):
        left = variable.mask & state.possible & ~gone
        if left.bit_count() == 1:
            facts = facts & ~view.conflicts[left.bit_length() - 1] | left << view.size
    return facts


def as_eliminations(view: View, facts: Facts) -> int:
    """Facts with each placed digit traded for the rest of its cell."""
    if facts == CONTRADICTION:
        return facts
    gone = facts & view.all
    for candidate in bits(facts >> view.size):
        gone |= view.variable_of[candidate].mask & ~(1 << candidate)
    return gone
