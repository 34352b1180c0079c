"""Lemmas only speed proofs up. One that cut off a solution would let the audit prove something false."""

import random

import pytest

from tests.support import samples
from whydoku.explain.generating import generate
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.solution import true_candidates
from whydoku.prover import Formula

BAR = {"islands": ". . . 5 . . .\n. . . . . . .", "solution_shading": "# . . . . . #\n# # # # # # #"}
PUZZLES = {
    "killer": lambda: build(generate("killer", 1, size=6)),
    "nurikabe": lambda: build(BAR | {"rules": ["nurikabe"]}),
}


@pytest.mark.parametrize("name", ["contracts", "xv-nurikabe", "killer", "nurikabe"])
def test_lemmas_keep_the_solution(name):
    puzzle = PUZZLES[name]() if name in PUZZLES else samples(name)[0]
    view, rng = fog.look(puzzle, puzzle.setup.grid.whole), random.Random(1)
    formula = Formula(view, switched=True)
    truth = formula.of(true_candidates(view, puzzle.stored) & view.plain_mask)
    names = list(dict.fromkeys(clue.name for clue in view.clues if clue.name))
    every, _ = formula.citing(names)
    before = formula.top
    for _ in range(8):
        on, off = formula.citing(rng.sample(names, min(len(names), 7)))
        known = [*on, *rng.sample(truth, len(truth) // 3), *off]
        formula.add_lemmas(formula.cheap_lemmas + formula.dear_lemmas, known)
    assert formula.top > before
    assert formula.solve([*every, *truth])
