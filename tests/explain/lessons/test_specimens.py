import pytest

from whydoku.deductions.engine.trials.trial import Trial, quick_techniques
from whydoku.explain.lessons import specimens
from whydoku.rules import all_kinds


def breaks(sample):
    trial = Trial(sample.state, 0)
    for _ in range(2):
        trial.broken or trial.advance(quick_techniques(sample.state, 1))
    return trial.broken


@pytest.mark.parametrize("name", specimens.WRITTEN)
def test_the_engine_agrees_with_each_written_caption(name):
    for legal, illegal in specimens.written(name, ()):
        assert not breaks(legal), legal.caption
        assert breaks(illegal), illegal.caption


def builtin_kinds():
    own_pictures = ("islands", "water_counts", "land_counts", "fog_triggers")
    return [
        key
        for key, kind in all_kinds().items()
        if kind.__module__.startswith("whydoku.") and key not in own_pictures
    ]


@pytest.mark.parametrize("key", builtin_kinds())
def test_any_clue_kind_gets_a_legal_and_an_illegal_picture(key):
    ((legal, illegal),) = specimens.worked_out(specimens.lone_clue(all_kinds()[key]))
    assert not breaks(legal)
    assert breaks(illegal)
