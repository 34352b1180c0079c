"""Cutting an argument down to the water and land that it uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.rulesets.nurikabe.growth import rings
from whydoku.deductions.rulesets.nurikabe.survey import Survey
from whydoku.deductions.support.words import capital
from whydoku.deductions.techniques.connectivity.chart import shades
from whydoku.grid.geometry import Board, bits, mask_of
from whydoku.grid.state import State
from whydoku.rules.islands import Island

T = TypeVar("T")

_BUDGET = 20_000_000
"""The work that one paring may do: its trials' effort, times the grid's cells. Only large grids spend it."""


def fewest(items: Sequence[T], enough: Callable[[Sequence[T]], bool]) -> list[T]:
    """Some of the items, still enough, with none to spare. Later ones are the first to go."""
    kept: list[T] = []
    spans = [(0, len(items))]
    while spans:
        start, stop = spans.pop()
        if start == stop or enough([*items[:start], *kept]):
            continue
        if stop - start == 1:
            kept.insert(0, items[start])
        else:
            middle = (start + stop) // 2
            spans += [(start, middle), (middle, stop)]
    return kept


def pared(survey: Survey, focus: Board, holds: Callable[[Survey], bool]) -> Survey:
    """A survey with only the cells that a claim needs, as near to `focus` as they can be.

    Once the budget is spent the cells not yet tried are kept, so the claim still holds.
    """
    grid, known = survey.grid, (survey.water | survey.land) & ~survey.atlas.numbers
    spare = _BUDGET // len(grid.cells)

    def keeping(cells: Board) -> Survey:
        return Survey(survey.atlas, survey.water & cells, survey.land & cells)

    def enough(cells: Sequence[int]) -> bool:
        nonlocal spare
        if spare <= 0:
            return False
        held = holds(trial := keeping(mask_of(cells)))
        spare -= trial.effort
        return held

    circles = rings(grid, focus, grid.whole, len(grid.cells))
    radius = 2
    while radius < len(circles) and not holds(keeping(circles[radius])):
        radius += radius // 2
    circles = [0, *circles[: radius + 1]]
    cells = [cell for inner, outer in pairwise(circles) for cell in bits(known & outer & ~inner)]
    return keeping(mask_of(fewest(cells, enough)))


def reason(state: State, text: str, used: Survey, islands: Iterable[Island], look: Board) -> Reason:
    """A reason that rests on all of a survey and on the sizes of some islands."""
    premises = shades(state, water=used.water, land=used.land & ~used.atlas.numbers)
    cited = [island for island in dict.fromkeys(islands) if island.size]
    return Reason(capital(text), premises, cited, used.grid.cells_of(look))
