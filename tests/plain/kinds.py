"""The kinds that count, point and list.

A maker takes a random source and a grid, and gives a puzzle's keys and a test of any grid; or None, if it
found no place. Its clue is often true of the grid that it was given.
"""

from collections import Counter
from itertools import combinations, pairwise, product

from tests.plain.grids import area, differ, names, outside


def beside(key, field, number_of):
    def make(rng, grid):
        at, line = outside(rng, grid)
        number = max(1, number_of([grid.value[cell] for cell in line]) or 1)
        entry = {"at": at, field: number}
        return {key: [entry]}, lambda g: number_of([g.value[cell] for cell in line]) == number

    return make


def nth(values, n):
    return values[n - 1] if 1 <= n <= len(values) else None


def first_x(values):
    return None if nth(values, values[0]) is None else sum(values[: values[0]])


def in_sight(values):
    return sum(height > max([0, *values[:at]]) for at, height in enumerate(values))


def first_hidden(values):
    return next((height for at, height in enumerate(values) if at and height <= max(values[:at])), None)


def indexers(key, turn):
    def make(rng, grid):
        (cell,) = area(rng, grid, 1)
        row, column = turn(cell)
        line = [turn((row, n)) for n in range(grid.size)]
        return {key: names([cell])}, lambda g: nth([g.value[c] for c in line], g.value[cell]) == column + 1

    return make


def slingshots(rng, grid):
    thrown, pointer, *rest = cells = area(rng, grid, 6)
    return {
        "slingshots": [names(cells)]
    }, lambda g: nth([g.value[c] for c in rest], g.value[pointer]) == g.value[thrown]


def counting_circles(rng, grid):
    cells = []
    for number in rng.sample(range(1, grid.digits.stop), 2):
        places = [cell for cell in grid.value if grid.value[cell] == number]
        cells += rng.sample(places, min(number, len(places)))
    cells = cells or area(rng, grid, 1)
    return {"counting_circles": [names(cells)]}, lambda g: all(
        number == count for number, count in Counter(g.value[cell] for cell in cells).items()
    )


def equal_sums(rng, grid):
    groups = [area(rng, grid, count) for count in (2, 3, 2)]
    return {
        "equal_sums": [list(map(names, groups))]
    }, lambda g: len({sum(g.value[c] for c in some) for some in groups}) == 1


def same_digits(rng, grid):
    one = area(rng, grid, rng.randint(1, 3))
    other = []
    for cell in one:
        alike = [c for c in grid.digit if grid.digit[c] == grid.digit[cell] and c not in one + other]
        other.append(rng.choice(alike or [c for c in grid.digit if c not in one + other]))
    return {
        "same_digits": [[names(one), names(other)]]
    }, lambda g: sorted(g.digit[c] for c in one) == sorted(g.digit[c] for c in other)


def must_contain(rng, grid):
    cells, exactly = area(rng, grid, 5), rng.random() < 0.5
    wanted = [grid.digit[cell] for cell in cells[: rng.randint(1, 4)]]

    def holds(g):
        held = [g.digit[cell] for cell in cells]
        return all(
            held.count(d) == wanted.count(d) if exactly else held.count(d) >= wanted.count(d) for d in wanted
        )

    return {"must_contain": [{"cells": names(cells), "digits": wanted, "exactly": exactly}]}, holds


def look_and_say(rng, grid):
    cells, digits = area(rng, grid, 5), rng.sample(grid.digits, 2)

    def said(g):
        return "".join(f"{sum(g.digit[cell] == d for cell in cells)}{d}" for d in digits)

    return {"look_and_say": [{"cells": names(cells), "says": said(grid)}]}, lambda g: said(g) == said(grid)


def sums(rng, grid):
    cells = area(rng, grid, 4)
    weights = [rng.choice([1, 1, 1, 2, -1]) for _ in cells]

    def total(g):
        return sum(weight * g.value[cell] for cell, weight in zip(cells, weights, strict=True))

    entry = {"cells": names(cells), "total": total(grid), "weights": weights}
    return {"sums": [entry]}, lambda g: total(g) == total(grid)


def inequalities(rng, grid):
    ((row, column),) = area(rng, grid, 1)
    a, b = (row, column), rng.choice([(row, abs(column - 1)), (abs(row - 1), column)])
    if grid.value[a] < grid.value[b]:
        return {"inequalities": [f"{names([a])} < {names([b])}"]}, lambda g: g.value[a] < g.value[b]
    return {"inequalities": [f"{names([a])} > {names([b])}"]}, lambda g: g.value[a] > g.value[b]


def pencil_marks(rng, grid):
    (cell,) = area(rng, grid, 1)
    digits = [grid.digit[cell], rng.choice(grid.digits)]
    return {"pencil_marks": [{"cells": names([cell]), "digits": digits}]}, lambda g: g.digit[cell] in digits


def cages(rng, grid):
    cells = area(rng, grid, 4)
    both = [(some, sum(grid.value[cell] for cell in some)) for some in (cells[:3], cells[1:])]
    return {"cages": [{"cells": names(some), "total": max(0, total)} for some, total in both]}, lambda g: all(
        differ(g, some) and sum(g.value[cell] for cell in some) == max(0, total) for some, total in both
    )


def rellik_cages(rng, grid):
    cells, total = area(rng, grid, 3), rng.randint(2, grid.size + 3)
    subsets = [some for count in (1, 2, 3) for some in combinations(cells, count)]
    return {
        "rellik_cages": [{"cells": names(cells), "total": total}]
    }, lambda g: differ(g, cells) and all(sum(g.value[cell] for cell in some) != total for some in subsets)


def equality_cages(rng, grid):
    cells, middle = area(rng, grid, rng.choice([2, 4])), (grid.digits[0] + grid.digits[-1]) / 2

    def holds(g):
        held = [g.digit[cell] for cell in cells]
        halves = [sum(d % 2 for d in held), sum(d < middle for d in held), sum(d > middle for d in held)]
        return differ(g, cells) and set(halves) == {len(cells) // 2}

    return {"equality_cages": [names(cells)]}, holds


def lunchboxes(rng, grid):
    cells = area(rng, grid, 4)

    def between(g):
        start, end = sorted(cells.index(pick(cells, key=g.digit.__getitem__)) for pick in (min, max))
        return sum(g.value[cell] for cell in cells[start + 1 : end])

    total = max(0, between(grid))
    return {
        "lunchboxes": [{"cells": names(cells), "total": total}]
    }, lambda g: differ(g, cells) and between(g) == total


def distinct_counts(rng, grid):
    first, *rest = cells = area(rng, grid, 5)
    return {"distinct_counts": [names(cells)]}, lambda g: g.value[first] == len({g.digit[c] for c in rest})


def allowed_pairs(rng, grid):
    cells, any_two = area(rng, grid, 3), rng.random() < 0.5
    linked = list(combinations(cells, 2) if any_two else pairwise(cells))
    pairs = {pair for pair in product(grid.digits, repeat=2) if rng.random() < 0.5}
    entry = {
        "cells": names(cells),
        "pairs": " ".join(f"{a}-{b}" for a, b in sorted(pairs)),
        "any_two": any_two,
    }
    if not pairs:
        return None
    return {"allowed_pairs": [entry]}, lambda g: all((g.value[a], g.value[b]) in pairs for a, b in linked)


KINDS = {
    "x_sums": beside("x_sums", "total", first_x),
    "skyscrapers": beside("skyscrapers", "count", in_sight),
    "hidden_skyscrapers": beside("hidden_skyscrapers", "height", first_hidden),
    "numbered_rooms": beside("numbered_rooms", "digit", lambda line: nth(line, line[0])),
    "column_indexers": indexers("column_indexers", lambda cell: cell),
    "row_indexers": indexers("row_indexers", lambda cell: cell[::-1]),
} | {
    make.__name__: make
    for make in (
        *(slingshots, counting_circles, equal_sums, same_digits, must_contain, look_and_say, sums, cages),
        *(
            inequalities,
            pencil_marks,
            rellik_cages,
            equality_cages,
            lunchboxes,
            distinct_counts,
            allowed_pairs,
        ),
    )
}
