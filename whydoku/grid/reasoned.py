"""Forms that argue in their own words, where the general techniques would only list their fillings.

Cells go by their index among the form's terms.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from whydoku.grid.forms import Form, Scan
from whydoku.grid.lists import either, listed
from whydoku.grid.terms import Answer, Term

Apart = tuple[int, ...]
"""Cells that share a house or a cage, and so read different numbers."""


class Standing(NamedTuple):
    """How a form's terms stand."""

    left: Sequence[frozenset[Any]]
    every: Sequence[int]
    """What its first term can read before anything is known, in order."""
    apart: Mapping[Apart, str]
    """Each set of its cells that share a house or a cage, and so read different numbers, and what that is
    called. There are none where values differ from digits."""

    def together(self, indexes: Iterable[int]) -> Apart:
        """Some cells that differ, with these among them; or none."""
        wanted = set(indexes)
        return next((cells for cells in self.apart if wanted.issubset(cells)), ())

    def no_repeat(self, groups: Iterable[Apart]) -> str:
        """A sentence, with a space after it, for the groups that a point relies on; or nothing."""
        nouns = either(dict.fromkeys(self.apart[cells] for cells in groups))
        return f"There is no repeat in {nouns}. " * bool(nouns)

    def is_house(self, cells: Apart) -> bool:
        """Whether cells that differ hold every digit."""
        return len(cells) == len(self.every)


class Point(NamedTuple):
    """An argument that holds of a standing. Its premises are found by seeing how little it can be made from.

    A step states the form's rule and those premises, then `words`, then what follows.
    """

    follows: Mapping[int, Set[Any]]
    """What some cells are left with. An empty set says that the form cannot hold."""
    words: str
    apart: Sequence[Apart] = ()
    """The groups that it relies on."""
    harder: float = 0
    """How far above its kind's idea it rates."""
    one_of: Sequence[tuple[int, Sequence[int]]] = ()
    """Digits, each with some cells of which one holds it, so that a cell which sees all those does not."""
    in_short: str = ""
    """What follows, to be said in place of a long list of cells."""


BROKEN: Mapping[int, Set[Any]] = {0: frozenset()}


class Reasoned(Form):
    """It means all its `parts`, which read only its terms. Its own steps come from its `points`."""

    def __init__(self, terms: Iterable[Term], parts: Iterable[Form], says: str) -> None:
        self.terms, self.parts = tuple(terms), tuple(parts)
        self.says = says
        """As for a scan; empty if each point states the rule that it uses."""

    def holds(self, answer: Answer) -> bool:
        return all(part.holds(answer) for part in self.parts)

    def points(self, standing: Standing) -> Iterator[Point]:
        """What can be said. A point that shows nothing new is passed over."""
        raise NotImplementedError

    def named(self, indexes: Iterable[int], joint: str = "and") -> str:
        """Some of its cells, for a sentence."""
        return listed((self.terms[at].cell for at in indexes), joint)


class ReasonedScan(Scan, Reasoned):
    """A scan that makes points. Whatever they miss is still found from its fillings."""

    parts = ()


def in_any(cases: Sequence[Sequence[Set[Any]]]) -> Mapping[int, Set[Any]]:
    """What follows if the cells stand as in one of these cases."""
    if not cases:
        return BROKEN
    return {at: frozenset().union(*options) for at, options in enumerate(zip(*cases, strict=True))}
