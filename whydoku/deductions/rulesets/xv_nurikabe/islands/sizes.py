"""An island has as many cells as its largest digit: how far it can grow, and how far it must."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.islands import technique
from whydoku.deductions.rulesets.xv_nurikabe.islands.growth import islands_of
from whydoku.deductions.rulesets.xv_nurikabe.islands.reasons import (
    about,
    fence,
    island_at,
    misfits,
    sized,
    told,
    why_not,
)
from whydoku.deductions.rulesets.xv_nurikabe.marks.ties import ties_of, tying
from whydoku.deductions.support.cell_words import named
from whydoku.deductions.support.digit_boards import digit_in
from whydoku.deductions.support.words import say
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by, shades
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits, lowest
from whydoku.grid.state import State

_TIED_RATING = 2.8
_OPEN_RATING = 3.4
"""For a limit that comes from the digits within reach, not from the water around."""


@technique("sizeless-island", 0, quick=1, take="first")
def sizeless_island(state: State) -> Iterator[Step]:
    """No solution has an island that cannot end with as many cells as its largest digit."""
    islands = islands_of(state)
    for (area, _), largest in zip(islands.pieces, islands.largest, strict=True):
        if not largest:
            yield Step(CONTRADICTION, _sizeless, area)


def _sizeless(state: State, _: Facts, area: Board) -> Reason:
    islands, name = islands_of(state), island_at(state, area)
    if area.bit_count() >= islands.sizes.stop:
        text = f"{name} has {area.bit_count()} cells, and no digit is that large."
        return about(state, text, area, 0)
    premises, clauses = why_not(islands, area, islands.sizes)
    return about(state, f"{name} {told(clauses)}. No size fits it.", area, premises)


@technique("island-size", 2.0, quick=1)
def island_size(state: State) -> Iterator[Step]:
    """No digit on an island is larger than the most cells that the island can have."""
    islands = islands_of(state)
    for (area, _), largest in zip(islands.pieces, islands.largest, strict=True):
        found = 0
        for digit in range(largest + 1, islands.sizes.stop) if largest else ():
            if cells := area & islands.can[digit]:
                found |= digit_in(state.view, digit, cells)
        if found:
            walled = islands.grid.flood(area, ~islands.water).bit_count() == largest
            yield Step(found, _too_large, area, cost=largest, rating=0 if walled else _OPEN_RATING)


def _too_large(state: State, conclusions: Facts, area: Board) -> Reason:
    view, islands = state.view, islands_of(state)
    least = min(view.option_of[candidate] for candidate in bits(conclusions))
    premises, clauses = why_not(islands, area, range(least, islands.sizes.stop))
    so = f"Its largest digit is its size, so {say(view, conclusions)}"
    return about(state, f"{island_at(state, area)} {told(clauses)}. {so}.", area, premises)


@technique("island-complete", 2.1, quick=1)
def island_complete(state: State) -> Iterator[Step]:
    """To grow, an island must reach a digit as large as its new size. If it cannot, water surrounds it."""
    islands = islands_of(state)
    for (area, shore), largest in zip(islands.pieces, islands.largest, strict=True):
        if largest == area.bit_count() and shore & islands.open:
            rating = 0 if largest == islands.sizes[-1] else _OPEN_RATING
            yield Step(shades(state, water=shore & islands.open), _complete, area, rating=rating)


def _complete(state: State, conclusions: Facts, area: Board) -> Reason:
    islands, count = islands_of(state), area.bit_count()
    premises, clauses = why_not(islands, area, range(count + 1, islands.sizes.stop))
    why = f"It {told(clauses)}" if clauses else "No digit is larger"
    so = f"so it is complete: {say(state.view, conclusions)}"
    return about(state, f"{island_at(state, area)} has {sized(count)}. {why}, {so}.", area, premises)


@technique("island-growth", 2.0, quick=1)
def island_growth(state: State) -> Iterator[Step]:
    """An island that cannot stop at its present size, and has one way out, takes that way. Cells that marks
    tie together are one way."""
    islands, ties = islands_of(state), ties_of(state)
    for area, shore in islands.pieces:
        exits, count = shore & ~islands.water, area.bit_count()
        lone = exits.bit_count() == 1
        tied = exits and not exits & ~ties.tied and not exits & ~ties.spread(exits & -exits)
        if (lone or tied) and count in islands.sizes and islands.flaw(area, count):
            yield Step(shades(state, land=exits), _one_exit, area, shore, rating=0 if lone else _TIED_RATING)


def _one_exit(state: State, conclusions: Facts, area: Board, shore: Board) -> Reason:
    islands = islands_of(state)
    exits = shore & ~islands.water
    premises, clauses = why_not(islands, area, [area.bit_count()])
    premises |= shades(state, water=shore ^ exits)
    text = (
        f"{island_at(state, area)} {told(clauses)}. It can grow only into {named(islands.grid, exits, 'or')}"
    )
    if exits.bit_count() == 1:
        return about(state, f"{text}, so that is land.", area, premises)
    proof = ties_of(state).proof(state, lowest(exits), exits)
    text += f". {tying(state, proof, proof.cells)} So {say(state.view, conclusions)}."
    return about(state, text, area, premises | proof.premises, proof.cells)._replace(clues=proof.clues)


@technique("island-gateway", 3.6, quick=2)
def island_gateway(state: State) -> Iterator[Step]:
    """If water in one cell would leave an island too little room, or cut it off from every digit that could
    be its size, then that cell is land. An island that needs every cell in its reach takes them all."""
    islands = islands_of(state)
    for area, shore in islands.pieces:
        size = next(islands.fitting(area, islands.sizes), 0) if shore & islands.open else 0
        if size > area.bit_count():
            reach = islands.range_at(area, size)
            larger = range(size + 1, islands.sizes.stop)
            if reach.bit_count() == size and not any(islands.fitting(area, larger)):
                shore = islands.grid.shore(reach) & islands.open
                yield Step(shades(state, land=reach & islands.open, water=shore), _every_cell, area, size)
                continue
            near = reach & islands.grid.rings(area, ~islands.water, 3)[-1] & islands.open
            cost = len(larger) + near.bit_count() / 100  # each size is a case for the reader
            for cell in bits(near):
                if not islands.fits(area, 1 << cell):
                    yield Step(shades(state, land=1 << cell), _gateway, area, cost=cost)


def _every_cell(state: State, conclusions: Facts, area: Board, size: int) -> Reason:
    islands = islands_of(state)
    premises, clauses = why_not(islands, area, (other for other in islands.sizes if other != size))
    reach, barred = islands.range_at(area, size), misfits(islands, area, [size])
    text = (
        f"{island_at(state, area)} {told(clauses)}. So it has {size}, and that takes all that it can reach"
        f"{f' ({barred})' * bool(barred)}: {say(state.view, conclusions)}."
    )
    return about(state, text, area, premises | fence(islands, area, size), reach)


def _gateway(state: State, conclusions: Facts, area: Board) -> Reason:
    islands, gate = islands_of(state), shaded_by(state, conclusions)
    premises, clauses = why_not(islands, area, islands.sizes, gate)
    cell, name = first(islands.grid, gate), island_at(state, area)
    text = f"Were {cell} water, {name} would be stuck: it {told(clauses)}. So {cell} is land."
    return about(state, text, area, premises, islands.range_at(area, islands.sizes[-1], gate))
