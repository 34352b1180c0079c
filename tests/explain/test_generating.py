import os
import subprocess
import sys
from pathlib import Path

import pytest

from whydoku.deductions.engine.registry import Choice
from whydoku.explain.auditing import audit
from whydoku.explain.checking import check
from whydoku.explain.generating import generate
from whydoku.explain.grading import grade
from whydoku.explain.solving import walk
from whydoku.formats.building import build
from whydoku.grid.clock import OutOfTime
from whydoku.grid.errors import PuzzleError


@pytest.mark.parametrize("ruleset", ["assassins", "xv-nurikabe", "killer", "sudoku", "nurikabe", "fog"])
def test_a_new_puzzle_is_unique_and_every_step_to_its_answer_is_proved(ruleset):
    puzzle = build(generate(ruleset, 1, size=6))
    walkthrough, checked = walk(puzzle, Choice()), check(puzzle)
    assert puzzle.setup.grid.width == 6
    assert (checked.status, checked.disagreements) == ("unique", [])
    assert checked._states[0].answer() == puzzle.stored
    assert walkthrough.status == "solved"
    assert {step.tier for step in walkthrough.steps} == {"named"}
    assert audit(puzzle, walkthrough.to_dict()).reasons == []


def test_a_seed_gives_the_same_puzzle_in_another_process_and_another_seed_another():
    code = "from whydoku.explain.generating import generate; print(generate('assassins', 2, 4))"
    there = subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    here = generate("assassins", 2, 4)
    assert there.stdout.strip() == str(here)
    assert generate("assassins", 3, 4)["cages"] != here["cages"]


@pytest.mark.parametrize("band", ["easy", "medium"])
def test_a_band_is_the_one_that_grade_gives(band):
    assert grade(build(generate("sudoku", 1, band=band))).band == band


def test_a_needed_technique_is_in_the_walkthrough():
    steps = walk(build(generate("sudoku", 1, needs="locked-candidates")), Choice()).steps
    assert "locked-candidates" in {step.technique for step in steps}


def test_a_request_that_is_not_met_in_time_says_so():
    with pytest.raises(OutOfTime, match="sudoku --seed 1 --size 4 --band extreme"):
        generate("sudoku", 1, size=4, band="extreme", timeout=0.1)


@pytest.mark.parametrize(
    ("ruleset", "asked", "message"),
    [
        ("asassins", {}, "did you mean 'assassins'"),
        ("killer", {"size": 3}, "from 4 to 12, not 3"),
        ("sudoku", {"band": "hardd"}, "did you mean 'hard'"),
        ("sudoku", {"needs": "x-wig"}, "did you mean 'x-wing'"),
        ("sudoku", {"needs": "x-wing", "band": "easy"}, "too hard for easy"),
        ("sudoku", {"needs": "broken-rule"}, "no valid puzzle"),
        ("nurikabe", {"needs": "x-wing"}, "no use in nurikabe"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(ruleset, asked, message):
    with pytest.raises(PuzzleError, match=message):
        generate(ruleset, 1, **asked)
