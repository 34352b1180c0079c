"""Where both options of a layer are connected, as in yin-yang, their paths cannot cross."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.cell_words import are
from whydoku.deductions.techniques.connectivity import technique
from whydoku.deductions.techniques.connectivity.chart import Body, first
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cell, mask_of
from whydoku.grid.state import State
from whydoku.grid.two_colours import blocks, border, connected_pairs
from whydoku.grid.view import View, per_view


@per_view
def _rivals(view: View) -> list[tuple[Body, Body]]:
    """Each such option with the other."""
    pairs = [(Body(view, one), Body(view, other)) for one, other in connected_pairs(view.forms)]
    return [way for pair in pairs for way in (pair, pair[::-1])]


@per_view
def _diagonals(view: View) -> list[tuple[Board, Board]]:
    """The two diagonals of each 2x2 block, both ways round."""
    pairs = [(1 << a | 1 << d, 1 << b | 1 << c) for a, b, c, d in blocks(view.grid)]
    return [way for pair in pairs for way in (pair, pair[::-1])]


def _reason(text: str, body: Body, rival: Body, own: Board, others: Board) -> Reason:
    return Reason(text, body.facts(water=own, land=others), list(dict.fromkeys(body.clues + rival.clues)))


@technique("no-chequer", 2.0, quick=1, take="first", when=lambda view: bool(_rivals(view)))
def no_chequer(state: State) -> Iterator[Step]:
    """If both shades are connected, no 2x2 block is chequered: a path joining one diagonal would close a
    ring that parts the cells of the other."""
    for body, rival in _rivals(state.view):
        own, others = state.sure(body.name), state.sure(rival.name)
        for pair, across in _diagonals(state.view):
            if own & pair == pair and others & across and not own & across:
                found = body.facts(water=across & ~others) or CONTRADICTION
                yield Step(found, _chequer, body, rival, pair, across & others, across & ~others)


def _chequer(state: State, _: Facts, body: Body, rival: Body, pair: Board, one: Board, last: Board) -> Reason:
    grid = state.view.grid
    text = f"{are(grid, pair, body.name)}, and the path that joins them closes a ring. "
    if last:
        (fourth,) = grid.cells_of(last)
        text += f"It parts {fourth} from {first(grid, one)}, which is {rival.name}, "
        text += f"so {fourth} is {body.name}."
    else:
        text += f"{are(grid, one, rival.name)}, and it parts them."
    return _reason(text, body, rival, pair, one)


@technique("border-runs", 2.4, quick=1, when=lambda view: bool(_rivals(view)))
def border_runs(state: State) -> Iterator[Step]:
    """If both shades are connected, each takes one unbroken run of the border: a path between two border
    cells of one shade parts the border into two stretches, and the other shade can be in only one."""
    ring = border(state.view.grid)
    for body, rival in _rivals(state.view):
        own, others = state.sure(body.name), state.sure(rival.name) & mask_of(ring)
        stops = [at for at, cell in enumerate(ring) if own >> cell & 1]
        for start, stop in pairwise([*stops, stops[0] + len(ring)]) if len(stops) > 1 else ():
            stretch = (ring * 2)[start : stop + 1]
            between = mask_of(stretch[1:-1])
            if between and (beyond := others & ~between):
                found = CONTRADICTION if others & between else body.facts(water=between)
                yield Step(found, _run, body, rival, stretch, beyond & -beyond, cost=-len(stretch))


def _run(state: State, found: Facts, body: Body, rival: Body, stretch: Sequence[Cell], far: Board) -> Reason:
    grid, ends = state.view.grid, mask_of((stretch[0], stretch[-1]))
    text = (
        f"{are(grid, ends, body.name)}, and the path that joins them parts the border in two. "
        f"{are(grid, far, rival.name)}, and is cut off "
        f"from the stretch clockwise from {stretch[0]} to {stretch[-1]}"
    )
    if found != CONTRADICTION:
        filled = state.view.board(found, rival.name)
        return _reason(f"{text}. So {are(grid, filled, body.name)}.", body, rival, ends, far)
    within = state.sure(rival.name) & mask_of(stretch)
    within &= -within
    return _reason(f"{text}, where {are(grid, within, rival.name)} too.", body, rival, ends, far | within)
