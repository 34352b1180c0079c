"""The ways of filling a clue, and what all of them share. One routine serves every `Scan`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Advance, Scan
from whydoku.grid.geometry import bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.terms import Term
from whydoku.grid.view import Group, View

_MOST_PARTIAL_WAYS = 4000
"""Past this a clue is too open to say anything about yet."""
_MOST_REMEMBERED = 20_000


class _Option(NamedTuple):
    reads: Any
    needs: int
    rules_out: int


def _options(view: View, term: Term, groups: Sequence[Group] | None) -> list[_Option]:
    key = (_options, term)
    if groups is None and key in view.memo:
        known: list[_Option] = view.memo[key]
        return known
    peers = 0
    for group in view.groups_at[term.cell] if groups is None else groups:
        if group.board >> term.cell & 1:
            peers |= group.mask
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
        needs = 0
        for options in self._options:
            for option in options:
                needs |= option.needs
        self.scope = needs
        """The candidates that it reads."""
        self._remembered: dict[int, Facts] = {}

    def shared(self, known: Facts) -> Facts:
        """The candidates, in its scope or not, that every way rules out; CONTRADICTION if there is no way."""
        key = known & self.scope
        found = self._remembered.get(key)
        if found is None:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.clear()
            found = self._remembered[key] = self._walk(key)
        return found

    def _live(self, known: Facts) -> list[list[_Option]]:
        return [[option for option in options if not option.needs & known] for options in self._options]

    def _walk(self, known: Facts) -> Facts:
        live = self._live(known)
        if not all(live):
            return CONTRADICTION
        ahead = [0] * len(live)
        for index in range(len(live) - 1, 0, -1):
            needs = ahead[index]
            for option in live[index]:
                needs |= option.needs
            ahead[index - 1] = needs

        # Partial ways with the same summary and the same effect on later terms have the same future, so they
        # merge, keeping what both rule out.
        ways: dict[tuple[Any, int], int] = {(None, 0): 0}
        first = 0
        for form in self.forms:
            own = live[first : first + len(form.terms)]
            advance = form.narrowed([[option.reads for option in options] for options in own])
            restarted: dict[tuple[Any, int], int] = {}
            for (_, blocked), gone in ways.items():
                restarted[form.start, blocked] = restarted.get((form.start, blocked), -1) & gone
            ways = restarted
            for index, options in enumerate(own):
                later = ahead[first + index]
                longer: dict[tuple[Any, int], int] = {}
                for (so_far, blocked), gone in ways.items():
                    for reads, needs, rules_out in options:
                        if not needs & blocked and (summary := advance(so_far, index, reads)) is not None:
                            key = (summary, (blocked | rules_out) & later)
                            longer[key] = longer.get(key, -1) & (gone | rules_out)
                if len(longer) > _MOST_PARTIAL_WAYS:
                    clock.check()
                    return 0
                ways = longer
            ways = {key: gone for key, gone in ways.items() if form.accepts(key[0])}
            first += len(own)
        shared = CONTRADICTION
        for gone in ways.values():
            shared &= gone
        return shared

    def each(self, known: Facts) -> Iterator[tuple[Any, ...]]:
        """The ways one by one, as what each term reads. There can be very many."""
        live = self._live(known)
        if not all(live):
            return
        plan: list[tuple[Scan, Advance, int]] = []
        for form in self.forms:
            own = live[len(plan) : len(plan) + len(form.terms)]
            advance = form.narrowed([[option.reads for option in options] for options in own])
            plan += [(form, advance, index) for index in range(len(own))]

        def extend(read: tuple[Any, ...], so_far: Any, blocked: int) -> Iterator[tuple[Any, ...]]:
            if len(read) == len(plan):
                yield read
                return
            form, advance, index = plan[len(read)]
            for reads, needs, rules_out in live[len(read)]:
                summary = None if needs & blocked else advance(so_far if index else form.start, index, reads)
                if summary is not None and (index + 1 < len(form.terms) or form.accepts(summary)):
                    yield from extend((*read, reads), summary, blocked | rules_out)

        yield from extend((), None, 0)

    def conclusions(self, state: State, *, outside: bool = False) -> Facts:
        """What the ways show that is new: about their own cells, or else about the cells that those see."""
        shared = self.shared(state.known)
        if shared == CONTRADICTION:
            return 0 if outside else CONTRADICTION
        found = shared & state.possible & (~self.scope if outside else self.scope)
        if not found or outside:
            return found
        view = self.view
        for variable in view.variables_in(found & view.value_mask):
            # A value that the digits and layers rule out anyway needs no note.
            plain, open_values = state.known | found & view.plain_mask, 0
            for reading in view.readings(variable.term):
                open_values |= 0 if reading.needs & plain else reading.needs
            found &= open_values | ~variable.mask
        for variable in view.variables_in(found & view.digit_mask):
            left = variable.mask & ~shared
            if left.bit_count() == 1:
                found = found & ~view.conflicts[left.bit_length() - 1] | left << view.size
        return found

    def support(self, known: Facts, conclusions: Facts) -> tuple[Ways, Facts, list[Clue]]:
        """What some conclusions need: these ways among fewer peers, the premises, and the clues."""
        view = self.view
        wanted = conclusions
        if conclusions != CONTRADICTION:
            wanted &= view.all
            for candidate in bits(conclusions >> view.size):
                wanted |= view.variable_of[candidate].mask & ~(1 << candidate)

        def enough(ways: Ways, facts: Facts) -> bool:
            return not wanted & ~ways.shared(facts)

        premises = known & self.scope
        # Notes go first, so that plain facts are what remains if either would do.
        for variable in reversed(list(view.variables_in(premises))):
            without = premises & ~variable.mask
            gone = premises & variable.mask
            if enough(self, without):
                premises = without
            elif (variable.mask & ~gone).bit_count() > 1:  # a settled cell is cited as what it is
                for candidate in bits(gone):
                    if enough(self, without | variable.mask & ~(1 << candidate)):
                        premises ^= 1 << candidate

        groups = self._joining(mask_of(self.cells + view.cells_in(conclusions)))
        own = {form.clue.name for form in self.forms}
        ways = Ways(view, self.forms, groups)
        for group in [group for group in reversed(groups) if group.clue.name not in own]:
            fewer = [other for other in groups if other is not group]
            if enough(trial := Ways(view, self.forms, fewer), premises):
                ways, groups = trial, fewer
        return ways, premises, [form.clue for form in self.forms] + [group.clue for group in groups]

    def _joining(self, cells: int) -> list[Group]:
        """The groups that join a cell of the forms to another of these cells, those that join most first."""
        found = {id(group): group for cell in self.cells for group in self.view.groups_at[cell]}.values()
        joining = [group for group in found if (group.board & cells).bit_count() > 1]
        return sorted(joining, key=lambda group: -(group.board & cells).bit_count())
