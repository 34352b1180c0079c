"""What-ifs: one assumption, followed to a contradiction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import log2

from whydoku.deductions.registry import Technique, technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.trail import length, reason_for
from whydoku.deductions.trials.trial import Trial, quick_techniques
from whydoku.deductions.words import counted, say
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits
from whydoku.grid.state import State

SHORT = 12
"""The most lines that a reader holds in mind."""
_EXTRA_ROUNDS = 2
_COMPARED = 8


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


def _gain(state: State, denial: Facts, light: Sequence[Technique]) -> float:
    """How much the quick techniques would settle once a candidate is ruled out."""
    after = Trial(state, denial)
    after.run(light)
    return log2((state.possible & ~after.state.possible).bit_count())


def _score(lines: int, gain: float) -> float:
    return lines + 3 * max(0, lines - SHORT) - 4 * gain


@technique("what-if", 8.0, tier="what-if", take="first")
def what_if(state: State) -> Iterator[Step]:
    """If supposing something leads, step by step, to a broken rule, then it is false."""
    light, heavy = quick_techniques(state, 1), quick_techniques(state, 2)
    trials = [Trial(state, assume) for assume in suspects(state)]
    scored: list[tuple[float, int, Trial, Reason]] = []
    for more in ((), heavy):
        broken = race(trials, light, more, _EXTRA_ROUNDS)
        gains = {trial: _gain(state, trial.denial, light) for trial in broken}
        rewarding = sorted(broken, key=lambda trial: -gains[trial])
        for trial in dict.fromkeys(broken[:_COMPARED] + rewarding[:_COMPARED]):
            reason = trial.argument()
            scored.append((_score(length(reason), gains[trial]), length(reason), trial, reason))
        scored.sort(key=lambda entry: entry[0])
        if scored and scored[0][1] <= SHORT:
            break
    for _, lines, trial, reason in scored:
        yield Step(trial.denial, told, reason, rating=round(8 + log2(max(lines, 2) / 2) * 0.3, 1))


def told(state: State, conclusions: Facts, reason: Reason) -> Reason:
    """A trial's argument with its text."""
    view, last = state.view, reason_for(reason.substeps[-1])
    cells = last.cells or view.cells_in(last.premises)
    where = f" at {last.clues[0].noun if last.clues else cells[0]}" if last.clues or cells else ""
    lines = length(reason)
    when = "at once" if lines == 1 else f"in {counted(lines, 'step')}"
    text = f"Suppose {say(view, reason.assume)}. That breaks {when}{where}, so {say(view, conclusions)}."
    return reason._replace(text=text, cells=view.cells_in(reason.assume))
