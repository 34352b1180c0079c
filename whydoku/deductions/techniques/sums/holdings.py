"""Digits that a sum must hold: those that every way uses, and those that a house leaves to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.arithmetic import Terms, essential, fitting
from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.words import a, capital, digit_set, either, listed, say
from whydoku.deductions.techniques.sums import technique
from whydoku.deductions.techniques.sums.bounds import Bounds
from whydoku.deductions.techniques.sums.equations import Equation, added
from whydoku.deductions.techniques.sums.single import effort, sum_step
from whydoku.deductions.techniques.sums.total_text import MOST_LISTED, all_differ, fitted_sets
from whydoku.deductions.techniques.sums.totals import (
    MOST_OPEN,
    MOST_TANGLED,
    Standing,
    Total,
    drawn_totals,
    peers,
)
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, Cell, bits, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view

_MOST_WAYS = 2000
MOST_HELD = 10
_TANGLE = 0.5
"""Added for a long sum whose digits may repeat, so that a naked triple among them comes first."""


@per_view
def digit_totals(view: View) -> list[Total]:
    """The drawn totals of two or more cells that add up digits."""
    return [total for total in drawn_totals(view) if total.slots[0].plain and len(total.slots) > 1]


def has_digit_totals(view: View) -> bool:
    """Whether there are any `digit_totals`."""
    return bool(digit_totals(view))


def spread(terms: Terms, cells: Iterable[int], board: Board) -> int:
    """The number 0 in those of a sum's cells that are on a board, packed. Shift it to get any other."""
    return terms.pack([board >> cell & 1 for cell in cells])


def options(
    equation: Equation,
    sets: list[int],
    allows: Callable[[tuple[int, ...]], bool] = lambda _: True,
    owed: Sequence[int] = (),
) -> str:
    """The allowed ways of filling the open cells, or their sets of digits; empty if there are many.

    Sets will do if they have none of the numbers that are `owed`.
    """
    every = list(islice(equation.each(sets), _MOST_WAYS))
    found = list(filter(allows, every))
    alike = list(dict.fromkeys(map(mask_of, found))) if all_differ(equation) else []
    suffice = not any(some & numbers for some in alike for numbers in owed)
    if len(every) == _MOST_WAYS:
        return ""
    if 0 < len(alike) <= MOST_LISTED and (suffice or len(found) > MOST_LISTED):
        return either(map(added, alike)) + " to fit to the marks" * (not suffice)
    if len(found) <= MOST_LISTED:
        return either(map(equation.filled, found)) + ", in that order" * bool(alike)
    unordered = sorted(set(map(equation.in_any_order, found)))
    return f"{either(unordered)} to fit to the marks" * (len(unordered) <= MOST_LISTED + 2)


class Holding(NamedTuple):
    """Some open cells of a sum hold at `least` so many of the digits in each of some masks."""

    inside: Sequence[int]
    wanted: Sequence[int]
    least: int = 1

    def short(self, sets: Sequence[int]) -> list[list[int]]:
        """The cells' numbers in each way of holding too few."""
        return [
            [some & ~few if at in self.inside and at not in spared else some for at, some in enumerate(sets)]
            for few in self.wanted
            for spared in combinations(self.inside, self.least - 1)
        ]


def _by_bound(equation: Equation, holding: Holding) -> tuple[list[int], str] | None:
    """The marks by which a sum that held too few would pass its total, and the sentence for that."""
    if holding.least > 1 and len({equation.weights[at] for at in holding.inside}) > 1:
        return None
    for bounds in (Bounds(equation, 1), Bounds(equation, -1)):
        if bounds.exceeded(holding.short(equation.left)):
            break
    else:
        return None
    sets = equation.relaxed(lambda trial: bounds.exceeded(holding.short(trial)))
    return sets, bounds.limits(holding.short(sets), holding.inside)


def including(equation: Equation, holding: Holding, what: str) -> tuple[Reason, list[Cell]]:
    """Why some open cells include something, by their few ways or else by a bound; and which cells."""
    terms, groups, otherwise = equation.terms, equation.apart(), ""

    def holds(trial: list[int]) -> bool:
        return not any(fitting(terms, terms.pack(some), equation.target) for some in holding.short(trial))

    def few_ways(sets: list[int]) -> str:
        kept = fitted_sets(equation, sets) if all_differ(equation) else []
        others = [some for at, some in enumerate(sets) if at not in holding.inside]

        def shows(digits: int) -> bool:
            """Whether the other cells cannot take enough of these digits."""
            taken = min((digits & union(others)).bit_count(), sum(bool(digits & some) for some in others))
            return digits.bit_count() - taken >= holding.least

        if 0 < len(kept) <= MOST_LISTED and all(shows(some & few) for some in kept for few in holding.wanted):
            return either(map(added, kept))
        found = list(islice(equation.each(sets), MOST_LISTED + 1))
        ordered = either(map(equation.filled, found)) + ", in that order" * all_differ(equation)
        return ordered if len(found) <= MOST_LISTED else ""

    sets = equation.relaxed(holds)
    if not (left := few_ways(sets)):
        if bound := _by_bound(equation, holding):
            sets, otherwise = bound
        elif left := few_ways(equation.left):
            sets = equation.relaxed(lambda trial: few_ways(trial) == left and holds(trial))
    cells = [equation.cells[at] for at in holding.inside if sets[at] & union(holding.wanted)]
    marks, who = equation.marks(sets), "they" if len(cells) == len(sets) else listed(cells)
    if otherwise:
        text = f" {capital(marks)}." * bool(marks) + f" {capital(who)} include {what}, or else {otherwise}."
    else:
        left = left or _held_sets(equation, sets, cells)
        middle = f" {equation.leaves(sets, left)}." if left else f" {capital(marks)}." * bool(marks)
        text = f"{middle} So {who} include {what}."
    return equation.finished(Reason(equation.opening(groups) + text, equation.cite(sets), groups)), cells


def _held_sets(equation: Equation, sets: list[int], cells: Sequence[Cell]) -> str:
    """The few sets of digits that just the cells in question can hold."""
    every = list(islice(equation.each(sets), _MOST_WAYS))
    places = [equation.cells.index(cell) for cell in cells]
    held = sorted({tuple(sorted(way[at] for at in places)) for way in every})
    if len(every) == _MOST_WAYS or len(held) > MOST_HELD:
        return ""
    if len(cells) < len(sets):  # as sums, they would seem to miss the total
        return f"{either(digit_set(some, repeats=True) for some in held)} for {listed(cells)}"
    return either("+".join(map(str, some)) for some in held)


def _required(total: Total, now: Standing) -> list[tuple[Board, int]]:
    """Places that always hold some digits, each with the candidates that see all of them."""
    terms, sets = now.terms, now.terms.unpack(now.left)
    found: dict[Board, int] = {}
    for digit in bits(essential(terms, now.left, total.total)):
        if 1 << digit in sets:
            continue
        places = mask_of(cell for cell, some in zip(total.cells, sets, strict=True) if some >> digit & 1)
        for part, mask in total.watchers.items():
            if (total.is_set and places & ~part) or (places & part).bit_count() < 2:
                continue
            if not fitting(terms, now.left & ~(spread(terms, total.cells, part) << digit), total.total):
                found[places & part] = found.get(places & part, 0) | mask & total.view.of_digit[digit]
    return list(found.items())


def required_in(state: State, totals: Iterable[Total], rating: float) -> Iterator[Step]:
    """The steps of `required-digit` on these totals."""
    marks = state.marks
    for total in totals:
        now = total.standing(state.known)
        for places, mask in total.worked_out(_required, now) if now.open > 1 else ():
            if struck := mask & marks:
                tangled = now.open > MOST_TANGLED and not total.is_set
                harder = total.reach + effort(now) / 2 + _TANGLE * tangled
                yield sum_step(state, struck, rating + harder, _always_holds, total, places)


@technique("required-digit", 2.7, quick=2, when=has_digit_totals)
def required_digit(state: State) -> Iterator[Step]:
    """If every way of making a total has some digit, a cell that sees all its places there is not that."""
    return required_in(state, digit_totals(state.view), 2.7)


def _always_holds(state: State, conclusions: Facts, total: Total, places: Board) -> Reason:
    view, equation = state.view, Equation(state, total)
    struck = view.cells_in(conclusions)
    digits = digits_in(view, conclusions)
    seen = mask_of(equation.cells)
    for cell in struck:
        seen &= peers(view)[cell]

    inside = [at for at, cell in enumerate(equation.cells) if seen >> cell & 1]
    holding = Holding(inside, [1 << digit for digit in digits])
    reason, where = including(equation, holding, listed(map(a, digits)))
    sight = [group.clue for cell in struck for group in covering(view, cell, mask_of(where))]
    them = "both" if len(where) == 2 else "them all"
    text = f"{reason.text} Seeing {them}, {say(view, conclusions)}."
    return reason._replace(text=text, clues=[*reason.clues, *sight])


def covering(view: View, cell: int, board: Board) -> list[Group]:
    """A few groups through which a cell sees all of a board."""
    found = []
    while board:
        found.append(best := max(view.groups_at[cell], key=lambda group: (group.board & board).bit_count()))
        board &= ~best.board
    return found


def _holding(terms: Terms, packed: int, total: int, there: int, digit: int) -> int:
    """The packed numbers of the ways that have a digit in one of the cells marked in `there`."""
    kept = 0
    for shift in bits(packed >> digit & there):
        kept |= fitting(terms, packed & ~(terms.ones << shift) | 1 << shift + digit, total)
    return kept


def locked_in(state: State, totals: Iterable[Total], rating: float) -> Iterator[Step]:
    """The steps of `digit-locked-in-sum` on these totals."""
    view, possible = state.view, state.possible
    for total in totals:
        now = total.standing(state.known)
        for house in total.houses if 1 < now.open <= MOST_OPEN and now.fits else ():
            elsewhere = possible & house.mask & ~total.scope | state.placed & house.mask
            for digit, everywhere in view.of_digit.items():
                if elsewhere & everywhere:
                    continue
                there = spread(now.terms, total.cells, house.board)
                if 1 << digit in now.terms.unpack(now.left & there * now.terms.ones):
                    continue
                kept = _holding(now.terms, now.left, total.total, there, digit)
                if kept and now.fits & ~kept:
                    found, harder = total.facts(state.known, now.left, kept), total.reach + effort(now) / 2
                    yield sum_step(state, found, rating + harder, _left_to, total, house, digit)


@technique("digit-locked-in-sum", 3.0, quick=2, when=has_digit_totals)
def digit_locked_in_sum(state: State) -> Iterator[Step]:
    """If all a house's places for a digit are in one cage or arrow, only the ways with that digit remain."""
    return locked_in(state, digit_totals(state.view), 3.0)


def _left_to(state: State, conclusions: Facts, total: Total, house: Group, digit: int) -> Reason:
    view, equation = state.view, Equation(state, total)
    terms, owed = equation.terms, equation.owed(conclusions)
    there, barred = spread(terms, equation.cells, house.board), terms.pack(owed)

    def kept(sets: list[int]) -> int:
        return _holding(terms, terms.pack(sets), equation.target, there, digit)

    sets, groups = equation.relaxed(lambda sets: not kept(sets) & barred), equation.apart()
    inside = [index for index, cell in enumerate(equation.cells) if house.board >> cell & 1]
    where = [equation.cells[index] for index in inside if sets[index] >> digit & 1]
    follows, own = equation.upshot(conclusions, terms.unpack(kept(sets)))
    marks = equation.marks(sets)
    left = options(equation, sets, lambda way: any(way[index] == digit for index in inside), owed)
    text = f"{equation.opening(groups)} The {digit} of {house.clue.noun} is in {either(where)}"
    text += f", and {marks}" * bool(marks) + f", which leaves {left}" * bool(left)
    so = "So" if left else f"In every way of making it with {a(digit)} there,"
    elsewhere = house.mask & view.of_digit[digit] & ~total.scope
    premises = equation.cite(sets) | own | elsewhere
    return equation.finished(Reason(f"{text}. {so} {follows}.", premises, [house.clue, *groups], house.cells))
