"""A short equation that a count has turned up goes on serving as one more sum."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.techniques.counting import technique
from whydoku.deductions.techniques.counting.choosing import is_worth_it
from whydoku.deductions.techniques.counting.count_text import drawn
from whydoku.deductions.techniques.counting.counts import Count
from whydoku.deductions.techniques.counting.ledger import ledger_of
from whydoku.deductions.techniques.counting.measures import BY_VALUE, has_scans
from whydoku.deductions.techniques.counting.reckoning import Reckoning
from whydoku.deductions.techniques.sums import total_text
from whydoku.deductions.techniques.sums.single import effort, sum_step
from whydoku.deductions.techniques.sums.totals import MOST_TANGLED, Total
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.state import State

_MOST_CELLS = 8
_MOST_WORDS = 60


class Found(Total):
    """What a count by value leaves once its houses and sums have cancelled."""

    def __init__(self, count: Count) -> None:
        self.wholes, self.reckoning = count.wholes, Reckoning(count)
        left = sorted(self.reckoning.left.items(), key=lambda each: each[1] < 0)
        super().__init__([slot for slot, _ in left], [n for _, n in left], self.reckoning.total, None)
        self.reach = 0.1 * len(count.wholes)

    @property
    def grounds(self) -> tuple[Facts, list[Clue]]:
        return 0, list(drawn(whole.clue for whole, _ in self.wholes))

    def origin(self) -> str:
        return f"{self.reckoning.preface()} {self.reckoning.moves()}".lstrip()


def _explain(state: State, conclusions: Facts, found: Found) -> Reason:
    both_ways = ([(whole, sign * n) for whole, n in found.wholes] for sign in (1, -1))
    tallies = [Count(State(state.view), BY_VALUE, wholes, ()).tally(as_one=True) for wholes in both_ways]
    reason = total_text.explain(state, conclusions, found)
    return reason._replace(tallies=tallies, highlights=found.reckoning.highlights())


def _equations(state: State) -> list[Found]:
    """Those of the counts that this solve has found so far."""
    made: dict[object, Found] = state.trail.setdefault(Found, {})
    found: dict[int, Found] = {}
    for count in ledger_of(state, [BY_VALUE]).counts:
        if count.wholes[1:] and 1 < len(count.left) <= _MOST_CELLS and all(slot.plain for slot in count.left):
            key = tuple((whole.clue, *whole.slots, n) for whole, n in count.wholes)
            made[key] = made.get(key) or Found(count)
            found.setdefault(made[key].board, made[key])
    return list(found.values())


@technique("found-equation", 5.6, when=has_scans)
def found_equation(state: State) -> Iterator[Step]:
    """If houses and sums cancel but for a few cells, those make up the difference exactly, as a cage does."""
    ledger_of(state, [BY_VALUE]).best(is_worth_it)
    for total in _equations(state):
        now = total.standing(state.known)
        if now.facts and now.open <= MOST_TANGLED and len(total.origin().split()) <= _MOST_WORDS:
            yield sum_step(state, now.facts, min(6.4, 5.2 + total.reach + 0.3 * effort(now)), _explain, total)
