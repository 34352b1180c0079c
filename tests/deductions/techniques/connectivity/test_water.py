import random

import pytest

from tests.support import found, position, steps, texts
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.techniques.connectivity.chart import Areas, chart, connected
from whydoku.deductions.techniques.connectivity.cuts import articulations, cuts
from whydoku.grid.geometry import grid_of


def shaded(*rows):
    """A position from rows of `#` water, `o` land and `.` open."""
    blank = "\n".join(" ".join("." * len(row)) for row in rows)
    names = {"#": "water", "o": "land"}
    know = [
        f"r{r}c{c}={names[sign]}"
        for r, row in enumerate(rows, 1)
        for c, sign in enumerate(row, 1)
        if sign in names
    ]
    return position(" ".join(know), rules=["nurikabe"], islands=blank)


@pytest.mark.parametrize(
    ("name", "rows", "facts", "near_miss"),
    [
        ("pool", "##. #.. ...", "r2c2=land", "..# #.# #.."),
        ("full-pool", "##. ##. ...", "contradiction", "..# #.# #.."),
        ("split-water", "#o. o.. ..#", "contradiction", "#o. o.. ..."),
        ("water-exit", "#o. ... ..#", "r2c1=water", "#o. ... ..."),
        ("landlocked", ".o. o.. ..#", "r1c1=land", ".o. o.. ..."),
        ("diagonal-chain", "#.o. .... o... ...#", "r2c2=water", "#.o. .... o... ...."),
        ("diagonal-chain", "#.... ..o.. .o#o. ..... .....", "r4c3=water", "#.... ..o.. .o.o. ..... ....."),
        ("bottleneck", "#.o. .... o... ...#", "r2c2=water", "#.o. .... o... ...."),
    ],
)
def test_fires_on_its_pattern_and_not_on_a_near_miss(name, rows, facts, near_miss):
    assert found(name, shaded(*rows.split())) == set(facts.split())
    assert not found(name, shaded(*near_miss.split()))


def test_a_chain_cites_only_its_own_links():
    state = shaded("#.o.o", ".....", "o....", "o..#o")
    (step,) = (step for step in steps("diagonal-chain", state) if "Land in r2c2" in reason_for(step).text)
    assert set(state.view.write(reason_for(step).premises)) == {
        *("r1c1=water", "r4c4=water", "r1c3=land", "r3c1=land")
    }
    assert "a wall from edge to edge" in reason_for(step).text


def test_a_chain_that_closes_on_itself_is_a_ring():
    assert "a ring" in texts("diagonal-chain", shaded("#....", "..o..", ".o#o.", ".....", "....."))[0]


def test_the_flood_fill_finds_the_cuts_that_networkx_does():
    rng, seen = random.Random(1), 0
    for _ in range(400):
        height, width = rng.randint(2, 7), rng.randint(2, 7)
        state = shaded(*("".join(rng.choices("#o.", (1, 2, 5), k=width)) for _ in range(height)))
        if not found("split-water", state):
            gaps = {gap for gap, *_ in articulations(state, *connected(state.view))}
            assert {gap for gap, *_ in cuts(state, *connected(state.view))} == gaps, chart(state)
            seen += len(gaps)
    assert seen > 100


def test_areas_do_not_depend_on_the_board_before():
    grid, rng = grid_of(6, 7), random.Random(2)
    areas, board = Areas(grid.grow), 0
    for _ in range(200):
        board ^= 1 << rng.randrange(42)
        assert areas(board) == sorted((area, grid.grow(area) ^ area) for area in grid.areas(board))


def test_a_bottleneck_names_the_far_water_if_the_near_side_has_other_water_to_reach():
    rows = ["#.#o.", "...o.", "oo.oo", "oo...", "oo#.#"]
    said = texts("bottleneck", shaded(*rows))
    assert said
    assert all("can reach the water in r" in text for text in said)
