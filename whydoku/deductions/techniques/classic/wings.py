"""Small patterns of cells with two pencil marks: XY-, XYZ- and W-wings, and remote pairs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from whydoku.deductions.engine.step import Highlight, Link, Reason, Step
from whydoku.deductions.support.words import either, listed, say
from whydoku.deductions.techniques.basics.per_house import has_houses
from whydoku.deductions.techniques.classic import technique
from whydoku.deductions.techniques.classic.chain_text import Chain, pincers, proved
from whydoku.deductions.techniques.classic.links import (
    Strong,
    between,
    digit_of,
    other_mark,
    pair_marks,
    promise,
)
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cell, bits
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group


def _wings(state: State, size: int) -> Iterator[Step]:
    """A pivot with `size` pencil marks, two of which each force the same digit into a cell that it sees."""
    view, marks, pairs, other = state.view, state.marks, pair_marks(state), other_mark(state)
    conflicts = view.conflicts
    for pivot in view.digit_variables if pairs else ():
        if (options := marks & pivot.mask).bit_count() != size:
            continue
        elsewhere = pairs ^ pairs & options
        arms = [(one, near) for one in bits(options) for near in bits(conflicts[one] & elsewhere)]
        for (one, left), (two, right) in combinations(arms, 2):
            digit = view.option_of[other[left]]
            if one == two or digit != view.option_of[other[right]]:
                continue
            struck = marks & conflicts[other[left]] & conflicts[other[right]] & view.of_digit[digit]
            if size == 3:
                third = options ^ 1 << one ^ 1 << two
                struck &= conflicts[third.bit_length() - 1] if third == pivot.bit[digit] else 0
            if struck:
                yield Step(
                    struck, _wing, pivot.cell, ((one, left), (two, right)), cost=promise(state, struck)
                )


@technique("xy-wing", 4.2, when=has_houses)
def xy_wing(state: State) -> Iterator[Step]:
    """A cell is x or y, and sees one that is x or z and one that is y or z. Whichever it is, one of those two
    is z, so no cell that sees both of them can be."""
    return _wings(state, 2)


@technique("xyz-wing", 4.4, when=has_houses)
def xyz_wing(state: State) -> Iterator[Step]:
    """A cell is x, y or z, and sees one that is x or z and one that is y or z. Whichever it is, one of the
    three is z, so no cell that sees them all can be."""
    return _wings(state, 3)


def _wing(state: State, conclusions: Facts, pivot: Cell, arms: tuple[tuple[int, int], ...]) -> Reason:
    view, other = state.view, other_mark(state)
    digit = digit_of(view, conclusions)
    ends = state.marks & view.digit(pivot, digit) | sum(1 << other[near] for _, near in arms)
    text, clues = f"{pivot} is {either(state.digits(pivot))}.", between(view, ends, conclusions)
    links = [Link(1 << arms[0][0], 1 << arms[1][0], True)] * (len(state.digits(pivot)) == 2)
    for option, near in arms:
        cell = view.cell_of(near)
        text += f" If it is {view.option_of[option]}, {cell} ({either(state.digits(cell))}) is {digit}."
        clues += between(view, 1 << option, 1 << near)
        links += [Link(1 << option, 1 << near, False), Link(1 << near, 1 << other[near], True)]
    text += f" So {either(view.cells_in(ends))} is {digit}, and {say(view, conclusions)}."
    cells = [pivot, *(view.cell_of(near) for _, near in arms)]
    parts = [
        Highlight.of(view, role, state.marks & view.in_cells(some))
        for role, some in (("pivot", cells[:1]), ("pincer", cells[1:]))
    ]
    return Reason(text, state.gone(view.in_cells(cells)), clues, cells, links, highlights=parts)


@per_state
def _twins(state: State) -> list[list[int]]:
    """The cells with the same two pencil marks, each by its lower candidate."""
    digit = state.view.option_of
    alike: dict[tuple[int, int], list[int]] = {}
    for low, high in other_mark(state).items():
        if low < high:
            alike.setdefault((digit[low], digit[high]), []).append(low)
    return [cells for cells in alike.values() if len(cells) > 1]


@technique("w-wing", 4.4, when=has_houses)
def w_wing(state: State) -> Iterator[Step]:
    """Two cells are each x or y, and every place for x in some house sees one of them. So they are not both
    x: one is y, and no cell that sees both can be."""
    view, marks, other = state.view, state.marks, other_mark(state)
    conflicts = view.conflicts
    for cells in _twins(state):
        for low in combinations(cells, 2):
            high = other[low[0]], other[low[1]]
            for (one, two), (far_one, far_two) in ((low, high), (high, low)):
                struck = marks & conflicts[far_one] & conflicts[far_two]
                if not struck or conflicts[one] >> two & 1:
                    continue
                places = marks & view.of_digit[view.option_of[one]]
                unseen = places & ~conflicts[one] & ~conflicts[two]
                for house in view.houses:
                    if not house.mask & unseen and (bridge := house.mask & places):
                        cost = promise(state, struck) + bridge.bit_count() / 4
                        yield Step(struck, _w_wing, one, two, house, cost=cost)


def _w_wing(state: State, conclusions: Facts, one: int, two: int, house: Group) -> Reason:
    view, other = state.view, other_mark(state)
    cells, digit = (view.cell_of(one), view.cell_of(two)), view.option_of[one]
    places = state.marks & house.mask & view.of_digit[digit]
    near = places & view.conflicts[one]
    text = (
        f"{listed(cells)} are each {either(state.digits(cells[0]))}. The {digit} of {house.clue.noun} is in "
        f"{either(view.cells_in(places))}, where it sees one of them, so they are not both {digit}."
    )
    bridge = Strong(near, places ^ near, house)
    chain = [Strong(1 << other[one], 1 << one), bridge, Strong(1 << two, 1 << other[two])]
    parts = [
        Highlight.of(view, "pincer", state.marks & view.in_cells(cells)),
        Highlight.of(view, "bridge", places),
    ]
    return pincers(view, text, chain, conclusions)._replace(highlights=parts)


@technique("remote-pair", 4.0, when=has_houses)
def remote_pair(state: State) -> Iterator[Step]:
    """Along a chain of cells that are each x or y, each seeing the next, the two digits alternate. The ends
    of a chain of even length differ, so a cell that sees both is neither x nor y."""
    view, marks, other = state.view, state.marks, other_mark(state)
    conflicts = view.conflicts
    for cells in _twins(state):
        for first in cells if len(cells) > 3 else ():
            paths = [[first]]
            for path in paths:
                reached = {known[-1] for known in paths}
                last = path[-1]
                paths += [
                    [*path, cell] for cell in cells if conflicts[last] >> cell & 1 and cell not in reached
                ]
                if len(path) > 2 and len(path) % 2 == 0 and first < last:
                    both = (
                        conflicts[first] & conflicts[last] | conflicts[other[first]] & conflicts[other[last]]
                    )
                    yield Step(both & marks, _remote, path, cost=len(path))


def _remote(state: State, conclusions: Facts, path: list[int]) -> Reason:
    view, other = state.view, other_mark(state)
    cells = [view.cell_of(low) for low in path]
    text = (
        f"{listed(cells)} are each {either(state.digits(cells[0]))}, and each sees the next, so the two "
        f"digits alternate. {cells[0]} and {cells[-1]} hold one each, so {say(view, conclusions)}."
    )
    links = [Strong(1 << low, 1 << other[low]) for low in path]
    chain: Chain = [link.reversed() if index % 2 else link for index, link in enumerate(links)]
    return proved(view, text, chain, [(link.start | link.end, conclusions) for link in (links[0], links[-1])])
