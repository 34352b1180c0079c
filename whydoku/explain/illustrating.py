"""The picture for a step, and for a passage."""

from __future__ import annotations

from whydoku.deductions.engine.course import after_all
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.explain.guide import Passage
from whydoku.explain.guide.weights import clues_of, is_plain, is_single
from whydoku.explain.picture import Picture, picture_of
from whydoku.explain.walkthrough import WrittenStep
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.grid.view import View


def _needs_marks(step: Step) -> bool:
    """Cross-hatching and routine shading are easier to see in a grid without pencil marks."""
    state, view = step.state, step.state.view
    thins = step.conclusions & (view.digit_mask if is_single(step) else view.digit_mask | ~view.all)
    if thins or not is_plain(step) or step.technique.name == "naked-single":
        return True
    in_sight = State(view).after(view.true(state.placed)).known
    return bool(reason_for(step).premises & view.digit_mask & ~in_sight)


def step_picture(puzzle: Puzzle, state: State, step: WrittenStep, earlier: View) -> Picture:
    """One step, with whatever the fog has given up since an earlier view marked as new."""
    return picture_of(state, step, marks=_needs_marks(step._found), puzzle=puzzle, since=earlier)


def passage_picture(puzzle: Puzzle, passage: Passage) -> Picture:
    """A passage's idea, with the marks as they were just before it; or, if it has none, all that it finds.

    What follows from an idea is left out, as it would cover the marks that the idea uses.
    """
    start, beats, key, earlier, ending = passage._scene
    steps = [beat.step for beat in beats]
    if ending:
        return picture_of(start, then=map(WrittenStep, steps), marks=False, puzzle=puzzle, since=earlier)
    named = [clue for step in steps for clue in clues_of(step)[0]]
    if key or len(beats) == 1:
        at = beats.index(key) if key else 0
        state, marks = after_all(start, steps[:at]), _needs_marks(steps[at])
        return picture_of(
            state, WrittenStep(steps[at]), marks=marks, puzzle=puzzle, since=earlier, named=named
        )
    marks = any(map(_needs_marks, steps))
    return picture_of(
        start, then=map(WrittenStep, steps), marks=marks, puzzle=puzzle, since=earlier, named=named
    )
