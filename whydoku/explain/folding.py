"""Which steps are told together, and which stand out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from whydoku.deductions.engine.course import moves
from whydoku.explain.walkthrough import WrittenStep
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.state import State

_SINGLES = ("hidden-single", "naked-single", "last-mark")
_ROUTINE_SHADING = 2.0
"""The highest rating at which settling a layer is as plain as a single."""
_HARD = 4.0
_LONGEST_RUN, _LONGEST_SERIES = 24, 12


class Passage(NamedTuple):
    """Steps that share a number."""

    start: int
    stop: int
    form: Literal["step", "series", "run"] = "step"
    """One step; a series of easy ones by one technique, each told; or a run of routine ones, folded."""
    sequel: bool = False
    """Whether the last step is the move that the others lead to."""


def is_single(step: WrittenStep) -> bool:
    """Whether a step is a hidden or a naked single."""
    return step.technique in _SINGLES


def is_routine(step: WrittenStep) -> bool:
    """Whether a step is a single, or an equally plain one that only shades cells or says that they live."""
    facts, view = step._found.conclusions, step._found.state.view
    if facts == CONTRADICTION:
        return False
    layers = view.plain_mask & ~view.digit_mask
    plain = step.rating <= _ROUTINE_SHADING and not facts & ~(layers | view.value_mask)
    return is_single(step) or (plain and bool(facts & layers))


def is_hard(step: WrittenStep) -> bool:
    """Whether a step is hard to follow without its grid."""
    broken = step._found.conclusions == CONTRADICTION
    return broken or step.rating >= _HARD or bool(step._reason.links or step._reason.substeps)


def _is_move(step: WrittenStep) -> bool:
    return bool(step._found.conclusions & moves(step._found.state.view))


def _leads_to(steps: Sequence[WrittenStep], move: WrittenStep) -> bool:
    needs = move._reason.premises if is_routine(move) and _is_move(move) else 0
    return any(step._found.conclusions & needs and not _is_move(step) for step in steps)


def _is_like(step: WrittenStep, other: WrittenStep) -> bool:
    same = (step.technique, step.rating) == (other.technique, other.rating)
    return same and not any(is_hard(one) or is_routine(one) for one in (step, other))


def passages(
    steps: Sequence[WrittenStep], states: Sequence[State], *, spell_out_first: bool
) -> Iterator[Passage]:
    """The steps, grouped. No passage runs on past a lifting of the fog, or depends on what comes after one.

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
        if foldable(start):
            while goes_on(stop) and stop - start < _LONGEST_RUN and foldable(stop):
                stop += 1
            yield Passage(start, stop, "run" if stop - start > 1 else "step")
        else:
            while goes_on(stop) and stop - start < _LONGEST_SERIES and _is_like(steps[start], steps[stop]):
                stop += 1
            sequel = goes_on(stop) and _leads_to(steps[start:stop], steps[stop])
            yield Passage(start, stop + sequel, "series" if stop - start > 1 else "step", sequel)
            stop += sequel
        seen.update(step.technique for step in steps[start:stop])
        start = stop


def badges(steps: Sequence[WrittenStep]) -> dict[str, int]:
    """The indexes of the break-in and the hardest step. A solve of routine steps has neither.

    The break-in is the hardest step between the first that is not routine and the next digit placed; in a
    puzzle without digits, the next cell shaded.
    """
    ideas = [
        index
        for index, step in enumerate(steps)
        if not is_routine(step) and step._found.conclusions != CONTRADICTION
    ]
    if not ideas:
        return {}
    hardest = {"hardest step": max(ideas, key=lambda index: steps[index].rating)}
    for won in range(ideas[0], len(steps)):
        facts, view = steps[won]._found.conclusions, steps[won]._found.state.view
        if facts != CONTRADICTION and (facts >> view.size or not view.digits):
            opening = [index for index in ideas if index <= won]
            return {"break-in": max(opening, key=lambda index: (steps[index].rating, index))} | hardest
    return hardest
