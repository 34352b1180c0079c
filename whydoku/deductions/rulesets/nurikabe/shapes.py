"""What all the shapes left to an island have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import reduce, update_wrapper
from itertools import chain, islice
from math import log2
from operator import and_

from whydoku.deductions.engine.step import Step
from whydoku.deductions.rulesets.nurikabe import growth, technique
from whydoku.deductions.rulesets.nurikabe.arguments import FEW_SHAPES, MOST_DRAWN, argue
from whydoku.deductions.rulesets.nurikabe.asking import (
    crowdings,
    duties,
    each,
    neighbours,
    pushes,
    stranders,
    strandings,
)
from whydoku.deductions.rulesets.nurikabe.claim_text import explain
from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.island_map import census, plots
from whydoku.deductions.rulesets.nurikabe.requirements import Must, Requirement, ShapesLeft, argued
from whydoku.grid.geometry import bits
from whydoku.grid.state import State, per_state

MOST_REQUIREMENTS = 4.5
"""As many as a reader can hold in mind, and a few sentences can say. See `_weight`."""
MOST_TRIES = 64
"""The most shapes that a reader is asked to sort into cases."""
BRIEF, MOST_WORDS = 140, 300
"""An argument that is not brief waits until no other is left. One past the most is a search."""
_LONG_RATING, _TOP_RATING = 7.0, 7.8
_LABORIOUS = 0.3
"""Added where a reader has to draw many shapes, so that an argument by room or distance goes first."""
_MOST_PLAIN = 48
_COMPARED = 6

Stage = Callable[[State], ShapesLeft]
"""The shapes left once one technique, and those that it builds on, have ruled some out."""
Sieve = Callable[[State, ShapesLeft], ShapesLeft]


def _claims(state: State, left: ShapesLeft) -> list[Claim]:
    """What the shapes left show of the open cells, a cell at a time, the easiest to check first."""
    open_ = missed = left.known.open
    found = []
    for number in plots(state):
        endings = left[number]
        missed &= ~endings.span
        if endings.targets or endings.faults:
            if endings.shapes == ():
                found.append(Claim(Shows.DOOMED, 0, number))
                continue
            found += [Claim(Shows.COVERED, 1 << cell, number) for cell in bits(endings.core & open_)]
            found += [Claim(Shows.BORDERED, 1 << cell, number) for cell in bits(endings.border & open_)]
    doomed = [claim for claim in found if claim.shows == Shows.DOOMED]
    found = doomed or found + [Claim(Shows.MISSED, 1 << cell) for cell in bits(missed)]
    ranked = sorted((claim.tries(left), claim) for claim in found)
    return [claim for tries, claim in ranked if tries <= MOST_TRIES]


def _weight(requirements: list[Requirement]) -> float:
    """How many requirements there are, with half as much again for each that takes two moves to see."""
    return sum(1.5 if asked.must >= Must.NOT_SPILL else 1 for asked in requirements)


def _step(state: State, left: ShapesLeft, claim: Claim, rating: float) -> Step | None:
    """A claim as a step, if a reader could check it."""
    known, requirements = left.known, claim.needs(left)
    narrow = argued(known, requirements) if 0 < _weight(requirements) <= MOST_REQUIREMENTS else None
    if not narrow or not claim.holds(narrow):
        return None
    claim, tries = claim.widened(narrow), claim.tries(narrow)
    argument = argue(known, requirements, claim)
    if argument.words > MOST_WORDS or (labour := argument.labour(claim)) > MOST_DRAWN:
        return None
    rating += 0.3 * (len(requirements) - 1) + 0.1 * log2(max(tries, 1))
    rating += 0.2 * max(len(argument.flaws) - 1, 0)
    rating += _LABORIOUS * (labour > FEW_SHAPES)
    if 2 * labour > MOST_DRAWN:
        rating = max(rating, _LONG_RATING)
    if argument.words > BRIEF:
        rating = max(rating, _LONG_RATING + log2(argument.words / BRIEF))
    cost = len(narrow[requirements[-1].number].drawn or ()) / max(claim.cells.bit_count(), 1)
    facts = claim.facts(state.view)
    return Step(
        facts, explain, known, requirements, claim, rating=round(min(rating, _TOP_RATING), 1), cost=cost
    )


def _steps(state: State, before: Stage, after: Stage, rating: float) -> Iterator[Step]:
    """The first few steps that one stage shows and the stage before it does not."""
    left, told, found = after(state), 0, 0.0
    for claim in _claims(state, left) if left.requirements != before(state).requirements else ():
        new = claim.facts(state.view) & ~told and not claim.holds(before(state))
        if new and (step := _step(state, left, claim, rating)):
            yield step
            brief = step.rating < _LONG_RATING
            told, found = told | step.conclusions * brief, found + (1 if brief else 0.5)
            if found >= _COMPARED:
                return


def _drains(state: State, left: ShapesLeft, rating: float) -> Iterator[Step]:
    """The cells that every shape left to an island either borders or forces the water through."""
    known = left.known
    for number in plots(state):
        if shapes := left[number].shapes:
            for cell in bits(
                reduce(and_, map(known.shores.outflow, shapes), known.open & ~left[number].border)
            ):
                aside = left.given([Requirement(number, Must.NOT_DRAIN, 1 << cell)])
                claim = Claim(Shows.BORDERED, 1 << cell, number)
                if claim.tries(aside) <= MOST_TRIES and (step := _step(state, aside, claim, rating)):
                    yield step


def _stage(
    name: str,
    rating: float,
    after: Stage,
    quick: int = 3,
    also: Callable[[State, ShapesLeft, float], Iterable[Step]] = lambda *_: (),
) -> Callable[[Sieve], Stage]:
    """Declare a technique by the shapes that it rules out, of those that an easier one leaves.

    `also` finds what else the shapes left show.
    """

    def declare(sieve: Sieve) -> Stage:
        stage = per_state(lambda state: sieve(state, after(state)))

        def find(state: State) -> Iterable[Step]:
            return chain(
                _steps(state, after, stage, rating), islice(also(state, stage(state), rating), _COMPARED)
            )

        technique(name, rating, quick=quick)(update_wrapper(find, sieve))
        return stage

    return declare


@per_state
def _plain(state: State) -> ShapesLeft:
    return ShapesLeft(census(state).known)


def _common(state: State, shows: Shows) -> Iterator[Step]:
    left = _plain(state)
    for number, plot in plots(state).items():
        if not growth.shapes(plot, (), _MOST_PLAIN):
            continue
        if cells := left.known.open & shows.of(left[number]):
            claim = Claim(shows, cells, number)
            yield Step(state.view.are(cells, claim.shade), explain, left.known, [], claim)


@technique("common-border", 2.5, quick=2, take="all")
def common_border(state: State) -> Iterable[Step]:
    """Water surrounds a finished island, so a cell that every shape of an island borders is water."""
    return _common(state, Shows.BORDERED)


@technique("common-cells", 2.9, quick=2, take="all")
def common_cells(state: State) -> Iterable[Step]:
    """An island ends up as one of its shapes, so a cell that all of them cover is land."""
    return _common(state, Shows.COVERED)


@_stage("stray-owner", 3.2, after=_plain)
def stray_owner(state: State, left: ShapesLeft) -> ShapesLeft:
    """Stray land that only one island can reach is part of that island, which leaves it fewer shapes and
    fewer cells to spend elsewhere."""
    return left.given(duties(state, left, Must.TAKE_STRAY))


@_stage("pool-breaker", 3.5, after=stray_owner)
def pool_breaker(state: State, left: ShapesLeft) -> ShapesLeft:
    """Every 2x2 block holds some land, so if only one island can reach a block, it must go there."""
    return left.given(duties(state, _plain(state), Must.ENTER_BLOCK))


@_stage("shore-pool", 3.8, after=pool_breaker)
def shore_pool(state: State, left: ShapesLeft) -> ShapesLeft:
    """Water surrounds a finished island, so it cannot take a shape whose shore would complete a pool."""
    return left.banning(each(state, left, Must.NOT_POOL))


@_stage("wall", 4.0, after=shore_pool)
def wall(state: State, left: ShapesLeft) -> ShapesLeft:
    """The water on every side of a finished island is connected, so the island cannot take a shape that
    makes a wall, with the edge or with land that it touches at a corner."""
    return left.banning(each(state, left, Must.NOT_WALL))


@_stage("elbow-room", 4.3, after=wall)
def elbow_room(state: State, left: ShapesLeft) -> ShapesLeft:
    """Islands never touch, so one cannot take a shape that leaves its neighbour no way to finish."""
    return left.banning(crowdings(state, left, Must.NOT_CROWD))


def _turns(state: State, left: ShapesLeft) -> Iterator[Step]:
    shores = left.known.shores
    for number, plot in plots(state).items():
        for cell in bits(plot.grid.shore(plot.body) & plot.room):
            grown = plot.taking(1 << cell)
            if grown.need <= 0:
                continue
            lost = shores.outflow(grown.body)
            others = neighbours(state, left, number, lost)
            bans = [Requirement(number, Must.NOT_CROWD, others=(other,)) for other in others]
            bans += [Requirement(number, Must.NOT_SQUEEZE, others=(other,)) for other in (number, *others)]
            bans += [Requirement(number, Must.NOT_SPILL), *strandings(left, number, lost)]
            if ban := next((ban for ban in bans if left.fault(ban)(grown.body)), None):
                claim = Claim(Shows.REFUSED, 1 << cell, number)
                if step := _step(state, left.given([ban]), claim, 4.5):
                    yield step


@technique("wrong-turn", 4.5, quick=3)
def wrong_turn(state: State) -> Iterable[Step]:
    """The cells beside an island are its own or water. So one is water if taking it would at once crowd out
    a neighbour, strand some land, use up a cell that it needs to get somewhere, or leave the water no way
    past but into a pool or across a needed cell."""
    return islice(_turns(state, pool_breaker(state)), _COMPARED)


@_stage("outflow", 4.8, after=elbow_room, also=_drains)
def outflow(state: State, left: ShapesLeft) -> ShapesLeft:
    """The water round a finished island must get out. The island cannot take a shape that forces that water
    into a pool, or through cells that a neighbour needs. A cell is water if every shape borders it or forces
    the water through it."""
    left = left.banning(each(state, left, Must.NOT_SPILL))
    return left.banning(crowdings(state, left, Must.NOT_SQUEEZE))


@_stage("busy-island", 5.0, after=outflow)
def busy_island(state: State, left: ShapesLeft) -> ShapesLeft:
    """An island that is needed elsewhere, or hemmed in, cannot also get to some stray land or 2x2 block.
    If that leaves one island that can, it must."""
    return left.given(duties(state, left, Must.TAKE_STRAY) + duties(state, left, Must.ENTER_BLOCK))


@_stage("stranding", 5.3, after=outflow, quick=0)
def stranding(state: State, left: ShapesLeft) -> ShapesLeft:
    """Some island must get to each piece of stray land and into each 2x2 block, so no island can take a
    shape that misses one and keeps all the others out."""
    return left.banning(stranders(state, left))


@_stage("knock-on", 5.8, after=outflow, quick=0)
def knock_on(state: State, left: ShapesLeft) -> ShapesLeft:
    """An island's shape can push its neighbour aside. It cannot take one that pushes the neighbour against
    a third island, or to where the two together trap the water or leave a pool."""
    return left.banning(pushes(state, left))
