"""Saying what some shapes do, and what harm comes of it."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.rulesets.nurikabe.flaws import Flaw, Harm, Hurt
from whydoku.deductions.rulesets.nurikabe.island_map import IslandMap
from whydoku.deductions.support.cell_words import corners, named, spelt
from whydoku.deductions.support.words import counted, joined, listed
from whydoku.deductions.techniques.connectivity.chart import first
from whydoku.grid.geometry import Board, Grid, union

MOST_NAMED = 4
"""The most cells of an island's room that words name. A picture marks more."""


def place_name(grid: Grid, place: Board) -> str:
    """Some stray land, or a block."""
    return (
        f"the land in {first(grid, place)}" if place.bit_count() == 1 else f"the block {corners(grid, place)}"
    )


def doing(grid: Grid, flaw: Flaw, shapes: Sequence[Board] = (), *, one: bool = False) -> str:
    """What the shapes with a flaw do, as plainly as those given allow: "take r1c1 and border r1c2"."""
    takes, borders, denies, _, unfilled = flaw.cause
    if shapes:
        takes |= denies & ~union(~shape for shape in shapes)
        borders |= denies & ~union(shapes)
    s, either = "s" * one, denies & ~(takes | borders)
    deeds = {f"take{s}": takes, f"border{s}": borders, f"take{s} or border{s}": either}
    parts = [f"{verb} {named(grid, cells)}" for verb, cells in deeds.items() if cells]
    if flaw.harm.hurt == Hurt.STRAND:
        parts.append(f"keep{s} off {place_name(grid, flaw.harm.place)}")
    return joined(parts) + (f" without filling the pocket of {spelt(grid, unfilled)}" if unfilled else "")


def turning(known: IslandMap, flaw: Flaw) -> str:
    """What would come of an unfinished island's taking one more cell, to follow "If it took r1c1,"."""
    grid, cause = known.grid, flaw.cause
    wet = f"{named(grid, cause.borders)} would lie between two islands and be water" if cause.borders else ""
    denied = cause.denies & ~cause.borders
    deeds = [f"touch {named(grid, denied)}"] * bool(denied) + [_forcing(grid, flaw)] * bool(flaw.exits)
    start = joined([wet, f"it would {joined(deeds)}" if deeds else ""])
    return f"{f'{start}. That' if start else 'that'} would {_harm(known, flaw.harm)}"


def _forcing(grid: Grid, flaw: Flaw, anyway: str = "") -> str:
    gaps: dict[Board, Board] = {}
    for water, gap in flaw.exits:
        gaps[water] = gaps.get(water, 0) | gap
    ways = [
        f"{named(grid, cells)} to water{anyway} (the only way out for the water in {first(grid, water)})"
        for water, cells in gaps.items()
    ]
    return f"turn {' and '.join(ways)}"


def harming(known: IslandMap, flaw: Flaw) -> str:
    """What a flaw would do: "complete a pool at r1c1-r2c2"."""
    if flaw.harm.hurt == Hurt.DRAIN:
        return _forcing(known.grid, flaw, " anyway")
    forcing = f"{_forcing(known.grid, flaw)}, and so " if flaw.exits else ""
    return forcing + _harm(known, flaw.harm) + _pushed(known, flaw)


def _harm(known: IslandMap, harm: Harm) -> str:
    grid, place, who = known.grid, harm.place, listed(map(known.noun, harm.islands)) if harm.islands else ""
    match harm.hurt:
        case Hurt.POOL:
            return f"complete a pool at {corners(grid, place)}"
        case Hurt.WALL if place.bit_count() > 1:
            return "wall in the water left in it"
        case Hurt.WALL:
            return f"wall in the water in {first(grid, place)}"
        case Hurt.CRAMP:
            return f"leave {who} room for only {counted(harm.size, 'cell')}{_room(known, harm)}"
        case Hurt.BAR:
            return f"put {place_name(grid, place)} out of reach of {who}"
        case Hurt.BLOCK if harm.size:
            shapes = counted(harm.size, "shape") + _room(known, harm) * (harm.size == 1)
            return f"leave {who} only {shapes}, {'each ' * (harm.size > 1)}ruled out above"
        case Hurt.BLOCK:
            return f"take a cell from every shape that {who} has left"
        case Hurt.STRAND:
            end = f"make a pool at {corners(grid, place)}"
            if place.bit_count() == 1:
                end = f"leave {place_name(grid, place)} with no number"
            return f"{end}, as {who} could not get there" if who else f"{end}, as no other island is in reach"
        case _:
            return f"leave {who} only {counted(harm.size, 'shape')}{_room(known, harm) * (harm.size == 1)}"


def _room(known: IslandMap, harm: Harm) -> str:
    """What an island is left with, in brackets, if that is soon said."""
    more = harm.room & ~known.body(harm.islands[0])
    if more.bit_count() > MOST_NAMED:
        return ""
    return f" (adding {named(known.grid, more)})" if more else " (it could not grow)"


def _pushed(known: IslandMap, flaw: Flaw) -> str:
    """How the shapes left to a neighbour go wrong."""
    ways = [(doing(known.grid, each, one=True), harming(known, each)) for each in flaw.pushed]
    if len(ways) == 1:
        ((deed, harm),) = ways
        which = "Each" if flaw.harm.size > 1 else "That shape"
        return f". {which} {f'{deed}, and so ' * bool(deed)}would {harm}"
    told = (f"{f'any that {deed}' if deed else 'any'} would {harm}" for deed, harm in ways)
    return f": {'; '.join(told)}" if ways else ""
