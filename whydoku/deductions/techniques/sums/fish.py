"""Fish whose lines are clues: a cage or a line that must hold a digit serves as a house does."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.arithmetic import essential
from whydoku.deductions.support.digit_boards import digit_in, possible_boards
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import a, capital, counted, either, listed, say
from whydoku.deductions.techniques.clues.claims import unclaimed
from whydoku.deductions.techniques.clues.combinations import is_plain_sandwich
from whydoku.deductions.techniques.sums import technique
from whydoku.deductions.techniques.sums.holdings import covering, digit_totals
from whydoku.deductions.techniques.sums.single import sum_step
from whydoku.deductions.techniques.sums.totals import Total, peers
from whydoku.grid import clock
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits, lowest, mask_of, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View, per_view

_MOST_PLACES = 6


class Base(NamedTuple):
    """Places of which one holds the digit, and the clue's ways or the house that says so."""

    places: Board
    source: Ways | Group


@per_view
def _clues(view: View) -> list[tuple[Ways, Total | None]]:
    """The ways of each clue that might need a digit, with its total if that can tell sooner."""
    totals = {(total.clue, total.cells): total for total in digit_totals(view)}
    found = []
    for form in unclaimed(view):
        if form.clue.cells and len(form.terms) > 2 and not is_plain_sandwich(view, form):
            ways = Ways(view, [form])
            found.append((ways, totals.get((form.clue, ways.cells))))
    return found


@per_state
def _clue_bases(state: State) -> dict[int, list[Base]]:
    view, known = state.view, state.known
    found: dict[int, list[Base]] = {digit: [] for digit in view.digits}
    for ways, total in _clues(view):
        clock.check()
        board, needed, boards = mask_of(ways.cells), -1, possible_boards(state)
        if total:
            now = total.standing(known)
            needed = essential(now.terms, now.left, total.total)
        for digit, everywhere in view.of_digit.items():
            places = boards[digit] & board
            if not needed >> digit & 1 or not 1 < places.bit_count() <= _MOST_PLACES:
                continue
            if (
                not state.placed & everywhere & ways.scope
                and ways.shared(known | everywhere) == CONTRADICTION
            ):
                found[digit].append(Base(places, ways))
    return found


def _covers(view: View, board: Board, most: int) -> Iterator[tuple[Group, ...]]:
    """The ways of covering a board with so many houses."""
    if not board or not most:
        yield from [()] * (not board and not most)
        return
    for group in view.groups_at[lowest(board)]:
        if len(group.cells) == len(view.digits):
            yield from ((group, *rest) for rest in _covers(view, board & ~group.board, most - 1))


def _base_sets(state: State, size: int) -> Iterator[tuple[int, tuple[Base, ...], Board]]:
    """Each digit with so many separate bases, all but the last of them clues, and all their places."""
    for digit, clues in _clue_bases(state).items():
        everywhere = possible_boards(state)[digit]
        houses = [Base(house.board & everywhere, house) for house in state.view.houses] if clues else []
        houses = [base for base in houses if 1 < base.places.bit_count() <= 4]
        for chosen in combinations(clues, size - 1):
            clock.check()
            for last in [*clues[clues.index(chosen[-1]) + 1 :], *houses]:
                bases = (*chosen, last)
                board = union([base.places for base in bases])
                if board.bit_count() == sum(base.places.bit_count() for base in bases):
                    yield digit, bases, board


def _fish(state: State, size: int) -> Iterator[Step]:
    view = state.view
    for digit, bases, board in _base_sets(state, size):
        for cover in _covers(view, board, size):
            struck = digit_in(view, digit, union(house.board for house in cover) & ~board) & state.marks
            if struck and bases[-1].source not in cover:
                yield sum_step(state, struck, 0, _explain, digit, bases, cover)


@technique("clue-x-wing", 4.4, when=lambda view: bool(_clues(view)))
def clue_x_wing(state: State) -> Iterator[Step]:
    """Two clues, or a clue and a house, each need a digit. If all its places in them lie in two houses, they
    supply it to both, and the rest of those houses is without it."""
    return _fish(state, 2)


@technique("clue-swordfish", 5.8, when=lambda view: bool(_clues(view)))
def clue_swordfish(state: State) -> Iterator[Step]:
    """Three clues, or two and a house, each need a digit. If all its places in them lie in three houses,
    they supply it to all three, and the rest of those houses is without it."""
    return _fish(state, 3)


@technique("clue-kite", 5.0, when=lambda view: bool(_clues(view)))
def clue_kite(state: State) -> Iterator[Step]:
    """Two clues, or a clue and a house, each need a digit. A cell cannot take it if the places that it would
    leave in one all see those that it would leave in the other."""
    view, seen = state.view, peers(state.view)
    for digit, (one, other), board in _base_sets(state, 2):
        for cell in bits(possible_boards(state)[digit] & ~board):
            first, second = one.places & ~seen[cell], other.places & ~seen[cell]
            if first and second and not any(second & ~seen[place] for place in bits(first)):
                yield Step(view.digit(cell, digit), _pinned, digit, (one, other), cost=board.bit_count())


def _needs(state: State, digit: int, bases: tuple[Base, ...]) -> Reason:
    """Why each base holds the digit."""
    view, everywhere = state.view, state.view.of_digit[digit]
    premises, clues = 0, []
    needs: list[str] = []
    for places, source in bases:
        supposed = digit_in(view, digit, places)
        if isinstance(source, Ways):
            _, used, cited = source.support(state.known | supposed, CONTRADICTION)
        else:
            used, cited = source.mask & everywhere, [source.clue]
        premises |= used & ~supposed
        clues += cited
        what = "one" if needs else a(digit)
        needs.append(f"{cited[0].noun} needs {what} in {either(view.grid.cells_of(places))}")
    cells = view.grid.cells_of(sum(base.places for base in bases))
    return Reason(f"{capital('; '.join(needs))}.", premises, clues, cells)


def _explain(
    state: State, conclusions: Facts, digit: int, bases: tuple[Base, ...], cover: tuple[Group, ...]
) -> Reason:
    needs, houses = _needs(state, digit, bases), [house.clue for house in cover]
    text = (
        f"{needs.text} Those cells lie in {listed(house.noun for house in houses)}, which have only "
        f"{counted(len(cover), str(digit))} between them. So {say(state.view, conclusions)}."
    )
    return needs._replace(text=text, clues=[*needs.clues, *houses])


def _pinned(state: State, conclusions: Facts, digit: int, bases: tuple[Base, Base]) -> Reason:
    view, needs = state.view, _needs(state, digit, bases)
    cell = view.cell_of(lowest(conclusions))
    first, second = (base.places & ~peers(view)[cell] for base in bases)
    sight = covering(view, cell, (bases[0].places | bases[1].places) & ~first & ~second)
    sight += [group for place in bits(first) for group in covering(view, place, second)]
    one, other = (either(view.grid.cells_of(board)) for board in (first, second))
    text = (
        f"{needs.text} {capital(a(digit))} in {cell} would leave {one} for the first and {other} for the "
        f"second, and those see each other. So {cell} is not {digit}."
    )
    return needs._replace(text=text, clues=[*needs.clues, *(group.clue for group in sight)])
