"""The bivalue universal grave."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.forks import all_forks
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.words import either, say
from whydoku.deductions.techniques.classic import technique
from whydoku.deductions.techniques.classic.links import between, pair_marks
from whydoku.deductions.techniques.classic.uniqueness import only_houses
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits
from whydoku.grid.state import State

_MOST_CROWDED_MARKS = 13


def _extras(state: State) -> int:
    """The pencil marks without which each cell has two and each house two of a digit; 0 if there are none."""
    view, marks = state.view, state.marks
    crowded = marks & ~pair_marks(state)
    if crowded.bit_count() > _MOST_CROWDED_MARKS:
        return 0
    extras = 0
    for candidate in bits(crowded):
        places = marks & view.of_digit[view.option_of[candidate]]
        if all((places & house.mask).bit_count() > 2 for house in view.groups_at[view.cell_of(candidate)]):
            extras |= 1 << candidate
    grave = marks & ~extras
    sizes = {(grave & fork.whole).bit_count() for fork in all_forks(view) if marks & fork.whole}
    return extras if sizes == {2} else 0


@technique("bug", 5.6, when=only_houses, unique=True)
def bug(state: State) -> Iterator[Step]:
    """If every empty cell had two pencil marks, and every digit two places or none in each house, any
    solution would have a twin that takes the other mark in each cell. So in a puzzle with one solution, one
    of the marks in excess of that pattern is true."""
    view, extras = state.view, _extras(state)
    if extras.bit_count() == 1:
        yield Step(view.true(extras), _explain, extras)
    elif extras:
        yield Step(state.marks & sight(view, extras), _explain, extras, rating=5.7)


def _explain(state: State, conclusions: Facts, extras: int) -> Reason:
    view = state.view
    named = [f"the {view.option_of[c]} in {view.cell_of(c)}" for c in bits(extras)]
    ending = "So" if len(named) == 1 else "So one of those is true, and"
    text = (
        f"Without {either(named)}, every empty cell would have two pencil marks and every house two places "
        f"for each missing digit, so any solution would have a twin. {ending} {say(view, conclusions)}."
    )
    empty = view.cells_in(state.marks)
    clues = [house.clue for house in view.houses if house.mask & state.marks]
    clues += between(view, extras, conclusions & view.digit_mask)
    return Reason(text, state.gone(view.in_cells(empty)), clues, view.cells_in(extras))
