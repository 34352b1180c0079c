"""Let a puzzle in. One from a link is first tested, since its rules may have been read in part only."""

from __future__ import annotations

from whydoku.formats import Entry, Options
from whydoku.grid import clock, fog
from whydoku.grid.errors import abridged
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.solution import broken_in, is_whole
from whydoku.grid.state import State
from whydoku.grid.terms import Answer
from whydoku.grid.view import view_of

# A count that takes longer, or over a third of the time allowed, is given up.
# Solving still reports a puzzle with several solutions or none.
_COUNTING_SECONDS = 15
_MOST_NAMED = 4


def admit(entry: Entry, options: Options) -> Puzzle:
    """The entry's puzzle, or a PuzzleError if it is unreadable or may not be what its setter meant."""
    puzzle = entry.puzzle()
    if entry.guessed and not options.ignore_unknown and (doubt := _refuted(puzzle) or _miscounted(puzzle)):
        from whydoku.formats.links.interpret import not_understood

        lines = f"{doubt}{not_understood(entry.unread)}"
        if not entry.unread:
            lines += "\nIf the link leaves out a rule, add it with --rules."
        raise entry.refusal(f"{lines}\n--ignore-unknown goes on with the puzzle as it was read.")
    return puzzle


def _refuted(puzzle: Puzzle) -> str | None:
    """What the link's own solution says against the reading."""
    stored, view = puzzle.stored, view_of(puzzle.setup)
    broken = [f"the given in {cell}" for cell in _differences(puzzle.givens, stored)]
    if stored and is_whole(view, stored):
        broken += [clue.noun if clue.cells else f"the {clue.kind} rule" for clue in broken_in(view, stored)]
    if not broken:
        return None
    culprits = ", ".join(abridged(broken, _MOST_NAMED))
    return f"the link's own solution contradicts {culprits}, so some rule is not as it was read."


def _miscounted(puzzle: Puzzle) -> str | None:
    """A set puzzle has one solution, so a reading with any other number is probably not that puzzle."""
    try:
        with clock.limit(min(_COUNTING_SECONDS, clock.left() / 3)):
            answers = _two_solutions(puzzle)
    except clock.OutOfTime:
        return None
    if len(answers) > 1:
        return "as it was read, the puzzle has several solutions, so a rule is probably missing."
    if not answers:
        # Givens alone cannot have been misread, and solving will show where they clash.
        in_doubt = puzzle.setup.clues or puzzle.stored or puzzle.data.get("rules_text")
        doubt = "as it was read, the puzzle has no solution, so a rule is probably different."
        return doubt if in_doubt else None
    if cells := _differences(answers[0], puzzle.stored):
        differing = ", ".join(abridged(cells, _MOST_NAMED))
        return f"the link's own solution contradicts the reading in {differing}."
    return None


def _two_solutions(puzzle: Puzzle) -> list[Answer]:
    from whydoku import prover

    start = fog.start(puzzle, puzzle.setup.grid.whole)
    view = start.view
    found = prover.solutions(start, limit=2)
    return [State(view, view.plain_mask & ~true).after(view.true(true)).answer() for true in found]


def _differences(answer: Answer, stored: Answer) -> list[str]:
    return [str(term.cell) for term, option in answer.items() if stored.get(term, option) != option]
