"""Checking a puzzle for its setter: how many solutions it has, and what is wrong with it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from whydoku import prover
from whydoku.deductions.support.words import listed
from whydoku.grid import clock, fog
from whydoku.grid.errors import abridged
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.solution import broken_in, is_whole
from whydoku.grid.state import State
from whydoku.grid.terms import Answer, Term
from whydoku.prover.lighting import dead_end

_MOST_NAMED = 8


@dataclass(frozen=True)
class Check:
    """What the exact solver says of a puzzle."""

    title: str
    status: str
    """`unique`, `several`, `none` or `timeout`."""
    solutions: list[dict[str, Any]] = field(default_factory=list)
    """Those found, two at most. Each has `digits`, `shading`, `dead` and `layers`, as a walkthrough does."""
    differences: list[str] = field(default_factory=list)
    """The cells in which the two differ, by digit or in a layer."""
    conflict: list[str] = field(default_factory=list)
    """With no solution: a few clues, by name, and givens, as facts, that cannot all hold."""
    finishable: bool | None = None
    """For a fog puzzle with one solution: whether it follows from what gets lit. Otherwise None."""
    disagreements: list[str] = field(default_factory=list)
    """Sentences on how the file's stored answer is wrong."""
    notes: list[str] = field(default_factory=list)
    """All of the above, as sentences."""
    _states: list[State] = field(default_factory=list, repr=False, compare=False)
    """The solutions, to draw."""
    _dead_end: State | None = field(default=None, repr=False, compare=False)
    """As far as a player can get, if the fog stops them."""

    def to_dict(self) -> dict[str, Any]:
        """The check as JSON data."""
        return {key: entry for key, entry in vars(self).items() if key[0] != "_" and entry is not None}


def check(puzzle: Puzzle, timeout: float | None = None) -> Check:
    """Count a puzzle's solutions, with every clue visible."""
    start = fog.start(puzzle, puzzle.setup.grid.whole)
    view, wrong = start.view, stored_faults(puzzle)
    with clock.limit(timeout):
        try:
            found = prover.solutions(start)
        except clock.OutOfTime:
            notes = ["Time ran out before the solutions were counted.", *wrong]
            return Check(puzzle.title, "timeout", disagreements=wrong, notes=notes)
        states = [State(view, view.plain_mask & ~mask).after(view.true(mask)) for mask in found]
        differences: list[str] = []
        conflict: list[str] = []
        finishable, stop = None, None
        if not found:
            conflict, notes = _conflict(puzzle, start)
        elif len(found) > 1:
            differences = [str(cell) for cell in view.cells_in(found[0] ^ found[1])]
            notes = [f"It has several solutions. Two of them differ in {_some(differences)}."]
        else:
            wrong += disagreement(puzzle, states[0].answer(), "the only solution")
            notes = ["It has exactly one solution."]
            if "fog" in puzzle.setup.rules:
                finishable, stop, note = _through_the_fog(puzzle, found[0])
                notes.append(note)
    status, pictures = ("none", "unique", "several")[len(found)], [state.pictures() for state in states]
    return Check(
        puzzle.title, status, pictures, differences, conflict, finishable, wrong, notes + wrong, states, stop
    )


def _conflict(puzzle: Puzzle, start: State) -> tuple[list[str], list[str]]:
    view = start.view
    with suppress(clock.OutOfTime):
        names, facts = prover.conflict(view, fog.visible_givens(puzzle, view))
        nouns, givens = {clue.name: clue.noun for clue in view.clues}, view.write(facts)
        parts = [nouns[name] for name in names]
        parts += [f"the given{'s' * (len(givens) > 1)} {listed(givens)}"] if givens else []
        if len(names) + len(givens) > 1:
            return names + givens, [f"It has no solution. These cannot all hold: {listed(parts)}."]
        cause = f"The rules cannot be kept with {parts[0]}" if parts else "Its rules cannot be kept"
        return names + givens, [f"It has no solution. {cause}."]
    return [], ["It has no solution. Time ran out before the cause was found."]


def _through_the_fog(puzzle: Puzzle, solution: int) -> tuple[bool | None, State | None, str]:
    try:
        stop = dead_end(puzzle, solution)
    except clock.OutOfTime:
        return None, None, "Time ran out before it was known whether the fog allows a finish."
    if stop is None:
        return True, None, "It can be finished from what gets lit."
    cells = len(stop.view.grid.cells)
    reached = f"{stop.placed.bit_count()} of {cells} digits known and {cells - stop.view.lit.bit_count()}"
    return False, stop, f"It cannot be finished from what gets lit: the way ends with {reached} cells dark."


def stored_faults(puzzle: Puzzle) -> list[str]:
    """Sentences on how a puzzle's stored answer goes against its givens and rules. Nothing is solved."""
    view = fog.look(puzzle, puzzle.setup.grid.whole)
    faults = disagreement(puzzle, puzzle.givens, "the givens")
    if is_whole(view, puzzle.stored) and (broken := broken_in(view, puzzle.stored)):
        faults.append(f"The stored answer breaks {_some(clue.noun for clue in broken)}.")
    return faults


def disagreement(puzzle: Puzzle, answer: Answer, source: str) -> list[str]:
    """A sentence on where the stored answer differs from another, if it does."""
    stored = puzzle.stored
    terms: Sequence[Term] = [term for term in stored if answer.get(term, stored[term]) != stored[term]]
    places = [f"{term.cell} (stored {stored[term]}, not {answer[term]})" for term in terms]
    return [f"The stored answer differs from {source} in {_some(places)}."] if places else []


def _some(items: Iterable[object]) -> str:
    return listed(abridged(items, _MOST_NAMED))
