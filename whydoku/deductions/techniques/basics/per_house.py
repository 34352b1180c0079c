"""Looking at one house, or one digit, at a time, and again only when its pencil marks have changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any, TypeVar

from whydoku.deductions.support.memory import Memory
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View, per_view

P = TypeVar("P")
T = TypeVar("T")
Look = Callable[[View, P, int], Iterable[T]]
"""From a house or a digit and the pencil marks in it to what is seen there."""

_MOST_KEPT = 24


def _in_each(parts: Callable[[View], list[tuple[P, int]]], look: Look[P, T]) -> Callable[[State], list[T]]:
    @per_view
    def memories(view: View) -> list[tuple[P, int, Memory[int, list[T]]]]:
        return [(part, mask, Memory(_MOST_KEPT)) for part, mask in parts(view)]

    @per_state
    @wraps(look)
    def seen(state: State) -> list[T]:
        view, marks = state.view, state.marks
        found: list[T] = []
        for part, mask, memory in memories(view):
            if inside := marks & mask:
                if (here := memory.get(inside)) is None:
                    here = memory.keep(inside, [*look(view, part, inside)])
                found += here
        return found

    return seen


def by_group(look: Look[Group, T]) -> Callable[[State], list[T]]:
    """Turn a look at one house or cage of three cells or more into a look at all of a state's."""
    return _in_each(lambda view: [(g, g.mask) for g in view.groups if len(g.cells) > 2], look)


def by_digit(look: Look[int, T]) -> Callable[[State], list[T]]:
    """Turn a look at one digit into a function from a state to what is seen for all of them."""
    return _in_each(lambda view: list(view.of_digit.items()), look)


def only_where(
    hopeful: Callable[[View, int], object], by: Callable[[Look[P, Any]], Callable[[State], list[Any]]]
) -> Callable[[Look[P, T]], Callable[[State], list[T]]]:
    """As `by`, for several looks that find nothing unless the marks are `hopeful`, which is asked once."""

    @by
    def parts(view: View, part: P, marks: int) -> Iterator[Memory[Look[P, T], list[T]]]:
        if hopeful(view, marks):
            yield Memory(_MOST_KEPT, lambda look: [*look(view, part, marks)])

    return lambda look: lambda state: [found for seen in parts(state) for found in seen[look]]


def has_houses(view: View) -> bool:
    """Whether some cells hold every digit."""
    return bool(view.houses)


def tight(sets: list[tuple[int, int]], size: int, slack: int = 0) -> list[tuple[int, int]]:
    """From (candidates, what they cover) pairs, each union of `size` that covers `size + slack` at most."""
    most, spare = size + slack, len(sets) - size
    growing: list[tuple[int, int, int]] = []
    found = []
    for index, (mask, covered) in enumerate(sets):
        for count, members, cover in growing[:]:
            if (cover := cover | covered).bit_count() <= most:
                if count + 1 == size:
                    found.append((members | mask, cover))
                elif index - count <= spare:
                    growing.append((count + 1, members | mask, cover))
        if index <= spare:
            growing.append((1, mask, covered))
    return found
