"""Water: no pools, written out; and connection, by cutting off each model in which it falls apart."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.prover.cnf import Model
from whydoku.deductions.prover.formula import Formula, encodes
from whydoku.grid.geometry import Board, Grid, bits, lowest
from whydoku.grid.rules.water import Connected, NoPools
from whydoku.grid.terms import shade


def rim(grid: Grid, area: Board) -> Board:
    """The cells beside an area."""
    return grid.grow(area) & ~area


def wall(grid: Grid, area: Board, beyond: Board) -> Board:
    """The part of an area's rim that every path from it to `beyond` must cross."""
    edge = rim(grid, area)
    return edge & grid.grow(grid.flood(beyond, grid.whole & ~area & ~edge))


def among(literals: Sequence[int], board: Board) -> list[int]:
    """Of a literal for each cell, those of a board."""
    return [literals[cell] for cell in bits(board)]


@encodes(NoPools)
def _no_pools(form: NoPools, formula: Formula) -> None:
    land, width = formula.layer(shade, "land"), form.grid.width
    for row in form.grid.rows[:-1]:
        for cell in row[:-1]:
            formula.add(land[cell], land[cell + 1], land[cell + width], land[cell + width + 1])


@encodes(Connected)
def _connected(form: Connected, formula: Formula) -> None:
    grid, water, land = form.grid, formula.layer(shade, "water"), formula.layer(shade, "land")
    steady = grid.whole
    """The cells that were water in every model so far. A cut between two of them is hard to dodge."""

    def check(model: Model) -> None:
        nonlocal steady
        wet = model.mask(water)
        steady &= wet
        areas = list(grid.areas(wet))
        if len(areas) < 2:
            return
        sure = model.forced(water)
        # Where the land that is forced parts the water already, one cut there saves many smaller ones.
        regions = [region for region in grid.areas(grid.whole & ~model.forced(land)) if region & wet]
        parts = regions if len(regions) > 1 else areas
        main = max(parts, key=lambda part: ((part & sure).bit_count(), (part & wet).bit_count()))
        anchor = lowest(main & sure or main & steady or main & wet)
        for part in parts:
            if part != main:
                way_out = among(water, wall(grid, part, 1 << anchor))
                for cell in bits(part & sure & -(part & sure) or part & wet):
                    formula.add(land[cell], land[anchor], *way_out)

    formula.lazy(check)
