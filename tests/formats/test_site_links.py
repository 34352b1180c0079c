"""Where links must agree with what SudokuPad does, and the wordings in which setters give the line kinds."""

import json
import re

import pytest

import whydoku
from tests.formats.test_drawings import circle, drawn, label, line, tint
from whydoku.formats import read, to_link
from whydoku.formats.links import lzstring
from whydoku.rules import all_kinds
from whydoku.rules.common.lines import FreeLine

SMALL = {"size": 4, "grid": [[{}] * 4] * 4}
CANVAS = {"cells": [[{}] * 4] * 4}
TRIGGER = {"trigger": {"cell": "r1c1r1c2"}, "effect": {"type": "foglight", "cells": "r4c3-r4c4"}}


def data(table):
    return next(read(json.dumps(table))).puzzle().data


def unpacked(link):
    return json.loads(lzstring.decompress(re.search("N4.*", link)[0]))


@pytest.mark.parametrize(
    ("table", "key", "expected"),
    [
        (SMALL | {"cage": [{"value": "foglight: r3c3-r2c2"}]}, "lights", "r2c2 r2c3 r3c2 r3c3"),
        (SMALL | {"fogofwar": [], "foglight": []}, "rules", ["sudoku"]),
        (CANVAS | {"foglight": [[]]}, "rules", ["sudoku", "fog"]),
        (
            SMALL | {"triggereffect": [TRIGGER]},
            "fog_triggers",
            [{"cells": "r1c1 r1c2", "lights": "r4c3 r4c4"}],
        ),
        (SMALL | {"metadata": {"msgcorrect": "Yes", "antiknight": True}}, "rules", ["sudoku", "anti-knight"]),
        (SMALL | {"killercage": [{"cells": ["R1C1"], "value": "0"}]}, "cages", [{"cells": "r1c1"}]),
        (
            SMALL | {"whispers": [{"lines": [["R1C1", "R1C2", "R2C1", "R1C1"]]}]},
            "whispers",
            ["r1c1 r1c2 r2c1 r1c1"],
        ),
        (SMALL | {"arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R1C4"]]}]}, "arrows", ["r1c1 r1c4"]),
        (
            SMALL | {"grid": [[{"givenPencilMarks": [3, 1]}, {}, {}, {}], *SMALL["grid"][1:]]},
            "pencil_marks",
            [{"cells": "r1c1", "digits": [1, 3]}],
        ),
        (
            CANVAS
            | {"cages": [{"style": "extraregion", "sum": 10, "cells": [[1, 1], [1, 2], [2, 1], [2, 2]]}]},
            "extra_regions",
            ["r2c2 r2c3 r3c2 r3c3"],
        ),
        (CANVAS | {"regions": []}, "regions", []),
        (CANVAS | {"metadata": {"rules": "Place 1-4 once in each row and column."}}, "regions", []),
        (CANVAS | {"regions": [], "metadata": {"rules": "Normal sudoku rules apply."}}, "regions", None),
    ],
)
def test_a_link_is_read_as_sudokupad_shows_it(table, key, expected):
    assert data(table).get(key) == expected


def test_regions_that_are_only_drawn_are_found_from_their_borders():
    walls = [[[0, 3], [1, 3], [1, 1], [2, 1]], [[2, 0], [2, 4]], [[2, 2], [4, 2]]]
    regions = data(CANVAS | {"lines": [{"wayPoints": wall, "thickness": 4} for wall in walls]})["regions"]
    assert regions[:2] == ["r1c1 r1c2 r1c3 r2c1", "r1c4 r2c2 r2c3 r2c4"]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VZtb", "Penpa+ links are not read"),
        ("https://sudokupad.app/scf" + "A" * 30, "scf links are not read; give"),
    ],
)
def test_a_form_that_is_not_read_is_named(link, words):
    assert words in str(next(read(link)).error)


def test_a_fog_puzzle_is_exported_with_its_solution_and_its_triggers():
    givens = "1 2 . .\n. . 1 .\n2 . . 1\n. 1 . 3"
    triggers = [{"cells": "r1c3", "lights": "r2c3 r3c1"}]
    puzzle = {"rules": ["sudoku", "fog"], "lights": "r1c1", "givens": givens, "fog_triggers": triggers}
    link = whydoku.convert(whydoku.load(puzzle), "sudokupad")
    assert unpacked(link)["solution"][:4] == [1, 2, 3, 4]
    assert unpacked(link)["triggereffect"][0]["effect"] == {"type": "foglight", "cells": "r2c3r3c1"}
    assert whydoku.load(link).data["fog_triggers"] == triggers


def test_a_branching_renban_is_exported_as_its_branches():
    link = to_link({"size": 6, "renbans": ["r1c1 r1c2 r1c3 r1c4 r2c1"]}, "sudokupad")
    assert unpacked(link)["renban"] == [{"lines": [["R1C1", "R1C2", "R1C3", "R1C4"], ["R1C2", "R2C1"]]}]
    assert next(read(link)).data["renbans"] == ["r1c1 r1c2 r1c3 r1c4 r2c1"]


def test_sudokupad_gets_an_id_for_each_puzzle_and_0_for_0():
    from_zero = {"digits": "0-3", "givens": "0 . . .\n. . . .\n. . . .\n. . . 3"}
    puzzles = [from_zero, {"islands": "1 .\n. ."}, {"islands": ". 1\n. ."}]
    links = [to_link(puzzle, "sudokupad") for puzzle in puzzles]
    assert len({unpacked(link)["id"] for link in links}) == 3
    assert unpacked(links[0])["grid"][0][0]["value"] == 0
    assert next(read(links[0])).data["givens"] == from_zero["givens"]


@pytest.mark.parametrize("key", [key for key, kind in all_kinds().items() if issubclass(kind, FreeLine)])
def test_a_line_survives_export_even_if_only_its_drawing_and_our_words_are_left(key):
    cells = ["r1c1 r1c2 r2c3 r2c4 r3c5"]
    table = unpacked(to_link({"size": 6, key: cells}, "f-puzzles"))
    assert data(table)[key] == cells
    del table["whydoku"]
    if "line" in table:
        del table[all_kinds()[key].spelling.fpuzzles]
        table = json.loads(json.dumps(table).replace(', "whydoku": "keyed"', ""))
    assert {name for name in data(table) if name in all_kinds()} == {key}


WORDINGS = """
region_sum_lines #2ecbff Box borders divide each blue line into segments with the same sum.
region_sum_lines #9cf For each line, digits on the line have an equal sum N within each box it passes
  through.
region_sum_lines #2ecbff Each blue line is cut into pieces by the boxes. All pieces of one line add up to
  the same number.
region_sum_lines #2ecbff The sum of the digits on a blue line within a particular region must be the same
  for all of the regions the line passes through.
zippers #cdb1ec Pairs of digits equidistant from the middle of a lilac line add to the same total.
zippers #cdb1ec Digits that are the same number of steps from the centre of a lavender line sum to the
  central digit.
entropic_lines #ffccaa Any three adjacent cells on a peach line contain one low, one medium and one high
  digit.
entropic_lines #fa0 Each set of 3 successive digits on an orange line has one from {1,2,3}, one from {4,5,6}
  and one from {7,8,9}.
entropic_lines #fa0 Entropy: Every three consecutive cells along an orange line must contain a low, middle
  and high digit in any order.
modular_lines #3ba Every three consecutive digits on a teal line have different remainders when divided by
  3.
modular_lines #3ba Any set of three sequential cells along a teal line must contain one of (1,4,7), one of
  (2,5,8) and one of (3,6,9).
parity_lines #f66 Digits along a red line alternate between odd and even.
parity_lines #f66 Each pair of adjacent digits on a red line has one even and one odd digit.
nabners #f0c300 No two digits on a gold line can be consecutive or repeat, regardless of their position.
nabners #f0c300 Digits on a yellow line may not repeat, and no two of them may be consecutive.
nabners #f0c300 A yellow line contains a set of non-repeating, non-consecutive digits.
sum_lines #aaa Each grey line consists of one or more contiguous groups of cells, each of which sums to 10.
sum_lines #aaa Ten lines: lines can be broken into non-overlapping strings that add to ten.
sequence_lines #aaa Digits along a grey line increase by the same amount from one end to the other.
sequence_lines #aaa Sequence lines contain digits in order with a constant difference.
same_difference_lines #5fe0e0 Each pair of adjacent digits on a turquoise line has the same difference.
renbans #f067f0 Each pink line holds a set of consecutive, non-repeating digits in any order.
whispers #67f067 Adjacent digits on a green line differ by at least 3.
palindromes #aaa Digits on a grey line read the same in both directions.
palindromes #aaa Digits an equal distance from the centre of a grey line are the same.
"""


@pytest.mark.parametrize("row", WORDINGS.strip().replace("\n  ", " ").split("\n"))
def test_a_coloured_line_is_read_from_its_usual_wordings(row):
    key, colour, rules = row.split(" ", 2)
    entry = drawn(rules, lines=[line((1, 1), (1, 5), color=colour)])
    assert entry.error is None
    assert entry.data.keys() - {"format", "size", "rules", "rules_text"} == {key}
    assert entry.data["rules"] == ["sudoku"]


def test_lines_of_one_look_are_told_apart_by_their_colours():
    rules = "Digits rise on a grey thermometer. On a blue thermometer they increase or stay the same."
    lines = [line((1, 1), (1, 3)), line((3, 1), (3, 3), color="#9cf")]
    found = drawn(rules, lines=lines, underlays=[circle(1, 1, fill="#ccc"), circle(3, 1, fill="#9cf")]).data
    assert (found["thermos"], found["slow_thermos"]) == (["r1c1 r1c2 r1c3"], ["r3c1 r3c2 r3c3"])


@pytest.mark.parametrize(
    ("key", "rules", "look"),
    [
        ("double_arrows", "The digits on a line between two circles sum to the total of those circles.", {}),
        ("double_arrows", "The sum of the digits on a line equals the sum of the circles at its ends.", {}),
        ("between_lines", "Digits on a line lie between the digits in the circles at its ends.", {}),
        (
            "lockout_lines",
            "Diamonds on a line differ by at least 3. Digits on the line cannot be between or equal to them.",
            {"rounded": False, "angle": 45},
        ),
    ],
)
def test_a_stroke_through_several_marked_cells_is_a_line_between_each_two(key, rules, look):
    ends = [circle(*place, **look) for place in ((1, 1), (1, 4), (4, 4))]
    entry = drawn(rules, lines=[line((1, 1), (1, 4), (4, 4))], overlays=ends)
    assert entry.data.keys() - {"format", "size", "rules", "rules_text"} == {key}
    assert entry.data[key] == ["r1c1 r1c2 r1c3 r1c4", "r1c4 r2c4 r3c4 r4c4"]


RINGS = {"overlays": [circle(1, 1), circle(2, 3)]}
CAGE = {"cages": [{"cells": [[0, 2], [1, 3]], "value": "12"}]}
OUTSIDE = {"overlays": [label(2, 0, "3")]}


@pytest.mark.parametrize(
    ("rules", "drawings", "key", "entries"),
    [
        ("A digit in a circle is the number of circles with it.", RINGS, "counting_circles", ["r1c1 r2c3"]),
        ("If n is in a circle, it is in exactly n circles.", RINGS, "counting_circles", ["r1c1 r2c3"]),
        ("Cages are look-and-say.", CAGE, "look_and_say", [{"cells": "r1c3 r2c4", "says": "12"}]),
        (
            "Cages sum to their totals. Digits may repeat in cages.",
            CAGE,
            "sums",
            [{"cells": "r1c3 r2c4", "total": 12}],
        ),
        ("Outside clues sum the first X digits.", OUTSIDE, "x_sums", [{"at": "left r2", "total": 3}]),
        (
            "Outside clues count the skyscrapers seen.",
            OUTSIDE,
            "skyscrapers",
            [{"at": "left r2", "count": 3}],
        ),
        ("Numbered rooms.", OUTSIDE, "numbered_rooms", [{"at": "left r2", "digit": 3}]),
        ("Shaded cells are column indexers.", {"underlays": [tint(1, 1)]}, "column_indexers", ["r1c1"]),
        ("Each row has one doubler.", {}, "rules", ["sudoku", "doublers"]),
    ],
)
def test_other_kinds_are_read_by_the_rules_text(rules, drawings, key, entries):
    assert drawn(rules, **drawings).puzzle().data[key] == entries


def test_the_159_rule_needs_no_marks():
    puzzle = drawn("159 rules apply.", cells=[[{}] * 9] * 9).puzzle()
    assert {clue.cells[0].column + 1 for clue in puzzle.setup.clues} == {1, 5, 9}


@pytest.mark.parametrize(("gap", "lines"), [(0, 1), (0.2, 2)])
def test_strokes_that_end_in_one_cell_are_one_line_only_if_they_meet(gap, lines):
    strokes = [line((1, 1), (1, 3 - gap), color="#2cf"), line((1, 3 + gap), (1, 5), color="#2cf")]
    assert len(drawn("Blue lines are region sum lines.", lines=strokes).data["region_sum_lines"]) == lines
