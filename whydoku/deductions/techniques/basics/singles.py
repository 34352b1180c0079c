"""Singles."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.houses import is_line
from whydoku.deductions.support.words import a, capital, listed
from whydoku.deductions.techniques.basics import technique
from whydoku.deductions.techniques.basics.tally import Batch, tallies
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cell, bits, highest_first, lowest
from whydoku.grid.state import State
from whydoku.grid.view import Group, View

Grounds = tuple[Facts, list[Clue], list[Cell]]
"""The premises, clues and cells of a `Reason`."""


def _has_digits(view: View) -> bool:
    return bool(view.digits)


@technique("hidden-single", 1.2, when=_has_digits, quick=1, take="all")
def hidden_single(state: State) -> Iterator[Step]:
    """A house holds every digit, so a digit with one place left in it goes there."""
    shift, seen = state.view.size, 0
    for batch, _, singles in tallies(state)[1:]:
        if fresh := singles & ~seen:
            seen |= fresh
            rating = 1.5 if is_line(batch.houses[0].clue) else 1.2
            for candidate in bits(fresh):
                yield Step(1 << (candidate + shift), _hidden, batch, candidate, rating=rating)


def _hidden(state: State, _: Facts, batch: Batch, candidate: int) -> Reason:
    view, house = state.view, batch.house_at[candidate]
    cell, digit = view.cell_of(candidate), view.option_of[candidate]
    others = house.mask & view.of_digit[digit] ^ 1 << candidate
    noun = house.clue.noun
    if (state.placed & house.mask).bit_count() == len(house.cells) - 1:
        text = f"{cell.name} is the last empty cell of {noun}, so it is {digit}."
        return Reason(text, others, [house.clue], [cell])
    causes, count, grounds = shut_out(state, house, digit, others)
    needs = f"{capital(noun)} needs {a(digit)}"
    if not count:
        return Reason(f"{needs}, and only {cell.name} can still take it.", *grounds)
    leave = "leave" if count > 1 else "leaves"
    return Reason(f"{needs}. {capital(causes)} {leave} only {cell.name}.", *grounds)


def shut_out(state: State, house: Group, digit: int, places: int) -> tuple[str, int, Grounds]:
    """Why a digit is in none of these places of a house: the causes, how many they are, and their grounds.

    The causes are the digits to cross-hatch from, and then any pencil marks.
    """
    view = state.view
    filled = places & view.whole_cells(state.placed)
    left, blockers, cells, clues = places ^ filled, 0, [], [house.clue]
    placed = state.placed & view.of_digit[digit]
    elsewhere = highest_first(placed ^ placed & house.mask) if left else []
    while left and (best := _widest(view, elsewhere, left)) is not None:
        blockers |= 1 << best
        cells.append(cell := view.variable_of[best].cell)
        groups = [group for group in view.groups_at[cell] if group.mask & left]
        if len(groups) > 1:
            groups.sort(key=lambda group: -(group.mask & left).bit_count())
        for group in groups:
            if struck := group.mask & left:
                clues.append(group.clue)
                left ^= struck
    cells.sort()
    text = f"the {digit}{'s' * (len(cells) > 1)} in {listed(cells)}" if cells else ""
    if text and left:
        text += f" and the pencil marks of {listed(view.cells_in(left))}"
    premises = filled | left | blockers << view.size
    return text, len(cells) + bool(cells and left), (premises, clues, [*house.cells, *cells])


def _widest(view: View, placed: list[int], places: int) -> int | None:
    """The placed digit that rules out the most of some places, if any does; of equals, the last."""
    best, most = None, 1
    for candidate in placed:
        if (struck := view.conflicts[candidate] & places) and (count := struck.bit_count()) >= most:
            best, most = candidate, count
    return best


@technique("naked-single", 2.3, when=_has_digits, quick=1, take="all")
def naked_single(state: State) -> Iterator[Step]:
    """A cell holds some digit, so when all but one are ruled out it holds that one."""
    for candidate in bits(tallies(state)[0].singles):
        yield Step(1 << (candidate + state.view.size), _naked)


def _naked(state: State, conclusions: Facts) -> Reason:
    view = state.view
    candidate = lowest(conclusions) - view.size
    variable, digit = view.variable_of[candidate], view.option_of[candidate]
    others = variable.mask & ~(1 << candidate)
    if _pencilled(state, others):
        text = f"{digit} is the only pencil mark left in {variable.cell}."
    else:
        text = f"{variable.cell} sees every digit but {digit}, so it is {digit}."
    return Reason(text, others, cells=[variable.cell])


def _pencilled(state: State, gone: int) -> bool:
    """Whether a step, and not just a placed digit, struck out any of these candidates."""
    return any(not state.view.conflicts[candidate] & state.placed for candidate in bits(gone))


@technique(
    "last-mark", 1.1, when=lambda view: bool(view.digits) and len(view.forms) > len(view.groups), take="all"
)
def last_mark(state: State) -> Iterator[Step]:
    """A cell whose pencil marks have been whittled down to one holds that digit. It is a naked single, but
    one that needs no looking for."""
    for step in naked_single(state):
        candidate = lowest(step.conclusions) - state.view.size
        if _pencilled(state, state.view.variable_of[candidate].mask & ~(1 << candidate)):
            yield step
