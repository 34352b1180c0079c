"""Cells among which each value is there as many times as itself."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from whydoku.grid.geometry import Cells
from whydoku.grid.lists import either
from whydoku.grid.quotas import Quota, cover, cover_named, quota_points
from whydoku.grid.reasoned import BROKEN, Point, Reasoned, Standing
from whydoku.grid.terms import value

_MOST_LISTED = 6


@lru_cache(maxsize=4096)
def _sets(digits: tuple[int, ...], total: int) -> list[frozenset[int]]:
    if total <= 0 or sum(digits) < total:
        return [] if total else [frozenset()]
    return _sets(digits[:-1], total) + [
        some | {digits[-1]} for some in _sets(digits[:-1], total - digits[-1])
    ]


class SelfCounting(Reasoned):
    """Each value among the cells is there as many times as itself. If there may be `more` cells, at most."""

    def __init__(self, cells: Cells, numbers: Iterable[int], *, more: bool) -> None:
        terms, self.more = [*map(value, cells)], more
        parts = [Quota.of(n, 0 if more else max(n, 0), max(n, 0)).scan(terms, or_none=True) for n in numbers]
        super().__init__(terms, parts, "holds each of its values as often as itself")

    def points(self, standing: Standing) -> Iterator[Point]:
        left, cells = standing.left, range(len(self.terms))
        held = sorted(frozenset[int]().union(*left))
        for number in held:
            places = [at for at in cells if number in left[at]]
            without = {at: left[at] - {number} or {*standing.every} - {number} for at in places}
            none = f"no circle is {number}"
            if number < 1:
                yield Point(without, "A circle counts itself.", in_short=none)
                continue
            if not self.more and (parts := cover(standing, places, number - 1)) is not None:
                where = cover_named(self, standing, parts)
                words = f"Its {number}s could only be in {where}, with room for {len(parts)}."
                yield Point(without, words, [part for part in parts if len(part) > 1], 0.2, in_short=none)
            if {number} in left:
                yield from quota_points(
                    self, standing, cells, Quota.of(number, number * (not self.more), number)
                )
        if not self.more:
            yield from self._by_sum(standing, tuple(number for number in held if number > 0))

    def _by_sum(self, standing: Standing, held: tuple[int, ...]) -> Iterator[Point]:
        left, size = standing.left, len(self.terms)
        sets = [some for some in _sets(held, size) if all(some & each for each in set(left))]
        rule = f"It has {size} circles, so its different values sum to {size}"
        if not sets:
            yield Point(BROKEN, f"{rule}, which cannot be done.", harder=0.4)
            return
        used, needed = frozenset[int]().union(*sets), frozenset.intersection(*sets)
        few = len(sets) <= _MOST_LISTED
        rule += f": {either('+'.join(map(str, sorted(some))) for some in sets)}. " if few else ". "
        harder = 0.4 if few else 0.9
        if unused := [number for number in held if number not in used]:
            words = rule.strip() if few else f"{rule}No such set has {either(unused)}."
            in_short = f"no circle is {either(unused)}"
            yield Point(dict.fromkeys(range(size), used), words, harder=harder, in_short=in_short)
        for number in sorted(needed):
            because = rule + f"Every such set has {number}. " * (not few)
            for point in quota_points(self, standing, range(size), Quota.of(number, number, number), because):
                yield point._replace(harder=point.harder + harder)
