"""Islands sized by their digits. With no digit twice, the size is a matter of which digits an island has."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from itertools import combinations

from whydoku.grid import clock
from whydoku.grid.geometry import Cell, Grid, mask_of
from whydoku.grid.terms import digit
from whydoku.prover.cnf import TRUE, known_among
from whydoku.prover.formula import Formula, encodes
from whydoku.rules.digit_islands import SizedByDigits

_Joined = Callable[[Cell, Cell], int]
"""The literal that two cells are in one island."""


@encodes(SizedByDigits)
def _sized_by_digits(form: SizedByDigits, formula: Formula) -> None:
    grid, digits, land = form.grid, formula.view.digits, formula.layer("land")
    if digits.start > 1:  # there are too few small digits to fill any island
        for literal in land:
            formula.add(-literal)
        return
    has = {number: _island_has(grid, formula, number) for number in digits}
    for cell in grid.cells:
        _fill_to_the_largest(formula, [has[number][cell] for number in digits], digits.start == 0)
    joined = _no_repeats(grid, formula)
    if formula.switched and not formula.conditions:
        formula.dear_lemmas.append(partial(_count_known_islands, formula, has, joined, set()))


def _island_has(grid: Grid, formula: Formula, number: int) -> list[int]:
    """For each cell, that it is land and that its island has this digit."""
    clock.check()
    land = formula.layer("land")
    here = [formula.literal(digit(cell), number) for cell in grid.cells]
    has = [formula.new() for _ in grid.cells]
    for cell in grid.cells:
        formula.add(-has[cell], land[cell])
        formula.add(-land[cell], -here[cell], has[cell])
        for other in grid.adjacent[cell]:
            formula.add(-has[cell], -land[other], has[other])
    # The digit must really be there: no more steps away than the largest island allows.
    within = [-TRUE] * len(grid.cells)
    for steps in range(formula.view.digits[-1], 0, -1):
        further = has if steps == 1 else [formula.new() for _ in grid.cells]
        for cell in grid.cells:
            formula.add(-further[cell], has[cell])
            formula.add(-further[cell], here[cell], *(within[other] for other in grid.adjacent[cell]))
        within = further
    return has


def _fill_to_the_largest(formula: Formula, has: list[int], from_zero: bool) -> None:
    """Below its largest digit an island lacks just one, if digits start at 0, and otherwise none."""
    for *lower, higher in combinations(has, 3 if from_zero else 2):
        formula.add(-higher, *lower)
    for count in range(1, len(has) + 1) if from_zero else ():
        formula.add(*(-literal for literal in has[:count]), *has[count:])


def _no_repeats(grid: Grid, formula: Formula) -> _Joined:
    view, land = formula.view, formula.layer("land")
    options = [list(formula.options(digit(cell)).values()) for cell in grid.cells]
    pairs = {(a, b): formula.new() for a, b in combinations(grid.cells, 2) if a.steps_to(b) < view.digits[-1]}

    def joined(a: Cell, b: Cell) -> int:
        return land[a] if a == b else pairs.get((a, b) if a < b else (b, a), -TRUE)

    for a in grid.cells:
        clock.check()
        for b in grid.cells:
            if (literal := joined(a, b)) != -TRUE:
                for beyond in grid.adjacent[b]:
                    formula.add(-literal, -land[beyond], joined(a, beyond))
    for (a, b), literal in pairs.items():
        if formula.switched or not view.shared(a, b):
            for one, other in zip(options[a], options[b], strict=True):
                formula.add(-literal, -one, -other)
    return joined


def _count_known_islands(
    formula: Formula, has: dict[int, list[int]], joined: _Joined, counted: set[Cell], known: Collection[int]
) -> None:
    """Tie the cells of each island in hand to its size, which otherwise takes the pigeonhole principle."""
    grid, land, largest = formula.view.grid, formula.layer("land"), formula.view.digits[-1]
    for area in grid.areas(known_among(land, known)):
        if not counted.isdisjoint(grid.cells_of(area)):
            continue
        counted.add(home := grid.cells_of(area)[0])
        members = {cell: literal for cell in grid.cells if (literal := joined(home, cell)) != -TRUE}
        within = {home: land[home]}
        for steps in range(1, largest):
            reach = grid.cells_of(grid.grow(mask_of(within)))
            further = {cell: members[cell] if steps == largest - 1 else formula.new() for cell in reach}
            for cell in (cell for cell in reach if cell != home):
                formula.add(-further[cell], land[cell])
                formula.add(-further[cell], members[cell])
                formula.add(-further[cell], *(within.get(other, -TRUE) for other in grid.adjacent[cell]))
            within = further | {home: land[home]}
        literals = list(members.values())
        for size in range(1, largest + 1):
            with formula.when(has[size][home]):
                formula.between(literals, size, len(literals))
            with formula.when(*(-has[larger][home] for larger in range(size + 1, largest + 1))):
                formula.between(literals, 0, size)
