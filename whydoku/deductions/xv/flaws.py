"""What can be wrong with one way of filling a mark, beyond its own cells' pencil marks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from whydoku.deductions.step import Reason
from whydoku.deductions.water.chart import chart, first, shades
from whydoku.deductions.water.pools import block_at, blocks_within
from whydoku.deductions.xv.clashes import Clashes, clashes, one_ofs
from whydoku.deductions.xv.fillings import Fillings, Way, all_fillings, all_left, ruling_out
from whydoku.deductions.xv.ties import ties_of
from whydoku.deductions.xv.unmarked import edge_at
from whydoku.grid.clue import Clue
from whydoku.grid.geometry import Board, bits, lowest, mask_of
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

_MOST_TAKEN = 6


class Flaw(NamedTuple):
    """Ways with equal flaws are told together."""

    explain: Callable[..., Reason]
    """Called with the state, a way and the pattern. Its text follows "would"."""
    pattern: tuple[object, ...]


Test = Callable[[State, Fillings, Way], Flaw | None]


def missing_mark(state: State, fillings: Fillings, way: Way) -> Flaw | None:
    """A product that puts a sum of 5 or 10 on an unmarked edge of its own run."""
    if way.is_product and way.needs & clashes(state).sweep(way):
        for index in range(1, len(way.digits) - 1):
            edge = edge_at(state.view, *fillings.run[index : index + 2])
            total = way.digits[index] + way.digits[index + 1]
            if edge and edge.kind == "unmarked" and total in (5, 10):
                return Flaw(_missing_mark, (edge, total))
    return None


def _missing_mark(state: State, way: Way, edge: Clue, total: int) -> Reason:
    mark = "a V" if total == 5 else "an X"
    return Reason(f"need {mark} between {edge.cells[0]} and {edge.cells[1]}", 0, [edge])


@per_view
def _neighbours(view: View) -> dict[Fillings, list[Fillings]]:
    """For each mark, the others that its digits can affect: first those that share a cell with it."""
    found, clash = {}, Clashes(view, 0)
    for fillings in all_fillings(view):
        swept = 0
        for candidate in bits(fillings.scope & view.digit_mask):
            swept |= clash.of[candidate]
        near = [other for other in all_fillings(view) if other is not fillings and other.scope & swept]
        found[fillings] = sorted(near, key=lambda other: -(other.scope & fillings.scope).bit_count())
    return found


@per_state
def _open_marks(state: State) -> dict[Fillings, list[int]]:
    """What each way needs, for the marks that have a choice of ways."""
    every = all_left(state).items()
    return {fillings: [way.needs for way in left.ways] for fillings, left in every if len(left.ways) > 1}


def _other_mark(
    state: State, fillings: Fillings, way: Way, *, related: Callable[[Fillings, Fillings], bool]
) -> Flaw | None:
    swept, open_marks = clashes(state).sweep(way), _open_marks(state)
    for other in _neighbours(state.view)[fillings]:
        if other in open_marks:
            for needs in open_marks[other]:
                if not needs & swept:
                    break
            else:
                if related(fillings, other):
                    return Flaw(_no_way, (other,))
    return None


def _overlap(one: Fillings, other: Fillings) -> bool:
    return bool(one.scope & other.scope)


def _same_kind(one: Fillings, other: Fillings) -> bool:
    return one.mark.kind == other.mark.kind and _overlap(one, other)


like_mark: Test = partial(_other_mark, related=_same_kind)
"""A way that leaves no way for a mark of the same kind that shares a cell with it."""
overlapping_mark: Test = partial(_other_mark, related=_overlap)
any_mark: Test = partial(_other_mark, related=lambda one, other: True)


def _no_way(state: State, way: Way, other: Fillings) -> Reason:
    view, swept = state.view, clashes(state).sweep(way)
    true = way.needs & view.digit_mask
    # Ways that disagree about a shared cell need no clue, and those that the pencil marks close need none.
    taken = view.in_cells(view.cells_in(true)) & ~true
    premises = ruling_out(view, state.known, (w for w in other.ways if not w.needs & swept))
    false = 0
    for rival in other.left(premises).ways:
        if not rival.needs & (taken | false):
            hit = rival.needs & way.rules_out & view.digit_mask or rival.needs & swept
            false |= hit & -hit
    why = clashes(state).why(state, true, false)
    clues = [other.mark, *[other.line] * (other.mark.kind == "x"), *why.clues]
    return Reason(f"leave no way to fill {other.mark.noun}", premises | why.premises, clues, other.mark.cells)


@per_state
def _fragile(state: State) -> dict[Fillings, list[tuple[int, int, Clue | None]]]:
    """For each mark, the cells and houses whose few options it could take: those left, all, and the house."""
    marks, sweep, found = state.marks, clashes(state).sweep, {}
    few = [(whole & marks, whole, house) for whole, house in one_ofs(state.view)]
    few = [entry for entry in few if 0 < entry[0].bit_count() <= _MOST_TAKEN and not entry[1] & state.placed]
    for fillings, left in all_left(state).items():
        safe = marks
        for way in left.ways:
            safe &= ~sweep(way)
        found[fillings] = [entry for entry in few if not entry[0] & safe]
    return found


def crowding(state: State, fillings: Fillings, way: Way) -> Flaw | None:
    """A way that takes every digit from some cell, or every place for a digit from some house."""
    safe = state.marks & ~clashes(state).sweep(way) | way.needs
    for left, whole, house in _fragile(state)[fillings]:
        if not left & safe:
            return Flaw(_starved, (whole, house))
    return None


def _starved(state: State, way: Way, whole: int, house: Clue | None) -> Reason:
    view, left = state.view, whole & state.possible
    true = way.needs & view.digit_mask
    _, premises, clues, *_ = clashes(state).why(state, true, left)
    premises |= whole & ~left & ~view.in_cells(view.cells_in(true))
    if house is None:
        return Reason(f"leave {view.cell_of(lowest(whole))} no digit", premises, clues, view.cells_in(whole))
    text = f"leave {house.noun} no place for its {view.option_of[lowest(whole)]}"
    return Reason(text, premises, [house, *clues], view.cells_in(left))


def unshadable(state: State, fillings: Fillings, way: Way) -> Flaw | None:
    """A product whose cells, with all that is tied to them, can be neither all water nor all land."""
    if not way.is_product or "digit-islands" not in state.view.setup.rules:
        return None
    grid, water, land, _ = chart(state)
    run = mask_of(fillings.run[: len(way.digits)])
    cells = ties_of(state).spread(run)
    pools = blocks_within(grid, water | cells)
    if not run & land and not pools:
        return None
    island = grid.flood(cells, land)
    if not run & water and island.bit_count() <= state.view.digits[-1]:
        return None
    return Flaw(
        _unshadable, (run, 0 if run & land else block_at(grid, lowest(pools)), 0 if run & water else island)
    )


def _unshadable(state: State, way: Way, run: Board, pool: Board, island: Board) -> Reason:
    grid, water, land, _ = chart(state)
    ties = ties_of(state)
    premises = shades(state, water=pool & water, land=island & land)
    clues, rest = list[Clue](), (pool & ~water | island & ~land) & ~run
    for cell in bits(run):
        proof = ties.proof(state, cell, rest & ties.spread(1 << cell))
        premises, rest = premises | proof.premises, rest & ~proof.cells
        clues += proof.clues
    cells = grid.cells_of(run)
    span, pooled = f"{cells[0]} to {cells[-1]}", f"a pool at {first(grid, pool)}" if pool else ""
    sized = f"an island of {island.bit_count()} cells"
    wet, dry = (0 if island else 1 << lowest(run & water)), (0 if pool else 1 << lowest(run & land))
    if pool and island:
        text = f"give {span} one shade, making {pooled} or {sized}"
    elif pool:
        text = f"make {span} water like {first(grid, wet)}, with {pooled}"
    elif island:
        text = f"make {span} land like {first(grid, dry)}, in {sized}"
    else:
        text = f"tie the water in {first(grid, wet)} to the land in {first(grid, dry)}"
    return Reason(text, premises | shades(state, water=wet, land=dry), clues, cells)
