"""Fish: X-wings, swordfish and jellyfish, with and without fins."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from whydoku.deductions.engine.step import Highlight, Link, Reason, Step
from whydoku.deductions.support.houses import house_shape, houses_named
from whydoku.deductions.support.memory import kept_on_view
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.words import counted, either, listed, say
from whydoku.deductions.techniques.basics.per_house import tight
from whydoku.deductions.techniques.classic import technique
from whydoku.deductions.techniques.classic.links import between, digit_of, promise
from whydoku.deductions.techniques.classic.one_digit import by_exposed_digit, exposed
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, lowest, mask_of
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view

Lines = list[Group]
Fish = tuple[int, int, Lines, Lines, int]
"""What it strikes, its places in the base lines, all lines of that direction and of the other, its fins."""

_MOST_FINS = 3


@per_view
def directions(view: View) -> list[tuple[Lines, Lines]]:
    """The rows with the columns, and the columns with the rows."""
    houses = {house.board: house for house in view.houses if house_shape(house.clue)}
    if mask_of(view.grid.rows[0]) not in houses:
        return []
    rows, columns = (
        [houses[mask_of(line)] for line in lines] for lines in (view.grid.rows, view.grid.columns)
    )
    return [(rows, columns), (columns, rows)]


@per_view
def _shifts(view: View) -> list[list[tuple[int, int]]]:
    """For each direction, its lines' masks and how far each is from the first."""
    return [[(base.mask, lowest(base.mask)) for base in bases] for bases, _ in directions(view)]


@kept_on_view(64)
def _lines(view: View, marks: int) -> list[list[tuple[int, int, int]]]:
    """For each direction, the lines where a digit has a choice: how many places, those, and the shift."""
    return [
        [(n, places, shift) for mask, shift in lines if (n := (places := marks & mask).bit_count()) > 1]
        for lines in _shifts(view)
    ]


def _covered(covers: Lines, places: int) -> int:
    return sum(cover.mask for cover in covers if cover.mask & places)


def _plain(size: int, view: View, digit: int, marks: int) -> Iterator[Fish]:
    for (bases, covers), every in zip(directions(view), _lines(view, marks), strict=True):
        lines = [(places, places >> shift) for count, places, shift in every if count <= size]
        for body, spots in tight(lines, size) if len(lines) >= size else ():
            if spots.bit_count() == size and (struck := marks & _covered(covers, body) & ~body):
                yield struck, body, bases, covers, 0


def _finned(size: int, view: View, digit: int, marks: int) -> Iterator[Fish]:
    """A candidate that sees the fins would take them and one cover line, leaving the bases a line short."""
    for (bases, covers), every in zip(directions(view), _lines(view, marks), strict=True):
        lines = [(places, shift) for count, places, shift in every if count <= size + _MOST_FINS]
        found: dict[tuple[int, int], Fish] = {}
        for target in bits(exposed(view)[marks]) if len(lines) >= size else ():
            unseen, bit = marks ^ marks & view.conflicts[target], 1 << target
            short = [
                (places, left >> shift)
                for places, shift in lines
                if 0 < (left := places & unseen).bit_count() < size and not places & bit
            ]
            for places, spots in tight(short, size, -1) if len(short) >= size else ():
                cover = _covered(covers, places & unseen | bit)
                fins = places & ~cover
                if fins and spots.bit_count() == size - 1 and places & ~unseen & cover:
                    struck = marks & cover & sight(view, fins) & ~places
                    found[places, fins] = struck, places, bases, covers, fins
        yield from found.values()


def _explain(state: State, conclusions: Facts, places: int, rows: Lines, columns: Lines, fins: int) -> Reason:
    view, body = state.view, places & ~fins
    digit = digit_of(view, places)
    bases = [line for line in rows if line.mask & places]
    covers = [line for line in columns if line.mask & body]
    premises = _covered(bases, places) & view.of_digit[digit] & ~_covered(covers, body) & ~fins
    clues = [line.clue for line in bases + covers] + between(view, fins, conclusions)
    named, covered = (houses_named(line.clue for line in lines) for lines in (bases, covers))
    shape = house_shape(bases[0].clue)
    start, use_up = f"In {named}, {digit} fits only in {covered}", f"use up the {digit}s of {covered}"
    if fins:
        cells = view.cells_in(fins)
        sashimi = " (a sashimi fish)" * any((line.mask & body).bit_count() < 2 for line in bases)
        text = (
            f"{start}, or in the fin at {listed(cells)}{sashimi}. Either {either(cells)} is {digit}, or "
            f"those {shape}s {use_up}. Both ways, {say(view, conclusions)}."
        )
    else:
        text = f"{start}. Those {counted(len(bases), shape)} {use_up}, so {say(view, conclusions)}."
    pairs = [pair for line in bases if (pair := line.mask & places).bit_count() == 2]
    links = [Link(pair & -pair, pair & pair - 1, True) for pair in pairs]
    parts = [
        Highlight("base", [cell for line in bases for cell in line.cells], view.true(body)),
        Highlight("cover", [cell for line in covers for cell in line.cells]),
        Highlight.of(view, "fin", fins),
    ]
    return Reason(text, premises, clues, view.cells_in(places), links, highlights=parts)


def _register(name: str, size: int, rating: float, finned: bool) -> None:
    shoal = by_exposed_digit(partial(_finned if finned else _plain, size))

    def find(state: State) -> list[Step]:
        return [Step(struck, _explain, *fish, cost=promise(state, struck)) for struck, *fish in shoal(state)]

    rows, columns = counted(size, "row"), counted(size, "column")
    find.__doc__ = (
        f"A digit's places in {rows} lie in {columns}, but for a fin. Either the fin holds the digit or "
        "those rows use it up in those columns, so it is in no other cell of them that sees the fin. The "
        "fish is called sashimi if a row has only one place besides the fin. Rows and columns may change "
        "roles."
        if finned
        else f"If a digit's places in {rows} lie in {columns}, those rows use it up in those columns, so "
        "it is nowhere else in them. Rows and columns may change roles."
    )
    technique(f"finned-{name}" if finned else name, rating, when=lambda view: bool(directions(view)))(find)


for _name, _size, _rating, _finned_rating in (
    ("x-wing", 2, 3.2, 4.3),
    ("swordfish", 3, 3.8, 5.7),
    ("jellyfish", 4, 5.2, 7.4),
):
    _register(_name, _size, _rating, False)
    _register(_name, _size, _finned_rating, True)
