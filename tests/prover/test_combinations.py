"""The combinations that a stalled search is given."""

import random

import pytest

from tests.support import position
from whydoku.grid.geometry import grid_of
from whydoku.prover.search import formula_at, solutions


def helped(state):
    formula = formula_at(state)
    formula.add_lemmas(formula.dear_lemmas, [])
    return formula


def test_a_digit_in_no_combination_is_ruled_out_without_search():
    state = position(size=9, cages=[{"cells": "r1c1 r1c2 r1c3 r1c4", "total": 11}])
    four = state.view.digit(0, 4).bit_length() - 1
    assert [
        formula.solver.propagate([formula.literals[four]])[0]
        for formula in (formula_at(state), helped(state))
    ] == [True, False]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", ["cages", "sums"])
def test_they_lose_no_solution_even_where_digits_may_repeat(kind, seed):
    rng = random.Random(seed)
    cells = rng.sample(grid_of(4, 4).names, 3)
    state = position(size=4, **{kind: [{"cells": " ".join(cells), "total": rng.randint(6, 9)}]})
    formula, found = helped(state), set()
    while model := formula.solve():
        found.add(solution := formula.plain(model))
        formula.add(*(-literal for literal in formula.of(solution)))
    assert found == set(solutions(state, 288))
