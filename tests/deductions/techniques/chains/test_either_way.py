from tests.support import found, position, steps
from whydoku.deductions.engine.premises import reason_for


def only(cell, *digits):
    return " ".join(f"{cell}!={digit}" for digit in range(1, 10) if digit not in digits)


def marked(*know):
    return position(" ".join([*know, only("r2c1", 7, 8, 9)]), x=["r1c1 r2c1"])


def test_both_digits_of_a_cell_strike_the_same_candidate():
    # A 1 in r1c1 sees r1c9. A 2 makes r2c1 an 8 by the X, and then r2c9 a 1.
    assert "r1c9!=1" in found("clue-chain", marked(only("r1c1", 1, 2), only("r2c9", 1, 8)))


def cases():
    step = steps("clue-chain", marked(only("r1c1", 1, 2), only("r2c9", 1, 8)))[0]
    return reason_for(step), [reason_for(case) for case in reason_for(step).substeps]


def test_each_alternative_is_told_once_with_what_strikes():
    reason, (at_once, _) = cases()
    assert reason.text == "r2c9 is 1 or 8. Either way r1c7, r1c8, r1c9, r2c2 and r2c3 are not 1."
    assert at_once.text.endswith("are not 1 (box 3 and row 2).")


def test_a_mark_that_a_chain_takes_by_sight_is_told_before_it_is_used():
    _, (_, longer) = cases()
    assert reason_for(longer.substeps[0]).text == "r2c9 is 8, so r2c1 is not 8 (row 2)."
    assert "r2c1 is not 8" in reason_for(longer.substeps[1]).text


def test_a_chain_stops_at_a_cell_with_a_third_candidate():
    assert "r1c9!=1" not in found("clue-chain", marked(only("r1c1", 1, 2), only("r2c9", 1, 5, 8)))


def test_three_digits_of_a_cell_strike_the_same_candidate():
    state = marked(only("r1c1", 1, 2, 3), only("r2c9", 1, 8), only("r2c8", 1, 7))
    assert "r1c9!=1" in found("clue-forcing-chain", state)


def test_one_alternative_that_leads_nowhere_spoils_a_forcing_chain():
    state = marked(only("r1c1", 1, 2, 3), only("r2c9", 1, 8))
    assert "r1c9!=1" not in found("clue-forcing-chain", state)
