"""What can be wrong with one way of filling a mark, beyond its own cells' pencil marks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from whydoku.deductions.basics.tally import house_of, tallies
from whydoku.deductions.step import Reason
from whydoku.deductions.xv.clashes import clash_clues, clashes
from whydoku.deductions.xv.fillings import Fillings, Way, all_fillings, ruling_out
from whydoku.deductions.xv.unmarked import edge_at
from whydoku.grid.clue import Clue
from whydoku.grid.geometry import bits, lowest
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view


class Flaw(NamedTuple):
    """Ways with equal flaws are told together."""

    explain: Callable[..., Reason]
    """Called with the state, a way and the pattern. Its text follows "would"."""
    pattern: tuple[object, ...]


Test = Callable[[State, Fillings, Way], Flaw | None]


@per_view
def _sweeps(view: View) -> dict[int, int]:
    return {}


def sweep(view: View, way: Way) -> int:
    """The digit candidates that a way rules out, in houses and across unmarked edges."""
    known = _sweeps(view)
    if way.needs not in known:
        found, clash = 0, clashes(view)
        for candidate in bits(way.needs & view.digit_mask):
            found |= clash[candidate]
        known[way.needs] = found
    return known[way.needs]


def missing_mark(state: State, fillings: Fillings, way: Way) -> Flaw | None:
    """A product that puts a sum of 5 or 10 on an unmarked edge of its own run."""
    if way.is_product and way.needs & sweep(state.view, way):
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
    found = {}
    for fillings in all_fillings(view):
        swept = 0
        for candidate in bits(fillings.scope & view.digit_mask):
            swept |= clashes(view)[candidate]
        near = [other for other in all_fillings(view) if other is not fillings and other.scope & swept]
        found[fillings] = sorted(near, key=lambda other: -(other.scope & fillings.scope).bit_count())
    return found


@per_state
def _open_marks(state: State) -> dict[Fillings, list[int]]:
    """What each way needs, for the marks that have a choice of ways."""
    every = ((fillings, fillings.left(state.known).ways) for fillings in all_fillings(state.view))
    return {fillings: [way.needs for way in ways] for fillings, ways in every if len(ways) > 1}


def _other_mark(
    state: State, fillings: Fillings, way: Way, *, related: Callable[[Fillings, Fillings], bool]
) -> Flaw | None:
    swept, open_marks = sweep(state.view, way), _open_marks(state)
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
    view, swept = state.view, sweep(state.view, way)
    true = way.needs & view.digit_mask
    # Ways that disagree about a shared cell need no clue, and those that the pencil marks close need none.
    taken = view.in_cells(view.cells_in(true)) & ~true
    premises = ruling_out(view, state.known, (w for w in other.ways if not w.needs & swept))
    false = 0
    for rival in other.left(premises).ways:
        if not rival.needs & (taken | false):
            hit = rival.needs & way.rules_out & view.digit_mask or rival.needs & swept
            false |= hit & -hit
    clues = [other.mark, *[other.line] * (other.mark.kind == "x"), *clash_clues(view, true, false)]
    return Reason(f"leave no way to fill {other.mark.noun}", premises, clues, other.mark.cells)


def crowding(state: State, fillings: Fillings, way: Way) -> Flaw | None:
    """A way that takes every digit from some cell, or every place for a digit from some house."""
    view = state.view
    for batch, empty, _ in tallies(State(view, state.known | sweep(view, way) & ~way.needs)):
        if empty:
            first = lowest(empty)
            if not batch.houses:
                return Flaw(_starved, (view.variable_of[first].mask, None))
            house = house_of(batch, first)
            return Flaw(_starved, (house.mask & view.of_digit[view.option_of[first]], house.clue))
    return None


def _starved(state: State, way: Way, whole: int, house: Clue | None) -> Reason:
    view, left = state.view, whole & state.possible
    true = way.needs & view.digit_mask
    clues = clash_clues(view, true, left)
    premises = whole & ~left & ~view.in_cells(view.cells_in(true))
    if house is None:
        return Reason(f"leave {view.cell_of(lowest(whole))} no digit", premises, clues, view.cells_in(whole))
    text = f"leave {house.noun} no place for its {view.option_of[lowest(whole)]}"
    return Reason(text, premises, [house, *clues], view.cells_in(left))
