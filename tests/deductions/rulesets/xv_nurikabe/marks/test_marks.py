from tests.deductions.rulesets.xv_nurikabe.marks.cases import MARKS, fires, grid
from tests.support import found, texts
from whydoku.deductions.engine.registry import named
from whydoku.deductions.engine.trials.trial import Trial
from whydoku.deductions.rulesets.xv_nurikabe.marks.clashes import clashes
from whydoku.grid.geometry import lowest

ROW, DOWN = ["r1c1 r1c2"], ["r1c1 r2c1"]


def marked(know="", **clues):
    return grid(know, MARKS, **clues)


def settled(know="", **clues):
    """A position in which no mark shows any more by itself."""
    state = marked(know, **clues)
    trial = Trial(state, 0)
    trial.run([named(name) for name in ("x-sum", "x-product", "sum-or-product", "v-sum", "v-inequality")])
    return trial.state


def test_five_is_beside_no_x_without_room_for_two_product_digits():
    fires("x-digits", "r1c7!=5", marked(x=["r1c7 r1c8"]), marked(x=["r1c7 r2c7"]))
    assert found("x-digits", marked(x=ROW)) == {"r1c1!=0", "r1c1!=1", "r1c2!=0", "r1c2!=1"}


def test_an_x_that_cannot_spell_a_product_is_a_sum():
    fires("x-sum", "r1c2=3", marked("r1c1=7 r1c3=0", x=ROW), marked("r1c1=7 r1c3=1", x=ROW))


def test_an_x_across_a_shore_from_its_product_cell_is_a_sum():
    split = grid("r1c1=7", x=ROW, water="r1c1", land="r1c3")
    fires("x-sum", "r1c2=3", split, grid("r1c1=7", x=ROW, water="r1c1 r1c3"))


def test_an_x_that_is_no_sum_multiplies():
    state = marked("r1c5=8 r2c5=7", x=["r1c5 r2c5"])
    fires("x-product", "r3c5=5", state, marked("r1c5=3 r2c5=7", x=["r1c5 r2c5"]))
    assert texts("x-product", state) == [
        "The X between r1c5 and r2c5 cannot be a sum of 10, since 8 and 7 make 15. "
        "So it multiplies: 8 x 7 = 56 puts 5 in r3c5 and 6 in r4c5."
    ]


def test_an_x_that_is_neither_is_broken():
    state = marked("r1c1=4 r1c2=8 r1c3=0", x=ROW)
    fires("x-product", "contradiction", state, marked("r1c1=4 r1c2=8 r1c3=3", x=ROW))


def test_five_beside_an_x_needs_a_zero_in_the_product():
    fires("sum-or-product", "r1c1!=5", marked("r1c4!=0", x=ROW), marked("r1c3!=0", x=ROW))


def test_a_v_in_a_row_is_a_sum():
    fires("v-sum", "r1c2=1", marked("r1c1=4", v=ROW), marked("r1c1=4", v=["r1c1 > r1c2"]))


def test_the_open_end_of_a_v_is_greater_unless_they_make_five():
    fires("v-inequality", "r2c1!=4", marked("r1c1=2", v=DOWN), marked("r1c1=1", v=DOWN))


def test_a_v_never_makes_ten():
    state = marked("r1c1=7", v=DOWN)
    fires("v-inequality", "r2c1!=3", state, marked("r1c1=6", v=DOWN))
    assert any("7+3 would need an X" in text for text in texts("v-inequality", state))


def test_no_five_or_ten_across_an_unmarked_edge():
    fires("unmarked-sum", "r1c2!=3", marked("r1c1=2"), marked("r1c1=2", x=ROW))
    assert found("unmarked-sum", marked("r1c9=2")) == {"r1c8!=3", "r1c8!=8", "r2c9!=3", "r2c9!=8"}


def test_an_edge_in_the_dark_may_have_a_mark():
    def lit(cell):
        return grid("r1c1=2", [*MARKS, "fog"], lights=[cell])

    fires("unmarked-sum", "r1c2!=3", lit("r1c2"), lit("r2c1"))


def test_no_product_without_its_x():
    know = "r1c1=7 r2c1=8 r4c1=6"
    fires("unmarked-product", "r3c1!=5", marked(know), marked(know, x=DOWN))
    assert found("unmarked-product", marked("r1c1=2 r1c2=3 r1c3=6", v=ROW)) == {"contradiction"}


def test_a_product_does_not_wrap_round_the_grid():
    assert found("unmarked-product", marked("r1c7=7 r1c8=8 r1c9=5")) == set()


def test_a_pair_that_makes_five_keeps_both_digits_from_its_neighbours():
    fires("unmarked-pair", "r1c2!=3", marked("r1c1=2|3"), marked("r1c1=2|3|4"))


def test_a_digit_squeezed_round_a_cell_keeps_its_partner_out():
    others = " ".join(f"r1c{column}!=4" for column in range(4, 10))
    fires("unmarked-squeeze", "r1c2!=6", marked(others), marked(others, x=ROW))


def test_a_digit_in_every_way_leaves_the_rest_of_the_line():
    edge = ["r1c8 r1c9"]
    fires("mark-must-hold", "r1c1!=3", marked("r1c8=3|7", x=edge), marked("r1c8=3|4|7", x=edge))


def test_a_product_needs_the_marks_along_it():
    know = "r1c1=3 r1c2=4|7"
    fires("product-chain", "r1c2=7", settled(know, x=ROW), settled(know, x=ROW, v=["r1c2 r1c3"]))


def test_a_run_of_vs_repeats_no_digit():
    run = ["r1c1 r2c1", "r2c1 r3c1"]
    fires("v-run", "r1c1!=0", settled("r3c1=0|6", v=run), settled("r3c1=1|6", v=run))


def test_two_xs_in_a_line_are_not_both_plain_sums():
    chained, alone = (settled("r1c7=4|7", x=["r1c7 r1c8", other]) for other in ("r1c8 r1c9", "r9c8 r9c9"))
    fires("overlapping-products", "r1c7=4", chained, alone)


def test_a_product_leaves_a_way_for_the_v_that_it_runs_over():
    def under(sign):
        return settled("r1c1=7 r1c2=3|8", x=ROW, v=[f"r1c3 {sign} r1c4"])

    fires("linked-marks", "r1c2=3", under(">"), under("<"))


def test_a_mark_leaves_every_cell_a_digit():
    tight, loose = (settled(f"r1c1={digits}", x=["r1c8 r1c9"]) for digits in ("4|6", "4|5|6"))
    fires("crowding-mark", "r1c8!=4", tight, loose)


def test_each_place_for_a_digit_is_followed_through_its_mark():
    others = " ".join(f"r{row}c1!=1" for row in (2, 3, 4, 6, 7, 8, 9))
    fires("mark-fork", "r5c2!=4", marked(others, v=ROW), marked(others, v=DOWN))


def test_a_way_that_spoils_another_mark_says_what_it_would_repeat():
    state = settled(v=["r1c1 r1c2", "r1c2 r1c3"])
    said = " ".join(texts("v-run", state))
    assert "would make the V between r1c2 and r1c3 read 5+0, repeating the 0 in" in said


def test_a_fork_tells_each_place_with_what_it_strikes():
    others = " ".join(f"r{row}c1!=1" for row in (2, 3, 4, 6, 7, 8, 9))
    (text,) = texts("mark-fork", marked(others, v=ROW))
    assert "A 1 in r5c1 would make an unmarked 5 with a 4 in r5c2." in text
    assert "read 1+4, so a 4 in r5c2 would see a 4 in r1c2. Either way, r5c2 is not 4." in text


def test_a_product_says_where_its_digit_meets_another_mark():
    said = " ".join(texts("linked-marks", settled("r1c1=6 r1c2=4|5", x=ROW, v=["r1c4 r1c5"])))
    assert "6x5=30 would put 0 in r1c4 and make the V between r1c4 and r1c5 read 0+5" in said


def test_a_product_that_rules_out_its_own_digit_cites_the_unmarked_edge():
    state = marked(x=ROW)
    view, cells = state.view, state.view.grid.cells
    way = sum(view.digit(cell, digit) for cell, digit in zip(cells, (4, 8, 3, 2), strict=False))
    last = view.digit(cells[3], 2)
    assert clashes(state).meeting([way], lowest(last)) == "make an unmarked 5 with a 3 in r1c3"
    assert [clue.kind for clue in clashes(state).why(state, way, last).clues] == ["unmarked"]
