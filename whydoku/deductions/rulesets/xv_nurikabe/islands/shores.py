"""Cells that must be water, as no island could hold them. Cells that marks tie together count as one."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.islands import technique
from whydoku.deductions.rulesets.xv_nurikabe.islands.growth import islands_of
from whydoku.deductions.rulesets.xv_nurikabe.islands.reasons import told, why_not
from whydoku.deductions.rulesets.xv_nurikabe.islands.repeats import confined, pencil_marks, subsets
from whydoku.deductions.rulesets.xv_nurikabe.marks.ties import ties_of, tying
from whydoku.deductions.support.cell_words import named, they_are
from whydoku.deductions.support.words import either, listed
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by, shades
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, first_few, lowest
from whydoku.grid.state import State

Harm = Callable[..., tuple[Board, Facts, str]]
"""What would go wrong on a piece of land: the cells concerned, the premises, and a clause."""


def _water(state: State, block: Board, area: Board, harm: Harm, *pattern: object, rating: float = 0) -> Step:
    found = shades(state, water=block)
    return Step(found, _explain, block, area, harm, *pattern, cost=area.bit_count(), rating=rating)


def _explain(
    state: State, conclusions: Facts, block: Board, area: Board, harm: Harm, *pattern: object
) -> Reason:
    wanted, land = shaded_by(state, conclusions), area & ~block
    cells, premises, clause = harm(state, area, *pattern)
    start = lowest(wanted)
    proof = ties_of(state).proof(state, start, cells | wanted, land)
    tied = proof.cells & block
    suppose = (
        f"{tying(state, proof, tied)} If they" if tied & tied - 1 else f"If {state.view.grid.cells[start]}"
    )
    text = f"{suppose} were land, {clause}. So {they_are(tied, 'water')}."
    return Reason(text, premises | proof.premises, proof.clues, state.view.grid.cells_of(proof.cells))


@technique("would-repeat", 2.3, quick=1)
def would_repeat(state: State) -> Iterator[Step]:
    """No digit repeats on an island, so a cell is water if as land it would bring a digit in twice."""
    islands = islands_of(state)
    for block, area in islands.open_blocks:
        if not area & islands.filled or not area & area - 1:
            continue
        fresh = islands.filled
        for digit, placed in islands.placed.items():
            if not (here := placed & area):
                fresh |= islands.can[digit]
            elif here & here - 1:
                yield _water(state, block, area, _twice, digit, first_few(here, 2))
                break
        else:
            if stale := area & ~fresh:
                yield _water(state, block, area, _all_taken, lowest(stale), rating=2.8)


def _twice(state: State, area: Board, digit: int, cells: Board) -> tuple[Board, Facts, str]:
    clause = f"the {digit}s in {named(state.view.grid, cells)} would be on one island"
    return cells, islands_of(state).placing(digit, cells), clause


def _all_taken(state: State, area: Board, cell: int) -> tuple[Board, Facts, str]:
    view, islands, digits = state.view, islands_of(state), state.digits(cell)
    cells, premises = 0, state.gone(view.in_cells([cell]))
    for digit in digits:
        cells |= islands.placed[digit] & area
        premises |= islands.placing(digit, area)
    held = listed(f"the {digit} in {first(view.grid, islands.placed[digit] & area)}" for digit in digits)
    clause = f"{view.grid.cells[cell]}, which is {either(digits)}, would share an island with {held}"
    return cells | 1 << cell, premises, clause


@technique("islands-apart", 2.2, quick=1)
def islands_apart(state: State) -> Iterator[Step]:
    """No island has more cells than the largest digit, so a cell that would join up more land is water."""
    islands = islands_of(state)
    for block, area in islands.open_blocks:
        if area.bit_count() >= islands.sizes.stop:
            yield _water(state, block, area, _too_many, block)


def _too_many(state: State, area: Board, block: Board) -> tuple[Board, Facts, str]:
    grid, most = state.view.grid, state.view.digits[-1]
    pieces = [first(grid, piece) for piece in grid.areas(area & ~block)]
    joined = f" with the land at {listed(pieces)}" if pieces else ""
    return area, 0, f"that would make an island of {area.bit_count()} cells{joined}, and {most} is the most"


@technique("no-island-fits", 3.2, quick=2)
def no_island_fits(state: State) -> Iterator[Step]:
    """A cell is water if no island can reach it: as land it could not end up with as many cells as its
    island's largest digit."""
    islands = islands_of(state)
    for block, area in islands.open_blocks:
        if area.bit_count() < islands.sizes.stop and not islands.fits(area):
            yield _water(state, block, area, _no_size, rating=0 if islands.shut_in(area) else 3.8)


def _no_size(state: State, area: Board) -> tuple[Board, Facts, str]:
    islands = islands_of(state)
    premises, clauses = why_not(islands, area, islands.sizes)
    if area.bit_count() == 1 and islands.shut_in(area):
        return area, premises, "the water round it would make it a one-cell island, but it cannot be 1"
    return area, premises, f"the island would be stuck: it {told(clauses)}"


@technique("too-few-digits", 3.7, quick=2)
def too_few_digits(state: State) -> Iterator[Step]:
    """The cells of an island all differ, so cells with too few digits between them are never on one."""
    for block, area in islands_of(state).open_blocks:
        if area.bit_count() > 2:
            for cells, digits in subsets(pencil_marks(state, area), -1):
                yield _water(state, block, area, _crowded, cells, digits)
                break


def _crowded(state: State, area: Board, cells: Board, digits: int) -> tuple[Board, Facts, str]:
    premises, own = confined(state, cells, digits)
    return (
        cells,
        premises,
        f"{named(state.view.grid, cells)} would be on one island with only {listed(own)} to share",
    )
