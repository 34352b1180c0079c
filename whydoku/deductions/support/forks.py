"""Candidates of which exactly one is true, and so the places where an argument can split."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from whydoku.deductions.support.words import capital, either
from whydoku.grid.clue import Clue
from whydoku.grid.geometry import lowest
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view


class Fork(NamedTuple):
    """A variable's options, or a digit's places in a house."""

    whole: int
    houses: tuple[Clue, ...] = ()
    """The house, if it is one's."""

    def stated(self, state: State) -> str:
        """What is left of it, as a sentence."""
        view, first = state.view, lowest(self.whole)
        if self.houses:
            places = either(view.cells_in(self.whole & state.possible))
            return f"The {view.option_of[first]} of {self.houses[0].noun} is in {places}."
        variable = view.variable_of[first]
        return f"{capital(variable.subject)} is {either(variable.options(state.possible))}."


@per_view
def all_forks(view: View) -> list[Fork]:
    """The variables but for values, which follow from the others; then each digit of each house."""
    found = [Fork(variable.mask) for variable in view.variables.values() if variable.kind != "value"]
    digits = view.of_digit.values()
    return found + [Fork(house.mask & mask, (house.clue,)) for house in view.houses for mask in digits]


def forks_among(view: View, candidates: int, ways: Container[int]) -> list[Fork]:
    """The forks that have so many of these candidates."""
    return [fork for fork in all_forks(view) if (fork.whole & candidates).bit_count() in ways]
