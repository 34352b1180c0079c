"""Cages, and the marks in cells, on edges and outside. Makers are as in `kinds`."""

from collections import Counter

from tests.plain.grids import area, differ, names, outside, patch


def cage_on(rng, grid, cells):
    total = sum(grid.value[cell] for cell in cells)
    if total < 0 or rng.random() < 0.12:
        return {"cages": [{"cells": names(cells)}]}, lambda g: differ(g, cells)
    entry = {"cells": names(cells), "total": total}
    return {"cages": [entry]}, lambda g: differ(g, cells) and sum(g.value[c] for c in cells) == total


def in_ratio(a, b, ratio):
    return ratio * a == b or ratio * b == a


def white_dot(pair, difference=1):
    a, b = pair
    entry = {"cells": names(pair), "difference": difference}
    return {"white_dots": [entry]}, lambda g: abs(g.value[a] - g.value[b]) == difference


def black_dot(pair, ratio=2):
    a, b = pair
    entry = {"cells": names(pair), "ratio": ratio}
    return {"black_dots": [entry]}, lambda g: in_ratio(g.value[a], g.value[b], ratio)


def total_of(g, pair):
    return g.value[pair[0]] + g.value[pair[1]]


def product_cells(g, pair):
    """The one or two cells after a pair, if they spell its product."""
    a, b = pair
    spelt, after = g.value[a] * g.value[b], g.ray(b, b[0] - a[0], b[1] - a[1])
    figures = [spelt] if spelt < 10 else [*map(int, str(spelt))]
    fits = len(figures) <= min(2, len(after))
    return (
        after[: len(figures)]
        if fits and all(g.value[c] == n for c, n in zip(after, figures, strict=False))
        else []
    )


def x_is_due(g, pair):
    return total_of(g, pair) == 10 or ("xv-products" in g.rules and bool(product_cells(g, pair)))


def _one_shade(g, cells):
    return "digit-islands" not in g.rules or len({g.layers["shade"][cell] for cell in cells}) == 1


def x_on(pair):
    def holds(g):
        return x_is_due(g, pair) and (
            "xv-products" not in g.rules or _one_shade(g, [*pair, *product_cells(g, pair)])
        )

    return {"x": [names(pair)]}, holds


def v_on(pair, sign=""):
    a, b = pair
    high, low = (b, a) if sign == "<" else (a, b)
    points = sign or a[1] == b[1]

    def holds(g):
        if "xv-products" not in g.rules:
            return total_of(g, pair) == 5
        true = total_of(g, pair) == 5 or (points and g.value[high] > g.value[low])
        return true and not x_is_due(g, pair) and _one_shade(g, pair)

    return {"v": [f"{names([a])} {sign} {names([b])}" if sign else names(pair)]}, holds


def black_dots(rng, grid):
    return black_dot(rng.choice(grid.edges), 2 if "fog" in grid.rules else rng.choice([2, 2, 2, 3]))


def v(rng, grid):
    return v_on(rng.choice(grid.edges), rng.choice(["", "", "<", ">"]) * ("xv-products" in grid.rules))


def parity(key, rest):
    def make(rng, grid):
        cell = rng.choice(grid.cells)
        return {key: names([cell])}, lambda g: g.digit[cell] % 2 == rest

    return make


def extremes(key, sign):
    def make(rng, grid):
        cells = {*patch(rng, grid, rng.randint(1, 2)), *area(rng, grid, rng.randint(0, 1))}
        pairs = [(a, b) for a in sorted(cells) for b in grid.near(a) if b not in cells]
        return {key: names(sorted(cells))}, lambda g: all(
            sign * (g.value[a] - g.value[b]) > 0 for a, b in pairs
        )

    return make


def quadruples(rng, grid):
    cells = rng.choice(grid.blocks)
    wanted = [grid.digit[cell] for cell in rng.sample(cells, rng.randint(1, 4))]
    entry = {"cells": names(cells), "digits": wanted}
    return {"quadruples": [entry]}, lambda g: Counter(wanted) <= Counter(g.digit[cell] for cell in cells)


def clones(rng, grid):
    cells = patch(rng, grid, rng.randint(1, 3))
    move = [(rng.randint(-3, 3), rng.randint(1, 3))]
    copy = [other for cell in cells for other in grid.near(cell, move)]
    if len(copy) < len(cells) or set(copy) & set(cells):
        return None
    entry = {"cells": names(cells), "copy": names(copy)}
    return {"clones": [entry]}, lambda g: all(
        g.digit[a] == g.digit[b] for a, b in zip(cells, copy, strict=True)
    )


def extra_regions(rng, grid):
    places = {grid.digit[cell]: cell for cell in rng.sample(grid.cells, len(grid.cells))}
    cells = sorted(places.values())[rng.choice([0, 0, 1]) :]
    return {"extra_regions": [names(cells)]}, lambda g: differ(g, cells)


def little_killers(rng, grid):
    start, down, right = outside(rng, grid)[1][0], rng.choice([-1, 1]), rng.choice([-1, 1])
    cells = [start, *grid.ray(start, down, right)]
    total = sum(grid.value[cell] for cell in cells)
    if grid.ray(start, -down, -right) or len(cells) < 2 or total < 0:
        return None
    entry = {"cells": names(cells), "total": total}
    return {"little_killers": [entry]}, lambda g: sum(g.value[cell] for cell in cells) == total


def sandwiches(rng, grid):
    at, line = outside(rng, grid)

    def between(g):
        ends = [n for n, cell in enumerate(line) if g.digit[cell] in (g.digits[0], g.digits[-1])]
        return sum(g.value[cell] for cell in line[ends[0] + 1 : ends[1]]) if len(ends) == 2 else -1

    total = max(0, between(grid))
    return {"sandwiches": [{"at": at, "total": total}]}, lambda g: between(g) == total


def shade_counts(key, option):
    def make(rng, grid):
        if "digit-islands" not in grid.rules:
            return None
        at, line = outside(rng, grid)
        return {key: [at]}, lambda g: g.digit[line[0]] == sum(g.layers["shade"][c] == option for c in line)

    return make


MARKS = {
    "white_dots": lambda rng, grid: white_dot(rng.choice(grid.edges), rng.choice([1, 1, 1, 2])),
    "x": lambda rng, grid: x_on(rng.choice(grid.edges)),
    "odd": parity("odd", 1),
    "even": parity("even", 0),
    "minimums": extremes("minimums", -1),
    "maximums": extremes("maximums", 1),
    "water_counts": shade_counts("water_counts", "water"),
    "land_counts": shade_counts("land_counts", "land"),
} | {
    make.__name__: make
    for make in (black_dots, v, quadruples, clones, extra_regions, little_killers, sandwiches)
}
