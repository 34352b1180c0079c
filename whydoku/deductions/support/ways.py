"""The ways of filling a clue, and what all of them share. One routine serves every `Scan`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.fewest import fewest, one_by_one, pared
from whydoku.deductions.support.memory import Memory
from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Advance, Neighbours, Scan
from whydoku.grid.geometry import bits, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.terms import Term
from whydoku.grid.view import Group, View

_MOST_PARTIAL_WAYS = 4000
"""Past this a clue is too open to say anything about yet."""
_LONG = 9
_SHORT = 7
"""A clue with more cells than this has too many ways for its reasons to be pared at any price."""
_MOST_PARING = 10_000
"""How many partial ways may go on paring one reason of a long clue."""


class _Option(NamedTuple):
    reads: Any
    needs: int
    rules_out: int


_Stage = tuple[Scan, Advance, int, list[_Option], int]
"""A term's form, that form's `advance`, its index there, its options, and what the later terms may need."""


def _options(view: View, term: Term, groups: Sequence[Group] | None) -> list[_Option]:
    key = (_options, term)
    if groups is None and key in view.memo:
        known: list[_Option] = view.memo[key]
        return known
    near = view.groups_at[term.cell] if groups is None else groups
    peers = union(group.mask for group in near if group.board >> term.cell & 1)
    options = []
    for reads, needs in view.readings(term):
        rules_out = 0
        for candidate in bits(needs):
            rules_out |= view.variable_of[candidate].mask
            if view.digit_mask >> candidate & 1:
                rules_out |= peers & view.of_digit[view.option_of[candidate]]
        options.append(_Option(reads, needs, rules_out & ~needs))
    if groups is None:
        view.memo[key] = options
    return options


class Ways:
    """The ways of satisfying some forms at once, with no digit repeated among peers.

    Peers are cells in one of `groups`; by default, in any group of the view.
    """

    def __init__(self, view: View, forms: Sequence[Scan], groups: Sequence[Group] | None = None) -> None:
        self.view, self.forms = view, forms
        self.terms = [term for form in forms for term in form.terms]
        self.cells = tuple(dict.fromkeys(term.cell for term in self.terms))
        self._options = [_options(view, term, groups) for term in self.terms]
        self.scope = union([option.needs for options in self._options for option in options])
        """The candidates that it reads."""
        self._shared = Memory[int, Facts](20_000, self._walk)
        self._work = 0
        """How many partial ways it has tried."""

    def shared(self, known: Facts) -> Facts:
        """The candidates, in its scope or not, that every way rules out; CONTRADICTION if there is no way."""
        return self._shared[known & self.scope]

    def plan(self, known: Facts) -> list[_Stage]:
        """A stage for each term, or none if one of them has nothing left to read."""
        live = [[option for option in options if not option.needs & known] for options in self._options]
        if not all(live):
            return []
        later = [0]
        for options in live[:0:-1]:
            later.append(later[-1] | union([option.needs for option in options]))
        plan: list[_Stage] = []
        for form in self.forms:
            own = live[len(plan) : len(plan) + len(form.terms)]
            advance = form.narrowed([[option.reads for option in options] for options in own])
            plan += [(form, advance, index, options, later.pop()) for index, options in enumerate(own)]
        return plan

    def _walk(self, known: Facts) -> Facts:
        if not self.terms:
            return 0 if all(form.accepts(form.start) for form in self.forms) else CONTRADICTION
        plan, loosely = self.plan(known), self.forms[0].loosely
        if loosely is None:
            return self._along(plan) or 0
        wide = sum(len(options) > 2 for *_, options, _ in plan) > _LONG
        if wide or (found := self._along(plan)) is None:
            heeded = ~self.view.digit_mask | union(self.view.of_digit.get(digit, 0) for digit in loosely)
            found = self._along([(*stage[:4], stage[4] & heeded) for stage in plan])
        return found or 0

    def _along(self, plan: list[_Stage]) -> Facts | None:
        # Partial ways with the same summary and the same effect on later terms have the same future, so they
        # merge, keeping what both rule out.
        ways: dict[tuple[Any, int], int] = {(None, 0): 0} if plan else {}
        for form, advance, index, options, later in plan:
            if len(ways) > 100:
                clock.check()
            self._work += len(ways)
            longer: dict[tuple[Any, int], int] = {}
            for (so_far, blocked), gone in ways.items():
                before = so_far if index else form.start
                for reads, needs, rules_out in options:
                    if not needs & blocked and (summary := advance(before, index, reads)) is not None:
                        key = (summary, (blocked | rules_out) & later)
                        longer[key] = longer.get(key, -1) & (gone | rules_out)
                if len(longer) > _MOST_PARTIAL_WAYS:
                    return None
            last = index + 1 == len(form.terms)
            ways = {key: gone for key, gone in longer.items() if form.accepts(key[0])} if last else longer
        shared = CONTRADICTION
        for gone in ways.values():
            shared &= gone
        return shared

    def each(self, known: Facts) -> Iterator[tuple[Any, ...]]:
        """The ways one by one, as what each term reads. There can be very many."""
        plan, dead_ends = self.plan(known), set[tuple[int, Any, int]]()

        def extend(read: tuple[Any, ...], so_far: Any, blocked: int) -> Iterator[tuple[Any, ...]]:
            if len(read) == len(self.terms):
                yield read
            elif plan and (here := (len(read), so_far, blocked)) not in dead_ends:
                clock.check()
                form, advance, index, options, later = plan[len(read)]
                way = None
                for reads, needs, rules_out in options:
                    summary = (
                        None if needs & blocked else advance(so_far if index else form.start, index, reads)
                    )
                    if summary is not None and (index + 1 < len(form.terms) or form.accepts(summary)):
                        for way in extend((*read, reads), summary, (blocked | rules_out) & later):
                            yield way
                if way is None:
                    dead_ends.add(here)

        return extend((), None, 0)

    def conclusions(self, state: State) -> Facts:
        """What the ways show that is new about their own cells."""
        shared = self.shared(state.known)
        if shared == CONTRADICTION:
            return CONTRADICTION
        found = shared & state.possible & self.scope
        view = self.view
        for variable in view.variables_in(found & view.value_mask):
            # A value that the digits and layers rule out anyway needs no note.
            plain = state.known | found & view.plain_mask
            open_values = union(needs for _, needs in view.readings(variable.term) if not needs & plain)
            found &= open_values | ~variable.mask
        for variable in view.variables_in(found & view.digit_mask):
            left = variable.mask & ~shared
            if left.bit_count() == 1:
                found = found & ~view.conflicts[left.bit_length() - 1] | left << view.size
        return found

    def support(self, known: Facts, conclusions: Facts) -> tuple[Ways, Facts, list[Clue]]:
        """What some conclusions need: these ways among fewer peers, the premises, and the clues."""
        view, wanted = self.view, as_eliminations(self.view, conclusions)
        long, spent = len(self.cells) > _SHORT, 0

        def enough(ways: Ways, facts: Facts) -> bool:
            nonlocal spent
            if long and spent > _MOST_PARING:
                return False
            before, shared = ways._work, ways.shared(facts)
            spent += ways._work - before
            return not wanted & ~shared

        # A long clue starts afresh, so that how far the paring gets does not depend on what is remembered.
        ways = Ways(view, self._stretch(known, wanted)) if long else self
        forms, premises = ways.forms, known & ways.scope
        # Notes go first, so that plain facts are what remains if either would do.
        variables = reversed(list(view.variables_in(premises)))
        masks = [mask for each in variables for mask in (each.mask, *one_by_one(each, premises))]
        premises = pared(premises, masks, lambda facts: enough(ways, facts))

        groups = ways.joining(mask_of(ways.cells + view.cells_in(conclusions)))
        own = {form.clue.name for form in forms}
        sure = [group for group in groups if group.clue.name in own]
        spare = [group for group in reversed(groups) if group.clue.name not in own]
        spent = 0
        kept = sure + fewest(spare, lambda some: enough(Ways(view, forms, sure + some), premises))
        clues = [form.clue for form in forms] + [group.clue for group in groups if group in kept]
        return Ways(view, forms, kept), premises, clues

    def _stretch(self, known: Facts, wanted: int) -> Sequence[Scan]:
        """Its forms, with a line of neighbours cut down to a short stretch that rules out as much."""
        line = self.forms[0]
        if len(self.forms) > 1 or not isinstance(line, Neighbours) or len(self.cells) <= _LONG:
            return self.forms

        def part(start: int, stop: int) -> list[Scan]:
            form = Neighbours(self.cells[start:stop], line.test, line.says)
            form.clue = line.clue
            return [form]

        def shows(start: int, stop: int) -> bool:
            return not clock.is_up() and not wanted & ~Ways(self.view, part(start, stop)).shared(known)

        # Short stretches are by far the cheapest to try, and nearly always one will do.
        size = len(self.cells)
        for length in range(2, _LONG - 2):
            for start in range(size - length + 1):
                if shows(start, start + length):
                    return part(start, start + length)
        stop = bisect_left(range(size), True, 2, key=lambda stop: shows(0, stop))
        return part(
            stop - bisect_left(range(stop), True, 2, key=lambda cells: shows(stop - cells, stop)), stop
        )

    def joining(self, cells: int) -> list[Group]:
        """The groups that join a cell of the forms to another of these cells, those that join most first."""
        found = {id(group): group for cell in self.cells for group in self.view.groups_at[cell]}.values()
        joining = [group for group in found if (group.board & cells).bit_count() > 1]
        return sorted(joining, key=lambda group: -(group.board & cells).bit_count())
