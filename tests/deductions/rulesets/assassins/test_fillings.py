import pytest

from tests.deductions.rulesets.assassins.positions import caged
from whydoku.deductions.rulesets.assassins.assassin import assassins
from whydoku.deductions.support.ways import Ways
from whydoku.rules.contract_killer import Reads


@pytest.mark.parametrize(
    ("written", "count"),
    [("r1c1 r1c2 = 17", 2), ("r1c2 r2c2 r3c2 = 10", 3 * 8), ("r4c4 r4c5 r5c4", 3 * 72), ("r1c1 r1c2 = 2", 0)],
)
def test_a_cage_has_just_the_fillings_that_its_contract_allows(written, count):
    view = caged(written).view
    (cage,) = assassins(view)
    fillings = [
        (*(dict(zip(each.living, each.digits, strict=True)).get(cell, 0) for cell in cage.cells), each.target)
        for each in cage.fillings
    ]
    assert len(fillings) == count
    assert sorted(fillings) == sorted(Ways(view, view.forms_of(Reads)).each(0))
