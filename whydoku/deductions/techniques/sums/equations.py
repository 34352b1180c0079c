"""A total with its settled cells moved to the other side: the equation that a solver works on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.support.arithmetic import Terms, fitting, terms_of, ways
from whydoku.deductions.support.fewest import widened
from whydoku.deductions.support.words import aside, capital, counted, either, listed, no_repeat
from whydoku.deductions.techniques.clues.slots import Slot, clauses, upshot
from whydoku.deductions.techniques.sums.totals import MOST_TANGLED, Total, shape_of
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, lowest, mask_of, union
from whydoku.grid.state import State

MOST_RECITED = 18
"""The most words spent on pencil marks, which the reader has in front of them."""


def added(numbers: int) -> str:
    """A set of numbers as "1+2+4"."""
    return "+".join(map(str, bits(numbers)))


class Equation:
    """The open cells of a total. Those in `keep` count as open even if they are settled."""

    def __init__(self, state: State, total: Total, keep: Sequence[Slot] = ()) -> None:
        self.state, self.known, self.total, self.target = state, state.known, total, total.total
        self.slots: list[Slot] = []
        self.weights: list[int] = []
        self.left: list[int] = []
        self.settled: list[tuple[Slot, int, int]] = []
        """Each with its weight and its number."""
        self.premises, self.clues = total.grounds
        for slot, weight in zip(total.slots, total.weights, strict=True):
            numbers = slot.left(self.known)
            if numbers.bit_count() == 1 and slot not in keep:
                self.settled.append((slot, weight, lowest(numbers)))
                self.target -= weight * lowest(numbers)
                self.premises |= slot.without(self.known, slot.full & ~numbers)
            else:
                self.slots.append(slot)
                self.weights.append(weight)
                self.left.append(numbers)
        if self.weights and max(self.weights) < 0:
            self.weights, self.target = [-weight for weight in self.weights], -self.target
        self.coarse = len(self.slots) > MOST_TANGLED
        self._swept = [0] * len(self.slots)
        self._sweep()
        self.every = self.full = total.slots[0].full
        """`full` lacks the digits that its own cage or house has used, as that goes without saying."""
        if total.is_set and self.settled and len(groups := total.groups_for(total.slots)) == 1:
            self.clues.append(groups[0].clue)
            self.full &= ~mask_of(number for _, _, number in self.settled)
            self.full |= union(self.left)
        self.cells = [slot.cell for slot in self.slots]
        self.plain_sum = set(self.weights) == {1}

    def _sweep(self) -> None:
        """Strike each settled number from the open cells that see it, as placing it would have."""
        for slot, _, number in self.settled:
            bit = slot.unrepeatable & 1 << number
            for index, other in enumerate(self.slots):
                if self.left[index] & bit and (groups := self.total.groups_for([slot, other])):
                    self.left[index] ^= bit
                    self._swept[index] |= bit
                    self.clues.append(groups[0].clue)

    # Arithmetic

    def shape(self, indexes: Sequence[int] | None = None) -> Terms:
        """The arithmetic of the open cells, or of some of them."""
        chosen = range(len(self.slots)) if indexes is None else indexes
        slots, weights = [self.slots[i] for i in chosen], [self.weights[i] for i in chosen]
        return shape_of(slots, weights, self.total.runs if self.coarse else None)

    @cached_property
    def terms(self) -> Terms:
        """The arithmetic that an argument uses: the `shape`, unless it has been told to `allow_repeats`."""
        return self.shape()

    def allow_repeats(self) -> None:
        """Argue from now on as if digits could repeat."""
        self.terms = terms_of(tuple(self.weights), (0,) * len(self.weights), self.every.bit_length(), 0)

    def each(self, sets: Sequence[int]) -> Iterator[tuple[int, ...]]:
        """The ways of filling the open cells from these numbers."""
        return ways(self.terms, self.terms.pack(sets), self.target)

    def fitting(self, sets: Sequence[int]) -> list[int]:
        """The numbers of each open cell that one of those ways uses."""
        return self.terms.unpack(fitting(self.terms, self.terms.pack(sets), self.target))

    def relaxed(self, holds: Callable[[list[int]], bool]) -> list[int]:
        """The open cells' numbers, with as much of the pencil marks forgotten as an argument can spare.

        What stays is easy to say: numbers that none of the cells can be, and a few cells' own marks.
        """
        full, left, cells = self.full, self.left, range(len(self.slots))
        if len(cells) > MOST_TANGLED and not self.coarse:
            return list(left)
        if holds([full] * len(cells)):
            return [full] * len(cells)
        used, widest = union(left), sorted(cells, key=lambda index: -left[index].bit_count())
        sets = widened(left, full, [([index], used) for index in widest], holds)
        own = [index for index in cells if sets[index] != used]
        others = [index for index in cells if index not in own]
        offers = [(others, 1 << number) for number in bits(full & ~used)]
        offers += [([i], 1 << n) for i in own if left[i].bit_count() > 3 for n in bits(full & ~left[i])]
        return widened(sets, full, offers, holds)

    def cite(self, sets: Sequence[int]) -> Facts:
        """The premises for the open cells keeping to these numbers."""
        cells = zip(self.slots, sets, self._swept, strict=True)
        return union(slot.without(self.known, self.full & ~some & ~swept) for slot, some, swept in cells)

    def owed(self, conclusions: Facts) -> list[int]:
        """The numbers that each open cell must lose for these conclusions to hold."""
        return [slot.owed(self.known, conclusions) for slot in self.slots]

    def upshot(self, conclusions: Facts, kept: Iterable[int]) -> tuple[str, Facts]:
        """What follows if the open cells keep only these numbers, and what else that needs of them."""
        lost = (self.every & ~numbers for numbers in kept)
        return upshot(self.state, conclusions, zip(self.slots, lost, strict=True))

    def finished(self, reason: Reason) -> Reason:
        """A reason with what the equation rests on added."""
        cells = [*self.total.cells, *reason.cells]
        return Reason(reason.text, reason.premises | self.premises, [*self.clues, *reason.clues], cells)

    def apart(self, slots: Sequence[Slot] | None = None) -> list[Clue]:
        """The houses and cages that stop the open cells from repeating."""
        return [group.clue for group in self.total.groups_for(self.slots if slots is None else slots)]

    # Words

    def no_repeats(self, groups: Sequence[Clue]) -> str:
        """A phrase for the groups that an argument uses, other than the clue itself."""
        return aside(no_repeat((group for group in groups if group is not self.total.clue), 2))

    def marks(self, sets: Sequence[int]) -> str:
        """What these numbers say of the open cells; empty if nothing."""
        missing, cells = self.full & ~union(sets), list(zip(self.slots, sets, strict=True))
        if sum(some | missing == self.full for some in sets) < 2 or not self.slots[0].plain:
            missing = 0
        said = clauses((slot.cell, slot.holds(some)) for slot, some in cells if some | missing != self.full)
        none = f"{'neither' if len(sets) == 2 else 'none'} can be {either(bits(missing))}" if missing else ""
        return f"{none}, and {said}" if none and said else none or said

    def leaves(self, sets: Sequence[int], options: str) -> str:
        """That these numbers leave some options, as a sentence without its full stop."""
        marks = self.marks(sets)
        if marks.count(" ") > MOST_RECITED:
            return f"Their pencil marks leave {options}"
        return f"{capital(marks)}, which leaves {options}" if marks else f"That can only be {options}"

    def filled(self, numbers: Sequence[object]) -> str:
        """One way of filling the open cells: "2+5", or "9 = 2+5+2" if they are on both sides."""
        if min(self.weights) > 0:
            return "+".join(_times(weight, n) for weight, n in zip(self.weights, numbers, strict=True))
        return self._written(numbers, "+")

    def in_any_order(self, numbers: Sequence[int]) -> str:
        """As `filled`, with the numbers of cells that weigh the same in rising order."""
        pairs = list(zip(self.weights, numbers, strict=True))
        alike = {weight: sorted(n for w, n in pairs if w == weight) for weight in self.weights}
        return self.filled([alike[weight].pop(0) for weight in self.weights])

    def _written(self, items: Sequence[object], plus: str) -> str:
        pairs = list(zip(self.weights, items, strict=True))
        minus = [_times(-weight, item) for weight, item in pairs if weight < 0]
        rest = [_times(weight, item) for weight, item in pairs if weight > 0]
        if not minus:
            return f"{plus.join(rest)} = {self.target}"
        (minus if self.target > 0 else rest).extend([str(abs(self.target))] * bool(self.target))
        return f"{plus.join(minus)} = {plus.join(rest)}"

    def solved_for(self, index: int) -> str:
        """The equation with one cell alone on the left: "r1c2 = r1c1 - r1c3"."""
        sign = 1 if self.weights[index] > 0 else -1
        rest = [(-sign * w, _times(abs(w), cell)) for w, cell in zip(self.weights, self.cells, strict=True)]
        alone = rest.pop(index)[1]
        rest += [(sign * self.target, str(abs(self.target)))] * bool(self.target)
        terms = (
            f"{'+' if weight > 0 else '-'} {text}" for weight, text in sorted(rest, key=lambda t: t[0] < 0)
        )
        return f"{alone} = {' '.join(terms).removeprefix('+ ')}"

    def stated(self) -> str:
        """The equation, with cells' names."""
        return self._written(self.cells, " + ")

    def lead(self) -> tuple[str, bool]:
        """The start of the first sentence, and whether it can go on "leaving 9 for..." as well as "so..."."""
        total, clue, settled = self.total, self.total.clue, self.settled
        if clue is None and not settled:
            return total.origin(), False
        if clue is None:
            placed = listed(f"{slot.cell} is {number}" for slot, _, number in settled)
            whole = (
                f", so {Equation(self.state, total, total.slots).stated()}."
                if len(total.slots) < 5
                else ", and"
            )
            return f"{total.origin()}{whole} {placed}", False
        arrow = total.weights[0] == -1 and set(total.weights[1:]) == {1} and not total.total
        noun, may_die = clue.noun, total.slots[0].may_die
        if not arrow and set(total.weights) != {1}:
            return f"{capital(noun)} has {listed(f'{n} in {slot.cell}' for slot, _, n in settled)}", False
        circle = [number for _, weight, number in settled if weight < 0]
        have = [number for _, weight, number in settled if weight > 0 and (number or not may_die)]
        dead = clauses(
            (slot.cell, "is dead") for slot, w, number in settled if w > 0 and may_die and not number
        )
        facts = ["has a dead circle" if may_die and not number else f"sums to {number}" for number in circle]
        facts += [f"sums to {total.total}"] * (not arrow and not clue.names_total)
        facts += [f"has {listed(have)}{' already' * bool(self.slots)}"] * bool(have)
        unplaced = [
            (slot.cell, number) for slot, _, number in settled if self.state.digit_at(slot.cell) is None
        ]
        if last := [f"{cell} can only be {number}" for cell, number in unplaced if number or not may_die]:
            facts[-1] += f" ({listed(last)})"
        if not facts:
            return f"On {noun}, {dead}", not arrow
        text = f"{capital(noun)} {' and '.join(facts)}{', and ' * bool(dead)}{dead}"
        return text, bool(circle) or not arrow

    def opening(self, groups: Sequence[Clue] = (), more: str = "") -> str:
        """The first sentence, which ends in the equation and then any `more`."""
        clue, differ = self.total.clue, self.no_repeats(groups) + f", and {more}" * bool(more)
        if clue is None or self.settled:
            lead, leaving = self.lead()
            if leaving and self.target >= 0:
                many = len(self.cells) > 4
                cells = f"its other {counted(len(self.cells), 'cell')}" if many else listed(self.cells)
                if [weight for _, weight, _ in self.settled] == [-1] and not many:
                    return f"{lead}, over {cells}{differ}."
                return f"{lead}, leaving {self.target} for {cells}{differ}."
            return f"{lead}, so {self.stated()}{differ}."
        if self.plain_sum and clue.names_total:
            if len(self.cells) > 4:
                return f"{capital(clue.noun)} has {counted(len(self.cells), 'cell')}{differ}."
            return f"{capital(clue.short_noun)} is {' + '.join(map(str, self.cells))}{differ}."
        return f"{capital(clue.short_noun)} makes {self.stated()}{differ}."


def _times(weight: int, item: object) -> str:
    return str(item) if weight == 1 else f"{weight}x{item}" if type(item) is int else f"{weight} x {item}"
