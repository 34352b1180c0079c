"""The routine that is left to the reader: the end of a solve, and the end of its digits."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import say
from whydoku.explain.guide.clauses import source_of, together
from whydoku.explain.guide.weights import is_light, is_move, is_plain, is_single
from whydoku.explain.titles import name_of, title_of
from whydoku.grid.clue import Clue

_TOLD_AT_LEAST, _TOLD_WITHOUT_AN_IDEA = 0.25, 0.45
"""The share of a solve's moves that are told before routine other than singles is left to the reader."""
_LEAST_ENDING, _LEAST_INTERLUDE = 4, 20
"""Fewer steps than these are as quickly told."""
_KINDS_NAMED = 2


def endings(steps: Sequence[Step], *, after_fog: bool) -> list[range]:
    """The runs of a finished solve's steps that a sentence and a grid can stand for.

    One ends the solve. If an idea about shading comes after the last digit, another ends the digits.
    """
    last = _ending(steps, after_fog)
    found = [last] if len(last) >= _LEAST_ENDING else []
    placings = [at + 1 for at, step in enumerate(steps) if step.conclusions >> step.state.view.size]
    if placings and placings[-1] < last.start:
        digits = _ending(steps[: placings[-1]], after_fog)
        found[:0] = [digits] * (len(digits) >= _LEAST_INTERLUDE)
    return found


def _ending(steps: Sequence[Step], after_fog: bool) -> range:
    """The routine at the end of some steps. The last idea keeps its payoff."""
    met, routine, singles = set(), 0, 0
    for at, step in enumerate(steps, 1):
        if not is_single(step):
            singles = at
            if not is_plain(step) and not (step.technique in met and is_light(step)):
                routine = at
            met.add(step.technique)
    made = [at for at, step in enumerate(steps, 1) if is_move(step)]
    if made and not after_fog:
        enough = made[int(len(made) * (_TOLD_AT_LEAST if routine else _TOLD_WITHOUT_AN_IDEA))]
        routine = max(routine, min(singles or enough, enough))
    return range(next((at for at in made if at >= routine), len(steps)) if routine else 0, len(steps))


def sentence(steps: Sequence[Step], met: Container[str], *, last: bool) -> str:
    """What a run of routine takes, and what it does. `met` names the techniques that came before it."""
    kinds: dict[str, list[Clue]] = {}
    names = dict.fromkeys(["singles"] * any(map(is_single, steps)))
    for step in (step for step in steps if not is_single(step)):
        if is_plain(step) and (source := source_of(step)):
            kinds.setdefault(source.kind, []).append(source)
        else:
            names[name_of(step.technique.name)] = None
    direct = [together(clues) if len({*clues}) > 1 else clues[0].noun for clues in kinds.values()]
    if len(direct) > _KINDS_NAMED:
        direct = ["one clue at a time"]
    means = ", ".join([*names, *direct])
    if last and all(map(is_single, steps)):
        return "Only singles are left, and they fill the grid as shown."
    if last:
        text = f"Only routine is left ({means}), and it fills the grid as shown."
    else:
        shades = any(is_move(step) and not step.conclusions >> step.state.view.size for step in steps)
        text = f"Routine ({means}) now places all the digits{' and some shading' * shades}, as shown."
    view = steps[0].state.view
    first = next(filter(None, (step.conclusions & moves(view) for step in steps)), steps[0].conclusions)
    return " ".join([text, f"For a start, {say(view, first)}.", *_strangers(steps, met)])


def _strangers(steps: Sequence[Step], met: Container[str]) -> Iterator[str]:
    """What each technique says that the reader is asked to use without having seen it."""
    used = {step.technique: step for step in steps if step.technique.name not in met}
    for technique, step in used.items():
        if technique.family != "basics" and not (is_plain(step) and source_of(step)):
            why = " ".join(technique.why.split())
            yield f"{title_of(technique.name)}: {why[0].lower()}{why[1:]}"
