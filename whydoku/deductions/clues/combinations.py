"""What every way of filling one clue has in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from whydoku.deductions.registry import technique, techniques_for
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.ways import Ways
from whydoku.deductions.words import capital, either, listed, say
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

Tell = Callable[[Ways, Facts, Facts], str]
"""Writes a step's text from the ways, the premises and the conclusions."""


@per_view
def all_ways(view: View) -> list[Ways]:
    """The ways of each of the view's scans, taken alone."""
    return [Ways(view, [form]) for form in view.forms_of(Scan)]


def steps_from(state: State, some: Iterable[Ways], tell: Tell, *, outside: bool = False) -> Iterator[Step]:
    """A step for each of these that shows something new."""
    known, possible = state.known, state.possible
    for ways in some:
        if ways.shared(known) & possible and (found := ways.conclusions(state, outside=outside)):
            # A small clue that settles much is the one that catches the eye.
            cost = (possible & ways.scope & ~found).bit_count() if found > 0 else -1
            yield Step(found, _explain, ways, tell, cost=cost)


def _explain(state: State, conclusions: Facts, ways: Ways, tell: Tell) -> Reason:
    needed, premises, clues = ways.support(state.known, conclusions)
    return Reason(tell(needed, premises, conclusions), premises, clues, ways.cells)


def tell_plainly(ways: Ways, premises: Facts, conclusions: Facts) -> str:
    """The rule, what is known of its cells, the few ways that leaves, and what follows."""
    view = ways.view
    rule = capital(listed(f"{form.clue.noun} {form.says}" for form in ways.forms))
    known = f" {capital(say(view, premises))}." if premises else ""
    if conclusions == CONTRADICTION:
        return f"{rule}.{known} That cannot be done."
    found = list(islice(ways.each(premises), 5))
    fills = either("-".join(map(str, way)) for way in found)
    left = f" That leaves {fills}." if 1 < len(found) < 5 and len(ways.terms) < 6 else ""
    return f"{rule}.{known}{left} So {say(view, conclusions, ways.shared(premises))}."


@per_view
def _unclaimed(view: View) -> list[Ways]:
    claimed = {kind for entry in techniques_for(view) for kind in entry.claims}
    return [ways for ways in all_ways(view) if ways.forms[0].clue.kind not in claimed]


@technique("clue-combinations", 2.5, quick=1)
def clue_combinations(state: State) -> Iterator[Step]:
    """A clue is filled in one of the ways that its cells allow, so a candidate in none of them is false."""
    return steps_from(state, _unclaimed(state.view), tell_plainly)


@technique("must-hold", 3.1, quick=2)
def must_hold(state: State) -> Iterator[Step]:
    """If every way of filling a clue puts a digit in sight of some cell, that cell is not that digit."""
    return steps_from(state, all_ways(state.view), tell_plainly, outside=True)
