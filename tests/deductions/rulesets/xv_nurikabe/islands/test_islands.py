from tests.deductions.rulesets.xv_nurikabe.marks.cases import ISLANDS, fires, grid
from tests.support import texts

PAIR, ROUND_PAIR = "r1c1 r1c2", "r1c3 r2c1 r2c2"
BEND = "r3c3 r3c4 r4c4"
"""Three cells of land whose ends share no house."""
EIGHT = " ".join(f"r1c{column}" for column in range(1, 9))


def shaded(know="", **more):
    return grid(know, ISLANDS, **more)


def test_no_digit_exceeds_the_room_of_its_island():
    shut = shaded(land=PAIR, water=ROUND_PAIR)
    fires("island-size", "r1c1!=3", shut, shaded(land=PAIR, water="r2c1 r2c2"))


def test_an_island_without_its_size_is_broken():
    small, right = (shaded(f"r1c1=1 r1c2={digit}", land=PAIR, water=ROUND_PAIR) for digit in (0, 2))
    fires("sizeless-island", "contradiction", small, right)


def test_eight_cells_complete_an_island():
    fires("island-complete", "r2c1=water", shaded(land=EIGHT), shaded(land=EIGHT[:-5]))


def test_an_island_that_holds_its_size_may_still_grow():
    def holding(digit):
        return shaded(f"r1c1={digit}", land=PAIR, water="r2c1 r2c2")

    fires("island-growth", "r1c3=land", holding(3), holding(2))


def test_an_island_takes_the_gateway_to_the_room_it_needs():
    def holding(digit):
        return shaded(f"r1c1={digit}", land="r1c1", water="r2c2 r3c1")

    fires("island-gateway", "r1c2=land", holding(3), holding(2))


def test_an_island_that_needs_all_in_its_reach_takes_it_at_once():
    def beside(digit):
        return shaded(f"r1c1=3 r1c4={digit}", land="r1c1", water="r2c1 r2c2 r2c3 r2c4 r1c5")

    fires("island-gateway", "r1c4=water", beside(8), beside(4))


def test_a_finished_island_holds_its_size():
    shut = {"land": PAIR, "water": ROUND_PAIR}
    fires("island-largest", "r1c2=2", shaded("r1c1=0|1", **shut), shaded("r1c1=0|2", **shut))


def test_an_island_leaves_out_only_one_digit():
    shut = {"land": "r1c1 r1c2 r1c3", "water": "r1c4 r2c1 r2c2 r2c3"}
    fires("island-digits", "r1c3=1", shaded("r1c1=3 r1c2=2 r1c3!=0", **shut), shaded("r1c1=3 r1c2=2", **shut))


def test_no_digit_repeats_on_an_island():
    fires("island-repeat", "r4c4!=5", shaded("r3c3=5", land=BEND), shaded("r3c3=5", land="r3c3 r4c4"))
    fires("island-repeat", "contradiction", shaded("r3c3=5 r4c4=5", land=BEND), shaded("r3c3=5", land=BEND))


def test_a_pair_uses_its_digits_up_on_an_island():
    pair, loose = (shaded(f"r3c3=1|2 r3c4={digits}", land=BEND) for digits in ("1|2", "1|2|3"))
    fires("island-subset", "r4c4!=1", pair, loose)


def test_a_house_points_into_an_island():
    others = " ".join(f"r3c{column}!=5" for column in (1, 2, 5, 6, 7, 8))
    fires("island-pointing", "r4c4!=5", shaded(f"{others} r3c9!=5", land=BEND), shaded(others, land=BEND))


def test_a_cell_that_would_repeat_a_digit_is_water():
    same, other = (shaded(f"r3c3=5 r4c4={digit}", land="r3c3 r4c4") for digit in (5, 6))
    fires("would-repeat", "r3c4=water", same, other)


def test_a_cell_whose_digits_are_all_taken_is_water():
    def with_marks(digits):
        return shaded(f"r3c2=1 r3c3=2 r4c4={digits}", land="r3c2 r3c3 r3c4")

    fires("would-repeat", "r4c4=water", with_marks("1|2"), with_marks("1|3"))


def test_islands_too_large_to_join_stay_apart():
    left = "r1c1 r1c2 r1c3 r1c4 r1c6 r1c7 r1c8"
    fires("islands-apart", "r1c5=water", shaded(land=f"{left} r1c9"), shaded(land=left))


def test_a_cell_that_no_island_can_reach_is_water():
    alone = {"water": "r1c2 r2c1"}
    fires("no-island-fits", "r1c1=water", shaded("r1c1!=1", **alone), shaded("r1c1!=2", **alone))


def test_three_cells_with_two_digits_are_not_one_island():
    def with_marks(digits):
        return shaded(f"r3c3=1|2 r3c4=1|2 r4c4={digits}", land="r3c3 r3c4")

    fires("too-few-digits", "r4c4=water", with_marks("1|2"), with_marks("1|3"))


def test_a_cell_that_would_flood_a_whole_2x2_is_water():
    def beside(land):
        return grid(land=land, water="r1c1 r2c1", v=["r1c3 r2c3"])

    land = "r1c4 r1c5 r1c6 r1c7 r1c8"
    fires("shade-fork", "r1c3=water", beside(f"{land} r1c9"), beside(land))


def test_a_pool_needs_the_cell_that_the_other_cells_island_would_need_too():
    def holding(digit):
        return shaded(f"r2c2={digit}", water="r1c1 r2c1 r3c2 r2c3")

    fires("shade-fork", "r1c2=land", holding(3), holding(1))


def test_ways_out_that_a_mark_ties_together_are_one():
    def marked(**marks):
        return grid("r1c1=4", land="r1c1 r2c1", water="r3c1", **marks)

    fires("island-growth", "r2c2=land", marked(v=["r1c2 r2c2"]), marked())


def test_a_subset_on_an_island_points_into_a_house():
    triple, loose = (shaded(f"r3c3=1|2 r3c4=2|3 r4c4={digits}", land=BEND) for digits in ("1|3", "1|3|4"))
    fires("island-subset", "r3c9!=2", triple, loose)


def test_a_fork_of_shades_is_told_case_by_case():
    state = grid(land="r1c4 r1c5 r1c6 r1c7 r1c8 r1c9", water="r1c1 r2c1", v=["r1c3 r2c3"])
    said = " ".join(texts("shade-fork", state))
    assert all(f"If {cell} is land, r1c3 is water, or else" in said for cell in ("r1c2", "r2c2"))


def test_two_cells_of_an_island_are_linked_by_known_land_and_not_by_a_mark():
    state = grid("r3c3=3", land="r3c3 r4c3 r5c3 r5c4 r5c5 r4c5 r3c5", v=["r3c3 r3c4"])
    fires("island-repeat", "r4c5!=3", state, grid("r3c3=3", land="r3c3 r4c5"))
