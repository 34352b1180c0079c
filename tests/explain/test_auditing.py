import copy
import random

import pytest

from tests.support import samples
from whydoku.deductions.engine import registry
from whydoku.deductions.engine.registry import Choice, technique
from whydoku.deductions.engine.step import Reason, Step
from whydoku.explain.auditing import audit
from whydoku.explain.solving import walk
from whydoku.formats import examples, read
from whydoku.formats.building import build
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import lowest
from whydoku.prover.cnf import TooHard

SMALL = {"givens": "1 2 3 .\n. . . .\n. . . .\n. . . ."}
SINGLE = {"conclusions": ["r1c4=4"], "premises": ["r1c1=1", "r1c2=2", "r1c3=3"], "clues": ["row 1"]}
CONTRACTS = {
    "size": 6,
    "rules": ["sudoku", "contract-killer"],
    "cages": [{"cells": "r1c1 r1c2", "total": 3}, {"cells": "r6c5 r6c6", "total": 11}],
}
CAGES = ["cage r1c1 r1c2", "cage r6c5 r6c6"]


def judged(data, *steps):
    return audit(build(data), {"steps": list(steps)})


def step(conclusions, premises="", clues=(), **more):
    return {"conclusions": conclusions.split(), "premises": premises.split(), "clues": list(clues)} | more


def test_a_step_is_proved_by_its_premises_and_clues():
    found = judged(SMALL, SINGLE)
    assert (found.status, found.failed, found.proved) == ("proved", [], 1)
    assert found.to_dict()["status"] == "proved"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"premises": ["r1c1=1", "r1c2=2"]}, "r1c4=4 does not follow: its premises and clues allow r1c4=3"),
        ({"clues": []}, "does not follow"),
        ({"clues": ["row 2"]}, "does not follow"),
        ({"conclusions": ["r1c4=4", "r2c1=3"]}, "r2c1=3 does not follow"),
        ({"conclusions": ["contradiction"]}, "can all hold"),
        ({"conclusions": []}, "concludes nothing"),
        ({"premises": ["r1c4=4"]}, "not known by then: r1c4=4"),
        ({"premises": ["contradiction"]}, "takes a contradiction for granted"),
        ({"clues": ["row 1", "cage r1c4"]}, "no clue of this puzzle"),
        ({"premises": ["hunch"]}, "not a fact"),
        ({"assume": ["r1c4=4"], "premises": []}, "does not follow"),
        ({"lit": ["r9c9"]}, "does not light r9c9"),
    ],
)
def test_a_true_conclusion_is_refuted_if_its_argument_falls_short(change, cause):
    found = judged(SMALL, SINGLE | change)
    assert (found.status, found.failed) == ("refuted", [0])
    assert cause in found.reasons[0]


def test_a_placed_digit_rules_out_its_peers_and_one_fault_fails_one_step():
    later = step("r2c3!=4", "r1c4=4", ["box 2"])
    assert judged(SMALL, step("r1c4=4", "r1c4!=1 r1c4!=2 r1c4!=3"), later).failed == []
    assert judged(SMALL, step("r1c4=4"), later).failed == [0]
    assert judged(SMALL, later, SINGLE).failed == [0]


def test_a_name_may_list_its_cells_in_any_order():
    data = {"size": 4, "cages": [{"cells": "r1c1 r1c2", "total": 3}]}
    assert judged(data, step("r1c1!=3", clues=["Cage R1C2 r1c1"])).failed == []
    assert judged(data, step("r1c1!=3", clues=["cage r1c1"])).failed == [0]


def test_an_uncited_cage_may_hit_anything():
    assert judged(CONTRACTS, step("r3c4=alive", clues=CAGES), step("r3c3=alive")).failed == []
    assert judged(CONTRACTS, step("r3c4=alive", clues=CAGES[:1])).failed == [0]
    assert judged(CONTRACTS, step("target(r1c1)=r1c2|r2c1")).failed == [0]
    assert judged(CONTRACTS, step("r1c1!=3 r1c2=alive", clues=CAGES[:1])).failed == []


def test_an_uncited_number_stands_where_it_does_with_any_size():
    data = {"rules": ["nurikabe"], "islands": "2 . 1 .\n. . . .\n. . . ."}
    assert judged(data, step("r1c2=water")).failed == []
    assert judged(data, step("r2c3=water")).failed == [0]
    assert judged(data, step("r3c4=water", clues=["island r1c3"])).failed == [0]
    assert judged(data, step("r3c4=water", clues=["island r1c3", "island r1c1"])).failed == []


def test_unmarked_edges_need_no_citing_where_they_are_lit():
    data = {"rules": ["sudoku", "xv-negative"], "givens": "1 . . .\n. . . .\n. . . .\n. . . ."}
    assert judged(data, step("r1c2!=4", "r1c1=1")).failed == []
    dark = data | {"rules": [*data["rules"], "fog"], "lights": "r1c1"}
    supposed = step("r4c4=1", assume=["r4c4=1"], substeps=[step("r4c3!=4 r4c4=1", "r4c4=1")])
    assert judged(dark, step("r1c2!=4", "r1c1=1")).failed == []
    assert "substep 1: r4c3!=4" in judged(dark, supposed).reasons[0]


def test_the_dark_cannot_be_used_until_a_digit_lights_it():
    data = SMALL | {"rules": ["sudoku", "fog"], "lights": "r1c1 r1c2 r1c3"}
    data["cages"] = [{"cells": "r2c3 r2c4", "total": 3}]
    use, lights = step("r2c3!=4", clues=["cage r2c3 r2c4"]), SINGLE | {"lit": ["r1c4", "r2c3", "r2c4"]}
    assert judged(data, lights, use).failed == []
    assert "no clue visible then" in judged(data, use).reasons[0]
    assert "also lights r2c4" in judged(data, lights | {"lit": ["r1c4", "r2c3"]}).reasons[0]
    assert "not known" in judged(data | {"lights": "r1c1 r1c2"}, lights).reasons[0]
    assert judged(data, step("r1c3=3", "r1c3=3", lit=[]), use).failed == [1]


def what_if():
    lines = [
        step("r1c4!=4", "r2c4=4", ["column 4"]),
        step("contradiction", "r1c4!=4 r1c1=1 r1c2=2 r1c3=3", ["row 1"]),
    ]
    return step("r2c4!=4", "r1c1=1 r1c2=2 r1c3=3", ["row 1", "column 4"], assume=["r2c4=4"], substeps=lines)


def test_substeps_are_proved_too():
    assert judged(SMALL, what_if()).failed == []
    spoilt = what_if()
    spoilt["substeps"][0]["clues"] = []
    assert judged(SMALL, spoilt).reasons[0].startswith("substep 1: r1c4!=4 does not follow")
    assert judged(SMALL, what_if() | {"substeps": what_if()["substeps"][:1]}).failed == [0]
    assert judged(SMALL, what_if() | {"clues": ["row 1"]}).failed == [0]


def test_what_a_what_if_supposed_is_not_known_after_it():
    assert judged(SMALL, what_if(), step("r3c4!=4", "r2c4=4", ["column 4"])).failed == [1]


def test_a_split_must_cover_every_case():
    def case(supposed, clue):
        return step("r2c3!=4", assume=[supposed], substeps=[step("r2c3!=4", supposed, [clue])], clues=[clue])

    cases = [case("r2c1=4", "row 2"), case("r2c2=4", "row 2")]
    split = step("r2c3!=4", "r1c1=1 r1c2=2", ["box 1", "row 2"], substeps=cases)
    assert judged(SMALL, split).failed == []
    assert judged(SMALL, split | {"premises": ["r1c1=1"]}).failed == [0]
    assert judged(SMALL, split | {"substeps": [cases[0], step("r2c3!=4", "r2c3!=4")]}).failed == [0]


def test_sums_over_several_houses_are_proved():
    grid = [[(3 * row + row // 3 + column) % 9 + 1 for column in range(9)] for row in range(4)]
    pairs = [[(row, column) for row in rows] for column in range(9) for rows in ((0, 1), (2, 3))]
    pairs[-1].pop()
    cages = [
        {"cells": " ".join(f"r{r + 1}c{c + 1}" for r, c in pair), "total": sum(grid[r][c] for r, c in pair)}
        for pair in pairs
    ]
    clues = [*(f"cage {cage['cells']}" for cage in cages), "column 9", *(f"row {n}" for n in (1, 2, 3, 4))]
    assert judged({"size": 9, "cages": cages}, step(f"r4c9={grid[3][8]}", clues=clues)).failed == []
    assert judged({"size": 9, "cages": cages}, step(f"r4c9!={grid[3][8]}", clues=clues)).failed == [0]


@pytest.fixture
def scratch_registry(monkeypatch):
    monkeypatch.setattr(registry.PLUGGED, "table", {})


def test_an_unsound_technique_is_caught(scratch_registry):
    @technique("lucky-guess", 0.5)
    def lucky_guess(state):
        """It is not valid."""
        if state.marks:
            guess = state.view.true(1 << lowest(state.marks))
            yield Step(guess, lambda state, _: Reason("It feels right."))

    puzzle = build(SMALL)
    data = walk(puzzle, Choice(only=frozenset({"lucky-guess"}))).to_dict()
    assert data["steps"]
    assert audit(puzzle, data).failed == list(range(len(data["steps"])))


def test_a_step_that_assumes_uniqueness_is_compared_with_the_only_solution(scratch_registry):
    technique("deadly", 5, unique=True)(lambda state: ())
    data = {"givens": "1 2 3 .\n3 . . 2\n. 1 . 3\n4 . 2 ."}
    found = judged(data, step("r4c4=1", technique="deadly"))
    assert (found.status, found.proved, found.by_uniqueness) == ("proved", 0, [0])
    assert "false in the only solution" in judged(data, step("r4c4!=1", technique="deadly")).reasons[0]
    assert "there are several" in judged(SMALL, step("r1c4=4", technique="deadly")).reasons[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "not a walkthrough"),
        ({"steps": 3}, "steps: expected a list"),
        ({"steps": [], "format": 2}, "format"),
        ({"steps": [SINGLE, 7]}, r"steps\[1\]: expected a step"),
        ({"steps": [{}]}, "'conclusions' is missing"),
        ({"steps": [SINGLE | {"premises": "r1c1=1"}]}, "premises: expected a list"),
        ({"steps": [SINGLE | {"substeps": [{"conclusions": [4]}]}]}, r"substeps\[0\]: conclusions"),
        ({"steps": [step("r9c9=1")]}, r"steps\[0\].*off the 4x4 grid"),
    ],
)
def test_a_bad_file_is_named(data, message):
    with pytest.raises(PuzzleError, match=message):
        audit(build(SMALL), data)


def test_running_out_of_time_proves_nothing():
    assert audit(build(SMALL), {"steps": [SINGLE]}, timeout=0).status == "timeout"


def test_a_false_claim_to_be_solved_and_a_stored_answer_at_odds_are_noted():
    puzzle = build(SMALL | {"solution": "1 2 3 1\n. . . .\n. . . .\n. . . ."})
    short, stored = audit(puzzle, {"status": "solved", "steps": [SINGLE]}).notes
    assert "12 of the cells open" in short
    assert "r1c4 (stored 1, not 4)" in stored


def test_a_real_walkthrough_is_refuted_just_where_it_is_spoilt():
    puzzle = samples("assassins-6x6")[0]
    data = walk(puzzle, Choice()).to_dict()
    assert audit(puzzle, data).status == "proved"
    spoilt = copy.deepcopy(data)
    chosen = sorted(random.Random(1).sample([i for i, s in enumerate(data["steps"]) if s["premises"]], 5))
    for index in chosen:
        spoilt["steps"][index] |= {"premises": [], "clues": []}
    assert audit(puzzle, spoilt).failed == chosen


@pytest.mark.parametrize("name", examples())
def test_every_step_of_a_bundled_example_is_proved(name):
    puzzle = build(next(iter(read(name))).data)
    walkthrough = walk(puzzle, Choice(), timeout=120)
    found = audit(puzzle, walkthrough.to_dict())
    assert (walkthrough.status, found.reasons, found.notes) == ("solved", [], [])
    assert found.proved == len(walkthrough.steps)


def test_a_step_that_the_search_gives_out_on_is_neither_proved_nor_refuted(monkeypatch):
    def give_out(*_):
        raise TooHard

    monkeypatch.setattr("whydoku.prover.formula.Formula.solve", give_out)
    found = judged(SMALL, SINGLE)
    assert (found.status, found.failed, found.proved) == ("timeout", [], 0)
    assert "neither proved nor disproved" in found.notes[0]
