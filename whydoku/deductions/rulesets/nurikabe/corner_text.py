"""Saying why an island can go no other way: each thing that it might try, and the count that stops it."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.rulesets.nurikabe.cornering import DeadEnd, Tries, Try
from whydoku.deductions.support.cell_words import any_of, named
from whydoku.deductions.support.words import counted, listed
from whydoku.grid.geometry import Grid, union

_MOST_TOLD = 6
_TRYING = {Try.MISS: "without", Try.SHUN: "keeping clear of", Try.ENTER: "taking", Try.FILL: "filling"}


def otherwise(grid: Grid, ends: Sequence[DeadEnd], *, supposed: bool = False) -> str:
    """Some dead ends as a clause; empty if none needs telling.

    `supposed` says that a first try which they all share is what the sentence has just supposed.
    """
    ends = [end for end in ends if end.tries or end.room]
    # What tries all that another does, and more, is stopped by the same count.
    ends = [end for end in ends if not any({*other.tries} < {*end.tries} for other in ends)]
    if len(ends) > _MOST_TOLD:
        return _summed_up(ends)
    alike: dict[str, dict[str, None]] = {}
    supposed &= len({end.tries[:1] for end in ends}) == 1
    for end in ends:
        tries = _trying(grid, end, end.tries[supposed:]) or _trying(grid, end, end.tries)
        alike.setdefault(_stuck(grid, end), {})[tries] = None
    return "; ".join(
        f"{', or '.join(filter(None, tries))}{',' * (len(tries) > 1)} it {how}".lstrip(", ")
        for how, tries in alike.items()
    )


def _summed_up(ends: Sequence[DeadEnd]) -> str:
    room = max(end.room for end in ends)
    faults = [f"has room for at most {counted(room, 'cell')}"] * bool(room)
    faults += ["is too short to get there"] * any(end.places for end in ends)
    return f"doing anything else, it {', or '.join(faults)}"


def _trying(grid: Grid, end: DeadEnd, tries: Tries) -> str:
    """What an island is supposed to do, less going where it cannot: "without r1c1 and taking r1c2"."""
    parts = []
    tries = tuple(
        (kind, cells) for kind, cells in tries if kind != Try.MISS or (Try.SHUN, cells) not in tries
    )
    for kind, word in _TRYING.items():
        places = dict.fromkeys(cells for each, cells in tries if each == kind)
        if kind == Try.ENTER:
            names = [any_of(grid, cells) for cells in places if not cells & union(end.places)]
        else:
            names = [named(grid, union(places))] if places else []
        parts += [f"{word} {listed(names)}"] if names else []
    return " and ".join(parts)


def _stuck(grid: Grid, end: DeadEnd) -> str:
    if end.room:
        return f"has room for only {counted(end.room, 'cell')}"
    if not end.places[1:]:
        return f"cannot reach {any_of(grid, end.places[0])}"
    one, other = (any_of(grid, place) for place in end.places)
    return f"is too small to reach {one} as well as {other}"
