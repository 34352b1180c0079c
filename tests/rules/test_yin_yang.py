import random
from functools import cache
from itertools import product

import pytest

from tests.plain.grids import Filled
from tests.proof import unproved
from tests.support import found, position
from whydoku import prover
from whydoku.deductions.engine.registry import techniques_for

OWN = ["no-chequer", "border-runs"]


def joined(cells):
    return not cells or len(Filled(5, {}, {}).flood(cells[0], cells.__contains__)) == len(cells)


@cache
def every_shading(height, width):
    """The boards of shaded cells that keep the rules, by brute force."""
    cells = list(product(range(height), range(width)))
    blocks = [(3 | 3 << width) << row * width + c for row, c in product(range(height - 1), range(width - 1))]
    return {
        board
        for board in range(1 << len(cells))
        if all(0 < board & block < block for block in blocks)
        and all(joined([c for at, c in enumerate(cells) if board >> at & 1 == side]) for side in (0, 1))
    }


@pytest.mark.parametrize("size", [[1, 5], [2, 4], [3, 4], [4, 4]])
def test_the_solutions_are_those_of_the_plain_rule(size):
    state = position(size=size, rules="yin-yang")
    assert {state.view.board(true, "shaded") for true in prover.solutions(state, 500)} == every_shading(*size)


@pytest.mark.parametrize("rules", ["yin-yang", "yin-yang fog"])
def test_no_step_denies_any_shading_that_fits_and_each_is_proved(rules):
    rng, start, fired = random.Random(4), position(size=4, rules=rules), set()
    view = start.view
    for _ in range(60):
        known, board = rng.getrandbits(16) & rng.getrandbits(16) | 1, rng.getrandbits(16)
        state = start.after(view.are(known & board, "shaded") | view.are(known & ~board, "unshaded"))
        fitting = [each for each in every_shading(4, 4) if not (each ^ board) & known]
        for technique in (t for t in techniques_for(view) if t.family == "water"):
            for step in technique.steps(state):
                fired.add(technique.name)
                barred, forced = (view.board(step.conclusions, o) for o in ("shaded", "unshaded"))
                assert not any(each & barred or forced & ~each for each in fitting)
        assert unproved(state, OWN, 2) == []
    assert fired >= set(OWN)


def test_three_cells_of_a_chequer_settle_the_fourth():
    data = {"size": 5, "rules": "yin-yang"}
    assert found("no-chequer", position("r2c2=shaded r3c3=shaded r2c3=unshaded", **data)) == {"r3c2=shaded"}
    assert found("no-chequer", position("r2c2=shaded r2c3=shaded r3c3=unshaded", **data)) == set()


def test_the_border_fills_between_two_cells_away_from_the_other_shade():
    data, ends = {"size": 5, "rules": "yin-yang"}, "r1c4=shaded r2c5=shaded"
    assert found("border-runs", position(f"{ends} r5c1=unshaded", **data)) == {"r1c5=shaded"}
    assert found("border-runs", position(f"{ends} r3c3=unshaded", **data)) == set()
