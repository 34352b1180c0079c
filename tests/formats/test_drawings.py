import json

import pytest

import whydoku
from whydoku.formats import read, to_link
from whydoku.formats.links.rules_text import RulesText


def at(row, column):
    return [row - 0.5, column - 0.5]


def line(*points, color="#ccc", thickness=12):
    return {"wayPoints": [at(*point) for point in points], "color": color, "thickness": thickness}


def circle(row, column, size=0.8, fill="#fff", border="#aaa", **more):
    paint = {"backgroundColor": fill, "borderColor": border}
    return {"center": at(row, column), "width": size, "height": size, "rounded": True, **paint, **more}


def label(row, column, text):
    return {"center": at(row, column), "text": text}


def tint(row, column):
    return circle(row, column, 1, "#ddd", rounded=False)


def drawn(rules, **drawings):
    return next(read(json.dumps({"cells": [[{}] * 6] * 6, "metadata": {"rules": rules}, **drawings})))


ARROW = "Digits along an arrow sum to its circle."
CASES = {
    "an arrow starts on the rim and skips straight cells": (
        drawn(ARROW, overlays=[circle(1, 1)], arrows=[line((1.28, 1.28), (3, 3), (3, 3.8))]),
        {"arrows": ["r1c1 r2c2 r3c3 r3c4"]},
    ),
    "an arrow branches": (
        drawn(ARROW, overlays=[circle(1, 1)], arrows=[line((1, 1.4), (1, 3)), line((1, 2), (2, 2))]),
        {"arrows": ["r1c1 r1c2 r1c3", "r1c1 r1c2 r2c2"]},
    ),
    "a pill": (
        drawn(ARROW, overlays=[circle(1, 1.5, width=1.8)], arrows=[line((1.4, 2), (4, 2))]),
        {"arrows": [{"pill": "r1c1 r1c2", "line": "r2c2 r3c2 r4c2"}]},
    ),
    "an arrow of plain lines": (
        drawn(
            ARROW,
            underlays=[circle(1, 1)],
            lines=[line((1, 3), (1, 1)), line((0.8, 2.8), (1, 3), (1.2, 2.8))],
        ),
        {"arrows": ["r1c1 r1c2 r1c3"]},
    ),
    "a thermometer drawn from its tip, with a branch": (
        drawn(
            "Thermos.",
            underlays=[circle(1, 1, fill="#ccc")],
            lines=[line((3, 1), (1, 1)), line((2, 1), (2, 2))],
        ),
        {"thermos": ["r1c1 r2c1 r3c1", "r1c1 r2c1 r2c2"]},
    ),
    "dots, X and V": (
        drawn(
            "Kropki dots and XV apply.",
            overlays=[
                *(circle(1, 1.5, 0.3), circle(1.5, 3, 0.3, "#000"), circle(4, 1.5, 0.3), label(4, 1.5, 3)),
                *(label(3, 3.5, "X"), label(5.5, 5, "V")),
            ],
        ),
        {
            "white_dots": ["r1c1 r1c2", {"cells": "r4c1 r4c2", "difference": 3}],
            "black_dots": ["r1c3 r2c3"],
            "x": ["r3c3 r3c4"],
            "v": ["r5c5 r6c5"],
        },
    ),
    "parity": (
        drawn(
            "Grey circles are odd and grey squares even.",
            underlays=[circle(1, 1, 0.7, "#ccc"), circle(2, 2, 0.7, "#ccc", rounded=False)],
        ),
        {"odd": "r1c1", "even": "r2c2"},
    ),
    "little killers and sandwiches": (
        drawn(
            "Outside clues give the sum of the diagonal, or are sandwich sums.",
            overlays=[label(0, 4, 9), label(2, 7, 0)],
            arrows=[line((0.2, 3.8), (0.45, 3.55))],
        ),
        {
            "little_killers": [{"cells": "r1c3 r2c2 r3c1", "total": 9}],
            "sandwiches": [{"at": "right r2", "total": 0}],
        },
    ),
    "a quadruple in pieces": (
        drawn("Quadruples.", overlays=[circle(1.5, 1.5, 0.6), label(1.4, 1.5, "1 2"), label(1.6, 1.5, "2")]),
        {"quadruples": [{"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 2, 2]}]},
    ),
    "the text says which colour is which": (
        drawn(
            "Green lines are renbans, and a purple line is a palindrome.",
            lines=[
                line((1, 1), (1, 2), color="#6f6"),
                line((1, 3), (1, 2), color="#6f6"),
                line((3, 1), (3, 2), color="#f6f"),
            ],
        ),
        {"renbans": ["r1c1 r1c2 r1c3"], "palindromes": ["r3c1 r3c2"]},
    ),
    "between lines stop at each circle": (
        drawn(
            "Between lines.",
            overlays=[circle(1, 1), circle(1, 3), circle(1, 6)],
            lines=[line((1, 1), (1, 6))],
        ),
        {"between_lines": ["r1c1 r1c2 r1c3", "r1c3 r1c4 r1c5 r1c6"]},
    ),
    "one marked diagonal": (
        drawn(
            "Digits do not repeat on the marked diagonal.", lines=[line((6.5, 0.5), (0.5, 6.5), thickness=2)]
        ),
        {"rules": ["sudoku", "diagonal-up"]},
    ),
    "a tinted extra region": (
        drawn("The shaded region holds 1-6.", underlays=[tint(r, c) for r in (2, 3) for c in (2, 3, 4)]),
        {"extra_regions": ["r2c2 r2c3 r2c4 r3c2 r3c3 r3c4"]},
    ),
    "an inequality points at the smaller": (
        drawn("Inequality signs point to the smaller digit.", overlays=[label(1, 1.5, ">")]),
        {"inequalities": ["r1c1 > r1c2"]},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_drawing_is_read_by_the_rules_text(case):
    entry, clues = CASES[case]
    assert entry.error is None
    assert (
        entry.data
        == {"format": 1, "size": 6, "rules": ["sudoku"], "rules_text": entry.data["rules_text"]} | clues
    )


@pytest.mark.parametrize(
    ("rules", "drawings", "name"),
    [
        ("Normal sudoku.", {"lines": [line((1, 1), (1, 3), color="#6f6")]}, "green line from r1c1 to r1c3"),
        ("Normal sudoku.", {"underlays": [circle(2, 2, fill="#ccc")]}, "grey circle at r2c2"),
        (
            "Renbans apply. A blue line holds primes.",
            {"lines": [line((1, 1), (1, 3), color="#66f")]},
            "blue line",
        ),
        (ARROW, {"arrows": [line((1, 1), (1, 3))]}, "arrow from r1c1"),
        ("Kropki dots.", {"overlays": [circle(1, 1.5, 0.3, "#f00")]}, "red circle at r1c1 r1c2"),
        ("Shaded cells are prime.", {"underlays": [tint(1, 1)]}, "grey cells"),
        (
            "Digits may repeat in cages.",
            {"cages": [{"cells": [[0, 2], [1, 3]], "value": "<4"}]},
            "cage marked '<4'",
        ),
        ("All Vs are given.", {}, "only one of X and V"),
    ],
)
def test_a_drawing_that_the_text_does_not_explain_is_refused(rules, drawings, name):
    assert name in str(drawn(rules, **drawings).error)


def test_a_margin_round_the_grid_holds_outside_clues():
    cells = [[{} for _ in range(6)] for _ in range(6)]
    cells[1][1], cells[0][2] = {"value": 3}, {"value": 5}
    regions = [[[r + i, c + j] for i in (0, 1) for j in (0, 1)] for r in (1, 3) for c in (1, 3)]
    data = drawn("Sandwich sums.", cells=cells, regions=regions).data
    assert (data["size"], data["givens"][0], data["sandwiches"]) == (4, "3", [{"at": "top c2", "total": 5}])


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Equal digits are never a knight's move apart.", ["anti-knight"]),
        ("Cells a king's or knight's move apart hold different digits.", ["anti-king", "anti-knight"]),
        ("Cells a knight's move apart do not sum to 5.", []),
        ("No digit is in the same position in two boxes.", ["disjoint-groups"]),
        ("Orthogonal neighbours are not consecutive.", ["non-consecutive"]),
        ("Neighbours on a red line are not consecutive.", []),
        (
            "White dots are consecutive, black dots double. All dots are given.",
            ["non-consecutive", "ratio-negative"],
        ),
        ("Black dots double. All possible dots are shown.", ["ratio-negative"]),
        ("Not all dots are given.", []),
        ("Cells without a dot cannot be consecutive.", ["non-consecutive"]),
        ("Cells without a dot cannot be consecutive or double.", ["non-consecutive", "ratio-negative"]),
        ("XV\n- The negative constraint applies.", ["xv-negative"]),
        ("Neighbours cannot be consecutive unless joined by a white dot.", ["non-consecutive"]),
        ("All dots are not necessarily given.", []),
        ("All cells with a white dot are consecutive as shown.", []),
        ("All X's and V's are given, but not all dots are given.", ["xv-negative"]),
        ("There is no negative constraint on XV.", []),
        ("Cells without a white dot between them cannot be consecutive.", ["non-consecutive"]),
    ],
)
def test_rules_that_only_the_text_states(text, rules):
    assert RulesText(text, ()).stated_rules() == rules


def test_a_familiar_sentence_with_a_twist_is_not_understood():
    text = RulesText("Digits in a cage sum to its total. Digits in a cage multiply to its total.", ())
    assert [sentence.text for sentence in text.unread] == ["Digits in a cage multiply to its total."]


YIN_YANG = (
    "Shade some cells so that all shaded cells are orthogonally connected, and all unshaded cells are "
    "orthogonally connected. No 2x2 area may be entirely shaded or unshaded."
)


@pytest.mark.parametrize("rules", [YIN_YANG, "Standard Yin-Yang rules apply."])
def test_a_text_that_describes_yin_yang_asks_for_it(rules):
    assert "add --rules yin-yang" in str(drawn(rules).error)
    assert not RulesText(rules, ["yin-yang"]).unread


def test_yin_yang_does_not_answer_for_other_shading_rules():
    assert RulesText("Shaded cells on a line sum to ten.", ["yin-yang"]).unread
    assert not RulesText(f"{YIN_YANG} Each island has one number.", []).our_rulesets()


def test_signs_come_back_from_a_link_once():
    puzzle = whydoku.load({"size": 4, "inequalities": ["r1c1 < r1c2", "r2c1 > r3c1"]})
    assert set(whydoku.load(to_link(puzzle.data, "sudokupad")).setup.clues) == set(puzzle.setup.clues)
