"""A digit that a partly lit cage needs, and where in the dark it can get it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import a, counted, listed
from whydoku.deductions.techniques.fog import technique
from whydoku.deductions.techniques.fog.case_tests import CageCases, cage_cases
from whydoku.deductions.techniques.fog.case_text import CaseText
from whydoku.deductions.techniques.fog.lookahead import KNOWN_CELLS, Reach
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cell, bits
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view
from whydoku.rules.common.cage_pieces import Spread


class Quest(NamedTuple):
    """A search for one digit, outward from a cage's known cells."""

    digit: int
    room: int
    """How many more cells the cage can have."""
    places: int
    """The candidates of that digit that it has or can reach."""
    rules_out: Facts
    narrowed: dict[int, tuple[Group, int]]
    """The cells where a house makes a difference, each with that house and the candidates that it leaves."""


class Seeker(CageCases):
    """Tests a cage by the digits that it needs."""

    def scope_of(self, case: Spread) -> int:
        return self.view.digit_mask

    def involved(self, met: list[Spread]) -> Board:
        return self.view.grid.whole

    def test(self, case: Spread, known: Facts) -> Facts:
        gone = 0
        for quest in self.quests(known):
            gone |= quest.rules_out
        return gone

    def quests(self, known: Facts) -> Iterator[Quest]:
        """A quest for each digit that the cage needs."""
        view, grid, start = self.view, self.view.grid, self.start
        needed, size = self.needs(known)
        trails: dict[int, list[tuple[Group | None, int]]] = {}
        for digit in needed:
            wanted, narrowed = view.of_digit[digit], dict[int, tuple[Group, int]]()
            places, passed, seen = self.own & wanted & ~known, start.board, start.board | start.barred
            for _ in range(size - start.size):
                ring = grid.grow(passed) & ~seen
                seen |= ring
                for cell in bits(ring):
                    if cell not in trails:
                        trails[cell] = list(self._narrowing(cell, known))
                    for (_, before), (house, left) in pairwise(trails[cell]):
                        if house and ((before ^ left) & wanted or not left & ~wanted):
                            narrowed[cell] = (house, left)
                    left = trails[cell][-1][1]
                    places |= left & wanted
                    passed |= bool(left & ~wanted) << cell
            rules_out = CONTRADICTION
            for place in bits(places):
                rules_out &= self.conflicts[place]
            yield Quest(digit, size - start.size, places, rules_out, narrowed)

    def _narrowing(self, cell: int, known: Facts) -> Iterator[tuple[Group | None, int]]:
        """A cell's candidates, and then what each house in turn leaves of them if the cage takes the cell."""
        size, possible = len(self.view.digits), ~known
        left = self.view.digit_variables[cell].mask & possible
        yield None, left
        for house, twins in self._twins[cell]:
            recurring = 0
            for twin in twins:
                recurring |= possible >> twin * size
            if left & ~(recurring << cell * size):
                yield house, (left := left & recurring << cell * size)

    @cached_property
    def _twins(self) -> list[list[tuple[Group, list[int]]]]:
        """For each cell and each house that the cage crosses without it, where its digit could recur."""
        view, board, size = self.view, self.start.board, len(self.view.digits)
        groups = view.groups if self.groups is None else self.groups
        houses = [g for g in groups if len(g.cells) == size and (g.board & board).bit_count() > 1]
        return [
            [
                (
                    house,
                    [
                        c
                        for c in bits(house.board & ~board)
                        if not self.conflicts[cell * size] >> c * size & 1
                    ],
                )
                for house in houses
                if not house.board >> cell & 1
            ]
            for cell in view.grid.cells
        ]


@per_view
def _seekers(view: View) -> list[Seeker]:
    pieces = () if view.value_mask else cage_cases(view)
    return [Seeker(view, cases.form) for cases in pieces if cases.start.total is not None]


@technique("cage-needs-digit", 4.3, when=lambda view: bool(_seekers(view)), quick=2)
def cage_needs_digit(state: State) -> Iterator[Step]:
    """A digit that every set for a cage's total includes is in a cell that the cage has or can reach.

    The cage cannot pass through a cell whose digit would then have no place in a house that the cage crosses.
    """
    view = state.view
    for seeker in _seekers(view):
        for quest in seeker.quests(state.known):
            found = quest.rules_out
            if quest.places.bit_count() == 1:
                found = quest.places << view.size
            elif quest.places:
                found &= state.possible
            yield Step(found, _explain, seeker, KNOWN_CELLS, cost=quest.places.bit_count())


def _explain(state: State, conclusions: Facts, seeker: Seeker, reach: Reach) -> Reason:
    told, view = CaseText(state, conclusions, seeker, reach), state.view
    assert isinstance(told.needed, Seeker)
    quests = told.needed.quests(told.premises)
    quest = max(quests, key=lambda each: (not each.places, (each.rules_out & told.struck).bit_count()))
    room = f"up to {counted(quest.room, 'more cell')}" if quest.room else "no more cells"
    opening = f"{seeker.form.piece.noun} needs {a(quest.digit)}, and can have {room}"
    places = view.cells_in(quest.places)
    ending = f"only {listed(places)}" if places else "no cell"
    sentences = [*_limits(view, quest), f"Within its reach {ending} can be {quest.digit}"]
    return told.reason(opening, ". ".join(sentences))


def _limits(view: View, quest: Quest) -> Iterator[str]:
    """What each house does to the cells that the cage could take."""
    wanted = view.of_digit[quest.digit]
    for house in dict.fromkeys(house for house, _ in quest.narrowed.values()):
        alike: dict[str, list[Cell]] = {}
        for cell, (cause, left) in sorted(quest.narrowed.items()):
            if cause is house:
                can = "no digit" if not left else f"{'only' if left & wanted else 'no'} {quest.digit}"
                alike.setdefault(can, []).append(view.grid.cells[cell])
        leaves = "; ".join(f"{listed(cells)} {can}" for can, cells in alike.items())
        noun = house.clue.noun
        yield f"A digit that it takes outside {noun} must also fit in the rest of {noun}, leaving {leaves}"
