"""What each command does with one puzzle. Imports are late, so that a command loads only its own part."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from whydoku.cli.batch import Outcome
from whydoku.cli.output import Pages, working
from whydoku.deductions.engine.registry import Choice
from whydoku.explain.document import Document
from whydoku.formats import Options, read
from whydoku.formats.decoding import lines_of_bytes
from whydoku.grid import clock
from whydoku.grid.entries import place
from whydoku.grid.errors import PuzzleError
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.cli.options import Trial

_LARGEST_POSITION = 1_000_000
_LARGEST_WALKTHROUGHS = 200_000_000


class _Result(Protocol):
    @property
    def status(self) -> str: ...

    def to_dict(self) -> dict[str, Any]: ...


class Wants(NamedTuple):
    """The forms in which a result is wanted."""

    data: bool
    document: bool
    progress: bool = True

    @classmethod
    def of(cls, pages: Pages, processes: int = 1) -> Wants:
        return cls(pages.as_json, bool(pages.path) or not pages.as_json, processes == 1)

    def outcome(self, result: _Result, hoped_for: set[str], document: Callable[[], Document]) -> Outcome:
        """A result that has been found is written out, even if that takes it past the limit."""
        with clock.finishing():
            data = result.to_dict() if self.data else None
            return Outcome(result.status in hoped_for, data, document() if self.document else None)


def read_text(path: str | Path, most: int) -> str:
    """A file's text, or standard input's for `-`, however it was encoded."""
    try:
        with place(str(path)), open(sys.stdin.fileno() if str(path) == "-" else path, "rb") as stream:
            lines, size = [], 0
            for line in lines_of_bytes(stream):
                if (size := size + len(line)) > most:
                    raise PuzzleError(f"too large: the limit is {most:,} characters")
                lines.append(line)
            return "".join(lines)
    except OSError as error:
        raise PuzzleError(f"{path}: cannot be read: {error.strerror}") from None


def position_text(state: str | None) -> str | None:
    """The text of a position, which is given itself or as a file."""
    if state is None or (
        not os.path.exists(state) and re.search(r"[=\n]|://|(?:[\d.+_*|,;-]\s*){16}", state)
    ):
        return state
    return read_text(state, _LARGEST_POSITION)


def saved_walkthroughs(path: Path) -> Iterator[Any]:
    """The walkthroughs in a file, one after another."""
    text, decoder, at = read_text(path, _LARGEST_WALKTHROUGHS), json.JSONDecoder(), 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        try:
            data, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise PuzzleError(f"{path}: not valid JSON: {error}") from None
        yield data


def solve(puzzle: Puzzle, wants: Wants, trial: Trial, choice: Choice, detail: str) -> Outcome:
    from whydoku.explain.solving import walk

    def document() -> Document:
        from whydoku.explain.outline import document_of

        return document_of(walkthrough, detail)

    with working("Solving", wants.progress) as report:
        walkthrough = walk(trial.of(puzzle), choice, progress=report, interruptible=True)
        outcome = wants.outcome(walkthrough, {"solved"}, document)
    warnings = walkthrough._disagreements if wants.data else ()  # a document has them in it
    return outcome._replace(notes=tuple(warnings), last=walkthrough._interrupted)


def hint(puzzle: Puzzle, wants: Wants, know: list[str], saved: str | None, **asked: Any) -> Outcome:
    from whydoku.explain.hints.hint import hint_for
    from whydoku.formats.positions import read_position, split_facts

    with place("--state"):
        facts = puzzle.progress if saved is None else read_position(saved, puzzle.setup)
    found = hint_for(puzzle, split_facts([*facts, *know]), **asked)

    def document() -> Document:
        from whydoku.explain.hints.report import hint_document

        return hint_document(found)

    return wants.outcome(found, {"hint", "done"}, document)


def grade(puzzle: Puzzle, wants: Wants, trial: Trial) -> Outcome:
    from whydoku.explain import grading, reports

    with working("Grading", wants.progress):
        found = grading.grade(trial.of(puzzle))
    return wants.outcome(found, {"solved"}, lambda: reports.grade_document(found))


def check(puzzle: Puzzle, wants: Wants, trial: Trial, **asked: Any) -> Outcome:
    from whydoku.explain import checking, reports

    with working("Checking", wants.progress):
        puzzle = trial.of(puzzle)
        found = checking.check(puzzle, asked=checking.Questions(**asked))
        # Drawing the candidates runs the techniques, which must still heed the clock.
        document = reports.check_document(found, puzzle) if wants.document else None
    sound = found.status == "unique" and found.finishable is not False and not found.disagreements
    return Outcome(sound, found.to_dict() if wants.data else None, document)


def audit(puzzle: Puzzle, wants: Wants, saved: Any) -> Outcome:
    """`saved` is a walkthrough's data, or the techniques with which to make the puzzle's own."""
    from whydoku.explain import auditing, reports

    with working("Auditing", wants.progress):
        if saved is None:
            raise PuzzleError("the file has no walkthrough for this puzzle")
        found = (auditing.audit_own if isinstance(saved, Choice) else auditing.audit)(puzzle, saved)
    return wants.outcome(found, {"proved"}, lambda: reports.audit_document(found))


def convert(puzzle: Puzzle, to: str) -> Outcome:
    from whydoku.explain.converting import converted

    if to == "picture":
        from whydoku.explain.booklet import blank_page

        return Outcome(True, document=blank_page(puzzle))
    return Outcome(True, {"text": converted(puzzle, to).rstrip("\n")})


def one_puzzle(source: str, options: Options) -> Puzzle:
    from whydoku.prover.intake import admit

    first, *others = islice(read(source, options), 2)
    if others:
        raise PuzzleError("--like: this holds several puzzles; give one")
    return admit(first, options)


def generate(ruleset: str, seed: int, to: str, **asked: Any) -> Outcome:
    from whydoku.explain import generating
    from whydoku.formats.building import build

    try:
        with working("Setting a puzzle"):
            data = generating.generate(ruleset, seed, **asked)
    except clock.OutOfTime as error:
        cause = str(error) or "no such puzzle was found in the time allowed"
        return Outcome(False, {"title": "", "status": "timeout"}, notes=(cause,))
    return convert(build(data), to)
