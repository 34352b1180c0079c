"""The what-if that unlocks a variant: a split whose cases are followed as far as they go."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import log2
from typing import NamedTuple

from whydoku.deductions.engine.premises import argument, length
from whydoku.deductions.engine.premises import split as by_cases
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.trials import family
from whydoku.deductions.engine.trials.lines import steps_of
from whydoku.deductions.engine.trials.outlook import Line, Outlook, outlook_of
from whydoku.deductions.engine.trials.splits import Split, splits
from whydoku.deductions.engine.trials.trial import Trial, allowed, failure, quick_techniques
from whydoku.deductions.support.digit_boards import as_eliminations, as_placements
from whydoku.deductions.support.words import counted, say
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.state import State

_TRACED = 14
_TRIED = 5
_EASY = 4.3
"""What an offer leads to is judged by the techniques rated up to this."""
_LINES_A_DOUBLING = 12
"""How many more lines it is worth reading to open up twice as much."""
_FINISHING = 2
"""How many doublings it is worth to need no other what-if."""


class _Offer(NamedTuple):
    struck: Facts
    split: Split
    cases: list[list[Line]]

    @property
    def lines(self) -> int:
        return sum(map(len, self.cases))


def _leads(outlook: Outlook) -> list[tuple[float, Facts, Split]]:
    """What each split rules out, the most promising first."""
    state, found = outlook.state, []
    for split in splits(state):
        paths = [outlook.suppose(case) for case in split.cases]
        alive = [path for path in paths if path.after() != CONTRADICTION]
        at_once = in_the_end = state.marks if alive else 0
        for path in alive:
            at_once, in_the_end = at_once & path.start, in_the_end & path.after()
        failing = sum(path.rounds for path in paths if path not in alive)
        if at_once and failing:
            found.append((outlook.gain(at_once) - failing / _LINES_A_DOUBLING, at_once, split))
        if len(alive) > 1 and (more := in_the_end & ~outlook.suppose(at_once).after()):
            best = max(islice(bits(more), 12), key=lambda c: outlook.gain(at_once | 1 << c))
            rounds = failing + sum(path.rounds for path in alive)
            struck = at_once | 1 << best
            found.append((outlook.gain(struck) - rounds / _LINES_A_DOUBLING, struck, split))
    return sorted(found, key=lambda lead: -lead[0])


def _offer(outlook: Outlook, struck: Facts, split: Split) -> _Offer:
    paths = [outlook.suppose(case) for case in split.cases]
    cases = [path.lines(CONTRADICTION if path.after() == CONTRADICTION else struck) or [] for path in paths]
    return _Offer(struck, split, cases)


def _opened(state: State, facts: Facts) -> float:
    """The log of the candidates that easy steps strike once some facts are known."""
    easy = [entry for entry in allowed.get().ladder(state.view) if entry.rating <= _EASY]
    trial = Trial(state, facts)
    while not trial.broken and any(trial.advance([entry]) for entry in easy):
        trial.run(quick_techniques(state, 1))
    return log2((state.possible & ~trial.state.possible).bit_count()) + _FINISHING * trial.state.filled


def unlocking(state: State) -> Iterator[Step]:
    """What-ifs, those first that open up most for their length."""
    outlook, distinct = outlook_of(state), dict[Facts, tuple[Facts, Split]]()
    for _, struck, split in _leads(outlook):
        distinct.setdefault(struck, (struck, split))
    offers = [_offer(outlook, *lead) for lead in islice(distinct.values(), _TRACED)]
    offers.sort(key=lambda offer: offer.lines / _LINES_A_DOUBLING - outlook.gain(offer.struck))
    # Offers with the same outlook lead to the same place, so only the shortest of them is tried.
    ends: dict[Facts, _Offer] = {}
    for offer in offers:
        ends.setdefault(outlook.suppose(offer.struck).after(), offer)
    worth = {end: _opened(state, end) if end > 0 else 0 for end in islice(ends, _TRIED)}
    for end in sorted(worth, key=lambda end: ends[end].lines / _LINES_A_DOUBLING - worth[end]):
        offer = ends[end]
        rating = round(8 + log2(max(offer.lines, 2) / 2) * 0.3, 1)
        (case, lines), *others = _told_cases(offer)
        if not others and not offer.split.table and lines[-1].facts == CONTRADICTION:
            yield Step(case >> state.view.size, _supposing, case, lines, rating=rating)
        else:
            yield Step(as_placements(state, offer.struck), _splitting, offer, rating=rating)


def _told_cases(offer: _Offer) -> list[tuple[Facts, list[Line]]]:
    return [(case, lines) for case, lines in zip(offer.split.cases, offer.cases, strict=True) if lines]


def _followed(state: State, case: Facts, lines: list[Line], ending: Facts) -> Reason:
    named = [*quick_techniques(state, 1), *quick_techniques(state, 2)]
    return argument(state, case, steps_of(state.after(case), lines, ending, named))


def _supposing(state: State, conclusions: Facts, case: Facts, lines: list[Line]) -> Reason:
    reason = _followed(state, case, lines, CONTRADICTION)
    text = (
        f"Suppose {say(state.view, case)}. That fails {failure(reason)}, so {say(state.view, conclusions)}."
    )
    return reason._replace(text=text, cells=state.view.cells_in(case))


def _case(state: State, conclusions: Facts, name: str, reason: Reason) -> Reason:
    outcome = (
        f"that fails {failure(reason)}" if conclusions == CONTRADICTION else say(state.view, conclusions)
    )
    return reason._replace(text=f"If {name}, then {outcome}.", cells=state.view.cells_in(reason.assume))


def _splitting(state: State, conclusions: Facts, offer: _Offer) -> Reason:
    view, (opening, names) = state.view, offer.split.opening()
    struck, cases, direct = offer.struck & as_eliminations(view, conclusions), [], []
    for case, lines, name in zip(offer.split.cases, offer.cases, names, strict=True):
        reason = _followed(state, case, lines, struck)
        if lines:
            cases.append(
                family.substep("what-if", state, reason.substeps[-1].conclusions, _case, name, reason)
            )
        else:
            direct.append(reason)
    premises = opening.premises | state.gone(as_eliminations(view, conclusions))
    clues = [clue for reason in (opening, *direct) for clue in reason.clues]
    reason = by_cases(
        opening._replace(premises=premises | union(r.premises for r in direct), clues=clues), cases
    )
    failed = sum(case.conclusions == CONTRADICTION for case in cases)
    steps = counted(length(reason) - len(cases), "step")
    if failed == len(cases):
        outcome = f"{counted(failed, 'case').capitalize()} fail{'s' * (failed == 1)}, in {steps}, so"
    else:
        outcome = f"Followed for {steps} in all, every case that holds up has it that"
    return reason._replace(text=f"{opening.text} {outcome} {say(view, conclusions)}.")
