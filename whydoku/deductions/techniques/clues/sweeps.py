"""Sweeping along a chain of cells: what one cell can be limits the next, and so on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.words import a, capital, either, listed, no_repeat, say
from whydoku.deductions.techniques.clues.slots import Slot, clauses, upshot
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits, lowest, mask_of, union
from whydoku.grid.state import State

Partners = tuple[int, ...]
"""For each number in one cell, the numbers that it allows in the next."""


@lru_cache(maxsize=1 << 14)
def _image(partners: Partners, numbers: int) -> int:
    return union(partners[number] for number in bits(numbers))


def partners_of(full: int, test: Callable[[int, int], bool]) -> Partners:
    """The table of a test on two cells."""
    numbers = list(bits(full))
    return tuple(mask_of(b for b in numbers if a in numbers and test(a, b)) for a in range(full.bit_length()))


@lru_cache(maxsize=256)
def _turned(partners: Partners) -> Partners:
    span = range(len(partners))
    return tuple(mask_of(a for a in span if partners[a] >> b & 1) for b in span)


@lru_cache(maxsize=256)
def _unrepeated(partners: Partners, unrepeatable: int) -> Partners:
    return tuple(allowed & ~(unrepeatable & 1 << number) for number, allowed in enumerate(partners))


class Sweep(NamedTuple):
    """An argument in one direction along a chain, cut down to the cells that it needs."""

    slots: list[Slot]
    cited: list[int]
    """For each slot, the numbers taken as already ruled out."""
    lost: list[int]
    """For each slot, the numbers that the one before it rules out."""
    groups: list[Clue]
    """Those that stop neighbours from being equal."""


class Chain:
    """Slots in which each must allow the next. Neighbours that see each other must differ too."""

    def __init__(self, slots: Sequence[Slot], partners: Partners) -> None:
        self.slots, self._partners = list(slots), partners
        view = slots[0].view
        self._groups = [view.shared(a.cell, b.cell) for a, b in pairwise(slots)]
        apart = _unrepeated(partners, slots[0].unrepeatable)
        self._links = [apart if group else partners for group in self._groups]
        self.scope = sum(slot.scope for slot in slots)
        self._concluded = Memory[int, Facts](5000, self._conclude)

    def links(self) -> Iterator[tuple[Slot, Slot, Partners]]:
        """Each slot with a neighbour and what it allows there, both ways round."""
        for one, other in pairwise(self.slots):
            yield one, other, self._partners
            yield other, one, _turned(self._partners)

    def _way(self, backward: bool) -> tuple[list[Slot], list[Partners]]:
        if backward:
            return self.slots[::-1], [_turned(link) for link in self._links[::-1]]
        return self.slots, self._links

    def _reach(self, known: Facts, backward: bool) -> list[int]:
        """What each slot can read given those before it, in the order swept."""
        slots, links = self._way(backward)
        reach = [slots[0].left(known)]
        for slot, link in zip(slots[1:], links, strict=True):
            reach.append(slot.left(known) & _image(link, reach[-1]))
        return reach

    def conclusions(self, known: Facts) -> Facts:
        """What sweeping both ways shows."""
        return self._concluded[known & self.scope]

    def _conclude(self, known: Facts) -> Facts:
        forward = self._reach(known, False)
        if not forward[-1]:
            return CONTRADICTION
        found = 0
        for slot, up, down in zip(self.slots, forward, self._reach(known, True)[::-1], strict=True):
            if up & down != slot.left(known):
                found |= slot.narrowed(known, up & down)
        return found

    def one_way(self, known: Facts, backward: bool) -> Facts:
        """What sweeping in one direction shows, of a chain that can be filled."""
        reached = zip(self._way(backward)[0], self._reach(known, backward), strict=True)
        return union(slot.narrowed(known, reach) for slot, reach in reached if reach != slot.left(known))

    def gives(self, known: Facts, owed: Sequence[int]) -> bool:
        """Whether sweeping rules out these numbers of each slot."""
        reach = zip(owed, self._reach(known, False), self._reach(known, True)[::-1], strict=True)
        return not any(numbers & forward & backward for numbers, forward, backward in reach)

    def sweeps(self, known: Facts, conclusions: Facts) -> list[Sweep]:
        """The sweeps that give some conclusions."""
        if conclusions == CONTRADICTION:
            both = (self._to_break(known, backward) for backward in (False, True))
            return [min(both, key=lambda sweep: (len(sweep.slots), -sweep.lost[-1].bit_count()))]
        owed = [slot.owed(known, conclusions) for slot in self.slots]
        forward, backward = self._reach(known, False), self._reach(known, True)[::-1]
        if not any(a & b for a, b in zip(owed, backward, strict=True)):
            forward = [-1] * len(owed)
        first = [a & ~b for a, b in zip(owed, forward, strict=True)]
        second = [a & b for a, b in zip(owed, forward, strict=True)][::-1]
        return self._trace(known, first, False) + self._trace(known, second, True)

    def _to_break(self, known: Facts, backward: bool) -> Sweep:
        slots, _ = self._way(backward)
        end = self._reach(known, backward).index(0)
        owed = [slot.left(known) if index == end else 0 for index, slot in enumerate(slots)]
        if not owed[end]:
            return Sweep([slots[end]], [0], [0], [])
        return self._trace(known, owed, backward)[0]

    def _trace(self, known: Facts, owed: list[int], backward: bool) -> list[Sweep]:
        slots, links = self._way(backward)
        groups = self._groups[::-1] if backward else self._groups
        loose = _turned(self._partners) if backward else self._partners
        cited, needed = [0] * len(slots), list(owed)
        for index in range(len(slots) - 1, 0, -1):
            before, left = slots[index - 1], slots[index - 1].left(known)
            partners = _image(_turned(links[index - 1]), needed[index]) & before.full
            cited[index - 1] = partners & ~left
            needed[index - 1] |= partners & left
            if not needed[index - 1]:
                cited[index - 1] = before.natural(left, cited[index - 1])
        sweeps: list[Sweep] = []
        for index in range(1, len(slots)):
            if not needed[index]:
                continue
            if not needed[index - 1]:
                sweeps.append(Sweep([slots[index - 1]], [cited[index - 1]], [0], []))
            sweep = sweeps[-1]
            allowed = sweep.slots[-1].full & ~sweep.cited[-1] & ~sweep.lost[-1]
            reach = _image(loose, allowed)
            if needed[index] & reach and (group := groups[index - 1]):
                reach = _image(links[index - 1], allowed)
                sweep.groups.append(group.clue)
            sweep.slots.append(slots[index])
            sweep.cited.append(cited[index])
            sweep.lost.append(slots[index].full & ~reach)
        return sweeps


class Told(NamedTuple):
    """Sentences, and what they rely on."""

    text: str
    premises: Facts
    groups: list[Clue]


def tell(state: State, conclusions: Facts, sweeps: list[Sweep], *, spelt_out: bool = False) -> Told:
    """Some sweeps in words, one cell after another. If `spelt_out`, a lone missing partner is named."""
    known, groups = state.known, [group for sweep in sweeps for group in sweep.groups]
    lost, premises = _gathered(known, sweeps)
    differ = f"{capital(no_repeat(groups))}: " if groups else ""
    if conclusions == CONTRADICTION:
        (sweep,) = sweeps
        end = sweep.slots[-1]
        allowed = end.full & ~sweep.lost[-1]
        stated = [*_stages(known, sweep, 0)]
        if len(sweep.slots) == 1:
            text = f"But {end.cell} has no value left."
        elif allowed:
            text = f"{_so([*stated, f'{end.cell} {end.holds(allowed)}'])}, which is ruled out."
        else:
            text = f"{_so([*stated, f'nothing fits {end.cell}'])}."
        return Told(differ + text, premises | end.without(known, allowed), groups)
    follows, own = upshot(state, conclusions, lost.items())
    starts = [[*_stages(known, sweep, conclusions)] for sweep in sweeps]
    if not any(starts):
        lonely = sorted(
            {n for slot, numbers in lost.items() for n in bits(numbers & slot.owed(known, conclusions))}
        )
        text = f"Nothing pairs with {either(lonely)}, so {follows}."
    elif spelt_out and (needs := _needs(known, conclusions, sweeps)):
        text = f"{needs}, so {follows}."
    elif sum(len(sweep.slots) - 1 for sweep in sweeps) > len(
        {s for sweep in sweeps for s in sweep.slots[1:]}
    ):
        text = " ".join(_alone(known, conclusions, sweep) for sweep in sweeps) + _settling(state, conclusions)
    else:
        reached: dict[tuple[str, ...], list[tuple[Slot, int]]] = {}
        for stated, sweep in sorted(zip(starts, sweeps, strict=True), key=lambda entry: not entry[0]):
            reached.setdefault(tuple(stated), []).extend(
                (slot, lost[slot] if stated else slot.owed(known, conclusions)) for slot in sweep.slots[1:]
            )
        ends = {start: upshot(state, conclusions, argued)[0] for start, argued in reached.items()}
        text = " ".join(f"{_so([*start, end])}." if start else f"Also {end}." for start, end in ends.items())
    return Told(differ + text, premises | own, groups)


def tell_rising(state: State, conclusions: Facts, sweeps: list[Sweep], bulb_first: list[Slot]) -> Told:
    """Sweeps along a thermometer, as the least or the most that each cell can be."""
    short = all(len(sweep.slots) < 4 and sweep.cited[0] for sweep in sweeps)
    if conclusions == CONTRADICTION or short:
        return tell(state, conclusions, sweeps)
    known, stretches = state.known, dict[str, list[str]]()
    lost, premises = _gathered(known, sweeps)
    for sweep in sweeps:
        up = bulb_first.index(sweep.slots[0]) < bulb_first.index(sweep.slots[1])
        left = [slot.full & ~a & ~b for slot, a, b in zip(sweep.slots, sweep.cited, sweep.lost, strict=True)]
        limits = [lowest(numbers) if up else numbers.bit_length() - 1 for numbers in left]
        cells, worth = [slot.cell for slot in sweep.slots], " worth" * (not sweep.slots[0].plain)
        if len(cells) == 2 and not sweep.cited[0]:
            who, limits = f"{cells[1]} is", limits[1:]
            if (lone := sweep.slots[1].full & sweep.lost[1]).bit_count() == 1 and not worth:
                stretches.setdefault(who, []).append(f"not {lowest(lone)}")  # its marks may stop well short
                continue
        else:
            start, end = (cells[0], cells[-1]) if up else (cells[-1], cells[0])
            who = f"from {start} to {end} its cells are"
        said = f"at least {listed(limits)}" if up else f"at most {listed(limits[::-1])}"
        stretches.setdefault(who + worth, []).append(said)
    sentences = [f"{who} {', and '.join(said)}" for who, said in stretches.items()]
    own = upshot(state, conclusions, lost.items())[1]
    return Told(f"So {', and '.join(sentences)}.{_settling(state, conclusions)}", premises | own, [])


def _needs(known: Facts, conclusions: Facts, sweeps: list[Sweep]) -> str:
    """For one link that strikes a number or two for want of a few partners, what those would need."""
    if len(sweeps) > 1 or len(sweeps[0].slots) > 2:
        return ""
    (start, end), gone = sweeps[0].slots, sweeps[0].cited[0]
    owed = end.owed(known, conclusions)
    if owed.bit_count() > 2 or gone.bit_count() > 2:
        return ""
    struck, needed = (either(map(a if end.plain else str, bits(numbers))) for numbers in (owed, gone))
    struck = capital(struck) if end.plain else f"A value of {struck}"
    return f"{struck} in {end.cell} would need {needed} in {start.cell}, which is ruled out"


def _settling(state: State, conclusions: Facts) -> str:
    """A last sentence for what is placed or settled, after others have told what is struck out."""
    settled = conclusions & ~state.view.digit_mask & ~state.view.value_mask
    return f" Then {say(state.view, settled)}." if settled else ""


def _alone(known: Facts, conclusions: Facts, sweep: Sweep) -> str:
    """What one of several sweeps strikes out."""
    struck = [
        (slot, lost & slot.owed(known, conclusions))
        for slot, lost in zip(sweep.slots, sweep.lost, strict=True)
    ]
    follows = clauses((slot.cell, slot.lacks(numbers)) for slot, numbers in struck if numbers)
    start = [*_stages(known, sweep, conclusions)]
    return f"{_so([*start, follows])}." if start else f"For want of a partner, {follows}."


def _gathered(known: Facts, sweeps: list[Sweep]) -> tuple[dict[Slot, int], Facts]:
    lost: dict[Slot, int] = {}
    premises = 0
    for sweep in sweeps:
        for slot, cited, numbers in zip(sweep.slots, sweep.cited, sweep.lost, strict=True):
            lost[slot] = lost.get(slot, 0) | numbers
            premises |= slot.without(known, cited)
    return lost, premises


def _stages(known: Facts, sweep: Sweep, concluded: Facts) -> Iterator[str]:
    """What is said before the conclusions: what is known, then what follows for the cells passed through."""
    cells = list(zip(sweep.slots, sweep.cited, sweep.lost, strict=True))[:-1]
    if given := [(slot.cell, slot.holds(~cited)) for slot, cited, _ in cells if cited]:
        yield clauses(given)
    passed = [(slot, cited | lost) for slot, cited, lost in cells[1:] if not slot.owed(known, concluded)]
    if passed:
        yield clauses((slot.cell, slot.holds(~gone)) for slot, gone in passed)


def _so(stages: list[str]) -> str:
    first, *rest = stages
    return first + "".join(f"{joint} {stage}" for joint, stage in zip((", so", "; then"), rest, strict=False))
