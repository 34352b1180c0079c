"""Saying why a claim about islands' shapes holds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import or_

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.paring import pared, reason
from whydoku.deductions.rulesets.nurikabe.phrases import any_of, are, corners, they_are
from whydoku.deductions.rulesets.nurikabe.requirements import DUTIES, Demand, Kind, Outlook
from whydoku.deductions.rulesets.nurikabe.survey import Survey
from whydoku.deductions.support.words import capital, counted, listed
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by
from whydoku.deductions.techniques.connectivity.flow import spelt
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board
from whydoku.grid.state import State

_EXAMPLES = 2
_SPELT = 5


def explain(
    state: State, conclusions: Facts, survey: Survey, demands: Sequence[Demand], claim: Claim
) -> Reason:
    """Why a claim follows from some demands."""
    claim = claim._replace(cells=shaded_by(state, conclusions))
    numbers = [claim.number] if claim.number >= 0 else []
    numbers += [number for demand in demands for number in (demand.number, *demand.others)]
    places = [demand.place for demand in demands if demand.place]
    look = reduce(or_, [*map(survey.body, numbers), *places], claim.cells)
    used = pared(survey, look, lambda some: claim.follows_from(some, demands))
    cited = [survey.atlas.islands[number] for number in numbers]
    for place in [claim.cells] * (claim.shows == Shows.MISSED) + places:
        cited += used.held_back(place)
    text = _argument(Outlook(used).given(demands), claim) if demands else _bare(used, survey, claim)
    return reason(state, text, used, cited, look)


def _bare(used: Survey, survey: Survey, claim: Claim) -> str:
    """The sentences for a claim that needs no demand."""
    grid, noun, prospect = survey.grid, survey.noun(claim.number), Outlook(used)[claim.number]
    shapes, verb = prospect.shapes or (), "covers" if claim.shows == Shows.COVERED else "borders"
    end = f"{verb} {spelt(grid, claim.cells)}, so {they_are(claim.cells, claim.shade)}"
    if prospect.plot.need == 1 and len(shapes) > 1:
        return f"{noun} ends in {any_of(grid, prospect.span)}. Either way it {end}."
    # The number is of use only if it is the one that the reader will find.
    if len(shapes) > 1 and shapes == Outlook(survey)[claim.number].shapes:
        return f"{noun} can be finished in {counted(len(shapes), 'way')}. Each {end}."
    return f"However {noun} is finished, it {end}."


def _argument(outlook: Outlook, claim: Claim) -> str:
    """A sentence for each island that sets the scene, then the island that the claim turns on."""
    survey, subjects = outlook.survey, claim.islands(outlook.survey)
    order = list(dict.fromkeys(demand.number for demand in reversed(outlook.demands)))[::-1]
    last = (
        claim.number if claim.number >= 0 else next((n for n in reversed(order) if n in subjects), order[-1])
    )
    sentences: list[str] = []
    for number in [*(number for number in order if number != last), last]:
        own = [demand for demand in outlook.demands if demand.number == number]
        shapes = claim.against(outlook, number) if number in subjects else outlook[number].drawn or ()
        duties = _duties(survey, [demand for demand in own if demand.kind in DUTIES])
        bans = listed((_ban(outlook, demand, shapes) for demand in own if demand.kind not in DUTIES), "or")
        noun = survey.noun(number)
        if duties:
            plain = all(Outlook(survey).follows(demand) for demand in own)
            sentences.append(f"{'only' if plain else 'then only'} {noun} can {duties}")
        if number == last:
            noun = "it" if duties else noun
            sentences.append(
                _faulty(outlook, claim, noun, shapes, bans) if bans else _bound(outlook, claim, noun)
            )
        elif bans and duties:
            sentences[-1] += f", and it must not {bans}"
        elif bans:
            sentences.append(f"{noun} must not {bans}")
    return " ".join(f"{capital(sentence)}." for sentence in sentences)


def _therefore(claim: Claim) -> str:
    return f"which {'is' if claim.cells.bit_count() == 1 else 'are'} therefore {claim.shade}"


def _bound(outlook: Outlook, claim: Claim, noun: str) -> str:
    """What follows for an island from its duties alone."""
    grid, so = outlook.survey.grid, f"so {they_are(claim.cells, claim.shade)}"
    if claim.shows == Shows.MISSED:
        return f"{noun} cannot also reach {any_of(grid, claim.cells)}, and nor can another island, {so}"
    verb = "takes" if claim.shows == Shows.COVERED else "ends up bordering"
    return f"whichever way {noun} goes, it {verb} {spelt(grid, claim.cells)}, {_therefore(claim)}"


def _faulty(outlook: Outlook, claim: Claim, noun: str, shapes: Sequence[Board], bans: str) -> str:
    """That the shapes which go against a claim all break some ban."""
    survey, grid, cells = outlook.survey, outlook.survey.grid, claim.cells
    one, so = any_of(grid, cells), f"So {are(grid, cells, claim.shade)}"
    if claim.shows == Shows.REFUSED:
        return f"if {noun} took {one}, it would {bans}. {so}"
    new = shapes[0] & ~survey.land if len(shapes) == 1 else 0
    way = spelt(grid, new) if 0 < new.bit_count() <= _SPELT else ""
    if claim.shows == Shows.MISSED:
        how = f"could reach {one} only by taking {way}, which" if way and new != cells else ""
        start = f"{noun} {how}" if how else f"if {noun} took {one}, it"
        return f"{start} would {bans}. No other island can get there, so {are(grid, cells, claim.shade)}"
    names, so = (
        spelt(grid, cells),
        _therefore(claim),
    )
    verb = "takes" if claim.shows == Shows.COVERED else "borders"
    if way and claim.shows == Shows.BORDERED and new == cells and cells.bit_count() == 1:
        return f"if {noun} took {way}, it would {bans}. So {way} is water"
    if way:
        return f"{noun} cannot end in {way}, which would {bans}. Any other way it {verb} {names}, {so}"
    each = {1: "", 2: "both "}.get(cells.bit_count(), "all of ")
    return f"unless {noun} {verb} {each}{names}, it will {bans}. So {are(grid, cells, claim.shade)}"


def _duties(survey: Survey, demands: Sequence[Demand]) -> str:
    strays = [first(survey.grid, demand.place) for demand in demands if demand.kind == Kind.STRAY]
    blocks = [corners(survey.grid, demand.place) for demand in demands if demand.kind == Kind.BLOCK]
    parts = [f"reach the land in {listed(strays)}"] if strays else []
    parts += [f"prevent {'pools' if blocks[1:] else 'a pool'} at {listed(blocks)}"] if blocks else []
    return ", or ".join(parts)


def _gaps(outlook: Outlook, demand: Demand, shapes: Sequence[Board]) -> Board:
    """The cells that water must take from the island squeezed, if they are the same for all these shapes."""
    survey, shores = outlook.survey, outlook.survey.shores
    span = Outlook(survey)[demand.others[0]].span
    own = demand.others == (demand.number,)
    found = {shores.forced(shape) & span & ~(0 if own else shores.shore(shape)) for shape in shapes}
    return found.pop() if len(found) == 1 else 0


def _ban(outlook: Outlook, demand: Demand, shapes: Sequence[Board]) -> str:
    """What an island must not do, with the places where these shapes would do it."""
    survey, grid, kind = outlook.survey, outlook.survey.grid, demand.kind
    fault = Outlook(survey).given(outlook.demands[: outlook.demands.index(demand)]).fault(demand)
    places = sorted(set(map(fault, shapes)) - {0})
    others = [survey.noun(number) for number in demand.others]
    such_as = "such as " * (len(places) > _EXAMPLES)
    if kind in (Kind.POOL, Kind.SPILL):
        where = listed((corners(grid, block) for block in places[:_EXAMPLES]), "or")
        verb = "leave"
        if kind == Kind.SPILL:
            spilt = [shape for shape in shapes if fault(shape)]
            exits = {fault(s) & survey.shores.forced(s) & ~(grid.grow(s) | survey.water) for s in spilt}
            gaps = exits.pop() if len(exits) == 1 else 0
            way = f"only through {spelt(grid, gaps)}, making" if gaps else "only by making"
            verb = f"let the water beside it out {way}"
        return f"{verb} a pool {such_as or 'at '}{where}" if places else f"{verb} a pool"
    if kind == Kind.WALL:
        where = any_of(grid, sum(places[:_EXAMPLES]))
        return (
            f"wall off {'water ' + such_as if such_as else 'water in '}{where}"
            if places
            else "wall off water"
        )
    if kind == Kind.STRAND and demand.place.bit_count() == 1:
        return f"keep every island from the land in {first(grid, demand.place)}"
    if kind == Kind.STRAND:
        return f"leave no island able to prevent a pool at {corners(grid, demand.place)}"
    if kind == Kind.ROOM:
        return f"crowd out {others[0]}"
    cells = reduce(or_, places, 0)
    where = spelt(grid, cells) if len(places) == 1 and cells.bit_count() <= _SPELT else ""
    if kind == Kind.SQUEEZE:
        own = demand.others == (demand.number,)
        whom = "shutting itself in" if own else f"crowding out {others[0]}"
        gaps = _gaps(outlook, demand, [shape for shape in shapes if fault(shape)])
        if 0 < gaps.bit_count() <= _SPELT:
            return f"force the water out through {spelt(grid, gaps)}, {whom}"
        return f"force water into cells that {'it' if own else others[0]} needs"
    push = f"push {others[0]}{' onto ' + where if where else ''}"
    if kind == Kind.DOMINO:
        return f"{push}, crowding out {others[1]}"
    return f"{push}, making a wall or a pool"
