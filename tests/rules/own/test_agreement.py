"""Compiled expressions against Python's own reading of them, and against the built-in rules."""

from random import Random

import pytest

from tests.rules.own.plain import Writer, evaluate
from whydoku.formats.building import build
from whydoku.grid.errors import PuzzleError
from whydoku.grid.terms import Term, digit, value
from whydoku.grid.view import view_of

HEAT = {"name": "heat", "options": ["cold", "hot"], "value": {"hot": "digit + 1"}}


def forms_of(data, name="rule"):
    view = view_of(build(data).setup)
    return view.grid, [form for form in view.forms if form.clue.kind == name]


def answer_of(grid, digits, shades=None):
    answer = {}
    for cell in grid.cells:
        spot = cell.row, cell.column
        answer[digit(cell)] = answer[value(cell)] = digits[spot]
        if shades:
            answer[Term("heat", cell)] = shades[spot]
            answer[value(cell)] += shades[spot] == "hot"
    return answer


@pytest.mark.parametrize("seed", range(4))
def test_random_expressions_mean_what_python_makes_of_them(seed):
    rng, layered, outcomes, refused = Random(seed), seed % 2, [], 0
    for _ in range(70):
        text = Writer(rng, layered).truth(rng.choice([2, 2, 3]))
        rule = {"name": "rule", "at": [{"cells": "r2c2 r2c3 r3c3 r4c4", "n": 3}], "holds": text}
        try:
            grid, forms = forms_of({"size": 4, "own_rules": [rule], "layers": [HEAT] * layered})
        except PuzzleError as error:
            assert "limit" in str(error), text
            refused += 1
            continue
        for _ in range(25):
            digits = {(cell.row, cell.column): rng.randint(1, 4) for cell in grid.cells}
            shades = {spot: rng.choice(HEAT["options"]) for spot in digits} if layered else None
            expected = evaluate(text, [(1, 1), (1, 2), (2, 2), (3, 3)], digits, 4, shades, n=3)
            answer = answer_of(grid, digits, shades)
            assert all(form.holds(answer) for form in forms) == expected, (text, digits, shades)
            outcomes.append(expected)
    assert refused < 5
    assert 0.2 < sum(outcomes) / len(outcomes) < 0.8
