"""Cells, lines and neighbours. A *board* is a set of cells held as an integer, one bit a cell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from math import inf, isqrt

Board = int

_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def highest_first(mask: int) -> list[int]:
    """All of `bits` at once, and backwards, which is twice as fast."""
    found = []
    while mask:
        found.append(last := mask.bit_length() - 1)
        mask ^= 1 << last
    return found


def lowest(mask: int) -> int:
    """The position of the lowest set bit."""
    return (mask & -mask).bit_length() - 1


def mask_of(positions: Iterable[int]) -> int:
    """The integer with just these bits set; of cells, their board."""
    mask = 0
    for position in positions:
        mask |= 1 << position
    return mask


def first_few(mask: int, count: int) -> int:
    """A mask with only so many of its set bits, the lowest."""
    return mask_of(islice(bits(mask), count))


def union(masks: Iterable[int]) -> int:
    """The bits that are set in any of these masks."""
    found = 0
    for mask in masks:
        found |= mask
    return found


class Cell(int):
    """A cell's place in reading order. It prints as its name, `r1c1`; `row` and `column` count from 0."""

    row: int
    column: int
    name: str

    def __new__(cls, index: int, width: int) -> Cell:
        cell = super().__new__(cls, index)
        cell.row, cell.column = divmod(index, width)
        cell.name = f"r{cell.row + 1}c{cell.column + 1}"
        return cell

    def __getnewargs__(self) -> tuple[int, int]:  # type: ignore[override]
        return int(self), int(self) + 1  # unpickling restores the attributes itself

    def __repr__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec) if spec else self.name

    def steps_to(self, other: Cell) -> int:
        """How far another cell is, going through sides over an empty grid."""
        return abs(self.row - other.row) + abs(self.column - other.column)


Cells = tuple[Cell, ...]


class Grid:
    """A rectangle of cells. Get one from `grid_of`, so that equal grids are the same object."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.cells: Cells = tuple(Cell(index, width) for index in range(height * width))
        self.names = [cell.name for cell in self.cells]
        self.rows = tuple(self.cells[row * width : (row + 1) * width] for row in range(height))
        self.columns = tuple(self.cells[column::width] for column in range(width))
        self.whole: Board = (1 << len(self.cells)) - 1
        self.not_left: Board = self.whole & ~mask_of(self.columns[0])
        self.not_right: Board = self.whole & ~mask_of(self.columns[-1])

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return grid_of, (self.height, self.width)

    def at(self, row: int, column: int) -> Cell | None:
        """The cell there, or None off the grid."""
        inside = 0 <= row < self.height and 0 <= column < self.width
        return self.cells[row * self.width + column] if inside else None

    def near(self, cell: Cell, moves: Iterable[tuple[int, int]]) -> Cells:
        """The cells that these (down, right) moves reach from `cell`."""
        found = (self.at(cell.row + down, cell.column + right) for down, right in moves)
        return tuple(sorted(other for other in found if other is not None))

    def cells_of(self, board: Board) -> Cells:
        """The cells of a board, in reading order."""
        return tuple([self.cells[index] for index in bits(board)])

    @cached_property
    def adjacent(self) -> tuple[Cells, ...]:
        """For each cell, those that share a side with it."""
        return tuple(self.near(cell, _SIDES) for cell in self.cells)

    @cached_property
    def around(self) -> tuple[Cells, ...]:
        """For each cell, those that share a side or a corner with it."""
        return tuple(self.near(cell, _SIDES + _CORNERS) for cell in self.cells)

    @cached_property
    def edges(self) -> tuple[tuple[Cell, Cell], ...]:
        """Every pair of adjacent cells, each in reading order."""
        return tuple((a, b) for a in self.cells for b in self.adjacent[a] if a < b)

    @cached_property
    def boxes(self) -> tuple[Cells, ...]:
        """The usual boxes of a square grid; a prime size has none."""
        size = self.width
        high = max(divisor for divisor in range(1, isqrt(size) + 1) if size % divisor == 0)
        if high == 1:
            return ()
        wide = size // high
        return tuple(
            tuple(cell for row in self.rows[top : top + high] for cell in row[left : left + wide])
            for top in range(0, size, high)
            for left in range(0, size, wide)
        )

    def grow(self, board: Board) -> Board:
        """A board and every cell adjacent to it."""
        sideways = (board & self.not_right) << 1 | (board & self.not_left) >> 1
        return (board | sideways | board << self.width | board >> self.width) & self.whole

    def shore(self, board: Board) -> Board:
        """The cells adjacent to a board, and not on it."""
        return self.grow(board) ^ board

    def rings(self, start: Board, through: Board, steps: float = inf, until: Board = 0) -> list[Board]:
        """`start` with the cells of `through` within 0, 1, ... `steps` of it.

        They end sooner when there are no more, or with the first that meets `until`.
        """
        found = [start]
        while steps > 0 and not start & until and (grown := self.grow(start) & through | start) != start:
            found.append(start := grown)
            steps -= 1
        return found

    def flood(self, start: Board, through: Board) -> Board:
        """`start` and the cells of `through` that connect to it: the last ring, and no list of them."""
        while (grown := self.grow(start) & through | start) != start:
            start = grown
        return start

    def path(self, start: Board, end: Board, through: Board, steps: float = inf) -> Board:
        """The cells of one shortest way from `start` to `end`, less the start; none if it is over `steps`."""
        cells = 0
        for ring in self.rings(start, through, steps, end)[:0:-1]:
            end &= ring
            end &= -end
            cells |= end
            end = self.grow(end)
        return cells

    def areas(self, board: Board) -> Iterator[Board]:
        """The connected areas of a board, in reading order of their first cells."""
        while board:
            area = self.flood(board & -board, board)
            yield area
            board ^= area


@cache
def grid_of(height: int, width: int) -> Grid:
    """The grid of this size."""
    return Grid(height, width)
