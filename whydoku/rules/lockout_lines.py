"""Lockout lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from whydoku.grid.cases import ByCases, Case
from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form, Scan
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import either
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.lines import LinePiece, TwoWayLine
from whydoku.rules.common.partly_lit import worths
from whydoku.rules.common.wordings import least_stated


class LockedOut(ByCases):
    """Two diamonds differ by at least a gap, and the other cells are above both or below both."""

    def __init__(self, diamonds: Cells, inner: Cells, gap: int) -> None:
        self.cells, self.gap = (*diamonds, *inner), gap

        def advance(ends: tuple[int, ...], index: int, worth: int) -> tuple[int, ...] | None:
            if index > 1:
                return None if ends[0] <= worth <= ends[1] else ends
            return None if index and abs(worth - ends[0]) < gap else tuple(sorted((*ends, worth)))

        says = f"has diamonds at least {gap} apart, and stays outside the range between them"
        super().__init__(map(value, self.cells), advance, says)

    def cases(self, every: frozenset[int]) -> Sequence[Case]:
        cases = []
        for a, b in permutations(sorted(every), 2):
            outside = {worth for worth in every if (worth - a) * (worth - b) > 0}
            if abs(a - b) >= self.gap and (outside or len(self.cells) == 2):
                cases.append(Case((min(a, b), max(a, b)), [{a}, {b}, *[outside] * (len(self.cells) - 2)]))
        return cases

    def words(self, cases: Sequence[Case], narrowed: Sequence[int]) -> str:
        ranges = sorted({case.name for case in cases})
        if len(ranges) < 6:
            return f"The range can then only be {either(f'{low}-{high}' for low, high in ranges)}."
        lows, highs = (either(sorted(set(ends))) for ends in zip(*ranges, strict=True))
        return f"The lower diamond is then {lows}, and the higher {highs}."


@dataclass(frozen=True)
class LockoutLine(TwoWayLine):
    """Its first and last cells are diamonds."""

    gap: int

    kind, key = "lockout-line", "lockout_lines"
    has_ends = True
    idea = Idea(
        "lockout-line",
        2.6,
        "The diamonds of a lockout line shut out a range of values, so a candidate on the line is false if "
        "every such range holds it.",
        spelt_out=True,
    )
    example = ("r1c1 r1c2 r1c3 r1c4",)
    spelling = Spelling(
        "line",
        "lockout",
        Wording(
            r"lock.?out|^(?=.*\bdiamonds?\b).*(between|outside|differ)",
            "lockout diamond end endpoint differ difference least outside range strictly equal greater "
            "higher lower less apart four inclusive set define nor neither connecting",
        ),
        number=Number("gap", lambda size: size // 2, least_stated),
        drawn=("line between diamonds",),
        iss=("Lockout",),
        sudoku_maker=(407,),
    )

    def meaning(self, setup: Setup) -> str:
        return (
            f"The diamonds at the ends of a line differ in value by at least {self.gap}, and each value on "
            "the line is above both or below both."
        )

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield LockedOut((self.cells[0], self.cells[-1]), self.cells[1:-1], self.gap)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#4f7fd9", 0.06, start="diamond", end="diamond")

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        def advance(ranges: frozenset[tuple[int, int]], index: int, worth: int) -> object:
            if piece.starts and not index:
                return frozenset(ends for ends in ranges if worth in ends) or None
            return frozenset((low, high) for low, high in ranges if not low <= worth <= high) or None

        every = worths(setup)
        # A wider range only shuts out more, so each diamond is tried with the nearest others that will do.
        above = {(low, min(far)) for low in every if (far := [w for w in every if w - low >= self.gap])}
        below = {(max(far), high) for high in every if (far := [w for w in every if high - w >= self.gap])}
        if cells := self.cells[not piece.starts : -1]:
            says = f"must stay outside the range between two diamonds at least {self.gap} apart"
            yield Scan(map(value, cells), advance, says, start=frozenset(above | below))
