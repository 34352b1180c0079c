"""Where a player stands: which of their facts are right, and what those have lit.

This is the one place where hints look at a solution, and only to tell right from wrong.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from whydoku.deductions.engine.course import steps_from
from whydoku.deductions.engine.registry import Choice
from whydoku.deductions.support.memory import Memory
from whydoku.grid import fog
from whydoku.grid.errors import PuzzleError
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, mask_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.solution import answer_of, broken_in, is_whole, true_candidates
from whydoku.grid.state import State
from whydoku.grid.view import View

_SINGLES = Choice(only=frozenset({"hidden-single", "naked-single"}))
_solutions: Memory[str, int] = Memory(64)
"""A solution of each recent puzzle, so that an app asking move after move pays for one."""
_insoluble: Memory[str, bool] = Memory(64)
_refuted: Memory[tuple[str, Facts], bool] = Memory(1024)
_EFFORT = 50
"""How hard to look for a solution just to see that there is one: some seconds, which few need."""


class Standing(NamedTuple):
    state: State
    """The player's right facts, under the fog that those leave."""
    mistakes: list[str]


def _agrees(view: View, facts: Facts, solution: int) -> bool:
    return not facts & solution and not facts >> view.size & ~solution


def _search(state: State, effort: float = inf) -> int | None:
    """A solution that has what a state knows, as its true candidates."""
    view = state.view
    if len(view.forms) == len(view.groups):  # singles are far quicker than loading the prover
        for _, after in islice(steps_from(state, _SINGLES), len(view.grid.cells)):
            if after.filled and after.placed == after.possible:
                return after.placed
    from whydoku import prover

    for plain in prover.solutions(state, 1, effort):
        return true_candidates(view, answer_of(view, plain))
    return None


def _key(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.data, sort_keys=True, default=str)


def is_insoluble(puzzle: Puzzle) -> bool:
    """Whether a puzzle is known to have no solution. Where there are clues beyond the givens, a search that
    would be long is given up."""
    from whydoku.prover.cnf import TooHard

    key = _key(puzzle)
    if key not in _insoluble:
        whole = fog.start(puzzle, puzzle.setup.grid.whole)
        try:
            solution = _known_solution(puzzle, whole, key) or _search(
                whole, _EFFORT if puzzle.setup.clues else inf
            )
        except TooHard:
            return _insoluble.keep(key, False)
        if solution:
            _solutions.keep(key, solution)
        _insoluble.keep(key, not solution)
    return _insoluble[key]


def _known_solution(puzzle: Puzzle, whole: State, key: str) -> int | None:
    view = whole.view
    if key not in _solutions and is_whole(view, puzzle.stored) and not broken_in(view, puzzle.stored):
        stored = true_candidates(view, puzzle.stored)
        return stored if _agrees(view, whole.known, stored) else None
    return _solutions.get(key)


def _wrong(puzzle: Puzzle, whole: State, claims: dict[str, Facts]) -> list[str]:
    """The claims that no solution has; or, if each is in some solution, those that spoil the ones before."""
    view, together = whole.view, 0
    for facts in claims.values():
        together |= facts
    if not together & ~whole.known:
        return []
    key = _key(puzzle)
    if known := [text for text, facts in claims.items() if (key, facts) in _refuted]:
        others = _wrong(puzzle, whole, {text: claims[text] for text in claims if text not in known})
        return [text for text in claims if text in known or text in others]
    solution = _known_solution(puzzle, whole, key)
    if solution is None or not _agrees(view, together, solution):
        fitting = _search(whole.after(together))
        solution = fitting or solution or _search(whole)
    if solution is None:
        _insoluble.keep(key, True)
        return []  # the puzzle is at fault, not the player
    _solutions.keep(key, solution)
    doubted = [text for text, facts in claims.items() if not _agrees(view, facts, solution)]
    wrong = [text for text in doubted if _search(whole.after(claims[text])) is None]
    for text in wrong:
        _refuted.keep((key, claims[text]), True)
    if wrong == doubted:
        return wrong
    for text, facts in claims.items():
        if text not in wrong:
            if _search(whole.after(facts)) is None:
                wrong.append(text)
            else:
                whole = whole.after(facts)
    return [text for text in claims if text in wrong]


def _claims(view: View, facts: Sequence[str]) -> dict[str, Facts]:
    claims = {}
    for text in facts:
        try:
            claims[text] = view.read([text])
        except PuzzleError:
            # A note on a clue that was only partly lit has no meaning now, and can be worked out again.
            if "(" not in text or "fog" not in view.setup.rules:
                raise
        if text == "contradiction":
            raise PuzzleError("'contradiction' is not something that a player can know")
    return claims


def standing(puzzle: Puzzle, facts: Sequence[str], lit: Board = 0) -> Standing:
    """Judge a player's facts. `lit` is what they are known to have lit already."""
    grid = puzzle.setup.grid
    whole = fog.start(puzzle, grid.whole)
    claims = _claims(whole.view, facts)
    mistakes = _wrong(puzzle, whole, claims)
    right = 0
    for text, claim in claims.items():
        right |= 0 if text in mistakes else claim
    lit |= puzzle.lights
    if lit != grid.whole:
        entered = whole.view.cells_in(right & ~whole.view.all)
        lit |= fog.lit_by(puzzle, mask_of(entered))
    state = fog.start(puzzle, lit)
    # Calling a note on a clue in the dark a mistake would tell of that clue.
    mistakes = [text for text in mistakes if state.view.carry(claims[text], whole.view)]
    return Standing(state.after(state.view.carry(right, whole.view)), mistakes)


def lit_by(puzzle: Puzzle, facts: Sequence[str], lit: Board) -> Board:
    """What is lit once a player knows these facts. Raises PuzzleError if one of them cannot be read."""
    whole = puzzle.setup.grid.whole
    if lit == whole:
        _claims(fog.look(puzzle, whole), facts)
        return whole
    return standing(puzzle, facts, lit).state.view.lit
