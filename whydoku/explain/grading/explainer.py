"""Solving a classic Sudoku in Sudoku Explainer's order, so that its hardest step gets Explainer's number.

A walkthrough offers a single whenever there is one. Explainer ranks a pointing pair or a hidden pair below a
naked single if it gives a digit at once, and has no W-wings or colouring, which it finds later as chains.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from whydoku.deductions.engine.registry import Choice, Technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.houses import is_line
from whydoku.deductions.support.words import say
from whydoku.deductions.techniques.basics.tally import tallies
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits
from whydoku.grid.state import State
from whydoku.grid.view import Group, View

_DIRECT = {"locked-candidates": 1.7, "hidden-pair": 2.0, "hidden-triple": 2.5}
_LACKING = frozenset({"remote-pair", "w-wing", "simple-colouring", "hidden-rectangle"})
_DEARER = {"als-chain": 0.4, "death-blossom": 0.3, "forcing-chain": 0.3, "what-if": 0.3}
"""Explainer has no links through almost locked sets, and pays for what they do with longer forcing chains."""
_FIRST_UNIQUE = 4.5


def _direct(entry: Technique, state: State) -> Iterator[Step]:
    """The hidden singles that a technique's steps give at once: in its own house, or from box to box."""
    for step in entry.steps(state):
        home: Group = step.pattern[0]
        locked = entry.name == "locked-candidates"
        for batch, _, singles in tallies(state.after(step.conclusions))[1:]:
            for candidate in bits(singles):
                house = batch.demands[candidate].house
                if not (is_line(house.clue) or is_line(home.clue)) if locked else house is home:
                    yield Step(state.view.true(1 << candidate), _explain, step, house)


def _explain(state: State, conclusions: Facts, first: Step, house: Group) -> Reason:
    view, placed = state.view, conclusions >> state.view.size
    others = house.mask & view.of_digit[view.option_of[placed.bit_length() - 1]] & ~placed
    reason = first.narrowed(first.conclusions & others).own_reason()
    return reason._replace(
        text=f"{reason.text} That leaves one place in {house.clue.noun}: {say(view, conclusions)}.",
        premises=reason.premises | state.gone(others),
        clues=[*reason.clues, house.clue],
    )


def _dearer(entry: Technique, state: State) -> Iterator[Step]:
    for step in entry.steps(state):
        step.rating = round(step.rating + _DEARER[entry.name], 1)
        yield step


class Explainer(Choice):
    """Explainer's ladder. Without `assume_unique` it stops below the first technique that needs that."""

    __slots__ = ()

    def _rungs(self, view: View, late: bool) -> list[Technique]:
        ladder = Choice(without=_LACKING, assume_unique=True)._rungs(view, late)
        ladder = [
            replace(entry, find=partial(_dearer, entry), rating=round(entry.rating + _DEARER[entry.name], 1))
            if entry.name in _DEARER
            else entry
            for entry in ladder
        ]
        direct = [
            replace(entry, name=f"direct-{entry.name}", find=partial(_direct, entry), rating=rating, quick=0)
            for entry in ladder
            if (rating := _DIRECT.get(entry.name))
        ]
        allowed = [entry for entry in ladder + direct if self.assume_unique or entry.rating < _FIRST_UNIQUE]
        return sorted(allowed, key=lambda entry: (entry.tier != "named", entry.rating))
