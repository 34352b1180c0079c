"""Singles."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import listed
from whydoku.deductions.techniques.basics import technique
from whydoku.deductions.techniques.basics.tally import Demand, tallies
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cell, bits, highest_first, lowest
from whydoku.grid.state import State
from whydoku.grid.view import Group, View


def _has_digits(view: View) -> bool:
    return bool(view.digits)


@technique("hidden-single", 1.2, when=_has_digits, quick=1, take="all")
def hidden_single(state: State) -> Iterator[Step]:
    """A house holds every digit, so a digit with one place left in it goes there."""
    shift, seen = state.view.size, 0
    for batch, _, singles in tallies(state)[1:]:
        if fresh := singles ^ singles & seen:
            seen |= fresh
            rating = 1.5 if batch.of_lines else 1.2
            for candidate in reversed(highest_first(fresh)):
                yield Step(1 << (candidate + shift), _hidden, batch.demands[candidate], rating=rating)


def _hidden(state: State, conclusions: Facts, demand: Demand) -> Reason:
    house, digit, places, _, needs = demand
    view = state.view
    single = conclusions >> view.size
    cell, others = view.variable_of[single.bit_length() - 1].cell, places ^ single
    if (state.placed & house.mask).bit_count() == len(house.cells) - 1:
        text = f"{cell.name} is the last empty cell of {house.clue.noun}, so it is {digit}."
        return Reason(text, others, [house.clue], [cell])
    causes, count, premises, clues, cells = shut_out(state, demand, others)
    if count:
        text = f"{needs}. The {causes} {'leave' if count > 1 else 'leaves'} only {cell.name}."
    else:
        text = f"{needs}, and only {cell.name} can still take it."
    return Reason(text, premises, clues, cells)


def shut_out(state: State, demand: Demand, places: int) -> tuple[str, int, Facts, list[Clue], list[Cell]]:
    """Why a digit is in none of these places of a house.

    That is the causes, less their "the", and how many they are; then a `Reason`'s premises, clues and cells.
    The causes are the digits to cross-hatch from, and then any pencil marks.
    """
    house, digit, _, in_sight, _ = demand
    view, conflicts = state.view, state.view.conflicts
    filled = places & state.taken
    left, blockers, cells, clues = places ^ filled, 0, [], [house.clue]
    elsewhere = highest_first(state.placed & in_sight)
    while left:
        widest = struck = most = 0
        for candidate in elsewhere:
            if (hit := conflicts[candidate] & left) and (count := hit.bit_count()) >= most:
                widest, struck, most = candidate, hit, count
        if not most:
            break
        elsewhere.remove(widest)
        cell = view.variable_of[widest].cell
        for group in view.groups_at[cell]:
            if group.mask & struck == struck:
                clues.append(group.clue)
                break
        else:
            clues += _between_them(view.groups_at[cell], struck)
        cells.append(cell)
        blockers |= 1 << widest
        left ^= struck
    if (count := len(cells)) > 1:
        cells.sort()
        text = f"{digit}s in {listed([cell.name for cell in cells])}"
    else:
        text = f"{digit} in {cells[0].name}" if cells else ""
    if cells and left:
        text, count = f"{text} and the pencil marks of {listed(view.cells_in(left))}", count + 1
    return text, count, filled | left | blockers << view.size, clues, [*house.cells, *cells]


def _between_them(groups: list[Group], places: int) -> list[Clue]:
    """The clues by which a digit in these groups sees some places, which are not all in one of them."""
    clues = []
    for group in sorted(groups, key=lambda group: -(group.mask & places).bit_count()):
        if group.mask & places:
            clues.append(group.clue)
            places &= ~group.mask
    return clues


@technique("naked-single", 2.3, when=_has_digits, quick=1, take="all")
def naked_single(state: State) -> Iterator[Step]:
    """A cell holds some digit, so when all but one are ruled out it holds that one."""
    _, _, singles = tallies(state)[0]
    for candidate in bits(singles):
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
