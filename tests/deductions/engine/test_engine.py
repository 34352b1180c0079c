import pytest

import whydoku
from tests.support import false_conclusions, samples, scrambled
from whydoku.deductions.engine.course import Course, moves
from whydoku.deductions.engine.premises import sources
from whydoku.deductions.engine.registry import Choice
from whydoku.explain.solving import walk
from whydoku.formats.building import build

ANSWERS = ("solution", "solution_shading", "solution_dead")
COLLECTIONS = ["assassins-6x6", "assassins", "contracts", "xv-nurikabe"]


def stripped(puzzle):
    return {key: entry for key, entry in puzzle.data.items() if key not in ANSWERS}


@pytest.mark.parametrize("name", COLLECTIONS)
@pytest.mark.parametrize("index", [0, -1], ids=["gentle", "tough"])
def test_a_puzzle_is_walked_to_its_answer_without_being_given_it(name, index):
    puzzle = samples(name)[index]
    walkthrough = whydoku.solve(stripped(puzzle))
    assert walkthrough.status == "solved"
    assert (walkthrough.digits, walkthrough.shading, walkthrough.dead) == tuple(map(puzzle.data.get, ANSWERS))


@pytest.mark.parametrize("name", COLLECTIONS)
@pytest.mark.parametrize(("seed", "share"), [(1, 0.25), (2, 0.45), (3, 0.65)])
def test_no_technique_removes_a_true_fact(name, seed, share):
    puzzle = samples(name)[seed]
    assert false_conclusions(puzzle, scrambled(puzzle, seed, share, puzzle.setup.grid.whole)) == []


@pytest.mark.parametrize("name", ["killer", "sudoku", "nurikabe", "fog"])
@pytest.mark.parametrize(("seed", "share"), [(1, 0.2), (2, 0.5)])
def test_no_technique_removes_a_true_fact_from_an_example(name, seed, share):
    puzzle = whydoku.load(name)
    state = scrambled(puzzle, seed, share)
    assert false_conclusions(puzzle, state) == []


def test_every_kept_step_is_a_move_or_is_used_later():
    steps = Course(whydoku.load("killer"), Choice()).run().steps
    wanted = moves(steps[0].state.view)
    assert any(not step.conclusions & wanted for step in steps)
    for step in reversed(steps):
        assert step.conclusions & wanted
        wanted |= sources(step)


def test_clues_that_contradict_each_other_end_at_the_rule_that_breaks():
    cages = [{"cells": "r1c1 r1c2", "total": 3}, {"cells": "r1c3 r1c4", "total": 4}]
    walkthrough = whydoku.solve({"size": 4, "cages": cages})
    assert walkthrough.status == "none"
    assert walkthrough.steps[-1].conclusions == ["contradiction"]


def test_with_several_solutions_the_steps_are_those_that_hold_in_all():
    walkthrough = whydoku.solve({"givens": "123.\n3...\n....\n...."})
    assert walkthrough.status == "several"
    assert walkthrough.digits.splitlines()[:2] == ["1 2 3 4", "3 4 . ."]
    assert "differ in" in walkthrough.notes[0]


def test_an_interrupted_run_keeps_its_steps():
    def interrupt(state):
        if state.placed.bit_count() > len(puzzle.givens) + 2:
            raise KeyboardInterrupt

    puzzle = whydoku.load("sudoku")
    walkthrough = walk(puzzle, Choice(), progress=interrupt, interruptible=True)
    assert walkthrough.status == "timeout"
    assert len(walkthrough.steps) >= 3


@pytest.mark.parametrize(("size", "digits"), [(4, "0-3"), (5, "1-5"), (12, "1-12"), (16, "0-15")])
def test_any_size_and_digit_range_is_solved(size, digits):
    grid, low = build({"size": size}).setup.grid, int(digits[0])
    high = grid.boxes[0][-1].row + 1 if grid.boxes else 1
    rows = [
        [(r % high * (size // high) + r // high + c) % size + low for c in range(size)] for r in range(size)
    ]
    givens = "\n".join(
        " ".join("." if r == c else str(d) for c, d in enumerate(row)) for r, row in enumerate(rows)
    )
    walkthrough = whydoku.solve({"digits": digits, "givens": givens})
    assert walkthrough.digits == "\n".join(" ".join(map(str, row)) for row in rows)
