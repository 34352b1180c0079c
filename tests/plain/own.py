"""Own rules and layers. A maker gives an entry and its tests, which are true of the grid; or None."""

from itertools import combinations

from tests.plain.expressions import Writer, evaluate
from tests.plain.grids import names, outside, patch
from tests.plain.lines import a_walk
from tests.plain.rules import at_each

OWN_LAYERS = [
    (
        {"name": "heat", "options": ["cold", "hot"], "value": {"hot": "digit + 1"}},
        lambda n, how: n + (how == "hot"),
    ),
    (
        {
            "name": "scale",
            "options": ["plain", "twice", "void"],
            "value": {"twice": "2 * digit", "void": "0"},
        },
        lambda n, how: n * {"plain": 1, "twice": 2, "void": 0}[how],
    ),
    ({"name": "path", "options": ["off", "on"], "connected": ["on"], "no_2x2": ["on"]}, None),
    ({"name": "paint", "options": ["red", "green", "blue"], "connected": ["green"], "no_2x2": ["red"]}, None),
]

_PLACES = {
    "line": lambda rng, grid: a_walk(rng, grid, rng.randint(3, 5)),
    "cage": lambda rng, grid: patch(rng, grid, rng.randint(2, 4)),
    "circle": lambda rng, grid: [rng.choice(grid.cells)],
    "dot": lambda rng, grid: rng.choice(grid.edges),
    "outside": lambda rng, grid: outside(rng, grid)[1],
}
_RECIPES = [
    ("circle", "cell in (2, 3, 5, 7)"),
    ("circle", "cell == count(c > cell for c in cell.around)"),
    ("circle", "all(c != cell for c in cell.knights)"),
    ("circle", "cell == cell.row or cell == cell.column"),
    ("dot", "10 * cells[0] + cells[1] in (16, 25, 36, 12, 21, 42)"),
    ("dot", "cells[0] + cells[1] == 7"),
    ("dot", "cells[0] > cells[1] + 1"),
    ("line", "cells[1] == cells[0] + cells[2]"),
    ("line", "all(abs(a - b) >= 2 for a, b in pairs(cells))"),
    ("line", "all(sum(w) % 2 == 0 for w in windows(cells, 3))"),
    ("line", "distinct(cells) and all(c != 3 for c in cells)"),
    ("line", "cell * len(cells[1:]) == sum(cells[1:])"),
    ("line", "sum(cells) <= n"),
    ("cage", "prod(cells) == n"),
    ("cage", "distinct(cells) and (sum(cells) == n or prod(cells) == n)"),
    ("cage", "max(cells) - min(cells) == n"),
    ("cage", "count(c % 2 for c in cells) == n"),
    ("cage", "sum(c.digit for c in cells) == n"),
    ("outside", "sum(cells[:cell]) == n"),
    ("outside", "[c for c in cells if c % 2][0] == n"),
    ("outside", "cells[cell - 1] == n"),
]
_WITH_A_LAYER = [
    ("circle", "cell == count(c.{} == '{}' for c in cell.around)"),
    ("cage", "sum(c for c in cells if c.{} == '{}') == n"),
    ("outside", "count(c.{} == '{}' for c in cells) == n"),
    ("dot", "(cells[0].{0} == '{1}') != (cells[1].{0} == '{1}')"),
]


def _entry(draw, places, **meaning):
    return {"draw": draw, "at": [{"cells": names(cells), "n": n} for cells, n in places], **meaning}


def _holds(text):
    return lambda place, g: bool(evaluate(text, place[0], g, n=place[1]))


def _where_true(rng, grid, draw, text):
    places = {}
    for _ in range(25):
        cells = tuple(_PLACES[draw](rng, grid))
        numbers = rng.sample(range(25), 25) if " n" in text else [1]
        if len(places) < 4 and (true := [n for n in numbers if evaluate(text, cells, grid, n=n)]):
            places[cells] = true[0]
    return (
        (_entry(draw, places.items(), holds=text), at_each(places.items(), _holds(text))) if places else None
    )


def recipe(rng, grid):
    if grid.layers and rng.random() < 0.6:
        (draw, text), kind = rng.choice(_WITH_A_LAYER), rng.choice(sorted(grid.layers))
        if kind.isidentifier():
            return _where_true(rng, grid, draw, text.format(kind, grid.layers[kind][rng.choice(grid.cells)]))
    return _where_true(rng, grid, *rng.choice(_RECIPES))


def invented(rng, grid):
    return _where_true(rng, grid, "line", Writer(rng, "heat" in grid.layers).truth(rng.choice([1, 2, 2])))


def all_given(rng, grid):
    draw, text = rng.choice([each for each in _RECIPES if each[0] in ("circle", "dot")])
    places = [(cells, 1) for cells in (grid.edges if draw == "dot" else [(c,) for c in grid.cells])]
    holds = _holds(text)
    marked = [place for place in places if holds(place, grid)]
    entry = _entry(draw, marked, holds=text, all_given=True)
    return (entry, at_each(places, lambda place, g: holds(place, g) == (place in marked))) if marked else None


def compared(rng, grid):
    key, draw = rng.choice(["same", "different"]), rng.choice(["line", "cage"])
    text = rng.choice(["sum(cells)", "max(cells)", "cells[0] - cells[-1]", "count(c % 2 for c in cells)"])

    def agree(pair, g):
        return (evaluate(text, pair[0], g) == evaluate(text, pair[1], g)) == (key == "same")

    places = []
    for cells in (_PLACES[draw](rng, grid) for _ in range(20)):
        if len(places) < 3 and cells not in places and all(agree((cells, other), grid) for other in places):
            places.append(cells)
    entry = _entry(draw, [(cells, 1) for cells in places], **{key: text})
    return (entry, at_each(combinations(places, 2), agree)) if len(places) > 1 else None


def together(rng, grid):
    cells = rng.sample(grid.cells, 4)
    text = rng.choice(["sum(cells) == {}", "count(c > 2 for c in cells) == {}", "len(set(cells)) == {}"])
    text = text.format(evaluate(text.removesuffix(" == {}"), cells, grid))
    entry = _entry("circle", [([cell], 1) for cell in cells], together=text)
    return entry, [lambda g: evaluate(text, cells, g)]


def everywhere(rng, grid):
    shapes = {"row": grid.rows, "column": grid.columns, "2x2": grid.blocks, "domino": grid.edges}
    shapes |= {"box": grid.boxes, "house": grid.houses} if grid.boxes else {}
    each, number = rng.choice(sorted(shapes)), rng.choice(["sum(cells[:3])", "abs(cell - cells[-1])"])
    found = [evaluate(number, cells, grid) for cells in shapes[each]]
    text = f"{min(found)} <= {number} <= {max(found)}"
    return {"each": each, "holds": text}, at_each([(cells, 1) for cells in shapes[each]], _holds(text))


OWN_RULES = [recipe, recipe, recipe, invented, invented, all_given, compared, together, everywhere]
