import pytest

from tests.deductions.rulesets.nurikabe.grids import pictured
from tests.proof import assert_proved, unproved
from tests.support import found, steps, texts
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import all_techniques

CASES = [
    ("broken-shore", "2o2 ... ...", "contradiction", "2.2 ... ..."),
    ("broken-shore", "2oo ... ...", "contradiction", "3oo ... ..."),
    ("broken-shore", "2#. #.. ...", "contradiction", "?#. #.. ..."),
    ("broken-shore", "o#. #.. ..3", "contradiction", "o.. #.. ..3"),
    ("finished-island", ".... 1.1. ....", "r1c3=water", ".... 1.2. ...."),
    ("keep-apart", "?.o3 .... .1..", "r1c2=water", "?..3 .... .1.."),
    ("island-exit", "2#. ... ...", "r2c1=land", "?#. ... ..."),
    ("enclosed", ".#.. #?.. ....", "r1c1=water", ".... #?.. ...."),
    ("stray-exit", "...1 .?.. .#.? #o..", "r4c3=land", "...1 .?.. ...? #o.."),
    ("too-big", "3.oo .... ...?", "r1c2=water", "4.oo .... ...?"),
    ("unreachable", ".... .2.. ....", "r1c3=water", ".... .3.. ...."),
    ("unreachable", "3.#o ....", "contradiction", "6.#o ...."),
    ("island-room", "4..# .#.. ##..", "r1c2=land", "4..# .... ##.."),
    ("island-room", "4.#. .#.. #...", "contradiction", "3.#. .#.. #..."),
    ("common-border", "..#. ..2# ....", "r3c2=water", "..#. ..3# ...."),
    ("stray-route", "4..o ....", "r1c2=land", "6..o ...."),
    ("common-cells", "3.oo .... ...?", "r2c1=land", "4.oo .... ...?"),
    ("water-total", ".3#1# .#### ##1#1 1####", "r2c1=land", ".3#1# ..### ##1#1 1####"),
    ("stray-owner", "...1 .3.. ..o. ....", "r1c2=water", "...1 .4.. ..o. ...."),
    ("pool-breaker", ".... ..2. ....", "r2c2=land", "...? ..2. ?..."),
    ("shore-pool", "#.2. #... ...?", "r2c3=water", "..2. #... ...?"),
    ("wall", "..1. 1... ..2.", "r3c4=land", "..1. 1... ..1."),
    ("elbow-room", "..... 1..3. ..... 1.2..", "r3c4=water", "..... 1..3. ..... 1.1.."),
    ("wrong-turn", "...1 .... ..3. ....", "r3c4=water", "...1 .... ..4. ...."),
    ("outflow", ".2.# ...# ..2.", "r1c1=water", ".3.# ...# ..2."),
    ("busy-island", ".... ..2. .... .2..", "r4c3=land", ".... ..3. .... .2.."),
    ("stranding", ".... ..2. .... .2..", "r3c3=water", ".... ..3. .... .2.."),
    ("water-links", "3..1. ..... ..1.1 .1...", "r2c1=land", "3..1. ..... ..1.. ....."),
    ("knock-on", "....1 2.... ...3. .....", "r1c3=water", "....1 2.... ...4. ....."),
]


@pytest.mark.parametrize(("name", "picture", "fact", "near_miss"), CASES)
def test_fires_on_its_pattern_and_not_on_a_near_miss(name, picture, fact, near_miss):
    assert fact in found(name, pictured(picture))
    assert unproved(pictured(picture), [name]) == []
    assert fact not in found(name, pictured(near_miss))


def test_every_technique_has_a_case():
    assert {case[0] for case in CASES} == {t.name for t in all_techniques() if t.family == "nurikabe"}


def test_keeping_islands_apart_needs_only_the_land_that_links_them():
    state = pictured("3o.4 o..o ...o")
    (reason,) = map(reason_for, steps("keep-apart", state))
    assert state.view.write(reason.premises) == ["r1c2=land"]
    assert not reason.clues


def test_an_unreachable_cell_cites_no_island_that_is_walled_off():
    state = pictured("2...#9 ....#. ....#.")
    (reason,) = map(reason_for, steps("unreachable", state))
    assert [clue.name for clue in reason.clues] == ["island r1c1"]
    assert set(state.view.write(reason.premises)) == {"r1c5=water", "r2c5=water", "r3c5=water"}


def test_an_unreachable_cell_says_how_large_the_island_would_be():
    assert "the 3 at r1c1 would need at least 5 cells" in " ".join(
        texts("unreachable", pictured("3...o ....."))
    )


def test_paring_that_runs_out_of_budget_keeps_a_proof(monkeypatch):
    def premises():
        (step,) = steps("unreachable", pictured("2...#9 ....#. #...#."))
        assert_proved(step)
        return reason_for(step).premises

    few = premises()
    monkeypatch.setattr("whydoku.deductions.rulesets.nurikabe.reasons._BUDGET", 0)
    assert few & premises() == few != premises()
