"""Cutting an argument down to the parts that it uses.

`pared` does the work, on facts; `fewest` and `widened` put other things to it. Once time is up they keep
what they have not tried: the argument is longer, but still holds.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from whydoku.grid import clock
from whydoku.grid.facts import Facts, Variable
from whydoku.grid.geometry import bits

T = TypeVar("T")


def pared(facts: Facts, masks: Iterable[int], enough: Callable[[Facts], bool]) -> Facts:
    """Some facts, which must be `enough`, less each mask of them in turn that the rest can do without.

    Spare facts come in runs, so it drops ever longer runs of masks while that works.
    """
    untried, at, streak = list(masks), 0, 0
    with suppress(clock.OutOfTime):
        while at < len(untried) and not clock.is_up():
            run, trial = untried[at : at + max(streak, 1)], facts
            for mask in run:
                trial &= ~mask
            if trial == facts:
                at += len(run)
            elif enough(trial):
                facts, at, streak = trial, at + len(run), streak + len(run)
            else:
                at, streak = at + (len(run) == 1), 0
    return facts


def fewest(parts: Iterable[T], enough: Callable[[list[T]], bool]) -> list[T]:
    """Some parts, which must be `enough`, less each that the rest can do without. The first go first."""
    given = list(parts)

    def among(kept: int) -> list[T]:
        return [given[index] for index in bits(kept)]

    each = [1 << index for index in range(len(given))]
    return among(pared(sum(each), each, lambda kept: enough(among(kept))))


def widened(
    sets: Sequence[int],
    full: int,
    offers: Iterable[tuple[Iterable[int], int]],
    enough: Callable[[list[int]], bool],
) -> list[int]:
    """Some cells' sets of numbers, with each offer in turn taken that leaves them `enough`.

    An offer is the indexes of some cells, and numbers to put back in them all.
    """
    width = full.bit_length()

    def left(gone: int) -> list[int]:
        return [some | full & ~(gone >> index * width) for index, some in enumerate(sets)]

    gone = sum((full & ~some) << index * width for index, some in enumerate(sets))
    masks = (sum((numbers & full) << index * width for index in indexes) for indexes, numbers in offers)
    return left(pared(gone, masks, lambda trial: enough(left(trial))))


def one_by_one(variable: Variable, facts: Facts) -> list[int]:
    """The masks that pare a variable's facts singly. A settled one has none: it is cited as what it is."""
    settled = (variable.mask & ~facts).bit_count() < 2
    return [] if settled else [1 << candidate for candidate in bits(facts & variable.mask)]
