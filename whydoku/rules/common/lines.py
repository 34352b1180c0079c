"""What clues drawn as lines share, and the stretches of them that show under fog."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any, ClassVar, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Board, Cells, Grid, mask_of
from whydoku.grid.shapes import Line, Shape
from whydoku.rules.common.partly_lit import Piece
from whydoku.rules.common.walks import one_walk, read_paths, touch


@dataclass(frozen=True)
class LineClue(Clue):
    """A clue drawn as a line, with its cells in order along it."""

    has_direction: ClassVar[bool] = False
    """Whether its two ends look different."""

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        return cls(reader.line(entry))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        """What a lit stretch requires, however the line goes on. `self` is a line on just those cells.

        A kind that defines this shows stretch by stretch under fog; any other only once it is wholly lit.
        """
        return ()

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        if not mask_of(self.cells) & ~lit:
            yield self
        elif type(self).stretch_forms is not LineClue.stretch_forms:
            yield from _stretches(self, lit)


def either_way(cells: Cells, reader: Reader) -> Cells:
    """A line that has no direction. Under fog the one that its file gives it must not show in the steps."""
    return min(cells, cells[::-1]) if "fog" in reader.rules else cells


@dataclass(frozen=True)
class FreeLine(LineClue):
    """A line that may skip cells, come back to one, close or branch. Its cells are as the pen visits them.

    If its spelling has a number, that is its one other field.
    """

    has_ends: ClassVar[bool] = False
    """Whether its ends are marked, so that it has them even if they meet."""

    @classmethod
    def on(cls, cells: Cells, number: Any, reader: Reader) -> Self:
        """One line, with its number as the file gives it."""
        cells = cells if cls.has_direction else either_way(cells, reader)
        return cls(cells, *(() if number is None else (reader.number(number, 1),)))

    @classmethod
    def walks(cls, entry: Any, reader: Reader) -> list[Cells]:
        """The lines that an entry's cells stand for: one from its first cell to each of its tips."""
        return read_paths(entry, reader)

    @classmethod
    def read_lines(cls, entry: Any, reader: Reader) -> Sequence[Clue]:
        """One entry of the list under `key`."""
        number = None
        if (carried := cls.spelling and cls.spelling.number) and carried.usual:
            table = entry if isinstance(entry, Mapping) else {"cells": entry}
            entry = reader.table(table, "cells", optional=[carried.field])["cells"]
            number = table.get(carried.field, carried.usual(reader.grid.width))
        return [cls.on(cells, number, reader) for cells in cls.walks(entry, reader)]

    @classmethod
    def read_all(cls, entries: Any, reader: Reader) -> Iterable[Any]:
        return [line for lines in reader.each(entries, lambda e: cls.read_lines(e, reader)) for line in lines]

    @property
    def closed(self) -> bool:
        """Whether it is a loop."""
        return not self.has_ends and len(self.cells) > 3 and self.cells[0] == self.cells[-1]

    @property
    def visits(self) -> Cells:
        """Its cells, less the one that closes a loop."""
        return self.cells[:-1] if self.closed else self.cells

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        dark = [index for index, cell in enumerate(self.cells) if not lit >> cell & 1]
        if not dark:
            yield self
        elif all(touch(a, b) for a, b in pairwise(self.cells)):
            # Had it skipped cells, its lit part would not show which dark cell comes next.
            cells = self.visits[dark[0] :] + self.cells[: dark[0] + 1] if self.closed else self.cells
            yield from _stretches(replace(self, cells=cells), lit)


@dataclass(frozen=True)
class TwoWayLine(FreeLine):
    """A line that means the same from both ends."""


@dataclass(frozen=True)
class WholeLine(TwoWayLine):
    """A line whose branches all belong to one clue."""

    @classmethod
    def walks(cls, entry: Any, reader: Reader) -> list[Cells]:
        return [one_walk(read_paths(entry, reader))]


@dataclass(frozen=True)
class LinePiece(Piece):
    """A lit stretch of a line. It runs the line's own way only if a lit end shows which way that is."""

    like: LineClue
    """A whole clue of its kind on just these cells."""

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.like.kind

    @property
    def idea(self) -> Idea | None:  # type: ignore[override]
        return self.like.idea

    @property
    def starts(self) -> bool:
        """Whether its first cell is seen to be an end of the line."""
        return self.cells[0] not in self.dark

    @property
    def ends(self) -> bool:
        """Whether its last cell is seen to be an end of the line."""
        return self.cells[-1] not in self.dark

    @property
    def noun(self) -> str:
        way = "from" if self.starts else "to" if self.ends else "through"
        return f"the partly lit {self.like.called} {way} {self.lit[-1 if self.ends else 0]}"

    def meaning(self, setup: Setup) -> str:
        return self.like.meaning(setup)

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield from self.like.stretch_forms(self, setup)

    def draw(self) -> Iterator[Shape]:
        for shape in self.like.draw():
            if isinstance(shape, Line):
                yield shape._replace(start=shape.start * self.starts, end=shape.end * self.ends)


def _stretches(line: LineClue, lit: Board) -> Iterator[Clue]:
    """A piece for each lit stretch of a line."""
    for shows, run in groupby(range(len(line.cells)), lambda index: lit >> line.cells[index] & 1):
        if shows:
            indexes = list(run)
            cells = line.cells[max(indexes[0] - 1, 0) : indexes[-1] + 2]
            dark = tuple(sorted({cell for cell in cells if not lit >> cell & 1}))
            if not line.has_direction or (cells[0] in dark and cells[-1] in dark):
                cells = min(cells, cells[::-1], key=lambda way: (way[0] in dark, way))
            yield LinePiece(cells, dark, replace(line, cells=cells))
