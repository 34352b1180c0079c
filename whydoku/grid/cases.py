"""Scans that hold in one of a few cases, and argue by which of those are left."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from typing import Any, NamedTuple

from whydoku.grid.geometry import bits, mask_of, union
from whydoku.grid.reasoned import Apart, Point, ReasonedScan, Standing


class Case(NamedTuple):
    """One way for a clue to be as a whole, such as a step of 2, and what each cell can then read."""

    name: Any
    allows: Sequence[Set[int]]


class ByCases(ReasonedScan):
    """A few cells rule out some of its cases, and the cases left limit the other cells."""

    harder = 0.1
    """What it adds to a point's rating to need several cells, or a house."""

    def cases(self, every: frozenset[int]) -> Sequence[Case]:
        """Cases of which one must hold."""
        raise NotImplementedError

    def words(self, cases: Sequence[Case], narrowed: Sequence[int]) -> str:
        """What is left, as sentences that lead to a conclusion about the `narrowed` cells."""
        raise NotImplementedError

    @cached_property
    def _tables(self) -> dict[frozenset[int], tuple[Sequence[Case], list[dict[int, int]]]]:
        return {}

    def _table(self, every: frozenset[int]) -> tuple[Sequence[Case], list[dict[int, int]]]:
        """The cases, and for each cell and number the mask of those that allow it."""
        if every not in self._tables:
            cases = self.cases(every)
            self._tables[every] = (
                cases,
                [
                    {n: mask_of(at for at, case in enumerate(cases) if n in case.allows[cell]) for n in every}
                    for cell in range(len(self.terms))
                ],
            )
        return self._tables[every]

    def points(self, standing: Standing) -> Iterator[Point]:
        cases, allowing = self._table(frozenset(standing.every))
        whole = (1 << len(cases)) - 1
        keeps: dict[int | Apart, int] = {
            cell: union(allowing[cell][n] for n in left) for cell, left in enumerate(standing.left)
        }
        for cells in standing.apart:
            keeps[cells] = mask_of(at for at, case in enumerate(cases) if _has_room(case, cells))
        # The most telling witnesses come last, so that they are the ones that stay.
        witnesses = sorted((w for w in keeps if keeps[w] != whole), key=lambda w: -keeps[w].bit_count())

        def left_by(some: Sequence[int | Apart]) -> int:
            return whole & ~union(~keeps[witness] for witness in some)

        alive, told = left_by(witnesses), set()
        doomed = {allowing[cell][n] for cell, left in enumerate(standing.left) for n in left} if alive else ()
        for target in sorted(mask for mask in doomed if not mask & alive):
            needed = list(witnesses)
            for witness in witnesses:
                if not left_by(rest := [other for other in needed if other != witness]) & target:
                    needed = rest
            if (left := left_by(needed)) in told:
                continue
            told.add(left)
            follows = {at: {n for n in each if each[n] & left} for at, each in enumerate(allowing)}
            follows = {at: some for at, some in follows.items() if not standing.left[at] <= some}
            apart = [each for each in needed if not isinstance(each, int)]
            words = standing.no_repeat(apart) + self.words([cases[at] for at in bits(left)], [*follows])
            yield Point(follows, words, apart, self.harder if apart or len(needed) > 1 else 0)


def _has_room(case: Case, cells: Apart) -> bool:
    """Whether, in a case, these cells are not plainly too many for the numbers that they share."""
    allowed = [case.allows[cell] for cell in cells]
    return all(allowed.count(numbers) <= len(numbers) for numbers in allowed)
