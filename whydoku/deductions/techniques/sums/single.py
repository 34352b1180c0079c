"""One sum at a time: a cage, an arrow, a diagonal, an X."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from whydoku.deductions.engine.registry import Technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.arithmetic import plausible_sets
from whydoku.deductions.techniques.sums import family, technique
from whydoku.deductions.techniques.sums.bounds import Bounds
from whydoku.deductions.techniques.sums.equations import Equation
from whydoku.deductions.techniques.sums.total_text import explain
from whydoku.deductions.techniques.sums.totals import MOST_OPEN, Standing, Total, drawn_totals, pressing
from whydoku.grid.clue import Idea
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import union
from whydoku.grid.state import State
from whydoku.grid.view import View


def has_totals(view: View) -> bool:
    """Whether any clue states a sum."""
    return bool(drawn_totals(view))


def sum_step(state: State, facts: Facts, rating: float, why: Callable[..., Reason], *pattern: Any) -> Step:
    """Of equally easy steps, one that places a digit or settles much is the one that catches the eye."""
    cost = -1 if facts < 0 or facts >> state.view.size else 1 / facts.bit_count()
    return Step(facts, why, *pattern, cost=cost, rating=round(rating, 1))


def effort(now: Standing) -> float:
    """What working through a total adds to a rating: little for two cells or a few ways."""
    cells, choices = min(now.open, MOST_OPEN), max(0, now.fits.bit_count() - now.terms.size)
    return 0 if cells < 3 else 0.1 * cells + 0.1 * min(max(choices - 3, 0), 4 * cells) ** 0.85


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
        left = now.terms.unpack(now.left) if total.is_set and now.fits else []
        if left and len(sets := plausible_sets(left, total.total)) < 5:
            kept = now.left & now.terms.pack([union(sets)] * len(left))
            if found := total.facts(state.known, now.left, kept):
                rating = 1.9 + 0.1 * len(sets) + 0.1 * (len(sets) > 1 and now.open > 2)
                yield sum_step(state, found, rating, explain, total)


def bounded(total: Total, now: Standing) -> list[int]:
    """The packed numbers that the least, and that the most, that the cells can make leave them."""
    equation, terms, kept = Equation(State(total.view, now.known), total), now.terms, []
    unfit = dict(zip(total.slots, terms.unpack(now.left & ~now.fits), strict=True))
    for bounds in (Bounds(equation, 1), Bounds(equation, -1)):
        lost = {slot: bounds.lost(equation.left, at) for at, slot in enumerate(equation.slots) if unfit[slot]}
        kept.append(now.left & ~terms.pack([lost.get(slot, 0) for slot in total.slots]))
    return kept


@technique("sum-bounds", 2.5, when=has_totals)
def sum_bounds(state: State) -> Iterator[Step]:
    """The other cells of a sum make at least so much and at most so much, which limits the one left."""
    for total, now in pressing(state):
        for kept in total.worked_out(bounded, now) if now.fits and now.open > 2 else ():
            if found := total.facts(state.known, now.left, kept):
                yield sum_step(state, found, 0, explain, total)


_COMBINATIONS = Idea(
    "sum-combinations",
    2.4,
    "A candidate at an X or V, on a diagonal or in any other sum is false if the rest cannot make it up.",
    family="sums",
)


def _technique(idea: Idea) -> Technique:
    """The technique of a kind's idea: all that making its total shows."""

    def is_own(total: Total) -> bool:
        return total.clue is not None and family.idea_of(total.clue, _COMBINATIONS) == idea

    def find(state: State) -> Iterator[Step]:
        for total, now in pressing(state):
            if is_own(total):
                yield sum_step(state, now.facts, idea.rating + effort(now), explain, total)

    def used(view: View) -> bool:
        return any(map(is_own, drawn_totals(view)))

    find.__doc__ = idea.why
    return Technique(idea.name, find, idea.rating, family.name, quick=1, when=used)


family.for_ideas(_technique, _COMBINATIONS)
