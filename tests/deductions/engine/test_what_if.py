import pytest

from tests.proof import assert_proved
from tests.support import found, position
from whydoku import prover
from whydoku.deductions.engine.course import easiest
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import choose
from whydoku.explain.walkthrough import WrittenStep

SINGLES = "hidden-single,naked-single"


def test_a_supposition_that_breaks_the_grid_is_false():
    # r1c1 and r1c2 share 1 and 2, so either digit elsewhere in their row or box starves them.
    state = position("r1c1!=3 r1c1!=4 r1c2!=3 r1c2!=4", size=4)
    struck = state.view.read(found("what-if", state))
    assert struck
    assert not struck & prover.viable(state)


def test_no_supposition_fails_where_every_candidate_is_in_some_solution():
    assert found("what-if", position("r1c1=1", size=4)) == set()
    assert found("cases", position("r1c1=1", size=4)) == set()


def pigeonhole(cells):
    """So many cells of row 1 share as many digits, which singles see only by trying each."""
    return " ".join(
        f"r1c{column}!={digit}" for column in range(1, cells + 1) for digit in range(cells + 1, 10)
    )


@pytest.fixture(params=[("what-if", 2), ("cases", 4)], ids=lambda entry: entry[0])
def trial(request, monkeypatch):
    monkeypatch.setattr("whydoku.deductions.engine.trials.cases._SETTLED", 0)
    tier, cells = request.param
    state = position(pigeonhole(cells))
    (step,) = easiest(state, choose([*SINGLES.split(","), "what-if", "cases"]))
    assert step.technique.tier == tier
    return WrittenStep(step)


def test_a_trial_is_proved_line_by_line_and_ends_in_a_contradiction(trial):
    assert trial.conclusions == [trial.assume[0].replace("=", "!=")]
    assert trial.substeps[-1].conclusions == ["contradiction"]
    assert_proved(trial._found)


def test_a_trial_keeps_only_the_lines_that_a_later_one_uses(trial):
    lines = reason_for(trial._found).substeps
    for index, line in enumerate(lines[:-1]):
        assert any(line.conclusions & reason_for(later).premises for later in lines[index + 1 :])
