"""Looking ahead from a supposition, quickly, and tracing back the few lines that an outcome needs.

Facts here are only candidates ruled out. Each line has one *source*: a clue's table or one of its
points, a cell, a digit's places in a house, or a pair of cells.
A source `shows` what follows from the candidates that are gone.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import pairwise
from math import log2
from sys import maxsize
from typing import NamedTuple

from whydoku.deductions.engine.trials.sources import Argued, Pair, Places, Quota
from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.fewest import pared
from whydoku.deductions.support.houses import house_shape
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.reasoners import reasoners
from whydoku.deductions.support.sight import sight, sights
from whydoku.deductions.support.tables import Loose, Table, tables
from whydoku.grid import clock
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Distinct, Scan
from whydoku.grid.geometry import bits, lowest, union
from whydoku.grid.reasoned import Reasoned
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

AMPLE = 3.0
"""The gain of a step that is worth taking without looking for a better."""
SHORT_ROUNDS = 3
SHORT_LINES = 4
"""The most for a case that can be seen at a glance."""
_SHORT_FAILURE = 3
"""The most for one that fails, with the line that sees a broken rule, unless they are a plain chain."""
_WIDE = 20
_A_LOOK, _A_TERM = 60, 8
"""The work of a round, and of each term of a form that makes points, where that of a table is 1."""


class DeadEnd:
    """A candidate that is supposed in the course of a path, and fails."""

    def __init__(self, candidate: int, path: Path) -> None:
        self.candidate, self.path = candidate, path
        self.scope = 0

    def shows(self, gone: Facts) -> Facts:
        return 1 << self.candidate

    @cached_property
    def trace(self) -> Trace:
        found = self.path.refutation()
        assert found
        return found

    @property
    def is_glance(self) -> bool:
        """Whether it can be seen to fail without a what-if."""
        lines = self.trace.lines
        return count(lines) == len(lines) and self.path.is_glance(lines)


Source = Table | Loose | Places | Pair | Quota | Argued | DeadEnd
_Found = list[tuple[Source, Facts]]


class Line(NamedTuple):
    """What a source gives, with digits placed as such."""

    source: Source
    facts: Facts


class Trace(NamedTuple):
    """Some lines, and what they take from the paths that theirs branches off."""

    lines: list[Line]
    needs: Facts


def count(lines: Sequence[Line]) -> int:
    """How many lines there are, with those of their dead ends."""
    return sum(1 + count(each.trace.lines) if isinstance(each, DeadEnd) else 1 for each, _ in lines)


def is_nested(lines: Sequence[Line]) -> bool:
    """Whether some lines have a what-if among them."""
    return any(isinstance(each, DeadEnd) and not each.is_glance for each, _ in lines)


@per_view
def is_variant(view: View) -> bool:
    """Whether a puzzle has digits, and more to it than rows, columns and boxes."""
    return bool(view.digits) and not all(house_shape(form.clue) for form in view.forms)


@per_view
def is_plain_variant(view: View) -> bool:
    """Whether it is a variant with no unknowns but its digits, so that a lookahead sees most things."""
    return is_variant(view) and view.all == view.digit_mask


def has_values(view: View) -> bool:
    """Whether a layer makes values differ from digits."""
    return bool(view.value_mask)


@per_view
def sees_all(view: View) -> bool:
    """Whether a lookahead sees every rule, so that a grid which it fills is a solution."""
    stated = all(isinstance(form, Distinct | Scan | Reasoned) for form in view.forms)
    return is_variant(view) and stated and view.all == view.cell_mask and view.lit == view.grid.whole


@per_view
def _by_digit(view: View) -> list[tuple[int, Memory[int, _Found]]]:
    """For each digit, what the houses show by where it can go."""
    seeing = sights(view)

    def look(houses: list[Places], possible: int) -> _Found:
        found: _Found = []
        singles: dict[int, tuple[Source, Facts]] = {}
        for house in houses:
            if not (left := house.scope & possible):
                return [(house, CONTRADICTION)]
            if not left & left - 1:
                singles.setdefault(left, (house, seeing[left]))
            elif (seen := seeing[left]) & possible:
                found.append((house, seen))
        return [*singles.values(), *found]

    places = {m: [Places(view, h.mask & m, h.clue) for h in view.houses] for m in view.of_digit.values()}
    return [(mask, Memory(4000, partial(look, houses))) for mask, houses in places.items()]


class Lookahead:
    """What follows from suppositions in one state. Get one from `lookahead_of`."""

    def __init__(self, state: State, quotas: Sequence[Quota] = ()) -> None:
        self.state, self.view = state, state.view
        self.gone = state.known & state.view.all
        self.tables = tables(state)
        self._clues = [(each.scope, each, each.shows, each.work) for each in (*self.tables, *quotas)]
        listed = {table.form.clue for table in self.tables if isinstance(table, Table)}
        self._reasoners = [
            reasoners(self.view)[form]
            for form in self.view.forms_of(Reasoned)
            if form.clue not in listed or len(form.parts) > 1
        ]
        self.work = 0
        """How much looking has been done, by a measure that is the same on every machine."""
        self._digits = _by_digit(self.view)
        self._cells = [Places(self.view, variable.mask) for variable in self.view.digit_variables]
        self._paths: dict[Facts, Path] = {}

    def suppose(self, facts: Facts) -> Path:
        """The path from some facts."""
        if facts not in self._paths:
            self._paths[facts] = self.afresh(facts)
        return self._paths[facts]

    def afresh(self, facts: Facts) -> Path:
        """As `suppose`, but a path of its own, which may be taken further."""
        return Path(self, self.gone, self.state.after(facts).known & self.view.all)

    def gain(self, facts: Facts) -> float:
        """How much some new facts would open up: the log of the candidates that then go."""
        return log2((self.suppose(facts).after() & self.state.possible).bit_count() or 1)

    def look(self, gone: Facts, fresh: Facts) -> _Found:
        """The sources that show something new, of those that read a `fresh` fact."""
        possible, found = self.view.all ^ gone, _Found()
        for mask, houses in self._digits:
            if mask & fresh:
                found += [entry for entry in houses[possible & mask] if entry[1] & possible]
        found += self._in_cells(possible, fresh)
        for scope, source, shows, work in self._clues:
            if scope & fresh:
                self.work += work
                if (shown := shows(gone & scope)) & possible:
                    found.append((source, shown))
        self.work += _A_LOOK
        for reasoner in self._reasoners:
            # One that spans much of the grid is slow to ask, so it waits until nothing else shows anything.
            if not found if len(reasoner.terms) > _WIDE else reasoner.scope & fresh:
                self.work += _A_TERM * len(reasoner.terms)
                found += [(e, e.shown) for e in Argued.all_of(reasoner, gone) if e.shown & possible]
        return found

    def _in_cells(self, possible: int, fresh: Facts) -> _Found:
        """Empty cells, singles and pairs."""
        view, size = self.view, len(self.view.digits)
        firsts, ones = view.of_digit[view.digits[0]], (1 << size) - 1
        once = twice = thrice = touched = 0
        for offset in range(size):
            shifted = possible >> offset
            thrice |= twice & shifted
            twice |= once & shifted
            once |= shifted
            touched |= fresh >> offset
        if empty := firsts & ~once:
            return [(self._cells[lowest(empty) // size], CONTRADICTION)]
        found: _Found = []
        for candidate in bits((firsts & touched & ~twice) * ones & possible):
            if view.conflicts[candidate] & possible:
                found.append((self._cells[candidate // size], view.conflicts[candidate]))
        doubles = firsts & twice & ~thrice
        for first in bits(doubles & touched):
            both = possible >> first & ones
            low, high = lowest(both), both.bit_length() - 1
            alike = doubles & possible >> low & possible >> high & view.conflicts[first + low] >> low
            for second in bits(alike):
                cells = 1 << first | 1 << second
                if (seen := sight(view, cells << low) | sight(view, cells << high)) & possible:
                    found.append((Pair(view, cells * ones, (cells << low, cells << high)), seen))
        return found


lookahead_of = per_state(Lookahead)


class Path:
    """A supposition followed round by round. Each round takes all that the one before it shows."""

    def __init__(self, lookahead: Lookahead, before: Facts, given: Facts) -> None:
        self.lookahead, self.start, self._before = lookahead, before | given, before
        self._given = given
        """The facts that need no line: those of the grid, and those supposed."""
        self._gone = [self.start]
        self._found: list[_Found] = []
        self._ended = False

    def after(self, rounds: int = maxsize) -> Facts:
        """What is gone after so many rounds; CONTRADICTION if the grid has broken by then."""
        gone = self._gone
        while len(gone) <= rounds and not self._ended:
            clock.check()
            fresh = gone[-1] & ~(gone[-2] if self._found else self._before)
            self.take(self.lookahead.look(gone[-1], fresh))
        return gone[rounds] if rounds < len(gone) else gone[-1]

    def take(self, found: _Found) -> None:
        """Add a round."""
        if found:
            self._found.append(found)
            self._gone.append(union([shown for _, shown in found]) | self._gone[-1])
        self._ended = not found or self._gone[-1] == CONTRADICTION

    def branch(self, candidate: int) -> Path:
        """The path from its end with one more candidate supposed."""
        view = self.lookahead.view
        is_digit = candidate < len(view.conflicts)
        rivals = view.conflicts[candidate] if is_digit else view.true(1 << candidate)
        return Path(self.lookahead, self.after(), self._given | rivals)

    @property
    def rounds(self) -> int:
        """How many it has been followed for."""
        return len(self._found)

    @property
    def dead_ends(self) -> list[DeadEnd]:
        """Those that it has been taken past."""
        return [source for found in self._found for source, _ in found if isinstance(source, DeadEnd)]

    def lines(self, wanted: Facts, most: int = maxsize, rounds: int = maxsize) -> list[Line] | None:
        """The lines that rule out these candidates or, for CONTRADICTION, break the grid; if not too many."""
        if wanted == CONTRADICTION:
            found = self.refutation(most)
        else:
            self.after(rounds)
            rounds = min(rounds, self.rounds)
            rounds -= self._gone[rounds] == CONTRADICTION
            found = None if wanted & ~self._gone[rounds] else self._traced([], wanted, rounds, most)
        return found.lines if found else None

    def refutation(self, most: int = maxsize) -> Trace | None:
        """The fewest lines by which it has broken the grid, if not too many."""
        best = None
        for source in [source for source, shown in self._found[-1] if shown == CONTRADICTION][:3]:
            line, needs = self._line(source, CONTRADICTION, self.rounds - 1, 0)
            if found := self._traced([line], needs, self.rounds - 1, most):
                best, most = found, len(found.lines) - 1
        return best

    def is_glance(self, lines: Sequence[Line]) -> bool:
        """Whether the lines by which it fails are few enough to be seen without a what-if."""
        return len(lines) <= _SHORT_FAILURE or (len(lines) <= SHORT_LINES and self._is_chain(lines))

    def _is_chain(self, lines: Sequence[Line]) -> bool:
        """Whether each line needs only the grid and the line before it."""
        view, gone = self.lookahead.view, self.start
        for source, facts in lines:
            if as_eliminations(view, facts) & ~self.start & ~(source.shows(gone) | gone):
                return False
            gone = self._before | State(view).after(max(facts, 0)).known & view.all
        return True

    def glance(self, most: int = SHORT_LINES) -> Trace | None:
        """The lines by which it fails, if they can be seen at a glance."""
        found = self.refutation(most) if self.after(SHORT_ROUNDS) == CONTRADICTION else None
        return found if found and self.is_glance(found.lines) else None

    def _traced(self, lines: list[Line], wanted: Facts, rounds: int, most: int) -> Trace | None:
        view = self.lookahead.view
        for at in reversed(range(rounds)):
            before = self._gone[at]
            while due := wanted & ~before:
                if len(lines) >= most:
                    return None
                source, shown = max(self._found[at], key=lambda entry: (entry[1] & due).bit_count())
                facts = _as_told(view, source, before | shown, shown & due)
                wanted &= ~(shown & due)
                line, needs = self._line(source, facts, at, wanted)
                wanted |= needs
                lines.append(line)
        return Trace(lines[::-1], wanted & ~self._given) if len(lines) <= most else None

    def _line(self, source: Source, facts: Facts, at: int, paid: Facts) -> tuple[Line, Facts]:
        """A line of one round, and what it needs of earlier ones. What is `paid` for costs nothing."""
        if isinstance(source, DeadEnd):
            return Line(source, facts), source.trace.needs
        free, view = self._given | paid & self._gone[at], self.lookahead.view
        needs, shows = self._gone[at] & source.scope & ~free, source.shows
        if not isinstance(source, Places | Pair):
            wanted = CONTRADICTION if facts < 0 else as_eliminations(view, facts) & ~self._given
            rounds = [needs & late & ~early for early, late in pairwise([0, *self._gone[: at + 1]])]
            parts = [some & each.mask for some in reversed(rounds) for each in view.variables_in(some)]
            masks = [mask for part in parts for mask in (part, *(1 << c for c in bits(part)))]
            if isinstance(source, Argued):
                masks[:0] = view.of_digit.values()  # a point is seldom about more than a digit or two
            needs = pared(needs, masks, lambda some: not wanted & ~shows(free | some))
        if isinstance(source, Argued):
            # More facts need not make the same point, so the line keeps the point that these make.
            source = source.under(free | needs) or source
        return Line(source, facts), needs


def _as_told(view: View, source: Source, gone: Facts, used: Facts) -> Facts:
    """Some candidates that a source rules out, told as the digits that it places where that does it."""
    facts = 0
    if isinstance(source, Pair | Quota | Argued | DeadEnd) or (
        isinstance(source, Places) and (source.scope & ~gone).bit_count() > 1
    ):
        return used
    for variable in view.variables_in(source.scope & view.digit_mask & ~gone):
        left = variable.mask & ~gone
        if not left & left - 1 and (seen := view.conflicts[lowest(left)]) & used:
            facts |= left << view.size
            used &= ~seen
    return facts | used
