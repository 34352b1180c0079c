"""The functions that `whydoku` exports. Each imports what it needs when first called."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from os import PathLike
from typing import TYPE_CHECKING, Any

from whydoku.deductions.engine.plugins import load_entry_points
from whydoku.deductions.engine.registry import Choice, choose
from whydoku.explain.solving import walk
from whydoku.explain.walkthrough import Walkthrough
from whydoku.formats import Entry, Options, read
from whydoku.formats.entry import names
from whydoku.grid import clock
from whydoku.grid.errors import PuzzleError
from whydoku.grid.puzzle import Puzzle
from whydoku.prover.intake import admit

if TYPE_CHECKING:
    from whydoku.explain.auditing import Audit
    from whydoku.explain.checking import Check
    from whydoku.explain.grading import Grade
    from whydoku.explain.hints.hint import Hint

Source = Puzzle | str | os.PathLike[str] | Mapping[str, Any]
Names = str | Iterable[str]


def _choice(only: Names, without: Names, assume_unique: bool) -> Choice:
    return choose(names(only), names(without), assume_unique)


def _tried(source: Source, know: Names, without_clues: Names) -> Puzzle:
    if not (know or without_clues):
        return load(source)
    from whydoku.explain.trying import tried

    return tried(load(source), know, without_clues)


def load_all(
    source: Source,
    *,
    rules: Names = (),
    digits: str | None = None,
    ignore_unknown: bool = False,
    with_rules: str | PathLike[str] | Mapping[str, Any] | None = None,
) -> Iterator[Puzzle]:
    """The puzzles of a collection, one at a time. The arguments are those of `load`."""
    load_entry_points()
    options = Options(names(rules), digits, ignore_unknown).adding(*filter(None, [with_rules]))
    if isinstance(source, Puzzle) and not (rules or digits or with_rules):
        yield source
    elif isinstance(source, Puzzle | Mapping):
        data = source.data if isinstance(source, Puzzle) else source
        if isinstance(source, Puzzle) and options.added:
            from whydoku.formats.added import with_added

            data = with_added(dict(data), options.added, source.unexplained)
        yield admit(Entry("", options.applied_to(dict(data))), options)
    else:
        for entry in read(source, options):
            yield admit(entry, options)


def load(
    source: Source,
    *,
    rules: Names = (),
    digits: str | None = None,
    ignore_unknown: bool = False,
    with_rules: str | PathLike[str] | Mapping[str, Any] | None = None,
) -> Puzzle:
    """One puzzle, from a path, a file's text or contents, a link, a one-line Sudoku or an example's name.

    `rules` adds rules and `digits` sets the range, for sources that cannot express them. `ignore_unknown`
    goes on past parts of a link that are not understood. `with_rules` is a file whose `own_rules` and
    `layers` are added. Raises PuzzleError, naming the place and the cause.
    """
    puzzles = load_all(
        source, rules=rules, digits=digits, ignore_unknown=ignore_unknown, with_rules=with_rules
    )
    first = next(puzzles)
    if next(puzzles, None) is not None:
        raise PuzzleError("this holds more than one puzzle; use load_all")
    return first


def solve(
    puzzle: Source,
    *,
    timeout: float | None = None,
    only: Names = (),
    without: Names = (),
    assume_unique: bool = False,
    know: Names = (),
    without_clues: Names = (),
) -> Walkthrough:
    """A step-by-step walkthrough. `only` and `without` choose techniques by name.

    `know` gives further facts, and `without_clues` leaves out clues or givens, such as "cage r1c1".
    """
    with clock.limit(timeout):
        return walk(_tried(puzzle, know, without_clues), _choice(only, without, assume_unique))


def hint(
    puzzle: Source | Position,
    know: Names | None = (),
    *,
    level: int = 4,
    all: bool = False,
    why: str | None = None,
    timeout: float | None = None,
    only: Names = (),
    without: Names = (),
    assume_unique: bool = False,
) -> Hint:
    """The easiest next move for a player who knows these facts, such as "r1c1=5 r1c2!=3".

    `level` 1 to 4 gives away more each time, `all` lists the other moves on offer, and `why` asks for the
    route to one cell or fact.
    """
    from whydoku.explain.hints.hint import hint_for
    from whydoku.formats.positions import split_facts

    with clock.limit(timeout):
        at = puzzle if isinstance(puzzle, Position) else Position(puzzle)
        facts = split_facts([*at.facts, *split_facts(know or ())])
        choice = _choice(only, without, assume_unique)
        return hint_for(at.puzzle, facts, choice, level=level, every=all, why=why, lit=at._lit)


def grade(
    puzzle: Source, *, timeout: float | None = None, know: Names = (), without_clues: Names = ()
) -> Grade:
    """How hard a puzzle is, and how long it takes."""
    from whydoku.explain import grading

    with clock.limit(timeout):
        return grading.grade(_tried(puzzle, know, without_clues))


def check(
    puzzle: Source,
    *,
    timeout: float | None = None,
    count: int | None = None,
    candidates: bool = False,
    redundant: bool = False,
    know: Names = (),
    without_clues: Names = (),
) -> Check:
    """Whether a puzzle has one solution, several or none.

    `count` counts them up to a number, `candidates` finds the digits that some solution has, and `redundant`
    finds the clues and givens that could each go.
    """
    from whydoku.explain import checking

    with clock.limit(timeout):
        asked = checking.Questions(count, candidates, redundant)
        return checking.check(_tried(puzzle, know, without_clues), asked=asked)


def audit(
    puzzle: Source,
    walkthrough: Walkthrough | Mapping[str, Any] | None = None,
    *,
    timeout: float | None = None,
) -> Audit:
    """Prove each step of a walkthrough, or of its JSON data; by default, of the puzzle's own."""
    from whydoku.explain import auditing

    with clock.limit(timeout):
        if walkthrough is None:
            return auditing.audit_own(load(puzzle), Choice())
        with clock.finishing():
            data = walkthrough.to_dict() if isinstance(walkthrough, Walkthrough) else walkthrough
        return auditing.audit(load(puzzle), data)


def generate(
    ruleset: str = "",
    seed: int = 1,
    *,
    like: Source | None = None,
    size: int | None = None,
    band: str | None = None,
    needs: str | None = None,
    timeout: float | None = 600,
) -> Puzzle:
    """A new puzzle, proved unique, with its answers in `data`. Raises TimeoutError if time runs out.

    In place of a ruleset, `like` is a puzzle whose rules it is to have.
    """
    from whydoku.explain import generating

    load_entry_points()
    try:
        model = None if like is None else load(like)
        return load(generating.generate(ruleset, seed, size, band, needs, timeout, like=model))
    except clock.OutOfTime as late:
        raise TimeoutError(str(late)) from None


def techniques() -> list[dict[str, Any]]:
    """Every technique, easiest first: its `name`, `family`, `tier`, `rating`, `assumes_unique` and `why`."""
    from whydoku.explain import catalogue

    load_entry_points()
    return catalogue.techniques()


def convert(puzzle: Source, to: str = "toml") -> str:
    """A puzzle's file as `toml` or `json`, or a link for `f-puzzles`, `sudokupad` or `puzz.link`."""
    from whydoku.explain.converting import converted

    return converted(load(puzzle), to)


class Position:
    """What a player has written in, for an app to keep between moves. `str()` of it is `know` for
    a new one. With no `know`, it is the position that was saved with the puzzle, if any."""

    def __init__(self, puzzle: Source, know: Names = ()) -> None:
        self.puzzle = load(puzzle)
        self._facts: list[str] = []
        self._lit = self.puzzle.lights
        if know := know or self.puzzle.progress:
            self.add(know)

    @classmethod
    def from_text(cls, puzzle: Source, text: str) -> Position:
        """From a grid of digits or of pencil marks, with optional shading and dead cells."""
        from whydoku.formats.positions import read_position

        loaded = load(puzzle)
        return cls(loaded, read_position(text, loaded.setup))

    @property
    def facts(self) -> list[str]:
        """The player's facts, right or wrong, in the order given."""
        return list(self._facts)

    @property
    def lit(self) -> list[str]:
        """The cells that are out of the fog."""
        return [str(cell) for cell in self.puzzle.setup.grid.cells_of(self._lit)]

    @property
    def candidates(self) -> dict[str, list[int]]:
        """For each cell, the digits that the visible givens and the player's facts leave, right or wrong."""
        from whydoku.grid import fog

        state = fog.start(self.puzzle, self._lit)
        for fact in self._facts:
            with suppress(PuzzleError):  # a note on a clue that is back in the dark
                state = state.after(max(state.view.read([fact]), 0))
        cells = [variable.cell for variable in state.view.digit_variables]
        return {str(c): state.digits(c) if (d := state.digit_at(c)) is None else [d] for c in cells}

    def add(self, facts: Names) -> None:
        """Write in some facts. If one cannot be read, PuzzleError is raised and nothing changes."""
        from whydoku.explain.hints.standing import lit_by
        from whydoku.formats.positions import split_facts

        together = split_facts([*self._facts, *split_facts(facts)])
        self._facts, self._lit = together, lit_by(self.puzzle, together, self._lit)

    def remove(self, facts: Names) -> None:
        """Rub out some facts. The fog that they alone lifted comes back."""
        from whydoku.formats.positions import split_facts

        gone = set(split_facts(facts))
        kept, self._facts, self._lit = [f for f in self._facts if f not in gone], [], self.puzzle.lights
        self.add(kept)

    def follow(self, hint: Hint) -> None:
        """Write in what a hint's steps conclude."""
        for step in hint.steps if hint.status == "hint" else ():
            self.add(step.conclusions)

    def hint(self, **options: Any) -> Hint:
        """`whydoku.hint` from here."""
        return hint(self, **options)

    def __str__(self) -> str:
        return " ".join(self._facts)
