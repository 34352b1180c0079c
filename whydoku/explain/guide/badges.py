"""The steps that stand out."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.step import Step
from whydoku.explain.guide.weights import is_plain
from whydoku.grid.facts import CONTRADICTION

_OPENING = 0.2
"""A puzzle is still shut while no more than this share of its digits, or else of its shades, is found."""
_EASY_START = 0.1
"""One that gives up more than this share to routine was never shut."""
_FOR_A_MOVE = 0.5
"""What it adds to an idea's claim to be the break-in if it finds a digit, and not only pencil marks."""


def badges(told: Sequence[tuple[int, Step]]) -> dict[str, int]:
    """The numbers of the break-in and the hardest step, given numbered steps in the order of telling.

    The break-in is the hardest idea of the opening, and of equals the first. Routine has neither.
    """
    sound = [(number, step) for number, step in told if step.conclusions != CONTRADICTION]
    ideas = [at for at, (_, step) in enumerate(sound) if not is_plain(step)]
    if not ideas:
        return {}
    found = [0]
    for _, step in sound:
        view = step.state.view
        found.append(
            found[-1] + len(view.cells_in(step.conclusions & (~view.all if view.digits else moves(view))))
        )

    def weight(at: int) -> float:
        return sound[at][1].rating + _FOR_A_MOVE * (found[at + 1] > found[at])

    marked = {"hardest step": sound[max(ideas, key=lambda at: sound[at][1].rating)][0]}
    if not found[-1] or found[ideas[0]] > _EASY_START * found[-1]:
        return marked
    opening = [at for at in ideas if found[at] <= _OPENING * found[-1]]
    return {"break-in": sound[max(opening, key=weight)][0]} | marked
