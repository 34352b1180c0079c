"""How long a person would take."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.step import Step
from whydoku.grid.state import State


def effort(start: State, steps: Sequence[Step]) -> int:
    """The predicted seconds for a solve by these steps."""
    return round(sum(4 * max(1, step.rating - 1) ** 1.5 for step in steps))
