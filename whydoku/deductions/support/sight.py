"""What some candidates all see."""

from __future__ import annotations

from whydoku.deductions.support.memory import Memory
from whydoku.grid.view import View, per_view


@per_view
def sights(view: View) -> Memory[int, int]:
    """`sight` as a table, for hot loops."""

    def work_out(candidates: int) -> int:
        seen = view.digit_mask
        while candidates and seen:
            last = candidates.bit_length() - 1
            seen &= view.conflicts[last]
            candidates ^= 1 << last
        return seen

    return Memory(1 << 14, work_out)


def sight(view: View, candidates: int) -> int:
    """The candidates that are ruled out if any one of these is true."""
    return sights(view)[candidates]
