"""Lines. A rule takes the grid, a line's cells and values, whether it is a loop, and any number it has."""

from itertools import combinations, groupby, pairwise

from tests.plain.grids import KING, names


def windows(values, closed, size):
    ring = values[:-1] if closed else values
    if len(ring) <= size:
        return [ring]
    return [(ring * 2)[at : at + size] for at in range(len(ring) if closed else len(ring) - size + 1)]


def classes_differ(values, closed, size, of):
    return all(len({*map(of, window)}) == len(window) for window in windows(values, closed, size))


def splits(values, total):
    heads = (size for size in range(1, len(values) + 1) if sum(values[:size]) == total)
    return not values or any(splits(values[size:], total) for size in heads)


def box_sums(g, cells, values, closed):
    pairs = list(zip(cells, values, strict=True))[: -1 if closed else None]
    parts = [(box, sum(v for _, v in run)) for box, run in groupby(pairs, lambda p: g.box_of(p[0]))]
    if closed and len(parts) > 1 and parts[0][0] == parts[-1][0]:
        parts[0] = (None, parts[0][1] + parts.pop()[1])
    return {total for _, total in parts}


def zipped(v):
    sums = {v[at] + v[-1 - at] for at in range(len(v) // 2)}
    return len(sums | ({v[len(v) // 2]} if len(v) % 2 else set())) == 1


def third(g, worth):
    """Low, middle or high. A value beyond the digits goes with the nearest."""
    return sum(worth >= g.digits[len(g.digits) // 3 * n] for n in (1, 2))


RULES = {
    "region_sum_lines": lambda g, c, v, closed: len(box_sums(g, c, v, closed)) == 1,
    "zippers": lambda g, c, v, closed: zipped(v),
    "entropic_lines": lambda g, c, v, closed: classes_differ(v, closed, 3, lambda n: third(g, n)),
    "modular_lines": lambda g, c, v, closed, by=3: classes_differ(v, closed, by, lambda n: n % by),
    "parity_lines": lambda g, c, v, closed: all((a + b) % 2 for a, b in pairwise(v)),
    "nabners": lambda g, c, v, closed: all(abs(a - b) > 1 for a, b in combinations(v[closed:], 2)),
    "sum_lines": lambda g, c, v, closed, total=10: any(
        splits(v[closed:][at:] + v[closed:][:at], total) for at in range(len(v) if closed else 1)
    ),
    "lockout_lines": lambda g, c, v, closed, gap=0: (
        abs(v[0] - v[-1]) >= (gap or g.size // 2)
        and all(n < min(v[0], v[-1]) or n > max(v[0], v[-1]) for n in v[1:-1])
    ),
    "double_arrows": lambda g, c, v, closed: v[0] + v[-1] == sum(v[1:-1]),
    "slow_thermos": lambda g, c, v, closed: v == sorted(v),
    "sequence_lines": lambda g, c, v, closed: len({b - a for a, b in pairwise(v)}) == 1,
    "same_difference_lines": lambda g, c, v, closed: len({abs(b - a) for a, b in pairwise(v)}) == 1,
    "whispers": lambda g, c, v, closed, gap=0: all(
        abs(a - b) >= (gap or (g.size + 1) // 2) for a, b in pairwise(v)
    ),
    "arrows": lambda g, c, v, closed: v[0] == sum(v[1:]),
    "thermos": lambda g, c, v, closed: all(a < b for a, b in pairwise(v)),
    "renbans": lambda g, c, v, closed: sorted(v[closed:]) == [*range(min(v), min(v) + len(v) - closed)],
    "between_lines": lambda g, c, v, closed: all(min(v[0], v[-1]) < n < max(v[0], v[-1]) for n in v[1:-1]),
    "palindromes": lambda g, c, v, closed: all(
        g.digit[a] == g.digit[b] for a, b in zip(c, c[::-1], strict=True)
    ),
}
NUMBERS = {
    "modular_lines": ("modulus", [2, 4]),
    "sum_lines": ("total", [5, 6, 7, 8]),
    "lockout_lines": ("gap", [1, 2, 4]),
    "whispers": ("gap", [2, 4]),
}
WHOLE = ("renbans", "nabners", "whispers", "same_difference_lines")
"""All the branches of these are one clue."""


def a_walk(rng, grid, size, shape="open", start=None):
    """Cells that touch, one after another; or that close into a loop; or that lie anywhere."""
    every = grid.cells
    while True:
        cells = [start or rng.choice(every)]
        for _ in range(size - 1):
            cells.append(rng.choice(every if shape == "skips" else grid.near(cells[-1], KING)))
        if len(set(cells)) == size and (shape != "loop" or cells[0] in grid.near(cells[-1], KING)):
            return cells + cells[:1] * (shape == "loop")


def line_of(key):
    def make(rng, grid):
        if (key == "region_sum_lines" and not grid.boxes) or (
            key == "entropic_lines" and len(grid.digits) % 3
        ):
            return None
        shape = rng.choice(["open"] * 5 + ["loop", "skips", "branched"])
        cells = a_walk(rng, grid, rng.choice([3, 3, 4, 4, 5, 6]), shape)
        entry, paths, numbers = names(cells), [cells], []
        if shape == "branched":
            fork = rng.randrange(len(cells) - 1)
            branch = a_walk(rng, grid, rng.randint(2, 3), start=cells[fork])
            if set(branch[1:]) & set(cells):
                return None
            entry, paths = [entry, names(branch)], [cells, cells[:fork] + branch]
            if key in WHOLE[:2]:
                paths = [cells + branch[1:]]
            elif key in WHOLE:
                paths = [cells + cells[fork:-1][::-1] + branch[1:]]
        if key in NUMBERS and rng.random() < 0.5:
            numbers = [rng.choice(NUMBERS[key][1])]
            entry = {"cells": entry, NUMBERS[key][0]: numbers[0]}
        return {key: [entry]}, lambda g: all(
            RULES[key](g, path, [g.value[cell] for cell in path], shape == "loop", *numbers) for path in paths
        )

    return make


def arrows(rng, grid):
    if rng.random() < 0.7:
        return line_of("arrows")(rng, grid)
    tens, ones = pill = rng.choice(grid.edges)
    line = a_walk(rng, grid, rng.randint(3, 5), start=ones)[1:]
    if tens in line:
        return None
    entry = {"pill": names(pill), "line": names(line)}
    return {"arrows": [entry]}, lambda g: 10 * g.value[tens] + g.value[ones] == sum(g.value[c] for c in line)


LINES = {key: line_of(key) for key in RULES} | {"arrows": arrows}
