"""Every kind of line against a plain statement of its rule, on 6x6 grids."""

import random
from itertools import product

import pytest

import whydoku
from tests.plain import lines
from tests.plain.grids import Filled, usual_boxes
from tests.proof import fault_in
from tests.support import false_conclusions, found, position, scrambled, texts
from whydoku.deductions.engine.registry import techniques_for
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.geometry import grid_of
from whydoku.grid.terms import digit, value
from whydoku.rules import kind_under

GRID = grid_of(6, 6)
FRAME = Filled(6, {}, {}, range(1, 7), usual_boxes(6))
# The steps on the others are tested with the techniques that give them.
KEYS = [
    key
    for key in lines.RULES
    if kind_under(key) and key not in ("thermos", "renbans", "between_lines", "palindromes")
]


def holds(key, cells, values, shape):
    return lines.RULES[key](FRAME, [divmod(cell, 6) for cell in cells], values, shape == "loop")


def a_walk(rng, size, shape):
    return [GRID.at(*spot) for spot in lines.a_walk(rng, FRAME, size, shape)]


def written(cells):
    return " ".join(map(str, cells))


def a_puzzle(key, rng, **more):
    """A filled grid and some lines that the plain rule finds true of it."""
    numbers = rng.sample(range(1, 7), 6)
    answer = [numbers[(cell.row * 3 + cell.row // 2 + cell.column) % 6] for cell in GRID.cells]
    found = []
    for shape, size in [("open", 3), ("open", 4), ("open", 6), ("loop", rng.choice([3, 4, 6])), ("skips", 4)]:
        walks = (a_walk(rng, size, shape) for _ in range(150))
        true = (w for w in walks if holds(key, w, [answer[cell] for cell in w], shape))
        found += [written(walk) for walk in [next(true, None)] if walk]
    solution = "\n".join(written(answer[row * 6 : row * 6 + 6]) for row in range(6))
    return build({"size": 6, key: found, "solution": solution, **more})


@pytest.mark.parametrize("key", KEYS)
def test_a_line_allows_just_the_fillings_that_its_rule_does(key):
    rng, verdicts = random.Random(key), set()
    for shape, size in [("open", 3), ("open", 4), ("loop", 3), ("loop", 4), ("skips", 4)]:
        cells = a_walk(rng, size, shape)
        setup = build({"size": 6, key: [written(cells)]}).setup
        forms = list(setup.clues[0].forms(setup))
        for filling in product(range(1, 7), repeat=size):
            answer = {read(c): n for c, n in zip(cells, filling, strict=False) for read in (digit, value)}
            expected = holds(key, cells, [answer[value(cell)] for cell in cells], shape)
            assert all(form.holds(answer) for form in forms) == expected, (cells, filling)
            verdicts.add(expected)
    assert verdicts == {True, False}


def check_steps(key, seed, foggy):
    rng = random.Random(f"{key} {seed}")
    puzzle = a_puzzle(key, rng, rules=["sudoku", "fog"] if foggy else ["sudoku"])
    lit = rng.getrandbits(36) | rng.getrandbits(36) if foggy else None
    truth = puzzle.stored | {value(term.cell): number for term, number in puzzle.stored.items()}
    state = scrambled(puzzle, seed, rng.choice([0.2, 0.4, 0.6]), lit)
    assert all(form.holds(truth) for form in state.view.forms)
    ideas = {clue.idea.name for clue in puzzle.setup.clues} | {"must-hold", "sum-bounds", "clue-combinations"}
    own = [each for each in techniques_for(state.view) if each.name in ideas]
    assert not false_conclusions(puzzle, state, [each.name for each in own])
    steps = [step for each in own for step in list(each.steps(state))[:6]]
    assert not [fault for step in steps if (fault := fault_in(step))]
    return steps


@pytest.mark.parametrize("foggy", [False, True])
@pytest.mark.parametrize("key", KEYS)
def test_steps_on_lines_are_true_and_proved(key, foggy):
    assert sum(len(check_steps(key, seed, foggy)) for seed in range(3))


@pytest.mark.parametrize(
    ("key", "line", "know", "name", "words"),
    [
        ("entropic_lines", "r1c1 r1c2 r1c3 r1c4", "r1c1=2", "entropic-line", "r1c1 and r1c4 low"),
        ("modular_lines", "r1c1 r1c2 r1c3 r1c4", "r1c1=2", "modular-line", "r1c1 and r1c4 in {2,5,8}"),
        ("parity_lines", written(grid_of(9, 9).rows[0]), "", "parity-line", "no repeat in row 1"),
        ("nabners", "r1c1 r1c2 r1c3 r1c4 r1c5", "", "nabner", "can then only be 1-3-5-7-9"),
        ("sum_lines", "r1c1 r1c2 r1c3 r1c4", "r1c1=7", "sum-line", "The run from r1c1"),
        ("lockout_lines", "r1c1 r1c2 r1c3", "r1c2=3", "lockout-line", "4-8, 4-9 or 5-9"),
        ("sequence_lines", "r1c1 r1c2 r1c3 r1c4", "r1c1=2", "sequence-line", "2-3-4-5 or 2-4-6-8"),
        ("same_difference_lines", "r1c1 r1c2 r1c3", "r1c1=2 r1c2=5", "same-difference", "a difference of 3"),
    ],
)
def test_a_kind_argues_in_its_own_words(key, line, know, name, words):
    assert any(words in text for text in texts(name, position(know, **{key: [line]})))


def test_an_entropic_line_says_nothing_of_a_cell_that_may_be_in_any_band():
    assert not found("entropic-line", position("r1c1!=1 r1c1!=5", entropic_lines=["r1c1 r1c2 r1c3 r1c4"]))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("entropic-line", {"rules": "sudoku doublers", "entropic_lines": ["r1c1 r1c2 r2c1"]}),
        ("mixed-block", {"rules": "sudoku doublers global-entropy"}),
    ],
)
def test_a_value_above_the_digits_is_high_for_both_kinds_of_entropy(name, data):
    state = position("r1c1=6 r1c1=doubled r1c2=1 r1c2!=doubled r2c1!=doubled r2c2=2 r2c2!=doubled", **data)
    assert "r2c1!=7" in found(name, state)
    assert "r2c1!=5" not in found(name, state)
    assert "high (7 or more)" in texts(name, state)[0]


def test_a_branch_shares_the_line_up_to_its_fork():
    strokes = ["r1c1 r1c2 r1c3", "r1c2 r2c2"]
    thermos = build({"size": 6, "thermos": [strokes]}).setup.clues
    assert [written(each.cells) for each in thermos] == ["r1c1 r1c2 r1c3", "r1c1 r1c2 r2c2"]
    assert "r2c2!=4" in found("nabner", position("r1c3=5", nabners=[strokes]))
    with pytest.raises(whydoku.PuzzleError, match="r3c3 starts on no earlier part"):
        build({"size": 6, "thermos": [["r1c1 r1c2", "r3c3 r3c4"]]})


@pytest.mark.parametrize("key", ["arrows", "whispers", "renbans"])
def test_a_line_that_skips_cells_does_not_point_into_the_dark(key):
    puzzle = build({"size": 6, "rules": ["sudoku", "fog"], key: ["r1c1 r1c2 r1c5"], "lights": "r1c1 r1c2"})
    assert not fog.start(puzzle).view.setup.clues


def test_lines_read_values():
    state = position("r1c1=5", rules=["sudoku", "contract-killer"], parity_lines=["r1c1 r1c2"])
    assert "r1c2!=3" not in found("parity-line", state)
