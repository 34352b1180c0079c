import pytest

from tests.deductions.rulesets.xv_nurikabe.marks.cases import MARKS, grid
from whydoku.deductions.rulesets.xv_nurikabe.marks.fillings import all_fillings, names
from whydoku.deductions.support.ways import Ways
from whydoku.grid.forms import Sum


@pytest.mark.parametrize("edge", ["r1c1 r1c2", "r7c3 r8c3", "r1c8 r1c9"])
def test_an_x_has_just_the_ways_that_its_rule_allows(edge):
    view = grid(rules=MARKS, x=[edge]).view
    (fillings,) = all_fillings(view)
    allowed = set(Ways(view, [form for form in view.forms if form.clue == fillings.mark]).each(0))
    starts = {way.digits for way in fillings.ways}
    every = Ways(view, [Sum(fillings.run, range(99))]).each(0)
    assert allowed == {run for run in every if starts & {run[:2], run[:3], run}}


def test_a_turned_v_is_a_five_or_its_own_inequality_and_never_a_ten():
    rising, falling = (names(each.ways) for each in all_fillings(grid(v=["r1c1 < r1c2", "r3c1 > r3c2"]).view))
    assert {"0+5", "5+0", "1<8"} <= set(rising)
    assert not {"8>1", "2<8"} & set(rising)
    assert {"0+5", "5+0", "8>1"} <= set(falling)
    assert not {"1<8", "8>2"} & set(falling)
