"""A slice of the random puzzles, and proof that the checks on them can fail."""

import ast
import random
from itertools import islice
from pathlib import Path

import pytest

from tests import soundness
from tests.plain import brute, lines, puzzles
from tests.plain.grids import Filled, usual_boxes
from tests.plain.rules import RULES
from tests.soundness import Trial, available
from whydoku.deductions.engine.registry import Technique, named
from whydoku.grid.geometry import lowest
from whydoku.rules import all_kinds, all_rules

SEEDS = range(1, 7)


def test_every_kind_and_rule_has_a_plain_statement():
    assert set(all_kinds()) - puzzles.STATED_KINDS == set()
    assert set(all_rules()) - puzzles.STATED_RULES == set()


def test_the_plain_statements_share_no_code_with_the_package():
    nodes = [
        n for path in Path(brute.__file__).parent.glob("*.py") for n in ast.walk(ast.parse(path.read_text()))
    ]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    ours = {module for module in modules if module.startswith(("whydoku", "tests"))}
    assert ours and all(module.startswith("tests.plain") for module in ours)


def test_the_brute_force_finds_the_288_small_sudokus():
    frame = Filled(4, {}, {}, range(1, 5), usual_boxes(4))
    choices = {("digit", cell): [1, 2, 3, 4] for cell in frame.cells}
    found = [
        tuple(each.values()) for each in brute.answers(frame, choices, {}, RULES["sudoku"](frame), 10**4)
    ]
    assert len(found) == len(set(found)) == 288


def test_a_kind_or_rule_that_is_gone_is_not_drawn():
    gone = {"cages", "arrows", "x", "white_dots", "fog", "doublers"}
    for seed in range(25):
        data = puzzles.a_draft(random.Random(seed), available() - gone, 4).data
        assert not gone & {*data, *data["rules"]}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_puzzle_agrees_with_brute_force_and_every_step_is_proved(seed):
    trial = Trial(seed, 4).run()
    assert trial.faults == []
    assert trial.counts["answers compared"] and trial.audited


def thermo_faults(monkeypatch, parts):
    monkeypatch.setattr(soundness, "available", lambda: {"sudoku", "thermos"})
    monkeypatch.setattr(puzzles, "_USUAL", ["thermos"] * 1000)
    return (fault for seed in range(1, 13) for fault in Trial(seed, 4).run(parts).faults)


@pytest.mark.parametrize(
    ("misread", "words"),
    [(lambda v: v == sorted(v), "too strict"), (lambda v: v == sorted({*v}) and v[-1] != 3, "too lax")],
)
def test_a_rule_that_the_two_statements_read_differently_is_noticed(monkeypatch, misread, words):
    monkeypatch.setitem(lines.RULES, "thermos", lambda g, cells, values, closed: misread(values))
    assert any(fault.startswith(words) for fault in thermo_faults(monkeypatch, ["set", "relabel"]))


def test_a_step_that_claims_too_much_is_both_unproved_and_false(monkeypatch):
    honest = Technique.steps

    def overreaching(technique, state):
        for step in honest(technique, state):
            if step.conclusions > 0 and state.marks:
                step.settled = step.own_reason()
                step.conclusions |= state.view.variable_of[lowest(state.marks)].mask & state.marks
            yield step

    monkeypatch.setattr(Technique, "steps", overreaching)
    monkeypatch.setattr(soundness, "techniques_for", lambda view: [named("naked-single")])
    faults = islice(thermo_faults(monkeypatch, ["set", "scramble"]), 10)
    assert {fault.split()[0] for fault in faults} >= {"unproved", "false"}


def test_a_colouring_whose_case_places_a_digit_cites_only_what_was_known():
    trial = Trial(100151).run()
    assert trial.faults == []
