import pytest

from tests.proof import unproved
from tests.support import found, position, texts

LINE = {"whispers": ["r1c1 r1c2 r1c3"]}
CONTRACTS = {"rules": ["sudoku", "contract-killer"]}


@pytest.mark.parametrize(
    ("name", "fact", "know", "miss"),
    [
        ("whisper", "r1c3!=8", "r1c1=1|2", {"know": "r1c1=1|9"}),
        ("whisper", "r1c1!=5", "", CONTRACTS),
        ("shared-partner", "r1c2!=4", "", {"whispers": ["r1c1 r1c2 r2c3 r3c4"], **CONTRACTS}),
        ("no-repeat", "r1c2!=4", "", {"whispers": ["r1c2 r1c3"]}),
    ],
)
def test_a_technique_fires_is_proved_and_has_a_near_miss(name, fact, know, miss):
    state = position(know, **LINE)
    assert fact in found(name, state)
    assert unproved(state, [name], most=3) == []
    assert fact not in found(name, position(**{"know": know, **LINE, **miss}))


def test_a_whisper_under_fog_keeps_its_rule_as_far_as_it_is_known():
    state = position(rules=["sudoku", "fog"], lights="r1c2", whispers=["r1c1 r1c2 r1c3 r1c4"])
    facts = found("whisper", state)
    assert "r1c3!=5" in facts
    assert not any(fact.startswith("r1c4") for fact in facts)
    assert unproved(state, ["whisper"]) == []


def test_a_held_digit_is_put_only_in_places_that_every_struck_cell_sees():
    state = position("r2c2=1|2|3|8 r3c3=1|2|3|8 r3c4!=8 r3c5!=8", whispers=["r2c2 r3c3 r3c4 r3c5"])
    assert any(
        "an 8 in r2c2 or r3c3, so r1c1" in text and "r3c1" in text for text in texts("must-hold", state)
    )
