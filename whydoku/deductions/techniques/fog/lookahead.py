"""Looking ahead from a piece, case by case.

A *case* is a shape or a path as far as it has been followed. One that has not ended is tested by what its
cells must do whatever comes next, so stopping anywhere is sound, and looking further only finds more.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, Self, TypeVar

from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cells, bits, mask_of
from whydoku.grid.view import Group, View
from whydoku.rules.arrows import Route
from whydoku.rules.common.cage_pieces import Spread

Case = TypeVar("Case", Spread, Route)

_MOST_REMEMBERED = 20_000


class Reach(NamedTuple):
    """How far to look: so many steps past the known cells, and into so many cases at most."""

    steps: int
    cases: int


KNOWN_CELLS = Reach(0, 0)
NEXT_CELL = Reach(1, 4)
FEW_WAYS = Reach(6, 24)
EVERY_WAY = Reach(10**3, 10**9)


class Cases(Generic[Case]):
    """The cases of one piece. Digits differ within `groups`; by default, within every group of the view."""

    groups: Sequence[Group] | None
    start: Case
    clues: Sequence[Clue]
    """The piece, and any others that are plainly of the same clue."""

    def __init__(self, view: View, groups: Sequence[Group] | None) -> None:
        self.view, self.groups = view, groups
        self.conflicts = view.conflicts if groups is None else view.conflicts_in(list(groups))
        self._scopes: dict[Case, int] = {}
        self._onward: dict[Case, list[Case]] = {}
        self._ruled_out: dict[tuple[Case, int], Facts] = {}

    def among(self, groups: Sequence[Group]) -> Self:
        """The same, with only these groups."""
        raise NotImplementedError

    def cells_of(self, case: Case) -> Cells:
        """The cells of a case."""
        raise NotImplementedError

    def following(self, case: Case) -> Iterator[Case]:
        """The cases into which one splits."""
        raise NotImplementedError

    def scope_of(self, case: Case) -> int:
        """The candidates that `test` reads."""
        raise NotImplementedError

    def test(self, case: Case, known: Facts) -> Facts:
        """The candidates that every filling of a case rules out; CONTRADICTION if it has none."""
        raise NotImplementedError

    @cached_property
    def own(self) -> int:
        """The digit candidates of the piece's known cells."""
        return self.view.in_cells(self.cells_of(self.start))

    def involved(self, met: list[Case]) -> Board:
        """The cells between which a group can matter, given the cases tested."""
        return mask_of(cell for case in met for cell in self.cells_of(case))

    def onward(self, case: Case) -> list[Case]:
        """`following`, remembered."""
        if case not in self._onward:
            self._onward[case] = list(self.following(case))
        return self._onward[case]

    def ruled_out(self, case: Case, known: Facts) -> Facts:
        """`test`, remembered."""
        scope = self._scopes.get(case)
        if scope is None:
            scope = self._scopes[case] = self.scope_of(case)
        key = (case, known & scope)
        found = self._ruled_out.get(key)
        if found is None:
            clock.check()
            if len(self._ruled_out) > _MOST_REMEMBERED:
                self._ruled_out.clear()
            found = self._ruled_out[key] = self.test(*key)
        return found

    def shared(self, known: Facts, wanted: int, reach: Reach, met: list[Case] | None = None) -> Facts:
        """Those of some candidates that every case rules out; CONTRADICTION if no case can be filled."""
        broken, spare = 1 << self.view.size, reach.cases

        def visit(case: Case, steps: int, hoped: int) -> int:
            nonlocal spare
            if met is not None:
                met.append(case)
            sure = hoped & self.ruled_out(case, known)
            if sure == hoped or case.ended or not steps or not spare:
                return sure
            spare -= 1
            hoped ^= sure
            for following in self.onward(case):
                if not (hoped := visit(following, steps - (following.size > case.size), hoped)):
                    break
            return sure | hoped

        found = visit(self.start, reach.steps, wanted | broken)
        return CONTRADICTION if found & broken else found

    def supposing(self, known: Facts, candidate: int) -> Facts:
        """What is ruled out once a candidate is taken as true."""
        if candidate < len(self.conflicts):
            return known | self.conflicts[candidate]
        return known | self.view.variable_of[candidate].mask & ~(1 << candidate)

    def support(self, known: Facts, conclusions: Facts, reach: Reach) -> tuple[Self, Facts, list[Clue]]:
        """What some conclusions need: these cases among fewer groups, the premises, and the clues."""
        view = self.view
        wanted = 0 if conclusions == CONTRADICTION else struck_by(view, conclusions)

        def enough(cases: Cases[Case], facts: Facts, met: list[Case] | None = None) -> bool:
            found = cases.shared(facts, wanted, reach, met)
            return found == CONTRADICTION or 0 != found == wanted

        met: list[Case] = []
        enough(self, known, met)
        premises = 0
        for case in met:
            premises |= known & self._scopes[case]
        # Notes and far cells go first, so that what stays is plain and close by.
        own = self.cells_of(self.start)
        variables = sorted(view.variables_in(premises), key=lambda each: (each.cell in own, -each.mask))
        for variable in variables:
            if enough(self, premises & ~variable.mask):
                premises &= ~variable.mask
        for variable in variables:
            if (variable.mask & ~premises).bit_count() > 1:  # a settled cell is cited as what it is
                for candidate in bits(premises & variable.mask):
                    if enough(self, premises ^ 1 << candidate):
                        premises ^= 1 << candidate

        if enough(cases := self.among([]), premises):
            return cases, premises, list(self.clues)
        met.clear()
        enough(self, premises, met)
        cells = self.involved(met) | mask_of(view.cells_in(wanted))
        groups: list[Group] = [group for group in view.groups if (group.board & cells).bit_count() > 1]
        groups.sort(key=lambda group: (group.board & cells).bit_count())
        cases = self.among(groups)
        for group in list(groups):
            fewer = [other for other in groups if other is not group]
            if enough(trial := self.among(fewer), premises):
                cases, groups = trial, fewer
        return cases, premises, [*self.clues, *(group.clue for group in groups)]


def struck_by(view: View, conclusions: Facts) -> int:
    """The candidates that some conclusions rule out in their own cells."""
    struck = conclusions & view.all
    for candidate in bits(conclusions >> view.size):
        struck |= view.variable_of[candidate].mask & ~(1 << candidate)
    return struck
