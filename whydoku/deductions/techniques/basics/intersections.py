"""Locked candidates."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.houses import is_line
from whydoku.deductions.support.words import either, listed, say
from whydoku.deductions.techniques.basics import technique
from whydoku.deductions.techniques.basics.per_house import by_digit, has_houses
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view


@per_view
def _house_masks(view: View) -> list[tuple[int, int]]:
    return [(index, house.mask) for index, house in enumerate(view.houses)]


@by_digit
def _locked_in(view: View, digit: int, marks: int) -> Iterator[tuple[int, int, int]]:
    """The houses, by index, all of whose places for a digit some other marks see; the digit; those marks."""
    conflicts = view.conflicts
    for index, mask in _house_masks(view):
        if (places := marks & mask).bit_count() > 1:
            struck = marks ^ places
            while places and struck:
                struck &= conflicts[last := places.bit_length() - 1]
                places ^= 1 << last
            if struck:
                yield index, digit, struck


@technique("locked-candidates", 2.6, when=has_houses, quick=2)
def locked_candidates(state: State) -> Iterator[Step]:
    """A digit goes in one of its places in a house, so a cell that sees all of them is not that digit."""
    for index, digit, struck in sorted(_locked_in(state)):
        house = state.view.houses[index]
        yield Step(struck, _locked, house, digit, rating=2.8 if is_line(house.clue) else 2.6)


def _locked(state: State, conclusions: Facts, house: Group, digit: int) -> Reason:
    view = state.view
    everywhere = house.mask & view.of_digit[digit]
    cells, struck = view.cells_in(everywhere & state.possible), view.cells_in(conclusions)
    covers = (group for group in view.groups_at[cells[0]] if {*cells, *struck} <= {*group.cells})
    start = f"The {digit} of {house.clue.noun} is in {either(cells)}"
    if cover := next(covers, None):
        text = f"{start}, so it is in {cover.clue.noun}, and {say(view, conclusions)}."
        return Reason(text, everywhere & ~cover.mask, [house.clue, cover.clue], cells)
    groups = (view.shared(cell, view.cell_of(other)) for cell in cells for other in bits(conclusions))
    text = (
        f"{start}. {listed(struck)} see{'s' * (len(struck) == 1)} each of those, so {say(view, conclusions)}."
    )
    return Reason(
        text, state.gone(everywhere), [house.clue, *(group.clue for group in groups if group)], cells
    )
