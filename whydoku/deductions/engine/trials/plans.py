"""Where no short what-if unlocks a variant: the deep split that leaves least to read."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.trials.deepening import breaks, suspects, work_left
from whydoku.deductions.engine.trials.lookahead import SHORT_LINES, Lookahead, Path, count, lookahead_of
from whydoku.deductions.engine.trials.offers import Offer
from whydoku.deductions.engine.trials.splits import Split, splits
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.state import State

_A_STEP = 200
"""What each later what-if adds to a split's lines, when one split is set against another."""
_SURELY_NEEDED = 20
"""A what-if shorter than this may well turn out to have a named stand-in."""
_COMPARING, _MOST_WORK = 500_000, 6_000_000
"""The lookahead's work after which no other plan is compared, and that after which the first is given up."""
_RETRY = 0.85
"""Once that has happened, no plan is sought until the pencil marks are down to this share."""
_KEEN = 1.5
"""A first split may have more cases than a later one, if they go further."""


def _roots(lookahead: Lookahead) -> Iterator[Split]:
    """The splits with several cases that hold up, those whose cases go furthest first."""
    state = lookahead.state
    ends: dict[frozenset[Facts], Split] = {}
    for split in splits(state):
        ends.setdefault(frozenset(lookahead.suppose(c).after() for c in split.cases) - {CONTRADICTION}, split)
    reaches = {some: [(end & state.possible).bit_count() for end in some] for some in ends if len(some) > 1}
    return (ends[some] for some in sorted(reaches, key=lambda some: work_left(reaches[some], _KEEN)))


def _followed(lookahead: Lookahead, split: Split, most: int) -> tuple[Offer, Path] | None:
    """A split with every case followed to its end, and the path that holds up, if just one does."""
    paths, alive = [*map(lookahead.afresh, split.cases)], list[Path]()
    for path in paths:
        if not breaks(path, most):
            if alive or lookahead.work > most:
                return None
            alive.append(path)
    if not alive or not (struck := alive[0].start & lookahead.state.possible):
        return None
    cases = [[] if path in alive else path.lines(CONTRADICTION) or [] for path in paths]
    return Offer(struck, split, cases), alive[0]


def _cost(plan: tuple[Offer, Path]) -> float:
    """The lines of a split, with a guess at those of the what-ifs that will be needed after it."""
    offer, path = plan
    lengths = [count(end.trace.lines) - SHORT_LINES for end in path.dead_ends]
    later = sum(n + _A_STEP * min(1, n / _SURELY_NEEDED) for n in lengths if n > 0)
    # A path stops short of a full grid where it would need another split.
    return offer.lines + later + (_A_STEP + offer.lines) * bool(suspects(path))


def deep_offer(state: State) -> Offer | None:
    """The best deep split of those that there is time to follow."""
    lookahead, marks = lookahead_of(state), state.marks.bit_count()
    if marks > state.trail.get(deep_offer, marks):
        return None
    began, plans = lookahead.work, list[tuple[Offer, Path]]()
    for split in _roots(lookahead):
        if not (plan := _followed(lookahead, split, began + (_COMPARING if plans else _MOST_WORK))):
            break
        plans.append(plan)
        if (lookahead.work - began) * (1 + 1 / len(plans)) > _COMPARING:
            break
    if lookahead.work - began > _MOST_WORK:
        state.trail[deep_offer] = marks * _RETRY
    return min(plans, key=_cost)[0] if plans else None
