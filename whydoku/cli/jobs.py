"""What each command does with one puzzle. Imports are late, so that a command loads only its own part."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from whydoku.cli.batch import Outcome
from whydoku.cli.output import Pages, working
from whydoku.deductions.engine.registry import Choice
from whydoku.explain.document import Document
from whydoku.formats.decoding import lines_of_bytes
from whydoku.grid import clock
from whydoku.grid.entries import place
from whydoku.grid.errors import PuzzleError
from whydoku.grid.puzzle import Puzzle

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
    def of(cls, pages: Pages) -> Wants:
        return cls(pages.as_json, bool(pages.path) or not pages.as_json)

    def outcome(self, result: _Result, hoped_for: set[str], document: Callable[[], Document]) -> Outcome:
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


def position_text(path: Path | None) -> str | None:
    return None if path is None else read_text(path, _LARGEST_POSITION)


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


def solve(puzzle: Puzzle, wants: Wants, choice: Choice, detail: str) -> Outcome:
    from whydoku.explain.solving import walk

    def document() -> Document:
        from whydoku.explain.outline import document_of

        return document_of(walkthrough, detail)

    with working("Solving", wants.progress) as report:
        walkthrough = walk(puzzle, choice, progress=report, interruptible=True)
        outcome = wants.outcome(walkthrough, {"solved"}, document)
    warnings = walkthrough._disagreements if wants.data else ()  # a document has them in it
    return outcome._replace(notes=tuple(warnings), last=walkthrough._interrupted)


def hint(puzzle: Puzzle, wants: Wants, know: list[str], saved: str | None, **asked: Any) -> Outcome:
    from whydoku.explain.hints.hint import hint_for
    from whydoku.explain.hints.report import hint_document
    from whydoku.formats.positions import read_position, split_facts

    with place("--state"):
        facts = [] if saved is None else read_position(saved, puzzle.setup)
    found = hint_for(puzzle, split_facts([*facts, *know]), **asked)
    return wants.outcome(found, {"hint", "done"}, lambda: hint_document(found))


def grade(puzzle: Puzzle, wants: Wants) -> Outcome:
    from whydoku.explain import grading, reports

    with working("Grading", wants.progress):
        found = grading.grade(puzzle)
    return wants.outcome(found, {"solved"}, lambda: reports.grade_document(found))


def check(puzzle: Puzzle, wants: Wants) -> Outcome:
    from whydoku.explain import checking, reports

    with working("Checking", wants.progress):
        found = checking.check(puzzle)
    faulty = found.finishable is False or found.disagreements
    return wants.outcome(
        found, set() if faulty else {"unique"}, lambda: reports.check_document(found, puzzle)
    )


def audit(puzzle: Puzzle, wants: Wants, saved: Iterator[Any] | None, choice: Choice) -> Outcome:
    from whydoku.explain import auditing, reports
    from whydoku.explain.solving import walk

    with working("Auditing", wants.progress):
        data = walk(puzzle, choice).to_dict() if saved is None else next(saved, None)
        if data is None:
            raise PuzzleError("the file has no walkthrough for this puzzle")
        found = auditing.audit(puzzle, data)
    return wants.outcome(found, {"proved"}, lambda: reports.audit_document(found))


def convert(puzzle: Puzzle, to: str) -> Outcome:
    from whydoku.formats import to_link, to_toml

    data = {"format": 1, **puzzle.data}
    if to == "json":
        return Outcome(True, data)
    return Outcome(True, {"text": to_toml(data).rstrip("\n") if to == "toml" else to_link(data, to)})


def generate(ruleset: str, seed: int, to: str, **asked: Any) -> Iterator[Outcome]:
    from whydoku.explain import generating
    from whydoku.formats.building import build

    try:
        with working("Setting a puzzle"):
            data = generating.generate(ruleset, seed, **asked)
    except clock.OutOfTime as error:
        cause = str(error) or "no such puzzle was found in the time allowed"
        yield Outcome(False, {"title": "", "status": "timeout"}, notes=(cause,))
    else:
        yield convert(build(data), to)
