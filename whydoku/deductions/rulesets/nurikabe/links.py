"""Counting the links that water needs to hang together, against those that islands must cut."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import and_
from typing import NamedTuple

from whydoku.deductions.engine.step import Highlight, Reason, Step
from whydoku.deductions.rulesets.nurikabe import growth, technique
from whydoku.deductions.rulesets.nurikabe.arguments import MOST_DRAWN
from whydoku.deductions.rulesets.nurikabe.counting import all_sized
from whydoku.deductions.rulesets.nurikabe.endings import Shapes
from whydoku.deductions.rulesets.nurikabe.growth import Plot
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap, census, plots
from whydoku.deductions.rulesets.nurikabe.reasons import reason
from whydoku.deductions.support.cell_words import any_of, are, spelt
from whydoku.deductions.support.words import capital, counted, joined, listed
from whydoku.deductions.techniques.connectivity.chart import rim, shaded_by, shades
from whydoku.grid import clock
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Grid, union
from whydoku.grid.state import State

_MOST_ISLANDS, _MOST_NEED = 14, 12
_TOLD, _MANY = 3, 6
"""The most islands whose shapes one step narrows; one fewer, if it has to list many."""
_NAMED = 4


class Tariff(NamedTuple):
    """What it costs to cut a link, and how much more along the edge of the grid."""

    link: int
    edge: int
    rating: float


_TARIFFS = Tariff(1, 0, 7.2), Tariff(2, 1, 7.6)
"""Islands cut fewest links along the edge, but cannot all have it. The second tariff charges for that."""


def _links(grid: Grid, among: Board, touching: Board) -> int:
    """How many pairs of neighbours lie among some cells, with one or both in `touching`."""
    across = among & among >> 1 & grid.not_right & (touching | touching >> 1)
    down = among & among >> grid.width & (touching | touching >> grid.width)
    return across.bit_count() + down.bit_count()


@lru_cache(1 << 10)
def _priced(plot: Plot, unshaded: Board, tariff: Tariff) -> tuple[Shapes, tuple[int, ...]]:
    """An island's shapes and their costs; none if they are too many. `unshaded` is what is not yet land."""
    grid, edge = plot.grid, unshaded & rim(plot.grid)
    shapes = growth.shapes(plot) or ()
    shapes = shapes if len(shapes) <= MOST_DRAWN else ()
    costs = (tariff.link * _links(grid, unshaded, s) + tariff.edge * _links(grid, edge, s) for s in shapes)
    return shapes, tuple(costs)


class Budget:
    """The links that new land can afford to cut, and the least that each island spends."""

    def __init__(self, known: IslandMap, tariff: Tariff) -> None:
        grid, unshaded = known.grid, known.grid.whole & ~known.land
        self.known, self.tariff = known, tariff
        self.missing = len(grid.cells) - sum(known.numbers.sizes.values()) - known.water.bit_count()
        """The cells of water still to be found."""
        self.stretches = sum(1 for _ in grid.areas(known.water))
        self.needed = max(self.missing + self.stretches - 1, 0)
        self.links = _links(grid, unshaded, known.open)
        self.edge_links = _links(grid, unshaded & rim(grid), known.open)
        self.most = tariff.link * (self.links - self.needed) + tariff.edge * self.edge_links
        self.verb = "score" if tariff.edge else "cut"
        self.least: dict[int, int] = {}
        self._prices: dict[int, tuple[Shapes, tuple[int, ...]]] = {}

    def admits(self, number: int) -> bool:
        """Add an island to the count, unless its shapes are too many."""
        clock.check()
        plot = self.known.plot(number)
        near = plot.grid.grow(growth.reach(plot)) & ~self.known.land
        shapes, costs = self._prices[number] = _priced(plot, near, self.tariff)
        self.least[number] = min(costs, default=0)
        return bool(shapes)

    @property
    def spare(self) -> int:
        """What is left once every island has spent its least."""
        return self.most - sum(self.least.values())

    def within(self, number: int, extra: int) -> list[Board]:
        """An island's shapes that cost no more than so much over its least."""
        most = self.least[number] + extra
        return [shape for shape, cost in zip(*self._prices[number], strict=True) if cost <= most]

    def least_without(self, number: int, takes: Board, borders: Board) -> int | None:
        """The least that an island costs if it does not both take some cells and border others."""
        shore, priced = self.known.grid.shore, zip(*self._prices[number], strict=True)
        return min(
            (cost for shape, cost in priced if takes & ~shape or borders & ~shore(shape)), default=None
        )

    def settled_by(self, number: int) -> tuple[Board, Board]:
        """The open cells that all of an island's affordable shapes take, and those that they all border."""
        shapes, open_ = self.within(number, self.spare), self.known.open
        return reduce(and_, shapes, open_), reduce(and_, map(self.known.grid.shore, shapes), open_)


@technique("water-links", _TARIFFS[0].rating, quick=3, when=all_sized)
def water_links(state: State) -> Iterator[Step]:
    """Two neighbouring cells of water are a link, and it takes one link fewer than their number to join up
    any cells. The numbers fix how much water there is, and so how many links the islands can afford to cut.
    Where that is little more than they must, each has to hug the edge or curl up."""
    growing = plots(state)
    if not 0 < len(growing) <= _MOST_ISLANDS or any(plot.need > _MOST_NEED for plot in growing.values()):
        return
    for tariff in _TARIFFS:
        budget = Budget(census(state).known, tariff)
        if not all(map(budget.admits, growing)):
            return
        if facts := _afforded(state, budget):
            yield Step(facts[0], _explain, budget, facts[1], rating=tariff.rating)
            return


def _afforded(state: State, budget: Budget) -> tuple[Facts, list[int]] | None:
    """What a budget shows, with the islands that settle most. Failing those, cells too dear for all."""
    if budget.spare < 0:
        return CONTRADICTION, []
    settled = {number: budget.settled_by(number) for number in budget.least}
    facts, told = 0, list[int]()
    for number in sorted(settled, key=lambda number: -union(settled[number]).bit_count()):
        land, water = settled[number]
        new = ~shaded_by(state, facts)
        if (land | water) & new and len(told) < _TOLD - (len(settled) > _MANY):
            facts |= shades(state, land=land & new, water=water & new)
            told.append(number)
    if not facts:
        known = budget.known
        reached = union(growth.reach(known.plot(number)) for number in settled)
        afforded = union(shape for number in settled for shape in budget.within(number, budget.spare))
        facts = shades(state, water=known.open & reached & ~afforded)
    return (facts, told) if facts else None


def _explain(state: State, conclusions: Facts, budget: Budget, told: list[int]) -> Reason:
    known, grid = budget.known, budget.known.grid
    cells = 0 if conclusions == CONTRADICTION else shaded_by(state, conclusions)
    dry = cells & state.view.board(conclusions, "water")
    sentences = [*_counted(budget)]
    for number in told:
        land, water = budget.settled_by(number)
        land, water = land & dry, water & cells & ~dry
        if land | water:
            deeds = (("takes", land), ("borders", water))
            unless = joined(f"{verb} {spelt(grid, some)}" for verb, some in deeds if some)
            cost = budget.least_without(number, land, water)
            dear = f"would {budget.verb} {cost} or more" if cost is not None else "has no shape"
            sentences.append(f"{known.noun(number)} {dear} unless it {unless}")
    if told and cells.bit_count() > _NAMED and 0 != dry != cells:
        sentences.append("so the cells taken are land, and those bordered are water")
    elif told:
        ends = (are(grid, some, shade) for some, shade in ((dry, "land"), (cells ^ dry, "water")) if some)
        sentences.append(f"so {joined(ends)}")
    elif cells:
        sentences.append(f"none can afford to reach {any_of(grid, cells)}, so {are(grid, cells, 'water')}")
    cheapest = union(budget.within(number, 0)[0] for number in budget.least)
    text = " ".join(f"{capital(sentence)}." for sentence in sentences)
    found = reason(state, text, known, known.numbers.islands.values(), cells | cheapest)
    return found._replace(highlights=[Highlight("cheapest", grid.cells_of(cheapest))])


def _counted(budget: Budget) -> Iterator[str]:
    """The sentences that find what there is to spare."""
    known, tariff, spare = budget.known, budget.tariff, budget.spare
    so_far = f" to the {counted(budget.stretches, 'stretch')} so far" if known.water else " up"
    yield (
        f"the numbers leave {counted(budget.missing, 'cell')} of water to find. Joining them{so_far} "
        f"takes {counted(budget.needed, 'link')} (sides shared by two water cells)"
    )
    yield (
        f"open cells share {counted(budget.links, 'side')} with each other or with water, "
        f"so new land may cut {budget.links - budget.needed}"
    )
    if tariff.edge:
        yield (
            f"scoring {tariff.link} a cut, and {tariff.edge} more for any of the {budget.edge_links} "
            f"between cells on the edge, it may score {budget.most}"
        )
    costs = listed(f"{cost} for {known.grid.cells[number]}" for number, cost in budget.least.items())
    total, verb = sum(budget.least.values()), budget.verb
    end = "which is too many" if spare < 0 else f"with {spare or 'none'} to spare"
    if len(budget.least) == 1:
        yield f"at its cheapest, as marked, the one unfinished island {verb}s {total}, {end}"
    else:
        yield f"at their cheapest, as marked, the islands {verb} {costs}: {total} in all, {end}"
