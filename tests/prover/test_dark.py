from tests.proof import unproved
from tests.support import found, position


def test_a_living_digit_past_the_last_row_is_refuted_in_a_partly_lit_cage():
    rules, cages = ["sudoku", "contract-killer", "fog"], [{"cells": "r2c1 r2c2 r2c3"}]
    state = position("r2c1=alive", size=4, digits="1-5", rules=rules, cages=cages, lights="r2c1")
    assert "r2c1!=5" in found("contract-so-far", state)
    assert unproved(state, ["contract-so-far"]) == []
