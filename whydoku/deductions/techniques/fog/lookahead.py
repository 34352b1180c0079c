"""Looking ahead from a piece, case by case.

A *case* is a shape or a path as far as it has been followed. One that has not ended is tested by what its
cells must do whatever comes next, so stopping anywhere is sound, and looking further only finds more.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, Self, TypeVar

from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.fewest import fewest, one_by_one, pared
from whydoku.deductions.support.memory import Memory
from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cells, mask_of, union
from whydoku.grid.view import Group, View
from whydoku.rules.arrows import Route
from whydoku.rules.common.cage_pieces import Spread

Case = TypeVar("Case", Spread, Route)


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
        self._scopes: Memory[Case, int] = Memory(20_000, self.scope_of)
        self._onward: Memory[Case, list[Case]] = Memory(20_000, lambda case: list(self.following(case)))
        self._tested: Memory[tuple[Case, Facts], Facts] = Memory(20_000, self._timed_test)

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
        return self._onward[case]

    def ruled_out(self, case: Case, known: Facts) -> Facts:
        """`test`, remembered."""
        return self._tested[case, known & self._scopes[case]]

    def _timed_test(self, key: tuple[Case, Facts]) -> Facts:
        clock.check()
        return self.test(*key)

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
        wanted = 0 if conclusions == CONTRADICTION else as_eliminations(view, conclusions)

        def enough(cases: Cases[Case], facts: Facts, met: list[Case] | None = None) -> bool:
            found = cases.shared(facts, wanted, reach, met)
            return found == CONTRADICTION or 0 != found == wanted

        met: list[Case] = []
        enough(self, known, met)
        premises = known & union(self._scopes[case] for case in met)
        # Notes and far cells go first, so that what stays is plain and close by.
        own = self.cells_of(self.start)
        variables = sorted(view.variables_in(premises), key=lambda each: (each.cell in own, -each.mask))
        premises = pared(
            premises, [variable.mask for variable in variables], lambda facts: enough(self, facts)
        )
        singly = [mask for variable in variables for mask in one_by_one(variable, premises)]
        premises = pared(premises, singly, lambda facts: enough(self, facts))

        if enough(cases := self.among([]), premises):
            return cases, premises, list(self.clues)
        met.clear()
        enough(self, premises, met)
        cells = self.involved(met) | mask_of(view.cells_in(wanted))
        groups: list[Group] = [group for group in view.groups if (group.board & cells).bit_count() > 1]
        groups.sort(key=lambda group: (group.board & cells).bit_count())
        groups = fewest(groups, lambda some: enough(self.among(some), premises))
        return self.among(groups), premises, [*self.clues, *(group.clue for group in groups)]
