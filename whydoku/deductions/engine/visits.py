"""Telling in one step what the engine found at several visits to one clue."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from whydoku.deductions.engine.premises import resting, sources
from whydoku.deductions.engine.step import Reason, Step
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State

Explain = TypeVar("Explain", bound=Callable[..., Reason])

_GATHERING: set[Callable[..., Reason]] = set()


def gathers(explain: Explain) -> Explain:
    """Mark an explanation that works its reasons out afresh, for any conclusions that its pattern supports.

    Steps that share it and their pattern can then be told as one.
    """
    _GATHERING.add(explain)
    return explain


def edited(start: State, steps: Sequence[Step], moves: Facts) -> list[Step]:
    """The steps that lead to a move, with each visit to a clue put off to the next if nothing needs it
    sooner."""
    steps = resting(steps, moves)
    first = next((index for index, step in enumerate(steps) if step.explain in _GATHERING), len(steps))
    if first == len(steps):
        return steps
    needs = {index: sources(steps[index]) for index in range(first, len(steps))}
    put_off: dict[int, list[Step]] = {}
    kept, state = [], start
    for index, step in enumerate(steps):
        visits = [*put_off.get(index, ()), step]
        if step.explain in _GATHERING and not step.conclusions >> start.view.size:
            later = _next_visit(steps, needs, index, _all_of(visits))
            if later is not None:
                put_off[later] = visits
                needs[later] |= needs[index]
                continue
        if len(visits) > 1:
            step = _as_one(state, visits, union(needs[other] for other in range(index + 1, len(steps))))
        kept.append(step)
        state = state.after(step.conclusions)
    return resting(kept, moves)


def _all_of(steps: Sequence[Step]) -> Facts:
    return union(step.conclusions for step in steps)


def _next_visit(steps: Sequence[Step], needs: dict[int, Facts], index: int, found: Facts) -> int | None:
    """The next step on the same pattern, unless one before it needs what was found."""
    step = steps[index]
    for later in range(index + 1, len(steps)):
        if steps[later].explain is step.explain and steps[later].pattern == step.pattern:
            return later
        if needs[later] & found:
            break
    return None


def _as_one(state: State, visits: Sequence[Step], wanted: Facts) -> Step:
    """Visits as one step. Of the earlier ones' notes it keeps those that are `wanted` afterwards."""
    view = state.view
    earlier = _all_of(visits[:-1]) & (view.plain_mask | wanted) & ~state.known
    for candidate in bits(visits[-1].conclusions >> view.size):
        earlier &= ~view.conflicts[candidate]
    merged = visits[-1].narrowed(visits[-1].conclusions | earlier)
    merged.state = state
    # It takes its name from the hardest of the visits whose reasons it still uses.
    used = sources(merged)
    named = [visit for visit in reversed(visits) if visit is visits[-1] or sources(visit) & used]
    hardest = max(named, key=lambda visit: visit.technique.rating)
    merged.technique, merged.rating = hardest.technique, hardest.rating
    return merged
