"""What a cage's two living digits do to the cells and houses that see them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.assassins import technique
from whydoku.deductions.rulesets.assassins.assassin import Assassin
from whydoku.deductions.rulesets.assassins.fillings import Filling
from whydoku.deductions.rulesets.assassins.open_fillings import FEW, grounds, stalled
from whydoku.deductions.rulesets.assassins.wording import LONG, causes, closing, still_reads, sums, ways
from whydoku.deductions.support.one_ofs import OneOf, of_cells, of_houses
from whydoku.deductions.support.words import a, capital, either, listed, say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cell, bits, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.view import Group, View

_MOST_FILLINGS = 24
"""A cage with more left is too open to squeeze anything."""


def sightlines(view: View, fillings: Iterable[Filling], candidates: int) -> list[Clue]:
    """The houses and cages through which these fillings rule out these digit candidates."""
    groups: list[Group] = []
    for filling in fillings:
        for candidate in bits(candidates & filling.rules_out):
            cell, digit = view.cell_of(candidate), view.option_of[candidate]
            if cell in filling.living:
                continue
            source = filling.cell_with(digit)
            if not any(group.board >> source & group.board >> cell & 1 for group in groups):
                groups += filter(None, [view.shared(source, cell)])
    return [group.clue for group in groups]


@technique("contract-pointing", 2.7, quick=2)
def contract_pointing(state: State) -> Iterator[Step]:
    """If every pair that a cage can read has some digit, no cell that sees all its places is that digit."""
    marks = state.marks
    for still in stalled(state):
        cage = still.cage
        found = cage.outcome(still.left).rules_out & marks & ~cage.digits
        by_places: dict[tuple[Cell, ...], Facts] = {}
        for digit, everywhere in state.view.of_digit.items() if found else ():
            if found & everywhere:
                places = _places(cage.each(still.left), digit)
                by_places[places] = by_places.get(places, 0) | found & everywhere
        for struck in by_places.values():
            yield Step(struck, _pointing, cage, cost=-struck.bit_count())


def _places(fillings: list[Filling], digit: int) -> tuple[Cell, ...]:
    return tuple(sorted({filling.cell_with(digit) for filling in fillings}))


def _pointing(state: State, conclusions: Facts, cage: Assassin) -> Reason:
    view = state.view
    why = grounds(state, cage, cage.against(conclusions))
    left = cage.each(why.left)
    places: dict[str, list[str]] = {}
    for digit in (digit for digit, everywhere in view.of_digit.items() if everywhere & conclusions):
        places.setdefault(either(_places(left, digit)), []).append(a(digit))
    held = ", and ".join(f"{listed(some)} in {cells}" for cells, some in places.items())
    living, few = sums(cage, why.left), len({frozenset(filling.digits) for filling in left}) <= FEW
    puts = f"are {living}, which puts {held}" if few else f"include {held}"
    because = causes(state, why)
    if len(f"{because} {puts} {say(view, conclusions)}".split()) > LONG - 12 and len(left) <= 2 * FEW:
        start = f"{capital(still_reads(why))}, with {held}"
    elif because:
        start = f"In {cage.noun}, {because}. The living cells {puts}"
    else:
        start = f"The living cells of {cage.noun} {puts}"
    through = sightlines(view, left, conclusions)
    text = f"{start}. So in {listed(clue.noun for clue in through)}, {say(view, conclusions)}."
    return Reason(text, why.premises, why.clues + through, cage.cells)


def _squeezes(state: State, one_ofs: list[OneOf], most: int) -> Iterator[Step]:
    """The steps in which some fillings would rule out all of a few options, of which one is true."""
    marks = state.marks
    tight = [(options, one) for one in one_ofs if 1 < (options := one.mask & marks).bit_count() <= most]
    for still in stalled(state):
        cage, left = still.cage, still.left
        if left.bit_count() > _MOST_FILLINGS:
            continue
        fillings = [(index, cage.fillings[index].rules_out) for index in bits(left)]
        spared = ~union(rules_out for _, rules_out in fillings)
        for options, need in tight:
            if not options & spared:
                barred = mask_of(index for index, rules_out in fillings if not options & ~rules_out)
                rest = left & ~barred
                if barred and rest and (found := cage.conclusions(state, rest)):
                    yield Step(found, _squeezed, cage, barred, rest, need, cost=barred.bit_count())


@technique("contract-and-cell", 3.5, quick=2)
def contract_and_cell(state: State) -> Iterator[Step]:
    """A cage cannot read a pair that would take both digits of a cell that has only two left."""
    return _squeezes(state, of_cells(state.view), 2)


@technique("contract-and-house", 3.6)
def contract_and_house(state: State) -> Iterator[Step]:
    """A cage cannot read a pair that would fill, or see, every place that a house has left for some digit."""
    return _squeezes(state, of_houses(state.view), FEW)


def _squeezed(
    state: State, conclusions: Facts, cage: Assassin, barred: int, left: int, need: OneOf
) -> Reason:
    view, options = state.view, need.mask & state.marks
    why, ending = closing(state, cage, conclusions, ~barred, left)
    harm = "leave it no place" if need.house else "leave it no digit"
    if barred.bit_count() <= FEW:
        middle = f"Reading {ways(cage, barred)}, {cage.noun} would {harm}"
    else:
        where = "" if len(cage.cells) == 2 else f" in {', or '.join(map(listed, cage.pairs(barred)))}"
        middle = f"With {sums(cage, barred)}{where}, {cage.noun} would {harm}"
    text = f"{need.stated(state)} {middle}. {ending}"
    clues = why.clues + need.clues + sightlines(view, cage.each(barred), options)
    return Reason(text, why.premises | need.mask & ~options, clues, [*cage.cells, *view.cells_in(options)])
