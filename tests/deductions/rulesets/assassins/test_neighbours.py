from tests.deductions.rulesets.assassins.positions import only, proved, stalled
from tests.support import found, texts


def test_a_digit_that_a_cage_must_read_leaves_the_cells_that_see_all_its_places():
    facts = proved("contract-pointing", stalled("r5c2 r5c3 r5c4 = 17"))
    assert {"r5c9!=8", "r5c9!=9"} <= facts
    assert "r4c1!=8" not in facts
    assert not found("contract-pointing", stalled("r5c2 r5c3 r5c4 = 15"))


def test_a_cage_cannot_take_both_digits_of_a_cell_that_sees_it():
    cage = "r5c1 r5c2 = 5"
    assert {"r5c1!=1", "r5c1!=4"} <= proved("contract-and-cell", stalled(cage, know=only("r5c9", "14")))
    assert not found("contract-and-cell", stalled(cage, know=only("r5c9", "13")))


def test_a_cage_must_leave_a_house_a_place_for_each_digit():
    cage, know = "r5c1 r5c2 = 5", " ".join(f"r5c{column}!=1" for column in range(4, 10))
    assert {"r5c1!=2", "r5c1!=3"} <= proved("contract-and-house", stalled(cage, know=f"{know} r5c3!=1"))
    assert not found("contract-and-house", stalled(cage, know=know))


def test_a_cage_on_an_arrow_adds_its_total():
    arrows = ["r4c1 r5c2 r5c3"]
    assert {"r4c1=7", "r4c1=alive"} <= proved("contract-and-line", stalled("r5c2 r5c3 = 7", arrows=arrows))
    assert not found("contract-and-line", stalled("r5c3 r5c4 = 7", arrows=arrows))


def test_two_cells_of_a_three_cell_cage_are_not_both_nought():
    arrows = ["r4c1 r5c2 r5c3"]
    assert "r4c1=alive" in proved("contract-and-line", stalled("r5c2 r5c3 r5c4", arrows=arrows))
    assert "r4c1=alive" not in found("contract-and-line", stalled("r5c2 r5c3 r5c4 r6c4", arrows=arrows))


def test_a_pair_that_clashes_with_all_of_another_cage_is_out():
    facts = proved("clashing-contracts", stalled("r5c1 r5c2 = 5", "r5c7 r5c8 = 7"))
    assert facts == {"r5c7!=3", "r5c7!=4", "r5c8!=3", "r5c8!=4"}
    assert not found("clashing-contracts", stalled("r5c1 r5c2 = 5", "r6c7 r6c8 = 7"))


def test_two_cages_can_hold_a_digit_between_them():
    facts = proved("contracts-together", stalled("r5c1 r5c2 = 5", "r5c7 r5c8 = 5"))
    assert {f"r5c4!={digit}" for digit in range(1, 5)} <= facts
    assert not found("contracts-together", stalled("r5c1 r5c2 = 5", "r5c7 r5c8 = 14"))


def test_a_cage_and_an_arrow_say_what_would_repeat():
    (text,) = texts("contract-and-line", stalled("r5c2 r5c3 r5c4", arrows=["r4c1 r5c2 r5c3"]))
    assert (
        "A lone living cell on it would repeat the circle's digit, and 2 = 1+1 would repeat a digit." in text
    )


def test_a_cage_and_an_arrow_say_what_a_dead_circle_would_make():
    (text,) = texts("contract-and-line", stalled("r4c3 r4c4 r5c4 = 9", arrows=["r3c2 r4c3 r4c4"]))
    assert "If r3c2 were dead, r4c3 and r4c4 would make 0." in text


def test_the_ways_left_to_an_arrow_are_written_as_its_equation():
    state = stalled("r5c2 r5c3 r5c4 = 9", arrows=["r4c1 r5c1 r5c2 r5c3"], know="r4c1=3 r5c1=dead")
    (text,) = texts("contract-and-line", state)
    assert "r4c1 = r5c1 + (r5c2 + r5c3)" in text
    assert "That leaves 3 = 0+(1+2) or 3 = 0+(2+1)." in text
