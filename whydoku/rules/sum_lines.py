"""Sum lines, of which ten lines are the best known."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form, Scan
from whydoku.grid.geometry import Cells
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.lines import LinePiece, TwoWayLine
from whydoku.rules.common.partly_lit import sums_only_grow, worths
from whydoku.rules.common.walks import balance
from whydoku.rules.common.wordings import SUM_WORDS

_Cuts = frozenset[tuple[int | None, int]]
"""Each way of cutting the cells so far: the sum before the first cut, if any, and that since the last."""


class Segments(Scan):
    """Some cells can be cut into runs that each make a total.

    The first run may fall short unless the line `starts` there, and the last unless it `ends` there. If it is
    `closed`, the two are one run.
    """

    def __init__(
        self, cells: Cells, total: int, *, grows: bool, starts: bool, ends: bool, closed: bool = False
    ) -> None:
        self.cells, self.total, self.grows, self.starts, self.ends = cells, total, grows, starts, ends

        def advance(cuts: _Cuts, index: int, worth: int) -> _Cuts | None:
            more = {(head, run + worth) for head, run in cuts}
            for head, run in cuts if index else ():
                if head is None and not starts:
                    more.add((run * closed, worth))
                elif run == total:
                    more.add((head, worth))
            return frozenset(cut for cut in more if cut[1] <= total or not grows) or None

        def accepts(cuts: _Cuts) -> bool:
            if closed:
                return any((head or 0) + run == total for head, run in cuts)
            return not ends or any(run == total or (head is None and not starts) for head, run in cuts)

        says = f"splits into runs that each sum to {total}"
        super().__init__(map(value, cells), advance, says, start=frozenset({(None, 0)}), accepts=accepts)


def _stated_total(clause: str) -> int | None:
    found = re.search(r"\b(?:sum|add|total)\w*(?: up| to| of| exactly)* (\d+)", clause)
    return int(found[1]) if found else None


@dataclass(frozen=True)
class SumLine(TwoWayLine):
    total: int

    kind, key = "sum-line", "sum_lines"
    idea = Idea(
        "sum-line",
        2.6,
        "A sum line splits into runs that each make its total, so a candidate is false if no run through "
        "its cell can.",
    )
    example = ({"cells": "r1c1 r1c2 r1c3", "total": 5},)
    spelling = Spelling(
        "line",
        "sumline",
        Wording(
            r"\b(ten|10).lines?|^(?=.*\blines?\b)(?=.*(segment|group|string|section|\bruns?\b))"
            r".*\b(sum|add|total)\w*( up| to| of| exactly)* (\d+|ten)\b",
            f"{SUM_WORDS} ten divide split break broken segment group string section run contiguous overlap "
            "overlapping non consist up compose made even",
            unless=r"\bbox|region|at (least|most)|or (more|less)",
        ),
        colours=("grey",),
        number=Number("total", lambda size: 10, _stated_total),
        iss=("SumLine",),
    )

    def meaning(self, setup: Setup) -> str:
        return f"A sum line splits into runs of cells that each sum to {self.total}."

    def forms(self, setup: Setup) -> Iterator[Form]:
        cells, is_open = self.visits, not self.closed
        if len(cells) * worths(setup)[-1] < 2 * self.total:
            yield balance((), cells, f"is too short to split, so it sums to {self.total}", self.total)
        else:
            grows = sums_only_grow(setup)
            yield Segments(cells, self.total, grows=grows, starts=is_open, ends=is_open, closed=self.closed)

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#8f8f8f", 0.14, stripe=(10, 10))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        if sums_only_grow(setup):
            yield Segments(self.visits, self.total, grows=True, starts=piece.starts, ends=piece.ends)
