from tests.deductions.rulesets.xv_nurikabe.marks.cases import fires, grid
from tests.support import found

ROW = ["r1c1 r1c2"]


def test_marks_carry_a_shade_along():
    joined = grid(water="r1c1", x=ROW, v=["r1c2 r2c2"])
    fires("same-shade", "r2c2=water", joined, grid(water="r1c1", x=ROW))


def test_a_product_carries_the_shade_and_a_sum_does_not():
    product, maybe = (grid(f"r1c1=7 r1c2={digit}", land="r1c1", x=ROW) for digit in (8, 3))
    fires("same-shade", "r1c4=land", product, maybe)


def test_a_one_digit_product_ties_one_cell():
    assert found("same-shade", grid("r1c1=2 r1c2=4", land="r1c1", x=ROW)) == {"r1c2=land", "r1c3=land"}


def test_a_sum_that_spells_its_product_too_ties_it():
    both, plain = (
        grid(f"r1c1=2 r1c2=8 r1c3=1 r1c4={last}", land="r1c1", water="r1c4", x=ROW) for last in (6, 7)
    )
    fires("same-shade", "contradiction", both, plain)


def test_tied_cells_that_would_pool_are_land():
    fires("tied-pool", "r1c1=land", grid(water="r2c1 r2c2", x=ROW), grid(water="r2c1", x=ROW))


def test_tied_cells_that_would_cut_the_water_are_water():
    wall = {"water": "r1c1 r9c9", "x": ["r2c1 r2c2"]}
    fires("tied-wall", "r2c1=water", grid(land="r1c3", **wall), grid(land="r1c4", **wall))


def test_no_product_lies_where_neither_shade_fits():
    def beside(water):
        return grid("r1c1=7 r1c2=3|8 r1c4!=1", water=water, x=ROW)

    fires("product-shade", "r1c2=3", beside("r2c2 r2c3 r1c1"), beside("r2c2 r1c1"))
