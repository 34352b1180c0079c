"""Which steps are told together, and which stand out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydoku.deductions.engine import moves
from whydoku.explain.walkthrough import Step
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.state import State

_SINGLES = ("hidden-single", "naked-single")
_ROUTINE_SHADING = 2.0
"""The highest rating at which settling a layer is as plain as a single."""
_LONGEST_RUN = 24


class Passage(NamedTuple):
    """Steps that share a number: a step and the move that it leads to, or a `folded` run of routine ones."""

    start: int
    stop: int
    folded: bool = False


def is_single(step: Step) -> bool:
    """Whether a step is a hidden or a naked single."""
    return step.technique in _SINGLES


def is_routine(step: Step) -> bool:
    """Whether a step is a single, or an equally plain one that only shades cells or says that they live."""
    found = step._found
    if found.conclusions == CONTRADICTION or step.tier != "named":
        return False
    view = found.state.view
    layers = view.plain_mask & ~view.digit_mask
    if is_single(step) or not found.conclusions & ~(layers | view.value_mask):
        return is_single(step) or step.rating <= _ROUTINE_SHADING
    return False


def _is_move(step: Step) -> bool:
    return bool(step._found.conclusions & moves(step._found.state.view))


def _leads_to(step: Step, following: Step) -> bool:
    if _is_move(step) or not (is_routine(following) and _is_move(following)):
        return False
    return bool(step._found.conclusions & following._reason.premises)


def passages(steps: Sequence[Step], states: Sequence[State], *, spell_out_first: bool) -> Iterator[Passage]:
    """The steps, grouped. No passage runs on past a lifting of the fog.

    With `spell_out_first`, a routine technique is folded only once the reader has seen it told in full.
    """
    seen: set[str] = set()

    def foldable(index: int) -> bool:
        return is_routine(steps[index]) and (not spell_out_first or steps[index].technique in seen)

    def goes_on(index: int) -> bool:
        return index < len(steps) and states[index].view.lit == states[index - 1].view.lit

    start = 0
    while start < len(steps):
        stop = start + 1
        if folded := foldable(start):
            while goes_on(stop) and foldable(stop) and stop - start < _LONGEST_RUN:
                stop += 1
        elif goes_on(stop) and _leads_to(steps[start], steps[stop]):
            stop += 1
        seen.update(step.technique for step in steps[start:stop])
        yield Passage(start, stop, folded and stop - start > 1)
        start = stop


def badges(steps: Sequence[Step]) -> dict[int, list[str]]:
    """The break-in and the hardest step, by index. A solve of routine steps has neither.

    The break-in is the hardest step between the first that is not routine and the move that those win.
    """
    ideas = [index for index, step in enumerate(steps) if not is_routine(step)]
    ideas = [index for index in ideas if steps[index]._found.conclusions != CONTRADICTION]
    if not ideas:
        return {}
    won = next((index for index in range(ideas[0], len(steps)) if _is_move(steps[index])), None)
    found: dict[int, list[str]] = {}
    if won is not None:
        opening = [index for index in ideas if index <= won]
        found[max(opening, key=lambda index: (steps[index].rating, index))] = ["break-in"]
    found.setdefault(max(ideas, key=lambda index: steps[index].rating), []).append("hardest step")
    return found
