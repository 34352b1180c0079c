"""Hidden cages: innies and outies put to the same uses as a drawn cage."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Step
from whydoku.deductions.techniques.sums import technique
from whydoku.deductions.techniques.sums.holdings import digit_totals, locked_in, required_in
from whydoku.deductions.techniques.sums.innies import has_blocks, leftovers
from whydoku.deductions.techniques.sums.rivals import blocked_in, subsets_in
from whydoku.deductions.techniques.sums.totals import Total
from whydoku.grid.state import State


def _hidden(state: State) -> list[Total]:
    return [total for total in leftovers(state, range(5), range(2, 5)) if min(total.weights) > 0]


@technique("hidden-cage-digit", 4.0, when=has_blocks)
def hidden_cage_digit(state: State) -> Iterator[Step]:
    """Innies or outies have a total, as a cage does. So they too can need a digit, or be left one."""
    hidden = _hidden(state)
    yield from required_in(state, hidden, 3.7)
    yield from locked_in(state, hidden, 4.0)


@technique("hidden-cage-rival", 4.8, when=has_blocks)
def hidden_cage_rival(state: State) -> Iterator[Step]:
    """Innies or outies have a total, as a cage does. So they compete for digits with the rest of a house."""
    if hidden := [total for total in _hidden(state) if total.standing(state.known).open < 4]:
        totals = [*digit_totals(state.view), *hidden]
        yield from blocked_in(state, totals, 4.4)
        yield from subsets_in(state, totals, 4.6)
