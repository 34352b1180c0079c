"""The places where an argument can split into a few cases, one of which must hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.engine.trials.lookahead import lookahead_of
from whydoku.deductions.support.digit_boards import as_placements
from whydoku.deductions.support.forks import Fork, forks_among
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.tables import Loose, Table
from whydoku.deductions.support.ways import Ways
from whydoku.deductions.support.words import capital, either, listed, say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, lowest, mask_of, union
from whydoku.grid.lists import in_order
from whydoku.grid.state import State, per_state

MOST_CASES = 6
_MOST_LISTED = 5
"""The most cells whose digits are spelt out for each case."""


class Opening(NamedTuple):
    """How a split is told."""

    reason: Reason
    """Why there are no other cases."""
    names: list[str]
    """Each case, to follow "if"."""


class Split(NamedTuple):
    """Some cases, as what each supposes."""

    cases: list[Facts]
    opening: Callable[[], Opening]
    table: Table | None = None
    """The clue whose ways they are, if they are not a fork's candidates."""
    unsaid: Facts = 0
    """The facts that a case may suppose without its name's saying so."""


def _of_fork(state: State, fork: Fork) -> Opening:
    view, left = state.view, fork.whole & state.possible
    names = [say(view, view.true(1 << candidate)) for candidate in bits(left)]
    return Opening(
        Reason(fork.stated(state), state.gone(fork.whole), fork.houses, view.cells_in(left)), names
    )


def grounds(state: State, table: Table | Loose, seen: Facts = 0) -> tuple[Facts, list[Clue]]:
    """The premises and clues for a table's ways, and for their ruling out `seen`."""
    view = state.view
    cells = mask_of(table.cells + view.cells_in(seen))
    groups = Ways(view, [table.form]).joining(cells) if isinstance(table, Table) else []
    return state.gone(table.scope), [table.form.clue, *(group.clue for group in groups)]


def open_uses(state: State, table: Table, ways: int) -> list[int]:
    """The candidates of one of these ways, in the cells that have no digit yet."""
    return list(dict.fromkeys(lowest(use.needs) for use in table.way(ways) if not use.needs & state.placed))


def filling(state: State, table: Table, ways: int) -> str:
    """One of these ways, as the digits of the open cells: "1-4-5"."""
    return in_order(state.view.option_of[candidate] for candidate in open_uses(state, table, ways))


def _of_table(state: State, table: Table, cases: list[Facts], text: str, names: list[str]) -> Opening:
    premises, clues = grounds(state, table, union(cases))
    text = f"{capital(table.noun)} {table.form.says}, so {text}."
    return Opening(Reason(text, premises, clues, table.cells), names)


def _by_fillings(state: State, table: Table, parts: list[int], cases: list[Facts]) -> Opening:
    cells = listed(map(state.view.cell_of, open_uses(state, table, parts[0])))
    ways = [filling(state, table, part) for part in parts]
    return _of_table(state, table, cases, f"{cells} are {either(ways)}", [f"they are {way}" for way in ways])


def _by_sets(state: State, table: Table, parts: list[int], cases: list[Facts]) -> Opening:
    sets = [table.digits_of(part) for part in parts]
    whose = "its digits" if {*table.cells} >= {*table.form.clue.cells} else listed(table.cells)
    return _of_table(state, table, cases, f"{whose} are {either(sets)}", [f"they are {s}" for s in sets])


def _by_places(state: State, table: Table, digit: int, places: int, cases: list[Facts]) -> Opening:
    view = state.view
    names = [say(view, view.true(1 << candidate)) for candidate in bits(places)]
    return _of_table(state, table, cases, f"it needs its {digit} in {either(view.cells_in(places))}", names)


def _of_clue(state: State, table: Table) -> Iterator[Split]:
    """A clue's few fillings, its few sets of digits, and the few places of each digit that it must hold."""
    view, left = state.view, table.left(state.known)
    unsettled = len(view.cells_in(table.scope & state.marks))
    if table.scope & ~view.digit_mask or unsettled < 2 or left.bit_count() < 2:
        return
    if left.bit_count() <= MOST_CASES and unsettled <= _MOST_LISTED:
        parts = [1 << way for way in bits(left)]
        cases = [view.true(mask_of(open_uses(state, table, part))) for part in parts]
        yield Split(cases, partial(_by_fillings, state, table, parts, cases), table)
    if 1 < len(parts := table.by_digits(left, MOST_CASES)) < left.bit_count():
        shown = [table.shared(part) & state.possible for part in parts]
        cases = [as_placements(state, gone & table.scope) | gone & ~table.scope for gone in shown]
        if all(cases):
            # That a digit leaves the cells which see the whole clue goes without saying.
            plain = table.scope | union(sight(view, table.scope & each) for each in view.of_digit.values())
            yield Split(cases, partial(_by_sets, state, table, parts, cases), table, ~plain)
    for digit, everywhere in view.of_digit.items():
        places = table.scope & everywhere & state.possible
        if 1 < places.bit_count() < 4 and not places & state.placed and not left & ~table.holding(digit):
            cases = [view.true(1 << candidate) for candidate in bits(places)]
            yield Split(cases, partial(_by_places, state, table, digit, places, cases), table)


@per_state
def splits(state: State) -> list[Split]:
    """Every split, each set of cases once, those with the fewest first."""
    view = state.view
    found = [
        Split([view.true(1 << c) for c in bits(fork.whole & state.possible)], partial(_of_fork, state, fork))
        for fork in forks_among(view, state.possible, range(2, len(view.digits) + 1))
        if fork.whole & view.plain_mask
        and not (fork.houses and (fork.whole & state.possible).bit_count() > 4)
    ]
    for table in lookahead_of(state).tables:
        found += _of_clue(state, table) if isinstance(table, Table) else ()
    once: dict[frozenset[Facts], Split] = {}
    for split in found:
        once.setdefault(frozenset(split.cases), split)
    return sorted(once.values(), key=lambda split: len(split.cases))
