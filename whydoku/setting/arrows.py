"""The arrows and cages that could be drawn on a solution, and how much each would tell a stuck solver."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

from whydoku.deductions.support.arithmetic import plausible_sets
from whydoku.grid.geometry import Board, Cell, Cells, Grid, bits, mask_of

_LONGEST = 4
_SETTLING = 4


def true_arrows(grid: Grid, worth: Sequence[int], free: Board, drawn: Sequence[Cells]) -> Iterator[Cells]:
    """The arrows in free cells whose sums are right, and that neither double back nor cross a drawn one."""
    middles = {_middle(a, b) for arrow in drawn for a, b in pairwise(arrow)}

    def extend(arrow: Cells, left: int) -> Iterator[Cells]:
        if not left and len(arrow) > 2:
            yield arrow
        for cell in grid.around[arrow[-1]] if len(arrow) < _LONGEST else ():
            clear = free >> cell & 1 and _middle(arrow[-1], cell) not in middles
            straight = all(cell != old and cell not in grid.adjacent[old] for old in arrow[:-1])
            if clear and straight and worth[cell] <= left:
                yield from extend((*arrow, cell), left - worth[cell])

    for circle in grid.cells_of(free):
        if worth[circle]:
            yield from extend((circle,), worth[circle])


def _middle(a: Cell, b: Cell) -> tuple[int, int]:
    return a.row + b.row, a.column + b.column


def _sums(options: Sequence[int]) -> int:
    totals = 1
    for some in options:
        totals = reduce(or_, (totals << worth for worth in bits(some)), 0)
    return totals


def _gain(before: Sequence[int], after: Sequence[int]) -> float:
    """The share of each cell's options that go, and more for a cell that is settled."""
    return sum(
        1 - new.bit_count() / old.bit_count() + _SETTLING * (new.bit_count() == 1)
        for old, new in zip(before, after, strict=True)
        if new != old
    )


def arrow_gain(options: Sequence[int]) -> float:
    """How much an arrow would tell. `options` has a bit for each value that each of its cells can take."""
    circle, *shaft = options
    after = [circle & _sums(shaft)]
    for index, some in enumerate(shaft):
        rest = _sums(shaft[:index] + shaft[index + 1 :])
        after.append(mask_of(worth for worth in bits(some) if rest << worth & circle))
    return _gain(options, after)


def cage_gain(options: Sequence[int], total: int) -> float:
    """The same for a cage of living cells."""
    allowed = reduce(or_, plausible_sets(options, total), 0)
    return _gain(options, [some & allowed for some in options])
