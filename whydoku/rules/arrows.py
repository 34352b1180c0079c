"""Arrows, and the paths that one can take through the dark."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from whydoku.grid.clue import Clue, Idea, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import Form, Sum
from whydoku.grid.geometry import Board, Cell, Cells, Grid
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.grid.terms import Answer, value
from whydoku.rules.common.lines import FreeLine, LinePiece
from whydoku.rules.common.partly_lit import GoesOn, sums_only_grow, worths
from whydoku.rules.common.walks import balance
from whydoku.rules.common.wordings import SUM_WORDS


@dataclass(frozen=True)
class Arrow(FreeLine):
    """The circle comes first."""

    kind, key = "arrow", "arrows"
    rule = "The values along an arrow sum to the value in its circle."
    idea = Idea(
        "arrow-sum",
        2.4,
        "An arrow sums to its circle, so a candidate is false if no choice for the other cells balances it.",
        family="sums",
    )
    has_direction = has_ends = True
    spelling = Spelling(
        "arrow",
        "arrow",
        Wording(
            r"\barrow|pfeil",
            f"arrow line circle bulb attached connected corresponding associated {SUM_WORDS} constitute base "
            "pill read left right top bottom down downward shaft path starting origin oval separately branch",
            unless=r"double.arrow",
        ),
        settled=True,
        sudoku_maker=(408,),
        iss=("Arrow", "PillArrow"),
    )

    @classmethod
    def read_lines(cls, entry: Any, reader: Reader) -> Sequence[Clue]:
        if isinstance(entry, Mapping):
            return [PillArrow.read(entry, reader)]
        return super().read_lines(entry, reader)

    @property
    def noun(self) -> str:
        return f"the arrow from {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield balance(self.cells[:1], self.cells[1:], "must sum to its circle")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#777777", 0.05, start="circle", end="tip")

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        # A piece is taken to visit no cell twice, so an arrow that does shows only as a whole.
        plain = len(set(self.cells)) == len(self.cells)
        return super().seen(lit, grid) if plain else Clue.seen(self, lit, grid)

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        if sums_only_grow(setup):
            yield ArrowGoesOn(piece, setup)


@dataclass(frozen=True)
class PillArrow(Clue):
    """An arrow from a number of several digits. The pill's cells come first, in reading order."""

    pill: int
    """How many cells the pill has."""

    kind, idea, short_noun = "pill-arrow", Arrow.idea, "the arrow"
    rule = "The values along an arrow from a pill sum to the number in the pill, read rightward or downward."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        table = reader.table(entry, "pill", "line")
        pill, line = tuple(sorted(reader.cells(table["pill"], 2))), reader.cells(table["line"])
        if set(pill) & set(line):
            raise PuzzleError(f"the line must start beside the pill at {pill[0]} and stay out of it")
        return cls(pill + line, len(pill))

    @property
    def noun(self) -> str:
        return f"the arrow from the pill at {self.cells[0]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        weights = [-(10**place) for place in range(self.pill)][::-1] + [1] * (len(self.cells) - self.pill)
        yield Sum(self.cells, 0, "must sum to the number in its pill", weights=weights)

    def draw(self) -> Iterator[Shape]:
        pill, line = self.cells[: self.pill], self.cells[self.pill :]
        start = min(
            pill, key=lambda cell: (cell.row - line[0].row) ** 2 + (cell.column - line[0].column) ** 2
        )
        yield Line((start, *line), "#777777", 0.05, end="tip")
        yield Line(pill, "#777777", 0.8)
        yield Line(pill, "#ffffff", 0.72)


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

    def __init__(self, piece: LinePiece, setup: Setup) -> None:
        self.piece, self.setup = piece, setup
        self.pieces = [other for other in setup.of_kind(LinePiece) if isinstance(other.like, Arrow)]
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
