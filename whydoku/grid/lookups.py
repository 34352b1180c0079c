"""A cell that says where to look."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from whydoku.grid.forms import Scan
from whydoku.grid.geometry import Cell, Cells
from whydoku.grid.lists import either
from whydoku.grid.reasoned import Point, Reasoned, Standing
from whydoku.grid.terms import value

_FOUND = "found"


class Lookup(Reasoned):
    """If `pointer` is worth n, the nth of `cells` is worth `wanted`: a number, or the same as a cell."""

    def __init__(self, pointer: Cell, cells: Cells, wanted: int | Cell, says: str) -> None:
        self.pointer, self.cells, self.wanted = pointer, cells, wanted
        lead = (pointer, wanted) if isinstance(wanted, Cell) else (pointer,)

        def advance(so_far: Any, index: int, worth: int) -> Any:
            if not index:
                return (worth, wanted) if 1 <= worth <= len(cells) else None
            if index < len(lead):
                return so_far[0], worth
            if so_far == _FOUND or so_far[0] != index - len(lead) + 1:
                return so_far
            return _FOUND if worth == so_far[1] else None

        once = list(dict.fromkeys((*lead, *cells)))
        super().__init__(map(value, once), [Scan(map(value, (*lead, *cells)), advance, says)], says)
        self._at = {number: once.index(cell) for number, cell in enumerate(cells, 1)}
        self._twin = once.index(wanted) if isinstance(wanted, Cell) else None

    def points(self, standing: Standing) -> Iterator[Point]:
        left, at, pointer = standing.left, self._at, self.pointer
        if stray := sorted(left[0] - at.keys()):
            yield Point({0: at.keys()}, f"A value of {either(stray)} in {pointer} would point to no cell.")
        open_ = sorted(left[0] & at.keys())
        goals = {int(self.wanted)} if self._twin is None else left[self._twin]
        for number in open_:
            if not at[number] and number not in goals:
                yield Point(
                    {0: left[0] - {number}},
                    f"As {number}, {pointer} would point to itself, and so not to {either(sorted(goals))}.",
                )
        if barred := [number for number in open_ if at[number] and not left[at[number]] & goals]:
            cells = self.named((at[number] for number in barred), "or")
            words = (
                f"As {either(barred)}, {pointer} would point to {cells}, which cannot "
                f"{'be' if self._twin is None else 'match'} {self.wanted}."
            )
            yield Point({0: left[0].difference(barred)}, words)
        if open_ and not stray:
            yield from (self._to_number if self._twin is None else self._to_cell)(standing, open_)

    def _to_number(self, standing: Standing, open_: list[int]) -> Iterator[Point]:
        left, at, wanted = standing.left, self._at, self.wanted
        line = standing.together(range(len(left)))
        places = [at[number] for number in open_]
        if len(open_) == 1:
            yield Point({places[0]: {wanted}}, f"It points to {self.named(places)} for the {wanted}.")
        elif line:
            others = {index: left[index] - {wanted} for index in at.values() if index not in places}
            words = f"With {wanted} in {self.named(others, 'or')}, {self.pointer} would have to point there."
            yield Point(
                {index: kept or {*standing.every} - {wanted} for index, kept in others.items()},
                words,
                [line],
                0.2,
            )

    def _to_cell(self, standing: Standing, open_: list[int]) -> Iterator[Point]:
        left, twin, places = standing.left, self._twin or 0, [self._at[number] for number in open_]
        for number, place in zip(open_, places, strict=True):
            if place != twin and (group := standing.together((place, twin))):
                words = (
                    f"As {number}, it would repeat {self.wanted} in {standing.apart[group]}, at "
                    f"{self.named([place])}."
                )
                yield Point({0: left[0] - {number}}, words, [group])
        shared = left[twin] & frozenset().union(*(left[place] for place in places))
        follows = dict.fromkeys([twin, *places] if len(places) == 1 else [twin], shared)
        yield Point(follows, f"It makes {self.wanted} match {self.named(places, 'or')}.", harder=0.2)
