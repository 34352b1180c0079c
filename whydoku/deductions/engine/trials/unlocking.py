"""The what-if that unlocks a variant: a split whose cases are followed as far as they go."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import log2
from typing import NamedTuple

from whydoku.deductions.engine.premises import length
from whydoku.deductions.engine.premises import split as by_cases
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.trials import family
from whydoku.deductions.engine.trials.deepening import take_short, work_left
from whydoku.deductions.engine.trials.lines import SHORT_SPLIT, in_full, supposing
from whydoku.deductions.engine.trials.lookahead import Line, Lookahead, Path, count, lookahead_of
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
_UNLOCKED = 0.3
"""The share of the pencil marks that a what-if should clear, for no longer one to be sought."""
_PRESSING = 3500
"""How many dead ends may be tried in looking for a longer one. A look in vain cuts the next short."""
_LINES_A_DOUBLING = 25
"""How many more lines it is worth reading to open up twice as much."""
_FINISHING = 2
"""How many doublings it is worth to need no other what-if."""


class _Offer(NamedTuple):
    struck: Facts
    split: Split
    cases: list[list[Line]]

    @property
    def lines(self) -> int:
        return sum(map(count, self.cases))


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


def _offer(lookahead: Lookahead, struck: Facts, split: Split) -> _Offer:
    paths = [lookahead.suppose(case) for case in split.cases]
    cases = [path.lines(CONTRADICTION if path.after() == CONTRADICTION else struck) or [] for path in paths]
    return _Offer(struck, split, cases)


def _opened(state: State, facts: Facts) -> float:
    """The log of the candidates that easy steps strike once some facts are known."""
    if facts == CONTRADICTION:
        return 0
    easy = [entry for entry in allowed.get().ladder(state.view) if entry.rating <= _EASY]
    trial = Trial(state, facts)
    while not trial.broken and any(trial.advance([entry]) for entry in easy):
        trial.run(quick_techniques(state, 1))
    return log2((state.possible & ~trial.state.possible).bit_count()) + _FINISHING * trial.state.filled


def _direct(lookahead: Lookahead) -> list[_Offer]:
    """The best offers whose cases need nothing but easy lines."""
    distinct: dict[Facts, tuple[Facts, Split]] = {}
    for _, struck, split in _leads(lookahead):
        distinct.setdefault(struck, (struck, split))
    offers = [_offer(lookahead, *lead) for lead in islice(distinct.values(), _TRACED)]
    offers.sort(key=lambda offer: offer.lines / _LINES_A_DOUBLING - lookahead.gain(offer.struck))
    # Offers with the same lookahead lead to the same place, so only the shortest of them is tried.
    ends: dict[Facts, _Offer] = {}
    for offer in offers:
        ends.setdefault(lookahead.suppose(offer.struck).after(), offer)
    return list(islice(ends.values(), _TRIED))


def _pressed(lookahead: Lookahead, most: int) -> Iterator[_Offer]:
    """Offers from the splits that go furthest in every case, with short splits inside the cases."""
    state, spent = lookahead.state, 0

    def reaches(split: Split) -> list[int]:
        ends = [lookahead.suppose(case).after() for case in split.cases]
        return [(end & state.possible).bit_count() for end in ends if end != CONTRADICTION]

    pressed: dict[Facts, Path] = {}
    seen = set()
    for split in sorted(
        (s for s in splits(state) if len(reaches(s)) > 1), key=lambda s: work_left(reaches(s))
    ):
        if (ends := frozenset(lookahead.suppose(case).after() for case in split.cases)) in seen:
            continue
        seen.add(ends)
        for case in split.cases:
            pressed.setdefault(case, Path(lookahead, lookahead.gone, lookahead.suppose(case).start))
        paths = [pressed[case] for case in split.cases]
        going = alive = [path for path in paths if path.after() != CONTRADICTION]
        while going and len(alive) > 1 and spent < most:
            path = min(going, key=lambda path: path.rounds)
            before = path.rounds
            spent += take_short(path)
            alive = [path for path in alive if path.after() != CONTRADICTION]
            going = [each for each in going if each in alive and (each is not path or path.rounds > before)]
        struck = state.marks if alive else 0
        for path in alive:
            struck &= path.start
        if struck and len(alive) < len(reaches(split)):
            yield _Offer(
                struck, split, [[] if path in alive else path.lines(CONTRADICTION) or [] for path in paths]
            )
        if spent >= most:
            return


def unlocking(state: State) -> Iterator[Step]:
    """What-ifs, those first that open up most for their length."""
    if not state.marks:
        return
    lookahead = lookahead_of(state)
    offers = [
        (_opened(state, lookahead.suppose(offer.struck).after()), offer) for offer in _direct(lookahead)
    ]
    enough = log2(state.marks.bit_count() * _UNLOCKED)
    if any(entry.name == SHORT_SPLIT for entry in allowed.get().ladder(state.view)):
        in_vain = state.trail.get(unlocking, 0)
        pressed = _pressed(lookahead, _PRESSING // 3**in_vain)
        while all(opened < enough for opened, _ in offers) and (offer := next(pressed, None)):
            offers.append((_opened(state, lookahead.suppose(offer.struck).after()), offer))
        state.trail[unlocking] = min(in_vain + 1, 2) if all(opened < enough for opened, _ in offers) else 0
    for _, offer in sorted(offers, key=lambda entry: entry[1].lines / _LINES_A_DOUBLING - entry[0]):
        rating = round(8 + log2(max(offer.lines, 2) / 2) * 0.3, 1)
        (case, lines), *others = _told_cases(offer)
        if not others and not offer.split.table and lines[-1].facts == CONTRADICTION:
            yield Step(case >> state.view.size, supposing, case, lines, rating=rating)
        else:
            yield Step(as_placements(state, offer.struck), _splitting, offer, rating=rating)


def _told_cases(offer: _Offer) -> list[tuple[Facts, list[Line]]]:
    return [(case, lines) for case, lines in zip(offer.split.cases, offer.cases, strict=True) if lines]


def _case(state: State, conclusions: Facts, name: str, reason: Reason) -> Reason:
    outcome = (
        f"that fails {failure(reason)}" if conclusions == CONTRADICTION else say(state.view, conclusions)
    )
    return reason._replace(text=f"If {name}, then {outcome}.", cells=state.view.cells_in(reason.assume))


def _splitting(state: State, conclusions: Facts, offer: _Offer) -> Reason:
    view, (opening, names) = state.view, offer.split.opening()
    struck, cases, direct = offer.struck & as_eliminations(view, conclusions), [], []
    for case, lines, name in zip(offer.split.cases, offer.cases, names, strict=True):
        reason = in_full(state, case, lines, struck)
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
