"""Showing where a clue that cannot be filled gives out."""

from __future__ import annotations

from typing import Any

from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import either, listed
from whydoku.grid.facts import Facts
from whydoku.grid.lists import in_order

_MOST_FOLLOWED = 200
_MOST_LISTED = 6


def _furthest(ways: Ways, known: Facts) -> list[tuple[Any, ...]]:
    """The longest starts of a way, as what their terms read; none if some length has too many."""
    starts: list[tuple[tuple[Any, ...], Any, int]] = [((), None, 0)]
    for form, advance, index, options, _ in ways.plan(known):
        longer = [
            ((*read, reads), summary, blocked | rules_out)
            for read, so_far, blocked in starts
            for reads, needs, rules_out in options
            if not needs & blocked
            and (summary := advance(so_far if index else form.start, index, reads)) is not None
            and (index + 1 < len(form.terms) or form.accepts(summary))
        ]
        if not longer:
            break
        if len(starts := longer) > _MOST_FOLLOWED:
            return []
    return [read for read, _, _ in starts]


def where_it_fails(ways: Ways, premises: Facts) -> str:
    """How far along a clue that has no way one can get, as a clause; or nothing."""
    starts = _furthest(ways, premises)
    if not starts or not starts[0] or not len(starts[0]) < len(ways.terms) == len(ways.cells):
        return ""
    *passed, stop = ways.cells[: len(starts[0]) + 1]
    cells = listed(passed) if len(passed) < 4 else f"{passed[0]} to {passed[-1]}"
    if len(starts) > _MOST_LISTED:
        last = sorted({start[-1] for start in starts})
        return f"{passed[-1]} comes to {either(last)}, and then nothing fits {stop}"
    if len(starts) == len(passed) == 1:
        return f"nothing fits {stop}"
    fillings = either(map(in_order, starts))
    return f"{cells} can only be {fillings}, and then nothing fits {stop}"
