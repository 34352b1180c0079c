"""The classic techniques on scrambled true positions, in grids of other sizes and with other groups."""

import random
from itertools import islice

import pytest

from tests.deductions.techniques.classic.patterns import drawn
from tests.proof import assert_proved
from tests.support import position
from whydoku import prover
from whydoku.deductions.engine.registry import techniques_for
from whydoku.deductions.techniques.basics import subsets
from whydoku.deductions.techniques.classic import one_digit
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


@pytest.mark.parametrize("grid", [name for name in GRIDS if name != "12x12"])
def test_the_looks_that_are_spared_would_have_found_nothing(grid, monkeypatch):
    start = position(**GRIDS[grid])
    view, rng = start.view, random.Random(3)
    (truth,) = prover.solutions(start, 1)
    entries = [entry for entry in techniques_for(view) if 3 <= entry.rating < 6 and not entry.unique]
    known = []
    for marks in (1, 1.5, 2, 2.5):
        struck = sum(
            1 << c for c in bits(view.digit_mask & ~truth) if rng.random() > marks / len(view.digits)
        )
        known.append(struck | view.true(sum(1 << c for c in bits(truth) if rng.random() < 0.3)))

    def found():
        monkeypatch.setattr(view, "memo", {})
        states = [start.after(facts) for facts in known]
        return [
            (entry.name, step.conclusions, step.cost)
            for entry in entries
            for state in states
            for step in (entry.steps(state) if entry.family in ("basics", "classic") else ())
        ]

    sifted = found()
    monkeypatch.setattr(one_digit, "_MOST_MARKS", 0)
    monkeypatch.setattr(subsets, "_MOST_SIFTED", 0)
    assert sifted and sifted == found()


def test_only_a_mark_that_is_in_no_layout_of_its_digit_is_exposed():
    state = drawn("5 in row 1: r1c1 r1c5; 5 in row 4: r4c1 r4c5", size=6)
    view = state.view
    stranded = one_digit.exposed(view)[state.marks & view.of_digit[5]]
    assert view.read(["r2c1!=5", "r6c5!=5"]) & ~stranded == 0
    assert not view.read(["r1c1!=5", "r4c1!=5", "r6c2!=5"]) & stranded
