import pytest

from tests.support import position
from whydoku.deductions.support.words import say


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ("r1c1=5", "r1c1 is 5"),
        ("r1c1!=4 r1c2!=4", "r1c1 and r1c2 are not 4"),
        ("r1c1=8|9", "r1c1 is 8 or 9"),
        ("r1c1=1|2|3|4|5", "r1c1 is 1 to 5"),
        ("r2c1=5 r2c1=alive r3c1=dead", "r2c1 is a living 5 and r3c1 is dead"),
        ("r2c1=alive r2c1!=3 value(r2c1)!=9", "r2c1 lives and is not 3 or 9"),
        ("value(r2c1)=0|1", "r2c1 is worth 0 or 1"),
    ],
)
def test_facts_are_said_in_the_fewest_words(facts, words):
    view = position(rules=["sudoku", "contract-killer"]).view
    assert say(view, view.read(facts.split())) == words
