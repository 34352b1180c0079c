"""The counts that one solve has found. A search is dear, so its finds are kept and used as the grid fills."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from whydoku.deductions.techniques.counting.counts import Count
from whydoku.deductions.techniques.counting.measures import Measure
from whydoku.grid import clock
from whydoku.grid.state import State

_MOST_KEPT = 25
_MUCH = (0.2, 0.3, 0.35, 0.5)
"""The share of the open candidates that must go before another search, by how many in a row were barren."""
_AT_LAST = (0, 0.02, 0.08, 0.2, 0.3)
"""The same as a last resort."""


def _open(state: State) -> int:
    return (state.possible & ~state.placed).bit_count()


class Ledger:
    """The counts under some measures. Get one from `ledger_of`."""

    def __init__(self, state: State, measures: Sequence[Measure]) -> None:
        self.state, self.measures = state, measures
        self.counts: list[Count] = []
        """As they stood when last asked for, the least burdensome first."""
        self._searched: State | None = None
        self._rounds: Iterator[list[Count]] = iter(())
        """What is left of the last search."""
        self._barren = 0
        """How many searches in a row have found nothing that opens much. One with no count at all is two."""

    def _search(self, state: State) -> Iterator[list[Count]]:
        """Counts in rounds, from those that gain most to the heaviest."""
        try:
            from whydoku.deductions.techniques.counting.proposals.search import TOLLS, Search

            searches = [Search(state, measure) for measure in self.measures]
            last: dict[int, Search] = {}
            found: list[Count] = []
            for measure, search in zip(self.measures, searches, strict=True):
                if alike := last.get(len(measure.counted)):
                    search.borrow(alike)
                last[len(measure.counted)] = search
                found += search.counts(TOLLS[0])
            yield found
            for toll in TOLLS[1:]:
                yield (found := [count for search in searches for count in search.counts(toll)])
            self._barren += not found
        except ImportError:
            return

    def best(self, wanted: Callable[[Count], bool], *, last_resort: bool = False) -> Count | None:
        """The least burdensome count that is `wanted`, searching if there is none and the grid has moved
        on."""
        state = self.state
        if found := self._among([], wanted):
            return found
        shares = _AT_LAST if last_resort else _MUCH
        share = shares[min(self._barren, len(shares) - 1)]
        if self._searched is None or _open(state) < (1 - share) * _open(self._searched):
            self._searched, self._rounds = state, self._search(state)
            self._barren += 1
        try:
            for counts in self._rounds:
                if found := self._among(counts, wanted):
                    self._barren *= last_resort and found.burden > 0
                    return found
        except clock.OutOfTime:
            self._searched = None
            raise
        return None

    def _among(self, new: list[Count], wanted: Callable[[Count], bool]) -> Count | None:
        distinct = {
            (count.measure, *((w.clue, *w.slots, n) for w, n in count.wholes), *count.parts): count
            for count in (*self.counts, *new)
        }
        counts = [count.again(self.state) for count in distinct.values()]
        counts.sort(key=lambda count: (not count.conclusions, count.burden))
        self.counts = counts[:_MOST_KEPT]
        return next((count for count in self.counts if count.conclusions and wanted(count)), None)


def ledger_of(state: State, measures: Sequence[Measure]) -> Ledger:
    """The ledger of the solve that has come to this state."""
    key = (Ledger, measures[0])
    ledger: Ledger | None = state.trail.get(key)
    if ledger is None or ledger.state.known & ~state.known:
        ledger = state.trail[key] = Ledger(state, measures)
    ledger.state = state
    return ledger
