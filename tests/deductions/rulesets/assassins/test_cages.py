import pytest

from tests.deductions.rulesets.assassins.positions import caged, proved, stalled
from tests.support import found, texts


def test_both_cells_of_a_two_cell_cage_live():
    state = caged("r6c7 r6c8 = 17")
    assert {"r6c7=alive", "r6c8=alive", "r6c7!=7"} <= proved("two-cell-cage", state)
    assert texts("two-cell-cage", state) == [
        "The 17 cage at r6c7 has two cells, so both live and they are 8 and 9. Its target is r8c9 or r9c8."
    ]
    assert not found("two-cell-cage", caged("r6c7 r6c8 r6c9 = 17"))


def test_many_two_cell_cages_take_one_step():
    state = caged("r1c2 r1c3 = 5", "r2c4 r2c5 = 9", "r3c7 r3c8")
    assert len(texts("two-cell-cage", state)) == 1
    assert len(proved("two-cell-cage", state)) == 6


def test_the_living_digits_name_the_target_in_reading_order():
    state = caged("r8c2 r7c3 = 9", know="r7c3=4 r8c2=5 r7c3=alive r8c2=alive")
    assert proved("cage-target", state) == {"r4c5=dead", "target(r7c3)=r4c5"}
    assert not found("cage-target", stalled("r8c2 r7c3 = 9"))


def test_the_target_can_be_known_before_the_living_cells():
    state = caged("r5c1 r5c2 r5c3 = 10", know="r5c1=9 r5c1=alive")
    assert proved("cage-target", state) == {"r9c1=dead", "target(r5c1)=r9c1"}
    assert not found("cage-target", caged("r5c1 r5c2 r5c3 = 10", know="r5c2=9 r5c2=alive"))


def test_a_cell_with_no_partner_is_dead():
    assert {"r5c1=dead", "r5c2=alive"} <= proved("living-cells", caged("r5c1 r5c2 r5c3 = 5", know="r5c1=7"))
    assert not found("living-cells", caged("r5c1 r5c2 r5c3 = 5", know="r5c1=4"))


def test_two_living_cells_leave_the_rest_dead():
    state = caged("r5c1 r5c2 r5c3 r5c4", know="r5c1=alive r5c4=alive")
    assert proved("living-cells", state) == {"r5c2=dead", "r5c3=dead"}


def test_a_living_digit_needs_a_partner():
    state = stalled("r5c1 r5c2 = 9")
    assert not found("living-digits", state)
    assert proved("living-digits", state.after(state.view.read(["r5c1!=3"]))) == {"r5c2!=6"}


def test_a_cell_that_may_be_dead_keeps_its_digits_and_loses_values_where_a_line_reads_them():
    state = caged("r5c1 r5c2 r5c3 = 3", arrows=["r3c1 r4c1 r5c1"])
    assert proved("living-digits", state) == {"value(r5c1)=0|1|2"}
    assert not found("living-digits", caged("r5c1 r5c2 r5c3 = 3"))


def test_a_cage_cannot_hit_a_living_cell():
    state = stalled("r6c7 r6c8 = 17")
    assert not found("living-target", state)
    state = state.after(state.view.read(["r8c9=alive"]))
    assert {"r6c7=9", "r6c8=8", "r9c8=dead"} <= proved("living-target", state)
    assert texts("living-target", state)[0].startswith("The 17 cage at r6c7 cannot hit r8c9, which lives.")


def test_a_cage_cannot_hit_the_target_of_another():
    cages = "r6c7 r6c8 = 17", "r2c1 r2c2 = 17"
    assert {"r6c7=9", "r9c8=dead"} <= proved("taken-target", stalled(*cages, know="r2c1=8"))
    assert not found("taken-target", stalled(*cages, know="r8c9=dead"))


def test_a_cage_cannot_kill_one_of_its_living_two():
    assert proved("own-target", caged("r1c2 r1c3 r1c4 = 3")) == {"r1c2!=1"}
    assert not found("own-target", caged("r1c3 r1c4 r1c5 = 3"))


def test_a_cage_may_kill_its_other_cell():
    state = stalled("r1c2 r1c3 r1c4 = 3", know="r1c3=1 r1c4=2")
    assert state.view.write(state.known & state.view.are(0b10, "dead")) == ["r1c2=dead"]
    assert not found("own-target", state) | found("broken-contract", state)


@pytest.mark.parametrize(
    ("cage", "know"),
    [
        ("r5c1 r5c2 r5c3", "r5c1=alive r5c2=alive r5c3=alive"),
        ("r5c1 r5c2 r5c3", "r5c1=dead r5c2=dead"),
        ("r5c1 r5c2 = 9", "r5c1=1 r5c2=2"),
        ("r5c1 r5c2 = 2", ""),
        ("r5c1", ""),
    ],
)
def test_a_cage_without_two_living_cells_to_make_its_total_is_broken(cage, know):
    assert proved("broken-contract", caged(cage, know=know)) == {"contradiction"}


def test_a_dead_cell_does_not_count_toward_the_total():
    assert not found("broken-contract", caged("r5c1 r5c2 r5c3 = 3", know="r5c1=1 r5c2=9 r5c3=2"))
