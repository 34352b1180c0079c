"""Choosing between hard steps, by what each opens up."""

from __future__ import annotations

from whydoku.deductions.engine.step import Step
from whydoku.deductions.engine.trials.lookahead import AMPLE, is_plain_variant, lookahead_of
from whydoku.grid.facts import CONTRADICTION

_WORTH = 0.7


def _is_weighed(step: Step) -> bool:
    """Whether a step is one of which a person would ask what it is good for."""
    return step.conclusions != CONTRADICTION and is_plain_variant(step.state.view)


def is_meagre(step: Step) -> bool:
    """Whether a hard step opens up so little that a harder one is worth looking for."""
    return _is_weighed(step) and lookahead_of(step.state).gain(step.conclusions) < AMPLE


def is_better(step: Step, other: Step) -> bool:
    """The easier step is better, but each doubling of what it opens up is worth something."""
    if not (_is_weighed(step) and _is_weighed(other)):
        return step.rating < other.rating
    gain = lookahead_of(step.state).gain
    return step.rating - other.rating < _WORTH * (gain(step.conclusions) - gain(other.conclusions))
