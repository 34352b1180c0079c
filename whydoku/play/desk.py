"""The protocol of docs/protocol.md: a JSON request in, JSON replies out, for server and worker alike."""

from __future__ import annotations

import io
import json
from base64 import b64decode
from collections.abc import Callable
from hashlib import sha256
from itertools import islice
from time import monotonic
from typing import Any, TypeVar

from whydoku import formats
from whydoku.deductions.engine.registry import Choice
from whydoku.deductions.support.memory import Memory
from whydoku.explain import catalogue
from whydoku.explain.document import printable
from whydoku.formats import Options
from whydoku.formats.decoding import lines_of_bytes
from whydoku.formats.entry import names
from whydoku.formats.positions import split_facts
from whydoku.grid import clock, fog
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.puzzle import Puzzle
from whydoku.play import coaching, scenes
from whydoku.play.scenes import Json
from whydoku.prover.intake import admit

T = TypeVar("T")

PROTOCOL = 1
LARGEST_REQUEST = 2_000_000
"""In bytes: room for the largest puzzle file that is read, in base64."""
_ASKS = ("examples", "open", "view", "hint", "check", "guide", "lesson")
_BEAT = 0.25
"""Seconds between reports of progress."""
_TYPES = {str: "text", list: "a list", dict: "a table", bool: "true or false", float: "a number"}


class Desk:
    """Answers requests. Each names its puzzle and the player's facts, so nothing need be kept between them.

    `served` is the puzzle that a request gets if it names none.
    """

    def __init__(self, served: Puzzle | None = None, choice: Choice | None = None) -> None:
        self.served, self.choice = served, choice or Choice()
        self._puzzles: Memory[str, tuple[Puzzle, list[str]]] = Memory(8)

    def answer(self, request: str | bytes, send: Callable[[str], None]) -> None:
        """Send reports of progress, then one result or one error. If `send` raises OSError, work stops."""
        beat = _Beat(send)
        try:
            asked = _parsed(request)
            with clock.watched(beat), clock.limit(_field(asked, "timeout", float, 0) or None):
                reply: Json = {"result": self._result(asked, beat.reached)}
        except _Gone:
            return
        except clock.OutOfTime:
            reply = {"error": "time ran out"}
        except PuzzleError as error:
            reply = {"error": str(error)}
        except Exception as error:
            reply = {"error": f"a fault in whydoku or a plug-in, {type(error).__name__}: {error}"}
        send(json.dumps(reply))

    def examples(self) -> Json:
        """What there is to choose from."""
        return {"protocol": PROTOCOL, "served": bool(self.served), "examples": catalogue.examples()}

    def _result(self, asked: Json, report: Callable[[float], None]) -> Json:
        ask = _field(asked, "ask", str, "")
        if ask not in _ASKS:
            raise unknown("ask", ask, _ASKS)
        if ask == "examples":
            return self.examples()
        if ask == "lesson":
            return coaching.lesson(_field(asked, "technique", str, ""))
        puzzle, notes = self._puzzle(_field(asked, "puzzle", dict, {}))
        if ask == "open":
            return opening(puzzle) | {"notes": notes}
        facts = split_facts(_field(asked, "know", list, []))
        if ask == "view":
            return coaching.view(puzzle, facts)
        if ask == "check":
            return coaching.check(puzzle, facts, self.choice)
        if ask == "guide":
            return coaching.guide(puzzle, facts, self.choice, report)
        return coaching.hint(puzzle, facts, self.choice, _field(asked, "why", str, "") or None)

    def _puzzle(self, source: Json) -> tuple[Puzzle, list[str]]:
        if not source:
            if self.served is None:
                raise PuzzleError("puzzle: none is being served, so give an example, a text or a file")
            return self.served, []
        key = json.dumps(source, sort_keys=True)
        return self._puzzles.get(key) or self._puzzles.keep(key, _read(source))


def opening(puzzle: Puzzle) -> Json:
    """All that a page needs to lay out a puzzle."""
    start, whole = fog.start(puzzle), fog.look(puzzle, puzzle.setup.grid.whole)
    grid, saved = puzzle.setup.grid, scenes.marks(whole, whole.read(puzzle.progress))["cells"]
    for cell, digits in puzzle.corner_marks.items():
        saved.setdefault(cell, {})["corner"] = list(digits)
    identity = json.dumps([puzzle.data, saved], sort_keys=True, default=str)
    return {
        "id": sha256(identity.encode()).hexdigest()[:16],
        "title": printable(puzzle.title),
        "author": printable(puzzle.author),
        "rulesText": printable(str(puzzle.data.get("rules_text", ""))),
        "size": [grid.height, grid.width],
        "digits": list(puzzle.setup.digits),
        "options": scenes.options(start),
        "saved": saved,
        "notes": [],
        "view": scenes.sight(puzzle, start) | {"solved": False},
    }


def _read(source: Json) -> tuple[Puzzle, list[str]]:
    rules, digits = names(_field(source, "rules", str, "")), _field(source, "digits", str, "")
    options = Options(rules, digits or None, _field(source, "ignoreUnknown", bool, False))
    if name := _field(source, "example", str, ""):
        bundled = formats.examples()
        if name not in bundled:
            raise unknown("example", name, bundled)
        entries = formats.read(bundled[name], options)
    else:
        # `read` takes one line for a path, an example or standard input. More than one is only ever text.
        entries = formats.read(_text(source).rstrip("\n") + "\n\n", options)
    first, *others = islice(entries, 2)
    notes = [*first.notes, *(["This holds several puzzles. The first is shown."] if others else [])]
    return admit(first, options), [printable(note) for note in notes]


def _text(source: Json) -> str:
    if "file" not in source:
        return _field(source, "text", str, "")
    encoded = _field(source, "file", str, "")
    try:
        content = b64decode(encoded, validate=True)
    except ValueError:
        raise PuzzleError("file: expected a file's contents in base64") from None
    return "".join(lines_of_bytes(io.BytesIO(content)))


def _parsed(request: str | bytes) -> Json:
    if len(request) > LARGEST_REQUEST:
        raise PuzzleError(f"the request is too large: the limit is {LARGEST_REQUEST:,} bytes")
    try:
        asked = json.loads(request)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"the request is not valid JSON: {error}") from None
    if not isinstance(asked, dict):
        raise PuzzleError('a request is a table, such as {"ask": "examples"}')
    return asked


def _field(table: Json, key: str, kind: type[T], default: T) -> T:
    found: Any = table.get(key)
    if found is None:
        return default
    found = float(found) if kind is float and type(found) is int else found
    if not isinstance(found, kind):
        raise PuzzleError(f"{key}: expected {_TYPES[kind]}")
    return found


class _Gone(BaseException):
    """Whoever asked has stopped listening. No technique may take this for an error of its own."""


class _Beat:
    """Reports on long work, which is also how a server learns that the page has pressed Stop."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self.send, self.start = send, monotonic()
        self.due = self.start + _BEAT
        self.done: float | None = None

    def reached(self, share: float) -> None:
        self.done = round(min(share, 1), 3)

    def __call__(self) -> None:
        if (now := monotonic()) > self.due:
            self.due = now + _BEAT
            try:
                self.send(
                    json.dumps({"progress": {"seconds": round(now - self.start, 1), "done": self.done}})
                )
            except OSError:
                raise _Gone from None
