"""Following one unknown digit round the grid: cells that must hold the same one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.digit_boards import possible_boards
from whydoku.deductions.support.houses import house_shape
from whydoku.deductions.support.words import capital, either, listed, say
from whydoku.deductions.techniques.clues import technique
from whydoku.deductions.techniques.clues.slots import slot_of
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.forms import Same, Sum
from whydoku.grid.geometry import Board, Cell, bits, lowest, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.terms import digit
from whydoku.grid.view import Group, View, per_view


class Twin(NamedTuple):
    """A cell that holds the same digit as another, and the clue that says so; or the cell itself."""

    cell: Cell
    clue: Clue | None


@per_view
def _pairs(view: View) -> list[Same | Sum]:
    """The forms that make two digits equal. An arrow of one cell is one, where digits are values."""
    short = [form for form in view.forms_of(Sum) if form.weights == (-1, 1) and form.totals == range(1)]
    return [*view.forms_of(Same), *(() if view.value_mask else short)]


@per_view
def _twins(view: View) -> list[list[Twin]]:
    found = [[Twin(cell, None)] for cell in view.grid.cells]
    for form in _pairs(view):
        for one, other in (form.cells, form.cells[::-1]):
            found[one].append(Twin(other, form.clue))
    return found


@per_view
def _unlike(view: View) -> list[Board]:
    """For each cell, those that it or a twin sees, and their twins."""
    twins, found = _twins(view), []
    for own in twins:
        seen = union(group.board & ~(1 << cell) for cell, _ in own for group in view.groups_at[cell])
        found.append(mask_of(twin.cell for cell in bits(seen) for twin in twins[cell]))
    return found


def _why_unlike(view: View, a: int, b: int) -> tuple[list[Clue], list[str]]:
    """The clues that make two cells differ, and the twins that those go through."""
    twins = _twins(view)
    routes = [(x, y) for x in twins[a] for y in twins[b] if x.cell != y.cell and view.shared(x.cell, y.cell)]
    x, y = min(routes, key=lambda route: bool(route[0].clue) + bool(route[1].clue))
    group = view.shared(x.cell, y.cell)
    ends = [(view.grid.cells[cell], twin) for cell, twin in ((a, x), (b, y)) if twin.clue]
    clues = [clue for clue in (x.clue, y.clue, group and group.clue) if clue]
    return clues, [f"{cell} matches {twin.cell}" for cell, twin in ends]


def _matching(view: View, pairs: list[tuple[int, int]]) -> tuple[list[Clue], str]:
    """Why each of these pairs differs: the clues, and a sentence on the twins used, if any."""
    found = [_why_unlike(view, a, b) for a, b in pairs]
    clues = [clue for some, _ in found for clue in some]
    kinds = dict.fromkeys(f"the {form.clue.called}" for form in _pairs(view) if form.clue in clues)
    matches = dict.fromkeys(match for _, some in found for match in some)
    return clues, f"By {listed(kinds)}, {listed(matches)}. " * bool(matches)


@technique("twin-sight", 3.3, quick=2, when=lambda view: bool(_pairs(view)))
def twin_sight(state: State) -> Iterator[Step]:
    """Matching cells hold one digit, so each rules out what the other sees. A candidate that would leave a
    house no place for its digit that way is false."""
    view, unlike = state.view, _unlike(state.view)
    for number, board in possible_boards(state).items():
        for house in view.houses:
            places, struck = board & house.board, board
            for cell in bits(places) if places & (places - 1) else ():
                struck &= unlike[cell]
            for cell in bits(struck) if places & (places - 1) else ():
                yield Step(view.digit(cell, number), _out_of_place, house, cost=places.bit_count())


def _out_of_place(state: State, conclusions: Facts, house: Group) -> Reason:
    view = state.view
    cell, number = view.cell_of(lowest(conclusions)), view.option_of[lowest(conclusions)]
    everywhere = house.mask & view.of_digit[number]
    places = view.cells_in(everywhere & state.possible)
    clues, matching = _matching(view, [(cell, place) for place in places])
    text = f"{matching}The {number} of {house.clue.noun} is in {either(places)}."
    text += f" Each would put it in sight of {cell} or its match, so {cell} is not {number}."
    return Reason(text, state.gone(everywhere), [house.clue, *clues], (*places, cell))


def _sees_further(view: View) -> bool:
    """Whether anything but rows, columns, boxes and cages keeps digits apart."""
    others = [group.clue.idea for group in view.groups if not house_shape(group.clue)]
    usual = all(idea and idea.family == "sums" for idea in others)
    return not usual or bool(view.setup.regions or _pairs(view))


@technique("same-digit", 4.2, when=_sees_further)
def same_digit(state: State) -> Iterator[Step]:
    """Whatever a cell's digit is, every house holds it. If just one cell of a house can, the two match."""
    view, unlike, places = state.view, _unlike(state.view), possible_boards(state)
    for variable in view.variables_in(state.marks):
        cell, numbers = variable.cell, variable.options(state.possible)
        spots = union(places[number] for number in numbers) & ~unlike[cell] if len(numbers) > 1 else 0
        others = view.digit_mask & ~sum(view.of_digit[number] for number in numbers)
        for house in view.houses:
            spot = spots & house.board
            if spot.bit_count() != 1 or any(spot == 1 << twin.cell for twin in _twins(view)[cell]):
                continue
            if struck := state.marks & others & view.digit_variables[lowest(spot)].mask:
                yield Step(struck, _found_again, cell, house, cost=len(numbers))


def _found_again(state: State, conclusions: Facts, cell: Cell, house: Group) -> Reason:
    view, slot = state.view, slot_of(state.view, digit(cell))
    numbers, spot = slot.left(state.known), view.cell_of(lowest(conclusions))
    seen = [other for other in house.cells if _unlike(view)[cell] >> other & 1]
    unfit = [other for other in house.cells if other not in seen and other != spot]
    clues, matching = _matching(view, [(cell, other) for other in seen])
    premises = slot.without(state.known, slot.full & ~numbers)
    premises |= sum(slot_of(view, digit(other)).without(state.known, numbers) for other in unfit)
    blocks = [f"{listed(seen)} {'are' if len(seen) > 1 else 'is'} in its sight"] * bool(seen)
    blocks += [f"{listed(unfit)} cannot be {either(bits(numbers))}"] * bool(unfit)
    text = f"{matching}{cell} {slot.holds(numbers)}, and {house.clue.noun} holds that digit too. "
    text += f"{capital(', and '.join(blocks))}, so it is in {spot}: {say(view, conclusions)}."
    return Reason(text, premises, [house.clue, *clues], (cell, *house.cells))
