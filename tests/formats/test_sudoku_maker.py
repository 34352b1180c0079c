import pytest

import whydoku
from tests.formats.sudoku_maker import LINE, PURPLE_LINE, READ_AS, SPOT, link, table
from whydoku.formats import read


def entry(*constraints, **puzzle):
    return next(read(link(table(*constraints, **puzzle))))


@pytest.mark.parametrize(("constraint", "clues"), READ_AS)
def test_a_constraint_is_read_by_its_type(constraint, clues):
    assert entry(constraint).puzzle().data == {"format": 1, "size": 6, "rules": ["sudoku"]} | clues


@pytest.mark.parametrize(
    ("constraint", "name"),
    [
        ({"type": 1000, "definition": {"name": "Snake"}}, "'Snake'"),
        ({"type": 404, "lines": LINE, "singleRegionTotals": True}, "one total for each region"),
        ({"type": 406, "lines": LINE, "groups": [2, 124]}, "with the groups"),
        ({"type": 202, "clues": [], "negative": [5]}, "202 negative on"),
        ({"type": 777}, "type 777"),
        (PURPLE_LINE, "line from r1c1 to r1c3"),
    ],
)
def test_what_is_not_understood_is_refused_by_name(constraint, name):
    assert name in str(entry(constraint).error)


def test_cosmetics_are_read_by_the_rules_text():
    assert entry(PURPLE_LINE, SPOT, comment="Lavender lines are zippers.").data["zippers"] == [
        "r1c1 r1c2 r1c3"
    ]


def test_a_draft_with_several_solutions_opens_with_its_givens_and_progress():
    cells = [{"value": 1, "given": True}, {"value": 2}, {"candidates": 0b1111000}, *[{}] * 33]
    puzzle = whydoku.load(link(table(cells=cells, name="Draft")))
    assert (puzzle.title, puzzle.data["givens"][:5]) == ("Draft", "1 . .")
    assert set(puzzle.progress) == {"r1c2=2", "r1c3!=1", "r1c3!=2"}


def test_a_fog_pattern_gives_each_cell_a_trigger_unless_it_is_overridden():
    triggers = entry({"type": 4001, "patterns": [0, 3], "overrides": [1]}).data["fog_triggers"]
    assert (len(triggers), triggers[0]) == (35, {"cells": "r1c1", "lights": "r1c1 r2c3 r3c2"})


def test_without_regions_there_are_no_boxes():
    assert entry(constraints=[{"type": 0}]).data["regions"] == []
