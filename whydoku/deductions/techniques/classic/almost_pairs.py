"""Two almost locked sets that compete for a digit: ALS-XZ, and the wings where one set is a single cell."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Link, Reason, Step
from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.words import either, listed
from whydoku.deductions.techniques.basics.per_house import has_houses
from whydoku.deductions.techniques.classic import technique
from whydoku.deductions.techniques.classic.almost import Almost, larger_sets, single_sets
from whydoku.deductions.techniques.classic.chain_text import ending_in
from whydoku.deductions.techniques.classic.links import (
    alike,
    between,
    digit_of,
    other_mark,
    pair_marks,
    promise,
)
from whydoku.grid import clock
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits
from whydoku.grid.state import State
from whydoku.grid.view import View

_CELLS_NAMED = 10
_WING_RATINGS = {2: 5.5, 3: 5.5, 4: 6.2, 5: 6.6}
"""By the size of the larger set."""


def _contested(view: View, one: Almost, other: Almost) -> list[int]:
    """The parts of the second set whose digit the two sets cannot both hold."""
    return [part for part in other.parts if part & one.sees == part]


def _struck(state: State, one: Almost, other: Almost) -> int:
    view, marks = state.view, state.marks
    both = marks & one.sees & other.sees
    if not both and (one.sees & other.marks).bit_count() < 2:
        return 0
    contested = _contested(view, one, other)
    if len(contested) == 1:
        return both and both & ~view.of_digit[digit_of(view, contested[0])]
    rivalry = view.of_digit[digit_of(view, contested[0])] | view.of_digit[digit_of(view, contested[1])]
    return both | (seen := marks & (one.sees | other.sees)) ^ seen & rivalry


@technique("wxyz-wing", 5.5, when=has_houses)
def wxyz_wing(state: State) -> Iterator[Step]:
    """Some cells of a house hold all but one of their digits. A cell that is x or z sees all their places for
    x. Either it is z, or it is x and they hold z, so no cell that sees every z in the pattern can be z. With
    three cells in the house this is the WXYZ-wing; with more, its larger kin."""
    view, marks, pairs, other = state.view, state.marks, pair_marks(state), other_mark(state)
    cell_at = {part.bit_length() - 1: cell for cell in single_sets(state) for part in cell.parts}
    firsts = view.of_digit[view.digits[0]]
    for found in larger_sets(state) if pairs else ():
        # It takes one mark in its sight to be x, and another to be struck.
        if not (near := (seen := found.sees & marks) & pairs) or seen.bit_count() < 2:
            continue
        foreign = pairs ^ pairs & found.digits * firsts
        near ^= near & view.whole_cells(foreign | found.marks)
        for candidate in bits(near) if near else ():
            cell, z = cell_at[candidate], other[candidate]
            if near >> z & 1:  # the cell takes x or z, and the set holds all its other digits
                struck = seen & cell.sees | seen ^ seen & cell.digits * firsts
            else:
                struck = seen & cell.sees & view.conflicts[z]
            if struck:
                cost = promise(state, struck) + found.size / 2
                yield Step(struck, _explain, found, cell, cost=cost, rating=_WING_RATINGS[found.size])


@technique("als-xz", 7.5, when=has_houses)
def als_xz(state: State) -> Iterator[Step]:
    """Two sets of cells each hold all but one of their digits, and all their places for x see each other. One
    lacks x, and so holds z: no cell that sees every z in both can be z. If they compete for two digits, each
    lacks one of those and holds all its others."""
    view = state.view
    owners: dict[int, list[Almost]] = {}
    for found in larger_sets(state):
        for part in found.parts:
            owners.setdefault(part, []).append(found)
    earlier: dict[int, list[int]] = {digit: [] for digit in view.digits}
    for part, sets in owners.items():
        clock.check()
        seen, parts = sight(view, part), earlier[digit_of(view, part)]
        rivals = [other for rival in parts if rival & seen == rival for other in owners[rival]]
        parts.append(part)
        elsewhere = state.marks & ~view.of_digit[digit_of(view, part)]
        for one in sets if rivals else ():
            reach = one.sees & elsewhere
            for other in rivals:
                near = reach & other.sees or (reach & other.marks and other.sees & elsewhere & one.marks)
                if near and (struck := _struck(state, one, other)):
                    yield Step(
                        struck,
                        _explain,
                        one,
                        other,
                        cost=promise(state, struck) + (one.size + other.size) / 2,
                    )


def _explain(state: State, conclusions: Facts, one: Almost, other: Almost) -> Reason:
    view, marks = state.view, one.marks | other.marks
    contested = _contested(view, one, other)[:2]
    text = f"{one.told(view)}, and {other.told(view)}."
    clues = [found.group.clue for found in (one, other) if found.group]
    links = []
    for part in contested:
        own = one.marks & alike(view, part)
        clues += between(view, own, part)
        links.append(Link(own, part, False))
    rivalry = sum(link.start | link.end for link in links)
    if len(contested) == 1:
        kept = digits_in(view, conclusions)
        digit, places = digit_of(view, rivalry), view.cells_in(rivalry)
        where = f", in {listed(places)}," if len(places) + one.size + other.size <= _CELLS_NAMED else ""
        text += f" Their {digit}s{where} see each other, so one side lacks {digit} and holds {listed(kept)}."
        if len(kept) == 1:
            text += f" So {either(view.cells_in(marks & alike(view, conclusions)))} is {kept[0]}, and"
        else:
            text += " So"
        for found in (one, other):
            clues += between(view, found.marks, conclusions)
            links += [Link(found.marks & rivalry, found.marks & view.of_digit[d], True) for d in kept]
    else:
        first, second = digits_in(view, rivalry)
        text += (
            f" Their {first}s all see each other, as do their {second}s. Each side takes one of those two, "
            "and holds all its other digits. So"
        )
        clues += between(view, rivalry, conclusions)
        clues += between(view, one.marks & ~rivalry, conclusions & one.sees)
        clues += between(view, other.marks & ~rivalry, conclusions & ~one.sees)
    placed = alike(view, rivalry | conclusions)
    premises = 0
    for found in (one, other):
        premises |= state.gone(
            view.in_cells(view.cells_in(found.marks)) & (placed | ~alike(view, found.marks))
        )
    return Reason(ending_in(view, text, conclusions), premises, clues, view.cells_in(marks), links)
