"""The parts that a count is made of: houses, clues, cells that see each other, and single cells."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from math import inf
from operator import and_
from typing import Any, NamedTuple

from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.techniques.clues.slots import Slot, slot_of
from whydoku.deductions.techniques.counting.measures import Measure
from whydoku.deductions.techniques.sums.totals import peers
from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import Board, bits, mask_of, union
from whydoku.grid.terms import Term, digit
from whydoku.grid.view import Group, View, per_view

_WIDEST = 500
"""The most partial fillings at one cell. Past it repeats are allowed, and past it again a clue is left
out."""

Times = tuple[int, ...]
"""How many times each slot of a part is taken."""
Edge = tuple[int, int, Any]
"""From a partial filling to a longer one, by what a term reads."""
Paths = list[list[Edge]]
"""For each term, the edges that lie on some whole filling."""


def slot_for(view: View, term: Term) -> Slot:
    """A term's slot. Where values are digits, both have the same one."""
    return slot_of(view, term if view.value_mask else digit(term.cell))


class _Fillings(Ways):
    def paths(self, known: Facts) -> Paths | None:
        """The fillings as paths through a layered graph; None if there are too many."""
        clock.check()
        layers: Paths = []
        nodes: dict[tuple[Any, int], int] = {(self.forms[0].start, 0): 0}
        for _, advance, index, options, later in self.plan(known):
            longer: dict[tuple[Any, int], int] = {}
            edges = []
            for (so_far, blocked), node in nodes.items():
                for reads, needs, rules_out in options:
                    if not needs & blocked and (summary := advance(so_far, index, reads)) is not None:
                        end = longer.setdefault((summary, (blocked | rules_out) & later), len(longer))
                        edges.append((node, end, reads))
                if len(longer) > _WIDEST:
                    return None
            layers.append(edges)
            nodes = longer
        alive = {node for (summary, _), node in nodes.items() if self.forms[0].accepts(summary)}
        for index in reversed(range(len(layers))):
            layers[index] = [edge for edge in layers[index] if edge[1] in alive]
            alive = {edge[0] for edge in layers[index]}
        return layers if alive and layers else None


def _lightest_to(paths: Paths, weights: list[dict[int, int]]) -> list[dict[int, int]]:
    """Before each term and after the last, the least weight of each partial filling."""
    found: list[dict[int, int]] = [{0: 0}]
    for edges, weight in zip(paths, weights, strict=True):
        here, there = found[-1], dict[int, int]()
        for start, end, reads in edges:
            if start in here and (total := here[start] + weight.get(reads, 0)) < there.get(end, inf):
                there[end] = total
        found.append(there)
    return found


class Scale(NamedTuple):
    """How light a part's fillings can be."""

    paths: Paths
    least: int
    lightest: list[int]
    """What each slot reads in a filling of that weight."""
    given: list[dict[int, int]]
    """For each slot and each number that it can read, the least with that number there."""

    def within(self, most: int) -> list[int]:
        """For each slot, the numbers that it reads in fillings that weigh no more than this."""
        return [mask_of(n for n, least in each.items() if least <= most) for each in self.given]


class Part:
    """Some slots whose fillings can be weighed: those of a clue's `form`, or any that repeat no digit.

    Those may owe that to a `hidden` house.
    """

    def __init__(
        self, view: View, terms: Sequence[Term], form: Scan | None = None, hidden: Group | None = None
    ) -> None:
        self.view, self.form, self.hidden = view, form, hidden
        self.clue: Clue | None = form.clue if form else None
        self._scan = form or Scan(terms, lambda *_: 0, "")
        read = [
            slot_for(view, term) if term.kind in ("digit", "value") else None for term in self._scan.terms
        ]
        self.slots = [slot for slot in dict.fromkeys(read) if slot]
        self.places = [read.index(slot) for slot in self.slots]
        """Where each slot is among the terms."""
        self.board = mask_of(slot.cell for slot in self.slots)
        self._paths = Memory[int, Paths | None](50, lambda known: self._among(known, None))
        self._scales = Memory[tuple[Facts, Measure, Times], Scale | None](200, lambda key: self._scale(*key))

    @cached_property
    def _fillings(self) -> _Fillings:
        return _Fillings(self.view, [self._scan], [self.hidden] if self.hidden else None)

    @property
    def scope(self) -> int:
        """The candidates that it reads."""
        return self._fillings.scope

    @cached_property
    def groups(self) -> list[Group]:
        """The groups that hold two or more of its cells, its own and then the fullest first."""
        if self.hidden:
            return [self.hidden]
        board = mask_of(term.cell for term in self._scan.terms)
        near = {id(group): group for cell in bits(board) for group in self.view.groups_at[cell]}.values()
        joining = [group for group in near if (group.board & board).bit_count() > 1]
        return sorted(joining, key=lambda g: (g.clue is not self.clue, -(g.board & board).bit_count()))

    def _among(self, known: Facts, groups: Sequence[Group] | None) -> Paths | None:
        fillings = self._fillings if groups is None else _Fillings(self.view, [self._scan], groups)
        return fillings.paths(known) or _Fillings(self.view, [self._scan], ()).paths(known)

    def paths(self, known: Facts, groups: Sequence[Group] | None = None) -> Paths | None:
        """Its fillings with no repeat in these groups, or by default in any. None if too many, or none."""
        return self._paths[known & self.scope] if groups is None else self._among(known, groups)

    def _weights(self, measure: Measure, times: Times) -> list[dict[int, int]]:
        weights: list[dict[int, int]] = [{} for _ in self._scan.terms]
        for slot, place, n in zip(self.slots, self.places, times, strict=True):
            weights[place] = {number: n * measure.of(number) for number in bits(slot.full)}
        return weights

    def least_without(self, paths: Paths, measure: Measure, times: Times, number: int, board: Board) -> float:
        """The least that some of its fillings weigh if no cell of a board holds this digit."""
        left = list(paths)
        for slot, place in zip(self.slots, self.places, strict=True):
            if slot.plain and board >> slot.cell & 1:
                left[place] = [edge for edge in paths[place] if edge[2] != number]
        return min(_lightest_to(left, self._weights(measure, times))[-1].values(), default=inf)

    def scale(
        self, known: Facts, measure: Measure, times: Times, groups: Sequence[Group] | None = None
    ) -> Scale | None:
        """What its fillings weigh, with each slot taken so many times."""
        key = (known & self.scope, measure, times)
        return self._scales[key] if groups is None else self._scale(*key, groups)

    def _scale(
        self, known: Facts, measure: Measure, times: Times, groups: Sequence[Group] | None = None
    ) -> Scale | None:
        if (paths := self.paths(known, groups)) is None:
            return None
        weights = self._weights(measure, times)
        before = _lightest_to(paths, weights)
        least, after = min(before[-1].values()), dict.fromkeys(before[-1], 0)
        at = min(after, key=before[-1].__getitem__)
        given: list[dict[int, int]] = []
        lightest: list[int] = []
        for edges, weight, here in zip(paths[::-1], weights[::-1], before[-2::-1], strict=True):
            earlier, through, step = dict[int, int](), dict[int, int](), None
            for start, end, reads in edges:
                rest = after[end] + weight.get(reads, 0)
                if rest < earlier.get(start, inf):
                    earlier[start] = rest
                if (total := here[start] + rest) < through.get(reads, inf):
                    through[reads] = total
                if end == at and total == least:
                    step = (start, reads)
            assert step
            at, after = step[0], earlier
            lightest.insert(0, step[1])
            given.insert(0, through)
        return Scale(
            paths, least, [lightest[place] for place in self.places], [given[place] for place in self.places]
        )


@per_view
def _parts(view: View) -> Memory[tuple[tuple[Slot, ...], Group | None], Part]:
    return Memory(1000, lambda key: Part(view, [slot.term for slot in key[0]], hidden=key[1]))


def part_of(view: View, slots: Iterable[Slot], hidden: Group | None = None) -> Part:
    """The part that is just these slots. A hidden house counts only if they do not all see each other."""
    some = tuple(sorted(slots, key=lambda slot: slot.cell))
    board = mask_of(slot.cell for slot in some)
    return _parts(view)[some, hidden if board & ~seen_by_all(view, board) else None]


def seen_by_all(view: View, board: Board) -> Board:
    """The cells that see, or are, each of these."""
    return reduce(and_, (peers(view)[cell] for cell in bits(board)), view.grid.whole)


class Whole(NamedTuple):
    """A house or a sum: some slots, each so many times, weigh exactly a total."""

    clue: Clue
    slots: list[Slot]
    times: Times
    total: int
    is_house: bool

    @property
    def board(self) -> int:
        return union(1 << slot.cell for slot in self.slots)
