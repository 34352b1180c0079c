"""Sets of different digits, and how they fit some cells."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations


@lru_cache(maxsize=4096)
def sets_making(digits: frozenset[int], size: int, total: int) -> list[frozenset[int]]:
    """Each set of so many of these digits that has this sum."""
    return [frozenset(some) for some in combinations(sorted(digits), size) if sum(some) == total]


def filled_with(cells: Sequence[frozenset[int]], digits: frozenset[int]) -> list[frozenset[int]] | None:
    """What cells can be if they hold just these digits, one each, going by hidden singles."""
    left = [options & digits for options in cells]
    for number in digits:
        places = [at for at, options in enumerate(left) if number in options]
        if not places:
            return None
        if len(places) == 1:
            left[places[0]] = frozenset({number})
    return left if all(left) else None
