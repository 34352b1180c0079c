"""Nurikabe positions from pictures, and random puzzles."""

import random

from tests.support import position
from whydoku.deductions.techniques.connectivity.pools import blocks_within
from whydoku.formats.building import build
from whydoku.grid.geometry import bits, grid_of


def pictured(picture):
    """A position from rows of numbers, `?`, `#` water, `o` land and `.` open, with spaces between rows."""
    rows, names = picture.split(), {"#": "water", "o": "land"}
    islands = "\n".join(" ".join("." if sign in names else sign for sign in row) for row in rows)
    know = [
        f"r{r}c{c}={names[sign]}"
        for r, row in enumerate(rows, 1)
        for c, sign in enumerate(row, 1)
        if sign in names
    ]
    return position(" ".join(know), rules=["nurikabe"], islands=islands)


def random_puzzle(seed, height, width, unknown=0.0):
    """A puzzle that stores one of its solutions. About `unknown` of its numbers are `?`."""
    rng, grid = random.Random(seed), grid_of(height, width)
    water = 1 << rng.randrange(len(grid.cells))
    for _ in range(len(grid.cells) * 2):
        more = water | 1 << rng.choice(list(bits(grid.grow(water) ^ water)))
        water = water if blocks_within(grid, more) else more
    signs = ["."] * len(grid.cells)
    for island in grid.areas(grid.whole ^ water):
        signs[rng.choice(list(bits(island)))] = "?" if rng.random() < unknown else str(island.bit_count())
    shading = ["#" if water >> cell & 1 else "." for cell in grid.cells]
    islands, solution = (
        "\n".join(" ".join(marks[cell] for cell in row) for row in grid.rows) for marks in (signs, shading)
    )
    return build({"rules": ["nurikabe"], "islands": islands, "solution_shading": solution})
