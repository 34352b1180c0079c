"""Each technique where it fires, and a near miss where it must not."""

import pytest

from tests.proof import unproved
from tests.support import found, position, texts

FOG = ["sudoku", "fog"]


def block(rows, columns):
    return " ".join(f"r{row}c{column}" for row in rows for column in columns)


def cage(cells, total, lights, know="", rules=FOG):
    return position(know, rules=rules, lights=lights, cages=[{"cells": cells, "total": total}])


def arrow(cells, lights, know=""):
    return position(know, rules=FOG, lights=lights, arrows=[cells])


def proved(name, state):
    assert not unproved(state, [name])
    return found(name, state)


def test_known_cells_cannot_pass_the_total():
    state = cage("r1c1 r1c2 r1c3", 8, "r1c1 r1c2")
    assert {"r1c3!=6", "r1c9!=1"} <= proved("cage-so-far", state)
    assert "r1c3!=5" not in found("cage-so-far", state)


def test_known_cells_may_fall_short_of_the_total():
    assert not found("cage-so-far", cage("r1c1 r1c2 r1c3", 24, "r1c1"))


def test_a_cage_at_22_of_23_that_holds_a_1_cannot_make_up_the_rest():
    def state(know):
        return cage("r1c1 r1c2 r1c3 r1c4 r1c5", 23, "r1c1 r1c2 r1c3", know)

    assert "r1c4!=6" in proved("cage-remainder", state("r1c1=1 r1c2=7 r1c3=8"))
    assert "r1c4!=5" not in found("cage-remainder", state("r1c1=2 r1c2=7 r1c3=8"))


def test_a_cage_that_falls_short_needs_a_next_cell_that_fits():
    def state(know):
        return cage("r1c1 r1c2 r1c3", 10, "r1c1 r2c2", f"r1c1=7 {know}")

    assert "r1c2!=2" in proved("cage-goes-on", state("r1c3!=1"))
    assert "It must go on to r1c3" in " ".join(texts("cage-goes-on", state("r1c3!=1")))
    assert "r1c2!=2" not in found("cage-goes-on", state(""))


def test_a_cage_with_few_shapes_must_make_its_total_in_one():
    walls = "r1c1 r2c2 r2c3 r2c4"
    assert "r1c1!=5" in proved("cage-shapes", cage("r1c1 r1c2 r1c3 r1c4", 30, f"{walls} r1c5"))
    assert "r1c1!=5" not in found("cage-shapes", cage("r1c1 r1c2 r1c3 r1c4", 30, walls))


def test_a_cage_finds_a_digit_that_it_needs_in_the_dark():
    def state(total):
        know = " ".join(f"{cell}!=9" for cell in block([1], [1, 2, 3, 5, 6]).split())
        return cage(block([1], range(1, 7)), total, "r1c1 " + block([2], range(2, 8)) + " r1c7", know)

    assert "r1c4=9" in proved("cage-needs-digit", state(43))
    assert not found("cage-needs-digit", state(30))


def test_a_cage_cannot_pass_a_cell_that_would_leave_a_house_without_its_digit():
    def state(in_box):
        ones = " ".join(f"{cell}!=1" for cell in f"{in_box} r4c2 r5c2 r6c2 r5c3".split())
        return cage(f"{in_box} r4c2 r5c2 r5c1", 45, block([1, 2, 3], [1, 2, 3]) + " r4c1", ones)

    # A digit in r4c3 would have to be in column 3 of box 1 too, unless the cage leaves r3c1 free.
    assert "r5c1=1" in proved("cage-needs-digit", state(block([1, 2, 3], [1, 2])))
    assert "r5c1=1" not in found("cage-needs-digit", state("r1c1 r1c2 r1c3 r2c1 r2c2 r3c2"))


def test_pieces_that_share_a_dark_cell_are_one_cage():
    assert "r1c3!=4" in proved("cage-so-far", cage("r1c1 r1c2 r1c3", 6, "r1c1 r1c3"))
    assert "r1c4!=4" not in found("cage-so-far", cage("r1c1 r1c2 r1c3 r1c4", 10, "r1c1 r1c4"))


def test_a_partly_lit_cage_has_two_living_cells_and_a_target():
    def state(know):
        return cage("r1c1 r1c2 r1c3 r1c4", 8, "r1c1 r1c2", know, [*FOG, "contract-killer"])

    both = state("r1c1=3 r1c1=alive r1c2=alive")
    assert {"r1c2=5", "r1c3=dead", "r3c5=dead"} <= proved("contract-so-far", both)
    assert "r3c5=dead" not in found("contract-so-far", state("r1c1=3 r1c1=alive"))


def test_a_digit_that_names_no_row_is_said_not_to_live_in_a_contract():
    data = {"size": 6, "digits": "1-7", "rules": [*FOG, "contract-killer"], "lights": "r1c1 r1c2"}
    state = position("r1c1=alive", cages=[{"cells": "r1c1 r1c2 r1c3", "total": 10}], **data)
    assert "r1c1!=7" in proved("contract-so-far", state)
    assert "Neither is 7, as there is no such row or column." in texts("contract-so-far", state)[0]


def test_a_cage_that_lacks_a_living_cell_goes_on():
    def state(know):
        return cage("r1c1 r1c2 r1c3", 8, "r1c1 r2c2", f"r1c1=3 r1c1=alive {know}", [*FOG, "contract-killer"])

    assert "r1c2=alive" in proved("contract-goes-on", state("r1c3=alive r1c3!=5"))
    assert "r1c2=alive" not in found("contract-goes-on", state("r1c3!=5"))


def test_known_cells_cannot_pass_the_circle():
    state = arrow("r1c1 r1c2 r1c3 r1c4", "r1c1 r1c2 r1c3")
    assert "r1c1!=5" in proved("arrow-so-far", state)
    assert "r1c1!=6" not in found("arrow-so-far", state)


def test_the_first_dark_cell_before_a_tip_may_be_the_circle():
    state = arrow("r1c1 r1c2 r1c3", "r1c2 r1c3")
    assert "r1c2!=9" in proved("arrow-so-far", state)
    assert "r1c1!=9" not in found("arrow-so-far", state)


def test_an_arrow_that_cannot_end_goes_on_to_a_cell_that_fits():
    def state(know):
        return arrow("r5c1 r5c2 r5c3", block([4, 5, 6], [1]) + " r4c2 r6c2", f"r5c1=7 r4c3!=1 r5c3!=1 {know}")

    assert "r5c2!=6" in proved("arrow-goes-on", state("r6c3!=1"))
    assert "r4c3, r5c3 or r6c3, but none of those fits" in " ".join(texts("arrow-goes-on", state("r6c3!=1")))
    assert "r5c2!=6" not in found("arrow-goes-on", state(""))


def test_an_arrow_with_few_paths_must_make_its_circle_along_one():
    def state(know):
        return arrow("r1c1 r1c2 r1c3", "r1c1 " + block([2], range(1, 6)), f"r1c1=7 r1c3=1 {know}")

    assert "r1c2!=4" in proved("arrow-paths", state("r1c4!=2"))
    assert "r1c2!=4" not in found("arrow-paths", state(""))


def test_a_look_into_the_dark_lists_the_stretches_that_fall_short():
    state = arrow("r1c1 r1c2 r1c3", "r1c1 " + block([2], range(1, 6)), "r1c1=7 r1c3=1 r1c4!=2")
    assert any("It can only take r1c3, still 1, 2 or 3 short" in text for text in texts("arrow-paths", state))


def test_an_arrow_may_come_back_into_the_light():
    lights = "r1c1 r1c3 " + block([2], range(1, 4))
    assert not found("arrow-paths", arrow("r1c1 r1c2 r1c3", lights, "r1c1=7")) & {"r1c2!=3", "contradiction"}
    assert found("arrow-paths", arrow("r1c1 r1c2", lights, "r1c1=7")) == {"contradiction"}


@pytest.mark.parametrize(
    ("key", "lights", "know", "technique", "fact"),
    [
        ("thermos", "r1c1 r1c2", "", "thermometer", "r1c3!=2"),
        ("thermos", "r1c2", "", "thermometer", "r1c2!=9"),
        ("between_lines", "r1c1 r1c2", "r1c1=5 r1c2=6", "between-line", "r1c3!=4"),
    ],
)
def test_other_lines_keep_their_rule_as_far_as_they_are_known(key, lights, know, technique, fact):
    state = position(know, rules=FOG, lights=lights, **{key: ["r1c1 r1c2 r1c3 r1c4"]})
    assert fact in proved(technique, state)
    assert not any(text.startswith("r1c4") for text in found(technique, state))


def test_a_cage_that_goes_on_says_what_is_left_before_supposing_a_dark_digit():
    state = cage("r1c1 r1c2 r1c3", 10, "r1c1 r2c2", "r1c1=7 r1c2=1")
    assert (
        "Its known cells make 8, leaving 2. It must go on to r1c3, and no 8 there can be part of that."
    ) in " ".join(texts("cage-goes-on", state))


def test_an_arrow_with_both_ends_in_the_dark_gives_its_sums_each_way():
    state = arrow("r5c3 r5c4 r5c5 r5c6 r5c7", "r5c5", "r5c4=4|5 r5c6=4|5")
    (text,) = (text for text in texts("arrow-goes-on", state) if text.endswith("So r5c5 is 1."))
    for end in ("r5c4", "r5c6"):
        assert (
            f"at least 6, but {end} is at most 5, and with {end} on its shaft too it makes at least 10"
            in text
        )
