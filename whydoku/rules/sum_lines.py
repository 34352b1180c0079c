"""Sum lines, of which ten lines are the best known."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Cell, Cells
from whydoku.grid.lists import either, listed
from whydoku.grid.reasoned import Point, ReasonedScan, Standing
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.lines import LinePiece, TwoWayLine
from whydoku.rules.common.partly_lit import sums_only_grow, worths
from whydoku.rules.common.walks import balance
from whydoku.rules.common.wordings import SUM_WORDS

_Cuts = frozenset[tuple[int | None, int]]
"""Each way of cutting the cells so far: the sum before the first cut, if any, and that since the last."""
_MOST_LOST = 3


class Segments(ReasonedScan):
    """Some cells can be cut into runs that each make a total.

    The first run may fall short unless the line `starts` there, and the last unless it `ends` there. If it is
    `closed`, the two are one run.
    """

    def __init__(
        self, cells: Cells, total: int, *, grows: bool, starts: bool, ends: bool, closed: bool = False
    ) -> None:
        self.cells, self.total, self.grows, self.starts, self.ends = cells, total, grows, starts, ends

        @lru_cache(maxsize=4096)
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
                return any((head or 0) + run == total or head == run == total for head, run in cuts)
            return not ends or any(run == total or (head is None and not starts) for head, run in cuts)

        says = f"splits into runs that each sum to {total}"
        super().__init__(map(value, cells), advance, says, start=frozenset({(None, 0)}), accepts=accepts)

    def points(self, standing: Standing) -> Iterator[Point]:
        if min(standing.every) < 1:
            return
        along = list(range(len(self.cells)))
        for order in (along,) * self.starts + (along[::-1],) * self.ends:
            yield from self._from_an_end(standing, order)
        for at in along[1:-1] if max(standing.every) < self.total else ():
            least = min(standing.left[at - 1] | standing.left[at + 1])
            words = f"{self.cells[at]} cannot make {self.total} alone, so it shares a run with a neighbour."
            yield Point({at: {n for n in standing.every if n + least <= self.total}}, words, harder=0.1)

    def _from_an_end(self, standing: Standing, order: list[int]) -> Iterator[Point]:
        """Run after run, for as long as each has only one place where it can stop."""
        passed: list[str] = []
        while order:
            made = [frozenset({0})]
            for at in order:
                made.append(
                    frozenset(s + n for s in made[-1] for n in standing.left[at] if s + n <= self.total)
                )
                if min(made[-1], default=self.total) == self.total:
                    break
            stops = [size for size, some in enumerate(made) if self.total in some]
            if not stops or (not (self.starts and self.ends) and len(made) > len(order)):
                return
            follows: dict[int, set[int]] = {at: set() for at in order[: stops[0]]}
            wanted = {self.total}
            for size in range(stops[-1], 0, -1):
                at = order[size - 1]
                fits = {n for n in standing.left[at] if any(s + n in wanted for s in made[size - 1])}
                wanted = {goal - n for goal in wanted for n in fits} | {self.total}
                follows |= {at: fits} if at in follows else {}
            first, lasts = self.cells[order[0]], either(self.cells[order[size - 1]] for size in stops)
            before = f"Counted from the end of the line, runs can only stop at {listed(passed)}. " * bool(
                passed
            )
            words = f"{before}The run from {first} can only make {self.total} by stopping at {lasts}."
            yield Point(follows, words + self._shortfalls(standing, follows), harder=0.1)
            if len(stops) > 1:
                return
            passed.append(lasts)
            order = order[stops[0] :]

    def _shortfalls(self, standing: Standing, kept: dict[int, set[int]]) -> str:
        """What the numbers that a run's first cells lose would leave to the rest of it, if they are few."""
        alike: dict[tuple[int, ...], list[Cell]] = {}
        for at, some in kept.items():
            if lost := tuple(n for n in sorted(standing.left[at] - some) if n < self.total):
                alike.setdefault(lost, []).append(self.cells[at])
        if len(kept) < 2 or not 0 < sum(map(len, alike)) <= _MOST_LOST:
            return ""
        return "".join(
            f" With {either(lost)} in {either(cells)}, "
            f"the rest cannot make {either(self.total - n for n in lost)}."
            for lost, cells in alike.items()
        )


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
        spelt_out=True,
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
            unless=r"\bbox|region|at (least|most)|\d or (more|less)",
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
