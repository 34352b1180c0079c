"""Cutting a position down to what one step needs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from whydoku.deductions.engine.premises import reason_for, sources
from whydoku.deductions.engine.step import Step
from whydoku.explain.lessons.stock import Example
from whydoku.grid import fog
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cells, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.view import View, view_of

_SEARCHED = 60
_COSTLY = 5.5
"""From this rating on a step is dear to find again, and uses much of its grid anyway."""


def pared(example: Example, *, drawn_only: bool = False) -> Example | None:
    """The same step in the emptiest grid in which its technique still finds it.

    With `drawn_only` the grid knows nothing that a picture leaves out, such as values; None if that is too
    little.
    """
    step, view = example.step, example.step.state.view
    drawable = view.plain_mask | view.digit_mask << view.size if drawn_only else -1
    if step.technique.tier == "named" and step.rating < _COSTLY and not step.technique.unique:
        views = [*_views(example)]
        for facts in _knowledge(example):
            # Digits are not left standing in fog that has been put back.
            for bare in (each for each in views if facts != step.state.known or each.lit == view.lit):
                state = State(bare).after(bare.carry(facts & drawable, view))
                if found := _found_again(step, state):
                    return Example(example.puzzle, found)
    return None if reason_for(step).premises & ~drawable else example


def _views(example: Example) -> Iterator[View]:
    """The view without the rules and clues that the step does not cite, if that is safe; then as it is."""
    view, cited = example.step.state.view, reason_for(example.step).clues
    setup = view.setup
    if "fog" in setup.rules:
        yield fog.look(example.puzzle, view.lit & mask_of(_in_play(example.step)))
    # Under a layer the very lack of a clue may say something.
    elif not setup.layers:
        used = (rule for rule in setup.in_force if rule.name == "sudoku" or {*rule.clues(setup)} & {*cited})
        rules = tuple(used)
        names = tuple(rule.name for rule in rules if rule.name in setup.rules)
        clues = tuple(clue for clue in setup.clues if clue in cited)
        bare = view_of(setup._replace(rules=names, in_force=rules, clues=clues))
        if {*bare.clues} < {*view.clues}:
            yield bare
    yield view


def _in_play(step: Step) -> Cells:
    """The cells of a step's clues and premises."""
    view = step.state.view
    drawn = (cell for clue in reason_for(step).clues if clue in view.setup.clues for cell in clue.cells)
    return tuple({*drawn, *view.cells_in(sources(step))})


def _knowledge(example: Example) -> Iterator[Facts]:
    """What the step rests on; then all that is known of its cells; then all there is.

    A bare grid is no help if its cells would be crowded with pencil marks.
    """
    step, needed = example.step, sources(example.step)
    state, view = step.state, step.state.view
    if not view.digits:
        yield needed | fog.visible_givens(example.puzzle, view)
    elif step.technique.family != "classic":
        marked = view.cells_in(needed & view.digit_mask)
        if all(2 * len(state.digits(cell)) <= len(view.digits) + 1 for cell in marked):
            read, cells = view.in_cells(marked), _in_play(step)
            near = union(each.mask for each in view.variables_in(view.plain_mask) if each.cell in cells)
            needed |= state.known & read & view.digit_mask | view.true(state.placed & read)
            yield needed
            yield needed | state.known & near & ~view.digit_mask | view.true(state.placed & near)
    yield state.known


def _found_again(step: Step, state: State) -> Step | None:
    wanted = state.view.carry(step.conclusions, step.state.view)
    alike = (each for each in islice(step.technique.steps(state), _SEARCHED) if each.conclusions > 0)
    found = next((each for each in alike if each.conclusions & wanted), None)
    return found and found.narrowed(found.conclusions & wanted)
