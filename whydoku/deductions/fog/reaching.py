"""A digit that a partly lit cage needs, and where in the dark it can get it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.deductions.fog.outlook import KNOWN_CELLS, Reach
from whydoku.deductions.fog.telling import Telling
from whydoku.deductions.fog.weighing import CageOutlook, cage_outlooks
from whydoku.deductions.registry import technique
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.words import a, counted, either, listed
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits
from whydoku.grid.rules.cage_pieces import Spread
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view


class Quest(NamedTuple):
    """A search for one digit, outward from a cage's known cells."""

    digit: int
    room: int
    """How many more cells the cage can have."""
    places: int
    """The candidates of that digit that it has or can reach."""
    rules_out: Facts
    stopped: dict[Group, Board]
    """The cells that a house keeps the cage from passing through."""


class Seeker(CageOutlook):
    """Weighs a cage by the digits that it needs."""

    def scope_of(self, case: Spread) -> int:
        return self.view.digit_mask

    def involved(self, met: list[Spread]) -> Board:
        return self.view.grid.whole

    def weigh(self, case: Spread, known: Facts) -> Facts:
        gone = 0
        for quest in self.quests(known):
            gone |= quest.rules_out
        return gone

    def quests(self, known: Facts) -> Iterator[Quest]:
        """A quest for each digit that the cage needs."""
        view, grid, start = self.view, self.view.grid, self.start
        needed, size = self.needs(known)
        groups = view.houses if self.groups is None else [g for g in self.groups if g in view.houses]
        houses = [house for house in groups if (house.board & start.board).bit_count() > 1]
        for digit in needed:
            wanted, stopped = view.of_digit[digit], dict[Group, Board]()
            places, passed, seen = self.own & wanted & ~known, start.board, start.board | start.barred
            for _ in range(size - start.size):
                ring = grid.grow(passed) & ~seen
                seen |= ring
                for cell in bits(ring):
                    left = view.digit_variables[cell].mask & ~known
                    for house in houses:
                        if left & ~wanted and not house.board >> cell & 1:
                            # A digit of the cage that is outside the house recurs in it, outside the cage.
                            spare = house.mask & ~self.own & ~known
                            left = sum(1 << c for c in bits(left) if self._recurs(c, spare))
                            if not left & ~wanted:
                                stopped[house] = stopped.get(house, 0) | 1 << cell
                    places |= left & wanted
                    passed |= bool(left & ~wanted) << cell
            rules_out = CONTRADICTION
            for place in bits(places):
                rules_out &= self.conflicts[place]
            yield Quest(digit, size - start.size, places, rules_out, stopped)

    def _recurs(self, candidate: int, spare: int) -> bool:
        return bool(spare & self.view.of_digit[self.view.option_of[candidate]] & ~self.conflicts[candidate])


@per_view
def _seekers(view: View) -> list[Seeker]:
    outlooks = () if view.value_mask else cage_outlooks(view)
    return [Seeker(view, outlook.form) for outlook in outlooks if outlook.start.total is not None]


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
    told, view = Telling(state, conclusions, seeker, reach), state.view
    assert isinstance(told.needed, Seeker)
    quests = told.needed.quests(told.premises)
    quest = max(quests, key=lambda each: (not each.places, (each.rules_out & told.struck).bit_count()))
    opening = f"{seeker.form.piece.noun} needs {a(quest.digit)}, and has room for "
    opening += counted(quest.room, "more cell") + f" beyond its known {counted(seeker.start.size, 'cell')}"
    sentences = [
        f"It cannot go past {either(view.grid.cells_of(cells))}, as any other digit there would have no place "
        f"in {house.clue.noun}"
        for house, cells in quest.stopped.items()
    ]
    places = view.cells_in(quest.places)
    if not places:
        sentences.append(f"No cell within its reach can be {quest.digit}")
    else:
        sentences.append(f"Within its reach only {listed(places)} can be {quest.digit}")
    return told.reason(opening, ". ".join(sentences))
