"""Nurikabe's islands.

A land cell is *owned* by a number whose size is switched on, or else is *loose*: its island's number is a
`?` or is switched off.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from whydoku.grid import clock
from whydoku.grid.geometry import Board, Grid, bits, lowest, mask_of
from whydoku.prover.cnf import TRUE, Model, known_among
from whydoku.prover.formula import Formula, encodes
from whydoku.prover.water import among, wall
from whydoku.rules.islands import IslandSize
from whydoku.rules.nurikabe import OneNumberEach

_MOST_STEPS = 20_000


class _Ground(NamedTuple):
    """The cells that a number might own."""

    rings: list[Board]
    """By their distance from it."""
    owns: dict[int, int]
    """The literal of each, nearest first."""


def _grounds(formula: Formula) -> dict[IslandSize, _Ground]:
    view, land = formula.view, formula.layer("land")
    always = [form for form in view.forms_of(OneNumberEach) if not form.clue.name]
    numbers = always[0].numbers if always else 0
    grounds = {}
    for form in view.forms_of(IslandSize):
        home = 1 << form.cell
        others = view.grid.grow(numbers & ~home) if numbers & home else 0
        rings = [
            outer ^ inner for inner, outer in pairwise([0, *view.grid.rings(home, ~others, form.size - 1)])
        ]
        grounds[form] = _Ground(rings, {cell: formula.new() for ring in rings for cell in bits(ring)})
        for cell, owns in grounds[form].owns.items():
            formula.add(-owns, land[cell])
            formula.add(-owns, formula.switch(form.clue.name))
    return grounds


@encodes(IslandSize)
def _island_size(form: IslandSize, formula: Formula) -> None:
    ground, water = formula.shared(_grounds)[form], formula.layer("water")
    owns = ground.owns
    formula.add(owns[form.cell])
    for cell, literal in owns.items():
        for other in form.grid.adjacent[cell]:
            formula.add(-literal, water[other], owns.get(other, -TRUE))
    formula.between(list(owns.values()), form.size, form.size)
    if len(owns) * form.size <= _MOST_STEPS:
        _join_by_steps(form, formula, ground)
    else:
        formula.lazy(partial(_cut_strays, form, formula, ground))
    if formula.switched:
        formula.cheap_lemmas.append(partial(_out_of_reach, form, formula, ground))


def _join_by_steps(form: IslandSize, formula: Formula, ground: _Ground) -> None:
    """Each cell owned is so many steps from the number, over cells owned."""
    owns = ground.owns
    within = {int(form.cell): owns[form.cell]}
    for steps in range(1, form.size):
        clock.check()
        # On a chequerboard the number of steps to a cell is always odd or always even.
        cells = [cell for ring in ground.rings[steps % 2 : steps + 1 : 2] for cell in bits(ring)]
        further = {cell: formula.new() for cell in cells if cell != form.cell}
        for cell, literal in further.items():
            formula.add(-literal, owns[cell])
            sooner = (within[other] for other in (cell, *form.grid.adjacent[cell]) if other in within)
            formula.add(-literal, *sooner)
        within |= further
    for cell, literal in owns.items():
        formula.add(-literal, within[cell])


def _cut_strays(form: IslandSize, formula: Formula, ground: _Ground, model: Model) -> None:
    owns, home = ground.owns, 1 << form.cell
    for area in form.grid.areas(mask_of(cell for cell, literal in owns.items() if model[literal])):
        if not area & home:
            way_home = [owns[cell] for cell in bits(wall(form.grid, area, home)) if cell in owns]
            for cell in bits(area):
                formula.add(-owns[cell], *way_home)


def _out_of_reach(form: IslandSize, formula: Formula, ground: _Ground, known: Collection[int]) -> None:
    """An island with so many cells to go gets no further than that, and needs that much room."""
    grid, owns = form.grid, ground.owns
    if owns[form.cell] not in known:
        return
    body = grid.flood(1 << form.cell, mask_of(cell for cell, literal in owns.items() if literal in known))
    barred = mask_of(cell for cell, literal in owns.items() if -literal in known)
    open_ = mask_of(owns) & ~barred
    to_go = form.size - body.bit_count()
    rings = grid.rings(body, open_, to_go)
    reach = rings[-1]
    beyond = open_ & ~reach if reach.bit_count() >= form.size else body
    # To touch other land is to take all of it.
    land = formula.layer("land")
    others = mask_of(cell for cell in bits(reach & ~body) if land[cell] in known)
    too_dear = [
        area
        for area in grid.areas(others)
        if next(steps for steps, ring in enumerate(rings) if ring & area) + area.bit_count() - 1 > to_go
    ]
    if beyond or too_dear:
        hemmed = formula.new()
        gates = (owns[cell] for cell in bits(grid.shore(reach) & barred))
        formula.add(hemmed, *(-owns[cell] for cell in bits(body)), *gates)
        for cell in bits(beyond):
            formula.add(-hemmed, -owns[cell])
        for area in too_dear:
            formula.add(-hemmed, -owns[lowest(area)], *(-literal for literal in among(land, area)))


@encodes(OneNumberEach)
def _one_number_each(form: OneNumberEach, formula: Formula) -> None:
    grid, land = form.grid, formula.layer("land")
    grounds = {
        size: ground for size, ground in formula.shared(_grounds).items() if form.numbers >> size.cell & 1
    }
    sized = {int(size.cell): formula.switch(size.clue.name) for size in grounds}
    free = [cell for cell in bits(form.numbers) if sized.get(cell) != TRUE]
    loose = [formula.new() if free else -TRUE for _ in grid.cells]
    owners = [[literal] for literal in loose]
    for ground in grounds.values():
        for cell, literal in ground.owns.items():
            owners[cell].append(literal)
    for is_land, some in zip(land, owners, strict=True):
        formula.exactly_one([-is_land, *some])
    for cell in bits(form.numbers):
        formula.add(sized.get(cell, -TRUE), loose[cell])
        formula.add(land[cell])
    if free:
        _keep_loose_apart(grid, formula, loose, free)
        formula.lazy(partial(_cut_unnumbered, grid, formula, loose, mask_of(free)))
        if formula.switched and not formula.conditions:
            formula.cheap_lemmas.append(partial(_cut_off_regions, grid, formula, loose, mask_of(free)))


def _keep_loose_apart(grid: Grid, formula: Formula, loose: list[int], numbers: list[int]) -> None:
    """Each loose cell spells in binary which number it belongs to, and agrees with its neighbours."""
    land, any_loose = formula.layer("land"), formula.new()
    formula.standing.append(between_numbers := formula.new())
    formula.add(-any_loose, *(loose[cell] for cell in numbers))
    for cell in grid.cells:
        formula.add(-loose[cell], any_loose)
        if sum(other in numbers for other in grid.adjacent[cell]) > 1:
            formula.add(-between_numbers, -land[cell])
        for other in grid.adjacent[cell]:
            formula.add(-loose[cell], -land[other], loose[other])
    for place in range((len(numbers) - 1).bit_length()):
        clock.check()
        bit = [formula.new() for _ in grid.cells]
        for index, number in enumerate(numbers):
            formula.add(bit[number] if index >> place & 1 else -bit[number])
        for a, b in grid.edges:
            formula.add(-loose[a], -loose[b], -bit[a], bit[b])
            formula.add(-loose[a], -loose[b], bit[a], -bit[b])


def _need_a_number(grid: Grid, formula: Formula, loose: list[int], numbers: Board, region: Board) -> None:
    """A loose cell in a region has its number there, or its island goes on beyond it."""
    way_out = formula.new()
    formula.add(-way_out, *among(loose, grid.shore(region) | region & numbers))
    for cell in bits(region):
        formula.add(-loose[cell], way_out)


def _cut_off_regions(
    grid: Grid, formula: Formula, loose: list[int], numbers: Board, known: Collection[int]
) -> None:
    open_ = grid.whole & ~known_among([-literal for literal in loose], known)
    for region in grid.areas(open_ & ~grid.flood(numbers & open_, open_)):
        _need_a_number(grid, formula, loose, numbers, region)


def _cut_unnumbered(grid: Grid, formula: Formula, loose: list[int], numbers: Board, model: Model) -> None:
    held = model.mask(loose)
    lost = held & ~grid.flood(held & numbers, held)
    for area in grid.areas(grid.flood(lost & formula.focus, lost)):
        _need_a_number(grid, formula, loose, numbers, area)
