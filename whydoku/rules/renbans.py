"""Renban lines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.forms import Distinct, Form, Run
from whydoku.grid.geometry import Board, Grid, mask_of
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.lines import either_way
from whydoku.rules.common.partly_lit import Piece
from whydoku.rules.common.walks import one_walk, read_paths, touch
from whydoku.rules.sudoku import digits_are_values


@dataclass(frozen=True)
class Renban(Clue):
    """Only its set of cells matters, so its line may branch or close."""

    kind, key = "renban", "renbans"
    rule = "A purple line holds a run of consecutive values, in any order, with no repeats."
    idea = Idea(
        "renban",
        2.6,
        "A renban is one of a few runs of consecutive digits, so a candidate that fits none of them is "
        "false.",
    )
    spelling = Spelling(
        "branches",
        "renban",
        Wording(
            r"renban|^(?=.*consecutive).*(order|\bset|sequence|\brun\b|non.?repeat|\blines?\b)",
            "renban consecutive set non order form comprise sequence run arranged without make up group",
            unless=r"nabner|no two|(not|never) (be|contain|hold|have) cons|"
            r"^(?!.*renban).*(non.?consecutive|remainder|entrop|modul|\blow\b|1\W*4\W*7|\bsum)|"
            r"^(?!.*(renban|\bset\b|order)).*(differ(?!ent)|\bdots?\b|adjacent|neighbo)",
        ),
        colours=("purple", "pink"),
        sudoku_maker=(400,),
        iss=("Renban",),
    )

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        cells = tuple(dict.fromkeys(one_walk(read_paths(entry, reader))))
        branches = any(b not in reader.grid.around[a] for a, b in pairwise(cells))
        return cls(cells if branches else either_way(cells, reader))

    def forms(self, setup: Setup) -> Iterator[Form]:
        if digits_are_values(setup):
            yield Distinct(self.cells)
        yield Run(self.cells)

    def draw(self) -> Iterator[Shape]:
        paths = [[self.cells[0]]]
        for index, cell in enumerate(self.cells[1:], 1):
            earlier = self.cells[index - 1 :: -1]
            fork = next((c for c in earlier if touch(c, cell)), earlier[0])
            if fork != paths[-1][-1]:
                paths.append([fork])
            paths[-1].append(cell)
        for path in paths:
            yield Line(tuple(path), "#d98cf0", 0.2, stripe=(7, 8))

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        # Were it to skip cells, its lit part would not show which dark cell comes next.
        joined = all(any(touch(c, cell) for c in self.cells[:at]) for at, cell in enumerate(self.cells) if at)
        return _pieces(self, lit, grid) if joined and mask_of(self.cells) & ~lit else super().seen(lit, grid)


@dataclass(frozen=True)
class RenbanPiece(Piece):
    """Its cells are in reading order, as the line may branch."""

    strokes: tuple[Line, ...]

    kind, rule = Renban.kind, Renban.rule

    @property
    def noun(self) -> str:
        return f"the partly lit renban at {self.lit[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        if digits_are_values(setup):
            yield Distinct(self.cells)

    def draw(self) -> Iterator[Shape]:
        yield from self.strokes


def _pieces(renban: Renban, lit: Board, grid: Grid) -> Iterator[Clue]:
    """A piece for each set of strokes that meet in the light."""
    lines = [shape for shape in renban.draw() if isinstance(shape, Line)]
    strokes = sorted(
        line._replace(cells=tuple(sorted(pair))) for line in lines for pair in pairwise(line.cells)
    )
    left = mask_of(renban.cells) & lit
    while left:
        known, before = left & -left, 0
        while known != before:
            own = tuple(stroke for stroke in strokes if mask_of(stroke.cells) & known & lit)
            known, before = mask_of(cell for stroke in own for cell in stroke.cells), known
        yield RenbanPiece(grid.cells_of(known), grid.cells_of(known & ~lit), own)
        left &= ~known
