import random
from itertools import combinations

import pytest

import whydoku
from tests.support import samples, scrambled
from whydoku.grid import fog

NURIKABE = {
    "rules": ["nurikabe"],
    "islands": "1 . . . . . .\n" + ". . . . . . .\n5 . . . . . .\n" + ". . . . . . .\n" * 3 + "? . . . 3 . 2",
}


def is_move(fact):
    return "!=" not in fact and "(" not in fact and not fact.endswith("alive")


def follow(position):
    for _ in range(400):
        hint = position.hint()
        if hint.status != "hint":
            return hint.status
        assert any(is_move(fact) and fact not in position.facts for fact in hint.steps[-1].conclusions)
        position.follow(hint)
    return "endless"


def puzzles():
    killer = {
        key: entry for key, entry in whydoku.load("killer").data.items() if not key.startswith("solution")
    }
    return [
        samples("assassins-6x6")[0],
        samples("xv-nurikabe")[0],
        whydoku.load(killer),
        whydoku.load(NURIKABE),
    ]


@pytest.mark.parametrize("index", range(4), ids=["assassins", "xv-nurikabe", "killer", "nurikabe"])
def test_following_hints_alone_finishes_the_puzzle(index):
    assert follow(whydoku.Position(puzzles()[index])) == "done"


@pytest.mark.parametrize(("name", "seed"), [("assassins-6x6", 1), ("assassins-6x6", 2), ("xv-nurikabe", 3)])
def test_hints_finish_from_a_scrambled_true_position(name, seed):
    puzzle = samples(name)[seed]
    state = scrambled(puzzle, seed, 0.3, lit=0)
    facts = state.view.write(state.known)
    random.Random(seed).shuffle(facts)
    assert follow(whydoku.Position(puzzle, facts)) == "done"


@pytest.fixture(scope="module")
def sudoku():
    return whydoku.load("sudoku")


@pytest.fixture(scope="module")
def answer(sudoku):
    return {
        f"{cell}": int(d)
        for cell, d in zip(sudoku.setup.grid.cells, whydoku.solve(sudoku).digits.split(), strict=True)
    }


def open_cells(puzzle):
    given = {term.cell for term in puzzle.givens}
    return [f"{cell}" for cell in puzzle.setup.grid.cells if cell not in given]


def test_a_single_is_offered_while_there_is_one():
    hint = whydoku.hint("..36....2.....5..7....8..1...12..9..59.1.8.76..6..92...6..2....1..3.....3....64..")
    assert [step.technique for step in hint.steps] == ["hidden-single"]


def test_the_players_eliminations_count_as_known():
    know = [f"r1c1!={digit}" for digit in (1, 2, 3)]
    hint = whydoku.hint({"size": 4}, know)
    assert (hint.status, hint.steps[-1].conclusions) == ("hint", ["r1c1=4"])


def test_exactly_the_wrong_facts_are_named(sudoku, answer):
    a, b, c = open_cells(sudoku)[:3]
    wrong = [f"{a}={answer[a] % 9 + 1}", f"{b}!={answer[b]}"]
    hint = whydoku.hint(sudoku, [*wrong, f"{c}={answer[c]}"])
    assert (hint.status, hint.mistakes) == ("mistake", wrong)


def test_a_mistake_is_shown_the_rule_that_it_breaks():
    hint = whydoku.hint({"givens": "1...\n....\n....\n...."}, "r1c4=1")
    assert hint.steps[0].clues == ["row 1"]


def test_a_choice_among_several_solutions_is_no_mistake_until_it_clashes():
    assert whydoku.hint({"size": 4}, "r1c1=1").status == "stuck"
    assert whydoku.hint({"size": 4}, "r1c1=1 r1c4=1").mistakes == ["r1c4=1"]


def test_a_wrong_digit_lights_nothing_and_no_dark_clue_is_shown():
    puzzle = samples("assassins-6x6")[0]
    position = whydoku.Position(puzzle, "r6c1=5")
    assert position.lit == whydoku.Position(puzzle).lit
    hint = position.hint()
    visible = {clue.name for clue in fog.start(puzzle).view.clues}
    assert hint.mistakes == ["r6c1=5"]
    assert all(set(step.clues) <= visible for step in hint.steps)


def test_a_right_digit_lights_its_neighbours_until_it_is_rubbed_out():
    position = whydoku.Position(samples("assassins-6x6")[0], "r6c1=1")
    assert "r5c2" in position.lit
    position.remove("r6c1=1")
    assert "r5c2" not in position.lit


def test_each_level_keeps_back_the_move():
    puzzle = {"givens": "....\n..1.\n.1..\n...."}
    hints = [whydoku.hint(puzzle, level=level) for level in (1, 2, 3, 4)]
    assert hints[3].steps[-1].conclusions == ["r1c1=1"]
    assert [hint.technique for hint in hints] == [None] + ["hidden-single"] * 3
    assert hints[0].text == "Look at box 1."
    assert all("r1c1" not in hint.text and not hint.steps for hint in hints[:3])


def test_all_lists_each_move_on_offer_once():
    hint = whydoku.hint({"givens": "....\n..1.\n.1..\n...."}, all=True)
    assert [move.steps[-1].conclusions for move in (hint, *hint.others)] == [["r1c1=1"], ["r4c4=1"]]


def test_why_gives_a_route_that_ends_at_the_cell(sudoku, answer):
    cell = open_cells(sudoku)[-1]
    hint = whydoku.hint(sudoku, why=cell)
    assert f"{cell}={answer[cell]}" in hint.steps[-1].conclusions
    assert len(hint.steps) < len(whydoku.solve(sudoku).steps)


def test_why_a_digit_is_ruled_out_names_the_peer():
    hint = whydoku.hint({"givens": "1...\n....\n....\n...."}, why="r1c4!=1")
    assert (hint.steps[-1].premises, hint.steps[-1].conclusions) == (["r1c1=1"], ["r1c4!=1"])


def test_why_under_fog_is_a_walkthrough_that_the_audit_proves():
    puzzle = samples("assassins-6x6")[0]
    hint = whydoku.hint(puzzle, why="r6c1")
    assert "r6c1=1" in hint.steps[-1].conclusions
    assert whydoku.audit(puzzle, {"steps": hint.to_dict()["steps"]}).status == "proved"


def test_pencil_marks_may_be_run_together():
    hint = whydoku.hint({"size": 4}, "r1c1=12 r1c2=12 r1c3!=4")
    assert hint.steps[-1].conclusions == ["r1c4=4"]
    with pytest.raises(whydoku.PuzzleError, match="choose from 1, 2, 3, 4"):
        whydoku.hint({"size": 4}, "r1c1=11")


def test_time_running_out_is_not_being_stuck():
    assert whydoku.hint("killer", timeout=0).status == "timeout"


def test_a_grid_with_no_solution_gets_its_mistyped_given_and_no_move(sudoku, answer):
    givens = {str(term.cell): digit for term, digit in sudoku.givens.items()}
    start = fog.start(sudoku)
    cell = next(cell for cell in start.view.grid.cells if len(start.digits(cell)) > 2)
    givens[str(cell)] = next(digit for digit in start.digits(cell) if digit != answer[str(cell)])
    hint = whydoku.hint("".join(str(givens.get(name, ".")) for name in answer))
    assert (hint.status, hint.steps) == ("none", [])
    assert f"{cell}={givens[str(cell)]}" in hint.suspects
    assert f"in {cell}" in hint.text


def test_two_wrong_digits_that_clash_are_named_before_any_argument(sudoku, answer):
    start = fog.start(sudoku)
    a, b, digit = next(
        (a, b, digit)
        for row in start.view.grid.rows
        for a, b in combinations(row, 2)
        for digit in set(start.digits(a)) & set(start.digits(b)) - {answer[str(a)], answer[str(b)]}
    )
    hint = whydoku.hint(sudoku, f"{a}={digit} {b}={digit}")
    assert hint.text.startswith(f"{a} and {b} are both {digit}")
    assert hint.look == [str(a), str(b)]
    assert [step.conclusions for step in hint.steps] == [["contradiction"]]


def test_hints_point_at_the_move_and_its_hardest_step_and_retell_no_marked_kill():
    puzzle = samples("assassins-6x6")[1]
    position, resting_on_kills = whydoku.Position(puzzle), 0
    while (hint := position.hint()).status == "hint":
        made = [fact for fact in hint.steps[-1].conclusions if is_move(fact)]
        assert {fact.split("=")[0] for fact in made} <= set(position.hint(level=1).look)
        assert max(s.rating for s in hint.steps) in [
            s.rating for s in hint.steps if s.technique == hint.technique
        ]
        known = set(position.facts)
        for step in hint.steps:
            if step.technique == "cage-target":
                assert f"{step.conclusions[0].split('=')[1]}=dead" not in position.facts
            assert {fact for fact in step.premises if fact.endswith("=alive")} <= known
            known |= set(step.conclusions)
            resting_on_kills += any(fact.endswith("=dead") for fact in step.premises)
        position.add(made)  # as a player would, who keeps no notes on targets
    assert hint.status == "done"
    assert resting_on_kills
