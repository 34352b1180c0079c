import pytest

import whydoku
from tests.proof import unproved
from tests.support import found, position, scrambled, steps, texts
from whydoku.deductions.engine.premises import reason_for

CONTRACTS = {"rules": ["sudoku", "contract-killer"]}


def cages(*entries):
    return {"cages": [{"total": total, "cells": cells} for total, cells in entries]}


def only(cell, digits):
    return f"{cell}={'|'.join(digits)}"


ROW = cages((15, "r1c1 r1c2 r1c3"), (8, "r1c4 r1c5"), (14, "r1c6 r1c7 r1c8"))
SHORT_ROW = cages((15, "r1c1 r1c2 r1c3"), (26, "r1c4 r1c5 r1c6 r1c7"))
TWO_ROWS = cages(*((total, f"r1c{c} r2c{c}") for c, total in enumerate([10, 10, 10, 10, 10, 10, 10, 16], 1)))
BOX = cages((20, "r1c1 r1c2 r1c3 r2c1"), (21, "r2c2 r2c3 r3c1"))

# A technique, a fact that it finds, the clues, what is known, and what changes in the near miss.
CASES = [
    ("last-cell", "r1c3=2", cages((15, "r1c1 r1c2 r1c3")), "r1c1=4 r1c2=9", {"know": "r1c1=4"}),
    ("digit-sets", "r1c1!=3", cages((7, "r1c1 r1c2 r1c3")), "", cages((8, "r1c1 r1c2 r1c3"))),
    ("sum-bounds", "r1c1!=5", {"arrows": ["r1c1 r1c2 r1c3 r1c4"]}, "", {"arrows": ["r1c1 r2c2 r3c3 r4c4"]}),
    ("cage-combinations", "r1c1!=9", cages((13, "r1c1 r1c2")), "r1c2!=4", {"know": "r1c1!=4"}),
    ("arrow-sum", "r1c1!=6", {"arrows": ["r1c1 r1c2 r1c3"]}, "r1c2=1|3 r1c3=3|4", {"know": "r1c2=1|2"}),
    ("sum-combinations", "r1c1!=5", {"x": ["r1c1 r1c2"]}, "", {"x": ["r2c1 r2c2"]}),
    (
        "sum-combinations",
        "r1c4!=4",
        {"little_killers": [{"cells": "r1c4 r2c3 r3c2 r4c1", "total": 7}]},
        "",
        {"little_killers": [{"cells": "r1c4 r2c3 r3c2 r4c1", "total": 8}]},
    ),
    ("rule-of-45", "r1c9=8", ROW, "", SHORT_ROW),
    (
        "rule-of-45",
        "r1c9=0",
        {"digits": "0-8", **cages((10, "r1c1 r1c2 r1c3"), (26, "r1c4 r1c5 r1c6 r1c7 r1c8"))},
        "",
        ROW | {"digits": "1-9"},
    ),
    (
        "rule-of-45",
        "r2c9=6",
        cages((37, "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7"), (14, "r1c8 r1c9 r2c9")),
        "",
        SHORT_ROW,
    ),
    (
        "innies-and-outies",
        "r1c9!=2",
        SHORT_ROW,
        "",
        cages((15, "r1c1 r1c2 r1c3"), (24, "r1c4 r1c5 r1c6 r1c7")),
    ),
    ("wide-innies-and-outies", "r1c9!=4", TWO_ROWS, "", ROW),
    (
        "long-innies-and-outies",
        "r1c9!=5",
        cages((35, "r1c1 r1c2 r1c3 r1c4 r1c5")),
        "",
        cages((33, "r1c1 r1c2 r1c3 r1c4 r1c5")),
    ),
    (
        "overlapping-sums",
        "r1c1=8",
        {"arrows": ["r1c1 r1c2 r1c3"], **cages((8, "r1c2 r1c3"))},
        "",
        cages((8, "r1c3 r1c4")),
    ),
    ("required-digit", "r1c9!=1", cages((8, "r1c1 r1c2 r1c3")), "", cages((9, "r1c1 r1c2 r1c3"))),
    (
        "digit-locked-in-sum",
        "r1c1!=2",
        cages((10, "r1c1 r1c2")),
        " ".join(f"r1c{column}!=9" for column in range(3, 10)),
        {"know": " ".join(f"r1c{column}!=9" for column in range(4, 10))},
    ),
    (
        "blocked-combination",
        "r1c1!=9",
        cages((12, "r1c1 r1c2")),
        only("r1c5", "39"),
        {"know": only("r1c5", "38")},
    ),
    ("killer-subset", "r1c9!=1", cages((5, "r1c1 r1c2")), only("r1c5", "12"), {"know": only("r1c5", "14")}),
    ("hidden-cage-digit", "r3c9!=1", BOX, "", cages((20, "r1c1 r1c2 r1c3 r2c1"), (20, "r2c2 r2c3 r3c1"))),
    (
        "hidden-cage-rival",
        "r3c2!=1",
        cages((20, "r1c1 r1c2 r1c3 r2c1"), (20, "r2c2 r2c3 r3c1")),
        only("r3c9", "14"),
        {"know": only("r3c9", "15")},
    ),
    (
        "clue-x-wing",
        "r1c9!=1",
        cages((8, "r1c1 r2c1 r2c2"), (8, "r1c4 r2c4 r2c5")),
        "",
        cages((8, "r1c1 r2c1 r2c2"), (9, "r1c4 r2c4 r2c5")),
    ),
    (
        "clue-swordfish",
        "r1c9!=1",
        cages((8, "r1c1 r2c1 r3c1"), (8, "r1c4 r2c4 r3c4"), (8, "r1c7 r2c7 r3c7")),
        "",
        cages((8, "r1c1 r2c1 r3c1"), (8, "r1c4 r2c4 r3c4")),
    ),
    (
        "clue-kite",
        "r1c9!=1",
        cages((8, "r1c1 r1c2 r2c2"), (8, "r4c2 r4c9 r5c9")),
        "",
        cages((8, "r1c1 r1c2 r2c2"), (8, "r4c3 r4c9 r5c9")),
    ),
    ("sum-bounds", "r1c1=alive", {"arrows": ["r1c1 r1c2 r1c3"], **CONTRACTS}, "r1c2=alive", {"know": ""}),
    ("arrow-sum", "r1c3=dead", {"arrows": ["r1c2 r1c3"], **CONTRACTS}, "", {"arrows": ["r1c2 r1c3 r1c4"]}),
]


@pytest.mark.parametrize(("name", "fact", "clues", "know", "miss"), CASES)
def test_a_technique_fires_is_proved_and_has_a_near_miss(name, fact, clues, know, miss):
    state = position(know, **clues)
    assert fact in found(name, state)
    assert unproved(state, [name], most=3) == []
    assert fact not in found(name, position(**{"know": know, **clues, **miss}))


def test_a_house_total_waits_until_it_is_known_which_cells_of_a_cage_count():
    clues = CONTRACTS | cages((10, "r1c1 r1c2"), (11, "r1c3 r1c4"), (9, "r1c5 r1c6"), (7, "r1c7 r1c8"))
    alive = [f"r1c{column}=alive" for column in range(1, 9)]
    assert found("rule-of-45", position(" ".join(alive), **clues)) == {"r1c9=8"}
    assert found("rule-of-45", position(" ".join(alive[1:]), **clues)) == set()


@pytest.mark.parametrize(
    ("name", "clues", "know", "text"),
    [
        ("digit-sets", cages((4, "r1c1 r1c2")), "", "That can only be 1+3. So r1c1 and r1c2 are 1 or 3."),
        ("last-cell", cages((15, "r1c1 r1c2 r1c3")), "r1c1=4 r1c2=9", "has 4 and 9 already, so r1c3 is 2."),
        ("rule-of-45", ROW, "", "cages inside it to 15+8+14 = 37. One cell is left over, so r1c9 is 8."),
        ("cage-combinations", cages((4, "r1c1 r1c2")), "r1c1!=3", "only way is 1 in r1c1 and 3 in r1c2."),
        ("digit-sets", cages((9, "r1c1 r1c2")), "r1c1!=2,5,7,9 r1c2!=2,4,5,7,9", "so r1c1 is not 4."),
        ("sum-bounds", {"arrows": ["r1c1 r1c2 r1c3 r1c4"]}, "", "make at least 1+2+3 = 6"),
        ("cage-combinations", cages((9, "r1c1 r1c2")), "r1c1=4 r1c2=7", "which is 2 too many."),
        ("arrow-sum", {"arrows": ["r1c2 r1c3 r1c4"], **CONTRACTS}, "r1c2=dead", "has a dead circle"),
    ],
)
def test_the_text_gives_the_numbers(name, clues, know, text):
    assert text in texts(name, position(know, **clues))[0]


def test_one_side_of_a_balance_counts_as_the_other_in_a_house():
    cage = {"cells": "r1c1 r1c2 r1c3 r2c1 r2c2 r3c1 r3c2", "total": 28}
    state = position(cages=[cage], region_sum_lines=["r2c3 r3c3 r3c4 r2c4"])
    told = [step for step in steps("innies-and-outies", state) if "counts as" in reason_for(step).text]
    assert "r2c4!=7" in state.view.write(told[0].conclusions)
    assert "r2c3 + r3c3 counts as r3c4 + r2c4" in reason_for(told[0]).text
    assert not unproved(state, ["innies-and-outies"])


def test_a_last_resort_shows_what_the_other_cells_can_make():
    marks = " ".join(only(cell, "147") for cell in ("r2c2", "r5c3", "r4c4"))
    state = position(marks, sums=[{"cells": "r1c7 r2c2 r5c3 r4c4", "total": 18}])
    (text,) = texts("repeating-sum", state)
    assert "cells other than r1c7 make 3, 6, 9, 12, 15, 18 or 21" in text
    assert not unproved(state, ["repeating-sum"])


@pytest.mark.parametrize(
    ("name", "know", "clues", "words"),
    [
        (
            "required-digit",
            "r4c4!=9",
            {"arrows": ["r4c4 r3c3 r3c2 r3c1"]},
            "include a 1, or else they make at least 2+3+4 = 9, and r4c4 is at most 8.",
        ),
        (
            "blocked-combination",
            "",
            {"arrows": ["r4c4 r3c3 r3c2 r3c1", "r1c4 r1c3 r1c2"]},
            "would go short. Then they make at least 1+3 = 4",
        ),
        (
            "sum-bounds",
            "",
            {"region_sum_lines": ["r3c5 r3c6 r3c7 r2c7 r1c7 r2c8 r3c9"]},
            "make at least 1+2+3+4+5 = 15",
        ),
    ],
)
def test_a_sum_with_many_ways_is_argued_by_its_bound(name, know, clues, words):
    state = position(know, **clues)
    assert any(words in text for text in texts(name, state))
    assert unproved(state, [name], most=2) == []


def test_cells_that_differ_by_a_chess_rule_are_said_to_be_a_move_apart():
    state = position(rules=["sudoku", "anti-king"], sums=[{"cells": "r3c3 r4c4", "total": 4}])
    assert any("with no repeat a king's move apart" in text for text in texts("digit-sets", state))


def test_five_innies_that_may_repeat_are_gone_through_only_after_their_bounds():
    state = scrambled(whydoku.load("killer"), 0, 0.4)
    five = [
        step
        for step in steps("long-innies-and-outies", state)
        if step.pattern[0].standing(state.known).open == 5 and not step.pattern[0].is_set
    ]
    early = [reason_for(step).text for step in five if step.rating < 7]
    assert 0 < len(early) < len(five)
    assert all("at least" in text or "at most" in text for text in early)


ZIGZAG = {"double_arrows": ["r1c7 r2c8 r3c9 r4c9 r5c8 r6c9 r7c9 r8c8 r9c7"]}


def test_a_long_sums_limit_is_told_house_by_house():
    assert (
        "at least 16 (1+2+3 in column 8, 1+2+3+4 in column 9)" in texts("sum-bounds", position(**ZIGZAG))[0]
    )


def test_a_digit_that_a_long_tangled_sum_must_hold_is_harder_than_a_naked_triple():
    state = position("r1c7=9 r9c7=8", **ZIGZAG)
    ratings = [step.rating for step in steps("required-digit", state)]
    assert ratings
    assert min(ratings) > 3.6
