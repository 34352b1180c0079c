"""A block of tied cells is shaded as one, so the water's rules apply to all of it at once."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.marks import technique
from whydoku.deductions.rulesets.xv_nurikabe.marks.ties import has_ties, ties_of, tying
from whydoku.deductions.support.cell_words import spelt
from whydoku.deductions.support.words import listed
from whydoku.deductions.techniques.connectivity.chart import chart, divide, first, nearest, shaded_by, shades
from whydoku.deductions.techniques.connectivity.pools import block_at, blocks_within
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, lowest
from whydoku.grid.state import State


def _open_blocks(state: State) -> Iterator[tuple[Board, Board]]:
    open_ = chart(state).open
    return (entry for entry in ties_of(state).blocks if entry[0].bit_count() > 1 and not entry[0] & ~open_)


@technique("tied-pool", 2.4, when=has_ties, quick=1)
def tied_pool(state: State) -> Iterator[Step]:
    """Cells that marks tie together are land if, as water, they would complete a 2x2 pool."""
    grid, water, _, _ = chart(state)
    for block, _ in _open_blocks(state):
        if corners := blocks_within(grid, water | block) & ~blocks_within(grid, water):
            yield Step(shades(state, land=block), _would_pool, block, block_at(grid, lowest(corners)))


def _would_pool(state: State, conclusions: Facts, block: Board, square: Board) -> Reason:
    cells = shaded_by(state, conclusions) | square & block
    proof = ties_of(state).proof(state, lowest(cells), cells)
    text = (
        f"{tying(state, proof, proof.cells)} As water they would make a 2x2 pool of "
        f"{listed(state.view.grid.cells_of(square))}, so they are land."
    )
    premises = proof.premises | shades(state, water=square & ~block)
    return Reason(text, premises, proof.clues, state.view.grid.cells_of(proof.cells | square))


@technique("tied-wall", 3.3, when=has_ties, quick=2)
def tied_wall(state: State) -> Iterator[Step]:
    """Cells that marks tie together are water if, as land, they would cut the water in two."""
    grid, water, land, _ = chart(state)
    sea = grid.flood(water & -water, ~land)
    for block, around in _open_blocks(state) if water.bit_count() > 1 and not water & ~sea else ():
        if block & sea and around & sea:
            near = grid.flood(water & -water, sea & ~block)
            if water & ~near:
                yield Step(shades(state, water=block), _would_cut, block, water & near, water & ~near)


def _would_cut(state: State, conclusions: Facts, block: Board, inside: Board, outside: Board) -> Reason:
    grid, land = state.view.grid, chart(state).land
    one, other = nearest(grid, block, inside), nearest(grid, block, outside)
    wall = divide(grid, one, other, land | block).wall
    cells = shaded_by(state, conclusions) | wall & block
    proof = ties_of(state).proof(state, lowest(cells), cells)
    helped = f", with {spelt(grid, wall & ~block)}," if wall & ~block else ""
    text = (
        f"{tying(state, proof, proof.cells)} As land they would{helped} cut the water in "
        f"{first(grid, one)} off from {first(grid, other)}, so they are water."
    )
    premises = proof.premises | shades(state, water=one | other, land=wall & ~block)
    return Reason(text, premises, proof.clues, grid.cells_of(proof.cells | wall))
