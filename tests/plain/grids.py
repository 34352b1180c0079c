"""A grid as the plain statements read it. A cell is (row, column), from 0."""

from functools import cache
from itertools import product
from typing import NamedTuple

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
KING = tuple(move for move in product((-1, 0, 1), repeat=2) if any(move))
KNIGHT = tuple((a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a) != abs(b))


@cache
def _near(size, cell, moves):
    spots = [(cell[0] + down, cell[1] + right) for down, right in moves]
    return [(r, c) for r, c in spots if 0 <= r < size > c >= 0]


@cache
def _cells(size):
    return list(product(range(size), repeat=2))


class Filled(NamedTuple):
    """`digit`, `value` and each of `layers` map a cell to what it holds. The rest is the puzzle's frame."""

    size: int
    digit: dict
    value: dict
    digits: range = range(0)
    boxes: tuple = ()
    layers: dict | None = None
    rules: tuple = ()

    @property
    def cells(self):
        return _cells(self.size)

    @property
    def rows(self):
        return [[(row, column) for column in range(self.size)] for row in range(self.size)]

    @property
    def columns(self):
        return [[(row, column) for row in range(self.size)] for column in range(self.size)]

    @property
    def houses(self):
        return [*self.rows, *self.columns, *self.boxes]

    @property
    def edges(self):
        return [(a, b) for a in self.cells for b in self.near(a, SIDES[2:])]

    @property
    def blocks(self):
        corners = product(range(self.size - 1), repeat=2)
        return [[(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in corners]

    def near(self, cell, moves=SIDES):
        return _near(self.size, cell, tuple(moves))

    def ray(self, cell, down, right):
        return self.near(cell, [(n * down, n * right) for n in range(1, self.size)])

    def box_of(self, cell):
        return next((number for number, box in enumerate(self.boxes, 1) if cell in box), None)

    def flood(self, cell, passes):
        """The cells joined to one by their sides, through those that pass."""
        reached, seen = [cell], {cell}
        for each in reached:
            for other in _near(self.size, each, SIDES):
                if other not in seen and passes(other):
                    seen.add(other)
                    reached.append(other)
        return reached


def usual_boxes(size):
    high = max(n for n in range(1, size) if size % n == 0 and n * n <= size)
    wide = size // high
    corners = product(range(0, size, high), range(0, size, wide)) if high > 1 else ()
    return tuple([(r + a, c + b) for a in range(high) for b in range(wide)] for r, c in corners)


def names(cells):
    return " ".join(f"r{row + 1}c{column + 1}" for row, column in cells)


def picture(grid, signs, blank):
    return "\n".join(" ".join(str(signs.get(cell, blank)) for cell in row) for row in grid.rows)


def differ(g, cells):
    seen = set()
    for cell in cells:
        if g.digit[cell] in seen:
            return False
        seen.add(g.digit[cell])
    return True


def area(rng, grid, count):
    """Cells near each other, so that some share a house and some do not."""
    top, left = rng.randrange(grid.size - 2), rng.randrange(grid.size - 2)
    return rng.sample([(top + r, left + c) for r in range(3) for c in range(3)], count)


def patch(rng, grid, count, taken=()):
    """Up to so many free cells, joined by their sides."""
    free = [cell for cell in grid.cells if cell not in taken]
    cells = rng.sample(free, min(1, len(free)))
    for _ in range(count - 1):
        more = [other for cell in cells for other in grid.near(cell) if other in free and other not in cells]
        cells += rng.sample(more, min(1, len(more)))
    return sorted(cells)


def outside(rng, grid):
    """A place beside the grid, and its line from that side."""
    side, at = rng.choice(["left", "right", "top", "bottom"]), rng.randrange(grid.size)
    across = side in ("left", "right")
    line = (grid.rows if across else grid.columns)[at][:: 1 if side in ("left", "top") else -1]
    return f"{side} {'r' if across else 'c'}{at + 1}", line
