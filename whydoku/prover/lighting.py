"""Whether a fog puzzle can be finished by a player who misses nothing in the light."""

from __future__ import annotations

from math import inf

from whydoku.grid import fog
from whydoku.grid.forms import Form
from whydoku.grid.geometry import bits
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.prover.cnf import TooHard
from whydoku.prover.search import formula_at, solutions
from whydoku.rules.common.partly_lit import GoesOn

_EFFORTS = (1, 30, inf)


def dead_end(puzzle: Puzzle, solution: int) -> State | None:
    """Where the fog stops every player of a puzzle with this one solution, or None if it does not."""
    state = fog.start(puzzle)
    while state.view.lit != state.view.grid.whole:
        view = state.view
        # How clues go on in the dark is dear to encode, and most rounds can do without it.
        digits = _forced_digits(state, solution, (GoesOn,)) or _forced_digits(state, solution, ())
        forced = digits << view.size
        if not forced:
            # Givens light nothing, so some fog may outlast the digits.
            filled = state.placed == solution & view.digit_mask
            return None if filled and len(solutions(state)) == 1 else state
        state = fog.lift(puzzle, state.after(forced), fog.lights_of(state, forced))
    return None


def _forced_digits(state: State, solution: int, without: tuple[type[Form], ...]) -> int:
    """Some digits that the visible clues force; none only if there are none."""
    formula, view = formula_at(state, without), state.view
    doubtful, forced = solution & view.digit_mask & ~state.placed, 0
    # A hard proof can wait while an easy one lifts more fog.
    for effort in _EFFORTS:
        for candidate in bits(doubtful):
            if not doubtful >> candidate & 1:
                continue
            literal = formula.literals[candidate]
            try:
                model = formula.solve([-literal], effort)
            except TooHard:
                continue
            if model:
                doubtful &= formula.plain(model)
            else:
                forced |= 1 << candidate
                formula.add(literal)
        if forced:
            break
    return forced
