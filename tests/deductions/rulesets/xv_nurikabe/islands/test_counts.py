from tests.deductions.rulesets.xv_nurikabe.marks.cases import ISLANDS, fires, grid
from tests.proof import unproved
from tests.support import position, texts


def counted(know="", **more):
    return grid(know, ISLANDS, water_counts=["left r1"], **more)


def test_a_count_lies_between_the_sure_and_the_possible():
    fires("count-range", "r1c1!=1", counted(water="r1c1 r1c5"), counted(water="r1c5"))
    fires("count-range", "r1c1!=8", counted(land="r1c4 r1c5"), counted(land="r1c5"))


def test_a_count_that_is_passed_is_broken():
    fires("count-range", "contradiction", *(counted(f"r1c1={digit}", water="r1c4 r1c5") for digit in (1, 2)))


def test_a_count_that_is_met_shades_the_rest():
    fires("count-met", "r1c9=land", *(counted(f"r1c1={digit}", water="r1c4 r1c5") for digit in (2, 3)))
    fires("count-met", "r1c9=water", *(counted(f"r1c1={digit}", land="r1c4 r1c5") for digit in (7, 6)))


def test_a_line_may_be_all_water_but_not_all_land():
    fires("count-own-digit", "r1c1!=0", counted(), grid(rules=ISLANDS, land_counts=["left r1"]))


def test_a_w_and_an_l_on_one_line_sum_to_nine():
    facing, crossing = (counted("r1c9!=4", land_counts=[place]) for place in ("right r1", "top c9"))
    fires("two-counts", "r1c1!=5", facing, crossing)


def test_tied_cells_are_counted_together():
    def holding(digit):
        return grid(f"r1c1={digit}", water="r1c1", water_counts=["left r1"], x=["r1c8 r1c9"])

    fires("count-blocks", "r1c9=land", holding(2), holding(3))


def test_a_pool_gives_a_line_one_cell_of_land():
    def above(water):
        return counted(land="r1c9", water=water)

    fires("count-shares", "r1c1!=8", above("r2c4 r2c5"), above("r2c4 r2c6"))


def test_a_digit_larger_than_the_line_counts_nothing():
    state = position(size=4, digits="1-9", rules="sudoku digit-islands", water_counts=["left r1"])
    assert "That line has 4 cells, which makes at most 4, so r1c1 is 1 to 4" in texts("count-range", state)[0]
    assert unproved(state, ["count-range"]) == []


def test_a_block_that_a_count_shades_says_what_it_would_count_otherwise():
    state = grid("r1c1=2", water="r1c1", water_counts=["left r1"], x=["r1c8 r1c9"])
    assert any(
        "r1c8 and r1c9 are land (else it counts 3 to 9)" in text for text in texts("count-blocks", state)
    )
