"""Saying why a claim about islands' shapes holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from whydoku.deductions.engine.step import Highlight, Reason
from whydoku.deductions.rulesets.nurikabe.arguments import Argument, Case, argue
from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.flaw_text import doing, harming, turning
from whydoku.deductions.rulesets.nurikabe.growth import reach
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap
from whydoku.deductions.rulesets.nurikabe.reasons import cut_down, reason
from whydoku.deductions.rulesets.nurikabe.requirements import DUTIES, Must, Requirement, ShapesLeft
from whydoku.deductions.support.cell_words import any_of, are, corners, spelt, they_are
from whydoku.deductions.support.words import capital, counted, listed
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, Grid, union
from whydoku.grid.state import State


def explain(
    state: State, conclusions: Facts, known: IslandMap, required: Sequence[Requirement], claim: Claim
) -> Reason:
    """Why a claim follows from some requirements."""
    claim = claim._replace(cells=claim.cells and shaded_by(state, conclusions))
    numbers = [claim.number] if claim.number >= 0 else []
    numbers += [number for asked in required for number in (asked.number, *asked.others)]
    places = [asked.place for asked in required if asked.place]
    look = union([*map(known.body, numbers), *places, claim.cells])
    argument = argue(known, required, claim)
    # Shapes and cells are counted as the reader finds them, so premises must hem those islands in as much.
    hemmed = {number for number, cases in argument.cases.items() if cases and claim.shows != Shows.REFUSED}
    hemmed.update(number for harm in argument.harms if harm.size for number in harm.islands)

    def holds(some: IslandMap) -> bool:
        same = all(_ground(some, number) == _ground(known, number) for number in hemmed)
        return same and claim.follows_from(some, required)

    used = cut_down(known, look, holds)
    kept = used.water | used.land | union(flaw.rests_on(known.shores) for flaw in argument.flaws)
    used = IslandMap(known.numbers, known.water & kept, known.land & kept)
    cited = [known.numbers.islands[number] for number in numbers]
    for place in [claim.cells] * (claim.shows == Shows.MISSED) + places:
        cited += used.held_back(place)
    if not required:
        return reason(state, _bare(used, known, claim), used, cited, look)
    text = " ".join(f"{capital(sentence)}." for sentence in _sentences(argument, claim))
    return reason(state, text, used, cited, look)._replace(highlights=_marked(argument, claim))


def _ground(known: IslandMap, number: int) -> tuple[Board, Board, Board]:
    plot = known.plot(number)
    return plot.body, reach(plot), reach(plot) & plot.stray


def _marked(argument: Argument, claim: Claim) -> list[Highlight]:
    """The cells that the shapes in question cover, the ground of the neighbours, and the places at stake."""
    left, known = argument.left, argument.left.known
    harms = argument.harms
    shapes = union(shape for cases in argument.cases.values() for case in cases for shape in case.shapes)
    others = {number for harm in harms for number in harm.islands}
    others.update(asked.number for asked in left.requirements)
    others.difference_update(number for number, cases in argument.cases.items() if cases or not shapes)
    parts = {
        "shapes": shapes or union(known.body(number) | left[number].span for number in argument.cases),
        "neighbour": union(known.body(number) | reach(known.plot(number)) for number in others),
        "at stake": union(each.place for some in (harms, left.requirements) for each in some),
    }
    return [Highlight(role, known.grid.cells_of(cells)) for role, cells in parts.items() if cells]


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


def _sentences(argument: Argument, claim: Claim) -> Iterator[str]:
    """What sets the scene, then the cases of each island that the claim turns on, then what follows."""
    left, known, grid = argument.left, argument.left.known, argument.left.known.grid
    speaking = -1

    def noun(number: int) -> str:
        nonlocal speaking
        before, speaking = speaking, number
        return "it" if number == before else known.noun(number)

    for number, entries in groupby(_scene(argument), key=lambda entry: entry.number):
        for is_case, run in groupby(entries, key=lambda entry: isinstance(entry, Case)):
            if is_case:
                for case in (entry for entry in run if isinstance(entry, Case)):
                    deed = doing(grid, case.flaw, case.shapes)
                    yield f"{known.noun(number)} cannot {deed}, which would {harming(known, case.flaw)}"
                speaking = -1
            else:
                duties = [entry for entry in run if isinstance(entry, Requirement)]
                plain, speaking = all(map(ShapesLeft(known).follows, duties)), number
                yield f"{'only' if plain else 'then only'} {known.noun(number)} can {_duties(known, duties)}"
    for number, cases in sorted(argument.cases.items(), key=lambda entry: entry[0] != speaking):
        if not cases:
            yield _bound(left, claim, number, noun(number))
        elif claim.shows == Shows.REFUSED:
            yield f"if {noun(number)} took {spelt(grid, claim.cells)}, {turning(known, cases[0].flaw)}"
        else:
            yield from _cases(left, claim, noun(number), cases)
    others = "no other island can get there, " * (claim.shows == Shows.MISSED)
    if claim.shows == Shows.DOOMED:
        yield f"so {noun(claim.number)} cannot be finished"
    else:
        yield f"{others}so {are(grid, claim.cells, claim.shade)}"


def _scene(argument: Argument) -> Iterator[Requirement | Case]:
    """The duties and the groundwork, in an order in which each follows from those before."""
    for turn, asked in enumerate(argument.left.requirements):
        if asked.must in DUTIES:
            yield asked
        yield from (case for case in argument.groundwork if case.turn == turn)


def _bound(left: ShapesLeft, claim: Claim, number: int, noun: str) -> str:
    """What follows for an island from its duties alone."""
    grid, endings = left.known.grid, left[number]
    if claim.shows == Shows.MISSED:
        return (
            f"{noun} has too few cells to {'also ' * bool(endings.targets)}take {any_of(grid, claim.cells)}"
        )
    if claim.shows == Shows.DOOMED:
        return f"{noun} has too few cells for that"
    verb = "takes" if claim.shows == Shows.COVERED else "borders"
    ways = len(endings.drawn or ())
    if ways > 1:
        return f"{noun} has {counted(ways, 'shape')} for that, and each {verb} {spelt(grid, claim.cells)}"
    return f"{'the one way' if ways else 'every way'} for {noun} to do that {verb} {spelt(grid, claim.cells)}"


def _against(grid: Grid, claim: Claim, shapes: Sequence[Board]) -> str:
    """How many shapes go against a claim: "two shapes that miss r1c1"."""
    cells, one, count = claim.cells, len(shapes) == 1, counted(len(shapes), "shape")
    if claim.shows == Shows.DOOMED:
        return count
    if claim.shows == Shows.COVERED:
        return f"{count} that miss{'es' * one} {any_of(grid, cells)}"
    taking = f"{count} that take{'s' * one} {any_of(grid, cells)}"
    if claim.shows == Shows.MISSED:
        return taking
    names = {1: "", 2: "both "}.get(cells.bit_count(), "all of ") + spelt(grid, cells)
    if cells.bit_count() == 1 and all(shape & cells for shape in shapes):
        return f"{taking}, and any other borders it"
    return f"{count} that do{'es' * one} not border {names}"


def _cases(left: ShapesLeft, claim: Claim, noun: str, cases: Sequence[Case]) -> Iterator[str]:
    """The shapes of an island that go against a claim, and what is wrong with each. A harm is told once."""
    known, grid = left.known, left.known.grid
    shapes = [shape for case in cases for shape in case.shapes]
    yield f"{noun} {'then ' * bool(left[cases[0].number].targets)}has {_against(grid, claim, shapes)}"
    alike: dict[tuple[object, ...], list[Case]] = {}
    for case in cases:
        alike.setdefault((case.flaw.harm, case.flaw.exits, case.flaw.pushed), []).append(case)
    for index, same in enumerate(alike.values()):
        deeds = []
        for case in same:
            many = len(case.shapes)
            who = counted(many, "shape").split()[0]
            if not cases[1:]:
                who = {1: "that shape", 2: f"both {'such ' * bool(claim.cells)}shapes"}.get(
                    many, f"all {who}"
                )
            deeds.append(f"{who} {doing(grid, case.flaw, case.shapes, one=many == 1)}".strip())
        start, harm = "; ".join(deeds), harming(known, same[0].flaw)
        if start[0].isdigit():  # a number at the head of a sentence would pass for an island
            start = f"{'another' if index else 'of those,'} {start}"
        if same[1:]:
            yield f"{start}. Any of these would {harm}"
        else:
            yield f"{start}{', which' * bool(doing(grid, same[0].flaw))} would {harm}"


def _duties(known: IslandMap, required: Sequence[Requirement]) -> str:
    strays = [first(known.grid, asked.place) for asked in required if asked.must == Must.TAKE_STRAY]
    blocks = [corners(known.grid, asked.place) for asked in required if asked.must == Must.ENTER_BLOCK]
    parts = [f"reach the land in {listed(strays)}"] if strays else []
    parts += [f"prevent {'pools' if blocks[1:] else 'a pool'} at {listed(blocks)}"] if blocks else []
    return ", or ".join(parts)
