"""The splits whose cases need only easy lines, by how much they open up for their length."""

from __future__ import annotations

from itertools import islice
from math import log2
from typing import NamedTuple

from whydoku.deductions.engine.trials.lookahead import (
    Line,
    Lookahead,
    count,
    is_nested,
    lookahead_of,
)
from whydoku.deductions.engine.trials.splits import Split, splits
from whydoku.deductions.engine.trials.trial import Trial, allowed, quick_techniques
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits
from whydoku.grid.state import State, per_state

_TRACED = 14
_TRIED = 4
_EASY = 4.3
"""What an offer leads to is judged by the techniques rated up to this."""
_LINES_A_DOUBLING = 25
"""How many more lines it is worth reading to open up twice as much."""
_FINISHING = 2
"""How many doublings it is worth to need no other what-if."""


class Offer(NamedTuple):
    """Some candidates that a split rules out, and the lines of each case."""

    struck: Facts
    split: Split
    cases: list[list[Line]]

    @property
    def lines(self) -> int:
        return sum(map(count, self.cases))

    @property
    def is_nested(self) -> bool:
        """Whether it has what-ifs inside it."""
        return any(map(is_nested, self.cases))


def _leads(lookahead: Lookahead) -> list[tuple[float, Facts, Split]]:
    """What each split rules out, the most promising first."""
    state, found = lookahead.state, []
    for split in splits(state):
        paths = [lookahead.suppose(case) for case in split.cases]
        alive = [path for path in paths if path.after() != CONTRADICTION]
        at_once = in_the_end = state.marks if alive else 0
        for path in alive:
            at_once, in_the_end = at_once & path.start, in_the_end & path.after()
        failing = sum(path.rounds for path in paths if path not in alive)
        if at_once and failing:
            found.append((lookahead.gain(at_once) - failing / _LINES_A_DOUBLING, at_once, split))
        if len(alive) > 1 and (more := in_the_end & ~lookahead.suppose(at_once).after()):
            best = max(islice(bits(more), 12), key=lambda c: lookahead.gain(at_once | 1 << c))
            rounds = failing + sum(path.rounds for path in alive)
            struck = at_once | 1 << best
            found.append((lookahead.gain(struck) - rounds / _LINES_A_DOUBLING, struck, split))
    return sorted(found, key=lambda lead: -lead[0])


def _offer(lookahead: Lookahead, struck: Facts, split: Split) -> Offer:
    paths = [lookahead.suppose(case) for case in split.cases]
    cases = [path.lines(CONTRADICTION if path.after() == CONTRADICTION else struck) or [] for path in paths]
    return Offer(struck, split, cases)


def _opened(state: State, facts: Facts) -> float:
    """The log of the candidates that easy steps strike once some facts are known."""
    if facts == CONTRADICTION:
        return 0
    easy = [entry for entry in allowed.get().ladder(state.view) if entry.rating <= _EASY]
    trial = Trial(state, facts)
    while not trial.broken and any(trial.advance([entry]) for entry in easy):
        trial.run(quick_techniques(state, 1))
    return log2((state.possible & ~trial.state.possible).bit_count()) + _FINISHING * trial.state.filled


def _direct(lookahead: Lookahead) -> list[Offer]:
    """The best offers whose cases need nothing but easy lines."""
    distinct: dict[Facts, tuple[Facts, Split]] = {}
    for _, struck, split in _leads(lookahead):
        distinct.setdefault(struck, (struck, split))
    offers = [_offer(lookahead, *lead) for lead in islice(distinct.values(), _TRACED)]
    offers.sort(key=lambda offer: offer.lines / _LINES_A_DOUBLING - lookahead.gain(offer.struck))
    # Offers with the same lookahead lead to the same place, so only the shortest of them is tried.
    ends: dict[Facts, Offer] = {}
    for offer in offers:
        ends.setdefault(lookahead.suppose(offer.struck).after(), offer)
    return list(islice(ends.values(), _TRIED))


@per_state
def direct_offers(state: State) -> list[tuple[float, Offer]]:
    """The offers whose cases need only easy lines, with what each opens up; the best for its length first."""
    lookahead = lookahead_of(state)
    offers = [(_opened(state, lookahead.suppose(each.struck).after()), each) for each in _direct(lookahead)]
    return sorted(offers, key=lambda entry: entry[1].lines / _LINES_A_DOUBLING - entry[0])
