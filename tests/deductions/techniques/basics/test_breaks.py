import pytest

from tests.support import position, texts


@pytest.mark.parametrize(
    ("know", "text"),
    [
        ("r1c1=3 r1c4=3", "r1c1 and r1c4 are both 3, which breaks row 1."),
        ("r1c1!=1 r1c1!=2 r1c1!=3 r1c1!=4", "r1c1 has no digit left."),
        ("r1c1!=2 r1c2!=2 r2c4=2", "Box 1 has no place for its 2, given the 2 in r2c4 and the pencil marks"),
    ],
)
def test_a_broken_grid_is_told_by_the_rule_that_breaks(know, text):
    assert texts("broken-rule", position(know, size=4))[0].startswith(text)


def test_a_sound_grid_is_not_broken():
    assert texts("broken-rule", position("r1c1=3 r2c4=3", size=4)) == []
