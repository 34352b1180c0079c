from collections import Counter
from itertools import product

import pytest

from tests.deductions.rulesets.assassins.positions import caged, proved
from tests.proof import fault_in, unproved
from tests.support import false_conclusions, found, samples, scrambled
from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.registry import Choice, techniques_for
from whydoku.deductions.rulesets.assassins.cages import explain_cage
from whydoku.grid.clue import PLUGGED_RULES, Rule
from whydoku.grid.terms import Layer, digit
from whydoku.rules.common.layers import life
from whydoku.rules.contract_killer import Reads, target

NAMED = Choice(without=frozenset({"what-if", "cases"}))


def ours(view):
    return [technique.name for technique in techniques_for(view) if technique.family == "contracts"]


@pytest.mark.parametrize(("name", "index"), [("assassins-6x6", 9), ("assassins", 5), ("contracts", 6)])
def test_a_puzzle_is_finished_by_named_techniques_with_proved_steps(name, index):
    puzzle = samples(name)[index]
    course = Course(puzzle, NAMED).run()
    assert course.status == "solved"
    assert course.state.answer() == puzzle.stored
    assert [
        fault_in(step) for step in course.steps if step.technique.family == "contracts" and fault_in(step)
    ] == []


def test_a_walkthrough_does_not_nibble_at_its_cages():
    steps = Course(samples("contracts")[6], NAMED).run().steps
    visits = Counter(step.pattern for step in steps if step.explain is explain_cage)
    assert visits.total() <= 2.5 * len(visits)


@pytest.mark.parametrize("seed", range(12))
def test_no_technique_denies_the_answer_in_a_true_position(seed):
    puzzle = samples("contracts")[seed]
    state = scrambled(puzzle, seed, 0.1 + seed / 20)
    assert false_conclusions(puzzle, state, ours(state.view)) == []
    assert unproved(state, ours(state.view), most=2) == []


@pytest.fixture
def doublers(monkeypatch):
    rule = Rule()
    rule.text = "Some cells count double."
    rule.layer = Layer("worth", ("single", "double"), lambda worth, how: worth * (1 + (how == "double")))
    rule.name = "some-doubled"
    monkeypatch.setattr(PLUGGED_RULES, "table", {rule.name: rule})
    return ["some-doubled"]


def test_digits_and_not_values_name_the_target_when_cells_may_count_double(doublers):
    state = caged("r5c1 r5c2 = 13", rules=doublers, know="r5c1=3 r5c2=5 r5c2=double r5c1=single")
    assert "r3c5=dead" in proved("two-cell-cage", state)
    assert not found("broken-contract", state)

    (form,) = state.view.forms_of(Reads)
    first, second = form.clue.cells
    answer = {digit(first): 3, digit(second): 5, life(first): "alive"}
    held = [
        (str(cell), fate)
        for cell, fate in product(state.view.grid.cells, life.options)
        if form.holds(answer | {target(form.clue): cell, life(second): fate})
    ]
    assert held == [("r3c5", "alive")]
