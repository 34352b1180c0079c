"""A setter's questions about a draft: what could go, what would finish it, and what logic misses."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import inf
from typing import Any

from whydoku import prover
from whydoku.deductions.engine.course import steps_from
from whydoku.deductions.engine.registry import Choice, all_techniques, choose
from whydoku.explain.trying import without
from whydoku.grid import clock, fog
from whydoku.grid.clue import Clue, in_order
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.solution import answer_of, broken_in, completed, is_whole, true_candidates
from whydoku.grid.state import State
from whydoku.grid.terms import Answer, digit
from whydoku.prover import census
from whydoku.prover.cnf import TooHard

_FEW = 6
"""Unasked, no more givens than this are suggested, and no search for them takes more than `_EFFORT`."""
_EFFORT = 3
_SAMPLE = 20
_CLUES_TRIED = 6
_CLUES_SUGGESTED = 3
_LOGIC_SECONDS = 0.8


def _start(puzzle: Puzzle) -> State:
    return fog.start(puzzle, puzzle.setup.grid.whole)


def redundant(puzzle: Puzzle, solution: int) -> Iterator[str]:
    """The clues and givens without any one of which a puzzle's only solution is still its only one.

    Each clue is really taken out, not switched off: a rule such as "all Xs are given" reads its absence.
    """
    view = _start(puzzle).view
    shown = {term: option for clue in puzzle.setup.clues for term, option in clue.givens.items()}
    givens = [view.fact(term, option) for term, option in puzzle.givens.items() if term not in shown]
    for clue in puzzle.setup.clues:
        with suppress(PuzzleError):  # the rules cannot do without it
            if clue.name and prover.solutions(_start(without(puzzle, clue))) == [solution]:
                yield clue.name
    for given in census.spare(_start(replace(puzzle, givens=shown)), givens, solution):
        yield from view.write(given)


def suggestions(puzzle: Puzzle, found: int, *, asked: bool) -> list[list[str]]:
    """Ways to leave one solution, the stored answer if it is one: some givens, and single clues."""
    start = _start(puzzle)
    view, stored = start.view, puzzle.stored
    if is_whole(view, stored) and not broken_in(view, stored):
        meant = true_candidates(view, stored) & view.plain_mask
        found = found if meant & ~start.possible else meant
    ways: list[list[str]] = []
    with suppress(TooHard):
        if givens := census.pinning(start, found, *((inf, inf) if asked else (_FEW, _EFFORT))):
            ways.append(view.write(view.true(sum(givens))))
            for name in islice(_deciding_clues(puzzle, start, found), _CLUES_SUGGESTED):
                ways.append([name])
    return ways


def _deciding_clues(puzzle: Puzzle, start: State, solution: int) -> Iterator[str]:
    """Two-cell clues, of the kinds that the puzzle has, that leave only this solution."""
    view, setup = start.view, puzzle.setup
    if not (view.digits and setup.clues):
        return
    others = [other for other in prover.solutions(start, _SAMPLE, _EFFORT) if other != solution]
    meant, *rivals = (completed(view, answer_of(view, true)) for true in (solution, *others))

    def keeps(answer: Answer, clue: Clue) -> bool:
        return all(form.holds(answer) for form in clue.forms(setup))

    promising = (
        (clue, name)
        for clue, name in _small_clues(puzzle, meant, view.cells_in(solution & ~others[0]))
        if not list(clue.notes(setup))
        and keeps(meant, clue)
        and not any(keeps(each, clue) for each in rivals)
    )
    for clue, name in islice(promising, _CLUES_TRIED):
        fuller = setup._replace(clues=in_order([*setup.clues, clue]))
        with suppress(PuzzleError):
            for rule in setup.in_force:
                rule.validate(fuller)
            if prover.solutions(_start(replace(puzzle, setup=fuller)), 2, _EFFORT) == [solution]:
                yield name


def _small_clues(puzzle: Puzzle, answer: Answer, cells: tuple[Any, ...]) -> Iterator[tuple[Clue, str]]:
    """What the puzzle's kinds make of one of these cells and a neighbour, clear of their other clues."""
    setup = puzzle.setup
    reader = Reader(setup.grid, setup.digits, setup.rules, setup.layers)
    sides = [(a, b) for a in cells for b in setup.grid.around[a] if a.row == b.row or a.column == b.column]
    seen: set[Clue] = set()
    for kind in dict.fromkeys(type(clue) for clue in setup.clues):
        taken = {cell for clue in setup.of_kind(kind) for cell in clue.cells}
        for a, b in (pair for pair in sides if not taken.intersection(pair)):
            total = answer[digit(a)] + answer[digit(b)]
            summed = {"cells": f"{a} {b}", "total": total}
            for entry in (f"{a} {b}", f"{b} {a}", summed):
                with suppress(PuzzleError):
                    if (clue := kind.read(entry, reader)) not in seen:
                        seen.add(clue)
                        yield clue, clue.name + f" with a total of {total}" * (entry is summed)


def by_logic(puzzle: Puzzle, viable: int, *, unique: bool) -> tuple[State, bool]:
    """How far the techniques get towards the true candidates, and whether they had the time to get there.

    A draft with several solutions gets the named techniques, briefly: the rest mostly search in vain.
    """
    state = _start(puzzle)
    trials = tuple(entry.name for entry in all_techniques() if entry.tier != "named")
    steps = steps_from(state, Choice() if unique else choose((), trials, False))
    try:
        with clock.limit(None if unique else _LOGIC_SECONDS):
            while state.possible & state.view.plain_mask & ~viable and (taken := next(steps, None)):
                state = taken[1]
    except clock.OutOfTime:
        return state, False
    return state, True
