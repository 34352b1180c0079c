"""A letter for an unknown digit, chased from house to house."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.deductions.engine.step import Highlight, Reason, Step
from whydoku.deductions.engine.trials.lookahead import is_plain_variant, lookahead_of
from whydoku.deductions.engine.trials.splits import grounds
from whydoku.deductions.support.digit_boards import as_placements, possible_boards
from whydoku.deductions.support.tables import Table, tables
from whydoku.deductions.support.words import capital, either, listed, say
from whydoku.deductions.techniques.clues import technique
from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, Cell, bits, mask_of, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View, per_view

_RATING = 4.8
_MOST_HOPS = 7
_MOST_FOLLOWED = 12


class Hop(NamedTuple):
    """The only cells of a house that the letter can be in, or the cell that a clue copies it to."""

    by: Group | Table
    places: Board
    barred: Board
    """The cells that cannot then be the letter."""


class _Ties(NamedTuple):
    """For each cell, the clues that keep other cells from matching it, or make them."""

    unlike: list[list[tuple[Table, Board]]]
    alike: list[list[tuple[Table, int]]]
    barred: list[Board]
    """With the cells that it sees."""


@per_view
def _seen(view: View) -> list[Board]:
    return [union(group.board for group in view.groups_at[cell]) & ~(1 << cell) for cell in view.grid.cells]


@per_state
def _ties(state: State) -> _Ties:
    cells, seen = state.view.grid.cells, _seen(state.view)
    ties = _Ties([[] for _ in cells], [[] for _ in cells], list(seen))
    for table in (table for table in tables(state) if isinstance(table, Table)):
        left, terms = table.left(state.known), table.form.terms
        reading = {
            t.cell: {u.reads: u.ways & left for u in us} for t, us in zip(terms, table.uses, strict=True)
        }
        for cell, own in reading.items():
            unlike = 0
            for other, theirs in reading.items():
                if other != cell and not seen[cell] >> other & 1:
                    matching = union([ways & theirs.get(digit, 0) for digit, ways in own.items()])
                    unlike |= (not matching) << other
                    ties.alike[cell] += [(table, other)] * (matching == left)
            ties.unlike[cell] += [(table, unlike)] * bool(unlike)
            ties.barred[cell] |= unlike
    return ties


def _barred_by(state: State, places: Board) -> Board:
    """The cells that cannot be the letter, whichever of these is."""
    found, barred = state.view.grid.whole, _ties(state).barred
    for cell in bits(places):
        found &= barred[cell]
    return found


def _hops(state: State, held: Board, spots: Board) -> Iterator[Hop]:
    """Where the letter goes next; failing that, where it is confined so as to bar some of its spots."""
    for cell in bits(held):
        for table, other in _ties(state).alike[cell]:
            if not held >> other & 1:
                yield Hop(table, 1 << other, _barred_by(state, 1 << other))
    open_ = [house for house in state.view.houses if not house.board & held]
    for house in sorted(open_, key=lambda house: (spots & house.board).bit_count()):
        places = spots & house.board
        if 0 < places.bit_count() < 4:
            barred = _barred_by(state, places)
            if places.bit_count() == 1 or barred & spots:
                yield Hop(house, places, barred)


def _spots(state: State, start: int, hops: list[Hop]) -> Board:
    boards = possible_boards(state)
    barred = _ties(state).barred[start] | union(hop.barred for hop in hops)
    return union(boards[digit] for digit in state.digits(start)) & ~barred


def _held(start: int, hops: list[Hop]) -> Board:
    return 1 << start | union(hop.places for hop in hops if hop.places.bit_count() == 1)


class _End(NamedTuple):
    """What a chase shows, and the house or clue, if any, that has no room for some of the letter's digits."""

    struck: Facts
    by: Group | Table | None = None
    digits: tuple[int, ...] = ()


def _end(state: State, start: int, hops: list[Hop]) -> _End:
    view, boards, held = state.view, possible_boards(state), _held(start, hops)
    marks = view.in_cells(bits(held)) & state.marks
    spots, digits = _spots(state, start, hops), [d for d, board in boards.items() if not held & ~board]
    unfit: list[tuple[Group | Table, list[int]]] = [
        (house, [digit for digit in digits if not boards[digit] & spots & house.board])
        for house in view.houses
        if not house.board & held
    ]
    for table in tables(state) if held & held - 1 else ():
        if isinstance(table, Table) and (mask_of(table.cells) & held).bit_count() > 1:
            wrong = [d for d in digits if not table.left(state.known | marks & ~view.of_digit[d])]
            unfit.append((table, wrong))
    by, wrong = max(unfit, key=lambda entry: len(entry[1]), default=(None, []))
    struck = marks & ~sum(view.of_digit[digit] for digit in digits if digit not in wrong)
    return _End(struck, by if wrong else None, tuple(wrong))


def _chased(state: State, start: int, allowed: list[Hop] | None = None) -> tuple[list[Hop], _End]:
    """The hops from a cell, of those `allowed`, for as far as they show more."""
    hops: list[Hop] = []
    best = list(hops), _End(0)
    while len(hops) < _MOST_FOLLOWED:
        found = _hops(state, _held(start, hops), _spots(state, start, hops))
        if not (hop := next((hop for hop in found if allowed is None or hop in allowed), None)):
            break
        hops.append(hop)
        if (end := _end(state, start, hops)).struck.bit_count() > best[1].struck.bit_count():
            best = list(hops), end
    return best


def _shortest(state: State, start: int) -> tuple[list[Hop], _End]:
    """A chase without the hops that it does not need, and cut short if it is still too long."""
    hops, end = _chased(state, start)
    for hop in hops[-2::-1]:
        if (fewer := _chased(state, start, [other for other in hops if other != hop]))[
            1
        ].struck == end.struck:
            hops, end = fewer
    return (hops, end) if len(hops) <= _MOST_HOPS else _chased(state, start, hops[:_MOST_HOPS])


@technique("letter-chase", _RATING, when=is_plain_variant)
def letter_chase(state: State) -> Iterator[Step]:
    """Whatever a cell's digit is, every house holds it. Call it A and find where else A must go: all those
    cells have the same digit, so it is one that fits them all and leaves every house a place for it."""
    for start in state.view.cells_in(state.marks):
        clock.check()
        hops, end = _shortest(state, start)
        if facts := as_placements(state, end.struck):
            cost = len(hops) / 3 - lookahead_of(state).gain(facts)
            rating = _RATING + 0.5 * (len(hops) > 4)
            yield Step(facts, _explain, start, hops, end, rating=round(rating, 1), cost=cost)


def _why_barred(state: State, cells: Board, causes: list[Board]) -> tuple[list[Clue], dict[Table, Board]]:
    """The groups and the clues by which the letter, in one cell of each cause, is kept out of some cells."""
    view, groups, used = state.view, [], dict[Table, Board]()
    for cell in bits(cells):
        barring = [places for places in causes if _barred_by(state, places) >> cell & 1]
        for place in bits(
            min(barring, key=lambda places: (places & ~_seen(view)[cell]).bit_count(), default=0)
        ):
            if group := view.shared(place, cell):
                groups.append(group.clue)
            else:
                by = next(table for table, board in _ties(state).unlike[place] if board >> cell & 1)
                used[by] = used.get(by, 0) | 1 << cell
    return groups, used


def _explain(state: State, conclusions: Facts, start: Cell, hops: list[Hop], end: _End) -> Reason:
    view, digits, held = state.view, state.digits(start), _held(start, hops)
    its = sum(view.of_digit[digit] for digit in digits)
    fitting = union(possible_boards(state)[digit] for digit in digits)
    premises, causes = state.gone(view.in_cells(bits(held))), [1 << start]
    clues: list[Clue] = []
    used: list[Table] = []
    said = []
    for by, places in [*((hop.by, hop.places) for hop in hops), (end.by, 0)]:
        aside = ""
        if isinstance(by, Group):
            groups, apart = _why_barred(state, by.board & fitting & ~places, causes)
            barred = {
                t.noun: union(cells for each, cells in apart.items() if each.noun == t.noun) for t in apart
            }
            bars = [f"{noun} bars {listed(view.grid.cells_of(some))}" for noun, some in barred.items()]
            aside = f", where {listed(bars)}," * bool(bars)
            clues += [by.clue, *groups]
            used += apart
            premises |= state.gone(by.mask & its)
        elif by:
            used.append(by)
        cells = either(view.grid.cells_of(places))
        if isinstance(by, Group) and places:
            said.append(f"In {by.clue.noun}{aside or ','} A can only be {cells}.")
        elif isinstance(by, Group):
            said.append(f"{capital(by.clue.noun)}{aside} has no place for A if it is {either(end.digits)}.")
        elif by and places:
            said.append(f"{capital(by.noun)} makes {cells} A too.")
        elif by:
            twice = listed(view.grid.cells_of(held & mask_of(by.cells)))
            said.append(f"{capital(by.noun)} cannot have {either(end.digits)} in {twice} at once.")
        causes += [places] * bool(places)
    common = [digit for digit in digits if not held & ~possible_boards(state)[digit]]
    if 0 < len(common) < len(digits):
        said.insert(len(hops), f"Only {listed(common)} fit{'s' * (len(common) == 1)} every A.")
    for table in used:
        gone, cited = grounds(state, table)
        premises, clues = premises | gone, clues + cited
    text = (
        f"Call the digit in {start} A: it is {either(digits)}. {' '.join(said)} So {say(view, conclusions)}."
    )
    maybe = view.grid.cells_of(union(causes) & ~held)
    highlights = [Highlight("A", view.grid.cells_of(held)), *[Highlight("one is A", maybe)] * bool(maybe)]
    return Reason(text, premises, clues, view.grid.cells_of(union(causes)), highlights=highlights)
