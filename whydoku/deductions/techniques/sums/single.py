"""One sum at a time: a cage, an arrow, a diagonal, an X."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from whydoku.deductions.engine.step import Step
from whydoku.deductions.techniques.sums import technique
from whydoku.deductions.techniques.sums.bounds import Bounds
from whydoku.deductions.techniques.sums.equations import Equation
from whydoku.deductions.techniques.sums.total_text import explain
from whydoku.deductions.techniques.sums.totals import Standing, Total, drawn_totals, pressing
from whydoku.grid.facts import Facts
from whydoku.grid.state import State
from whydoku.grid.view import View


def has_totals(view: View) -> bool:
    """Whether any clue states a sum."""
    return bool(drawn_totals(view))


def cost_of(state: State, facts: Facts) -> float:
    """Of equally easy steps, one that places a digit or settles much is the one that catches the eye."""
    return -1 if facts < 0 or facts >> state.view.size else 1 / facts.bit_count()


def effort(now: Standing) -> float:
    """What working through a total adds to a rating: little for two cells or a few ways."""
    choices = max(0, now.fits.bit_count() - now.terms.size)
    return 0 if now.open < 3 else 0.1 * now.open + 0.1 * min(max(choices - 3, 0), 4 * now.open) ** 0.85


@technique("last-cell", 1.7, when=has_totals)
def last_cell(state: State) -> Iterator[Step]:
    """When all but one cell of a sum are known, the last makes up the difference."""
    for total, now in pressing(state):
        if now.open < 2:
            yield Step(now.facts, explain, total, cost=len(total.cells))


@technique("digit-sets", 2.0, when=lambda view: any(total.is_set for total in drawn_totals(view)))
def digit_sets(state: State) -> Iterator[Step]:
    """Few sets of different digits make a given total, so a cage holds no digit that is in none of them."""
    for total, now in pressing(state):
        if total.is_set and now.fits and len(sets := total.plausible(now.left)) < 5:
            used = 0
            for some in sets:
                used |= some
            if found := total.facts(state.known, now.left, now.left & total.everywhere(used)):
                rating = 1.9 + 0.1 * len(sets) + 0.1 * (len(sets) > 1 and now.open > 2)
                yield Step(found, explain, total, cost=cost_of(state, found), rating=round(rating, 1))


def _bounded(state: State, total: Total, now: Standing) -> list[Facts]:
    """What the least, and what the most, that the cells can make rule out."""
    key = (_bounded, now.left)
    if key not in total.memo:
        equation, terms = Equation(state, total), now.terms
        unfit = dict(zip(total.slots, terms.unpack(now.left & ~now.fits), strict=True))
        total.memo[key] = found = []
        for bounds in (Bounds(equation, 1), Bounds(equation, -1)):
            lost = {
                slot: bounds.lost(equation.left, at) for at, slot in enumerate(equation.slots) if unfit[slot]
            }
            found.append(now.left & ~terms.pack([lost.get(slot, 0) for slot in total.slots]))
    return [facts for kept in total.memo[key] if (facts := total.facts(state.known, now.left, kept))]


@technique("sum-bounds", 2.5, when=has_totals)
def sum_bounds(state: State) -> Iterator[Step]:
    """The other cells of a sum make at least so much and at most so much, which limits the one left."""
    for total, now in pressing(state):
        if now.fits and now.open > 2:
            for found in _bounded(state, total, now):
                yield Step(found, explain, total, cost=cost_of(state, found))


def _combinations(state: State, wanted: Callable[[str], bool], rating: float) -> Iterator[Step]:
    for total, now in pressing(state):
        if total.clue and wanted(total.clue.kind):
            cost = cost_of(state, now.facts)
            yield Step(now.facts, explain, total, cost=cost, rating=round(rating + effort(now), 1))


def _any(wanted: Callable[[str], bool]) -> Callable[[View], bool]:
    return lambda view: any(total.clue and wanted(total.clue.kind) for total in drawn_totals(view))


def _is_cage(kind: str) -> bool:
    return "cage" in kind


def _is_arrow(kind: str) -> bool:
    return "arrow" in kind


def _is_other(kind: str) -> bool:
    return not _is_cage(kind) and not _is_arrow(kind)


@technique("cage-combinations", 2.4, quick=1, when=_any(_is_cage))
def cage_combinations(state: State) -> Iterator[Step]:
    """A candidate in a cage is false if the other cells' candidates cannot make up the rest of the total."""
    return _combinations(state, _is_cage, 2.4)


@technique("arrow-sum", 2.4, quick=1, when=_any(_is_arrow))
def arrow_sum(state: State) -> Iterator[Step]:
    """An arrow sums to its circle, so a candidate is false if no choice for the other cells balances it."""
    return _combinations(state, _is_arrow, 2.4)


@technique("sum-combinations", 2.4, quick=1, when=_any(_is_other))
def sum_combinations(state: State) -> Iterator[Step]:
    """A candidate at an X or V, on a diagonal or in any other sum is false if the rest cannot make it up."""
    return _combinations(state, _is_other, 2.4)
