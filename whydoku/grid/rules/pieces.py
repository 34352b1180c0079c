"""Pieces: what shows of a clue that runs into the dark.

A piece is made of what a player sees and nothing else, so two clues that look alike give equal pieces.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from whydoku.grid.clue import RULES, Clue, Setup
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Cells, mask_of
from whydoku.grid.rules.cages import Cage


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
    for layer in dict.fromkeys(RULES[name].layer for name in setup.rules):
        if layer and layer.revalue:
            found = {layer.revalue(worth, option) for worth in found for option in layer.options}
    return sorted(found)


def sums_only_grow(setup: Setup) -> bool:
    """Whether a cell in the dark can only add to a sum. Otherwise the lit part of one says nothing."""
    return bool(setup.digits) and worths(setup)[0] >= 0


def every_contract_known(setup: Setup) -> bool:
    """Whether each cage is known whole, and the dark has no room for another of two cells or more."""
    if any(piece.kind == Cage.kind for piece in setup.of_kind(Piece)):
        return False
    caged = mask_of(cell for cage in setup.of_kind(Cage) for cell in cage.cells)
    return all(area.bit_count() == 1 for area in setup.grid.areas(setup.grid.whole & ~setup.lit & ~caged))
