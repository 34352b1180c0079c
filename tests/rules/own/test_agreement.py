"""Compiled expressions against Python's own reading of them, and against the built-in rules."""

from pathlib import Path
from random import Random

import pytest

import whydoku
from tests.plain.expressions import Writer, evaluate
from tests.plain.grids import Filled
from whydoku.formats.building import build
from whydoku.grid.errors import PuzzleError
from whydoku.grid.terms import Term, digit, value
from whydoku.grid.view import view_of

CONTRACTS = Path(__file__).parents[3] / "examples" / "rules" / "contracts.toml"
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
    for _ in range(50):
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
            values = {spot: d + bool(layered and shades[spot] == "hot") for spot, d in digits.items()}
            plain = Filled(4, digits, values, layers={"heat": shades})
            expected = bool(evaluate(text, [(1, 1), (1, 2), (2, 2), (3, 3)], plain, n=3))
            answer = answer_of(grid, digits, shades)
            assert all(form.holds(answer) for form in forms) == expected, (text, digits, shades)
            outcomes.append(expected)
    assert refused < 5
    assert 0.2 < sum(outcomes) / len(outcomes) < 0.8


@pytest.mark.parametrize("key", ["same", "different"])
def test_random_numbers_are_compared_between_places_as_python_would(key):
    rng, outcomes = Random(key), []
    places = {"r2c2 r2c3 r3c3": [(1, 1), (1, 2), (2, 2)], "r3c3 r4c3 r4c4": [(2, 2), (3, 2), (3, 3)]}
    for _ in range(30):
        text = Writer(rng, False).number(2)
        rule = {"name": "rule", "at": [{"cells": cells, "n": 2} for cells in places], key: text}
        grid, forms = forms_of({"size": 4, "own_rules": [rule]})
        for _ in range(20):
            digits = {(cell.row, cell.column): rng.randint(1, 4) for cell in grid.cells}
            a, b = (
                evaluate(f"[int({text})]", spots, Filled(4, digits, digits), n=2) for spots in places.values()
            )
            outcomes.append(bool(a and b) and (a == b) == (key == "same"))
            assert all(form.holds(answer_of(grid, digits)) for form in forms) == outcomes[-1], (text, digits)
    assert 0.1 < sum(outcomes) / len(outcomes) < 0.9


def test_the_contract_rule_restated_solves_a_puzzle_as_the_built_in_does():
    data = {key: part for key, part in whydoku.load("assassins-6x6").data.items() if key != "lights"}
    data = {key: part for key, part in data.items() if not key.startswith("solution")}
    data["rules"] = ["sudoku", "contract-killer"]
    built_in = whydoku.solve(data).to_dict()
    assert len(CONTRACTS.read_text().splitlines()) < 30
    puzzle = whydoku.load(data, with_rules=CONTRACTS)
    assert puzzle.setup.rules == ("sudoku",)
    restated = whydoku.solve(puzzle).to_dict()
    fates = zip(puzzle.setup.grid.cells, restated["layers"]["fate"].split(), strict=True)
    assert (restated["status"], restated["digits"]) == ("solved", built_in["digits"])
    assert " ".join(str(cell) for cell, fate in fates if fate == "killed") == built_in["dead"]


def test_the_product_rule_restated_agrees_with_the_built_in_on_random_rows():
    makes = """
        cells[0] + cells[1] == 10
        or len(cells) > 2 and cells[0] * cells[1] == cells[2]
        or len(cells) > 3 and cells[2] > 0 and cells[0] * cells[1] == 10 * cells[2] + cells[3]
    """
    rng, outcomes, base = Random(1), [], {"size": 9, "digits": "0-8"}
    for start in range(1, 9):
        cells = [f"r1c{column}" for column in range(start, 10)]
        _, own = forms_of(base | {"own_rules": [{"name": "rule", "at": [cells], "holds": makes}]})
        grid, built_in = forms_of(base | {"rules": ["sudoku", "xv-products"], "x": [cells[:2]]}, "x")
        for _ in range(400):
            row = rng.sample(range(9), 9)
            answer = answer_of(grid, {(cell.row, cell.column): row[cell.column] for cell in grid.cells})
            outcomes.append(all(form.holds(answer) for form in built_in))
            assert all(form.holds(answer) for form in own) == outcomes[-1], (start, row)
    assert 200 < sum(outcomes) < 1000
