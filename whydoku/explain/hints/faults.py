"""What is wrong: the rule that a player's entries break, or the givens that leave a grid no solution."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.engine.trials.trial import quick_techniques
from whydoku.deductions.support.words import listed
from whydoku.grid import fog
from whydoku.grid.errors import abridged
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits, union
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

_MOST_SUSPECTS = 3
_MOST_NAMED = 6
_COUNTED = 8
"""Solutions are counted up to this many, to rank the givens that might go."""
_EFFORT = 20


def broken_rule(state: State, entries: Sequence[Facts]) -> Step | None:
    """A rule that some wrong entries break as they stand, with nothing worked out. A repeat comes first."""
    entered = union(entries)
    written = state.after(entered)
    techniques = sorted(quick_techniques(state, 1), key=lambda entry: entry.name != "broken-rule")
    for entry in techniques if entered else ():
        for step in entry.steps(written):
            if step.conclusions == CONTRADICTION and reason_for(step).premises & entered:
                return step
            if step.conclusions == CONTRADICTION and entry.name == "broken-rule":
                return None  # other techniques take for granted that every cell has something left
    return None


def mistyped(puzzle: Puzzle, state: State) -> tuple[str, list[str]]:
    """For a puzzle with no solution: what to check, and the visible givens most likely to be wrong.

    A set puzzle has one solution, so the likeliest is the given whose removal leaves the fewest, but some.
    """
    from whydoku import prover
    from whydoku.prover.cnf import TooHard

    whole = fog.look(puzzle, state.view.grid.whole)
    givens = fog.visible_givens(puzzle, whole)
    names, clashing = prover.conflict(whole, givens)
    shown = whole.carry(fog.visible_givens(puzzle, state.view), state.view)
    left: dict[Facts, int] = {}
    for fact in (1 << at for at in bits(clashing & shown)):
        try:
            if count := len(prover.solutions(State(whole).after(givens & ~fact), _COUNTED, _EFFORT)):
                left[fact] = count
        except TooHard:
            continue
    ranked = sorted(left, key=left.__getitem__)
    best = [fact for fact in ranked if left[fact] == left[ranked[0]]][:_MOST_SUSPECTS]
    suspects = [text for fact in best for text in whole.write(fact)]
    visible = [clue.noun for clue in state.view.setup.clues if clue.name in names]
    if suspects:
        where = listed(("the {1} in {0}".format(*text.split("=")) for text in suspects), "or")
        clues = f" Failing that, check {listed(abridged(visible, _MOST_NAMED))}." if visible else ""
        return f"The likeliest slip is {where}: without it there is a solution.{clues}", suspects
    parts = abridged([*visible, *whole.write(clashing & shown)], _MOST_NAMED)
    return f"Check {listed(parts)}." if parts else "The fault is under the fog.", []
