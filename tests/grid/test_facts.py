import pytest

from tests.support import position
from whydoku.grid.errors import PuzzleError
from whydoku.grid.terms import value

CONTRACTS = {"rules": ["sudoku", "contract-killer"], "cages": [{"cells": "r1c1 r1c2", "total": 9}]}


@pytest.mark.parametrize(
    "text",
    [
        "r1c2=5",
        "r1c2!=5",
        "r9c1=dead",
        "r1c2=alive",
        "value(r3c1)=0|1",
        "value(r3c1)!=8,9",
        "target(r1c1)=r4c5",
    ],
)
def test_a_fact_is_written_as_it_was_read(text):
    view = position(**CONTRACTS).view
    assert view.write(view.read([text])) == [text]


def test_not_dead_is_alive():
    view = position(**CONTRACTS).view
    assert view.write(view.read(["r1c2!=dead"])) == ["r1c2=alive"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("r1c2", "not a fact"), ("r10c1=1", "off the 9x9 grid"), ("r1c1=water", "choose from 1, 2")],
)
def test_a_bad_fact_is_refused(text, message):
    with pytest.raises(PuzzleError, match=message):
        position().view.read([text])


def test_placing_a_digit_rules_it_out_for_its_peers_only():
    state = position("r1c1=5")
    assert [5 in state.digits(cell) for cell in (8, 20, 72, 30)] == [False, False, False, True]


def test_a_dead_cell_is_worth_nothing_whatever_its_digit():
    state = position("r2c1=7 r2c1=dead", **CONTRACTS)
    assert state.options(value(state.view.grid.at(1, 0))) == [0]


@pytest.mark.parametrize("size", [4, 6, 9])
def test_whole_cells_spreads_each_candidate_over_its_cell_alone(size):
    view = position(size=size).view
    for candidate in range(view.size):
        mask = 1 << candidate | 1 << candidate * 7 % view.size
        assert view.whole_cells(mask) == view.in_cells(view.cells_in(mask))
    assert view.whole_cells(view.digit_mask) == view.digit_mask
    assert view.whole_cells(0) == 0
