"""Sets of digit candidates that hold just one true one: a cell's digits, or a digit's places in a house."""

from __future__ import annotations

from typing import NamedTuple

from whydoku.deductions.support.words import either
from whydoku.grid.clue import Clue
from whydoku.grid.geometry import lowest
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view


class OneOf(NamedTuple):
    """A digit's candidates in a house or, with no house, a cell's."""

    mask: int
    house: Clue | None

    @property
    def clues(self) -> list[Clue]:
        return [self.house] if self.house else []

    def stated(self, state: State) -> str:
        """A sentence on what is left of it: "The 5 of row 2 is in r2c1 or r2c3." or "r2c1 is 4 or 5."."""
        view, first = state.view, lowest(self.mask)
        if self.house is None:
            return f"{view.cell_of(first)} is {either(state.digits(view.cell_of(first)))}."
        places = view.cells_in(self.mask & state.possible)
        return f"The {view.option_of[first]} of {self.house.noun} is in {either(places)}."


@per_view
def of_cells(view: View) -> list[OneOf]:
    """Each cell's digits."""
    return [OneOf(variable.mask, None) for variable in view.digit_variables]


@per_view
def of_houses(view: View) -> list[OneOf]:
    """Each digit's places in each house."""
    return [OneOf(house.mask & mask, house.clue) for house in view.houses for mask in view.of_digit.values()]
