"""A time limit that long loops consult."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

_deadline: ContextVar[float] = ContextVar("deadline", default=inf)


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


def check() -> None:
    """Raise OutOfTime if the limit has passed."""
    if monotonic() > _deadline.get():
        raise OutOfTime
