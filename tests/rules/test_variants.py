import pytest

from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import mask_of
from whydoku.grid.solution import broken_clues

GRID = """
1 2 3 4 5 6
4 5 6 1 2 3
2 3 1 5 6 4
5 6 4 2 3 1
3 1 2 6 4 5
6 4 5 3 1 2
"""


def broken(**data):
    puzzle = build({"solution": GRID, **data})
    return [clue.name or clue.noun for clue in broken_clues(puzzle, puzzle.stored)]


@pytest.mark.parametrize(
    ("key", "kept", "breaking"),
    [
        ("arrows", ["r1c3 r1c2 r1c1"], ["r1c4 r1c3 r1c2"]),
        (
            "arrows",
            [{"pill": "r1c1 r1c2", "line": "r2c2 r2c3 r2c4"}],
            [{"pill": "r1c1 r1c2", "line": "r2c2 r2c3"}],
        ),
        ("renbans", ["r3c1 r3c2 r3c3"], ["r3c2 r3c3 r3c4"]),
        ("renbans", ["r1c2 r1c1 r2c1 r1c3"], ["r1c2 r1c1 r2c1 r3c1"]),
        ("palindromes", ["r3c1 r2c1 r1c2"], ["r3c1 r2c1 r1c1"]),
        ("between_lines", ["r1c4 r1c3 r1c2 r1c1"], ["r1c1 r1c2 r2c1 r3c2"]),
        ("white_dots", ["r1c1 r1c2", {"cells": "r1c1 r2c1", "difference": 3}], ["r1c1 r2c1"]),
        ("black_dots", ["r1c1 r1c2", {"cells": "r1c1 r2c1", "ratio": 4}], ["r1c2 r1c3"]),
        ("little_killers", [{"cells": "r1c2 r2c1", "total": 6}], [{"cells": "r1c1", "total": 2}]),
        (
            "sandwiches",
            [{"at": "right r1", "total": 14}, {"at": "left r2", "total": 0}],
            [{"at": "top c1", "total": 13}],
        ),
        ("odd", "r1c1 r1c3", "r1c2"),
        ("even", "r1c2", "r1c1"),
        ("minimums", "r1c1 r1c2", "r1c2"),
        ("maximums", "r2c3", "r2c2"),
        (
            "quadruples",
            [{"cells": "r2c3 r2c4 r3c3 r3c4", "digits": [1, 1, 6]}],
            [{"cells": "r2c3 r2c4 r3c3 r3c4", "digits": [6, 6]}],
        ),
        ("clones", [{"cells": "r1c1 r1c2", "copy": "r2c4 r2c5"}], [{"cells": "r1c1", "copy": "r2c5"}]),
        ("extra_regions", ["r1c1 r2c2 r3c1"], ["r1c1 r2c2 r3c3"]),
    ],
)
def test_a_clue_accepts_and_rejects(key, kept, breaking):
    assert broken(**{key: kept}) == []
    assert len(broken(**{key: breaking})) == 1


def test_global_rules_name_what_breaks():
    assert broken(rules=["sudoku", "diagonal-down"]) == ["diagonal down"]
    assert broken(rules=["sudoku", "anti-king"]) == ["the anti-king rule"]
    assert broken(rules=["sudoku", "anti-knight"]) == ["the anti-knight rule"]
    assert broken(rules=["sudoku", "disjoint-groups"]) == []


def test_the_rising_diagonal_starts_at_the_bottom_left():
    view = fog.start(build({"size": 4, "rules": ["sudoku", "diagonal-up"]})).view
    assert [str(cell) for cell in view.houses[-1].cells] == ["r4c1", "r3c2", "r2c3", "r1c4"]


@pytest.mark.parametrize("rule", ["non-consecutive", "ratio-negative"])
@pytest.mark.parametrize("colour", ["white_dots", "black_dots"])
def test_a_dot_of_either_colour_exempts_its_pair(rule, colour):
    assert "no-dot r1c1 r1c2" in broken(rules=["sudoku", rule])
    assert "no-dot r1c1 r1c2" not in broken(rules=["sudoku", rule], **{colour: ["r1c1 r1c2"]})


def test_arithmetic_reads_values_under_contracts():
    data = {"rules": ["sudoku", "contract-killer"], "sandwiches": [{"at": "left r1", "total": 12}]}
    assert "sandwich left r1" in broken(solution_dead="", **data)
    assert "sandwich left r1" not in broken(solution_dead="r1c2", **data)


def test_fog_shows_outside_clues_lit_edges_and_whole_regions_only():
    data = {
        "size": 6,
        "rules": ["sudoku", "fog", "non-consecutive"],
        "sandwiches": [{"at": "left r6", "total": 5}],
        "white_dots": ["r1c2 r1c3", "r4c4 r4c5"],
        "extra_regions": ["r1c1 r1c2", "r1c2 r2c2"],
        "minimums": "r1c2 r2c2",
    }
    view = fog.look(build(data), mask_of([0, 1]))
    assert [clue.name for clue in view.clues if clue.kind != "house"] == [
        *("no-dot r1c1 r1c2", "no-dot r1c1 r2c1", "no-dot r1c2 r2c2", "extra-region r1c1 r1c2"),
        *("minimum r1c2", "sandwich left r6", "white-dot r1c2 r1c3"),
    ]
    (minimum,) = (form for form in view.forms if form.clue.kind == "minimum")
    assert [str(term.cell) for term in minimum.terms] == ["r1c2", "r1c1"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"little_killers": [{"cells": "r1c3 r2c2", "total": 5}]}, "from one edge to another"),
        ({"quadruples": [{"cells": "r1c1 r1c2 r1c3 r1c4", "digits": [1]}]}, "round a corner"),
        ({"quadruples": [{"cells": "r1c1 r1c2 r2c1 r2c2", "digits": []}]}, "one to four digits"),
        ({"clones": [{"cells": "r1c1", "copy": "r3c3 r3c4"}]}, "its copy has 2"),
        ({"arrows": [{"pill": "r1c1 r1c2", "line": "r1c2 r1c3"}]}, "beside the pill"),
        ({"extra_regions": ["r1c1 r1c2 r1c3 r1c4 r2c1"]}, "cannot all differ"),
        ({"size": 5, "rules": ["sudoku", "disjoint-groups"]}, "no boxes"),
        ({"rules": ["nurikabe"], "odd": "r1c1"}, "no digits"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(data, message):
    with pytest.raises(PuzzleError, match=message):
        build({"size": 4, **data})
