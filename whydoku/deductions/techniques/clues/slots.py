"""A cell's digit or value as a set of numbers, so that arithmetic can ignore layers and notes.

A set of numbers is a mask: bit n stands for n.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from whydoku.deductions.support.words import either, is_run, joined, listed, say, say_of_cell
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, lowest, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.terms import Term
from whydoku.grid.view import View, per_view
from whydoku.rules.common.layers import life

_LARGEST = 200


class _Reading(NamedTuple):
    number: int
    """As a mask."""
    needs: int
    rules_out: int


class Slot:
    """What one term can read. Get one from `slot_of`."""

    def __init__(self, view: View, term: Term) -> None:
        self.view, self.term, self.cell = view, term, term.cell
        self._digits = view.digit_variables[term.cell]
        self.plain = term.kind == "digit" or not view.value_mask
        """Whether it reads the digit and nothing else."""
        self.may_die = not self.plain and [layer for layer in view.layers if layer.revalue] == [life]
        """Whether reading 0 means that the cell is dead, which is how sentences then put it."""
        self._readings: list[_Reading] = []
        self.scope = self.full = 0
        for number, needs in view.readings(term):
            rivals = self._digits.mask if self.plain else sum(v.mask for v in view.variables_in(needs))
            self._readings.append(_Reading(1 << number, needs, rivals & ~needs))
            self.scope |= rivals
            self.full |= 1 << number
        self._shift, self._first = lowest(self._digits.mask), view.digits[0]

    def left(self, known: Facts) -> int:
        """The numbers that it can still read."""
        if self.plain:
            return ~(known >> self._shift << self._first) & self.full
        numbers = 0
        for number, needs, _ in self._readings:
            if not needs & known:
                numbers |= number
        return numbers

    @cached_property
    def unrepeatable(self) -> int:
        """The numbers that tell the digit, and so cannot be shared with a peer."""
        ways = [(reading.number, reading.needs & self._digits.mask) for reading in self._readings]
        return sum({n for n, digit in ways if digit and all(d == digit for m, d in ways if m == n)})

    def narrowed(self, known: Facts, numbers: int) -> Facts:
        """The facts that follow if it reads one of these numbers, which it can.

        Those that its own marks give anyway are left out, as no argument about the numbers would prove them.
        """
        found = anyway = self.scope & ~known
        for number, needs, rules_out in self._readings:
            if not needs & known:
                anyway &= rules_out
                if number & numbers:
                    found &= rules_out
        if found & self.view.value_mask:
            # A value that the digits and layers rule out anyway needs no note.
            plain = known | found & self.view.plain_mask
            found &= self.view.plain_mask | union(r.needs for r in self._readings if not r.needs & plain)
        digits, found = self._digits.mask & ~known & ~found, found & ~anyway
        if found & self._digits.mask and digits.bit_count() == 1:
            return found & ~self._digits.mask | digits << self.view.size
        return found

    def _against(self, conclusions: Facts) -> list[_Reading]:
        wanted = conclusions & self.scope
        if placed := conclusions >> self.view.size & self._digits.mask:
            wanted |= self._digits.mask & ~placed
        return [reading for reading in self._readings if wanted & ~reading.rules_out] if wanted else []

    def owed(self, known: Facts, conclusions: Facts) -> int:
        """The numbers that an argument must rule out for these conclusions to hold."""
        return sum({reading.number for reading in self._against(conclusions) if not reading.needs & known})

    def without(self, known: Facts, numbers: int) -> Facts:
        """The premises for its reading none of these numbers."""
        if self.plain:
            return numbers >> self._first << self._shift
        return self._excluding(known, [reading for reading in self._readings if reading.number & numbers])

    def besides(self, known: Facts, conclusions: Facts, argued: int) -> Facts:
        """The premises that the conclusions still need once these numbers are ruled out."""
        return self._excluding(known, [r for r in self._against(conclusions) if not r.number & argued])

    def _excluding(self, known: Facts, readings: Iterable[_Reading]) -> Facts:
        view, premises = self.view, 0
        for reading in readings:
            if not reading.needs & premises:
                gone = reading.needs & known
                gone = gone & view.plain_mask & ~view.digit_mask or gone
                premises |= gone & -gone
        return premises

    def at_face(self, known: Facts) -> bool:
        """Whether it is known to read just its digit."""
        return self.plain or all(
            needs & known or needs & self._digits.bit.get(number.bit_length() - 1, 0)
            for number, needs, _ in self._readings
        )

    def natural(self, left: int, excluded: int) -> int:
        """What to cite for `excluded`: every missing number, if what is left is the simpler to say."""
        if excluded and (
            left.bit_count() == 1 or among(self.full, left).length < among(self.full, ~excluded).length
        ):
            return self.full & ~left
        return excluded

    def holds(self, numbers: int) -> str:
        """That it reads one of these numbers, as a singular predicate: "is worth at least 4"."""
        words, numbers = among(self.full, numbers), numbers & self.full
        if self.plain:
            return f"is {words}"
        if self.may_die and numbers in (1, self.full ^ 1):
            return "is dead" if numbers == 1 else "lives"
        return words.as_worth

    def lacks(self, numbers: int) -> str:
        """That it reads none of these numbers, as a singular predicate."""
        return f"is not {'worth ' * (not self.plain)}{either(bits(numbers))}"


def slot_of(view: View, term: Term) -> Slot:
    """The slot of a digit or a value."""
    key = (Slot, term)
    if key not in view.memo:
        view.memo[key] = Slot(view, term)
    slot: Slot = view.memo[key]
    return slot


@per_view
def _small_values(view: View) -> bool:
    readings = view.readings(Term("value", view.grid.cells[0])) if view.digits else ()
    return bool(readings) and all(type(worth) is int and 0 <= worth <= _LARGEST for worth, _ in readings)


def have_slots(view: View, terms: Sequence[Term]) -> bool:
    """Whether these terms, in different cells, all read digits or all read values that a mask can hold."""
    alike = {term.kind for term in terms} in ({"digit"}, {"value"})
    return alike and len(set(terms)) == len(terms) and _small_values(view)


class Among(NamedTuple):
    """Words for some of a cell's numbers: "2 or 5", "at least 4", "6 to 8", "not 3"."""

    words: str
    negated: bool = False
    span: bool = False
    """Whether it gives limits, not a list."""

    def __str__(self) -> str:
        return "not " * self.negated + self.words

    @property
    def length(self) -> float:
        """How much there is to take in."""
        return self.words.count(" ") + 1.5 * self.negated

    @property
    def as_worth(self) -> str:
        """As a predicate about a value."""
        return f"is {'not ' * self.negated}worth {self.words}"


def _listing(numbers: list[int], *, negated: bool = False) -> Among:
    return Among(either(numbers), negated, is_run(numbers))


def among(full: int, numbers: int) -> Among:
    """Some of a cell's numbers in the fewest words."""
    left, gone = list(bits(full & numbers)), list(bits(full & ~numbers))
    if len(left) > 2 and len(gone) == 1:
        return _listing(gone, negated=True)
    if len(left) > 2 and gone and left[-1] < gone[0]:
        return Among(f"at most {left[-1]}", span=True)
    if len(left) > 2 and gone and left[0] > gone[-1]:
        return Among(f"at least {left[0]}", span=True)
    if left and (not gone or len(left) < 4 or _listing(left).length <= _listing(gone).length):
        return _listing(left)
    return _listing(gone, negated=True)


def clauses(said: Iterable[tuple[object, str]]) -> str:
    """Subjects and singular predicates as one clause, with those alike told together."""
    alike: dict[str, list[object]] = {}
    for subject, predicate in said:
        alike.setdefault(predicate, []).append(subject)
    parts = [f"{listed(who)} {what if len(who) == 1 else _plural(what)}" for what, who in alike.items()]
    return joined(parts, (",", " and "))


def as_marks(state: State, terms: Sequence[Term], premises: Facts) -> tuple[Facts, str]:
    """Premises about some terms, with any others that make them simpler to say; and the clause for them."""
    view, known, said = state.view, state.known, []
    for term in terms if have_slots(view, terms) else ():
        slot = slot_of(view, term)
        # A cell that has been narrowed to a digit or two is told as that, not by what it lacks.
        if slot.plain and (gone := slot.full & ~slot.left(premises)):
            gone = slot.natural(slot.left(known), gone)
            premises |= slot.without(known, gone)
            said.append((slot.cell, slot.holds(slot.full & ~gone)))
    return premises, clauses(said) if said else say(view, premises)


def _plural(predicate: str) -> str:
    return " ".join({"is": "are", "lives": "live"}.get(word, word) for word in predicate.split())


def upshot(state: State, conclusions: Facts, argued: Iterable[tuple[Slot, int]]) -> tuple[str, Facts]:
    """What follows once each slot has lost these numbers, and what else it needs of their own cells."""
    view, known = state.view, state.known
    said, premises = [], 0
    for slot, lost in argued:
        if own := conclusions & (slot.scope | (slot.scope & view.digit_mask) << view.size):
            premises |= slot.besides(known, own, lost)
            said.append((slot.cell, outcome(state, slot, own, lost)))
    return clauses(said), premises


def _shortest(full: int, left: int, struck: int) -> Among:
    """What an argument leaves of a cell, or else the few numbers that it strikes."""
    words, count = among(full, left), (full & left).bit_count()
    if count <= 2 or (struck.bit_count() > 1 and (count <= 4 or words.span)):
        return words
    return Among(either(bits(struck)), negated=True)


def outcome(state: State, slot: Slot, facts: Facts, lost: int) -> str:
    """Some facts about one slot, which has lost these numbers, as a predicate."""
    view, owed = state.view, slot.owed(state.known, facts)
    layered = facts & view.plain_mask & ~view.digit_mask
    if not slot.at_face(state.known | facts):
        if facts & view.value_mask == facts:
            return _shortest(slot.full, ~lost, owed).as_worth
        if slot.may_die and facts == layered and 0 < owed.bit_count() < 4 and slot.full & ~lost != 1:
            return f"cannot count as {either(bits(owed))} and so is dead"
        if slot.may_die or not owed:
            return say_of_cell(view, facts)
        settled = say_of_cell(view, layered | facts & ~view.all)
        return _shortest(slot.full, ~lost, owed).as_worth + f" and so {settled}" * bool(settled)
    lives = say_of_cell(view, layered)
    if facts == layered:
        return lives
    digits = mask_of(view.digits)
    if placed := facts >> view.size:
        digit = view.option_of[lowest(placed)]
        if (digits & ~lost).bit_count() == 1:
            predicate = f"is {digit}"
        elif 0 < (owed & digits).bit_count() < 4:
            predicate = f"is not {either(bits(owed & digits))}, leaving {digit}"
        else:
            predicate = f"is left with {digit}"
    elif owed & digits:
        predicate = f"is {_shortest(digits, ~lost, owed & digits)}"
    else:
        predicate = say_of_cell(view, facts & ~layered)
    return f"{lives} and {predicate}" if layered else predicate
