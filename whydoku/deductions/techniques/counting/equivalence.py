"""Set equivalence: a count of houses against houses holds for every digit, so it is told once for all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.support.words import capital, counted, either, listed
from whydoku.deductions.techniques.clues.slots import Slot, upshot
from whydoku.deductions.techniques.counting.count_text import concluded
from whydoku.deductions.techniques.counting.counts import Count
from whydoku.deductions.techniques.counting.measures import Measure
from whydoku.deductions.techniques.counting.reckoning import Reckoning, multiples
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import union
from whydoku.grid.state import State

_MOST_NAMED = 12


def compares_houses(count: Count) -> bool:
    """Whether it sets houses against houses, and leaves cells once each on both sides."""
    signs = {n > 0 for _, n in count.wholes}
    return bool(count.measure.counted) and len(signs) == 2 and set(count.left.values()) == {1, -1}


def digit_by_digit(model: Count) -> Iterator[Count]:
    """The counts of each digit over the same houses that conclude anything."""
    view, houses = model.state.view, sum(model.measure.of(digit) for digit in model.state.view.digits)
    for digit in view.digits:
        for sign in (1, -1):
            wholes = [(whole._replace(total=whole.total // houses), sign * n) for whole, n in model.wholes]
            if (count := Count(model.state, Measure((digit,)), wholes, ())).conclusions:
                yield count


def _follows(counts: Sequence[Count], conclusions: Facts) -> str:
    state, lost = counts[0].state, dict[Slot, int]()
    for count in counts:
        bit = 1 << count.measure.counted[0]
        for slot, kept in count.kept.items():
            lost[slot] = lost.get(slot, 0) | (slot.full & ~bit if kept & bit else bit)
    return upshot(state, conclusions, sorted(lost.items(), key=lambda each: each[0].cell))[0]


def comparison(model: Count, counts: Sequence[Count], conclusions: Facts) -> str:
    """The two sets, what each digit's count shows of them, and what follows."""
    reckoning = Reckoning(model)
    base, cover = ([slot.cell for slot, n in reckoning.left.items() if n == sign] for sign in (1, -1))
    few, extra = len(reckoning.left) <= _MOST_NAMED, (len(base) - len(cover)) // len(model.state.view.digits)
    first, second = (
        (f"{listed(base)} (base)", f"{listed(cover)} (cover)")
        if few
        else ("the base cells", "the cover cells")
    )
    more = f", and {counted(extra, 'more', 'more')} of each" * bool(extra)
    lacking: dict[str, list[int]] = {}
    said = []
    for count in counts:
        (digit,) = count.measure.counted
        along = (count.wholes[0][1] > 0) == (reckoning.sign * model.wholes[0][1] > 0)
        one, other = ("base", "cover") if along else ("cover", "base")
        held, room = ([p.part.slots[0].cell for p in count.pieces if p.scale.least == n] for n in (1, -1))
        if held or room:
            has = f"the {one} has {digit} in {listed(held)}, and " if held else ""
            said.append(
                f"{has}the {other} has "
                + (f"room for {digit} only in {listed(room)}" if room else f"no room for {digit}")
            )
        else:
            lacking.setdefault(other, []).append(digit)
    said[:0] = [f"the {side} has no room for {either(digits)}" for side, digits in lacking.items()]
    return (
        f"{reckoning.preface()} Compare {multiples(reckoning.added)} with {multiples(reckoning.taken)}. "
        f"Shared cells cancel, so {first} hold the same digits as {second}{more}. "
        f"{capital('; '.join(said))}. So {_follows(counts, conclusions)}."
    ).lstrip()


def explain(state: State, conclusions: Facts, model: Count, counts: Sequence[Count]) -> Reason:
    """The reason for anything that the counts of the digits conclude."""
    used = [count for count in counts if count.conclusions & conclusions]
    reasons = [concluded(count, count.conclusions & conclusions) for count in used]
    highlights = Reckoning(model).highlights()
    return Reason(
        comparison(model, used, conclusions),
        union(reason.premises for reason in reasons),
        [clue for reason in reasons for clue in reason.clues],
        sorted(cell for each in highlights for cell in each.cells),
        highlights=highlights,
        tallies=[tally for reason in reasons for tally in reason.tallies],
    )
