import json

import pytest

from tests.support import samples
from whydoku import prover
from whydoku.explain.checking import check
from whydoku.formats.building import build
from whydoku.grid import fog

FOUR_WAYS = "..8.23..7.......92...69...4.8....471..6...9..431....2.7...16...86...4...1..98.5.."
ONE_WAY = "..36....2.....5..7....8..1...12..9..59.1.8.76..6..92...6..2....1..3.....3....64.."
GIVENS = "1 2 3 .\n3 . . 2\n. 1 . 3\n4 . 2 ."
FILLED = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1"


def classic(line):
    return build({"givens": "\n".join(line[start : start + 9] for start in range(0, 81, 9))})


def test_several_solutions_are_shown_with_their_differences():
    found = check(classic(FOUR_WAYS))
    one, other = (solution["digits"].split() for solution in found.solutions)
    assert found.status == "several"
    assert found.differences == [f"r{i // 9 + 1}c{i % 9 + 1}" for i in range(81) if one[i] != other[i]]
    assert len(prover.solutions(fog.start(classic(FOUR_WAYS)), 10)) == 4


def test_a_unique_solution_is_given():
    found = json.loads(json.dumps(check(classic(ONE_WAY)).to_dict()))
    assert found["status"] == "unique"
    assert found["solutions"][0]["digits"].startswith("9 5 3 6 7 1 8 4 2\n")


@pytest.mark.parametrize("name", ["assassins-6x6", "contracts", "xv-nurikabe"])
def test_the_samples_are_unique_and_agree_with_their_answers(name):
    found = check(samples(name)[0])
    assert (found.status, found.disagreements) == ("unique", [])
    assert found.finishable is (True if name == "assassins-6x6" else None)


def test_a_difference_in_shading_alone_counts():
    found = check(build({"rules": ["sudoku", "digit-islands"], "givens": FILLED}))
    assert found.status == "several"
    assert found.solutions[0]["shading"] != found.solutions[1]["shading"]


def test_no_solution_names_just_what_clashes():
    cages = [{"cells": "r1c1 r1c2", "total": 3}, {"cells": "r4c1 r4c2", "total": 5}]
    found = check(build({"givens": ". . . 1\n. . . .\n. . 3 .\n. . . .", "cages": cages}))
    assert (found.status, found.conflict) == ("none", ["cage r1c1 r1c2", "row 1", "r1c4=1"])
    assert "the 3 cage at r1c1, row 1 and the given r1c4=1" in found.notes[0]


def test_a_repeated_given_is_named():
    found = check(build({"givens": "1 . . 1\n. . . .\n. . 3 .\n. . . ."}))
    assert found.conflict == ["row 1", "r1c1=1", "r1c4=1"]


def test_an_island_that_cannot_fit_is_named():
    assert check(build({"rules": ["nurikabe"], "islands": "9 . .\n. . .\n. . ?"})).conflict == ["island r1c1"]


def test_fog_that_hides_too_much_is_reported():
    data = {"rules": ["sudoku", "fog"], "givens": GIVENS}
    assert check(build(data | {"lights": "r1c1 r1c2 r1c3 r2c1"})).finishable is True
    found = check(build(data | {"lights": "r1c1 r1c2"}))
    assert (found.status, found.finishable) == ("unique", False)
    assert "14 cells dark" in found.notes[1]


def test_a_wrong_stored_answer_is_reported():
    assert check(build({"givens": GIVENS, "solution": FILLED})).disagreements == []
    rules, solution = check(build({"givens": GIVENS, "solution": FILLED[:-1] + "4"})).disagreements
    assert "breaks box 4, row 4 and column 4" in rules
    assert "r4c4 (stored 4, not 1)" in solution


def test_running_out_of_time_is_a_status():
    assert check(classic(ONE_WAY), timeout=0).status == "timeout"
