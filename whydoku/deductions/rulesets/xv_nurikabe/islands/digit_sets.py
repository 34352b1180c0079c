"""Which digits an island must hold: its size, and all but one of those from 0 up to that."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.islands import technique
from whydoku.deductions.rulesets.xv_nurikabe.islands.growth import DigitIslands, islands_of
from whydoku.deductions.rulesets.xv_nurikabe.islands.reasons import (
    about,
    fence,
    island_at,
    sized,
    told,
    why_not,
)
from whydoku.deductions.rulesets.xv_nurikabe.islands.repeats import seeing
from whydoku.deductions.support.cell_words import named
from whydoku.deductions.support.digit_boards import digit_in
from whydoku.deductions.support.words import a, either, say
from whydoku.deductions.techniques.connectivity.chart import shades
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State


def _held(islands: DigitIslands, digit: int, places: Board) -> Facts:
    """What follows when an island has a digit in one of these places."""
    state = islands.state
    view, mask = state.view, digit_in(state.view, digit, places)
    if places.bit_count() == 1:
        return view.true(mask) | shades(state, land=places)
    return seeing(state, digit, places)


def _why_size(islands: DigitIslands, area: Board, sizes: list[int]) -> tuple[Facts, str]:
    """Why an island has one of these sizes, and a sentence that says so."""
    name = island_at(islands.state, area)
    premises, clauses = why_not(islands, area, [size for size in islands.sizes if size not in sizes])
    number = sized(sizes[0]) if len(sizes) == 1 else f"{either(sizes)} cells"
    if islands.shut_in(area):
        return premises, f"{name} is complete with {sized(sizes[0])}"
    if not clauses or sizes == [area.bit_count()] == [islands.sizes[-1]]:
        return premises, f"{name} has {number}"
    return premises, f"{name} {told(clauses)}. So it will have {number}"


def _sizes(islands: DigitIslands) -> Iterator[tuple[Board, list[int], bool]]:
    """Each island that has an empty cell or may grow, with its sizes and whether it is closed in."""
    for (area, shore), largest in zip(islands.pieces, islands.largest, strict=True):
        if largest and not shore & ~islands.water:
            if area & ~islands.filled:
                yield area, [largest], True
        elif largest:
            yield area, list(islands.fitting(area, range(area.bit_count(), largest + 1))), False


@technique("island-largest", 2.2, quick=2)
def island_largest(state: State) -> Iterator[Step]:
    """An island holds its own size, so if only one cell within its reach can be that, it is."""
    islands = islands_of(state)
    for area, sizes, closed in _sizes(islands):
        places = 0
        for size in sizes:
            places |= islands.range_at(area, size) & islands.can[size]
        if len(sizes) == 1 and not islands.placed[sizes[0]] & area:
            rating = 3.9 if not closed else 0 if places.bit_count() == 1 else 3.0
            (size,) = sizes
            yield Step(_held(islands, size, places), _needs, area, size, size, places, rating=rating)
        elif places.bit_count() == 1 < len(sizes):
            view = state.view
            others = view.in_cells(bits(places)) & ~sum(view.of_digit[size] for size in sizes)
            yield Step(others | shades(state, land=places), _one_head, area, sizes, places, rating=4.2)


def _one_head(state: State, conclusions: Facts, area: Board, sizes: list[int], place: Board) -> Reason:
    islands = islands_of(state)
    premises, start = _why_size(islands, area, sizes)
    for size in sizes:
        premises |= fence(islands, area, size) | digit_in(
            state.view, size, islands.range_at(area, size) & ~place
        )
    only = f"only {named(islands.grid, place)} can hold that size"
    return about(state, f"{start}, and {only}, so {say(state.view, conclusions)}.", area, premises, place)


@technique("island-digits", 3.4, quick=2)
def island_digits(state: State) -> Iterator[Step]:
    """An island of n cells holds n different digits, none above n. From 0 to 8 that makes 36 sets, each
    leaving out one digit below its size. An island that cannot get some digit needs all the others."""
    islands = islands_of(state)
    for area, sizes, closed in _sizes(islands):
        if len(sizes) != 1:
            continue
        cells = islands.range_at(area, size := sizes[0])
        offered = islands.offered(cells, size)
        for digit in offered if len(offered) == size else ():
            if not islands.placed[digit] & area:
                places = cells & islands.can[digit]
                found = _held(islands, digit, places)
                yield Step(found, _needs, area, size, digit, places, rating=0 if closed else 4.3)


def _needs(state: State, conclusions: Facts, area: Board, size: int, digit: int, places: Board) -> Reason:
    view, islands = state.view, islands_of(state)
    cells = islands.range_at(area, size)
    premises, start = _why_size(islands, area, [size])
    premises |= fence(islands, area, size) | digit_in(view, digit, cells & ~places)
    if area == places and size == 1:
        text = f"{start}, and a one-cell island is a 1, so {say(view, conclusions)}."
        return about(state, text, area, premises)
    need = f"and must hold {a(digit)}"
    if digit < size:
        lacking = [d for d in view.digits if d < size and not islands.can[d] & cells]
        premises |= sum(digit_in(view, d, cells) for d in lacking)
        if lacking:
            need = f"and can get no {either(lacking)}, so it holds every other digit up to {size}"
            need += f", {digit} among them"
    where, clues = f"Only {named(view.grid, places)} can supply it", []
    if places.bit_count() > 1:
        groups = (view.shared(place, cell) for place in bits(places) for cell in view.cells_in(conclusions))
        where, clues = (
            f"That is in {named(view.grid, places, 'or')}",
            [group.clue for group in groups if group],
        )
    text = f"{start}, {need}. {where}, so {say(view, conclusions)}."
    return about(state, text, area, premises, places)._replace(clues=clues)
