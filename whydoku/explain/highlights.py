"""What a step's picture marks, by role."""

from __future__ import annotations

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Highlight, Step
from whydoku.grid.facts import CONTRADICTION


def highlights_of(step: Step) -> list[Highlight]:
    """The parts that its technique names, or else the pattern as one; then its clues and its target."""
    view, reason = step.state.view, reason_for(step)
    parts = list(reason.highlights) or [
        Highlight("pattern", sorted(set(reason.cells)) or view.cells_in(reason.premises))
    ]
    if reason.assume:
        parts.append(Highlight("assumption", view.cells_in(reason.assume), reason.assume))
    parts += [Highlight("clue", clue.cells) for clue in reason.clues]
    if step.conclusions != CONTRADICTION:
        parts.append(Highlight("target", view.cells_in(step.conclusions), step.conclusions))
    return [part for part in parts if part.cells]
