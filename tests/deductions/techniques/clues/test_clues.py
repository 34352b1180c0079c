import random
from itertools import islice

import pytest

from tests.proof import assert_proved, unproved
from tests.support import found, position, samples, scrambled, texts
from whydoku.deductions.engine.registry import techniques_for
from whydoku.grid.geometry import bits

CONTRACTS = {"rules": ["sudoku", "contract-killer"]}
QUADRUPLE = {"quadruples": [{"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [5]}]}
JIGSAW = {
    "size": 4,
    "regions": ["r1c1 r1c2 r2c1 r3c1", "r1c3 r1c4 r2c3 r2c4", "r2c2 r3c2 r4c1 r4c2", "r3c3 r3c4 r4c3 r4c4"],
}
DOTS = {"black_dots": ["r1c1 r1c2", "r1c2 r1c3"]}
TWINS = {"clones": [{"cells": "r1c1", "copy": "r5c5"}]}


def window(left):
    return " ".join(f"r{row}c{column}" for row in (2, 3, 4) for column in range(left, left + 3))


def corner(total):
    return {"cages": [{"cells": "r1c1 r1c2 r2c1 r2c2", "total": total}]}


def sandwich(total):
    return {"sandwiches": [{"at": "left r1", "total": total}]}


# A technique, a fact that it finds, the clues, what is known, and what changes in the near miss.
CORNER_OF_22 = {"cages": [{"cells": "r1c1 r1c2 r2c1", "total": 22}]}
CASES = [
    ("thermometer", "r1c3!=5", {"thermos": ["r1c1 r1c2 r1c3"]}, "r1c1=4|6", {"know": "r1c1=3|6"}),
    ("thermometer", "r1c2=alive", {"thermos": ["r1c1 r1c2"], **CONTRACTS}, "", {"thermos": ["r1c2 r1c1"]}),
    ("kropki-dot", "r1c2!=5", {"white_dots": ["r1c1 r1c2"]}, "r1c1!=4,6", {"know": "r1c1!=4"}),
    ("kropki-dot", "r1c2!=6", {"black_dots": ["r1c1 r1c2"]}, "r1c1!=3", {"know": "r1c1!=2"}),
    ("missing-mark", "r1c2!=4", {"rules": ["sudoku", "non-consecutive"]}, "r1c1=4|5", {"know": "r1c1=4|6"}),
    ("missing-mark", "r1c2!=6", {"rules": ["sudoku", "xv-negative"]}, "r1c1=4", {"x": ["r1c1 r1c2"]}),
    ("twin-cells", "r5c5!=3", TWINS, "r1c1!=3", {"know": "r1c2!=3"}),
    ("shared-partner", "r1c2!=1", DOTS, "", {"black_dots": ["r1c2 r1c3"]}),
    ("parity", "r1c1!=2", {"odd": "r1c1"}, "", {"odd": "r1c2", "even": "r1c1"}),
    ("minimum-maximum", "r1c1!=8", {"minimums": "r1c1"}, "", {"minimums": "r1c1 r1c2"}),
    ("quadruple", "r1c1=5", QUADRUPLE, "r1c2!=5 r2c1!=5 r2c2!=5", {"know": "r1c2!=5 r2c1!=5"}),
    ("renban", "r1c2!=5", {"renbans": ["r1c1 r1c2 r1c3"]}, "r1c1=2", {"know": "r1c1=3"}),
    (
        "between-line",
        "r1c2!=3",
        {"between_lines": ["r1c1 r1c2 r1c3"]},
        "r1c1=4 r1c3!=1,2",
        {"know": "r1c1=4"},
    ),
    (
        "must-hold",
        "r1c9!=5",
        {"renbans": ["r1c1 r1c2 r1c3 r1c4 r1c5"]},
        "",
        {"renbans": ["r1c1 r1c2 r1c3 r1c4"]},
    ),
    ("no-repeat", "r1c2=dead", {"arrows": ["r1c1 r1c2"], **CONTRACTS}, "", {"arrows": ["r1c2 r2c3 r3c4"]}),
    (
        "clue-combinations",
        "r1c1=1",
        sandwich(35) | CONTRACTS | {"size": 9},
        "r1c9=9 r1c2=2 r1c3=3 r1c4=4",
        sandwich(0),
    ),
    (
        "hidden-region",
        "r4c9!=5",
        {"extra_regions": [window(2), window(6)]},
        "r2c1=5",
        {"extra_regions": [window(2)]},
    ),
    ("law-of-leftovers", "r3c1!=2", JIGSAW, "r2c2!=2", {"know": "r2c1!=2"}),
    ("law-of-leftovers", "r2c2=2", JIGSAW, "r3c1=2", {"know": "r3c2=2"}),
    ("shared-cells", "r1c3!=5", {"arrows": ["r1c1 r1c2 r1c3"], **CORNER_OF_22}, "", {"cages": []}),
    ("sandwich-crusts", "r1c5!=1", sandwich(22), "", sandwich(21)),
    ("sandwich-filling", "r1c2!=5", sandwich(6), "r1c1=1", sandwich(7)),
    ("twin-sight", "r1c1!=7", TWINS, "r2c4!=7 r2c6!=7 r3c4!=7 r3c6!=7", {"know": "r2c4!=7 r2c6!=7 r3c4!=7"}),
    (
        "same-digit",
        "r3c6!=7",
        TWINS,
        "r1c1=1|2 r2c4!=1,2 r2c6!=1,2 r3c4!=1,2",
        {"know": "r1c1=1|2 r2c4!=1,2 r2c6!=1,2 r3c4!=1"},
    ),
]


@pytest.mark.parametrize(("name", "fact", "clues", "know", "miss"), CASES)
def test_a_technique_fires_is_proved_and_has_a_near_miss(name, fact, clues, know, miss):
    state = position(know, **clues)
    assert fact in found(name, state)
    assert unproved(state, [name], most=3) == []
    assert fact not in found(name, position(**{"know": know, **clues, **miss}))


def test_a_thermometer_is_told_by_its_limits():
    (text,) = texts("thermometer", position(thermos=["r1c1 r1c2 r1c3 r1c4"]))
    assert "from r1c1 to r1c4 its cells are at least 1, 2, 3 and 4, and at most 6, 7, 8 and 9." in text


def test_a_broken_line_says_what_it_would_need():
    (text,) = texts("thermometer", position("r1c1=6 r1c3=7", thermos=["r1c1 r1c2 r1c3"]))
    assert text.endswith("which is ruled out.")


@pytest.mark.parametrize("seed", range(4))
def test_any_part_of_a_step_is_proved_in_true_and_broken_positions(seed):
    rng, puzzle = random.Random(seed), samples("contracts")[seed * 5 + 1]
    state = scrambled(puzzle, seed, 0.4)
    for at in (state, state.after(state.view.true(1 << rng.choice([*bits(state.marks)])))):
        ours = [entry for entry in techniques_for(at.view) if entry.family in ("clues", "sums")]
        steps = [step for entry in ours for step in islice(entry.steps(at), 3)]
        assert steps
        for step in steps:
            assert_proved(step)
            if step.conclusions > 0:
                assert_proved(step.narrowed(1 << rng.choice([*bits(step.conclusions)])))


def test_counting_circles_name_their_houses_together_and_spare_the_list_of_cells():
    circles = " ".join(f"r{row}c{column}" for row in (1, 4, 5, 7) for column in (1, 4, 5, 7, 9))
    told = texts("counting-circles", position(counting_circles=circles))
    assert any(text.endswith("rows 1, 4, 5 and 7, with room for 4. So no circle is 5.") for text in told)


def test_a_clue_takes_no_credit_for_what_a_cells_own_notes_give():
    state = position(
        "value(r1c1)!=3,6 value(r1c2)!=8", rules=["sudoku", "doublers"], black_dots=["r1c1 r1c2"]
    )
    facts = found("kropki-dot", state)
    assert "r1c1!=3" not in facts
    assert "value(r1c1)!=16" in facts
