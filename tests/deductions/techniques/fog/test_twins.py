"""Two puzzles that look the same so far get the same steps, word for word."""

import random
from itertools import pairwise

import pytest

import whydoku
from tests.deductions.techniques.fog.setting import (
    GRID,
    arrows,
    assassins,
    cells_in,
    fog_puzzle,
    names,
    picture,
)
from whydoku.explain.document import Document
from whydoku.explain.outline import numbered, opening
from whydoku.formats.building import build
from whydoku.render.sheet import to_svg
from whydoku.render.terminal.document import plain

SLOW = ["cases", "what-if", "clue-forcing-chain"]


def looks(line, lit):
    """What shows of a line: its strokes at lit cells, and its lit ends."""
    cells = cells_in(line)
    strokes = {frozenset(pair) for pair in pairwise(cells) if lit.intersection(pair)}
    return strokes, [cell if cell in lit else None for cell in (cells[0], cells[-1])]


def cut_cages(cage, lit):
    """A cage that stops in its first dark cells, with the total that it then has."""
    cells = cells_in(cage["cells"])
    kept = [
        cell for cell in cells if cell in lit or lit.intersection(cells).intersection(GRID.adjacent[cell])
    ]
    joined = len(list(GRID.areas(sum(1 << cell for cell in kept)))) == 1
    if not kept:
        return []
    return [{"cells": names(kept)}] if joined and (cells[0] not in lit or "total" not in cage) else [cage]


def twin_of(data, lit, seed):
    """A puzzle with the same answer that differs only outside `lit`, and in the order of its file."""
    rng, twin = random.Random(seed), dict(data)
    digits = [int(word) for word in data["solution"].split()]
    given = [cell for cell, word in zip(GRID.cells, data["givens"].split(), strict=True) if word != "."]
    dark = [cell for cell in GRID.cells if cell not in lit]
    twin["givens"] = picture(digits, [cell for cell in given if cell in lit] + dark[::2])
    pool = []
    if "contract-killer" not in data["rules"]:
        twin["cages"] = [cut for cage in data["cages"] for cut in cut_cages(cage, lit)]
        pool = arrows(rng, digits, 60)
    for key in data.keys() & {"arrows", "thermos", "between_lines"}:
        twin[key] = [line for line in data[key] if lit.intersection(cells_in(line))]
    twin["arrows"] = [
        next((other for other in pool if other != line and looks(other, lit) == looks(line, lit)), line)
        for line in twin["arrows"]
    ] + [line for line in pool if not lit.intersection(cells_in(line))][:2]
    return {
        key: entry[::-1] if isinstance(entry, list) and key != "rules" else entry
        for key, entry in twin.items()
    }


def rendered(walkthrough, count):
    """The opening and the passages of the first steps, as text and as pictures."""
    puzzle, start = walkthrough._puzzle, walkthrough._start
    passages = len(numbered(puzzle, start, walkthrough.steps[:count]))
    blocks = [block._replace(badges=[]) for block in numbered(puzzle, start, walkthrough.steps)[:passages]]
    # What the last of them lights is where the twins may differ.
    blocks[-1] = blocks[-1]._replace(after=[])
    document = Document("", [*opening(puzzle, start), *blocks], "")
    return plain(document), to_svg(document)


PUZZLES = {f"plain {seed}": lambda seed=seed: fog_puzzle(seed) for seed in range(4)}
PUZZLES |= {f"contracts {index}": lambda index=index: assassins(index) for index in (0, 7)}


@pytest.mark.parametrize("name", PUZZLES)
def test_twins_get_the_same_steps_and_hints_until_the_difference_is_lit(name):
    data = PUZZLES[name]()
    walkthrough = whydoku.solve(build(data), without=SLOW)
    first, second = [index for index, step in enumerate(walkthrough.steps) if step.lit][:2]
    lit = {*cells_in(data["lights"]), *cells_in(" ".join(walkthrough.steps[first].lit))}
    twin = twin_of(data, lit, 0)
    assert build(twin).givens != build(data).givens

    other = whydoku.solve(build(twin), without=SLOW)
    steps = [[step.to_dict() for step in each.steps[: second + 1]] for each in (walkthrough, other)]
    assert steps[0] == steps[1]
    assert rendered(walkthrough, second + 1) == rendered(other, second + 1)

    known = [fact for step in walkthrough.steps[: first + 1] for fact in step.conclusions if "(" not in fact]
    for know in ([], known):
        hints = [whydoku.hint(build(each), know).to_dict() for each in (data, twin)]
        assert hints[0] == hints[1]
        assert hints[0]["status"] == "hint"
