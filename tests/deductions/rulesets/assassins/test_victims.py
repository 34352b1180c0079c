from tests.deductions.rulesets.assassins.positions import after, caged, only, proved, stalled
from tests.support import found, texts
from whydoku.deductions.engine.registry import techniques_for


def test_the_main_diagonal_lives():
    assert proved("safe-diagonal", caged("r1c2 r1c3")) == {f"r{n}c{n}=alive" for n in range(1, 10)}


def test_a_cell_that_no_cage_can_hit_lives():
    facts = proved("out-of-reach", stalled("r3c3 r3c4 = 8", know="r3c3!=2"))
    assert {"r2c6=alive", "r1c2=alive"} <= facts
    assert "r6c2=alive" not in facts


def test_a_cage_without_a_total_can_hit_anything():
    assert "r1c2=alive" not in found("out-of-reach", stalled("r3c3 r3c4 = 8", "r5c1 r5c2"))


def test_a_dead_cell_that_no_cage_can_hit_breaks_the_rule():
    assert proved("out-of-reach", caged("r3c3 r3c4 = 8", know="r1c2=dead")) == {"contradiction"}


def test_nothing_is_argued_from_absence_while_the_dark_may_hide_a_cage():
    view = caged("r3c3 r3c4 = 8", rules=["fog"], lights="r3c3 r3c4").view
    names = {technique.name for technique in techniques_for(view)}
    assert "living-target" in names
    assert not names & {"out-of-reach", "only-suspect", "either-suspect", "shared-suspects", "victim-in-cage"}


def test_the_only_cage_that_can_hit_a_dead_cell_does():
    state = stalled("r3c3 r3c4 = 8", "r5c1 r5c2 = 9", know="r7c1=dead")
    assert {"r3c3=7", "r3c4=1"} <= proved("only-suspect", state)
    assert texts("only-suspect", state) == [
        "r7c1 is dead, so some cage reads 7, then 1. Only the 8 cage at r3c3 can: r3c3 is 7 and r3c4 is 1."
    ]


def test_a_second_suspect_needs_an_alibi():
    cages = "r3c3 r3c4 = 8", "r5c1 r5c2 = 8"
    assert not found("only-suspect", stalled(*cages, know="r7c1=dead"))
    state = stalled(*cages, know="r7c1=dead r5c1!=7")
    assert "r3c3=7" in proved("only-suspect", state)
    assert "The 8 cage at r5c1 cannot, as r5c" in texts("only-suspect", state)[0]


def test_a_cell_that_sees_the_digit_of_either_suspect_is_not_that_digit():
    cages = "r2c3 r2c4 = 8", "r5c7 r5c8 = 8"
    facts = proved("either-suspect", stalled(*cages, know="r7c1=dead"))
    assert facts == {"r2c7!=7", "r5c3!=7", "r2c8!=1", "r5c4!=1"}
    assert not found("either-suspect", stalled(*cages, "r8c5 r8c6 = 8", know="r7c1=dead"))


def test_cages_with_as_many_targets_between_them_hit_them_all():
    cages = "r6c7 r6c8 = 17", "r2c1 r2c3 = 17"
    facts = proved("shared-targets", stalled(*cages, "r4c1 r4c2"))
    assert facts == {"r8c9=dead", "r9c8=dead", "target(r4c1)!=r8c9,r9c8"}
    assert not found("shared-targets", stalled("r6c7 r6c8 = 17", "r2c1 r2c3 = 16"))


def test_shared_targets_are_noted_before_they_are_used():
    cages, know = ("r6c7 r6c8 = 5", "r4c1 r4c2 = 5"), "r1c4=alive r4c1=alive"
    state = stalled(*cages, know=know)
    assert not found("shared-targets", state)
    assert proved("possible-targets", state) == {"target(r6c7)=r2c3|r3c2", "target(r4c1)=r2c3|r3c2"}
    assert proved("shared-targets", after(state, "possible-targets")) == {"r2c3=dead", "r3c2=dead"}
    assert not found("possible-targets", stalled(cages[0], know=know))


def test_dead_cells_with_as_many_suspects_take_them_all():
    cages = "r6c7 r6c8 = 7", "r4c1 r4c2 = 7"
    facts = proved("shared-suspects", stalled(*cages, know="r1c6=dead r2c5=dead"))
    assert facts == {"target(r6c7)=r1c6|r2c5", "target(r4c1)=r1c6|r2c5"}
    assert not found("shared-suspects", stalled(*cages, "r8c1 r8c2 = 7", know="r1c6=dead r2c5=dead"))


def test_the_only_cage_that_can_reach_into_a_long_cage_does():
    cages = "r1c2 r1c3 r1c4 = 17", "r6c7 r6c8 = 4"
    assert {"r6c7=1", "r1c3=dead"} <= proved("victim-in-cage", stalled(*cages))
    assert not found("victim-in-cage", stalled(*cages, "r8c1 r8c2 = 3"))


def test_a_living_cell_is_worth_its_digit():
    know = "value(r5c1)=0|1|2"
    assert proved("value-and-digit", caged("r1c2 r1c3", know=f"{know} r5c1=alive")) == {
        *only("r5c1", "12").split()
    }
    assert not found("value-and-digit", caged("r1c2 r1c3", know=know))


def test_a_cell_that_is_not_worth_its_digit_is_dead():
    assert proved("value-and-digit", caged("r1c2 r1c3", know="value(r5c1)=0|1|2 r5c1=5")) == {"r5c1=dead"}
    assert not found("value-and-digit", caged("r1c2 r1c3", know="value(r5c1)=0|1|2 r5c1=2"))


def test_a_cell_that_is_not_worth_nought_lives():
    assert proved("value-and-digit", caged("r1c2 r1c3", know="value(r5c1)!=0")) == {"r5c1=alive"}
    broken = caged("r1c2 r1c3", know="value(r5c1)!=0 r5c1=dead")
    assert proved("value-and-digit", broken) == {"contradiction"}


def test_a_target_that_its_cage_can_no_longer_hit_is_not_said_to_live():
    facts = proved("out-of-reach", caged("r3c3 r3c4 = 8", know="target(r3c3)=r2c6 r3c3!=2"))
    assert "r6c2=alive" in facts
    assert "r2c6=alive" not in facts
