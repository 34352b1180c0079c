"""No 2x2, written out; and connection, by cutting off each model in which an option's cells fall apart.

Here the option is called water, and the rest of its layer land.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from whydoku.grid.forms import Connected, No2x2, Spread
from whydoku.grid.geometry import Board, Grid, bits, lowest
from whydoku.grid.two_colours import blocks, border, connected_pairs
from whydoku.prover.cnf import Model, known_among
from whydoku.prover.formula import Formula, encodes


def wall(grid: Grid, area: Board, beyond: Board) -> Board:
    """The part of an area's shore that every path from it to `beyond` must cross."""
    edge = grid.shore(area)
    return edge & grid.grow(grid.flood(beyond, grid.whole & ~area & ~edge))


def among(literals: Sequence[int], board: Board) -> list[int]:
    """Of a literal for each cell, those of a board."""
    return [literals[cell] for cell in bits(board)]


def _sides(form: Spread, formula: Formula) -> tuple[list[int], list[int]]:
    water = formula.layer(formula.view.name(form.layer, form.option))
    return water, [-literal for literal in water]


@encodes(No2x2)
def _no_pools(form: No2x2, formula: Formula) -> None:
    (_, land), width = _sides(form, formula), form.grid.width
    for row in form.grid.rows[:-1]:
        for cell in row[:-1]:
            formula.add(land[cell], land[cell + 1], land[cell + width], land[cell + width + 1])


def _never_crossing(grid: Grid, water: Sequence[int], formula: Formula) -> None:
    """Where land is connected too, paths of the two cannot cross. Cuts would take very long to show that."""
    for a, b, c, d in blocks(grid):
        for sign in (1, -1):
            formula.add(sign * water[a], sign * water[d], -sign * water[b], -sign * water[c])
    ring = [water[cell] for cell in border(grid)]
    landings = [formula.new() for _ in ring]
    for landing, before, after in zip(landings, ring, [*ring[1:], ring[0]], strict=True):
        formula.add(landing, -before, after)
    formula.at_most_one(landings)


@encodes(Connected)
def _connected(form: Connected, formula: Formula) -> None:
    grid, (water, land) = form.grid, _sides(form, formula)
    steady = grid.whole
    """The cells that were water in every model so far. A cut between two of them is hard to dodge."""

    def cut(part: Board, wet: Board, anchor: int) -> None:
        """Water in a part reaches the anchor only over the wall between them."""
        way_out = among(water, wall(grid, part, 1 << anchor))
        for cell in bits(part & wet):
            formula.add(land[cell], land[anchor], *way_out)

    def check(model: Model) -> None:
        nonlocal steady
        wet = model.mask(water)
        steady &= wet
        areas = list(grid.areas(wet))
        if len(areas) < 2:
            return
        sure = model.forced(water)
        main = max(areas, key=lambda area: ((area & sure).bit_count(), area.bit_count()))
        anchor = lowest(main & sure or main & steady or main)
        for area in areas:
            if area != main and area & formula.focus:
                cut(area, area & sure & -(area & sure) or wet, anchor)

    def parted(known: Collection[int]) -> None:
        """Where known land parts the grid already, one cut there saves many smaller ones."""
        sure, open_ = known_among(water, known), grid.whole & ~known_among(land, known)
        if sure:
            for region in grid.areas(open_ & ~grid.flood(sure & -sure, open_)):
                cut(region, region, lowest(sure))

    formula.lazy(check)
    for first, second in connected_pairs(formula.view.forms):
        if first is form:
            with formula.when(formula.switch(second.clue.name)):
                _never_crossing(grid, water, formula)
    if formula.switched and not formula.conditions:
        formula.cheap_lemmas.append(parted)
