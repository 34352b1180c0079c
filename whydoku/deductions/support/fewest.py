"""Cutting an argument down to the parts that it uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from whydoku.grid import clock

T = TypeVar("T")


def fewest(parts: Iterable[T], enough: Callable[[list[T]], bool]) -> list[T]:
    """The parts, less each that the rest can do without. Those listed first are the first to go.

    All of them together must be `enough`. Spare parts come in runs, so it drops ever longer runs while that
    works. Once time is up it keeps the parts that it has not tried: the argument is longer, but still holds.
    """
    kept: list[T] = []
    rest, run = list(parts), 1
    try:
        while rest:
            clock.check()
            if enough(kept + rest[run:]):
                rest, run = rest[run:], 2 * run
            elif min(run, len(rest)) > 1:
                run = 1
            else:
                kept.append(rest.pop(0))
    except clock.OutOfTime:
        pass
    return kept + rest
