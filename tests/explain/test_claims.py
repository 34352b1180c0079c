"""What sentences say of cells is borne out by the grid."""

import json
import random

import pytest

import whydoku
from tests import claims
from tests.support import DATA, position, samples, scrambled, steps
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import techniques_for
from whydoku.formats.building import build

CONTRACTS = ["sudoku", "contract-killer"]
CLASSIC = "900040000000600031020000090000700020002935600070002000060000073510009000000080009"


def faults_in(walkthrough):
    assert sum(claims.count(step.text, step._found.state) for step in walkthrough.steps) > 10
    found = [fault for step in walkthrough.steps for fault in claims.in_step(step._found)]
    return found + [fault for each in walkthrough.guide for fault in claims.in_passage(each)]


@pytest.mark.parametrize("collection", ["assassins-6x6", "assassins", "contracts", "xv-nurikabe", "variants"])
def test_steps_and_passages_say_only_what_the_grid_bears_out(collection):
    line = random.Random(14).choice((DATA / f"{collection}.jsonl").read_text().splitlines())
    assert not faults_in(whydoku.solve(build(json.loads(line))))


@pytest.mark.parametrize("puzzle", [CLASSIC, "nurikabe", "killer"])
def test_so_do_those_of_other_rulesets(puzzle):
    assert not faults_in(whydoku.solve(puzzle))


@pytest.mark.parametrize("collection", ["contracts", "xv-nurikabe"])
def test_so_do_a_rulesets_steps_that_a_solve_would_not_choose(collection):
    found = []
    for seed, puzzle in enumerate(samples(collection)[:3]):
        state = scrambled(puzzle, seed, 0.5)
        own = (t for t in techniques_for(state.view) if ".rulesets." in t.find.__module__)
        found += [step for technique in own for step in steps(technique.name, state)[:3]]
    assert len({step.technique.name for step in found}) > 8
    assert not [fault for step in found for fault in claims.in_step(step)]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("r1c1 is 5.", "r1c1 is 6."),
        ("r2c5 is 3 or 4.", "r2c5 is 3."),
        ("r2c5 is at most 4.", "r2c5 is at least 4."),
        ("So r1c2 and r1c3 are not 5.", "So r1c2 and r9c9 are not 5."),
        ("Then r1c1=5 (box 1).", "Then r2c5=3 (box 2)."),
        ("It sees the 5 in r1c1.", "It sees the 3 in r2c5."),
        ("The 5 of row 1 is in r1c1 or r1c2.", "The 4 of row 1 is in r1c2 or r1c3."),
        ("r3c4 is dead.", "r3c5 is dead."),
        ("It cannot hit r3c5, which lives.", "It cannot hit r3c4, which lives."),
        ("r3c4 is worth 0.", "r3c5 is worth 0."),
        ("If r2c5 is 3, r2c6 is 4.", "A 3 would repeat, so r2c5 is 4."),
    ],
)
def test_a_false_sentence_about_digits_or_lives_is_caught(true, false):
    state = position("r1c1=5 r2c5=34 r3c4=dead r3c5=alive", rules=CONTRACTS)
    assert not claims.unfounded(true, state)
    assert claims.unfounded(false, state)


def test_a_step_may_say_more_than_it_concludes_only_if_its_premises_prove_it():
    state = position(cages=[{"cells": "r1c1 r1c2", "total": 3}])
    step = steps("cage-combinations", state)[0].narrowed(state.view.read(["r1c1!=9"]))
    reason = reason_for(step)
    step.settled = reason._replace(text="r1c1 is 1 or 2.")
    assert not claims.in_step(step)
    step.settled = reason._replace(text="r1c1 is 1.")
    assert [said for _, said, _ in claims.in_step(step)] == ["r1c1 is 1"]


def test_a_false_sentence_about_shades_is_caught():
    state = position("r1c1=land r5c5=water", digits="0-8", rules=["sudoku", "digit-islands"])
    assert not claims.unfounded("It cuts off water such as r5c5, and r1c1 is land.", state)
    assert claims.unfounded("It cuts off water such as r1c1.", state) == ["water such as r1c1"]
    assert claims.unfounded("r1c1 and r1c2 are land.", state)


def test_pencil_marks_are_not_said_to_rule_out_what_only_a_note_does():
    cages = [{"cells": f"r{row}c1 r{row}c2"} for row in range(1, 10)]
    marks = " ".join(f"r{row}c1!=2" for row in range(3, 10))
    state = position(f"r2c7=dead {marks} target(r2c1)!=r2c7", rules=CONTRACTS, cages=cages)
    (step,) = steps("only-suspect", state)
    assert "crossed off r2c7 as a target of the cage at r2c1" in reason_for(step).text
    assert not claims.in_step(step)
    planted = "r2c7 is dead, so some cage reads 2-7. The pencil marks rule out the cages at r2c1 and r3c1."
    assert claims.unfounded(planted, state) == ["the pencil marks rule out the cage at r2c1"]
