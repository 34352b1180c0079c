"""Checking a puzzle for its setter: how many solutions it has, and what is wrong with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from whydoku import prover
from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.registry import Choice
from whydoku.deductions.support.words import listed
from whydoku.explain import drafts
from whydoku.explain.trying import reach, reach_note
from whydoku.grid import clock, fog
from whydoku.grid.errors import PuzzleError, abridged
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.solution import broken_in, is_whole
from whydoku.grid.state import State
from whydoku.grid.terms import Answer, Term
from whydoku.prover.census import Census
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
    """All of it, as sentences."""
    count: int | None = None
    """If asked for: the number of solutions, up to the limit given."""
    candidates: dict[str, list[Any]] | None = None
    """If asked for: for every cell, the digits that some solution has."""
    redundant: list[str] | None = None
    """If asked for: the clues, by name, and the givens, as facts, that could each go."""
    suggestions: list[list[str]] | None = None
    """With several solutions: lists of givens or clues, each of which would leave one."""
    bypass: dict[str, Any] | None = None
    """With clues left out: `settled` `of` the open cells; the hardest `technique`, `rating` and `band`."""
    _viable: int = field(default=0, repr=False, compare=False)
    """The `candidates`, as a mask."""
    _states: list[State] = field(default_factory=list, repr=False, compare=False)
    """The solutions, to draw."""
    _dead_end: State | None = field(default=None, repr=False, compare=False)
    """As far as a player can get, if the fog stops them."""

    def to_dict(self) -> dict[str, Any]:
        """The check as JSON data."""
        return {key: entry for key, entry in vars(self).items() if key[0] != "_" and entry is not None}


@dataclass(frozen=True)
class Questions:
    """What a setter asks, beyond whether there is one solution."""

    count: int | None = None
    candidates: bool = False
    redundant: bool = False


_NO_QUESTIONS = Questions()


def check(puzzle: Puzzle, timeout: float | None = None, asked: Questions = _NO_QUESTIONS) -> Check:
    """Count a puzzle's solutions, with every clue visible."""
    if asked.count is not None and asked.count < 1:
        raise PuzzleError(f"count: give a number from 1 up, not {asked.count}")
    with clock.finishing():
        start, wrong = fog.start(puzzle, puzzle.setup.grid.whole), stored_faults(puzzle)
    census, listing = Census(start), bool(asked.count or asked.candidates)
    with clock.limit(timeout):
        try:
            found = census.two() if listing else prover.solutions(start)
        except clock.OutOfTime:
            notes = ["Time ran out before the solutions were counted.", *wrong]
            return Check(puzzle.title, "timeout", disagreements=wrong, notes=notes)
        result = _described(puzzle, start, found, wrong)
        try:
            for note, fields in _answers(puzzle, census, found, asked):
                result = replace(result, notes=[*result.notes, note], **fields)
        except clock.OutOfTime as late:
            note = str(late) or "Time ran out before the rest was answered."
            return replace(result, status="timeout", notes=[*result.notes, note])
        if len(found) > 1 and (asked.redundant or not listing):
            with suppress(clock.OutOfTime):
                if ways := drafts.suggestions(puzzle, found[0], asked=asked.redundant):
                    note = f"To leave one solution, add {'; or '.join(map(listed, ways))}."
                    result = replace(result, suggestions=ways, notes=[*result.notes, note])
    return result


def _described(puzzle: Puzzle, start: State, found: list[int], wrong: list[str]) -> Check:
    view = start.view
    states = [State(view, view.plain_mask & ~mask).after(view.true(mask)) for mask in found]
    status, pictures = ("none", "unique", "several")[len(found)], [state.pictures() for state in states]
    result = Check(puzzle.title, status, pictures, disagreements=wrong, _states=states)
    if not found:
        conflict, notes = _conflict(puzzle, start)
        return replace(result, conflict=conflict, notes=notes + wrong)
    if len(found) > 1:
        differences = [str(cell) for cell in view.cells_in(found[0] ^ found[1])]
        note = f"It has several solutions. Two of them differ in {_some(differences)}."
        return replace(result, differences=differences, notes=[note, *wrong])
    wrong = wrong + disagreement(puzzle, states[0].answer(), "the only solution")
    return replace(result, disagreements=wrong, notes=["It has exactly one solution.", *wrong])


def _answers(
    puzzle: Puzzle, census: Census, found: list[int], asked: Questions
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each further answer, as a sentence and as fields of a `Check`."""
    view, several = census.state.view, len(found) > 1
    if len(found) == 1 and "fog" in puzzle.setup.rules:
        yield _through_the_fog(puzzle, found[0])
    if asked.count:
        try:
            count = census.count(asked.count)
        except clock.OutOfTime:
            raise clock.OutOfTime(f"Time ran out with {census.number:,} solutions counted.") from None
        yield f"Solutions: {count:,}{' or more' * (several and count == asked.count)}.", {"count": count}
    if asked.candidates:
        viable = census.viable()
        # A puzzle without digits has its shades for candidates.
        variables = view.digit_variables or view.variables_in(view.plain_mask)
        options = {str(variable.cell): variable.options(viable) for variable in variables}
        settled = sum(len(each) == 1 for each in options.values())
        note = f"Cells that are the same in every solution: {settled} of {len(options)}."
        yield note if found else "No cell has a candidate.", {"candidates": options, "_viable": viable}
    if asked.redundant and len(found) == 1:
        spare = list(drafts.redundant(puzzle, found[0]))
        note = (
            f"Any one of these could go: {'; '.join(spare)}." if spare else "Every clue and given is needed."
        )
        yield note, {"redundant": spare}
    elif asked.redundant:
        yield "Clues can be called redundant only once there is one solution.", {"redundant": []}
    if puzzle.left_out and found:
        course = Course(puzzle, Choice()).run()
        reached = reach(course.start, course.state, course.steps)
        if course.status == "timeout":
            raise clock.OutOfTime(f"{reach_note(puzzle, reached)} Then time ran out.")
        yield reach_note(puzzle, reached), {"bypass": reached}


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


def _through_the_fog(puzzle: Puzzle, solution: int) -> tuple[str, dict[str, Any]]:
    try:
        stop = dead_end(puzzle, solution)
    except clock.OutOfTime:
        raise clock.OutOfTime("Time ran out before it was known whether the fog allows a finish.") from None
    if stop is None:
        return "It can be finished from what gets lit.", {"finishable": True}
    cells = len(stop.view.grid.cells)
    reached = f"{stop.placed.bit_count()} of {cells} digits known and {cells - stop.view.lit.bit_count()}"
    note = f"It cannot be finished from what gets lit: the way ends with {reached} cells dark."
    return note, {"finishable": False, "_dead_end": stop}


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
