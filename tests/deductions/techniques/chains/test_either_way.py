from tests.support import found, position, texts


def only(cell, *digits):
    return " ".join(f"{cell}!={digit}" for digit in range(1, 10) if digit not in digits)


def marked(*know):
    return position(" ".join([*know, only("r2c1", 7, 8, 9)]), x=["r1c1 r2c1"])


def test_both_digits_of_a_cell_strike_the_same_candidate():
    # A 1 in r1c1 sees r1c9. A 2 makes r2c1 an 8 by the X, and then r2c9 a 1.
    assert "r1c9!=1" in found("clue-chain", marked(only("r1c1", 1, 2), only("r2c9", 1, 8)))


def test_each_alternative_is_told_with_what_strikes():
    told = texts("clue-chain", marked(only("r1c1", 1, 2), only("r2c9", 1, 8)))
    assert any("if r2c9 is 1, by box 3 and row 2; if r2c9 is 8, then r1c1 is 1" in text for text in told)


def test_a_chain_stops_at_a_cell_with_a_third_candidate():
    assert "r1c9!=1" not in found("clue-chain", marked(only("r1c1", 1, 2), only("r2c9", 1, 5, 8)))


def test_three_digits_of_a_cell_strike_the_same_candidate():
    state = marked(only("r1c1", 1, 2, 3), only("r2c9", 1, 8), only("r2c8", 1, 7))
    assert "r1c9!=1" in found("clue-forcing-chain", state)


def test_one_alternative_that_leads_nowhere_spoils_a_forcing_chain():
    state = marked(only("r1c1", 1, 2, 3), only("r2c9", 1, 8))
    assert "r1c9!=1" not in found("clue-forcing-chain", state)
