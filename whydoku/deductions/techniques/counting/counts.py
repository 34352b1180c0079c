"""A count: wholes whose weight is known, against parts that can be only so light. All in whole numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf, log2
from typing import NamedTuple

from whydoku.deductions.support.fewest import fewest, one_by_one, pared
from whydoku.deductions.support.hidden_houses import HiddenHouse
from whydoku.deductions.techniques.clues.slots import Slot
from whydoku.deductions.techniques.counting.measures import Measure
from whydoku.deductions.techniques.counting.parts import (
    Part,
    Scale,
    Times,
    Whole,
    part_of,
    seen_by_all,
    slot_for,
)
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, bits, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.tallies import Share, Tally
from whydoku.grid.terms import digit
from whydoku.grid.view import Group

# What each thing in a count costs a reader. The linear program minimises the same.
HOUSE, SUM, CLUE, APART, IN_A_PART, CELL, KNOWN, NOTHING = 1.0, 0.7, 0.9, 0.6, 0.3, 0.5, 0.2, 0.03


def whole_effort(whole: Whole) -> float:
    """The cost of adding or subtracting a whole."""
    if isinstance(whole.clue, HiddenHouse):
        return 0.7 * HOUSE * len(whole.clue.outer + whole.clue.inner)
    return HOUSE if whole.is_house else SUM


def cell_effort(measure: Measure, least: int, most: int) -> float:
    """The cost of citing the least that one cell can add, or take away."""
    if measure.counted and not least:
        return NOTHING if most else 2 * NOTHING
    return KNOWN if least == most else CELL


def burden(state: State, effort: float, conclusions: Facts) -> float:
    """A step's effort, less something for each doubling of the candidates that it rules out."""
    return effort - 4 * log2((state.possible & ~state.after(conclusions).possible).bit_count() or 1)


class Piece(NamedTuple):
    """A part in a count, with each of its slots taken so many times."""

    part: Part
    times: Times
    scale: Scale

    @property
    def taken(self) -> list[tuple[Slot, int]]:
        """The slots that count, and how many times."""
        return [(slot, n) for slot, n in zip(self.part.slots, self.times, strict=True) if n]

    @property
    def is_cell(self) -> bool:
        return self.part.form is None and len(self.part.slots) == 1

    @property
    def most(self) -> int:
        """For one cell, the most that it can weigh."""
        return max(self.scale.given[0].values())


class Need(NamedTuple):
    """A digit that a piece cannot do without, its places there, and a cell that sees them all."""

    digit: int
    places: Board
    slot: Slot


class Grounds(NamedTuple):
    """What a piece's part in a count rests on, and what it gives then."""

    premises: Facts
    groups: list[Group]
    kept: list[int]


class Count:
    """Some wholes, each added so many times, cover the same slots as the pieces do.

    So the pieces weigh `total` together, and none is more than the `slack` above its least.
    """

    def __init__(
        self,
        state: State,
        measure: Measure,
        wholes: Sequence[tuple[Whole, int]],
        parts: Iterable[tuple[Part, Times]],
    ) -> None:
        self.state, self.measure, self.wholes = state, measure, wholes
        self.total = sum(n * whole.total for whole, n in wholes)
        left = Counter[Slot]()
        for whole, n in wholes:
            left.update({slot: n * times for slot, times in zip(whole.slots, whole.times, strict=True)})
        self.left = {slot: n for slot, n in sorted(left.items(), key=lambda each: each[0].cell) if n}
        """What does not cancel among the wholes."""
        self.pieces: list[Piece] = []
        for part, times in sorted(parts, key=lambda each: ([slot.cell for slot in each[0].slots], each[1])):
            if self._take(part, times):
                left.subtract(dict(zip(part.slots, times, strict=True)))
        cells = [(slot, n) for slot, n in sorted(left.items(), key=lambda each: each[0].cell) if n]
        self.sound = all([self._take(part_of(state.view, [slot]), (n,)) for slot, n in cells])  # noqa: C419
        self.slack = self.total - sum(piece.scale.least for piece in self.pieces)

    def _take(self, part: Part, times: Times) -> bool:
        if scale := part.scale(self.state.known, self.measure, times):
            self.pieces.append(Piece(part, times, scale))
        return bool(scale)

    @property
    def parts(self) -> list[tuple[Part, Times]]:
        """Its pieces other than single cells, as they are given to make it."""
        return [(piece.part, piece.times) for piece in self.pieces if not piece.is_cell]

    def again(self, state: State) -> Count:
        """The same count in a later state; or itself, if it has nothing to say there either."""
        news = state.known ^ self.state.known
        if not news or not (self.conclusions or any(news & piece.part.scope for piece in self.pieces)):
            return self
        return Count(state, self.measure, self.wholes, self.parts)

    def within(self, piece: Piece) -> list[int]:
        """For each slot of a piece, the numbers that the slack allows."""
        return piece.scale.within(piece.scale.least + self.slack)

    def needs(self, piece: Piece) -> list[Need]:
        """The digits that the slack makes a piece hold, for the cells that this affects."""
        part, view, found = piece.part, self.state.view, []
        within = [
            (slot, some) for slot, some in zip(part.slots, self.within(piece), strict=True) if slot.plain
        ]
        numbers = union(some for _, some in within) & (mask_of(self.measure.counted) or -1)
        for number in () if piece.is_cell else bits(numbers):
            places = mask_of(slot.cell for slot, some in within if some >> number & 1)
            seeing = view.grid.cells_of(seen_by_all(view, places) & ~part.board)
            if cells := [cell for cell in seeing if self.state.possible & view.digit(cell, number)]:
                least = part.least_without(piece.scale.paths, self.measure, piece.times, number, places)
                if piece.scale.least + self.slack < least and (least < inf or part.hidden):
                    found += [Need(number, places, slot_for(view, digit(cell))) for cell in cells]
        return found

    @cached_property
    def kept(self) -> dict[Slot, int]:
        """For each slot that the slack narrows, the numbers that it keeps."""
        known, kept = self.state.known, dict[Slot, int]()
        for piece in self.pieces if self.sound and self.slack >= 0 else ():
            for slot, numbers, given in zip(
                piece.part.slots, self.within(piece), piece.scale.given, strict=True
            ):
                # What a part rules out by itself is for other techniques, but they know no hidden house.
                if (slot.left(known) if piece.part.hidden else mask_of(given)) != numbers:
                    kept[slot] = kept.get(slot, slot.left(known)) & numbers
            for number, _, slot in self.needs(piece):
                kept[slot] = kept.get(slot, slot.left(known)) & ~(1 << number)
        return kept if all(kept.values()) else {}

    @cached_property
    def conclusions(self) -> Facts:
        """What the slack cannot pay for. A count that finds the grid broken leaves that to simpler steps."""
        return union(slot.narrowed(self.state.known, numbers) for slot, numbers in self.kept.items())

    @cached_property
    def on_both_sides(self) -> list[Slot]:
        """The slots that one piece adds and another takes away."""
        taken = [each for piece in self.pieces for each in piece.taken]
        added = {slot for slot, n in taken if n > 0}
        return list(dict.fromkeys(slot for slot, n in taken if n < 0 and slot in added))

    @cached_property
    def effort(self) -> float:
        """How much there is to find and to follow."""
        effort = sum(whole_effort(whole) + 0.4 * (abs(n) - 1) for whole, n in self.wholes)
        for piece in self.pieces:
            if piece.is_cell:
                effort += cell_effort(self.measure, piece.scale.least, piece.most)
            else:
                effort += (CLUE if piece.part.form else APART) + IN_A_PART * len(piece.taken)
                effort += max(map(abs, piece.times)) - 1 + 2 * bool(piece.part.hidden)
        return effort + 1.5 * len(self.on_both_sides) + 0.1 * self.slack

    @cached_property
    def burden(self) -> float:
        return burden(self.state, self.effort, self.conclusions)

    def grounds(self, piece: Piece, owed: Sequence[int], needs: Sequence[Need]) -> Grounds:
        """The fewest premises and groups for a piece's least, its slots' losing these numbers, and its
        needs."""
        part, least, view = piece.part, piece.scale.least, self.state.view
        wanted = {(need.digit, need.places) for need in needs}

        def kept(facts: Facts, groups: Sequence[Group] | None = None) -> list[int] | None:
            scale, most = part.scale(facts, self.measure, piece.times, groups), least + self.slack
            if not scale or scale.least < least or any(map(int.__and__, scale.within(most), owed)):
                return None
            spared = (part.least_without(scale.paths, self.measure, piece.times, *each) for each in wanted)
            return scale.within(most) if all(weight > most for weight in spared) else None

        premises = self.state.known & part.scope
        variables = list(view.variables_in(premises))[::-1]
        masks = [premises, *(each.mask for each in variables)]
        masks += [mask for each in variables for mask in one_by_one(each, premises)]
        premises = pared(premises, masks, lambda facts: kept(facts) is not None)
        groups = fewest(part.groups[::-1], lambda some: kept(premises, some) is not None)
        found = kept(premises, groups)
        assert found is not None
        for _, places, slot in needs:
            whole = [group for group in view.groups_at[slot.cell] if not places & ~group.board]
            groups += whole[:1] or filter(None, (view.shared(slot.cell, cell) for cell in bits(places)))
        return Grounds(premises, groups, found)

    def tally(self, *, as_one: bool = False) -> Tally:
        """Its arithmetic, for the audit; with the pieces `as_one` share, or each its own."""
        shares = []
        for whole, n in self.wholes:
            if isinstance(hidden := whole.clue, HiddenHouse):
                houses = [(clue, -n) for clue in hidden.outer] + [(clue, n) for clue in hidden.inner]
                cells = {house.clue: house.cells for house in self.state.view.houses}
                shares += [
                    Share(dict.fromkeys(map(digit, cells[clue]), k), k * whole.total) for clue, k in houses
                ]
            else:
                times = {slot.term: -n * k for slot, k in zip(whole.slots, whole.times, strict=True)}
                shares.append(Share(times, -n * whole.total))
        pieces = [(each.taken, each.scale.least) for each in self.pieces]
        for taken, least in [(list(self.left.items()), self.total - self.slack)] if as_one else pieces:
            shares.append(Share({slot.term: n for slot, n in taken}, least))
        return Tally(self.measure.counted, tuple(shares))
