"""Two cages at once. They cannot repeat a digit in a house, share a target or kill a living cell."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.assassins import technique
from whydoku.deductions.rulesets.assassins.assassin import Assassin
from whydoku.deductions.rulesets.assassins.fillings import Filling
from whydoku.deductions.rulesets.assassins.neighbours import sightlines
from whydoku.deductions.rulesets.assassins.open_fillings import FEW, grounds, stalled
from whydoku.deductions.rulesets.assassins.wording import closing, still_reads, ways
from whydoku.deductions.support.words import a, capital, either, say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, mask_of
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group

_MOST_FILLINGS = 6
"""Of the cage that does the squeezing. A reader has to go through them all."""
_MOST_SQUEEZED = 24


def _clash(one: Filling, other: Filling) -> bool:
    return bool(one.rules_out & other.needs or other.rules_out & one.needs) or one.target == other.target


@per_state
def _neighbours(state: State) -> list[tuple[Assassin, int, Assassin, int]]:
    """The pairs of stalled cages that bear on each other, with their fillings, the tighter first."""
    open_ = []
    for still in sorted(stalled(state), key=lambda still: still.left.bit_count()):
        if still.left.bit_count() <= _MOST_SQUEEZED:
            needs = rules_out = 0
            for filling in still.cage.each(still.left):
                needs |= filling.needs
                rules_out |= filling.rules_out
            open_.append((still, needs, rules_out))
    return [
        (one.cage, one.left, other.cage, other.left)
        for (one, needs, rules_out), (other, other_needs, other_rules_out) in combinations(open_, 2)
        if one.left.bit_count() <= _MOST_FILLINGS
        and (needs & other_rules_out or other_needs & rules_out or one.targets & other.targets)
    ]


def _how(state: State, pairs: list[tuple[Filling, Filling]]) -> tuple[str, list[Clue]]:
    """How these pairs of fillings clash, as a phrase, and the houses that takes."""
    view, houses, harms = state.view, list[Clue](), list[str]()
    for one, other in pairs:
        if repeated := one.rules_out & other.needs & view.digit_mask:
            houses += sightlines(view, [one], repeated & -repeated)
        elif one.target == other.target:
            harms.append(f"hit {one.target} twice")
        else:
            harms.append(f"kill a living {one.target if one.target in other.living else other.target}")
    houses = list(dict.fromkeys(houses))
    repeats = [f"repeat a digit in {either(house.noun for house in houses)}"] if houses else []
    return either(dict.fromkeys(repeats + harms)), houses


@technique("clashing-contracts", 4.4)
def clashing_contracts(state: State) -> Iterator[Step]:
    """A cage cannot read a pair that clashes with every pair left to another cage.

    Two pairs clash if they repeat a digit in a house, name one target, or if one kills a cell of the other.
    """
    for first, first_left, second, second_left in _neighbours(state):
        for cage, left, other, among in (
            (second, second_left, first, first_left),
            (first, first_left, second, second_left),
        ):
            if among.bit_count() <= _MOST_FILLINGS:
                theirs = other.each(among)
                barred = mask_of(i for i in bits(left) if all(_clash(cage.fillings[i], g) for g in theirs))
                rest = left & ~barred
                if rest and 0 < barred.bit_count() <= FEW and (found := cage.conclusions(state, rest)):
                    cost = barred.bit_count() * among.bit_count()
                    yield Step(found, _clashing, cage, barred, rest, other, among, cost=cost)


def _clashing(
    state: State, conclusions: Facts, cage: Assassin, barred: int, left: int, other: Assassin, among: int
) -> Reason:
    why, ending = closing(state, cage, conclusions, ~barred, left)
    theirs = grounds(state, other, other.every & ~among)
    harm, houses = _how(state, [(f, g) for f in cage.each(barred) for g in other.each(among)])
    text = (
        f"{capital(still_reads(theirs))}. Whichever it is, {cage.noun} would {harm} by reading "
        f"{ways(cage, barred)}. {ending}"
    )
    clues = [*why.clues, *theirs.clues, *houses]
    return Reason(text, why.premises | theirs.premises, clues, [*cage.cells, *other.cells])


def _holding(filling: Filling, house: Group) -> set[int]:
    """The digits that a filling puts in a house."""
    return {
        digit for cell, digit in zip(filling.living, filling.digits, strict=True) if house.board >> cell & 1
    }


@technique("contracts-together", 4.6)
def contracts_together(state: State) -> Iterator[Step]:
    """If two cages put some digit in a house however they fit together, the rest of the house lacks it."""
    view = state.view
    for cage, left, other, among in _neighbours(state):
        houses = [house for house in view.houses if house.board & cage.board and house.board & other.board]
        if not houses or among.bit_count() > _MOST_FILLINGS:
            continue
        fits = [(f, g) for f in cage.each(left) for g in other.each(among) if not _clash(f, g)]
        alone = cage.outcome(left).rules_out | other.outcome(among).rules_out
        for house in houses if fits else ():
            outside = state.marks & house.mask & ~(cage.digits | other.digits | alone)
            for digit in sorted(
                set.intersection(*(_holding(f, house) | _holding(g, house) for f, g in fits))
            ):
                pattern = cage, left, other, among, house, digit
                yield Step(outside & view.of_digit[digit], _together, *pattern, cost=len(fits))


def _together(
    state: State,
    conclusions: Facts,
    cage: Assassin,
    left: int,
    other: Assassin,
    among: int,
    house: Group,
    digit: int,
) -> Reason:
    ours, theirs = grounds(state, cage, cage.every & ~left), grounds(state, other, other.every & ~among)
    first, second = (
        [filling for filling in some if digit not in _holding(filling, house)]
        for some in (cage.each(left), other.each(among))
    )
    harm, houses = _how(state, list(product(first, second)))
    text = (
        f"{capital(still_reads(ours))}. {capital(still_reads(theirs))}. If neither put {a(digit)} in "
        f"{house.clue.noun} they would {harm}, so {say(state.view, conclusions)}."
    )
    clues = [*ours.clues, *theirs.clues, house.clue, *houses]
    return Reason(text, ours.premises | theirs.premises, clues, [*cage.cells, *other.cells])
