"""How many of some cells hold certain numbers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.forms import Scan
from whydoku.grid.geometry import bits, mask_of, union
from whydoku.grid.lists import is_run, listed, plural
from whydoku.grid.reasoned import BROKEN, Apart, Point, Reasoned, Standing
from whydoku.grid.terms import Term

_FEW = 3
"""More quotas than this are taken together only if they are all that there are."""


class Quota(NamedTuple):
    """From `least` to `most` cells hold one of `numbers`."""

    numbers: frozenset[int]
    least: int
    most: int
    called: str
    """What such a cell is: "3", "low"."""

    @classmethod
    def of(cls, number: int, least: int, most: int) -> Quota:
        """For one number."""
        return cls(frozenset({number}), least, most, str(number))

    def scan(self, terms: Sequence[Term], *, or_none: bool = False) -> Scan:
        """It as a condition on some terms."""
        numbers, least, most, _ = self
        enough = least if most >= len(terms) else most + 1

        def advance(count: int, _: int, reading: int) -> int | None:
            count = min(count + (reading in numbers), enough)
            return count if count <= most else None

        return Scan(
            terms, advance, "", start=0, accepts=lambda count: count >= least or (or_none and not count)
        )


@lru_cache(maxsize=1 << 14)
def _covered(places: int, groups: tuple[int, ...], most: int) -> tuple[int, ...] | None:
    """The indexes of at most so many groups that hold all the places."""
    rest, strangers = places, 0
    while rest:
        first = rest & -rest
        rest &= ~union(group for group in groups if group & first)
        strangers += 1
    if not places or strangers > most:
        return None if places else ()
    for index, group in enumerate(groups):
        if group & places & -places and (more := _covered(places & ~group, groups, most - 1)) is not None:
            return index, *more
    return None


def cover(standing: Standing, places: Sequence[int], most: int) -> list[Apart] | None:
    """At most so many groups and lone cells that hold all these places. Each holds a digit once at most."""
    if len(places) <= most:
        return [(at,) for at in places]
    board = mask_of(places)
    groups, cells = _widest(board, (*standing.apart,))
    found = _covered(board, groups, most)
    return None if found is None else [cells[at] for at in found]


@lru_cache(maxsize=1 << 12)
def _widest(places: int, apart: tuple[Apart, ...]) -> tuple[tuple[int, ...], list[Apart]]:
    """The groups and lone cells whose places no other has too, largest first: those places, and its cells."""
    parts = {some: cells for cells in apart if (some := mask_of(cells) & places).bit_count() > 1}
    parts |= {1 << at: (at,) for at in bits(places & ~union(parts))}
    widest: list[int] = []
    for part in sorted(parts, key=lambda part: (-part.bit_count(), part)):
        if all(part & ~other for other in widest):
            widest.append(part)
    return tuple(widest), [parts[part] for part in widest]


def cover_named(form: Reasoned, standing: Standing, parts: Sequence[Apart]) -> str:
    """A cover, for a sentence: "box 6, rows 1 and 3, and r7c6"."""
    numbered, others = dict[str, list[int]](), []
    for noun in sorted(standing.apart.get(part) or form.named(part) for part in parts):
        shape, _, number = noun.partition(" ")
        if number.isdigit():
            numbered.setdefault(shape, []).append(int(number))
        else:
            others.append(noun)
    said = [
        f"{plural(shape) if some[1:] else shape} "
        + (f"{min(some)} to {max(some)}" if is_run(sorted(some)) else listed(sorted(some)))
        for shape, some in numbered.items()
    ]
    every = [*said, *others]
    return ", and ".join([", ".join(every[:-1]), every[-1]]) if len(parts) > len(every) > 1 else listed(every)


def quota_points(
    form: Reasoned, standing: Standing, cells: Iterable[int], quota: Quota, because: str = ""
) -> Iterator[Point]:
    """What one quota on some of a form's cells shows. `because` goes before each point's own words."""
    left, (numbers, least, most, called) = standing.left, quota
    places = [at for at in cells if left[at] & numbers]
    sure = [at for at in places if left[at] <= numbers]
    if len(sure) > most:
        yield Point(BROKEN, f"{because}That makes too many cells {called}.")
    elif len(sure) == most < len(places):
        words = f"No other cell can be {called} too." if most else ""
        yield Point({at: left[at] - numbers for at in places if at not in sure}, f"{because}{words}".strip())
    if len(places) < least:
        few = f"Only {form.named(places)}" if places else "No cell"
        short = ", which is too few" if places else f", though {'one' if least == 1 else least} must"
        yield Point(BROKEN, f"{because}{few} can be {called}{short}.")
    elif len(places) == least > len(sure):
        yield Point(dict.fromkeys(places, numbers), f"{because}Only {form.named(places)} can be {called}.")
    elif len(sure) < least and len(numbers) == 1 and standing.apart:
        yield from _spread(form, standing, places, quota, because)


def _spread(
    form: Reasoned, standing: Standing, places: list[int], quota: Quota, because: str
) -> Iterator[Point]:
    """A digit that is needed so many times, where no house holds it twice."""
    (number,) = quota.numbers
    if quota.least == 1:
        if len(places) <= _FEW or standing.together(places):
            words = f"{because}Its {number} is in {form.named(places, 'or')}."
            yield Point({}, words, harder=0.5, one_of=[(number, places)])
    elif parts := cover(standing, places, quota.least - 1) or cover(standing, places, quota.least):
        groups = [part for part in parts if len(part) > 1]
        words = f"{because}Its {number}s can only be in {cover_named(form, standing, parts)}"
        if len(parts) < quota.least:
            yield Point(BROKEN, f"{words}, with room for only {len(parts)}.", groups, 0.5)
            return
        # A cell in two of them would serve both, and leave the others too few.
        lone = [at for at in places if sum(at in part for part in parts) == 1]
        homes = [[at for at in part if at in lone] for part in parts]
        follows = {at: standing.left[at] - quota.numbers for at in places if at not in lone}
        words += ", so each has one" + ", and none is where two of them meet" * bool(follows)
        if not all(homes):
            yield Point(BROKEN, f"{words}, which cannot be done.", groups, 0.8)
            return
        follows |= {home[0]: quota.numbers for home in homes if len(home) == 1}
        one_of = [(number, home) for home in homes if len(home) > 1]
        in_short = f"a cell that sees all the places in one of those is not {number}"
        yield Point(follows, f"{words}.", groups, 0.8, one_of, in_short)


class Quotas(Reasoned):
    """Some cells meet several quotas."""

    def __init__(self, terms: Iterable[Term], quotas: Sequence[Quota], says: str) -> None:
        counted = tuple(terms)
        super().__init__(counted, [quota.scan(counted) for quota in quotas], says)
        self.quotas = quotas
        needed = [quota for quota in quotas if quota.least]
        sizes = sorted({*range(2, _FEW + 1), max(2, len(needed))})
        self._rivals = [
            (some, numbers)
            for size in sizes
            for some in combinations(needed, size)
            for numbers in [frozenset[int]().union(*(quota.numbers for quota in some))]
            if len(numbers) == sum(len(quota.numbers) for quota in some)
        ]

    def points(self, standing: Standing) -> Iterator[Point]:
        left = standing.left
        for quota in self.quotas:
            yield from quota_points(self, standing, range(len(left)), quota)
        for some, numbers in self._rivals:
            places = [at for at, options in enumerate(left) if options & numbers]
            need = sum(quota.least for quota in some)
            if len(places) < need or (len(places) == need and any(left[at] - numbers for at in places)):
                words = f"It takes {need} cells to be {listed(quota.called for quota in some)}, and "
                words += f"only {self.named(places)} can be any of those." if places else "none can."
                yield Point(
                    dict.fromkeys(places, numbers) if len(places) == need else BROKEN, words, harder=0.3
                )
