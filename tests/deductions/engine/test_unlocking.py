from itertools import islice

import pytest

from tests.proof import assert_proved
from tests.support import position, samples, scrambled
from whydoku.deductions.engine import course
from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.registry import all_techniques, choose, named
from whydoku.deductions.engine.trials import plans, unlocking
from whydoku.deductions.engine.trials.deepening import breaks
from whydoku.deductions.engine.trials.lookahead import lookahead_of
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.solution import true_candidates

PIGEONS = " ".join(f"r1c{column}=1|2|3|4" for column in range(1, 5))


@pytest.mark.parametrize("seed", range(2))
def test_a_variants_what_ifs_are_proved(seed):
    found = list(islice(named("what-if").steps(scrambled(samples("variants")[seed], seed, 0.25)), 2))
    assert found
    for step in found:
        assert_proved(step)


def test_a_full_grid_has_no_what_if():
    state = position(givens="1234\n3412\n2143\n4321", v=["r1c2 r1c3"])
    assert not list(named("what-if").steps(state))


def test_a_path_keeps_only_the_lines_that_its_outcome_needs():
    state = position(v=["r1c1 r1c2", "r1c1 r2c1"], x=["r1c2 r1c3"])
    path = lookahead_of(state).suppose(state.view.read(["r1c1=1"]))
    assert path.after() == CONTRADICTION
    assert {line.source.form.clue.kind for line in path.lines(CONTRADICTION) if line.source.scope} <= {"v"}


def test_cases_break_what_no_single_supposition_does_and_nothing_that_has_a_solution():
    state = position(PIGEONS, size=6, rules=["sudoku", "diagonal-down"])
    wrong, right = (lookahead_of(state).suppose(state.view.read([f"r1c5={digit}"])) for digit in (1, 5))
    assert breaks(wrong)
    assert not breaks(right)


def after_singles(puzzle):
    return Course(puzzle, choose(only=["naked-single", "hidden-single", "last-mark"])).run().state


def test_a_deep_split_leaves_the_one_case_that_is_true():
    puzzle = samples("variants")[1]
    state = after_singles(puzzle)
    offer = plans.deep_offer(state)
    assert offer.is_nested
    assert sum(not lines for lines in offer.cases) == 1
    assert offer.struck
    assert not offer.struck & true_candidates(state.view, puzzle.stored)


def test_a_deep_split_that_was_given_up_is_not_sought_again_at_once(monkeypatch):
    state = after_singles(samples("variants")[1])
    with monkeypatch.context() as patch:
        patch.setattr(plans, "_MOST_WORK", 10)
        assert plans.deep_offer(state) is None
    assert plans.deep_offer(state) is None
    assert plans.deep_offer(after_singles(samples("variants")[1]))


@pytest.mark.parametrize(("searched", "tier"), [(course._MOST_SEARCHED, "what-if"), (0, "cases")])
def test_a_deep_split_gives_way_to_what_ifs_that_are_less_to_read(monkeypatch, searched, tier):
    monkeypatch.setattr(unlocking, "_UNLOCKED", 100)  # so that a deep split is always planned
    monkeypatch.setattr(course, "_MOST_SEARCHED", searched)
    hard = [each.name for each in all_techniques() if each.tier == "named" and each.rating > 2.6]
    solve = Course(samples("variants")[1], choose(without=hard)).run()
    trials = [step for step in solve.steps if step.technique.tier != "named"]
    assert solve.status == "solved"
    assert trials[0].technique.tier == tier
    assert_proved(trials[0])
