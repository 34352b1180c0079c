"""What a step's picture marks, by role, as JSON data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.memory import Memory
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import Cell, Cells
from whydoku.grid.view import View, per_view


@per_view
def _names(view: View) -> Memory[Cells, list[str]]:
    """The names of the clues' cells, which step after step lists."""
    return Memory(1024, lambda cells: [cell.name for cell in cells])


def highlights_of(step: Step) -> list[dict[str, Any]]:
    """The parts that its technique names, or else the pattern as one; then its clues and its target."""
    view, reason = step.state.view, reason_for(step)
    parts: list[dict[str, Any]] = []

    def mark(role: str, cells: Sequence[Cell], facts: int = 0) -> None:
        if cells:
            names = [cell.name for cell in cells]
            parts.append({"role": role, "cells": names, "facts": view.write(facts) if facts else []})

    for part in reason.highlights:
        mark(*part)
    if not reason.highlights:
        mark("pattern", sorted({*reason.cells}) or view.cells_in(reason.premises))
    if reason.assume:
        mark("assumption", view.cells_in(reason.assume), reason.assume)
    named = _names(view)
    parts += [{"role": "clue", "cells": [*named[c.cells]], "facts": []} for c in reason.clues if c.cells]
    if step.conclusions != CONTRADICTION:
        mark("target", view.cells_in(step.conclusions), step.conclusions)
    return parts
