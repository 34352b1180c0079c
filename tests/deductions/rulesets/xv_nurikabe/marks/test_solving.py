"""Both families together, on the program-set samples."""

import random

import pytest

from tests.proof import unproved
from tests.support import false_conclusions, samples, scrambled
from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.registry import Choice, techniques_for
from whydoku.deductions.engine.trials.trial import Trial, quick_techniques
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.solution import broken_clues
from whydoku.grid.state import State
from whydoku.grid.terms import digit
from whydoku.rules.common.layers import shade

PUZZLES = samples("xv-nurikabe")
GENTLE = [puzzle for puzzle in PUZZLES if "gentle" in puzzle.title]


def ours(state):
    return [entry.name for entry in techniques_for(state.view) if entry.family in ("xv", "digit-islands")]


def without(puzzle, rule, *keys):
    data = {key: entry for key, entry in puzzle.data.items() if key not in keys}
    return build(data | {"rules": [name for name in data["rules"] if name != rule]})


def variants(puzzle):
    """The puzzle under both rules, under each alone, and under fog; each with the cells lit."""
    yield puzzle, None
    yield without(puzzle, "xv-products", "x", "v"), None
    shading = ("water_counts", "land_counts", "given_shading", "solution_shading")
    yield without(puzzle, "digit-islands", *shading), None
    foggy = build({**puzzle.data, "rules": [*puzzle.data["rules"], "fog"], "lights": ["r1c1"]})
    yield foggy, random.Random(1).getrandbits(81)


@pytest.mark.parametrize("puzzle", GENTLE[:4], ids=lambda puzzle: puzzle.title)
def test_gentle_puzzles_need_no_what_if_and_no_generic_wording(puzzle):
    course = Course(puzzle, Choice(without=frozenset({"what-if", "cases"}))).run()
    assert course.state.answer() == puzzle.stored
    assert not {step.technique.family for step in course.steps} & {"clues"}


@pytest.mark.parametrize("seed", range(4))
def test_no_technique_denies_the_answer(seed):
    for puzzle, lit in variants(PUZZLES[5 * seed]):
        for share in (0.3, 0.6):
            state = scrambled(puzzle, seed, share, lit)
            assert false_conclusions(puzzle, state, ours(state)) == []


def test_steps_are_proved_by_their_premises():
    for puzzle, lit in variants(PUZZLES[9]):
        state = scrambled(puzzle, 2, 0.5, lit)
        assert unproved(state, ours(state), most=1) == []


def test_the_quick_techniques_break_just_the_full_grids_that_break_a_rule():
    rng = random.Random(3)
    for puzzle in PUZZLES[8:12]:
        start = fog.start(puzzle)
        view, cells = start.view, puzzle.setup.grid.cells
        answers = [puzzle.stored]
        for cell in rng.sample(cells, 12):
            flipped = "land" if puzzle.stored[shade(cell)] == "water" else "water"
            answers.append({**puzzle.stored, shade(cell): flipped})
        for one, other in (rng.sample(range(9), 2) for _ in range(4)):
            swap = {one: other, other: one}
            digits = {digit(cell): puzzle.stored[digit(cell)] for cell in cells}
            answers.append({**puzzle.stored, **{term: swap.get(d, d) for term, d in digits.items()}})
        for answer in answers:
            trial = Trial(State(view), sum(view.fact(term, option) for term, option in answer.items()))
            trial.run(quick_techniques(start, 1))
            assert trial.broken == bool(broken_clues(puzzle, answer))
