"""Windoku."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import Cells, Grid
from whydoku.grid.shapes import Shape, Tint
from whydoku.grid.spelling import Spelling
from whydoku.rules.common.no_repeats import NoRepeats


@dataclass(frozen=True)
class Window(NoRepeats):
    kind = "window"

    def draw(self) -> Iterator[Shape]:
        yield Tint(self.cells, "#e6e0c8")


def _windows(grid: Grid) -> list[Cells]:
    """Blocks the shape of a box, with a cell's gap between them and all round."""
    if not grid.boxes:
        return []
    high, wide = grid.boxes[0][-1].row + 1, grid.boxes[0][-1].column + 1
    return [
        tuple(cell for row in grid.rows[top : top + high] for cell in row[left : left + wide])
        for top in range(1, grid.height - high, high + 1)
        for left in range(1, grid.width - wide, wide + 1)
    ]


class Windoku(Rule):
    name = "windoku"
    text = "No digit repeats in a shaded window."
    # On the sites the windows are drawn, and so are read as extra regions.
    spelling = Spelling("rule", iss=("Windoku",))

    def validate(self, setup: Setup) -> None:
        if not _windows(setup.grid):
            raise PuzzleError("this grid has no boxes, so no windows")

    def clues(self, setup: Setup) -> Iterator[Clue]:
        return map(Window, _windows(setup.grid))
