"""Pieces: what shows of a clue that runs into the dark.

A piece is made of what a player sees and nothing else, so two clues that look alike give equal pieces.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Cells


@dataclass(frozen=True)
class Piece(Clue):
    """Its cells are the lit ones, and the first dark cell wherever it leaves the light."""

    dark: Cells

    @property
    def lit(self) -> Cells:
        """Its lit cells."""
        return tuple(cell for cell in self.cells if cell not in self.dark)

    @property
    def name(self) -> str:
        return " ".join([self.kind, *map(str, self.lit)])


class GoesOn(Form):
    """There is a way for a piece to go on through the dark that keeps its clue's rule."""


def worths(setup: Setup) -> list[int]:
    """The values that a cell can have, in order."""
    found: Iterable[int] = setup.digits
    for layer in setup.layers:
        if layer.revalue:
            found = {layer.revalue(worth, option) for worth in found for option in layer.options}
    return sorted(found)


def sums_only_grow(setup: Setup) -> bool:
    """Whether a cell in the dark can only add to a sum. Otherwise the lit part of one says nothing."""
    return bool(setup.digits) and worths(setup)[0] >= 0
