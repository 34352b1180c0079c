"""What shows of a place that runs into the dark.

Only a part of the rule that is true of any stretch, however the place goes on, can be used. That is told
from how the rule is written, never from the place itself: `all(... for c in cells)`, the same over
`pairs(cells)` or `windows(cells, k)`, and `distinct(cells)`.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from whydoku.grid.clue import Clue
from whydoku.grid.geometry import Board, Cells, Grid, mask_of
from whydoku.grid.shapes import Line, Shape
from whydoku.rules.own import meaning
from whydoku.rules.own.drawing import LINES
from whydoku.rules.own.meaning import Meaning, Site
from whydoku.rules.own.rule import OwnClue, Place
from whydoku.rules.own.syntax import LOOPS, Expression, free_names
from whydoku.rules.own.values import World


@dataclass(frozen=True)
class Stretch(OwnClue):
    """The lit cells of a place that are seen to be joined, with the first dark cell wherever it goes on."""

    dark: Cells
    label: str = ""
    directed: bool = False
    """Whether an end in sight shows which way it runs."""

    @property
    def lit(self) -> Cells:
        """Its lit cells."""
        return tuple(cell for cell in self.cells if cell not in self.dark)

    @property
    def name(self) -> str:
        return " ".join([self.kind, *map(str, self.lit)])

    @property
    def noun(self) -> str:
        return f"the partly lit {self.called} at {self.lit[0]}"

    def meanings(self, world: World) -> Iterator[Meaning]:
        ordered = self.of.draw.shape in LINES
        if self.of.holds and (part := _true_of_any_stretch(self.of.holds, ordered)):
            ways = [self.cells, self.cells[::-1]] if ordered and not self.directed else [self.cells]
            yield meaning.holding(world, part, *map(Site, ways))

    def draw(self) -> Iterator[Shape]:
        if self.of.draw.shape not in LINES:
            yield from self.of.draw.shapes(self.lit, self.label, self.dark)
            return
        starts, ends = (self.directed and cell not in self.dark for cell in (self.cells[0], self.cells[-1]))
        for shape in self.of.draw.shapes(self.cells, self.label):
            if isinstance(shape, Line):
                yield shape._replace(start=shape.start * starts, end=shape.end * ends)
            else:
                yield shape


def pieces(place: Place, lit: Board, grid: Grid) -> Iterator[Clue]:
    """The stretches of a place that is not wholly lit."""
    cells, shape = place.cells, place.of.draw.shape
    if shape in LINES:
        if place.closed:
            cut = next(at for at, cell in enumerate(cells) if not lit >> cell & 1)
            cells = cells[cut:] + cells[: cut + 1]
        for shows, run in groupby(range(len(cells)), lambda index: lit >> cells[index] & 1):
            if shows:
                first, *rest = run
                some = cells[max(first - 1, 0) : first + len(rest) + 2]
                # A loop with one dark cell is cut there, and that cell is named once.
                some = tuple(dict.fromkeys(min(some, some[::-1]) if some[0] in some[1:] else some))
                dark = tuple(sorted(cell for cell in some if not lit >> cell & 1))
                label = place.label * (not first)
                at_an_end = not first or first + len(rest) + 1 == len(cells)
                directed = bool(label) or (place.of.draw.directed and at_an_end)
                yield Stretch(some if directed else min(some, some[::-1]), place.of, dark, label, directed)
        return
    board, joined = mask_of(cells), shape == "cage"
    for area in grid.areas(board & lit) if joined else (1 << cell for cell in cells if lit >> cell & 1):
        beyond = grid.shore(area) & board if joined else 0
        label = place.label * (area >> (min(cells) if joined else cells[0]) & 1)
        yield Stretch(grid.cells_of(area | beyond), place.of, grid.cells_of(beyond), label)


@lru_cache(maxsize=128)
def _true_of_any_stretch(holds: Expression, ordered: bool) -> Expression | None:
    tree = holds.tree
    parts = tree.values if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And) else [tree]
    kept = [part for part in parts if _is_local(part, ordered)]
    if not kept:
        return None
    joined = ast.copy_location(ast.BoolOp(ast.And(), kept), tree)
    return Expression(holds.text, joined, "ordered" if ordered else "unordered")


def _is_local(part: ast.expr, ordered: bool) -> bool:
    match part:
        case ast.Call(func=ast.Name(id="distinct"), args=[ast.Name(id="cells")]):
            return True
        case ast.Call(func=ast.Name(id="all" | "distinct" as name), args=[loop]) if isinstance(loop, LOOPS):
            over, rest = ast.unparse(loop.generators[0].iter), loop.generators[0]
            along = over in ("pairs(cells)", "zip(cells, cells[1:])") or (
                over.startswith("windows(cells, ") and over[15:-1].isdigit()
            )
            nothing = ast.comprehension(rest.target, ast.List([]), rest.ifs, 0)
            others = free_names(ast.ListComp(loop.elt, [nothing, *loop.generators[1:]])) - {"size"}
            return not others and (over == "cells" or (ordered and along and name == "all"))
    return False
