"""Saying why a claim about islands' shapes holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from whydoku.deductions.engine.step import Highlight, Reason
from whydoku.deductions.rulesets.nurikabe.arguments import FEW_SHAPES, Argument, Case, argue
from whydoku.deductions.rulesets.nurikabe.claims import Claim, Shows
from whydoku.deductions.rulesets.nurikabe.corner_text import otherwise
from whydoku.deductions.rulesets.nurikabe.flaw_text import MOST_NAMED, doing, harming, turning
from whydoku.deductions.rulesets.nurikabe.growth import reach
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap
from whydoku.deductions.rulesets.nurikabe.reasons import cut_down, reason
from whydoku.deductions.rulesets.nurikabe.requirements import DUTIES, Must, Requirement, ShapesLeft
from whydoku.deductions.support.cell_words import any_of, are, corners, named, spelt, they_are
from whydoku.deductions.support.words import capital, counted, listed
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, Grid, union
from whydoku.grid.state import State

_MOST_SPELT = 14
"""The most cells that it may take to tell some shapes cell by cell."""


def explain(
    state: State, conclusions: Facts, known: IslandMap, required: Sequence[Requirement], claim: Claim
) -> Reason:
    """Why a claim follows from some requirements."""
    claim = claim._replace(cells=claim.cells and shaded_by(state, conclusions))
    numbers = [claim.number] if claim.number >= 0 else []
    numbers += [number for asked in required for number in (asked.number, *asked.others)]
    places = [asked.place for asked in required if asked.place and asked.must != Must.NOT_DRAIN]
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
    # Two rooms marked alike could not be counted apart.
    rooms = {(harm.room, harm.islands[0]) for harm in harms if harm.room}
    rooms = {(room, n) for room, n in rooms if (room & ~known.body(n)).bit_count() > MOST_NAMED}
    room, cramped = rooms.pop() if len(rooms) == 1 else (0, -1)
    parts = {
        "room left": room,
        "shapes": shapes or union(known.body(number) | left[number].span for number in argument.cases),
        "neighbour": union(known.body(number) | reach(known.plot(number)) for number in others - {cramped}),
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
    known, grid = argument.left.known, argument.left.known.grid
    speaking = -1

    def noun(number: int) -> str:
        nonlocal speaking
        before, speaking = speaking, number
        return "it" if number == before else known.noun(number)

    for number, entries in groupby(_scene(argument), key=lambda entry: entry.number):
        for is_case, run in groupby(entries, key=lambda entry: isinstance(entry, Case)):
            if is_case:
                for index, case in enumerate(entry for entry in run if isinstance(entry, Case)):
                    cannot = "nor can it" if index else f"{known.noun(number)} cannot"
                    deed = doing(grid, case.flaw, case.shapes)
                    yield f"{cannot} {deed}, which would {harming(known, case.flaw)}"
                speaking = -1
            else:
                duties = [entry for entry in run if isinstance(entry, Requirement)]
                plain, speaking = all(map(ShapesLeft(known).follows, duties)), number
                yield f"{'only' if plain else 'then only'} {known.noun(number)} can {_duties(known, duties)}"
    for number, cases in sorted(argument.cases.items(), key=lambda entry: entry[0] != speaking):
        if not cases:
            yield _bound(argument, claim, number, noun(number))
        elif claim.shows == Shows.REFUSED:
            yield f"if {noun(number)} took {spelt(grid, claim.cells)}, {turning(known, cases[0].flaw)}"
        else:
            yield from _cases(argument, claim, noun(number), cases)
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


def _bound(argument: Argument, claim: Claim, number: int, noun: str) -> str:
    """What follows for an island from its duties alone."""
    grid, endings = argument.left.known.grid, argument.left[number]
    if claim.shows == Shows.MISSED:
        return (
            f"{noun} has too few cells to {'also ' * bool(endings.targets)}take {any_of(grid, claim.cells)}"
        )
    if claim.shows == Shows.DOOMED:
        return f"{noun} has too few cells for that"
    end = f"{'takes' if claim.shows == Shows.COVERED else 'borders'} {spelt(grid, claim.cells)}"
    shapes = endings.drawn or ()
    if len(shapes) > 1 and (why := otherwise(grid, argument.dead_ends(claim, number) or ())):
        return f"{noun} {end} on the way: {why}"
    if len(shapes) > 1:
        return f"{noun} has {counted(len(shapes), 'shape')} for that, and each {end}"
    return f"{'the one way' if shapes else 'every way'} for {noun} to do that {end}"


def _opening(grid: Grid, claim: Claim) -> str:
    """What it is to go against a claim: "to miss r1c1"."""
    if claim.shows == Shows.DOOMED:
        return "to be finished"
    verb = {Shows.COVERED: "miss", Shows.MISSED: "take"}.get(claim.shows, "take or keep clear of")
    return f"to {verb} {any_of(grid, claim.cells)}"


def _cases(argument: Argument, claim: Claim, noun: str, cases: Sequence[Case]) -> Iterator[str]:
    """How an island could go against a claim, and what is wrong with each way. A harm is told once.

    The ways are shown to be all by counts of room and distance, or else drawn in full, or else counted.
    """
    known, grid = argument.left.known, argument.left.known.grid
    plot, shapes = known.plot(cases[0].number), [shape for case in cases for shape in case.shapes]
    alike: dict[str, list[Case]] = {}
    for case in cases:
        alike.setdefault(harming(known, case.flaw), []).append(case)
    lone = claim.cells.bit_count() == 1
    if claim.shows == Shows.BORDERED and lone and claim.cells & grid.shore(plot.body):
        yield f"{noun} must either border {named(grid, claim.cells)} or take it"
        claim, noun = claim._replace(shows=Shows.MISSED), "it"
    opening, given = _opening(grid, claim), claim.cells * (claim.shows == Shows.MISSED and lone)
    ends = argument.dead_ends(claim, cases[0].number)
    few = len(shapes) <= FEW_SHAPES and len(shapes) * plot.need <= _MOST_SPELT
    if given and shapes == [plot.body | given]:
        beside = _beside(grid, cases[0])
        yield f"taking {named(grid, given)} would finish {noun}{beside}. That would {next(iter(alike))}"
    elif plot.need == 1 or (few and (ends is None or len(ends) > len(shapes) * plot.need)):
        ways = {harm: [_in_full(known, case) for case in same] for harm, same in alike.items()}
        start = f"{opening}, {noun} can only"
        if claim.shows == Shows.BORDERED and len(shapes) == 1:
            start = f"{noun} borders {spelt(grid, claim.cells)} unless it can"
        yield from _one_of(start, "", ways)
    elif ends is not None:
        deeds = {harm: [_deed(grid, given, case) for case in same] for harm, same in alike.items()}
        why = otherwise(grid, ends, supposed=lone)
        if given and [*deeds.values()] == [[""]] and not why:
            yield f"if {noun} took {named(grid, given)}, that would {next(iter(deeds))}"
        else:
            ways = {harm: [deed or "go some other way" for deed in some] for harm, some in deeds.items()}
            yield from _one_of(f"{opening}, {noun} must", why, ways)
    else:
        yield f"{noun} has {counted(len(shapes), 'way')} {opening}"
        yield from _counted_out(grid, alike, len(cases))


def _deed(grid: Grid, given: Board, case: Case) -> str:
    """What a case's shapes do that is to blame, besides taking the cell that they are supposed to."""
    cause = case.flaw.cause
    return doing(grid, case.flaw._replace(cause=cause._replace(takes=cause.takes & ~given)))


def _in_full(known: IslandMap, case: Case) -> str:
    """A case's shapes, cell by cell, and the cells to blame beside them."""
    grid, body = known.grid, known.body(case.number)
    single = all((shape & ~body).bit_count() == 1 for shape in case.shapes)
    ways = (" or " if single else ", or ").join(named(grid, shape & ~body) for shape in case.shapes)
    return f"end with {ways}{_beside(grid, case)}"


def _beside(grid: Grid, case: Case) -> str:
    """What a case's finished shapes do to the cells beside them, each part after a comma."""
    beside = (case.flaw.cause.borders | case.flaw.cause.denies) & ~union(case.shapes)
    pocket = case.flaw.cause.unfilled
    notes = [f", turning {named(grid, beside)} to water"] if beside else []
    notes += [f", not filling the pocket of {spelt(grid, pocket)}"] if pocket else []
    return "".join(notes)


def _one_of(start: str, why: str, ways: dict[str, list[str]]) -> Iterator[str]:
    """Some deeds, of which an island must do one, under the harm that they lead to; and why it must."""
    count = sum(map(len, ways.values()))
    if count == 1:
        ((harm, (deed,)),) = ways.items()
        yield f"{start} {deed}" + f" ({why})" * bool(why)
        yield f"that would {harm}"
        return
    if len(ways) == 1:
        ((harm, deeds),) = ways.items()
        yield f"{start} {'; or '.join(deeds)}. Either way it would {harm}"
    else:
        yield f"{start} go one of {counted(count, 'way')}"
        for index, (harm, deeds) in enumerate(ways.items()):
            which = ". Either way it" if deeds[1:] else ", which"
            yield f"{'or ' * bool(index)}it can {'; or '.join(deeds)}{which} would {harm}"
    if why:
        yield f"there is no other way: {why}"


def _counted_out(grid: Grid, alike: dict[str, list[Case]], cases: int) -> Iterator[str]:
    """How many shapes do each thing."""
    for index, (harm, same) in enumerate(alike.items()):
        deeds = []
        for case in same:
            many = len(case.shapes)
            who = counted(many, "shape").split()[0] if cases > 1 else {1: "it", 2: "both"}.get(many, "all")
            deeds.append(f"{who} {doing(grid, case.flaw, case.shapes, one=many == 1)}".strip())
        start = "; ".join(deeds)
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
