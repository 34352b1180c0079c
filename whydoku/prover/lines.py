"""A saved walkthrough's steps, checked for shape before any is judged."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from whydoku.grid.entries import as_text, place, shown
from whydoku.grid.errors import PuzzleError

FORMAT = 1
DEEPEST = 100
LARGEST = 10**9


class WrittenTally(NamedTuple):
    """A `Tally`, with its terms as text."""

    counted: tuple[int, ...]
    shares: tuple[tuple[dict[str, int], int], ...]


class Line(NamedTuple):
    """One step or substep, as it was written."""

    technique: str
    text: str
    conclusions: tuple[str, ...]
    premises: tuple[str, ...]
    clues: tuple[str, ...]
    assume: tuple[str, ...]
    lit: tuple[str, ...] | None
    substeps: tuple[Line, ...]
    tallies: tuple[WrittenTally, ...] = ()


def read_walkthrough(data: Any) -> list[Line]:
    """The steps of a walkthrough's JSON data."""
    if not isinstance(data, Mapping) or "steps" not in data:
        raise PuzzleError("not a walkthrough: expected an object with 'steps', as `solve --json` prints")
    if data.get("format", FORMAT) != FORMAT:
        raise PuzzleError(
            f"format: this version of whydoku reads format {FORMAT}, not {shown(data['format'])}"
        )
    return list(_lines(data["steps"], "steps", 0))


def _lines(entries: Any, key: str, depth: int) -> tuple[Line, ...]:
    if not isinstance(entries, list | tuple):
        raise PuzzleError(f"{key}: expected a list, not {shown(entries)}")
    lines = []
    for index, entry in enumerate(entries):
        with place(f"{key}[{index}]"):
            lines.append(read_line(entry, depth))
    return tuple(lines)


def read_line(entry: Any, depth: int = 0) -> Line:
    """One step's JSON data."""
    if not isinstance(entry, Mapping):
        raise PuzzleError(f"expected a step, not {shown(entry)}")
    if "conclusions" not in entry:
        raise PuzzleError("'conclusions' is missing")
    if depth > DEEPEST:
        raise PuzzleError(f"substeps are nested more than {DEEPEST} deep")

    def text(key: str) -> str:
        with place(key):
            return as_text(entry.get(key, ""))

    def texts(key: str) -> tuple[str, ...]:
        listed = () if entry.get(key) is None else entry[key]
        with place(key):
            if not isinstance(listed, list | tuple):
                raise PuzzleError(f"expected a list, not {shown(listed)}")
            return tuple(as_text(item).strip().lower() for item in listed)

    return Line(
        technique=text("technique"),
        text=text("text"),
        conclusions=texts("conclusions"),
        premises=texts("premises"),
        clues=texts("clues"),
        assume=texts("assume"),
        lit=texts("lit") if "lit" in entry else None,
        substeps=_lines(entry.get("substeps") or (), "substeps", depth + 1),
        tallies=_tallies(entry.get("tallies") or []),
    )


def _tallies(entries: Any) -> tuple[WrittenTally, ...]:
    def whole(number: Any) -> int:
        if type(number) is not int or abs(number) > LARGEST:
            raise PuzzleError(f"tallies: expected a whole number within {LARGEST} of 0, not {shown(number)}")
        return number

    def share(entry: Any) -> tuple[dict[str, int], int]:
        return {name: whole(times) for name, times in entry["times"].items()}, whole(entry["least"])

    try:
        return tuple(
            WrittenTally(tuple(map(whole, tally["counted"])), tuple(map(share, tally["shares"])))
            for tally in entries
        )
    except (TypeError, KeyError, AttributeError):
        raise PuzzleError(
            "tallies: expected a list, each with 'counted' and 'shares', and each share '"
            "with 'times' and 'least'"
        ) from None
