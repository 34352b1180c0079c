"""Which digits cannot both be true, by a house or by an unmarked edge, and the clue that says so."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.words import a, capital, either, say
from whydoku.deductions.xv.fillings import reads_digits
from whydoku.deductions.xv.unmarked import edge_at, partners, unmarked
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, lowest
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view

_MOST_PLACES = 5
"""A cell and its four neighbours."""


@per_view
def clashes(view: View) -> list[int]:
    """For each digit candidate, those that it rules out as a peer or across an unmarked edge."""
    found, edges = list(view.conflicts), unmarked(view)
    sums = {digit: sum(view.of_digit[other] for other in others) for digit, others in partners(view).items()}
    for variable in view.digit_variables:
        beside = view.in_cells(bits(edges.beyond(1 << variable.cell)))
        for digit, bit in variable.bit.items():
            found[bit.bit_length() - 1] |= beside & sums[digit]
    return found


def clash_clues(view: View, true: int, false: int) -> list[Clue]:
    """The clues by which some digits rule out each of some others."""
    found: dict[Clue, None] = {}
    taken = view.in_cells(view.cells_in(true))
    for candidate in bits(false & ~taken):
        cell = view.cell_of(candidate)
        if peers := view.conflicts[candidate] & true:
            groups = [group for group in view.groups_at[cell] if group.mask & peers]
            found[max(groups, key=lambda g: (g.clue in found, (g.mask & false).bit_count())).clue] = None
        elif edge := edge_at(view, cell, view.cell_of(lowest(clashes(view)[candidate] & true))):
            found[edge] = None
    return list(found)


@technique("unmarked-squeeze", 3.4, when=reads_digits, quick=2)
def unmarked_squeeze(state: State) -> Iterator[Step]:
    """If a house's places for a digit are all in one cell or across unmarked edges from it, that cell does
    not make 5 or 10 with the digit."""
    view, marks = state.view, state.marks
    clash = clashes(view)
    for house in view.houses:
        inside = marks & house.mask
        for digit, everywhere in view.of_digit.items() if inside else ():
            places = inside & everywhere
            if 1 < places.bit_count() <= _MOST_PLACES:
                found = marks & ~everywhere
                while places and found:
                    candidate = places.bit_length() - 1
                    found &= clash[candidate]
                    places ^= 1 << candidate
                if found:
                    yield Step(found, _squeezed, house, digit)


def _squeezed(state: State, conclusions: Facts, house: Group, digit: int) -> Reason:
    view = state.view
    everywhere = house.mask & view.of_digit[digit]
    places, struck = view.cells_in(everywhere & state.possible), view.cells_in(conclusions)
    others = sorted({view.option_of[candidate] for candidate in bits(conclusions)})
    harm = f"make {either(digit + other for other in others)} with it across an unmarked edge"
    if set(places) & set(struck):
        harm = f"take its place or {harm}"
    text = (
        f"The {digit} of {house.clue.noun} is in {either(places)}. {capital(a(others[0]).split()[0])} "
        f"{either(others)} in {either(struck)} would {harm}, so {say(view, conclusions)}."
    )
    edges = [edge for place in places for cell in struck if (edge := edge_at(view, place, cell))]
    return Reason(text, state.gone(everywhere), [house.clue, *edges], sorted({*places, *struck}))
