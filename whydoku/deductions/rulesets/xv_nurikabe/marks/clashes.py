"""Which digits cannot both be true, by a house, an unmarked edge or an island."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import cache

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.marks import technique
from whydoku.deductions.rulesets.xv_nurikabe.marks.fillings import Way, reads_digits
from whydoku.deductions.rulesets.xv_nurikabe.marks.unmarked import edge_at, edge_between, partners, unmarked
from whydoku.deductions.support.memory import kept_on_view
from whydoku.deductions.support.one_ofs import OneOf, of_houses
from whydoku.deductions.support.words import a, capital, either, say
from whydoku.deductions.techniques.connectivity.chart import chart, linking
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, bits, lowest, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

_MOST_PLACES = 5
"""A cell and its four neighbours."""


@per_view
def _plain(view: View) -> list[int]:
    """For each digit candidate, those that it rules out as a peer or across an unmarked edge."""
    found, edges = list(view.conflicts), unmarked(view)
    sums = {digit: sum(view.of_digit[other] for other in others) for digit, others in partners(view).items()}
    for variable in view.digit_variables:
        beside = view.in_cells(bits(edges.beyond(1 << variable.cell)))
        for digit, bit in variable.bit.items():
            found[bit.bit_length() - 1] |= beside & sums[digit]
    return found


class Clash(IntEnum):
    """How one digit rules out another."""

    CELL = auto()
    SIGHT = auto()
    SUM = auto()
    ISLAND = auto()


class Clashes:
    """What each digit candidate rules out, given the land on which no digit may repeat."""

    def __init__(self, view: View, land: Board) -> None:
        self.view, self.land = view, land
        self.of = list(_plain(view))
        for island in view.grid.areas(land):
            cells = view.in_cells(bits(island))
            for everywhere in view.of_digit.values() if island & island - 1 else ():
                alike = cells & everywhere
                for candidate in bits(alike):
                    self.of[candidate] |= alike ^ 1 << candidate
        self.sweep = cache(self._sweep)

    def _sweep(self, way: Way) -> int:
        """The digit candidates that a way of filling a mark rules out."""
        return union(self.of[candidate] for candidate in bits(way.needs & self.view.digit_mask))

    def swept_by_all(self, ways: Iterable[Way], among: int) -> int:
        """Those of some candidates that every one of these ways rules out."""
        for way in ways:
            among &= self.sweep(way)
        return among

    def why(self, state: State, true: int, false: int) -> Reason:
        """The clues and the land by which some digits rule out each of some others. It has no text."""
        view, premises = self.view, 0
        true &= view.digit_mask
        clues: dict[Clue, None] = {}
        # A way can rule out a digit of its own, across an unmarked edge.
        for candidate in bits(false & (true | ~view.in_cells(view.cells_in(true)))):
            cell = view.cell_of(candidate)
            if peers := view.conflicts[candidate] & true:
                groups = [group for group in view.groups_at[cell] if group.mask & peers]
                clues[max(groups, key=lambda g: (g.clue in clues, (g.mask & false).bit_count())).clue] = None
            elif beside := _plain(view)[candidate] & true:
                clues[edge_between(view, cell, view.cell_of(lowest(beside)))] = None
            else:
                other = view.cell_of(lowest(self.of[candidate] & true))
                premises |= linking(state, 1 << cell | 1 << other, self.land)
        return Reason("", premises, list(clues))

    def witness(self, true: int, candidate: int) -> tuple[Clash, int]:
        """The plainest way in which one of some digits rules out a candidate, and that digit."""
        view = self.view
        ways = (
            (Clash.CELL, view.in_cells([view.cell_of(candidate)]) ^ 1 << candidate),
            (Clash.SIGHT, view.conflicts[candidate]),
            (Clash.SUM, _plain(view)[candidate]),
            (Clash.ISLAND, self.of[candidate]),
        )
        return next((how, lowest(true & rivals)) for how, rivals in ways if true & rivals)

    def meeting(self, cases: Iterable[int], candidate: int) -> str:
        """What a candidate would run into in each case, which is a mask of digits; to follow "would"."""
        view, digit, met = self.view, self.view.option_of[candidate], dict[tuple[Clash, int], int]()
        for how, other in sorted(self.witness(true, candidate) for true in cases):
            key = how, 0 if how == Clash.CELL else view.option_of[other]
            met[key] = met.get(key, 0) | 1 << other
        said = []
        for (how, rival), others in met.items():
            verbs = {Clash.SIGHT: "see", Clash.SUM: f"make an unmarked {digit + rival} with"}
            if how == Clash.CELL:
                said.append(f"give way to {a(*(view.option_of[each] for each in bits(others)))}")
            else:
                where = either(view.cells_in(others))
                said.append(f"{verbs.get(how, 'share an island with')} {a(rival)} in {where}")
        return ", or ".join(said)


@kept_on_view(16)
def _clashes(view: View, land: Board) -> Clashes:
    return Clashes(view, land)


@per_state
def clashes(state: State) -> Clashes:
    """The clashes of a state."""
    view = state.view
    return _clashes(view, chart(state).land if "digit-islands" in view.setup.rules else 0)


def gathered(reasons: Sequence[Reason]) -> Reason:
    """All that some reasons cite. It has no text."""
    clues = [clue for reason in reasons for clue in reason.clues]
    cells = [cell for reason in reasons for cell in reason.cells]
    return Reason("", union(reason.premises for reason in reasons), clues, cells)


def harms(why: Reason) -> list[str]:
    """What some digit would do, by the reason that `Clashes.why` gave, to follow "would"."""
    kinds = {clue.kind for clue in why.clues}
    parts = ["repeat in a house"] * bool(kinds - {"unmarked"})
    parts += ["repeat on an island"] * bool(why.premises)
    return parts + ["make 5 or 10 across an unmarked edge"] * ("unmarked" in kinds)


@technique("unmarked-squeeze", 3.4, when=reads_digits, quick=2)
def unmarked_squeeze(state: State) -> Iterator[Step]:
    """If a house's places for a digit are all in one cell or across unmarked edges from it, that cell does
    not make 5 or 10 with the digit."""
    view, marks = state.view, state.marks
    clash = _plain(view)
    for one in of_houses(view):
        places = one.mask & marks
        if 1 < places.bit_count() <= _MOST_PLACES:
            digit = view.option_of[places.bit_length() - 1]
            found = marks & ~view.of_digit[digit]
            while places and found:
                candidate = places.bit_length() - 1
                found &= clash[candidate]
                places ^= 1 << candidate
            if found:
                yield Step(found, _squeezed, one, digit)


def _squeezed(state: State, conclusions: Facts, one: OneOf, digit: int) -> Reason:
    view = state.view
    places, struck = view.cells_in(one.mask & state.possible), view.cells_in(conclusions)
    others = sorted({view.option_of[candidate] for candidate in bits(conclusions)})
    spoil = f"make {either(digit + other for other in others)} with it across an unmarked edge"
    if set(places) & set(struck):
        spoil = f"take its place or {spoil}"
    text = f"{one.stated(state)} {capital(a(*others))} in {either(struck)} would {spoil}"
    text += f", so {say(view, conclusions)}."
    edges = [edge for place in places for cell in struck if (edge := edge_at(view, place, cell))]
    return Reason(text, state.gone(one.mask), one.clues + edges, sorted({*places, *struck}))
