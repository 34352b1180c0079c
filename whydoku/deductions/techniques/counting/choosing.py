"""The counting techniques: of the counts that are found, tell one that is light and opens much."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.step import Step
from whydoku.deductions.techniques.counting import equivalence, technique
from whydoku.deductions.techniques.counting.count_text import MOST_WORDS, drawn, explain, tellable
from whydoku.deductions.techniques.counting.counts import Count, burden
from whydoku.deductions.techniques.counting.ledger import ledger_of
from whydoku.deductions.techniques.counting.measures import BY_VALUE, Measure, counting_measures, has_scans
from whydoku.grid.state import State

_WORTH_IT = 4.5
"""The most burden that a solver would go looking for."""
_MOST_COMPARED = 3
_HARDEST = 6.4
"""Just under the long chains, which a person would try only afterwards."""


def _can_be_told(count: Count) -> bool:
    clues = [whole.clue for whole, _ in count.wholes]
    clues += [part.hidden.clue for part, _ in count.parts if part.hidden]
    # One house or clue alone is for the simpler techniques.
    return len([*drawn(clues), *count.parts]) > 1 and bool(tellable(count))


def is_worth_it(count: Count) -> bool:
    """Whether a solver would go looking for it, and could check it."""
    return count.burden <= _WORTH_IT and _can_be_told(count)


def _rating(base: float, effort: float) -> float:
    return min(_HARDEST, round(base + 0.05 * max(0, effort - 6), 1))


def _steps(state: State, measures: Sequence[Measure], base: float) -> Iterator[Step]:
    ledger = ledger_of(state, measures)
    if count := ledger.best(is_worth_it):
        if tellable(count) != count.conclusions:  # it was ranked by more than it can tell
            rivals = (
                each for each in ledger.counts[:_MOST_COMPARED] if each.conclusions and is_worth_it(each)
            )
            count = min([count, *rivals], key=lambda each: burden(state, each.effort, tellable(each)))
        yield Step(tellable(count), explain, count, rating=_rating(base, count.effort))


@technique("counting-sums", 5.5, when=has_scans)
def counting_sums(state: State) -> Iterator[Step]:
    """Houses and sums can be added and subtracted, and the cells that do not cancel make up the difference.
    If the least that they can make is close to that, none of them can be far above its least."""
    return _steps(state, [BY_VALUE], 5.5)


@technique("set-equivalence", 5.6)
def set_equivalence(state: State) -> Iterator[Step]:
    """Some houses hold the same digits as any others of their number. Take the shared cells from both, and
    the cells left still hold the same digits, as Phistomefel's ring does with the four corners."""
    ledger = ledger_of(state, counting_measures(state.view))
    ledger.best(is_worth_it)
    models = [count for count in ledger.counts if count.conclusions and equivalence.compares_houses(count)]
    for model in models[:_MOST_COMPARED]:
        counts: list[Count] = []
        found = 0
        for count in equivalence.digit_by_digit(model):
            more = found | count.conclusions
            if (
                more != found
                and len(equivalence.comparison(model, [*counts, count], more).split()) <= MOST_WORDS
            ):
                counts, found = [*counts, count], more
        effort = len(model.wholes) + len(counts)
        if len({count.measure for count in counts}) > 1 and burden(state, effort, found) <= _WORTH_IT:
            yield Step(
                found,
                equivalence.explain,
                model,
                counts,
                rating=_rating(5.6, effort),
                cost=-found.bit_count(),
            )


@technique("counting-digits", 5.7)
def counting_digits(state: State) -> Iterator[Step]:
    """Each house holds the same number of 9s, of high digits, of even digits. If the clues in some houses
    need them all, the other cells have none; if they have barely room for them, they take all they can."""
    return _steps(state, counting_measures(state.view), 5.7)


@technique("fine-count", 7.8)
def fine_count(state: State) -> Iterator[Step]:
    """A count of sums or of digits that takes much adding up to rule out little. It holds as they do: no
    cell can be further above its least than the count has to spare."""
    for measures in [[BY_VALUE]] * has_scans(state.view) + [counting_measures(state.view)]:
        if count := ledger_of(state, measures).best(_can_be_told, last_resort=True):
            yield Step(tellable(count), explain, count)
            return
