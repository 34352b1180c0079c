"""What a picture is of."""

from __future__ import annotations

from typing import NamedTuple

from whydoku.deductions.engine.step import Reason
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cell, Cells
from whydoku.grid.state import State


class Subject(NamedTuple):
    """A grid, and what a step does to it."""

    state: State
    reason: Reason
    conclusions: Facts
    marks: bool
    """Whether to show pencil marks, other than those that the step strikes out or links."""
    givens: frozenset[Cell]

    @property
    def look(self) -> Cells:
        """The cells that the step rests on."""
        return tuple(sorted(set(self.reason.cells))) or self.state.view.cells_in(self.reason.premises)

    @property
    def changed(self) -> Cells:
        """The cells that the step concludes something of."""
        view = self.state.view
        return view.cells_in(self.conclusions & ~(view.all & ~view.cell_mask))
