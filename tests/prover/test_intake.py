import json

import pytest

from whydoku.formats import Options, read
from whydoku.grid.errors import PuzzleError
from whydoku.prover.intake import admit

SOLUTION = "1234341221434321"
UNIQUE = "1.3.3..22.4..3.1"
ODD_RULE = "Corners hold squares or primes."


def site_json(givens, **keys):
    cells = [{} if mark == "." else {"value": int(mark), "given": True} for mark in givens]
    return json.dumps({"size": 4, "grid": [cells[start : start + 4] for start in range(0, 16, 4)], **keys})


def admitted(text, **flags):
    options = Options(**flags)
    return admit(next(read(text, options)), options)


def test_an_unread_sentence_does_no_harm_if_the_reading_has_the_one_solution():
    assert admitted(site_json(UNIQUE, ruleset=ODD_RULE, solution=SOLUTION)).data["rules_text"] == ODD_RULE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (site_json("1" + "." * 15, ruleset=ODD_RULE), f'(?s)several solutions.*"{ODD_RULE}"'),
        (site_json("11" + "." * 14, ruleset=ODD_RULE), f'(?s)no solution.*"{ODD_RULE}"'),
        (site_json("2" + "." * 15, solution=SOLUTION), "contradicts the given in r1c1"),
        (
            site_json(UNIQUE, solution=SOLUTION, thermometer=[{"lines": [["R1C2", "R1C1"]]}]),
            "contradicts the thermo.* r1c2",
        ),
    ],
)
def test_a_reading_in_doubt_is_refused_unless_told_to_go_on(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        admitted(text)
    assert admitted(text, ignore_unknown=True).givens


def test_a_plain_contradiction_and_our_own_files_are_left_to_the_solver():
    assert len(admitted(site_json("11" + "." * 14)).givens) == 2
    assert len(admitted("1" + "." * 15).givens) == 1
