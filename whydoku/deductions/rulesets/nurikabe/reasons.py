"""Cutting an argument down to the water and land that it uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap
from whydoku.deductions.support.fewest import pared
from whydoku.deductions.support.words import capital
from whydoku.deductions.techniques.connectivity.chart import shades
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State
from whydoku.rules.islands import Island

_BUDGET = 20_000_000
"""The work that one paring may do: its trials' effort, times the grid's cells. Only large grids spend it."""


def cut_down(known: IslandMap, focus: Board, holds: Callable[[IslandMap], bool]) -> IslandMap:
    """A map with only the cells that a claim needs, as near to `focus` as they can be.

    Once the budget or the time is spent the cells not yet tried are kept, so the claim still holds.
    """
    grid, shaded = known.grid, (known.water | known.land) & ~known.numbers.cells
    spare = _BUDGET // len(grid.cells)

    def keeping(cells: Board) -> IslandMap:
        return IslandMap(known.numbers, known.water & cells, known.land & cells)

    def enough(cells: Board) -> bool:
        nonlocal spare
        if spare <= 0:
            return False
        held = holds(trial := keeping(cells))
        spare -= trial.effort
        return held

    circles = grid.rings(focus, grid.whole)
    radius = 2
    while radius < len(circles) and not holds(keeping(circles[radius])):
        radius += radius // 2
    circles = [0, *circles[: radius + 1]]
    cells = [1 << cell for inner, outer in pairwise(circles) for cell in bits(shaded & outer & ~inner)]
    return keeping(pared(sum(cells), reversed(cells), enough))


def reason(state: State, text: str, used: IslandMap, islands: Iterable[Island], look: Board) -> Reason:
    """A reason that rests on all of a map and on the sizes of some islands."""
    premises = shades(state, water=used.water, land=used.land & ~used.numbers.cells)
    cited = [island for island in dict.fromkeys(islands) if island.size]
    return Reason(capital(text), premises, cited, used.grid.cells_of(look))
