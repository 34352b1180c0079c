"""Clues that run into the dark: a cage's shape and an arrow's path are further unknowns."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise

from whydoku.grid.geometry import Cell, Cells, mask_of
from whydoku.grid.terms import digit, value
from whydoku.prover.cnf import TRUE
from whydoku.prover.formula import Formula, encodes
from whydoku.prover.scans import add_up
from whydoku.rules.arrows import ArrowGoesOn
from whydoku.rules.common.cage_pieces import CageGoesOn
from whydoku.rules.common.layers import life
from whydoku.rules.contract_killer import target


@encodes(CageGoesOn)
def _cage(form: CageGoesOn, formula: Formula) -> None:
    inside = _shape(form, formula)
    worths = [_worth_of(number, inside, formula) for number in formula.view.digits]
    for piece in form.pieces:
        if piece.total is not None and piece.cells[0] in inside:
            with formula.when(inside[piece.cells[0]]):
                add_up(formula, worths, [piece.total])
    if form.contract:
        _contract(form, inside, formula)


def _shape(form: CageGoesOn, formula: Formula) -> dict[Cell, int]:
    """For each cell within reach, in reading order, that the cage has it."""
    grid, own = form.grid, form.piece.cells
    free = grid.whole & ~form.setup.lit | mask_of(cell for piece in form.pieces for cell in piece.cells)
    free &= ~mask_of(cell for cage in form.cages for cell in cage.cells)
    # Each ring holds the cells joined to the piece in so many steps. A cage has no more cells than digits.
    rings = [dict.fromkeys(own, TRUE)]
    for _ in range(len(formula.view.digits) - len(own)):
        near = rings[-1]
        cells = grid.cells_of(grid.grow(mask_of(near)) & free)
        rings.append({cell: TRUE if cell in own else formula.new() for cell in cells})
    inside = rings[-1]
    for near, far in pairwise(rings):
        for cell, joined in far.items():
            formula.add(-joined, inside[cell])
            formula.add(-joined, *(near[other] for other in (cell, *grid.adjacent[cell]) if other in near))

    for piece in form.pieces:
        has = [inside.get(cell, -TRUE) for cell in piece.cells]
        for one, other in zip(has, [*has[1:], has[0]], strict=True):
            formula.add(-one, other)
        across = {other for cell in piece.lit for other in grid.adjacent[cell]}
        for cell, literal in inside.items():
            before_total = piece.total is not None and cell < piece.cells[0]
            if cell not in piece.cells and (cell in across or before_total):
                formula.add(-has[0], -literal)
    return inside


def _worth_of(number: int, inside: dict[Cell, int], formula: Formula) -> dict[int, int]:
    """Allow a digit once in the cage. Returns the literal of each amount that it can add to the total."""
    view = formula.view
    holders: list[int] = []
    adds = defaultdict(formula.new, {0: formula.new()})
    for cell, within in inside.items():
        holds, written = formula.new(), formula.literal(digit(cell), number)
        formula.add(holds, -within, -written)
        formula.add(-holds, within)
        formula.add(-holds, written)
        holders.append(holds)
        for worth, needs in view.readings(value(cell)):
            if not needs & view.digit_mask & ~view.of_digit[number]:
                layers = formula.of(needs & view.plain_mask & ~view.digit_mask)
                formula.add(-holds, *(-each for each in layers), adds[worth])
    formula.at_most_one(holders)
    formula.add(adds[0], *holders)
    formula.exactly_one(list(adds.values()))
    return dict(adds)


def _contract(form: CageGoesOn, inside: dict[Cell, int], formula: Formula) -> None:
    digits = formula.view.digits
    first, second = ({cell: formula.new() for cell in inside} for _ in range(2))
    row, column = ({number: formula.new() for number in digits} for _ in range(2))
    for chosen, spelt in ((first, row), (second, column)):
        formula.exactly_one(list(chosen.values()))
        formula.exactly_one(list(spelt.values()))
        # With more digits than rows, the highest name no cell.
        formula.add(*(literal for number, literal in spelt.items() if number <= form.grid.width))
        for cell, literal in chosen.items():
            formula.add(-literal, inside[cell])
            formula.add(-literal, formula.literal(life(cell), "alive"))
            for number in digits:
                formula.add(-literal, -formula.literal(digit(cell), number), spelt[number])
    for cell, within in inside.items():
        formula.add(-within, formula.literal(life(cell), "dead"), first[cell], second[cell])
        formula.add(-second[cell], *(first[other] for other in inside if other < cell))
    for cell in form.grid.cells:
        with formula.when(row[cell.row + 1], column[cell.column + 1]):
            formula.add(formula.literal(life(cell), "dead"))
            for cage in form.cages:
                if (taken := formula.literal(target(cage), cell)) != -TRUE:
                    formula.add(-taken)


@encodes(ArrowGoesOn)
def _arrow(form: ArrowGoesOn, formula: Formula) -> None:
    """Steps are chosen so that they make up paths, and along each what is owed to the circle runs down to 0.

    Stray paths do no harm. Nor does a loop: it has only zeros, so it could be cut into a true arrow.
    """
    grid, lit = form.setup.grid, form.setup.lit
    dark = grid.cells_of(grid.whole & ~lit)
    cells = sorted({*dark, *(cell for piece in form.pieces for cell in piece.cells)})
    circle, tip = ({cell: formula.new() for cell in cells} for _ in range(2))
    steps = [(a, b, formula.new()) for a in dark for b in grid.around[a] if not lit >> b & 1]
    for piece in form.pieces:
        ways: list[Cells] = [piece.cells] if piece.starts or piece.ends else [piece.cells, piece.cells[::-1]]
        taken = [formula.new() for _ in ways]
        for way, literal in zip(ways, taken, strict=True):
            steps += [(a, b, literal) for a, b in pairwise(way)]
        if piece.starts:
            formula.add(-taken[0], circle[piece.cells[0]])
        if piece.ends:
            formula.add(-taken[0], tip[piece.cells[-1]])
        if piece == form.piece:
            formula.add(*taken)

    # In `before` and `after`, the literal at an index says that at least so much is owed.
    before, after = ({cell: _ladder(form.most, formula) for cell in cells} for _ in range(2))
    into, out_of = ({cell: [end[cell]] for cell in cells} for end in (circle, tip))
    for a, b, literal in steps:
        out_of[a].append(literal)
        into[b].append(literal)
        for owed, carried in zip(after[a][1:-1], before[b][1:-1], strict=True):
            formula.add(-literal, -owed, carried)
            formula.add(-literal, owed, -carried)
    for cell in cells:
        visited = formula.new()
        for links in (into[cell], out_of[cell]):
            formula.exactly_one([*links, -visited])
        formula.add(-tip[cell], -after[cell][1])
        for worth, literal in formula.options(value(cell)).items():
            formula.add(-circle[cell], -literal, after[cell][worth])
            formula.add(-circle[cell], -literal, -after[cell][worth + 1])
            for left, owed in zip(after[cell], before[cell][worth:], strict=False):
                formula.add(circle[cell], -literal, -owed, left)
                formula.add(circle[cell], -literal, owed, -left)


def _ladder(most: int, formula: Formula) -> list[int]:
    """A number from 0 to `most`: for each from 0 to one more, that it is at least that."""
    rungs = [formula.new() for _ in range(most)]
    for low, high in pairwise(rungs):
        formula.add(-high, low)
    return [TRUE, *rungs, -TRUE]
