import pytest

from tests.deductions.techniques.classic.patterns import drawn
from tests.support import found, position
from whydoku.deductions.engine.registry import Choice

THREE_CORNERS = "r1c1: 1 2; r1c2: 1 2; r4c1: 1 2"


def assuming(state, assume_unique=True):
    return {entry.name for entry in Choice(assume_unique=assume_unique).ladder(state.view) if entry.unique}


def test_uniqueness_is_assumed_only_when_asked():
    assert assuming(position()) == {"unique-rectangle", "hidden-rectangle", "unique-loop", "bug"}
    assert not assuming(position(), assume_unique=False)


@pytest.mark.parametrize(
    "data",
    [
        {"cages": [{"cells": "r9c8 r9c9", "total": 5}]},
        {"cages": [{"cells": "r9c8 r9c9"}]},
        {"thermos": ["r9c8 r9c9"]},
        {"rules": ["sudoku", "fog"], "lights": "r1c1"},
        {"rules": ["sudoku", "anti-knight"]},
        {"rules": ["sudoku", "contract-killer"]},
    ],
)
def test_other_clues_or_fog_could_tell_the_two_fillings_apart(data):
    assert not assuming(position(**data))


def test_a_rectangle_in_four_boxes_cannot_be_swapped():
    assert not found("unique-rectangle", drawn("r1c1: 1 2; r1c4: 1 2; r4c1: 1 2"))


def test_a_rectangle_with_one_corner_on_a_diagonal_cannot_be_swapped():
    assert found("unique-rectangle", drawn(THREE_CORNERS))
    assert not found("unique-rectangle", drawn(THREE_CORNERS, rules=["sudoku", "diagonal-down"]))


def test_a_rectangle_with_a_filled_corner_is_left_alone():
    state = drawn("r1c2: 1 2; r4c1: 1 2")
    assert not found("unique-rectangle", state.after(state.view.read(["r1c1=1"])))


def grave(*extras):
    """Two fillings of a 4x4 grid that differ in every cell, as pencil marks, with some more."""
    rows = ("1234", "3412", "2143", "4321")
    marks = {
        f"r{row}c{column}": f"{digit} {int(digit) % 4 + 1}"
        for row, digits in enumerate(rows, 1)
        for column, digit in enumerate(digits, 1)
    }
    for cell, digit in extras:
        marks[cell] += f" {digit}"
    return drawn(";".join(f"{cell}: {digits}" for cell, digits in marks.items()), size=4)


def test_the_one_mark_beyond_a_grave_is_true():
    assert found("bug", grave(("r1c1", 3))) == {"r1c1=3"}


def test_of_two_marks_beyond_a_grave_one_is_true():
    assert found("bug", grave(("r1c1", 3), ("r2c3", 3))) == {"r1c3!=3", "r2c1!=3"}


def test_pairs_everywhere_are_no_grave_unless_each_digit_has_two_places():
    state = grave(("r1c1", 3), ("r4c4", 3))
    assert not found("bug", state.after(state.view.read(["r4c4!=2"])))
