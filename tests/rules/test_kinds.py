"""The kinds that are not lines, against plain statements of their rules."""

import os
import random
from functools import cache
from itertools import permutations, product

import pytest

from tests.plain import kinds
from tests.plain.grids import Filled, names
from tests.plain.rules import RULES
from tests.proof import unproved
from tests.support import found, position, texts
from whydoku import prover
from whydoku.deductions.engine.registry import techniques_for
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits, mask_of
from whydoku.grid.solution import answer_of, broken_clues, true_candidates
from whydoku.grid.terms import Term, digit
from whydoku.rules import kind_under, rule_named

KINDS = {key: make for key, make in kinds.KINDS.items() if kind_under(key)}
SEEDS = range(int(os.environ.get("WHYDOKU_SEEDS", "1")))
MODIFIERS = {
    "doublers": ("doubling", "single", "doubled", 2),
    "negators": ("negation", "positive", "negated", -1),
}


def filled(rows, modified=(), times=1):
    digits = {(r, c): d for r, row in enumerate(rows) for c, d in enumerate(row)}
    return Filled(
        len(rows),
        digits,
        {cell: d * times if cell in modified else d for cell, d in digits.items()},
        range(1, len(rows) + 1),
    )


@cache
def every_4x4():
    grids = [[]]
    for _ in range(4):
        grids = [
            [*rows, row]
            for rows in grids
            for row in permutations(range(1, 5))
            if all(a != b for other in rows for a, b in zip(other, row, strict=True))
            and (len(rows) % 2 == 0 or not {*rows[-1][:2]} & {*row[:2]})
        ]
    return grids


def placings(rows):
    """Each choice of one cell to a row, column, box and digit of a 4x4."""
    for columns in permutations(range(4)):
        cells = list(enumerate(columns))
        if len({(r // 2, c // 2) for r, c in cells}) == len({rows[r][c] for r, c in cells}) == 4:
            yield cells


def solution_of(data, rng):
    """Some solution, steered by a few random digits."""
    state = fog.start(build(data))
    view = state.view
    for cell in rng.sample(view.grid.cells, 3):
        trial = state.after(view.fact(digit(cell), rng.choice(state.digits(cell))))
        state = trial if prover.solutions(trial, 1) else state
    return answer_of(view, prover.solutions(state, 1)[0])


def grid_of(answer, size, rule=""):
    layer, _, on, times = MODIFIERS.get(rule, ("", "", "", 1))
    rows = [[answer[digit(row * size + column)] for column in range(size)] for row in range(size)]
    modified = {divmod(term.cell, size) for term in answer if term.kind == layer and answer[term] == on}
    return filled(rows, modified, times)


def true_clue(key, rng, grid):
    made = (KINDS[key](rng, grid) for _ in range(3000))
    return next((clue for clue in made if clue and clue[1](grid)), None) or pytest.fail("no true clue")


def check_steps(puzzle, state, answer, only=None):
    """No named step denies the answer, and those of the techniques in `only` are proved."""
    view = state.view
    truth = true_candidates(view, answer)
    false = truth | (view.digit_mask & ~truth) << view.size
    chosen = [
        t for t in techniques_for(view) if t.tier == "named" and not t.unique and t.name in (only or [t.name])
    ]
    steps = [step for technique in chosen for step in technique.steps(state)]
    assert [s.technique.name for s in steps if s.conclusions == CONTRADICTION or s.conclusions & false] == []
    assert unproved(state, [technique.name for technique in chosen], 3) == []


def struck(puzzle, answer, rng, share, lit=None):
    """A position of which the answer is still a solution."""
    state = fog.start(puzzle, lit)
    view = state.view
    false = view.plain_mask & ~true_candidates(fog.look(puzzle, view.grid.whole), answer)
    return state.after(sum(1 << candidate for candidate in bits(false) if rng.random() < share))


@pytest.mark.parametrize("key", KINDS)
def test_a_kind_allows_just_the_grids_that_its_rule_does(key):
    for seed in SEEDS:
        rng = random.Random(seed)
        data, holds = true_clue(key, rng, filled(rng.choice(every_4x4()[:3])))
        puzzle = build({"size": 4, **data})
        cells, state = puzzle.setup.grid.cells, fog.start(puzzle)
        wanted = {tuple(sum(rows, ())) for rows in every_4x4() if holds(filled(rows))}
        answers = [answer_of(state.view, true) for true in prover.solutions(state, 300)]
        assert {tuple(answer[digit(cell)] for cell in cells) for answer in answers} == wanted
        for flat in (sum(rows, ()) for rows in rng.sample(every_4x4(), 40)):
            answer = {digit(cell): flat[cell] for cell in cells}
            assert (not broken_clues(puzzle, answer)) == (flat in wanted)


@pytest.mark.parametrize("key", KINDS)
def test_a_kind_reads_values_as_its_rule_says(key):
    for seed, (rule, (layer, off, on, times)) in product(SEEDS, MODIFIERS.items()):
        rng = random.Random(seed)
        cases = [(rows, cells) for rows in rng.sample(every_4x4(), 40) for cells in placings(rows)][:25]
        data, holds = KINDS[key](rng, filled(*cases[0], times))
        puzzle = build({"size": 4, "rules": ["sudoku", rule], **data})
        for rows, chosen in cases:
            answer = {digit(c): rows[c.row][c.column] for c in puzzle.setup.grid.cells}
            answer |= {
                Term(layer, c): on if (c.row, c.column) in chosen else off for c in puzzle.setup.grid.cells
            }
            assert (not broken_clues(puzzle, answer)) == holds(filled(rows, chosen, times))


@cache
def _some_solution(size, rule, seed):
    return solution_of({"size": size, "rules": ["sudoku", *filter(None, [rule])]}, random.Random(seed))


@pytest.mark.parametrize(
    ("key", "rule"),
    [
        (key, rule)
        for at, key in enumerate(KINDS)
        for rule in (
            "",
            "fog",
            *(MODIFIERS if len(SEEDS) > 1 else ["negators" if at % 3 == 1 else "doublers"]),
        )
        if (key, rule) != ("cages", "fog")  # these overlap
    ],
)
def test_a_kinds_steps_are_true_and_proved(key, rule):
    for seed in SEEDS:
        rng, size = random.Random(seed), 6 if rule or seed % 2 == 0 else 9
        answer = _some_solution(size, rule if rule in MODIFIERS else "", seed)
        data, _ = true_clue(key, rng, grid_of(answer, size, rule))
        puzzle = build({"size": size, "rules": ["sudoku", *filter(None, [rule])], **data})
        lit = mask_of(c for c in puzzle.setup.grid.cells if rng.random() < 0.85) if rule == "fog" else None
        own = [kind_under(key).idea.name]
        for share in (0.3, 0.75):
            check_steps(puzzle, struck(puzzle, answer, rng, share, lit), answer, own)
        # A position with no solution has steps too, as inside a what-if.
        state = fog.start(puzzle, lit)
        wrong = sum(1 << c for c in bits(state.view.digit_mask) if rng.random() < 0.55)
        assert unproved(state.after(wrong), own, 3) == []


def keeps(rule, grid):
    return all(test(grid) for test in RULES[rule](grid))


@pytest.mark.parametrize(
    "rule",
    [*filter(rule_named, ["windoku", "global-entropy", "global-mod", "dutch-flat-mates", "anti-taxicab"])],
)
def test_a_rule_allows_just_the_grids_that_it_says_and_its_steps_are_proved(rule):
    for seed in SEEDS:
        rng = random.Random(seed)
        data = {"size": 6 if rule.startswith("global") else 9, "rules": ["sudoku", rule]}
        if rule == "anti-taxicab":
            data |= {"size": 4, "digits": "1-5", "regions": []}
        puzzle, answer = build(data), solution_of(data, rng)
        assert keeps(rule, grid_of(answer, data["size"]))
        verdicts = set()
        for a, b in product(puzzle.setup.digits, repeat=2):
            changed = {term: {a: b, b: a}.get(d, d) for term, d in answer.items()}
            if rule == "windoku":
                rows = [[*row] for row in puzzle.setup.grid.rows]
                rows[a % 3], rows[b % 3] = rows[b % 3], rows[a % 3]
                changed = {digit(at): answer[digit(c)] for at, c in enumerate(c for row in rows for c in row)}
            verdicts.add(kept := keeps(rule, grid_of(changed, data["size"])))
            assert (not broken_clues(puzzle, changed)) == kept
        assert verdicts == {True, False}
        own = [clue.idea.name for clue in fog.start(puzzle).view.clues if clue.idea][:1] or ["hidden-single"]
        foggy = build(data | {"rules": [*data["rules"], "fog"]})
        for each, share in ((puzzle, 0.5), (puzzle, 0.85), (foggy, 0.85)):
            check_steps(each, struck(each, answer, rng, share), answer, own)


@pytest.mark.parametrize("rule", MODIFIERS)
def test_there_is_one_modifier_to_each_house_and_digit(rule):
    layer, _, on, _ = MODIFIERS[rule]
    for rows in random.Random(1).sample(every_4x4(), 6):
        state = position(rules=["sudoku", rule], givens="\n".join(" ".join(map(str, row)) for row in rows))
        answers = [answer_of(state.view, true) for true in prover.solutions(state, 30)]
        chosen = {
            " ".join(str(t.cell) for t in each if t.kind == layer and each[t] == on) for each in answers
        }
        assert chosen == set(map(names, placings(rows)))
    for seed in SEEDS:
        puzzle, answer = build({"size": 6, "rules": ["sudoku", rule]}), _some_solution(6, rule, seed)
        for share in (0.4, 0.7, 0.9):
            check_steps(puzzle, struck(puzzle, answer, random.Random(seed), share), answer, ["one-modifier"])


@pytest.mark.parametrize("layout", [{"regions": []}, {"regions": "AAABBB\n" * 3 + "CCCDDD\n" * 3}])
def test_no_technique_takes_a_short_row_for_a_house(layout):
    for seed in SEEDS:
        rng, data = random.Random(seed), {"size": 6, "digits": "1-9", **layout}
        answer = solution_of(data, rng)
        for key in ("cages", "x_sums", "skyscrapers", "column_indexers", "sums"):
            data |= true_clue(key, rng, grid_of(answer, 6))[0]
        puzzle = build(data)
        check_steps(puzzle, struck(puzzle, answer, rng, 0.7), answer)


@pytest.mark.parametrize(
    ("name", "data", "know", "near_miss", "fact", "words"),
    [
        (
            "first-x-digits",
            {"x_sums": [{"at": "left r1", "total": 11}]},
            "r1c2!=9",
            "",
            "r1c1!=2",
            "at most 10",
        ),
        (
            "skyline",
            {"skyscrapers": [{"at": "left r1", "count": 2}]},
            "r1c9=9",
            "r1c5=9",
            "r1c1=8",
            "r1c1 and r1c9",
        ),
        ("indexing", {"column_indexers": "r1c1"}, "r1c4!=1", "r2c4!=1", "r1c1!=4", "would point to r1c4"),
        (
            "numbered-room",
            {"numbered_rooms": [{"at": "top c1", "digit": 7}]},
            "r1c1=3",
            "r2c1=3",
            "r3c1=7",
            "points to r3c1",
        ),
        ("counting-circles", {"counting_circles": "r1c1 r2c5 r5c9"}, "r1c1=1", "r1c1!=1", "r2c5=2", "1+2"),
        (
            "listed-digits",
            {"must_contain": [{"cells": "r1c1 r5c5", "digits": [4]}]},
            "r1c1!=4",
            "r1c1!=3",
            "r5c5=4",
            "Only r5c5",
        ),
        (
            "matching-groups",
            {"same_digits": [["r1c1 r1c2", "r5c5 r5c6"]]},
            "r1c1!=4 r1c2!=4",
            "r1c1!=4",
            "r5c5!=4",
            "also in",
        ),
        (
            "flat-mates",
            {"rules": "sudoku dutch-flat-mates"},
            "r1c1!=1 r3c1!=9",
            "r1c1!=1",
            "r2c1!=5",
            "neither",
        ),
        (
            "mixed-block",
            {"rules": "sudoku global-entropy"},
            "r1c1=1 r1c2=2 r2c1=4",
            "r1c1=1 r1c2=7 r2c1=4",
            "r2c2!=5",
            "high",
        ),
        ("taxicab", {"rules": "sudoku anti-taxicab"}, "r3c3=2", "r3c3=3", "r4c4!=2", "2 steps"),
        (
            "one-modifier",
            {"rules": "sudoku doublers"},
            "r1c1=5 r1c1=doubled r4c4=5",
            "r1c1=doubled r4c4=5",
            "r4c4=single",
            "Just one 5",
        ),
    ],
)
def test_an_idea_fires_in_its_own_words_and_not_on_a_near_miss(name, data, know, near_miss, fact, words):
    assert fact in found(name, position(know, **data))
    assert any(words in text for text in texts(name, position(know, **data)))
    assert fact not in found(name, position(near_miss, **data))
