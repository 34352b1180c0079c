"""Counting the candidates of every cell, and of every digit in every house, all at once."""

from __future__ import annotations

from typing import NamedTuple

from whydoku.grid.geometry import bits, lowest
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View, per_view


class Batch(NamedTuple):
    """Sets of candidates, of which exactly one each is true, that have the same shape and do not overlap.

    Shifting the whole grid by each offset of that shape counts them all in a few operations.
    """

    shape: int
    offsets: tuple[int, ...]
    firsts: int
    houses: list[Group]
    """Empty if the sets are cells."""
    house_at: dict[int, Group]
    """The house that each candidate is in."""


class Tally(NamedTuple):
    batch: Batch
    empty: int
    """The first bit of each set that has no candidate."""
    singles: int
    """The unplaced candidates that are alone in their set."""


@per_view
def _batches(view: View) -> list[Batch]:
    if not view.digits:
        return []
    firsts = view.of_digit[view.digits[0]]
    width, one_cell = len(view.digits), view.digit_variables[0].mask
    alike: list[tuple[int, list[Group]]] = []
    for house in view.houses:
        shape = (house.mask & firsts) >> lowest(house.mask)
        for other, houses in alike:
            if other == shape and not any(house.board & known.board for known in houses):
                houses.append(house)
                break
        else:
            alike.append((shape, [house]))
    return [Batch(one_cell, tuple(bits(one_cell)), firsts, [], {})] + [
        Batch(
            shape,
            tuple(bits(shape)),
            sum(one_cell << lowest(house.mask) for house in houses),
            houses,
            {cell * width + n: house for house in houses for cell in house.cells for n in range(width)},
        )
        for shape, houses in alike
    ]


@per_state
def tallies(state: State) -> list[Tally]:
    """The cells' tally, then the houses'."""
    possible, unplaced = state.possible & state.view.digit_mask, state.marks
    found = []
    for batch in _batches(state.view):
        once, twice = possible, 0
        for offset in batch.offsets[1:]:
            shifted = possible >> offset
            twice |= once & shifted
            once |= shifted
        once &= batch.firsts
        alone = once ^ once & twice
        found.append(Tally(batch, batch.firsts ^ once, alone * batch.shape & unplaced))
    return found


def house_of(batch: Batch, candidate: int) -> Group:
    """The house of a batch that a candidate is in."""
    return batch.house_at[candidate]
