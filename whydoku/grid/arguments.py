"""Forms that can argue in their own words, where the general techniques would only list their fillings.

Cells go by their index among the form's terms.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import Any, NamedTuple

from whydoku.grid.forms import Scan
from whydoku.grid.geometry import bits, mask_of, union

Apart = tuple[int, ...]
"""Cells that share a house or a cage, and so read different numbers."""


class Marks(NamedTuple):
    """How a form's cells stand."""

    left: Sequence[frozenset[int]]
    every: frozenset[int]
    """What a cell can read before anything is known."""
    apart: Sequence[Apart]


class Argument(NamedTuple):
    """If some cells are among `given`, and those in `apart` differ, then others are among `follows`.

    A step states the form's rule and what is given, then the sentences in `words`, then what follows.
    """

    given: Mapping[int, Set[int]]
    follows: Mapping[int, Set[int]]
    words: str
    apart: Sequence[Apart] = ()


class Argued(Scan):
    """A scan with arguments of its own. Whatever they miss is still found from its fillings."""

    def arguments(self, marks: Marks) -> Iterator[Argument]:
        """What can be said of these marks. An argument that shows nothing new is passed over."""
        raise NotImplementedError


class Case(NamedTuple):
    """One way for a clue to be as a whole, such as a step of 2, and what each cell can then read."""

    name: Any
    allows: Sequence[Set[int]]


class ByCases(Argued):
    """A few cells rule out some of its cases, and the cases left limit the other cells."""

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

    def arguments(self, marks: Marks) -> Iterator[Argument]:
        cases, allowing = self._table(marks.every)
        whole = (1 << len(cases)) - 1
        keeps: dict[int | Apart, int] = {
            cell: union(allowing[cell][n] for n in left) for cell, left in enumerate(marks.left)
        }
        for cells in marks.apart:
            keeps[cells] = mask_of(at for at, case in enumerate(cases) if _has_room(case, cells))
        # The most telling witnesses come last, so that they are the ones that stay.
        witnesses = sorted((w for w in keeps if keeps[w] != whole), key=lambda w: -keeps[w].bit_count())

        def left_by(some: Sequence[int | Apart]) -> int:
            return whole & ~union(~keeps[witness] for witness in some)

        alive, told = left_by(witnesses), set()
        doomed = {allowing[cell][n] for cell, left in enumerate(marks.left) for n in left} if alive else ()
        for target in sorted(mask for mask in doomed if not mask & alive):
            needed = list(witnesses)
            for witness in witnesses:
                if not left_by(rest := [other for other in needed if other != witness]) & target:
                    needed = rest
            if (left := left_by(needed)) in told:
                continue
            told.add(left)
            follows = {at: {n for n in each if each[n] & left} for at, each in enumerate(allowing)}
            follows = {at: some for at, some in follows.items() if not marks.left[at] <= some}
            given = {
                cell: {n for n, mask in allowing[cell].items() if not mask & ~keeps[cell]}
                for cell in needed
                if isinstance(cell, int)
            }
            words = self.words([cases[at] for at in bits(left)], [*follows])
            yield Argument(given, follows, words, [each for each in needed if not isinstance(each, int)])


def _has_room(case: Case, cells: Apart) -> bool:
    """Whether, in a case, these cells are not plainly too many for the numbers that they share."""
    allowed = [case.allows[cell] for cell in cells]
    return all(allowed.count(numbers) <= len(numbers) for numbers in allowed)
