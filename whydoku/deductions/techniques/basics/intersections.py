"""Locked candidates."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.houses import is_line
from whydoku.deductions.support.sight import sights
from whydoku.deductions.support.words import either, listed, say
from whydoku.deductions.techniques.basics import technique
from whydoku.deductions.techniques.basics.per_house import by_house, has_houses
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits
from whydoku.grid.state import State
from whydoku.grid.view import Group, View


@by_house
def _overlooked(view: View, house: Group, marks: int) -> Iterator[tuple[int, Group, int]]:
    """For each digit, the candidates outside the house that see all its places."""
    seeing, outside = sights(view), ~house.mask
    for digit, everywhere in view.of_digit.items():
        places = marks & everywhere
        if places.bit_count() > 1 and (seen := seeing[places] & outside):
            yield seen, house, digit


@technique("locked-candidates", 2.6, when=has_houses, quick=2)
def locked_candidates(state: State) -> Iterator[Step]:
    """A digit goes in one of its places in a house, so a cell that sees all of them is not that digit."""
    marks = state.marks
    for seen, house, digit in _overlooked(state):
        if struck := seen & marks:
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
