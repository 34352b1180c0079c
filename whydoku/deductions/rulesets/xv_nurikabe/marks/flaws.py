"""What can be wrong with one way of filling a mark, beyond its own cells' pencil marks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.rulesets.xv_nurikabe.marks.clashes import Clashes, clashes
from whydoku.deductions.rulesets.xv_nurikabe.marks.fillings import (
    Fillings,
    Way,
    all_fillings,
    all_left,
    choices,
    names,
    ruling_out,
)
from whydoku.deductions.rulesets.xv_nurikabe.marks.mark_text import candidates
from whydoku.deductions.rulesets.xv_nurikabe.marks.ties import ties_of
from whydoku.deductions.rulesets.xv_nurikabe.marks.unmarked import edge_at
from whydoku.deductions.support.one_ofs import OneOf, of_cells, of_houses
from whydoku.deductions.support.words import either, joined, listed, say
from whydoku.deductions.techniques.connectivity.chart import chart, first, shades
from whydoku.deductions.techniques.connectivity.pools import block_at, blocks_within
from whydoku.grid.clue import Clue
from whydoku.grid.geometry import Board, bits, first_few, lowest, mask_of, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view

_MOST_TAKEN = 6
_MOST_LISTED = 8


class Harm(NamedTuple):
    """What a way would do. If it names another mark, the step words that, between `start` and `end`."""

    start: str
    mark: Clue | None = None
    end: str = ""


class Objection(NamedTuple):
    """A flaw, explained."""

    harm: Harm
    why: Reason


class Flaw(NamedTuple):
    """Ways with equal flaws are told together."""

    explain: Callable[..., Objection]
    """Called with the state, a way and the pattern."""
    pattern: tuple[object, ...]


Test = Callable[[State, Fillings, Way], Flaw | None]


def missing_mark(state: State, fillings: Fillings, way: Way) -> Flaw | None:
    """A product that puts a sum of 5 or 10 on an unmarked edge of its own run."""
    if way.is_product and way.needs & clashes(state).sweep(way):
        for index in range(1, len(way.digits) - 1):
            edge = edge_at(state.view, *fillings.run[index : index + 2])
            total = way.digits[index] + way.digits[index + 1]
            if edge and edge.kind == "unmarked" and total in (5, 10):
                return Flaw(_missing_mark, (edge, total))
    return None


def _missing_mark(state: State, way: Way, edge: Clue, total: int) -> Objection:
    mark = "a V" if total == 5 else "an X"
    return Objection(Harm(f"need {mark} between {listed(edge.cells)}"), Reason("", 0, [edge]))


@per_view
def _neighbours(view: View) -> dict[Fillings, list[Fillings]]:
    """For each mark, the others that its digits can affect: first those that share a cell with it."""
    found, clash = {}, Clashes(view, 0)
    for fillings in all_fillings(view):
        swept = union(clash.of[candidate] for candidate in bits(fillings.scope & view.digit_mask))
        near = [other for other in all_fillings(view) if other is not fillings and other.scope & swept]
        found[fillings] = sorted(near, key=lambda other: -(other.scope & fillings.scope).bit_count())
    return found


@per_state
def _open_marks(state: State) -> dict[Fillings, list[int]]:
    """What each way needs, for the marks that have a choice of ways."""
    every = all_left(state).items()
    return {fillings: [way.needs for way in left.ways] for fillings, left in every if len(left.ways) > 1}


def _other_mark(
    state: State, fillings: Fillings, way: Way, *, related: Callable[[Fillings, Fillings], bool]
) -> Flaw | None:
    swept, open_marks = clashes(state).sweep(way), _open_marks(state)
    for other in _neighbours(state.view)[fillings]:
        if other in open_marks:
            for needs in open_marks[other]:
                if not needs & swept:
                    break
            else:
                if related(fillings, other):
                    return Flaw(_no_way, (other,))
    return None


def _overlap(one: Fillings, other: Fillings) -> bool:
    return bool(one.scope & other.scope)


def _same_kind(one: Fillings, other: Fillings) -> bool:
    return one.mark.kind == other.mark.kind and _overlap(one, other)


like_mark: Test = partial(_other_mark, related=_same_kind)
"""A way that leaves no way for a mark of the same kind that shares a cell with it."""
overlapping_mark: Test = partial(_other_mark, related=_overlap)
any_mark: Test = partial(_other_mark, related=lambda one, other: True)


def _putting(view: View, digits: int) -> str:
    return joined(f"{view.option_of[each]} in {view.cell_of(each)}" for each in bits(digits))


def _no_way(state: State, way: Way, other: Fillings) -> Objection:
    """What a way makes of another mark, and what is wrong with that."""
    view, mark, true = state.view, other.mark, way.needs & state.view.digit_mask
    taken = view.in_cells(view.cells_in(true)) & ~true
    agreeing = [rival for rival in other.ways if not rival.needs & taken]
    rivals = [rival for rival in agreeing if not rival.needs & state.known]
    premises = ruling_out(view, state.known, (rival for rival in agreeing if rival not in rivals))
    why = _clashing(state, way, rivals)
    shared = true & view.in_cells(other.run)
    puts, spelt = _putting(view, shared), _putting(view, shared & ~first_few(true, 2))
    if rivals and not shared:
        harm = Harm("leave ", mark, f" no way ({choices(rivals)}, {why.text})")
    elif rivals:
        # Where a product's digits land is easily missed.
        start = f"put {spelt} and make " if spelt else "make "
        harm = Harm(start, mark, f" read {choices(rivals)}, {why.text}")
    elif not agreeing:
        harm = Harm(f"put {puts}, which ", mark, " never allows")
    elif len(names(agreeing)) <= _MOST_LISTED:
        harm = Harm("make ", mark, f" read {choices(agreeing)}, though {say(view, premises)}")
    else:
        harm = Harm(f"put {puts}, which ", mark, f" cannot have while {say(view, premises)}")
    clues = [mark, *[other.line] * (mark.kind == "x"), *why.clues]
    return Objection(harm, Reason("", premises | why.premises, clues, mark.cells))


def _clashing(state: State, way: Way, rivals: list[Way]) -> Reason:
    """How each of another mark's ways clashes with a way: "repeating 2 in box 6"."""
    view, clash = state.view, clashes(state)
    false = premises = 0
    clues: list[Clue] = []
    repeats: dict[str, set[int]] = {}
    edges: dict[str, None] = {}
    for rival in rivals:
        if rival.needs & false:
            continue
        hit = lowest(rival.needs & way.rules_out & view.digit_mask or rival.needs & clash.sweep(way))
        why = clash.why(state, way.needs, 1 << hit)
        false, premises, clues = false | 1 << hit, premises | why.premises, [*clues, *why.clues]
        if why.clues and why.clues[0].kind == "unmarked":
            edges[listed(why.clues[0].cells)] = None
        else:
            place = f"in {why.clues[0].noun}" if why.clues else "on an island"
            repeats.setdefault(place, set()).add(view.option_of[hit])
    repeated = either(f"the {either(sorted(digits))} {place}" for place, digits in repeats.items())
    harms = [f"repeating {repeated}"] * bool(repeats) + [
        f"needing a mark between {' or between '.join(edges)}"
    ] * bool(edges)
    return Reason(either(harms), premises, clues)


@per_state
def _fragile(state: State) -> dict[Fillings, list[tuple[int, OneOf]]]:
    """For each mark, the cells and houses whose few options it could take, each after those options."""
    marks, sweep, found = state.marks, clashes(state).sweep, {}
    every = ((one.mask & marks, one) for one in of_cells(state.view) + of_houses(state.view))
    few = [(left, one) for left, one in every if 0 < left.bit_count() <= _MOST_TAKEN]
    few = [(left, one) for left, one in few if not one.mask & state.placed]
    for fillings, left in all_left(state).items():
        safe = marks & ~union(map(sweep, left.ways))
        found[fillings] = [entry for entry in few if not entry[0] & safe]
    return found


def crowding(state: State, fillings: Fillings, way: Way) -> Flaw | None:
    """A way that takes every digit from some cell, or every place for a digit from some house."""
    safe = state.marks & ~clashes(state).sweep(way) | way.needs
    for left, one in _fragile(state)[fillings]:
        if not left & safe:
            return Flaw(_starved, one)
    return None


def _starved(state: State, way: Way, whole: int, house: Clue | None) -> Objection:
    view, left = state.view, whole & state.possible
    true = way.needs & view.digit_mask
    _, premises, clues, *_ = clashes(state).why(state, true, left)
    premises |= whole & ~left & ~view.in_cells(view.cells_in(true))
    cells, digits = view.cells_in(left), [view.option_of[candidate] for candidate in bits(left)]
    if house is None:
        harm, now = f"leave {cells[0]} no digit", f"it is {either(digits)}"
    else:
        harm, now = f"leave {house.noun} no place for its {digits[0]}", f"now {either(cells)}"
    # What a digit simply sees goes without saying; an unmarked edge or an island does not.
    for candidate in bits(left & ~way.rules_out):
        now += f"; {candidates(view, 1 << candidate)} would {clashes(state).meeting([true], candidate)}"
    why = Reason("", premises, [house, *clues] if house else clues, cells)
    return Objection(Harm(f"{harm} ({now})"), why)


def unshadable(state: State, fillings: Fillings, way: Way) -> Flaw | None:
    """A product whose cells, with all that is tied to them, can be neither all water nor all land."""
    if not way.is_product or "digit-islands" not in state.view.setup.rules:
        return None
    grid, water, land, _ = chart(state)
    run = mask_of(fillings.run[: len(way.digits)])
    cells = ties_of(state).spread(run)
    pools = blocks_within(grid, water | cells)
    if not run & land and not pools:
        return None
    island = grid.flood(cells, land)
    if not run & water and island.bit_count() <= state.view.digits[-1]:
        return None
    return Flaw(
        _unshadable, (run, 0 if run & land else block_at(grid, lowest(pools)), 0 if run & water else island)
    )


def _unshadable(state: State, way: Way, run: Board, pool: Board, island: Board) -> Objection:
    grid, water, land, _ = chart(state)
    ties = ties_of(state)
    premises = shades(state, water=pool & water, land=island & land)
    clues, rest = list[Clue](), (pool & ~water | island & ~land) & ~run
    for cell in bits(run):
        proof = ties.proof(state, cell, rest & ties.spread(1 << cell))
        premises, rest = premises | proof.premises, rest & ~proof.cells
        clues += proof.clues
    cells = grid.cells_of(run)
    span, pooled = f"{cells[0]} to {cells[-1]}", f"a pool at {first(grid, pool)}" if pool else ""
    sized = f"an island of {island.bit_count()} cells"
    wet, dry = (0 if island else 1 << lowest(run & water)), (0 if pool else 1 << lowest(run & land))
    if pool and island:
        text = f"give {span} one shade, making {pooled} or {sized}"
    elif pool:
        text = f"make {span} water like {first(grid, wet)}, with {pooled}"
    elif island:
        text = f"make {span} land like {first(grid, dry)}, in {sized}"
    else:
        text = f"tie the water in {first(grid, wet)} to the land in {first(grid, dry)}"
    return Objection(Harm(text), Reason("", premises | shades(state, water=wet, land=dry), clues, cells))
