from copy import deepcopy
from functools import cache

import pytest

from tests.support import position, steps
from whydoku.explain.walkthrough import WrittenStep
from whydoku.grid.errors import PuzzleError
from whydoku.prover.judge import Fault, Judge
from whydoku.prover.lines import read_line


@cache
def counted():
    state = position("r2c1!=1,2 r2c4!=1,2", size=6, arrows=["r2c1 r1c1 r1c2", "r2c4 r1c4 r1c5"])
    return state, WrittenStep(steps("counting-sums", state)[0]).to_dict()


def judge(change):
    state, data = counted()
    change(data := deepcopy(data))
    Judge(state.view).judge(read_line(data), state)


def shares(data):
    return data["tallies"][0]["shares"]


def test_a_true_tally_is_proved():
    assert shares(counted()[1])
    judge(lambda data: None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: shares(data)[-1].update(least=shares(data)[-1]["least"] + 1), "can weigh less"),
        (lambda data: shares(data)[0].update(least=shares(data)[0]["least"] + 1), "can weigh less"),
        (lambda data: shares(data).pop(), "would have to cancel"),
        (lambda data: data["clues"].remove("row 1"), "can weigh less"),
        (lambda data: data["conclusions"].append("r2c1!=6"), "does not follow"),
        (lambda data: shares(data)[0]["times"].update(r9c9=1), "no digit or value"),
    ],
)
def test_nothing_in_a_tally_is_believed(change, cause):
    with pytest.raises(Fault, match=cause):
        judge(change)


@pytest.mark.parametrize("tallies", [3, [{}], [{"counted": [], "shares": [{"times": {}, "least": 0.5}]}]])
def test_a_malformed_tally_is_refused(tallies):
    with pytest.raises(PuzzleError, match="tallies: expected"):
        judge(lambda data: data.update(tallies=tallies))
