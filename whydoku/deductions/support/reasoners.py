"""The points that a `Reasoned` form makes, as facts."""

from __future__ import annotations

from collections.abc import Iterator, Set
from functools import partial
from typing import Any

from whydoku.deductions.support.digit_boards import as_placements
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.sight import sight
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import mask_of, union
from whydoku.grid.lists import either
from whydoku.grid.reasoned import BROKEN, Apart, Point, Reasoned, Standing
from whydoku.grid.state import State
from whydoku.grid.terms import Term
from whydoku.grid.view import View, per_view


class _Term:
    """A digit, a value or a layer's option, as the candidates behind each thing that it can read."""

    def __init__(self, view: View, term: Term) -> None:
        self.readings = [
            (reads, needs, sum(each.mask for each in view.variables_in(needs)) & ~needs)
            for reads, needs in view.readings(term)
        ]
        self.scope = union(needs | rivals for _, needs, rivals in self.readings)
        self.left = Memory[Facts, frozenset[Any]](
            512, lambda known: frozenset(reads for reads, needs, _ in self.readings if not needs & known)
        )

    def ruled_out(self, known: Facts, kept: Set[Any]) -> Facts:
        """What is false if it reads one of these; CONTRADICTION if it cannot."""
        gone = CONTRADICTION
        for reads, needs, rivals in self.readings:
            if reads in kept and not needs & known:
                gone &= rivals
        return gone


@per_view
def _terms(view: View) -> Memory[Term, _Term]:
    return Memory(10_000, partial(_Term, view))


class Reasoner:
    """What a form's points rule out. Get one from `reasoners`."""

    def __init__(self, view: View, form: Reasoned) -> None:
        self.view, self.form = view, form
        self.terms = [_terms(view)[term] for term in form.terms]
        self.scope = union(term.scope for term in self.terms)
        self.every = sorted(self.terms[0].left[0])
        self.reads_digits = not self.scope & ~view.digit_mask
        self.groups: dict[Apart, Clue] = {}
        for group in view.groups if self.reads_digits else ():
            inside = tuple(at for at, term in enumerate(form.terms) if group.board >> term.cell & 1)
            if len(inside) == len({form.terms[at] for at in inside}) > 1:
                self.groups.setdefault(inside, group.clue)
        self.nouns = {cells: clue.noun for cells, clue in self.groups.items()}
        self.shown = Memory[Facts, list[tuple[Facts, Point]]](2000, lambda known: list(self._show(known)))
        """From the facts in its scope, each point with all that it rules out."""

    def _show(self, known: Facts) -> Iterator[tuple[Facts, Point]]:
        view, form = self.view, self.form
        left = [term.left[known & term.scope] for term in self.terms]
        if not all(left):
            if not self.reads_digits:
                at = left.index(frozenset())
                yield CONTRADICTION, Point(BROKEN, f"That leaves {form.named([at])} no value.")
            return
        for point in form.points(Standing(left, self.every, self.nouns)):
            gone = union(self.terms[at].ruled_out(known, kept) for at, kept in point.follows.items())
            for number, places in point.one_of if self.reads_digits else ():
                candidates = union(view.digit(form.terms[at].cell, number) for at in places)
                gone |= sight(view, candidates) & view.of_digit[number]
            if gone & ~known:
                yield gone, point
        # A scan's fillings tell better where it breaks.
        settled = not isinstance(form, Scan) and all(len(options) == 1 for options in left)
        if settled and not form.holds({term: min(one) for term, one in zip(form.terms, left, strict=True)}):
            yield CONTRADICTION, Point(BROKEN, "That breaks it.", harder=1)

    def relied_on(self, point: Point, wanted: Facts) -> Iterator[Clue]:
        """The groups that a point names, and those through which struck cells see every place of a digit."""
        view = self.view
        yield from (self.groups[cells] for cells in point.apart)
        for number, some in point.one_of if wanted > 0 and view.of_digit else ():
            places = [self.form.terms[at].cell for at in some]
            seen = sight(view, view.in_cells(places) & view.of_digit.get(number, 0))
            for cell in view.cells_in(wanted & seen):
                whole = [group for group in view.groups_at[cell] if not mask_of(places) & ~group.board]
                each = filter(None, (view.shared(cell, place) for place in places))
                yield from (group.clue for group in whole[:1] or each)

    def clash(self, point: Point, known: Facts) -> str:
        """For a point that breaks the form, the clause that says how, unless its own words do."""
        if empty := [at for at, kept in point.follows.items() if not kept]:
            return "" if point.follows == BROKEN else f"nothing fits {self.form.named(empty[:1])}"
        at = next(at for at, kept in point.follows.items() if self.terms[at].ruled_out(known, kept) < 0)
        return f"{self.form.named([at])} would be {either(sorted(point.follows[at]))}, which is ruled out"

    def news(self, state: State, gone: Facts) -> Facts:
        """What is new of that which a point rules out."""
        if gone == CONTRADICTION or not (found := gone & state.possible):
            return min(gone, 0)
        if found & self.view.value_mask:
            # A value that the digits and layers rule out anyway needs no note.
            plain = state.known | found & self.view.plain_mask
            found &= self.view.plain_mask | union(
                needs for term in self.terms for _, needs, _ in term.readings if not needs & plain
            )
        return found & ~self.scope | as_placements(state, found & self.scope)


@per_view
def reasoners(view: View) -> Memory[Reasoned, Reasoner]:
    """The reasoner of each form."""
    return Memory(100_000, partial(Reasoner, view))
