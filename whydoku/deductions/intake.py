"""Let a puzzle in. One from a link is first tested, since its rules may have been read in part only."""

from __future__ import annotations

from whydoku.grid.formats import Entry, Options
from whydoku.grid.puzzle import Puzzle

_MOST_NAMED = 4


def admit(entry: Entry, options: Options) -> Puzzle:
    """The entry's puzzle, or a PuzzleError if it is unreadable or may not be what its setter meant."""
    puzzle = entry.puzzle()
    if entry.guessed and not options.ignore_unknown and (doubt := _refutation(puzzle)):
        from whydoku.grid.formats.links.interpret import not_understood

        advice = "--ignore-unknown goes on with the puzzle as it was read."
        raise entry.refusal(f"{doubt}{not_understood(entry.unread)}\n{advice}")
    return puzzle


def _refutation(puzzle: Puzzle) -> str | None:
    """What the link's own solution says against the reading."""
    from whydoku.grid.solution import broken_in, is_whole
    from whydoku.grid.view import view_of

    stored, view = puzzle.stored, view_of(puzzle.setup)
    broken = [
        f"the given in {term.cell}" for term, sign in puzzle.givens.items() if stored.get(term, sign) != sign
    ]
    if stored and is_whole(view, stored):
        broken += dict.fromkeys(
            clue.noun if clue.cells else f"the {clue.kind} rule" for clue in broken_in(view, stored)
        )
    if not broken:
        return None
    more = f" and {len(broken) - _MOST_NAMED} more" if len(broken) > _MOST_NAMED else ""
    return (
        f"the link's own solution contradicts {', '.join(broken[:_MOST_NAMED])}{more}, "
        "so some rule is not as it was read."
    )
