"""The what-if that unlocks a variant: a split whose cases are followed as far as they go."""

from __future__ import annotations

from collections.abc import Iterator
from math import log2

from whydoku.deductions.engine.premises import length
from whydoku.deductions.engine.premises import split as by_cases
from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.trials import family
from whydoku.deductions.engine.trials.lines import MOST_NAMED, in_full, supposing
from whydoku.deductions.engine.trials.lookahead import Line, is_nested, sees_all
from whydoku.deductions.engine.trials.offers import Offer, direct_offers
from whydoku.deductions.engine.trials.plans import deep_offer
from whydoku.deductions.engine.trials.trial import allowed, denial, failure
from whydoku.deductions.support.digit_boards import as_eliminations, as_placements
from whydoku.deductions.support.words import counted, say
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import union
from whydoku.grid.state import State, per_state

_UNLOCKED = 0.3
"""The share of the pencil marks that a what-if should clear, for no deeper one to be sought."""


def looks_ahead(state: State) -> bool:
    """Whether what-ifs and cases are found by the lookahead, and not by trying techniques."""
    return sees_all(state.view) and not allowed.get().only


@per_state
def _offers(state: State) -> list[Offer]:
    """Offers, the best first. Where no direct one unlocks the puzzle, one deep split may spare dozens."""
    direct, enough = direct_offers(state), log2(state.marks.bit_count() * _UNLOCKED or 1)
    if all(opened < enough for opened, _ in direct) and (deep := deep_offer(state)):
        return [deep]
    return [offer for _, offer in direct]


def unlocking(state: State, *, nested: bool) -> Iterator[Step]:
    """The best splits, of those that have what-ifs inside them or of those that have none."""
    if state.filled:
        return
    shallow = not nested and "cases" in allowed.get().without
    for offer in [offer for _, offer in direct_offers(state)] if shallow else _offers(state):
        if offer.is_nested == nested:
            yield _step(state, offer)


def _step(state: State, offer: Offer) -> Step:
    rating = round(8 + log2(max(offer.lines, 2) / 2) * 0.3, 1)
    (case, lines), *others = _told_cases(offer)
    if not others and not offer.split.table and lines[-1].facts == CONTRADICTION:
        return Step(denial(state.view, case), supposing, case, lines, cost=offer.lines, rating=rating)
    return Step(as_placements(state, offer.struck), _splitting, offer, cost=offer.lines, rating=rating)


def _told_cases(offer: Offer) -> list[tuple[Facts, list[Line]]]:
    return [(case, lines) for case, lines in zip(offer.split.cases, offer.cases, strict=True) if lines]


def _case(state: State, conclusions: Facts, name: str, reason: Reason) -> Reason:
    outcome = (
        f"that fails {failure(reason)}" if conclusions == CONTRADICTION else say(state.view, conclusions)
    )
    return reason._replace(text=f"If {name}, then {outcome}.", cells=state.view.cells_in(reason.assume))


def _splitting(state: State, conclusions: Facts, offer: Offer) -> Reason:
    view, (opening, names) = state.view, offer.split.opening()
    struck, cases, direct = offer.struck & as_eliminations(view, conclusions), [], []
    for case, lines, name in zip(offer.split.cases, offer.cases, names, strict=True):
        reason = in_full(state, case, lines, struck, plainly=offer.lines > MOST_NAMED)
        if lines:
            cases.append(
                family.substep(
                    "cases" if is_nested(lines) else "what-if",
                    state,
                    reason.substeps[-1].conclusions,
                    _case,
                    name,
                    reason,
                )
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
