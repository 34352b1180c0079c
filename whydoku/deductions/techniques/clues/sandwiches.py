"""Sandwiches: where the crusts can go, and what can lie between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.visits import gathers
from whydoku.deductions.support.arithmetic import sets_of
from whydoku.deductions.support.fewest import widened
from whydoku.deductions.support.words import capital, either
from whydoku.deductions.techniques.clues import technique
from whydoku.deductions.techniques.clues.claims import unclaimed
from whydoku.deductions.techniques.clues.combinations import is_plain_sandwich
from whydoku.deductions.techniques.clues.slots import Slot, clauses, slot_of, upshot
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view
from whydoku.rules.common.sandwiched import Sandwiched

Marks = tuple[int, ...]
"""The numbers of each cell in a line."""


class Layout(NamedTuple):
    """Where the crusts are, and the set of digits between them."""

    start: int
    end: int
    filling: int


def _crusts(digits: int) -> int:
    return digits & -digits | 1 << digits.bit_length() - 1


@lru_cache(maxsize=1 << 15)
def _shared_out(marks: Marks, digits: int) -> Marks | None:
    """What each cell can be if they hold just these digits, going by naked and hidden singles."""
    left = [some & digits for some in marks]
    while True:
        once = twice = taken = 0
        for some in left:
            if not some or (some & taken and some.bit_count() == 1):
                return None
            twice |= once & some
            once |= some
            taken |= some if some.bit_count() == 1 else 0
        if once != digits or any((some & ~twice).bit_count() > 1 for some in left):
            return None
        fewer = [some if some.bit_count() == 1 else some & ~twice or some & ~taken for some in left]
        if fewer == left:
            return tuple(left)
        left = fewer


def _layouts(marks: Marks, digits: int, total: int) -> Iterator[tuple[Layout, Marks]]:
    """The layouts that fit, each with what it leaves of the marks."""
    crusts = _crusts(digits)
    for start, end in combinations([at for at, some in enumerate(marks) if some & crusts], 2):
        fillings = sets_of(digits ^ crusts, end - start - 1, total)
        ends = _shared_out((marks[start], marks[end]), crusts) if fillings else None
        around = marks[:start] + marks[end + 1 :]
        for filling in fillings if ends else ():
            inner = _shared_out(marks[start + 1 : end], filling)
            outer = None if inner is None else _shared_out(around, digits ^ crusts ^ filling)
            if ends and inner is not None and outer is not None:
                yield Layout(start, end, filling), (*outer[:start], ends[0], *inner, ends[1], *outer[start:])


@lru_cache(maxsize=1 << 14)
def _kept(marks: Marks, digits: int, total: int) -> Marks:
    kept = (0,) * len(marks)
    for _, left in _layouts(marks, digits, total):
        kept = tuple(map(int.__or__, kept, left))
        if kept == marks:
            break
    return kept


@per_view
def _sandwiches(view: View) -> list[tuple[Sandwiched, list[Slot]]]:
    forms = [form for form in unclaimed(view) if is_plain_sandwich(view, form)]
    return [(f, [slot_of(view, t) for t in f.terms]) for f in forms if isinstance(f, Sandwiched)]


def _steps(state: State, *, crusts_only: bool) -> Iterator[Step]:
    known = state.known
    for form, slots in _sandwiches(state.view):
        digits, marks = slots[0].full, tuple([slot.left(known) for slot in slots])
        kept, crusts, found = _kept(marks, digits, form.total), _crusts(digits), 0
        if not kept[0]:
            yield Step(CONTRADICTION, _explain, form, slots, cost=-1)
            continue
        for slot, before, after in zip(slots, marks, kept, strict=True):
            after |= before & ~crusts if crusts_only and after & ~crusts else 0
            found |= slot.narrowed(known, after) if after != before else 0
        if found:
            yield Step(found, _explain, form, slots, cost=sum(map(int.bit_count, kept)))


@technique("sandwich-crusts", 2.7, when=lambda view: bool(_sandwiches(view)))
def sandwich_crusts(state: State) -> Iterator[Step]:
    """A sandwich's total takes only certain numbers of cells, which limits where its two crusts can be."""
    return _steps(state, crusts_only=True)


@technique("sandwich-filling", 3.1, quick=1, when=lambda view: bool(_sandwiches(view)))
def sandwich_filling(state: State) -> Iterator[Step]:
    """Between a sandwich's crusts lies a set of digits that makes its total; the others lie outside."""
    return _steps(state, crusts_only=False)


def _relaxed(marks: Marks, digits: int, total: int, owed: Sequence[int]) -> Marks:
    """The marks with as much forgotten as the argument can spare: all of a cell's, or all but its crusts."""
    crusts, offers = _crusts(digits), list[tuple[list[int], int]]()
    for index in sorted(range(len(marks)), key=lambda index: -marks[index].bit_count()):
        fillings = [digits ^ crusts] if marks[index] & ~crusts else []
        offers += [([index], numbers) for numbers in (digits, *fillings, crusts)]

    def holds(trial: list[int]) -> bool:
        return not any(map(int.__and__, _kept(tuple(trial), digits, total), owed))

    return tuple(widened(marks, digits, offers, holds))


def _choices(slots: list[Slot], layouts: list[Layout]) -> str:
    """Where the crusts can be and what lies between, as far as those are few."""
    spans = dict.fromkeys(f"{slots[one.start].cell} and {slots[one.end].cell}" for one in layouts)
    fillings = dict.fromkeys("+".join(map(str, bits(one.filling))) for one in layouts if one.filling)
    sizes = sorted({one.end - one.start - 1 for one in layouts})
    if 0 < len(fillings) < 5:
        between = f"with {either(fillings)} between"
    else:
        between = f"with {either(sizes)} cells between" if fillings else "side by side"
    return f"in {', or '.join(spans)}, {between}" if len(spans) < 4 else between


@gathers
def _explain(state: State, conclusions: Facts, form: Sandwiched, slots: list[Slot]) -> Reason:
    known, digits, broken = state.known, slots[0].full, conclusions == CONTRADICTION
    owed = [digits if broken else slot.owed(known, conclusions) for slot in slots]
    marks = _relaxed(tuple(slot.left(known) for slot in slots), digits, form.total, owed)
    cited = [(slot, some) for slot, some in zip(slots, marks, strict=True) if some != digits]
    premises = sum(slot.without(known, digits & ~some) for slot, some in cited)
    low, high = form.crusts
    line = next(house.clue for house in state.view.houses if house.board == mask_of(form.cells))
    text = f"{capital(line.noun)} has {form.total} between its {low} and its {high}."
    text += f" {clauses((slot.cell, slot.holds(some)) for slot, some in cited)}." * bool(cited)
    if broken:
        return Reason(f"{text} No placing of the two makes that.", premises, [form.clue, line], form.cells)
    lost = [digits & ~some for some in _kept(marks, digits, form.total)]
    follows, own = upshot(state, conclusions, zip(slots, lost, strict=True))
    choices = _choices(slots, [layout for layout, _ in _layouts(marks, digits, form.total)])
    text += f" That leaves the {low} and {high} {choices}. So {follows}."
    return Reason(text, premises | own, [form.clue, line], form.cells)
