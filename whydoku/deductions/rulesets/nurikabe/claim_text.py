"""Saying why a claim about islands' shapes holds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import or_

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap
from whydoku.deductions.rulesets.nurikabe.reasons import cut_down, reason
from whydoku.deductions.rulesets.nurikabe.requirements import DUTIES, Must, Requirement, ShapesLeft
from whydoku.deductions.support.cell_words import any_of, are, corners, spelt, they_are
from whydoku.deductions.support.words import capital, counted, listed
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board
from whydoku.grid.state import State

_EXAMPLES = 2
_SPELT = 5


def explain(
    state: State, conclusions: Facts, known: IslandMap, required: Sequence[Requirement], claim: Claim
) -> Reason:
    """Why a claim follows from some requirements."""
    claim = claim._replace(cells=shaded_by(state, conclusions))
    numbers = [claim.number] if claim.number >= 0 else []
    numbers += [number for asked in required for number in (asked.number, *asked.others)]
    places = [asked.place for asked in required if asked.place]
    look = reduce(or_, [*map(known.body, numbers), *places], claim.cells)
    used = cut_down(known, look, lambda some: claim.follows_from(some, required))
    cited = [known.numbers.islands[number] for number in numbers]
    for place in [claim.cells] * (claim.shows == Shows.MISSED) + places:
        cited += used.held_back(place)
    text = _argument(ShapesLeft(used).given(required), claim) if required else _bare(used, known, claim)
    return reason(state, text, used, cited, look)


def _bare(used: IslandMap, known: IslandMap, claim: Claim) -> str:
    """The sentences for a claim that needs no requirement."""
    grid, noun, endings = known.grid, known.noun(claim.number), ShapesLeft(used)[claim.number]
    shapes, verb = endings.shapes or (), "covers" if claim.shows == Shows.COVERED else "borders"
    end = f"{verb} {spelt(grid, claim.cells)}, so {they_are(claim.cells, claim.shade)}"
    if endings.plot.need == 1 and len(shapes) > 1:
        return f"{noun} ends in {any_of(grid, endings.span)}. Either way it {end}."
    # The number is of use only if it is the one that the reader will find.
    if len(shapes) > 1 and shapes == ShapesLeft(known)[claim.number].shapes:
        return f"{noun} can be finished in {counted(len(shapes), 'way')}. Each {end}."
    return f"However {noun} is finished, it {end}."


def _argument(left: ShapesLeft, claim: Claim) -> str:
    """A sentence for each island that sets the scene, then the island that the claim turns on."""
    known, subjects = left.known, claim.islands(left.known)
    order = list(dict.fromkeys(asked.number for asked in reversed(left.requirements)))[::-1]
    last = claim.number
    if claim.shows == Shows.MISSED:
        last = next((number for number in reversed(order) if number in subjects), order[-1])
    sentences: list[str] = []
    for number in [*(number for number in order if number != last), last]:
        own = [asked for asked in left.requirements if asked.number == number]
        shapes = claim.against(left, number) if number in subjects else left[number].drawn or ()
        duties = _duties(known, [asked for asked in own if asked.must in DUTIES])
        bans = listed((_ban(left, asked, shapes) for asked in own if asked.must not in DUTIES), "or")
        noun = known.noun(number)
        if duties:
            plain = all(ShapesLeft(known).follows(asked) for asked in own)
            sentences.append(f"{'only' if plain else 'then only'} {noun} can {duties}")
        if number == last:
            noun = "it" if duties else noun
            sentences.append(_faulty(left, claim, noun, shapes, bans) if bans else _bound(left, claim, noun))
        elif bans and duties:
            sentences[-1] += f", and it must not {bans}"
        elif bans:
            sentences.append(f"{noun} must not {bans}")
    return " ".join(f"{capital(sentence)}." for sentence in sentences)


def _therefore(claim: Claim) -> str:
    return f"which {'is' if claim.cells.bit_count() == 1 else 'are'} therefore {claim.shade}"


def _bound(left: ShapesLeft, claim: Claim, noun: str) -> str:
    """What follows for an island from its duties alone."""
    grid, so = left.known.grid, f"so {they_are(claim.cells, claim.shade)}"
    if claim.shows == Shows.MISSED:
        return f"{noun} cannot also reach {any_of(grid, claim.cells)}, and nor can another island, {so}"
    verb = "takes" if claim.shows == Shows.COVERED else "ends up bordering"
    return f"whichever way {noun} goes, it {verb} {spelt(grid, claim.cells)}, {_therefore(claim)}"


def _faulty(left: ShapesLeft, claim: Claim, noun: str, shapes: Sequence[Board], bans: str) -> str:
    """That the shapes which go against a claim all break some ban."""
    known, grid, cells = left.known, left.known.grid, claim.cells
    one, so = any_of(grid, cells), are(grid, cells, claim.shade)
    if claim.shows == Shows.REFUSED:
        return f"if {noun} took {one}, it would {bans}. So {so}"
    new = shapes[0] & ~known.land if len(shapes) == 1 else 0
    way = spelt(grid, new) if 0 < new.bit_count() <= _SPELT else ""
    if claim.shows == Shows.MISSED:
        start = f"if {noun} took {one}, it"
        if way and new != cells:
            start = f"{noun} could reach {one} only by taking {way}, which"
        return f"{start} would {bans}. No other island can get there, so {so}"
    names = spelt(grid, cells)
    verb = "takes" if claim.shows == Shows.COVERED else "borders"
    if way and claim.shows == Shows.BORDERED and new == cells and cells.bit_count() == 1:
        return f"if {noun} took {way}, it would {bans}. So {way} is water"
    if way:
        otherwise = f"Any other way it {verb} {names}, {_therefore(claim)}"
        return f"{noun} cannot end in {way}, which would {bans}. {otherwise}"
    each = {1: "", 2: "both "}.get(cells.bit_count(), "all of ")
    return f"unless {noun} {verb} {each}{names}, it will {bans}. So {so}"


def _duties(known: IslandMap, required: Sequence[Requirement]) -> str:
    strays = [first(known.grid, asked.place) for asked in required if asked.must == Must.TAKE_STRAY]
    blocks = [corners(known.grid, asked.place) for asked in required if asked.must == Must.ENTER_BLOCK]
    parts = [f"reach the land in {listed(strays)}"] if strays else []
    parts += [f"prevent {'pools' if blocks[1:] else 'a pool'} at {listed(blocks)}"] if blocks else []
    return ", or ".join(parts)


def _gaps(left: ShapesLeft, asked: Requirement, shapes: Sequence[Board]) -> Board:
    """The cells that water must take from the island squeezed, if they are the same for all these shapes."""
    known = left.known
    span = ShapesLeft(known)[asked.others[0]].span
    own = asked.others == (asked.number,)
    found = {known.shores.forced(shape) & span & ~(0 if own else known.grid.shore(shape)) for shape in shapes}
    return found.pop() if len(found) == 1 else 0


def _ban(left: ShapesLeft, asked: Requirement, shapes: Sequence[Board]) -> str:
    """What an island must not do, with the places where these shapes would do it."""
    known, grid, must = left.known, left.known.grid, asked.must
    fault = ShapesLeft(known).given(left.requirements[: left.requirements.index(asked)]).fault(asked)
    places = sorted(set(map(fault, shapes)) - {0})
    others = [known.noun(number) for number in asked.others]
    such_as = "such as " * (len(places) > _EXAMPLES)
    if must in (Must.NOT_POOL, Must.NOT_SPILL):
        where = listed((corners(grid, block) for block in places[:_EXAMPLES]), "or")
        verb = "leave"
        if must == Must.NOT_SPILL:
            spilt = [shape for shape in shapes if fault(shape)]
            exits = {fault(s) & known.shores.forced(s) & ~(grid.grow(s) | known.water) for s in spilt}
            gaps = exits.pop() if len(exits) == 1 else 0
            way = f"only through {spelt(grid, gaps)}, making" if gaps else "only by making"
            verb = f"let the water beside it out {way}"
        return f"{verb} a pool {such_as or 'at '}{where}" if places else f"{verb} a pool"
    if must == Must.NOT_WALL:
        where = f" {such_as or 'in '}{any_of(grid, sum(places[:_EXAMPLES]))}" if places else ""
        return f"wall off water{where}"
    if must == Must.NOT_STRAND and asked.place.bit_count() == 1:
        return f"keep every island from the land in {first(grid, asked.place)}"
    if must == Must.NOT_STRAND:
        return f"leave no island able to prevent a pool at {corners(grid, asked.place)}"
    if must == Must.NOT_CROWD:
        return f"crowd out {others[0]}"
    cells = reduce(or_, places, 0)
    where = spelt(grid, cells) if len(places) == 1 and cells.bit_count() <= _SPELT else ""
    if must == Must.NOT_SQUEEZE:
        own = asked.others == (asked.number,)
        whom = "shutting itself in" if own else f"crowding out {others[0]}"
        gaps = _gaps(left, asked, [shape for shape in shapes if fault(shape)])
        if 0 < gaps.bit_count() <= _SPELT:
            return f"force the water out through {spelt(grid, gaps)}, {whom}"
        return f"force water into cells that {'it' if own else others[0]} needs"
    push = f"push {others[0]}{' onto ' + where if where else ''}"
    if must == Must.NOT_PUSH:
        return f"{push}, crowding out {others[1]}"
    return f"{push}, making a wall or a pool"
