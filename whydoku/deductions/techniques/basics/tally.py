"""Counting the candidates of every cell, and of every digit in every house, all at once."""

from __future__ import annotations

from typing import NamedTuple

from whydoku.deductions.support.houses import is_line
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.words import a, capital
from whydoku.grid.geometry import bits, highest_first, lowest, mask_of, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View, per_view


class Demand(NamedTuple):
    """A house's need of one digit."""

    house: Group
    digit: int
    places: int
    in_sight: int
    """The digit's candidates outside the house that see some of those places."""
    words: str


class Batch(NamedTuple):
    """Sets of candidates, of which exactly one each is true, that have the same shape and do not overlap.

    Shifting the whole grid by each offset of that shape counts them all in a few operations.
    """

    shape: int
    within: tuple[int, ...]
    across: tuple[int, ...]
    """The shape is some equal parts: the offsets within one, and from the first to the others, less 0."""
    firsts: int
    houses: list[Group]
    """Empty if the sets are cells."""
    of_lines: bool
    demands: Memory[int, Demand]
    """For each candidate in those houses, what it would meet."""

    def twos(self, marks: int) -> int:
        """The marks that are in a set with just one other."""
        once, twice, thrice = marks, 0, 0
        for offsets in self.within, self.across:
            ones, twos, threes = once, twice, thrice
            for offset in offsets:
                one, two = ones >> offset, twos >> offset
                thrice |= threes >> offset | twice & one | once & two
                twice |= two | once & one
                once |= one
        return ((twice ^ thrice) & self.firsts) * self.shape & marks


Tally = tuple[Batch, int, int]
"""A batch, the first bit of each of its sets that has no candidate, and the unplaced candidates that are
alone in their set."""


def _demands(view: View, houses: list[Group]) -> Memory[int, Demand]:
    def for_all_places(candidate: int) -> Demand:
        house = next(house for house in houses if house.mask >> candidate & 1)
        demand = _demand(view, house, view.option_of[candidate])
        demands.update(dict.fromkeys(highest_first(demand.places), demand))
        return demand

    demands = Memory(view.size + 1, for_all_places)
    return demands


def _demand(view: View, house: Group, digit: int) -> Demand:
    places = house.mask & view.of_digit[digit]
    in_sight = union(view.conflicts[place] for place in highest_first(places)) & ~house.mask
    return Demand(house, digit, places, in_sight, f"{capital(house.clue.noun)} needs {a(digit)}")


def _parts(shape: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A shape as the equal parts that take the fewest shifts: three threes take four, not eight."""
    offsets, count = tuple(bits(shape)), shape.bit_count()
    cuts = [(offsets[:size], offsets[::size]) for size in range(count, 0, -1) if not count % size]
    exact = [
        (within[1:], across[1:]) for within, across in cuts if mask_of(within) * mask_of(across) == shape
    ]
    return min(exact, key=lambda cut: len(cut[0]) + len(cut[1]))


@per_view
def batches(view: View) -> list[Batch]:
    """The cells, then the houses."""
    if not view.digits:
        return []
    firsts, one_cell = view.of_digit[view.digits[0]], view.digit_variables[0].mask
    alike: list[tuple[int, list[Group]]] = []
    for house in view.houses:
        shape = (house.mask & firsts) >> lowest(house.mask)
        for other, houses in alike:
            if other == shape and not any(house.board & known.board for known in houses):
                houses.append(house)
                break
        else:
            alike.append((shape, [house]))
    return [Batch(one_cell, *_parts(one_cell), firsts, [], False, Memory(0))] + [
        Batch(
            shape,
            *_parts(shape),
            sum(one_cell << lowest(house.mask) for house in houses),
            houses,
            is_line(houses[0].clue),
            _demands(view, houses),
        )
        for shape, houses in alike
    ]


@per_state
def tallies(state: State) -> list[Tally]:
    """The cells' tally, then the houses'."""
    possible, unplaced = state.possible & state.view.digit_mask, state.marks
    found = []
    for batch in batches(state.view):
        shape, within, across, firsts, _, _, _ = batch
        once, twice = possible, 0
        for offset in within:
            twice |= once & (shifted := possible >> offset)
            once |= shifted
        ones, twos = once, twice
        for offset in across:
            twice |= once & (shifted := ones >> offset) | twos >> offset
            once |= shifted
        once &= firsts
        found.append((batch, firsts ^ once, (once ^ once & twice) * shape & unplaced))
    return found
