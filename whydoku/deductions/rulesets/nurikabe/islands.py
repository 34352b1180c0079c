"""What can be seen by looking at an island and the cells beside it."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.nurikabe import technique
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap, Piece, census, numbers_of
from whydoku.deductions.rulesets.nurikabe.reasons import reason
from whydoku.deductions.support.cell_words import are, named, spelt, they_are
from whydoku.deductions.support.words import counted, listed
from whydoku.deductions.techniques.connectivity.chart import first, nearest, shaded_by, shades
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits, lowest
from whydoku.grid.state import State


def _about(state: State, text: str, piece: Piece, *, water: Board = 0, more: Board = 0) -> Reason:
    """A reason that rests on a piece of land and its size."""
    numbers = numbers_of(state.view)
    cited = [numbers.islands[piece.number]] if piece.number >= 0 else []
    return reason(state, text, IslandMap(numbers, water, piece.body | more), cited, piece.body | more)


def _noun(state: State, piece: Piece) -> str:
    if piece.number < 0:
        return f"the land in {spelt(state.view.grid, piece.body)}"
    return numbers_of(state.view).islands[piece.number].noun


def _shore(state: State, piece: Piece) -> Board:
    return state.view.grid.shore(piece.body) & ~piece.exits


@technique("broken-shore", 0, quick=1, take="first")
def broken_shore(state: State) -> Iterator[Step]:
    """No solution has an island with two numbers, with none, or of the wrong size."""
    found = census(state)
    for piece in found.broken:
        joined = (piece.body & found.known.numbers.cells).bit_count() > 1
        yield Step(CONTRADICTION, _joined if joined else _overgrown, piece)
    for piece in found.growing + found.strays:
        if not piece.exits:
            yield Step(CONTRADICTION, _shut_in, piece)


def _joined(state: State, _: Facts, piece: Piece) -> Reason:
    numbers, grid, start = numbers_of(state.view), state.view.grid, 1 << piece.number
    link = grid.path(start, numbers.cells ^ start, piece.body) | start
    nouns = listed(numbers.islands[number].noun for number in bits(link & numbers.cells))
    text = f"{nouns} are joined, but an island holds one number."
    return reason(state, text, IslandMap(numbers, 0, link), [], link)


def _overgrown(state: State, _: Facts, piece: Piece) -> Reason:
    size, body = numbers_of(state.view).sizes[piece.number], 1 << piece.number
    for _cell in range(size):
        body |= nearest(state.view.grid, body, state.view.grid.grow(body) & piece.body & ~body)
    text = f"{_noun(state, piece)} has grown to {counted(size + 1, 'cell')}, which is too many."
    return _about(state, text, piece._replace(body=body))


def _shut_in(state: State, _: Facts, piece: Piece) -> Reason:
    lack = "no number" if piece.number < 0 else f"only {counted(piece.body.bit_count(), 'cell')}"
    text = f"Water shuts in {_noun(state, piece)} with {lack}."
    return _about(state, text, piece, water=_shore(state, piece))


@technique("finished-island", 1.0, quick=1, take="all")
def finished_island(state: State) -> Iterator[Step]:
    """An island that has as many cells as its number can take no more, so water surrounds it."""
    for piece in census(state).full:
        yield Step(shades(state, water=piece.exits), _finished, piece)


def _finished(state: State, conclusions: Facts, piece: Piece) -> Reason:
    size = piece.body.bit_count()
    done = "is an island by itself" if size == 1 else f"has its {counted(size, 'cell')}"
    water = are(state.view.grid, shaded_by(state, conclusions), "water")
    return _about(state, f"{_noun(state, piece)} {done}, so {water}.", piece)


@technique("keep-apart", 1.2, quick=1, take="all")
def keep_apart(state: State) -> Iterator[Step]:
    """An island holds one number, so a cell beside two numbered islands is water."""
    found = census(state)
    pieces, seen = found.growing + found.full, 0
    for piece in pieces:
        if piece.exits & seen:
            for other in pieces[: pieces.index(piece)]:
                if between := piece.exits & other.exits:
                    yield Step(shades(state, water=between), _would_join, other, piece)
        seen |= piece.exits


def _would_join(state: State, conclusions: Facts, one: Piece, other: Piece) -> Reason:
    grid, cells, links = state.view.grid, shaded_by(state, conclusions), 0
    for cell in bits(cells):
        for piece in (one, other):
            links |= grid.path(1 << piece.number, grid.grow(1 << cell), piece.body) | 1 << piece.number
    joining = f"{_noun(state, one)} to {_noun(state, other)}"
    text = f"Land in {named(grid, cells, 'or')} would join {joining}, so {they_are(cells, 'water')}."
    return reason(state, text, IslandMap(numbers_of(state.view), 0, links), [], links)


@technique("island-exit", 1.4, quick=1, take="all")
def island_exit(state: State) -> Iterator[Step]:
    """An island that lacks cells, and has one open cell beside it, takes that cell."""
    found = census(state)
    for piece in found.growing:
        if piece.exits.bit_count() == 1 and found.known.numbers.islands[piece.number].size:
            yield Step(shades(state, land=piece.exits), _one_exit, piece)


@technique("stray-exit", 1.5, quick=1, take="all")
def stray_exit(state: State) -> Iterator[Step]:
    """Every island holds a number, so land with none, and one open cell beside it, takes that cell."""
    for piece in census(state).strays:
        if piece.exits.bit_count() == 1:
            yield Step(shades(state, land=piece.exits), _one_exit, piece)


def _one_exit(state: State, _: Facts, piece: Piece) -> Reason:
    way = first(state.view.grid, piece.exits)
    if piece.number < 0:
        lack = "must join a number"
    else:
        more = numbers_of(state.view).sizes[piece.number] - piece.body.bit_count()
        lack = f"needs {counted(more, 'more cell')}"
    text = f"{_noun(state, piece)} {lack}, and its only way out is {way}. So {way} is land."
    return _about(state, text, piece, water=_shore(state, piece))


@technique("too-big", 1.9, quick=1, take="all")
def too_big(state: State) -> Iterator[Step]:
    """A cell that would join an island to more stray land than its number allows is water."""
    found, stray, beside = census(state), 0, 0
    for piece in found.strays:
        stray, beside = stray | piece.body, beside | piece.exits
    for piece in found.growing if stray else ():
        for cell in bits(piece.exits & beside):
            taken = state.view.grid.flood(1 << cell, stray)
            if (taken | piece.body).bit_count() > found.known.numbers.sizes[piece.number]:
                yield Step(shades(state, water=1 << cell), _would_overgrow, piece, taken ^ 1 << cell)


def _would_overgrow(state: State, conclusions: Facts, piece: Piece, stray: Board) -> Reason:
    grid = state.view.grid
    cell, total = grid.cells[lowest(shaded_by(state, conclusions))], (piece.body | stray).bit_count() + 1
    text = (
        f"Land in {cell} would join {_noun(state, piece)} to {spelt(grid, stray)}, "
        f"making {counted(total, 'cell')}. So {cell} is water."
    )
    return _about(state, text, piece, more=stray)
