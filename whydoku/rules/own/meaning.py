"""What an expression requires at a place, or between two places. Each is worked out once and remembered."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Scan
from whydoku.grid.geometry import Cells
from whydoku.grid.terms import Answer, Term, value
from whydoku.rules.own import limits
from whydoku.rules.own.algebra import Node
from whydoku.rules.own.compiling import Part, loosened, parts_of, too_many_fillings
from whydoku.rules.own.machines import Listed, listed
from whydoku.rules.own.reading import Loop, read_number, read_truth
from whydoku.rules.own.syntax import Expression
from whydoku.rules.own.values import Values, World
from whydoku.rules.own.wording import in_words

Numbers = tuple[tuple[str, Any], ...]
"""A place's own names, each with a number or a tuple of them."""


class Site(NamedTuple):
    """Where an expression is read."""

    cells: Cells
    numbers: Numbers = ()
    closed: bool = False

    @property
    def listed(self) -> Cells:
        """Its cells, as an expression has them."""
        return Loop(self.cells) if self.closed else self.cells

    def names(self, world: World) -> dict[str, Any]:
        """What its names stand for."""
        return {"cells": self.listed, "cell": self.cells[0], "size": world.grid.width, **dict(self.numbers)}


class Meaning(NamedTuple):
    """Forms to be made, and the work that finding them took."""

    parts: list[Part]
    reading: int
    listings: Mapping[object, int]


def _values(world: World, cells: Cells) -> Values:
    """Unknowns are read and written in the order in which they were made, so a place's own come first."""
    values = Values(world)
    for cell in cells if world.digits else ():
        values.read(value(cell))
    return values


def _meaning(world: World, cells: Cells, truth: Callable[[Values], Node]) -> Meaning:
    values = _values(world, cells)
    return Meaning(parts_of(values, truth(values), cells), values.work, values.listings)


@lru_cache(maxsize=4096)
def holding(world: World, expression: Expression, *sites: Site) -> Meaning:
    """That an expression holds at a site; with several, at one of them."""
    return _meaning(
        world,
        sites[0].cells,
        lambda v: v.any([read_truth(v, expression, each.names(world)) for each in sites]),
    )


@lru_cache(maxsize=2048)
def failing(world: World, expression: Expression, *sites: Site) -> Meaning:
    """That an expression holds at none of some sites."""
    return _meaning(
        world,
        sites[0].cells,
        lambda v: v.all([v.no(read_truth(v, expression, each.names(world))) for each in sites]),
    )


@lru_cache(maxsize=64)
def holding_together(world: World, expression: Expression, *sites: Site) -> Meaning:
    """That an expression holds of all these sites at once."""
    cells = tuple(dict.fromkeys(cell for site in sites for cell in site.cells))
    names = Site(cells or world.grid.cells).names(world) | {
        "cells": cells,
        "places": [s.listed for s in sites],
    }
    return _meaning(world, cells or world.grid.cells, lambda values: read_truth(values, expression, names))


@lru_cache(maxsize=1024)
def numbered(world: World, expression: Expression, site: Site) -> Meaning:
    """That an expression has a number at a site: it does not go off the end of a list."""
    return _meaning(world, site.cells, lambda values: read_number(values, expression, site.names(world))[0])


class _Number(NamedTuple):
    """An expression's number at one site."""

    listed: Listed | None
    """None if it is plain enough to be compared as it stands."""
    words: str
    listings: Mapping[object, int]


@lru_cache(maxsize=1024)
def _number(world: World, expression: Expression, site: Site) -> _Number:
    values = _values(world, site.cells)
    defined, number = read_number(values, expression, site.names(world))
    if not defined.high or all(part.column for part in number.linear()[0]):
        return _Number(None, "", {})
    if not (found := listed(values, defined, number, limits.LISTING)):
        raise too_many_fillings()
    return _Number(found, "" if number.is_truth else in_words(values, number), values.listings)


@lru_cache(maxsize=4096)
def compared(world: World, expression: Expression, one: Site, other: Site, same: bool) -> Meaning:
    """That an expression's numbers at two sites are the same, or are different."""
    first, second = (_number(world, expression, site) for site in (one, other))
    if first.listed and second.listed:
        says = f"must {'agree' if same else 'differ'}"
        if first.words and second.words:
            says = f"needs {first.words} {'=' if same else '≠'} {second.words}"
        part = partial(_one_then_other, first.listed, second.listed, same, says)
        return Meaning([part], 50, {**first.listings, **second.listings})

    def truth(values: Values) -> Node:
        equal = values.equal(*(read_number(values, expression, s.names(world))[1] for s in (one, other)))
        return equal if same else values.no(equal)

    return _meaning(world, one.cells + other.cells, truth)


def _one_then_other(first: Listed, second: Listed, same: bool, says: str) -> Scan:
    """Reads the first number, and keeps it in hand while the second can still come to it."""
    split, reach = len(first.terms), second.machine.reach

    def advance(so_far: tuple[int | None, int], index: int, reading: Any) -> tuple[int | None, int] | None:
        held, summary = so_far
        if index < split:
            if (after := first.machine.advance(summary, index, reading)) is None:
                return None
            if index + 1 < split:
                return None, after
            held, after = after, 0
        elif (after := second.machine.advance(summary, index - split, reading)) is None:
            return None
        numbers = reach[index + 1 - split][after]
        if held not in numbers:
            return None if same else (None, after)
        return (held, after) if same or len(numbers) > 1 else None

    return loosened(Scan(first.terms + second.terms, advance, says, start=(None, 0)))


class _Filled(Values):
    """Values in a grid that is filled in."""

    def __init__(self, world: World, answer: Answer) -> None:
        super().__init__(world)
        self.answer = answer

    def read(self, term: Term) -> Node:
        reading = self.answer[term]
        return self.known(self.world.options.index(reading) if isinstance(reading, str) else reading)


def numbers_that_fit(world: World, holds: Expression, site: Site, answer: Answer, *, free: bool) -> list[int]:
    """Each `n` with which an expression holds in a filled-in grid. Unless `free`, just the site's own."""
    values, names = _Filled(world, answer), site.names(world)
    own = names.get("n", 0)
    numbers = tuple(range(max(2 * own, 100))) if free and 0 <= own < 2000 else ()
    if numbers:
        with suppress(PuzzleError):  # n cannot be unknown where it is, say, the size of a window
            truth = read_truth(values, holds, names | {"n": values.unknown(numbers)})
            return [
                n for n, fits in zip(numbers, truth.column or [truth.low] * len(numbers), strict=True) if fits
            ]
    return [own] * read_truth(_Filled(world, answer), holds, names).low
