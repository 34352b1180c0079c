"""What-ifs: one assumption, followed to a contradiction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import log2
from typing import NamedTuple

from whydoku.deductions.engine.premises import length
from whydoku.deductions.engine.registry import Technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.trials import technique
from whydoku.deductions.engine.trials.trial import Trial, failure, gain, quick_techniques
from whydoku.deductions.engine.trials.unlocking import looks_ahead, unlocking
from whydoku.deductions.support.forks import forks_among
from whydoku.deductions.support.words import say
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State

SHORT = 12
"""The most lines that a reader holds in mind."""
_EXTRA_ROUNDS = 2
_COMPARED, _COMPARED_AT_LENGTH = 8, 3
_WORTHWHILE = 1.5
"""The least gain for which a supposition is tried out of turn."""


def suspects(state: State) -> list[Facts]:
    """The candidates worth supposing, those with the fewest rivals first."""
    view = state.view
    open_ = state.possible & ~view.value_mask
    masks = [open_ & variable.mask for variable in view.variables_in(open_)]
    masks = [
        mask for mask in masks if mask.bit_count() > 1 and (mask & view.plain_mask or mask.bit_count() < 5)
    ]
    return [
        view.true(1 << candidate) for mask in sorted(masks, key=int.bit_count) for candidate in bits(mask)
    ]


def race(
    trials: Sequence[Trial], light: Sequence[Technique], heavy: Sequence[Technique], extra: int
) -> list[Trial]:
    """Advance trials side by side until `extra` rounds after the first breaks. Returns the broken ones."""
    running = [trial for trial in trials if not trial.broken]
    broken: list[Trial] = []
    while running and extra >= 0:
        running = [trial for trial in running if trial.advance(light) or trial.advance(heavy)]
        broken += [trial for trial in running if trial.broken]
        running = [trial for trial in running if not trial.broken]
        extra -= bool(broken)
    return broken


class _Offer(NamedTuple):
    """A broken trial, cut down. The lower the score, the better it repays reading."""

    score: float
    lines: int
    denial: Facts
    reason: Reason


def _score(lines: int, opened: float) -> float:
    return lines / 2 + 3 * max(0, lines - SHORT) - 4 * opened


def _offer(trial: Trial, opened: float) -> _Offer:
    reason = trial.argument()
    return _Offer(_score(length(reason), opened), length(reason), trial.denial, reason)


def _pivots(state: State) -> int:
    """The candidates that have a single rival, so that ruling one out settles something."""
    plain = state.possible & state.view.plain_mask
    return plain & union(fork.whole for fork in forks_among(state.view, plain, [2]))


def _by_reward(state: State, light: Sequence[Technique], heavy: Sequence[Technique]) -> list[_Offer]:
    """Try first the suppositions whose failure would open up most, until the rest cannot do better."""
    trials = [Trial(state, state.view.true(1 << candidate)) for candidate in bits(_pivots(state))]
    gains = {trial: gain(state, trial.denial) for trial in trials}
    offers: list[_Offer] = []
    harmless = 0
    for trial in sorted(trials, key=lambda trial: -gains[trial]):
        hope = _score(SHORT // 2, gains[trial])
        if gains[trial] < _WORTHWHILE or any(
            offer.score <= hope and offer.lines <= SHORT for offer in offers
        ):
            break
        # What follows from a supposition that does not break cannot break either.
        if trial.assume & ~harmless:
            trial.run(light, heavy)
            if trial.broken:
                offers.append(offer := _offer(trial, gains[trial]))
                if SHORT < offer.lines <= 2 * SHORT:
                    # With the heavier techniques in every round, one line may do the work of several.
                    retold = Trial(state, trial.assume)
                    retold.run([*light, *heavy])
                    offers += [_offer(retold, gains[trial])] if retold.broken else []
            else:
                harmless |= trial.state.known
    return offers


def _by_race(state: State, light: Sequence[Technique], heavy: Sequence[Technique]) -> list[_Offer]:
    """The suppositions that break soonest."""
    trials = [Trial(state, assume) for assume in suspects(state)]
    offers: list[_Offer] = []
    for more in ((), heavy):
        broken = race(trials, light, more, _EXTRA_ROUNDS)
        gains = {trial: gain(state, trial.denial) for trial in broken}
        rewarding = sorted(broken, key=lambda trial: -gains[trial])
        offers += [
            _offer(trial, gains[trial]) for trial in dict.fromkeys(broken[:_COMPARED] + rewarding[:_COMPARED])
        ]
        if any(offer.lines <= SHORT for offer in offers):
            break
    return offers


def _at_length(
    state: State, light: Sequence[Technique], heavy: Sequence[Technique], slow: Sequence[Technique]
) -> list[_Offer]:
    """The first few suppositions to break with slow techniques too, trying first those that settle most."""
    trials = [Trial(state, assume) for assume in suspects(state)]
    for trial in trials:
        trial.run(light, heavy)
    offers: list[_Offer] = []
    harmless = 0
    for trial in sorted(trials, key=lambda trial: trial.state.possible.bit_count()):
        if not trial.assume & ~harmless:
            continue
        while not trial.broken and any(trial.advance([entry]) for entry in slow):
            trial.run(light, heavy)
        if not trial.broken:
            harmless |= trial.state.known
            continue
        offers.append(_offer(trial, gain(state, trial.denial)))
        if len(offers) == _COMPARED_AT_LENGTH or offers[-1].lines <= SHORT:
            break
    return offers


@technique("what-if", 8.0, tier="what-if", take="first")
def what_if(state: State) -> Iterator[Step]:
    """If supposing something leads, step by step, to a broken rule, then it is false."""
    if looks_ahead(state):
        yield from unlocking(state, nested=False)
        return
    light, heavy = quick_techniques(state, 1), quick_techniques(state, 2)
    # Without digits every open cell is a pivot, and weighing them all costs more than the race.
    offers = _by_reward(state, light, heavy) if state.view.digits else []
    if not any(offer.lines <= SHORT for offer in offers):
        offers += _by_race(state, light, heavy)
    if not offers and (slow := quick_techniques(state, 3)):
        offers = _at_length(state, light, heavy, slow)
    for _, lines, denial, reason in sorted(offers, key=lambda offer: offer.score):
        yield Step(denial, told, reason, rating=round(8 + log2(max(lines, 2) / 2) * 0.3, 1))


def told(state: State, conclusions: Facts, reason: Reason) -> Reason:
    """A trial's argument with its text."""
    view = state.view
    text = f"Suppose {say(view, reason.assume)}. That fails {failure(reason)}, so {say(view, conclusions)}."
    return reason._replace(text=text, cells=view.cells_in(reason.assume))
