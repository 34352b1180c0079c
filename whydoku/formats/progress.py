"""What a player had written in when a game was saved."""

from collections.abc import Iterable
from typing import Any

from whydoku.formats.entry import Entry

_NOTE = "it also holds a player's progress: `hint` and `play` go on from there, the rest from the givens"


class Progress:
    """Digits and centre marks become facts. Corner marks say where a digit may go, so they stay notes."""

    def __init__(self) -> None:
        self.facts: list[str] = []
        self._centre: dict[str, set[int]] = {}
        self._corner: dict[str, tuple[int, ...]] = {}
        self._unread: list[str] = []

    def cell(
        self, row: int, column: int, digit: Any = None, centre: Iterable[Any] = (), corner: Iterable[Any] = ()
    ) -> None:
        """Add one cell, counted from 0. A digit hides the marks under it."""
        name = f"r{row + 1}c{column + 1}"
        if digit not in (None, ""):
            self.facts += [f"{name}={number}" for number in self._numbers(name, [digit])]
            return
        if marks := self._numbers(name, centre):
            self._centre[name] = set(marks)
        if marks := self._numbers(name, corner):
            self._corner[name] = marks

    def _numbers(self, name: str, marks: Iterable[Any]) -> tuple[int, ...]:
        texts = [str(mark) for mark in marks]
        if all(text.isdecimal() and len(text) <= 2 for text in texts):
            return tuple(sorted(map(int, texts)))
        self._unread.append(name)
        return ()

    def onto(self, entry: Entry) -> Entry:
        """The entry of the puzzle that was being played, with this progress."""
        facts, size = list(self.facts), entry.data.get("size")
        if isinstance(size, int):
            first = 0 if str(entry.data.get("digits")).startswith("0") else 1
            for name, marks in self._centre.items():
                # Sites with no 0 key have the top digit stand for it.
                marks = marks | {0} if size in marks and not first else marks
                facts += [f"{name}!={digit}" for digit in range(first, first + size) if digit not in marks]
        notes = [_NOTE] if facts or self._corner else []
        if self._unread:
            notes.append(f"ignored what is not a digit in {', '.join(self._unread[:6])}")
        return entry._replace(
            progress=tuple(facts), corner_marks=tuple(self._corner.items()), notes=(*entry.notes, *notes)
        )


def in_fpuzzles(rows: list[list[dict[str, Any]]]) -> Progress:
    """An f-puzzles grid's. One that is full is the setter's solution, as SudokuPad takes it."""
    progress = Progress()
    if not all(cell.get("value") for cells in rows for cell in cells):
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                marks = [cell.get(f"{place}PencilMarks") for place in ("center", "corner")]
                if not cell.get("given"):
                    lists = (each if isinstance(each, list) else () for each in marks)
                    progress.cell(row, column, cell.get("value") or None, *lists)
    return progress
