import pytest

import whydoku
from whydoku.deductions.engine.registry import EARLY, Choice, all_techniques, choose, families
from whydoku.explain.grading.explainer import Explainer
from whydoku.grid import fog


def test_no_late_family_has_an_early_technique():
    late = {family.name for family in families() if family.late}
    assert min(entry.rating for entry in all_techniques() if entry.family in late) >= EARLY


@pytest.mark.parametrize("source", ["." * 81, "killer", "assassins", "nurikabe"])
def test_climbing_meets_the_whole_ladder_in_order(source):
    view = fog.start(whydoku.load(source)).view
    for choice in (Choice(), Explainer(), choose(only=["naked-single", "x-wing", "what-if"])):
        assert [entry.name for entry in choice.climb(view)] == [entry.name for entry in choice.ladder(view)]
