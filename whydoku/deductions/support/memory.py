"""Remembering results, within a bound."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from typing import TypeVar

from whydoku.grid.view import View, per_view

K = TypeVar("K")
V = TypeVar("V")


class Memory(dict[K, V]):
    """A table that works out what it lacks with `make`, and starts afresh once it holds `most` entries.

    A hit is a plain dictionary look-up, which matters in the hot loops that use it.
    """

    __slots__ = ("make", "most")

    def __init__(self, most: int, make: Callable[[K], V] | None = None) -> None:
        self.most, self.make = most, make

    def __missing__(self, key: K) -> V:
        if self.make is None:
            raise KeyError(key)
        return self.keep(key, self.make(key))

    def keep(self, key: K, found: V) -> V:
        """Remember a result that was worked out elsewhere, and hand it back."""
        if len(self) >= self.most:
            self.clear()
        self[key] = found
        return found


def kept_on_view(most: int) -> Callable[[Callable[[View, K], V]], Callable[[View, K], V]]:
    """Remember a function of a view and a key. `lru_cache` would keep the view alive, with all its tables."""

    def decorate(make: Callable[[View, K], V]) -> Callable[[View, K], V]:
        table = per_view(lambda view: Memory(most, partial(make, view)))
        return wraps(make)(lambda view, key: table(view)[key])

    return decorate
