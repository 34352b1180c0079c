"""Random fog puzzles with true clues. They need not be unique."""

import json
import random
from itertools import pairwise

from tests.support import DATA
from whydoku.grid.geometry import grid_of, mask_of

SIZE = 6
GRID = grid_of(SIZE, SIZE)


def names(cells):
    return " ".join(map(str, cells))


def cells_in(text):
    return [next(cell for cell in GRID.cells if str(cell) == name) for name in text.split()]


def random_lit(grid, rng, share=0.45):
    return mask_of(cell for cell in grid.cells if rng.random() < share)


def random_digits(rng, low=1):
    rows = [2 * band + row for band in rng.sample(range(3), 3) for row in rng.sample(range(2), 2)]
    columns = [3 * stack + column for stack in rng.sample(range(2), 2) for column in rng.sample(range(3), 3)]
    labels = rng.sample(range(low, low + SIZE), SIZE)
    return [labels[(3 * row + row // 2 + column) % SIZE] for row in rows for column in columns]


def picture(digits, shown=GRID.cells):
    return "\n".join(" ".join(str(digits[c]) if c in shown else "." for c in row) for row in GRID.rows)


def walk(rng, size):
    path = [rng.choice(GRID.cells)]
    while len(path) < size and (free := [cell for cell in GRID.around[path[-1]] if cell not in path]):
        path.append(rng.choice(free))
    return path


def lines(rng, count, fits):
    found = []
    while len(found) < count:
        if fits(path := walk(rng, rng.randint(3, 5))):
            found.append(names(path))
    return found


def arrows(rng, digits, count):
    return lines(rng, count, lambda path: digits[path[0]] == sum(digits[cell] for cell in path[1:]))


def cages(rng, digits, count):
    free, found = set(GRID.cells), []
    for _ in range(count):
        cells = [rng.choice(sorted(free))]
        for _ in range(rng.randint(1, 4)):
            used = {digits[cell] for cell in cells}
            near = [c for cell in cells for c in GRID.adjacent[cell] if c in free and digits[c] not in used]
            cells += rng.sample(near, min(1, len(near)))
        free -= set(cells)
        total = {"total": sum(digits[cell] for cell in cells)} if rng.random() < 0.85 else {}
        found.append({"cells": names(sorted(cells))} | total)
    return found


def fog_puzzle(seed, low=1):
    """A puzzle file's contents, with cages, arrows, thermometers and between lines."""
    rng = random.Random(seed)
    digits = random_digits(rng, low)

    def pairs(test):
        return lambda path: all(test(digits[a], digits[b]) for a, b in pairwise(path))

    def lies_between(path):
        low, high = sorted((digits[path[0]], digits[path[-1]]))
        return all(low < digits[cell] < high for cell in path[1:-1])

    return {
        "size": SIZE,
        "digits": f"{low}-{low + SIZE - 1}",
        "rules": ["sudoku", "fog"],
        "cages": cages(rng, digits, 8),
        "arrows": arrows(rng, digits, 4),
        "thermos": lines(rng, 1, pairs(lambda a, b: a < b)),
        "between_lines": lines(rng, 1, lies_between),
        "lights": names(cell for cell in GRID.cells if cell.row < 3 or rng.random() < 0.15),
        "givens": picture(digits, rng.sample(GRID.cells, 4)),
        "solution": picture(digits),
    }


def assassins(index):
    """The contents of a program-set puzzle with contracts and fog."""
    return json.loads((DATA / "assassins-6x6.jsonl").read_text().splitlines()[index])
