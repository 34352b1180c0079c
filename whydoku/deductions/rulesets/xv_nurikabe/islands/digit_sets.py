"""Which digits an island must hold: its size, and all but one of those from 0 up to that."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.islands import technique
from whydoku.deductions.rulesets.xv_nurikabe.islands.reasons import (
    fence,
    island_at,
    named,
    sized,
    told,
    why_not,
)
from whydoku.deductions.rulesets.xv_nurikabe.islands.survey import Survey, survey
from whydoku.deductions.support.digit_boards import digit_in
from whydoku.deductions.support.words import a, capital, either, say
from whydoku.deductions.techniques.connectivity.chart import shades
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State


def _held(sight: Survey, digit: int, places: Board) -> Facts:
    """What follows when an island has a digit in one of these places."""
    state = sight.state
    view, mask = state.view, digit_in(state.view, digit, places)
    if places.bit_count() == 1:
        return view.true(mask) | shades(state, land=places)
    seen = state.marks & view.of_digit[digit]
    for candidate in bits(mask):
        seen &= view.conflicts[candidate]
    return seen


def _why_size(sight: Survey, area: Board, sizes: list[int]) -> tuple[Facts, str]:
    """Why an island has one of these sizes, and a sentence that says so."""
    state, name = sight.state, capital(island_at(sight.state, area))
    premises, clauses = why_not(sight, area, [size for size in sight.sizes if size not in sizes])
    premises |= shades(state, land=area)
    if not sight.grid.grow(area) & ~area & ~sight.water:
        return premises, f"{name} is complete with {sized(sizes[0])}"
    number = sized(sizes[0]) if len(sizes) == 1 else f"{either(sizes)} cells"
    if sizes == [area.bit_count()] == [sight.sizes[-1]]:
        return premises, f"{name} has {number}"
    return (
        premises,
        f"{name} {told(clauses)}. So it will have {number}" if clauses else f"{name} has {number}",
    )


def _ending(state: State, conclusions: Facts, digit: int, places: Board) -> Reason:
    """The end of a sentence on a digit that an island needs, with the houses that it relies on."""
    view = state.view
    if places.bit_count() == 1:
        return Reason(f"Only {named(state, places)} can supply it, so {say(view, conclusions)}.")
    groups = (view.shared(place, cell) for place in bits(places) for cell in view.cells_in(conclusions))
    text = f"That is in {named(state, places, 'or')}, so {say(view, conclusions)}."
    return Reason(text, clues=[group.clue for group in groups if group])


def _sizes(sight: Survey) -> Iterator[tuple[Board, list[int], bool]]:
    """Each island that has an empty cell or may grow, with its sizes and whether it is closed in."""
    filled = sum(sight.placed.values())
    for (area, shore), largest in zip(sight.islands, sight.largest, strict=True):
        if largest and not shore & ~sight.water:
            if area & ~filled:
                yield area, [largest], True
        elif largest:
            yield area, list(sight.fitting(area, range(area.bit_count(), largest + 1))), False


@technique("island-largest", 2.2, quick=2)
def island_largest(state: State) -> Iterator[Step]:
    """An island holds its own size, so if only one cell within its reach can be that, it is."""
    sight = survey(state)
    for area, sizes, closed in _sizes(sight):
        places = 0
        for size in sizes:
            places |= sight.range_at(area, size) & sight.can[size]
        if len(sizes) == 1 and not sight.placed[sizes[0]] & area:
            rating = 3.9 if not closed else 0 if places.bit_count() == 1 else 3.0
            yield Step(
                _held(sight, sizes[0], places), _needs, area, sizes[0], sizes[0], places, rating=rating
            )
        elif places.bit_count() == 1 < len(sizes):
            view = state.view
            others = view.in_cells(bits(places)) & ~sum(view.of_digit[size] for size in sizes)
            yield Step(others | shades(state, land=places), _one_head, area, sizes, places, rating=4.2)


def _one_head(state: State, conclusions: Facts, area: Board, sizes: list[int], place: Board) -> Reason:
    sight = survey(state)
    premises, start = _why_size(sight, area, sizes)
    for size in sizes:
        premises |= fence(sight, area, size) | digit_in(state.view, size, sight.range_at(area, size) & ~place)
    text = f"{start}, and only {named(state, place)} can hold that size, so {say(state.view, conclusions)}."
    return Reason(text, premises, cells=sight.grid.cells_of(area | place))


@technique("island-digits", 3.4, quick=2)
def island_digits(state: State) -> Iterator[Step]:
    """An island of n cells holds n different digits, none above n. From 0 to 8 that makes 36 sets, each
    leaving out one digit below its size. An island that cannot get some digit needs all the others."""
    sight = survey(state)
    for area, sizes, closed in _sizes(sight):
        if len(sizes) != 1:
            continue
        cells = sight.range_at(area, size := sizes[0])
        offered = sight.offered(cells, size)
        for digit in offered if len(offered) == size else ():
            if not sight.placed[digit] & area:
                places = cells & sight.can[digit]
                found = _held(sight, digit, places)
                yield Step(found, _needs, area, size, digit, places, rating=0 if closed else 4.3)


def _needs(state: State, conclusions: Facts, area: Board, size: int, digit: int, places: Board) -> Reason:
    view, sight = state.view, survey(state)
    cells = sight.range_at(area, size)
    premises, start = _why_size(sight, area, [size])
    premises |= fence(sight, area, size) | digit_in(view, digit, cells & ~places)
    if area == places and size == 1:
        text = f"{start}, and a one-cell island is a 1, so {say(view, conclusions)}."
        return Reason(text, premises, cells=view.grid.cells_of(area))
    need = f"and must hold {a(digit)}"
    if digit < size:
        lacking = [d for d in view.digits if d < size and not sight.can[d] & cells]
        premises |= sum(digit_in(view, d, cells) for d in lacking)
        if lacking:
            need = f"and can get no {either(lacking)}, so it holds every other digit up to {size}"
            need += f", {digit} among them"
    ending = _ending(state, conclusions, digit, places)
    return Reason(
        f"{start}, {need}. {ending.text}", premises, ending.clues, view.grid.cells_of(area | places)
    )
