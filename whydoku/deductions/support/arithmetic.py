"""The ways of making a total. It knows numbers but no grid, so every clue and puzzle shares its tables.

The cells' sets of numbers are *packed* into one integer, `width` bits each, the first cell lowest.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from whydoku.grid import clock
from whydoku.grid.geometry import bits, lowest, union

_QUICK = 8
"""A sum of so few cells is surveyed without a look at the clock."""


class Terms:
    """The shape of a sum: its first cell, and the shape of the rest. Get one from `terms_of`."""

    __slots__ = ("ones", "peers", "rest", "size", "unrepeatable", "weight", "width")

    def __init__(self, weights: Sequence[int], peers: Sequence[int], width: int, unrepeatable: int) -> None:
        self.size, self.weight, self.width, self.ones = len(weights), weights[0], width, (1 << width) - 1
        self.unrepeatable = unrepeatable
        self.peers = sum(1 << index * width for index in bits(peers[0]))
        self.rest = terms_of(weights[1:], peers[1:], width, unrepeatable) if self.size > 1 else None

    def pack(self, sets: Sequence[int]) -> int:
        """Each cell's numbers as one integer."""
        packed = 0
        for numbers in reversed(sets):
            packed = packed << self.width | numbers
        return packed

    def unpack(self, packed: int) -> list[int]:
        """The inverse of `pack`."""
        return [packed >> index * self.width & self.ones for index in range(self.size)]

    def after(self, packed: int, number: int) -> int:
        """What the rest can be once the first cell is this number."""
        rest = packed >> self.width
        return rest & ~(self.peers << number) if self.unrepeatable >> number & 1 else rest


@lru_cache(maxsize=4096)
def terms_of(weights: tuple[int, ...], peers: tuple[int, ...], width: int, unrepeatable: int) -> Terms:
    """The shape of a sum. `peers` has, for each cell, a mask of the cells after it that it sees."""
    return Terms(weights, peers, width, unrepeatable)


@lru_cache(maxsize=1 << 15)
def _span(terms: Terms, packed: int) -> tuple[int, int]:
    """Limits on the total, allowing repeats. They cross if a cell has no number."""
    numbers = packed & terms.ones
    if not numbers:
        return 1 << 30, -1 << 30
    low, high = sorted((terms.weight * lowest(numbers), terms.weight * (numbers.bit_length() - 1)))
    least, most = _span(terms.rest, packed >> terms.width) if terms.rest else (0, 0)
    return least + low, most + high


@lru_cache(maxsize=1 << 16)
def _survey(terms: Terms, packed: int, total: int) -> int:
    """The numbers that some way uses, packed, and above them those that some way does without."""
    weight, width, rest = terms.weight, terms.width, terms.rest
    if rest is None:
        number, over = divmod(total, weight)
        bit = 0 if over or number < 0 else packed & 1 << number
        return bit and (terms.ones ^ bit) << width | bit
    if rest.size > _QUICK:
        clock.check()
    least, most = _span(rest, packed >> width)
    found, top, numbers, later = 0, width * rest.size, packed & terms.ones, packed >> width
    while numbers:
        bit = numbers & -numbers
        numbers ^= bit
        needed = total - weight * (bit.bit_length() - 1)
        if least <= needed <= most and (
            more := _survey(rest, later & ~(terms.peers * (bit & terms.unrepeatable)), needed)
        ):
            found |= (more & ~(bit << top)) << width | bit
    return found


def fitting(terms: Terms, packed: int, total: int) -> int:
    """The numbers that some way of making the total uses, packed; 0 if there is no way."""
    return _survey(terms, packed, total) & packed


def essential(terms: Terms, packed: int, total: int) -> int:
    """The numbers that every way of making the total uses somewhere."""
    found = _survey(terms, packed, total)
    return found and terms.ones & ~(found >> terms.width * terms.size)


def ways(terms: Terms, packed: int, total: int) -> Iterator[tuple[int, ...]]:
    """The ways one by one."""
    for number in bits(fitting(terms, packed, total) & terms.ones):
        if terms.rest is None:
            yield (number,)
        else:
            for rest in ways(terms.rest, terms.after(packed, number), total - terms.weight * number):
                yield (number, *rest)


@lru_cache(maxsize=1 << 14)
def extreme(terms: Terms, packed: int, sign: int) -> tuple[int, tuple[int, ...]] | None:
    """The least of `sign` times the sum, with the numbers that give it; None if nothing fits."""
    best = None
    numbers = list(bits(packed & terms.ones))[:: 1 if sign * terms.weight > 0 else -1]
    for number in numbers[: terms.peers.bit_count() + 1]:
        rest = extreme(terms.rest, terms.after(packed, number), sign) if terms.rest else (0, ())
        if rest and (best is None or sign * terms.weight * number + rest[0] < best[0]):
            best = (sign * terms.weight * number + rest[0], (number, *rest[1]))
    return best


@lru_cache(maxsize=1 << 13)
def sets_of(numbers: int, size: int, total: int) -> tuple[int, ...]:
    """The sets of so many different numbers, from these, that make the total."""
    if not size or total < 0 or numbers.bit_count() < size:
        return (0,) if not size and not total else ()
    bit = numbers & -numbers
    rest = numbers ^ bit
    holding = tuple(bit | more for more in sets_of(rest, size - 1, total - lowest(bit)))
    return holding + sets_of(rest, size, total)


def plausible_sets(cells: Sequence[int], total: int) -> list[int]:
    """The sets of these cells' numbers that make the total and leave each cell a number."""
    found = list(sets_of(union(cells), len(cells), total))
    for numbers in cells:
        found = [some for some in found if some & numbers]
    return found
