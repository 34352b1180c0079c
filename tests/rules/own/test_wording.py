"""Steps about an own rule show their numbers, and are proved."""

import pytest

import whydoku
from tests.proof import fault_in
from tests.support import position, texts
from whydoku.deductions.engine.registry import techniques_for
from whydoku.deductions.support.tables import tables
from whydoku.explain.picture import picture_of

LINE = "r1c1 r2c2 r3c3 r4c4"


def rule(holds, at=LINE):
    return [{"name": "rule", "says": "So I say.", "holds": holds, "at": [at]}]


def proved(name, state):
    (technique,) = (each for each in techniques_for(state.view) if each.name == name)
    assert not [fault for step in technique.steps(state) if (fault := fault_in(step))]
    return " ".join(texts(name, state))


@pytest.mark.parametrize(
    ("holds", "know", "words"),
    [
        ("prod(cells) == 360", "", "360 is no multiple of 7"),
        ("prod(cells) == 360", "r1c1=8", "That leaves 45 for r2c2, r3c3 and r4c4. 45 is no multiple of 2,"),
        (
            "prod(cells) < 50",
            "r1c1=8",
            "at least 8 \xd7 7 \xd7 1 \xd7 1 = 56, which is over 49",
        ),
        (
            "max(cells) - min(cells) == 3",
            "r1c1=8",
            "at least 8, but the smallest + 3 is at most 4 + 3 = 7",
        ),
        ("cell == count(c > cell for c in cells)", "", "the count is at most"),
        ("cell.ray(0, 1)[cell - 1] == 2", "r1c1=3", "It points to r1c4"),
    ],
)
def test_a_step_shows_its_numbers(holds, know, words):
    assert words in proved("clue-combinations", position(know, own_rules=rule(holds)))


def test_sizes_that_fit_show_nothing():
    assert not proved("clue-combinations", position("", own_rules=rule("max(cells) - min(cells) == 3")))


def test_a_digit_that_points_is_told_by_its_cases():
    state = position("", size=6, own_rules=rule("cell + cells[cell - 1] == 5", "left r1"))
    assert "r1c1 is 3, which needs 2 in r1c3; or r1c1 is 4" in proved("first-consequences", state)


def test_what_is_said_of_an_empty_grid_ignores_the_givens():
    givens = "......\n" * 5 + "3....."
    puzzle = whydoku.load({"size": 6, "givens": givens, "own_rules": rule("cell in (2, 3)", "r1c1")})
    step = whydoku.solve(puzzle, only=["first-consequences"]).steps[0]
    assert step.text.endswith("on an empty grid r1c1 is 2 or 3.")


def test_the_guide_quotes_a_rule_once():
    guide = " ".join(passage.text for passage in whydoku.solve("peaks").guide)
    assert guide.count("“The middle digit of a red line is the sum of its ends.”") == 1


def test_tables_see_the_scan_behind_a_lookup():
    state = position("", size=4, own_rules=rule("cell.ray(0, 1)[cell - 1] == 2", "r1c1"))
    assert ["r1c1", "r1c2", "r1c3", "r1c4"] in [[*map(str, table.cells)] for table in tables(state)]


def test_the_usual_option_is_not_drawn_in_a_rule_s_picture():
    layer = {"name": "heat", "options": ["mild", "hot"]}
    state = position("r1c1=mild r1c2=hot", size=4, layers=[layer])
    cells = state.view.grid.cells[:2]

    def drawn(highlight):
        squares = picture_of(state, highlight=highlight, marks=False).squares
        return [squares[cell].options for cell in cells]

    assert drawn(cells) == [(), ("hot",)]
    assert drawn(()) == [("mild",), ("hot",)]


def test_a_rule_on_digits_and_options_at_once_can_say_what_it_must_hold():
    holds = "any(c == 1 and c.heat == 'hot' for c in cells)"
    layers = [{"name": "heat", "options": ["mild", "hot"]}]
    state = position("", size=6, layers=layers, own_rules=rule(holds, "r1c1 r1c2 r1c3"))
    assert "It always has a 1" in proved("must-hold", state)
