"""Lines that run into the dark, and the paths that an arrow can take there."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.forms import Distinct, Form, Scan
from whydoku.grid.geometry import Board, Cell, Cells, Grid, mask_of
from whydoku.grid.rules.lines import Arrow, BetweenLine, Renban, Thermometer, Whisper
from whydoku.grid.rules.pieces import GoesOn, Piece, sums_only_grow, worths
from whydoku.grid.rules.sudoku import digits_are_values
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.terms import Answer, value


@dataclass(frozen=True)
class LinePiece(Piece):
    """A lit stretch of a line. It runs the line's own way only if a lit end shows which way that is."""

    like: Clue
    """A whole clue of its kind on just these cells."""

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
        word = self.like.noun.rsplit(" ", 2)[0].removeprefix("the ")
        way = "from" if self.starts else "to" if self.ends else "through"
        return f"the partly lit {word} {way} {self.lit[-1 if self.ends else 0]}"

    def meaning(self, setup: Setup) -> str:
        return self.like.meaning(setup)

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield from ()

    def draw(self) -> Iterator[Shape]:
        for shape in self.like.draw():
            if isinstance(shape, Line):
                yield shape._replace(start=shape.start * self.starts, end=shape.end * self.ends)


@dataclass(frozen=True)
class ArrowPiece(LinePiece):
    kind = Arrow.kind

    def forms(self, setup: Setup) -> Iterator[Form]:
        if sums_only_grow(setup):
            yield ArrowGoesOn(self, setup)


@dataclass(frozen=True)
class ThermoPiece(LinePiece):
    kind = Thermometer.kind

    def forms(self, setup: Setup) -> Iterator[Form]:
        def advance(so_far: tuple[int, int], index: int, worth: int) -> tuple[int, int] | None:
            last, way = so_far
            step = (worth > last) - (worth < last)
            return (worth, 0) if not index else (worth, step) if step and way in (0, step) else None

        if self.starts or self.ends:
            yield from self.like.forms(setup)
        else:
            says = f"rises one way or the other between {self.cells[0]} and {self.cells[-1]}"
            yield Scan(map(value, self.cells), advance, says, start=(0, 0))


@dataclass(frozen=True)
class WhisperPiece(LinePiece):
    kind = Whisper.kind

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield from self.like.forms(setup)


@dataclass(frozen=True)
class BetweenPiece(LinePiece):
    kind = BetweenLine.kind

    def forms(self, setup: Setup) -> Iterator[Form]:
        inner, (least, *_, most) = self.cells[1:-1], worths(setup)

        def inside(_: object, index: int, worth: int) -> bool | None:
            return least < worth < most or None

        def one_side(so_far: tuple[int, int], index: int, worth: int) -> tuple[int, int] | None:
            circle, side = so_far
            here = (worth > circle) - (worth < circle)
            return (worth, 0) if not index else (circle, here) if here and side in (0, here) else None

        if inner:
            yield Scan(map(value, inner), inside, "needs room for a circle above it and one below")
        if inner and self.starts:
            says = f"keeps to one side of its circle as far as {self.cells[-1]}"
            yield Scan(map(value, self.cells), one_side, says, start=(0, 0))


@dataclass(frozen=True)
class PalindromePiece(LinePiece):
    """Its middle could be anywhere, so it pairs no cells."""

    kind = "palindrome"


def line_pieces(make: type[LinePiece], line: Clue, lit: Board, *, directed: bool) -> Iterator[Clue]:
    """A piece for each lit stretch of a line. If it is `directed`, its two ends look different."""
    for shows, run in groupby(range(len(line.cells)), lambda index: lit >> line.cells[index] & 1):
        if shows:
            indexes = list(run)
            cells = line.cells[max(indexes[0] - 1, 0) : indexes[-1] + 2]
            dark = tuple(sorted(cell for cell in cells if not lit >> cell & 1))
            if not directed or len(dark) == 2:
                cells = min(cells, cells[::-1], key=lambda way: (way[0] in dark, way))
            yield make(cells, dark, replace(line, cells=cells))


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


def renban_pieces(renban: Renban, lit: Board, grid: Grid) -> Iterator[Clue]:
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


class Route(NamedTuple):
    """An arrow's path so far, toward its tip."""

    cells: Cells
    circled: bool
    """Whether its first cell is the circle. Until then that cell is dark, and may or may not be."""
    tipped: bool
    directed: bool = True
    """If not, it may as well run the other way."""

    @property
    def ended(self) -> bool:
        """Whether it is a whole arrow."""
        return self.circled and self.tipped

    @property
    def size(self) -> int:
        """How many cells it has."""
        return len(self.cells)

    @property
    def shaft(self) -> Cells:
        """The cells that count toward the circle, wherever that is."""
        return self.cells[1:] if self.directed else self.cells[1:-1]


class ArrowGoesOn(GoesOn):
    """The piece is part of an arrow that visits no cell twice, and sums to its circle."""

    def __init__(self, piece: ArrowPiece, setup: Setup) -> None:
        self.piece, self.setup = piece, setup
        self.pieces = setup.of_kind(ArrowPiece)
        self.most = worths(setup)[-1]
        self.start = Route(piece.cells, piece.starts, piece.ends, piece.starts or piece.ends)

    def _moves(self, cell: Cell, *, forward: bool) -> Iterator[tuple[Cells, bool]]:
        """From a dark cell, a step in the dark or a stretch in the light; and whether that ends the line."""
        for other in self.setup.grid.around[cell]:
            if not self.setup.lit >> other & 1:
                yield (other,), False
        for piece in self.pieces:
            ways = [piece.cells if forward else piece.cells[::-1]]
            ways += [] if piece.starts or piece.ends else [ways[0][::-1]]
            yield from ((way[1:], way[-1] not in piece.dark) for way in ways if way[0] == cell)

    def onward(self, route: Route) -> Iterator[Route]:
        """What a path can do next. It is followed back to its circle first, then on to its tip."""
        cells, circled, tipped, directed = route
        if not directed:
            yield from (Route(way, False, False) for way in (cells, cells[::-1]))
            return
        yield Route(cells, True, circled or tipped)
        for more, last in self._moves(cells[-1 if circled else 0], forward=circled):
            if not set(more).intersection(cells):
                yield Route(cells + more, True, last) if circled else Route(more[::-1] + cells, last, tipped)

    def holds(self, answer: Answer) -> bool:
        def completes(route: Route) -> bool:
            circle = answer[value(route.cells[0])] if route.circled else self.most
            short = circle - sum(answer[value(cell)] for cell in route.shaft)
            return not short if route.ended else short >= 0 and any(map(completes, self.onward(route)))

        return completes(self.start)
