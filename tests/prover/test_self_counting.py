"""Counting circles: their counts are told in one step, and proved without a long search."""

import random

from tests.proof import assert_proved
from tests.support import found, position, steps, texts
from whydoku.deductions.engine.premises import reason_for
from whydoku.prover import Formula

# These circles lie in three houses: column 1, row 9 and box 3.
SPARSE = "r4c1 r5c1 r7c1 r9c1 r9c2 r9c4 r1c8 r2c9"
BANDS = " ".join(f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10) if (row + column) % 2)


def test_a_digit_with_just_enough_houses_is_in_each_and_not_where_two_meet():
    state = position("r1c8=3", counting_circles=f"{SPARSE} r5c5")
    assert "r9c9!=3" not in found("counting-circles", state)
    state = position("r1c8=3", counting_circles=SPARSE)
    text = next(text for text in texts("counting-circles", state) if "Its 3s" in text)
    assert "none is where two of them meet" in text
    assert {"r9c1!=3", "r9c9!=3"} <= found("counting-circles", state)
    for step in steps("counting-circles", state):
        assert_proved(step)


def test_the_sum_of_many_circles_is_proved():
    state = position(counting_circles=f"{BANDS} r1c1 r5c5 r9c9")
    step = steps("counting-circles", state)[0]
    assert reason_for(step).text.endswith("sum to 43: 1+3+4+5+6+7+8+9. So no circle is 2.")
    assert_proved(step)


def test_the_lemmas_keep_every_solution():
    view, rng = position(size=4, counting_circles="r1c1 r1c2 r2c1 r2c3 r3c3 r4c2").view, random.Random(1)
    formula = Formula(view, switched=True)
    every, _ = formula.citing(dict.fromkeys(clue.name for clue in view.clues if clue.name))
    truth = formula.of(formula.plain(formula.solve(every)))
    for _ in range(40):
        guesses = [-literal for literal in rng.sample(formula.literals, 12)]
        formula.add_lemmas(formula.dear_lemmas, [*rng.sample(every, len(every) - 1), *guesses])
    assert formula.solve([*every, *truth])
