"""The forms, the techniques and the SAT encodings of partly lit clues, held against each other."""

import random
from copy import copy
from dataclasses import replace

import pytest

from tests.deductions.techniques.fog.setting import (
    GRID,
    arrows,
    assassins,
    cages,
    cells_in,
    fog_puzzle,
    picture,
    random_digits,
    random_lit,
)
from tests.proof import unproved
from tests.support import false_conclusions, scrambled
from whydoku.deductions.engine.registry import techniques_for
from whydoku.deductions.techniques.fog.case_tests import arrow_cases, cage_cases
from whydoku.deductions.techniques.fog.lookahead import EVERY_WAY
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.clue import PLUGGED_RULES, Rule
from whydoku.grid.solution import broken_in, completed, true_candidates
from whydoku.grid.terms import Layer, digit
from whydoku.prover import Formula
from whydoku.rules.common.layers import life

WORTH = Layer("worth", ("single", "double"), lambda worth, how: worth * (1 + (how == "double")))


@pytest.fixture(autouse=True)
def doubling_rule(monkeypatch):
    rule = Rule()
    rule.text, rule.layer = "Some cells count double.", WORTH
    rule.name = "fog-doubles"
    monkeypatch.setattr(PLUGGED_RULES, "table", {rule.name: rule})


def doubled(seed):
    """A puzzle in which a plug-in's rule doubles the main diagonal."""
    rng = random.Random(seed)
    digits = random_digits(rng)
    worths = [digits[cell] * (1 + (cell.row == cell.column)) for cell in GRID.cells]
    caged = [cage["cells"] for cage in cages(rng, digits, 6)]
    data = {
        "size": 6,
        "rules": ["sudoku", "fog", "fog-doubles"],
        "cages": [{"cells": cells, "total": sum(worths[c] for c in cells_in(cells))} for cells in caged],
        "arrows": arrows(rng, worths, 2),
        "solution": picture(digits),
    }
    puzzle = build(data)
    layer = {WORTH(cell): WORTH.options[cell.row == cell.column] for cell in GRID.cells}
    return replace(puzzle, stored=puzzle.stored | layer)


KINDS = {
    "plain": lambda seed: build(fog_puzzle(seed)),
    "zeros": lambda seed: build(fog_puzzle(seed, 0)),
    "contracts": lambda seed: build(assassins(seed)),
    "doubled": doubled,
}


def fog_techniques(view):
    return [entry.name for entry in techniques_for(view) if entry.family == "fog"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_answer_keeps_whatever_is_lit(kind):
    for seed in range(10):
        puzzle, rng = KINDS[kind](seed), random.Random(seed)
        for share in (0.2, 0.5, 0.8):
            assert not broken_in(fog.look(puzzle, random_lit(GRID, rng, share)), puzzle.stored)


@pytest.mark.parametrize("kind", KINDS)
def test_no_technique_removes_a_true_fact(kind):
    for seed in range(10):
        puzzle, rng = KINDS[kind](seed), random.Random(seed)
        for share in (0.2, 0.7):
            state = scrambled(puzzle, seed, share, random_lit(GRID, rng))
            assert not false_conclusions(puzzle, state, fog_techniques(state.view))


@pytest.mark.parametrize("kind", KINDS)
def test_steps_are_proved_from_what_is_lit(kind):
    for seed in range(3):
        state = scrambled(KINDS[kind](seed), seed, 0.5, random_lit(GRID, random.Random(seed)))
        assert not unproved(state, fog_techniques(state.view), most=2)


def another_answer(puzzle, rng):
    """The answer with some cells' lives redrawn, or with other digits."""
    answer = dict(puzzle.stored)
    if life(GRID.cells[0]) in answer and rng.random() < 0.6:
        return answer | {life(cell): rng.choice(life.options) for cell in rng.sample(GRID.cells, 6)}
    digits = random_digits(rng, puzzle.setup.digits[0])
    return answer | {digit(cell): digits[cell] for cell in GRID.cells}


@pytest.mark.parametrize("kind", KINDS)
def test_form_technique_and_encoding_agree_on_full_grids(kind):
    verdicts = set()
    for seed in range(3):
        puzzle, rng = KINDS[kind](seed), random.Random(seed)
        view = fog.look(puzzle, random_lit(GRID, rng))
        for cases in (*cage_cases(view), *arrow_cases(view)):
            alone = copy(view)
            alone.forms = [cases.form]
            formula = Formula(alone)
            for _ in range(8):
                answer = another_answer(puzzle, rng)
                holds, true = cases.form.holds(completed(view, answer)), true_candidates(view, answer)
                assert (formula.solve(formula.of(true)) is not None) == holds
                assert (not cases.shared(view.all & ~true, 0, EVERY_WAY)) == holds
                verdicts.add(holds)
    assert verdicts == {True, False}
