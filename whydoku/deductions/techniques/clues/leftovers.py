"""The law of leftovers: take whole regions out of whole lines, and compare what is left on each side."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.houses import LINES, house_shape, houses_named
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.words import either, listed, say
from whydoku.deductions.techniques.clues import technique
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, bits, lowest
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view

_MOST_LEFT_OVER = 5


class Balance(NamedTuple):
    """Some lines, and the regions that lie mostly in them."""

    lines: list[Group]
    regions: list[Group]
    innies: Board
    outies: Board
    inside: int
    """The digit candidates of the innies."""
    outside: int

    @property
    def clues(self) -> list[Clue]:
        return [house.clue for house in (*self.lines, *self.regions)]

    @property
    def compared(self) -> str:
        """The lines against the regions, as the start of a sentence."""
        lines = houses_named((line.clue for line in self.lines), in_a_run=True)
        return f"Compare {lines} with {houses_named(house.clue for house in self.regions)}"


@per_view
def _balances(view: View) -> list[Balance]:
    found: dict[tuple[Board, Board], Balance] = {}
    kinds = [[house for house in view.houses if house_shape(house.clue) == shape] for shape in ("region", "")]
    for size in range(1, len(view.digits)) if any(kinds) else ():
        for shape in LINES:
            every = [house for house in view.houses if house_shape(house.clue) == shape]
            for lines in (every[at : at + size] for at in range(len(every) - size + 1)):
                for balance in filter(None, (_balance(view, lines, houses) for houses in kinds)):
                    sides = sorted((balance.innies, balance.outies))
                    found.setdefault((sides[0], sides[1]), balance)
    return list(found.values())


def _balance(view: View, lines: list[Group], houses: list[Group]) -> Balance | None:
    area, covered, regions = sum(line.board for line in lines), 0, []
    for house in houses:
        if 2 * (house.board & area).bit_count() > len(house.cells) and not house.board & covered:
            regions.append(house)
            covered |= house.board
    innies, outies = area & ~covered, covered & ~area
    matched = len(regions) == len(lines) and 0 < innies.bit_count() <= _MOST_LEFT_OVER
    if matched or (regions and len(regions) == len(lines) - 1 and not outies):
        return Balance(
            lines, regions, innies, outies, view.in_cells(bits(innies)), view.in_cells(bits(outies))
        )
    return None


def _forced(state: State, places: int) -> Facts:
    """What follows if one of these candidates is true."""
    view = state.view
    if places.bit_count() == 1:
        return places << view.size
    return state.marks & sight(view, places) if places else 0


def _cells(view: View, mask: int) -> str:
    return listed(view.cells_in(mask))


def _must_hold(state: State, conclusions: Facts, opening: str, side: int, digit: int) -> Reason:
    """The reason for what follows from a digit being somewhere on one side."""
    view = state.view
    everywhere = side & view.of_digit[digit]
    places = view.cells_in(everywhere & state.possible)
    struck = view.cells_in(conclusions & view.all)
    groups = [group.clue for cell in struck for place in places if (group := view.shared(cell, place))]
    text = f"{opening} There the {digit} fits only in {either(places)}, so {say(view, conclusions)}."
    return Reason(text, state.gone(everywhere), groups)


@technique("law-of-leftovers", 3.5, quick=2, when=lambda view: any(b.outies for b in _balances(view)))
def law_of_leftovers(state: State) -> Iterator[Step]:
    """Some lines hold each digit as often as the same number of regions do. So the cells in the lines alone
    hold the same digits as the cells in the regions alone."""
    possible, placed = state.possible, state.placed
    for balance in _balances(state.view):
        both = ((balance.inside, balance.outside), (balance.outside, balance.inside))
        for one, other in both if balance.outies else ():
            missing, cost = 0, balance.innies.bit_count()
            for digit, everywhere in state.view.of_digit.items():
                if not possible & one & everywhere:
                    missing |= possible & other & everywhere
                elif placed & one & everywhere and not placed & other & everywhere:
                    found = _forced(state, possible & other & everywhere)
                    yield Step(found, _mirrored, balance, one, digit, cost=cost)
            if missing:
                yield Step(missing, _missing, balance, one, cost=cost)


def _same_digits(view: View, balance: Balance) -> str:
    sides = f"{_cells(view, balance.inside)} must match {_cells(view, balance.outside)}"
    return f"{balance.compared}: the digits of {sides}."


def _missing(state: State, conclusions: Facts, balance: Balance, side: int) -> Reason:
    view = state.view
    digits = digits_in(view, conclusions)
    lacks = f"The {'first' if side == balance.inside else 'second'} set has no room for {either(digits)}"
    text = f"{_same_digits(view, balance)} {lacks}, so {say(view, conclusions)}."
    premises = side & sum(view.of_digit[digit] for digit in digits)
    return Reason(text, premises, balance.clues, view.cells_in(balance.inside | balance.outside))


def _mirrored(state: State, conclusions: Facts, balance: Balance, side: int, digit: int) -> Reason:
    view, both = state.view, balance.inside | balance.outside
    held = lowest(state.placed & side & view.of_digit[digit])
    opening = f"{_same_digits(view, balance)} {view.cell_of(held)} is {digit}, so the other set has one too."
    reason = _must_hold(state, conclusions, opening, both ^ side, digit)
    premises = reason.premises | 1 << held + view.size
    return Reason(reason.text, premises, [*balance.clues, *reason.clues], view.cells_in(both))


@technique("hidden-region", 3.3, quick=1, when=lambda view: any(not b.outies for b in _balances(view)))
def hidden_region(state: State) -> Iterator[Step]:
    """If some lines hold one region fewer than their number, their other cells hold each digit once too."""
    view, possible = state.view, state.possible
    for balance in _balances(view):
        for digit, everywhere in view.of_digit.items() if not balance.outies else ():
            places = possible & balance.inside & everywhere
            if held := state.placed & places:
                if struck := places ^ held & -held:
                    yield Step(struck, _taken, balance, lowest(held))
            elif places.bit_count() < 4 and (found := _forced(state, places)):
                yield Step(found, _needed, balance, digit, rating=3.3 + 0.5 * (places.bit_count() > 1))


def _a_region(view: View, balance: Balance) -> str:
    return f"{balance.compared}: the cells left over, {_cells(view, balance.inside)}, hold each digit once."


def _taken(state: State, conclusions: Facts, balance: Balance, held: int) -> Reason:
    view = state.view
    placed = f"{view.cell_of(held)} is {view.option_of[held]}"
    text = f"{_a_region(view, balance)} {placed}, so {say(view, conclusions)}."
    return Reason(text, 1 << held + view.size, balance.clues, view.cells_in(balance.inside))


def _needed(state: State, conclusions: Facts, balance: Balance, digit: int) -> Reason:
    view = state.view
    reason = _must_hold(state, conclusions, _a_region(view, balance), balance.inside, digit)
    return reason._replace(clues=[*balance.clues, *reason.clues], cells=view.cells_in(balance.inside))
