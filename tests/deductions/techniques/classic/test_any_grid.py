"""The classic techniques on scrambled true positions, in grids of other sizes and with other groups."""

import random
from itertools import islice

import pytest

from tests.proof import assert_proved
from tests.support import position
from whydoku import prover
from whydoku.deductions.engine.registry import techniques_for
from whydoku.grid.geometry import bits

JIGSAW = ["aaabbb", "aacbbb", "acccdd", "eccddd", "eeefdf", "eeffff"]
GRIDS = {
    "9x9 from 0": {"size": 9, "digits": "0-8"},
    "6x6": {"size": 6},
    "latin": {"size": 5},
    "12x12": {"size": 12},
    "jigsaw": {
        "size": 6,
        "regions": [
            " ".join(f"r{r + 1}c{c + 1}" for r in range(6) for c in range(6) if JIGSAW[r][c] == letter)
            for letter in "abcdef"
        ],
    },
    "diagonals": {"size": 8, "rules": ["sudoku", "diagonal-down", "diagonal-up"]},
    "anti-knight": {"size": 6, "rules": ["sudoku", "anti-knight"]},
    "cages": {"size": 6, "cages": [{"cells": "r2c3 r2c4 r3c4 r3c5"}, {"cells": "r4c2 r4c3 r5c3 r5c4 r6c4"}]},
}


@pytest.mark.parametrize("grid", GRIDS)
def test_no_step_is_false_and_the_first_of_each_technique_is_proved(grid):
    start = position(**GRIDS[grid])
    view = start.view
    (truth,) = prover.solutions(start, 1)
    fired = set()
    for seed in range(2):
        rng = random.Random(seed)
        struck = sum(1 << c for c in bits(view.digit_mask & ~truth) if rng.random() > 2.2 / len(view.digits))
        state = start.after(struck | view.true(sum(1 << c for c in bits(truth) if rng.random() < 0.15)))
        for entry in techniques_for(view):
            if entry.family == "classic" and not entry.unique:
                steps = list(islice(entry.steps(state), 30))
                assert not any(step.conclusions & truth for step in steps), entry.name
                if steps and entry.name not in fired:
                    fired.add(entry.name)
                    assert_proved(steps[0])
                    assert_proved(steps[-1])
    assert len(fired) > 8
