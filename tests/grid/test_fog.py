"""What lifts fog."""

import pytest

import whydoku
from whydoku.formats.building import build
from whydoku.grid import fog

FOGGY = {"size": 4, "rules": ["sudoku", "fog"], "lights": "r1c1 r1c2 r1c3"}
GIVENS = "1 2 3 4\n3 . 1 .\n2 . . 1\n. 1 . 3"


def lit(data, *entered):
    state = fog.start(build(FOGGY | data))
    *before, last = (state.view.read([fact]) for fact in entered)
    cells = state.view.grid.cells_of(fog.lights_of(state.after(sum(before)), last))
    return " ".join(map(str, cells))


def test_a_digit_typed_on_a_dark_given_lights_that_cell_alone():
    assert lit({"givens": GIVENS}, "r1c4=4") == "r1c4"
    assert lit({}, "r1c4=4") == "r1c4 r2c3 r2c4"


def test_a_trigger_lights_its_cells_once_all_its_digits_are_in_and_nothing_else_does():
    data = {"fog_triggers": [{"cells": "r2c2 r2c4", "lights": "r4c1 r4c2"}]}
    assert not lit(data, "r2c2=4")
    assert lit(data, "r2c2=4", "r2c4=2") == "r4c1 r4c2"


def test_a_walkthrough_follows_the_triggers_and_its_audit_agrees():
    triggers = [{"cells": "r1c4", "lights": "r2c1 r2c3 r3c1 r3c4 r4c2 r4c4"}]
    puzzle = whydoku.load(FOGGY | {"givens": GIVENS.replace("4", ".", 1), "fog_triggers": triggers})
    walkthrough = whydoku.solve(puzzle)
    assert walkthrough.status == "solved"
    assert [step.lit for step in walkthrough.steps if step.lit] == [triggers[0]["lights"].split()]
    assert whydoku.audit(puzzle).status == "proved"


def test_triggers_need_fog():
    with pytest.raises(whydoku.PuzzleError, match="need the rule 'fog'"):
        build({"size": 4, "fog_triggers": [{"cells": "r1c1", "lights": "r2c2"}]})
