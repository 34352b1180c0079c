"""Pencil marks laid out so that all the singles of one sort show in a few sums on one integer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from whydoku.deductions.support.houses import house_shape, is_line
from whydoku.deductions.support.memory import Memory
from whydoku.grid.geometry import Cells, highest_first, mask_of
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view


class Sheet:
    """Sets of candidates, one of each being true, side by side with a spare bit after each.

    A *spot* is a bit of the sheet. A candidate has one in each of its sets.
    """

    def __init__(self, view: View, sets: Sequence[Iterable[int]]) -> None:
        self.width = len(view.digits)
        self.candidate_at = [candidate for each in sets for candidate in (*each, -1)]
        self.last = [(0, 0), *((candidate, 1 << spot) for spot, candidate in enumerate(self.candidate_at))]
        """By the bit length of some spots, the last one's candidate and its bit."""
        self.spots: dict[int, list[int]] = {}
        for spot, candidate in enumerate(self.candidate_at):
            self.spots.setdefault(candidate, []).append(spot)
        self.firsts = mask_of(range(0, len(self.candidate_at), self.width + 1))
        self.spares = self.firsts << self.width
        self.whole = self.spares - self.firsts

    def of(self, candidates: int) -> int:
        """The spots of some candidates."""
        return mask_of([spot for each in highest_first(candidates) for spot in self.spots.get(each, ())])

    def twins(self, spots: int) -> int:
        """Some spots, with their candidates' other spots."""
        return self.of(mask_of(self.candidate_at[spot] for spot in highest_first(spots)))

    def singles(self, marks: int) -> int:
        """The marks that are alone in their set."""
        spares = self.spares
        but_the_first = marks & (marks | spares) - self.firsts
        lone = (but_the_first + self.whole) & spares ^ spares
        return marks & lone - (lone >> self.width)


class Strips(NamedTuple):
    """The rows of the boxes, or their columns, as shifts of the boxes' sheet. None lists the shift 0."""

    along: list[int]
    """From the first cell of a strip to its others."""
    beside: list[int]
    """From the first strip of a box to its others."""
    beyond: list[int]
    """From the first strip of a line to its others."""
    shapes: tuple[int, ...]
    """The same three as masks. Multiplying by one makes all of its shifts at once."""
    starts: int
    box_starts: int
    line_starts: int


def pointed_away(strips: list[Strips], marks: int) -> int:
    """The spots in line with a strip that has all of its box's places for their digit."""
    struck = 0
    for along, beside, beyond, (strip, box, line), starts, box_starts, line_starts in strips:
        held, twice = marks, 0
        for shift in along:
            held |= marks >> shift
        once = held = held & starts
        for shift in beside:
            twice |= once & (moved := held >> shift)
            once |= moved
        lines = pointing = ((once ^ twice) & box_starts) * box & held
        for shift in beyond:
            lines |= pointing >> shift
        struck |= ((lines & line_starts) * line ^ pointing) * strip
    return struck


class Leaves(NamedTuple):
    """What a move leaves of the candidates and of each sheet's spots; and the houses that it is in."""

    candidates: int
    by_box: int
    by_line: int
    by_cell: int
    houses: list[int]


class Layout:
    """A view's houses and cells, as a player looks through them. All but rows and columns count as boxes."""

    def __init__(self, view: View) -> None:
        width = len(view.digits)

        def sheet(houses: list[Group]) -> Sheet:
            return Sheet(
                view, [[c * width + n for c in house.cells] for n in range(width) for house in houses]
            )

        lines = [house for house in view.houses if is_line(house.clue)]
        boxes = [house for house in view.houses if house_shape(house.clue) == "box"]
        others = [house for house in view.houses if house not in lines + boxes]
        self.boxes, self.lines = sheet(boxes + others), sheet(lines)
        self.cells = Sheet(view, [range(cell * width, (cell + 1) * width) for cell in view.grid.cells])
        self.overlapping = bool(others)
        self.line_of_last = [
            0,
            *[view.houses.index(line) for line in lines for _ in range(width + 1)] * width,
        ]
        """As `lines.last`, the line that the spot is in. Houses go by their indexes in the view."""
        self.houses_at = [
            [index for index, house in enumerate(view.houses) if house.board >> cell & 1]
            for cell in view.grid.cells
        ]
        self.leaves = Memory(view.size, partial(self._leaves, view))
        ways = (view.grid.rows, view.grid.columns) if boxes else ()
        self.strips = [self._strips(view, lines) for lines in ways]

    def _leaves(self, view: View, move: int) -> Leaves:
        gone = view.conflicts[move] | 1 << move
        by_box, by_line, by_cell = (
            sheet.whole ^ sheet.of(gone) for sheet in (self.boxes, self.lines, self.cells)
        )
        return Leaves(view.digit_mask ^ gone, by_box, by_line, by_cell, self.houses_at[view.cell_of(move)])

    def marks(self, state: State) -> tuple[int, int, int]:
        """A state's pencil marks on each sheet. Most of what is gone is the work of a few placed digits."""
        left, by_box, by_line, by_cell = (
            state.view.digit_mask,
            self.boxes.whole,
            self.lines.whole,
            self.cells.whole,
        )
        for leaves in map(self.leaves.__getitem__, highest_first(state.placed)):
            left, by_box = left & leaves.candidates, by_box & leaves.by_box
            by_line, by_cell = by_line & leaves.by_line, by_cell & leaves.by_cell
        struck = left & ~state.marks
        return (
            by_box & ~self.boxes.of(struck),
            by_line & ~self.lines.of(struck),
            by_cell & ~self.cells.of(struck),
        )

    def _strips(self, view: View, lines: Sequence[Cells]) -> Strips:
        width, boxes, spots = len(view.digits), view.grid.boxes, self.boxes.spots

        def every_digit(cells: Iterable[int]) -> int:
            return mask_of(spots[cell * width + n][0] for cell in cells for n in range(width))

        strip = [cell for cell in lines[0] if cell in boxes[0]]
        beside = [line[0] for line in lines if line[0] in boxes[0]]
        shifts = [[spots[c * width][0] for c in cells] for cells in (strip, beside, lines[0][:: len(strip)])]
        return Strips(
            shifts[0][1:],
            shifts[1][1:],
            shifts[2][1:],
            tuple(map(mask_of, shifts)),
            every_digit(cell for line in lines for cell in line[:: len(strip)]),
            every_digit(box[0] for box in boxes),
            every_digit(line[0] for line in lines),
        )


@per_view
def layout_of(view: View) -> Layout:
    """The sheets of a view."""
    return Layout(view)
