"""Following all chains at once: what each end rules out through one strong link, through two, and so on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from whydoku.deductions.support.sight import sights
from whydoku.deductions.techniques.classic.links import Strong
from whydoku.grid import clock
from whydoku.grid.geometry import bits
from whydoku.grid.state import State
from whydoku.grid.view import View

LONGEST = 14
_LONGEST_AMONG_CLUES = 6


def longest(view: View) -> int:
    """The most strong links in one step. Where there are other clues, a long chain is seldom the way in."""
    return LONGEST if len(view.forms) == len(view.groups) else _LONGEST_AMONG_CLUES


class Web:
    """Strong links and the weak links between their ends. Ends are numbered."""

    def __init__(self, state: State, links: Iterable[Strong], also: int = 0) -> None:
        """`also` holds candidates to start chains from, though they may be in no strong link."""
        self.state = state
        self.number: dict[int, int] = {}
        self.strong: dict[tuple[int, int], Strong] = {}
        """Of several links between the same ends, the first is kept."""
        number = self.number
        for link in links:
            start, end = number.setdefault(link.start, len(number)), number.setdefault(link.end, len(number))
            if (start, end) not in self.strong:
                self.strong[start, end] = self.strong[end, start] = link
        self.linked = len(number)
        for candidate in bits(also):
            number.setdefault(1 << candidate, len(number))
        self.ends = list(number)
        seeing, marks = sights(state.view), state.marks
        self.sights = [marks & seeing[end] for end in self.ends]
        self._if_true = [self.sights]
        self._if_false = [[0] * len(self.ends)]

    @cached_property
    def weak(self) -> list[tuple[int, int]]:
        """Each end with each end of a strong link that it sees all of."""
        by_last: dict[int, list[tuple[int, int]]] = {}
        lasts = 0
        for index, end in enumerate(self.ends[: self.linked]):
            by_last.setdefault(end.bit_length(), []).append((index, end))
            lasts |= 1 << end.bit_length() - 1
        pairs = []
        for index, seen in enumerate(self.sights):
            left = seen & lasts
            while left:
                last = left.bit_length()
                left ^= 1 << last - 1
                for other, end in by_last[last]:
                    if end & seen == end:
                        pairs.append((index, other))
        return pairs

    def if_false(self, depth: int) -> list[int]:
        """For each end, what its being false rules out by chains of `depth` strong links at most."""
        while len(self._if_false) <= depth:
            clock.check()
            before, after = self.if_true(len(self._if_false) - 1), [0] * len(self.ends)
            for start, end in self.strong:
                after[start] |= before[end]
            self._if_false.append(after)
        return self._if_false[depth]

    def if_true(self, depth: int) -> list[int]:
        """For each end, what its being true rules out by chains of `depth` strong links at most."""
        while len(self._if_true) <= depth:
            before, after = self.if_false(len(self._if_true)), self.sights[:]
            for end, other in self.weak:
                after[end] |= before[other]
            self._if_true.append(after)
        return self._if_true[depth]

    def spent(self, depth: int) -> bool:
        """Whether chains of this depth rule out no more than shorter ones, so that longer ones will not."""
        return depth > 1 and self.if_false(depth) == self.if_false(depth - 1)

    def depth_to(self, end: int, target: int) -> int:
        """The fewest strong links by which an end's being true rules out a candidate. There must be a way."""
        return next(depth for depth, reach in enumerate(self._if_true) if reach[end] & target)

    def after_true(self, end: int, target: int) -> list[Strong]:
        """The shortest chain by which an end's being true rules out a candidate."""
        depth = self.depth_to(end, target)
        if not depth:
            return []
        reach = self._if_false[depth]
        starts = [other for one, other in self.weak if one == end and reach[other] & target]
        return self.after_false(min(starts, key=lambda start: self.ends[start].bit_count()), target, depth)

    def after_false(self, start: int, target: int, depth: int) -> list[Strong]:
        """A chain of `depth` links by which an end's being false rules out a candidate."""
        reach = self._if_true[depth - 1]
        end = next(other for one, other in self.strong if one == start and reach[other] & target)
        link = self.strong[start, end]
        return [link if link.start == self.ends[start] else link.reversed(), *self.after_true(end, target)]

    def chains(self, wanted: int, most: int = LONGEST) -> Iterator[tuple[int, list[Strong]]]:
        """Chains with what sees both their ends: the shortest first, then those that strike a wanted one."""
        done = 0
        for depth in range(1, min(most, longest(self.state.view)) + 1):
            if self.spent(depth):
                return
            both = map(int.__and__, self.sights, self.if_false(depth))
            hits = [(start, hit) for start, hit in enumerate(both) if hit]
            hits.sort(key=lambda entry: (self.ends[entry[0]].bit_count(), -entry[1].bit_count()))
            for targets in (wanted, -1):
                for start, hit in hits:
                    while fresh := hit & targets & ~done:
                        chain = self.after_false(start, fresh & -fresh, depth)
                        struck = self.sights[start] & self.sights[self.number[chain[-1].end]]
                        done |= struck
                        yield struck, chain
