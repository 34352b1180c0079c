"""Counting the whole grid."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.nurikabe import technique
from whydoku.deductions.rulesets.nurikabe.island_map import numbers_of
from whydoku.deductions.support.cell_words import are
from whydoku.deductions.support.words import counted
from whydoku.deductions.techniques.connectivity.chart import chart, shaded_by, shades
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board
from whydoku.grid.state import State
from whydoku.grid.view import View


def all_sized(view: View) -> bool:
    """Whether no island is a `?`."""
    return all(island.size for island in numbers_of(view).islands.values())


@technique("water-total", 3.0, when=all_sized)
def water_total(state: State) -> Iterator[Step]:
    """The numbers add up to all the land, so they fix the water too. Once that is found, the rest is land."""
    grid, water, _, open_ = chart(state)
    if water.bit_count() + sum(numbers_of(state.view).sizes.values()) == len(grid.cells):
        yield Step(shades(state, land=open_), _all_found, water)


def _all_found(state: State, conclusions: Facts, water: Board) -> Reason:
    grid, numbers, cells = state.view.grid, numbers_of(state.view), shaded_by(state, conclusions)
    text = (
        f"The numbers add up to {sum(numbers.sizes.values())}, "
        f"which leaves {counted(water.bit_count(), 'cell')} for water. "
        f"They are all found, so {are(grid, cells, 'land')}."
    )
    return Reason(text, shades(state, water=water), list(numbers.islands.values()), grid.cells_of(cells))
