"""How long a person would take: writing, searching for easy moves, and working out hard steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.step import Step
from whydoku.explain.grading.playout import Habits, searching
from whydoku.grid.geometry import highest_first
from whydoku.grid.state import State

_EASY = 2.5


class Work(NamedTuple):
    """What a solve takes, or the seconds that one unit of each takes."""

    writing: float
    """The digits, shades and dead cells to write in."""
    searching: float
    """See `playout`."""
    thinking: float
    """Over the steps that are not easy moves, how far each is rated above 2, and 1 at least."""


SECONDS = Work(writing=2.22, searching=0.607, thinking=22.9)
"""As benchmarks/fit_effort.py prints them."""
HABITS = Habits()


def _struck(step: Step) -> int:
    """The digit candidates that a step rules out, its placed digits' rivals among them."""
    view = step.state.view
    struck = step.conclusions
    for candidate in highest_first(step.conclusions >> view.size):
        struck |= view.conflicts[candidate]
    return struck & view.digit_mask


def _is_easy(step: Step) -> bool:
    return step.rating <= _EASY and bool(step.conclusions & moves(step.state.view))


def work(start: State, steps: Sequence[Step], written: int, habits: Habits = HABITS) -> Work:
    """The work of a solve by these steps, which make `written` moves. `start` has no fog."""
    if start.view.setup.clues:  # these are solved with pencil marks, among which a naked single stands out
        habits = habits._replace(naked=1, fuller_house=1)
    thinking = sum(max(1.0, step.rating - 2) for step in steps if not _is_easy(step))
    return Work(written, searching(start, [_struck(step) for step in steps], habits), thinking)


def seconds(done: Work) -> int:
    """The predicted time for some work."""
    return round(sum(amount * each for amount, each in zip(done, SECONDS, strict=True)))
