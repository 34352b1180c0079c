"""A time limit that long loops consult."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

_deadline: ContextVar[float] = ContextVar("deadline", default=inf)
_finishing: ContextVar[bool] = ContextVar("finishing", default=False)
_watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)


class OutOfTime(Exception):
    """The time limit has passed."""


@contextmanager
def limit(seconds: float | None) -> Iterator[None]:
    """Give the work inside so many seconds, or less if an outer limit ends sooner."""
    token = _deadline.set(min(_deadline.get(), inf if seconds is None else monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def finishing() -> Iterator[None]:
    """Let the work inside run to its end, however late. It should skip what it can once time `is_up`."""
    token = _finishing.set(True)
    try:
        yield
    finally:
        _finishing.reset(token)


@contextmanager
def watched(watcher: Callable[[], None]) -> Iterator[None]:
    """Call this at every `check` of the work inside, to report on it or, by raising, to end it."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def left() -> float:
    """The seconds until the limit: infinitely many, if there is none."""
    return _deadline.get() - monotonic()


def is_up() -> bool:
    """Whether the limit has passed."""
    return monotonic() > _deadline.get()


def check() -> None:
    """Raise OutOfTime if the limit has passed, unless the work is `finishing`."""
    if watcher := _watcher.get():
        watcher()
    if monotonic() > _deadline.get() and not _finishing.get():
        raise OutOfTime
