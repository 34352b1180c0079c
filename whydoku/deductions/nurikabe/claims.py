"""What an island's shapes can show about a cell, and how to say it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from whydoku.deductions.nurikabe.demands import (
    DUTIES,
    NEIGHBOURLY,
    POOL,
    ROOM,
    SPILL,
    SQUEEZE,
    STRAY,
    Demand,
    Outlook,
    argued,
)
from whydoku.deductions.nurikabe.paring import pared, reason
from whydoku.deductions.nurikabe.phrases import any_of, corners, they_are
from whydoku.deductions.nurikabe.survey import Survey
from whydoku.deductions.step import Reason
from whydoku.deductions.water.chart import first, shaded_by
from whydoku.deductions.water.flow import spelt
from whydoku.deductions.words import capital, counted, listed
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, lowest
from whydoku.grid.state import State

COVERS, BORDERS, MISSED = range(3)
_EXAMPLES = 2


class Claim(NamedTuple):
    """That every shape of an island covers some cells, or borders them, or that all islands miss them."""

    kind: int
    number: int
    cells: Board

    def islands(self, survey: Survey) -> list[int]:
        """The islands that it is about."""
        return list(survey.reachers(self.cells)) if self.kind == MISSED else [self.number]

    def holds(self, outlook: Outlook) -> bool:
        """Whether an outlook shows it."""
        if self.kind == MISSED:
            return next(outlook.takers(self.cells), None) is None
        prospect = outlook[self.number]
        return not self.cells & ~(prospect.core if self.kind == COVERS else prospect.border)

    def denied_by(self, shape: Board, halo: Board) -> bool:
        """Whether a shape, with the cells beside it, would go against it."""
        if self.kind == MISSED:
            return bool(self.cells & shape)
        return bool(self.cells & ~(shape if self.kind == COVERS else halo ^ shape))

    def widened(self, outlook: Outlook) -> Claim:
        """The same claim about all the cells that it holds for in the same way."""
        survey = outlook.survey
        if self.kind != MISSED:
            prospect = outlook[self.number]
            return self._replace(
                cells=survey.open & (prospect.core if self.kind == COVERS else prospect.border)
            )
        cells = 0
        for number in self.islands(survey):
            cells |= Outlook(survey)[number].span & survey.open
        for number in list(outlook.takers(cells)):
            cells &= ~outlook[number].span
        return self._replace(cells=cells | self.cells)


def explain(
    state: State, conclusions: Facts, survey: Survey, demands: Sequence[Demand], claim: Claim
) -> Reason:
    """Why a claim follows from some demands."""
    claim = claim._replace(cells=shaded_by(state, conclusions))
    numbers = [number for number in (claim.number, *(demand.number for demand in demands)) if number >= 0]
    numbers += [lowest(demand.cells) for demand in demands if demand.kind in NEIGHBOURLY]
    look = claim.cells
    for number in numbers:
        look |= survey.body(number)
    for demand in demands:
        look |= demand.cells

    def holds(some: Survey) -> bool:
        outlook = argued(some, demands)
        return outlook is not None and claim.holds(outlook)

    used = pared(survey, look, holds)
    cited = [survey.atlas.islands[number] for number in numbers]
    for demand in demands:
        if demand.kind in DUTIES:
            cited += used.held_back(demand.cells & ~used.water)
    if claim.kind == MISSED:
        cited += used.held_back(claim.cells)
    outlook = Outlook(used).given(demands)
    text = _argument(outlook, claim) if demands else _bare(outlook, survey, claim)
    return reason(state, text, used, cited, look)


def _bare(outlook: Outlook, survey: Survey, claim: Claim) -> str:
    """The sentence for a claim that needs no demand."""
    grid, noun, prospect = survey.grid, survey.noun(claim.number), outlook[claim.number]
    cells, shapes = spelt(grid, claim.cells), prospect.shapes or ()
    verb, shade = ("covers", "land") if claim.kind == COVERS else ("borders", "water")
    so = f"so {they_are(claim.cells, shade)}"
    if prospect.plot.need == 1 and shapes:
        ends = listed((first(grid, shape & ~prospect.plot.body) for shape in sorted(shapes)), "or")
        return f"{noun} ends in {ends}. Either way it {verb} {cells}, {so}."
    if len(shapes) > 1 and shapes == Outlook(survey)[claim.number].shapes:
        return f"{noun} can be finished in {counted(len(shapes), 'way')}. Each {verb} {cells}, {so}."
    return f"However {noun} is finished, it {verb} {cells}, {so}."


def _argument(outlook: Outlook, claim: Claim) -> str:
    """A sentence for each island's demands, and one for what follows."""
    survey, grid = outlook.survey, outlook.survey.grid
    sentences, last = [], -1
    for number, group in groupby(_in_telling_order(outlook.demands), key=lambda demand: demand.number):
        demands, last = list(group), number
        duties = [_duty(survey, demand) for demand in demands if demand.kind in DUTIES]
        bans = [_ban(outlook, demand, claim) for demand in demands if demand.kind not in DUTIES]
        must_not = f"must not {listed(bans, 'or')}"
        if duties:
            then = "Then only" if sentences else "Only"
            rest = f", and it {must_not}" if bans else ""
            sentences.append(f"{then} {survey.noun(number)} can {listed(duties)}{rest}.")
        else:
            sentences.append(capital(f"{survey.noun(number)} {must_not}."))
    if claim.kind == MISSED:
        alone = len({demand.number for demand in outlook.demands}) == 1
        where = any_of(grid, claim.cells)
        end = (
            f"Then it cannot take {where}, nor can any other island"
            if alone
            else f"Then no island can take {where}"
        )
    else:
        whose = "Each shape left to " + ("it" if last == claim.number else survey.noun(claim.number))
        end = f"{whose} {'covers' if claim.kind == COVERS else 'borders'} {spelt(grid, claim.cells)}"
    return f"{' '.join(sentences)} {end}, so {they_are(claim.cells, 'land' if claim.kind == COVERS else 'water')}."


def _in_telling_order(demands: Sequence[Demand]) -> list[Demand]:
    """Each island's demands together, where its last one stood."""
    place = {demand.number: index for index, demand in enumerate(demands)}
    return sorted(demands, key=lambda demand: place[demand.number])


def _duty(survey: Survey, demand: Demand) -> str:
    if demand.kind == STRAY:
        return f"join the land in {first(survey.grid, demand.cells)}"
    return f"prevent a pool at {corners(survey.grid, demand.cells)}"


def _ban(outlook: Outlook, demand: Demand, claim: Claim) -> str:
    """What an island must not do, with the places where the shapes that matter would do it."""
    survey, grid = outlook.survey, outlook.survey.grid
    if demand.kind == ROOM:
        return f"crowd out {survey.noun(lowest(demand.cells))}"
    if demand.kind == SQUEEZE:
        return f"force water through cells that {survey.noun(lowest(demand.cells))} needs"
    fault = Outlook(survey).given([demand])[demand.number].faults[0]
    shapes = outlook[demand.number].drawn or ()
    telling = [shape for shape in shapes if claim.denied_by(shape, grid.grow(shape))]
    if demand.number not in claim.islands(survey):
        telling = list(shapes)
    places = sorted(set(map(fault, telling)) - {0} or set(map(fault, shapes)) - {0})
    if demand.kind in (POOL, SPILL):
        names = listed((corners(grid, block) for block in places[:_EXAMPLES]), "or")
        return f"{'leave' if demand.kind == POOL else 'force water into'} a pool {'as ' if len(places) > _EXAMPLES else ''}at {names}"
    names = listed((first(grid, cell) for cell in places[:_EXAMPLES]), "or")
    return f"wall off water {'as ' if len(places) > _EXAMPLES else ''}in {names}"
