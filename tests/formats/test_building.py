import pytest

from whydoku.formats.building import build
from whydoku.grid.errors import PuzzleError
from whydoku.grid.terms import digit


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"size": 9, "cagez": []}, "unknown key 'cagez'; did you mean 'cages'"),
        ({"size": 9, "rules": ["sudoko"]}, "rules: unknown rule 'sudoko'; did you mean 'sudoku'"),
        ({"size": 6, "arrows": ["r6c6 r7c6"]}, "arrows: entry 1: r7c6 is off the 6x6 grid"),
        ({"size": 6, "thermos": ["r1c1 r1c2 r1c1"]}, "thermos: entry 1: r1c1 is listed twice"),
        ({"size": 9, "rules": "sudoku fog", "cages": ["r1c1 r1c2", "r1c2 r1c3"]}, "1 and 2 overlap in r1c2"),
        ({"size": 9, "cages": [{"cells": "r1c1 r1c2", "totl": 3}]}, "did you mean 'total'"),
        ({"size": 9, "cages": [{"cells": "r1c1 r1c2", "total": "x"}]}, "expected a whole number"),
        ({"givens": "1 . . .\n. . .\n. . . .\n. . . ."}, "givens: ragged picture: row 2 has 3 cells"),
        ({"givens": "7...\n....\n....\n...."}, "givens: r1c1: expected a whole number from 1 to 4"),
        ({"size": 9, "givens": "....\n....\n....\n...."}, "the picture is 4x4 but the grid is 9x9"),
        ({"size": 17}, "size: a Sudoku is a square from 4x4 to 16x16"),
        ({"size": [51, 3], "rules": ["nurikabe"]}, "size: a grid is from 1x1 to 50x50"),
        ({"size": 9, "digits": "0-7"}, "digits: 0-7 is 8 digits, but a row has 9 cells"),
        ({"size": 9, "format": 2}, "format: this version of whydoku reads format 1"),
        ({"size": 9, "lights": "r1c1"}, "lights: these need the rule 'fog'"),
        ({"size": 9, "x": ["r1c1 r2c2"]}, "x: entry 1: expected two cells that share a side"),
        ({"size": 9, "solution_code": "c10"}, "solution_code: top c10 is off the 9x9 grid"),
        ({"title": "nothing else"}, "size: missing"),
    ],
)
def test_bad_input_is_refused_with_the_place_and_the_cause(data, message):
    with pytest.raises(PuzzleError, match=message):
        build(data)


def test_a_nine_in_a_zero_to_eight_puzzle_is_a_zero():
    puzzle = build({"digits": "0-8", "givens": "9........\n" + ".........\n" * 8})
    assert puzzle.givens == {digit(puzzle.setup.grid.cells[0]): 0}


def test_cell_names_and_rule_names_may_be_in_either_case():
    upper = build({"size": 4, "rules": ["Sudoku", "FOG"], "thermos": ["R1C1 R1C2"]})
    assert upper.setup == build({"size": 4, "rules": ["sudoku", "fog"], "thermos": ["r1c1 r1c2"]}).setup


def test_the_order_of_clues_in_a_file_makes_no_difference():
    lines = ["r1c1 r1c2", "r3c1 r3c2"]
    assert build({"size": 4, "arrows": lines}).setup == build({"size": 4, "arrows": lines[::-1]}).setup


def test_a_range_is_a_block_in_an_area_and_a_diagonal_in_a_line():
    short = {"cages": ["r1c1-r2c2"], "thermos": ["r3c3 - r1c1"], "odd": "r4c1\u2013r4c2 r1c4"}
    long = {"cages": ["r1c1 r1c2 r2c1 r2c2"], "thermos": ["r3c3 r2c2 r1c1"], "odd": "r4c1 r4c2 r1c4"}
    assert build({"size": 4, "format": "1", **short}).setup == build({"size": 4, **long}).setup
    with pytest.raises(PuzzleError, match="r1c1-r2c3 is not along a row, a column or a diagonal"):
        build({"size": 4, "thermos": ["r1c1-r2c3"]})


def test_regions_and_cages_may_be_pictures_of_letters():
    cages = {"layout": "aa.b\n...b\n....\n....", "totals": {"a": 3}}
    pictured = build({"size": 4, "regions": "AAAA\nBBBB\nCCCC\nDDDD", "cages": cages})
    listed = {"regions": [f"r{row}c1-r{row}c4" for row in range(1, 5)]}
    listed["cages"] = [{"cells": "r1c1 r1c2", "total": 3}, "r1c4 r2c4"]
    assert pictured.setup == build({"size": 4, **listed}).setup
    with pytest.raises(PuzzleError, match="cages: totals: the layout has no cage 'c'"):
        build({"size": 4, "cages": cages | {"totals": {"c": 3}}})
