"""An island has as many cells as its largest digit: how far it can grow, and how far it must."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.islands import technique
from whydoku.deductions.rulesets.xv_nurikabe.islands.reasons import island_at, named, sized, told, why_not
from whydoku.deductions.rulesets.xv_nurikabe.islands.survey import survey
from whydoku.deductions.support.digit_boards import digit_in
from whydoku.deductions.support.words import capital, say
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by, shades
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State

_OPEN_RATING = 3.4
"""For a limit that comes from the digits within reach, not from the water around."""


def _reason(state: State, text: str, area: Board, premises: Facts) -> Reason:
    return Reason(text, premises | shades(state, land=area), cells=state.view.grid.cells_of(area))


@technique("sizeless-island", 0, quick=1, take="first")
def sizeless_island(state: State) -> Iterator[Step]:
    """No solution has an island that cannot end with as many cells as its largest digit."""
    sight = survey(state)
    for (area, _), largest in zip(sight.islands, sight.largest, strict=True):
        if not largest:
            yield Step(CONTRADICTION, _sizeless, area)


def _sizeless(state: State, _: Facts, area: Board) -> Reason:
    sight, name = survey(state), capital(island_at(state, area))
    if area.bit_count() >= sight.sizes.stop:
        text = f"{name} has {area.bit_count()} cells, and no digit is that large."
        return _reason(state, text, area, 0)
    premises, clauses = why_not(sight, area, sight.sizes)
    return _reason(state, f"{name} {told(clauses)}. No size fits it.", area, premises)


@technique("island-size", 2.0, quick=1)
def island_size(state: State) -> Iterator[Step]:
    """No digit on an island is larger than the most cells that the island can have."""
    sight = survey(state)
    for (area, _), largest in zip(sight.islands, sight.largest, strict=True):
        found = 0
        for digit in range(largest + 1, sight.sizes.stop) if largest else ():
            if cells := area & sight.can[digit]:
                found |= digit_in(state.view, digit, cells)
        if found:
            walled = sight.grid.flood(area, ~sight.water).bit_count() == largest
            yield Step(found, _too_large, area, cost=largest, rating=0 if walled else _OPEN_RATING)


def _too_large(state: State, conclusions: Facts, area: Board) -> Reason:
    view, sight = state.view, survey(state)
    least = min(view.option_of[candidate] for candidate in bits(conclusions))
    premises, clauses = why_not(sight, area, range(least, sight.sizes.stop))
    text = (
        f"{capital(island_at(state, area))} {told(clauses)}. Its largest digit is its size, "
        f"so {say(view, conclusions)}."
    )
    return _reason(state, text, area, premises)


@technique("island-complete", 2.1, quick=1)
def island_complete(state: State) -> Iterator[Step]:
    """To grow, an island must reach a digit as large as its new size. If it cannot, water surrounds it."""
    sight = survey(state)
    for (area, shore), largest in zip(sight.islands, sight.largest, strict=True):
        if largest == area.bit_count() and shore & sight.open:
            rating = 0 if largest == sight.sizes[-1] else _OPEN_RATING
            yield Step(shades(state, water=shore & sight.open), _complete, area, rating=rating)


def _complete(state: State, conclusions: Facts, area: Board) -> Reason:
    sight, count = survey(state), area.bit_count()
    premises, clauses = why_not(sight, area, range(count + 1, sight.sizes.stop))
    why = f"It {told(clauses)}" if clauses else "No digit is larger"
    text = (
        f"{capital(island_at(state, area))} has {sized(count)}. {why}, so it is complete: "
        f"{say(state.view, conclusions)}."
    )
    return _reason(state, text, area, premises)


@technique("island-growth", 2.0, quick=1)
def island_growth(state: State) -> Iterator[Step]:
    """An island that cannot stop at its present size, and has one way out, takes that way."""
    sight = survey(state)
    for area, shore in sight.islands:
        exits, count = shore & ~sight.water, area.bit_count()
        if exits.bit_count() == 1 and count in sight.sizes and sight.flaw(area, count):
            yield Step(shades(state, land=exits), _one_exit, area, shore)


def _one_exit(state: State, conclusions: Facts, area: Board, shore: Board) -> Reason:
    way_out = shaded_by(state, conclusions)
    premises, clauses = why_not(survey(state), area, [area.bit_count()])
    text = (
        f"{capital(island_at(state, area))} {told(clauses)}. It can grow only into {named(state, way_out)}, "
        "so that is land."
    )
    return _reason(state, text, area, premises | shades(state, water=shore & ~way_out))


@technique("island-gateway", 3.6, quick=2)
def island_gateway(state: State) -> Iterator[Step]:
    """If water in one cell would leave an island too little room, or cut it off from every digit that could
    be its size, then that cell is land."""
    sight = survey(state)
    for area, shore in sight.islands:
        size = next(sight.fitting(area, sight.sizes), 0) if shore & sight.open else 0
        if size > area.bit_count():
            near = sight.range_at(area, size) & sight.reach(area, 3, ~sight.water) & sight.open
            for cell in bits(near):
                if not sight.fits(area, 1 << cell):
                    yield Step(shades(state, land=1 << cell), _gateway, area, cost=near.bit_count())


def _gateway(state: State, conclusions: Facts, area: Board) -> Reason:
    sight, gate = survey(state), shaded_by(state, conclusions)
    premises, clauses = why_not(sight, area, sight.sizes, gate)
    cell = first(sight.grid, gate)
    text = (
        f"Were {cell} water, no size would fit {island_at(state, area)}: it {told(clauses)}. "
        f"So {cell} is land."
    )
    return _reason(state, text, area, premises)
