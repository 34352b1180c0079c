"""One form for every turn, reflection and relabelling of a classic Sudoku, so that they get one grade."""

from __future__ import annotations

from typing import NamedTuple

from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Grid, bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view, view_of


class Canonical(NamedTuple):
    """A start, turned and relabelled."""

    state: State
    cells: list[int]
    """For each of its cells, the original's."""
    digits: list[int]
    """For each of its digits, the original's, both counted from 0."""

    def original(self, facts: Facts) -> Facts:
        """Facts about this form, as facts about the original."""
        if facts == CONTRADICTION:
            return facts
        width, size = len(self.digits), self.state.view.size
        return mask_of(
            bit // size * size + self.cells[bit % size // width] * width + self.digits[bit % width]
            for bit in bits(facts)
        )


def _turns(grid: Grid) -> list[list[int]]:
    """The eight symmetries of a square, each as the cells in its reading order."""
    return [
        [cell for line in lines[::down] for cell in line[::across]]
        for lines in (grid.rows, grid.columns)
        for down in (1, -1)
        for across in (1, -1)
    ]


@per_view
def _best_turns(view: View) -> tuple[View, list[list[int]]]:
    """The first in order of the layouts that the regions can be turned to, and the turns that give it."""
    grid, setup = view.grid, view.setup
    regions = grid.boxes if setup.regions is None else setup.regions
    turns = _turns(grid)
    layouts = [
        tuple(sorted(tuple(sorted(grid.cells[turn.index(cell)] for cell in region)) for region in regions))
        for turn in turns
    ]
    best = min(layouts)
    turned = view_of(setup._replace(regions=None if best == grid.boxes else best))
    return turned, [turn for turn, layout in zip(turns, layouts, strict=True) if layout == best]


def canonical(start: State) -> Canonical:
    """The canonical form of the start of a Sudoku that has no clues but its givens."""
    width = len(start.view.digits)
    view, turns = _best_turns(start.view)
    givens = dict(divmod(candidate, width) for candidate in bits(start.placed))
    forms = []
    for turn in turns:
        labels: dict[int, int] = {}
        placed = [
            index * width + labels.setdefault(givens[cell], len(labels))
            for index, cell in enumerate(turn)
            if cell in givens
        ]
        forms.append((placed, turn, [*labels, *(digit for digit in range(width) if digit not in labels)]))
    placed, turn, digits = min(forms)
    return Canonical(State(view).after(mask_of(placed) << view.size), turn, digits)
