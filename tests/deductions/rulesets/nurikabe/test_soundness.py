import random
from itertools import combinations

import pytest

from tests.deductions.rulesets.nurikabe.grids import pictured, random_puzzle
from tests.proof import assert_proved, unproved
from tests.support import false_conclusions, scrambled
from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.registry import Choice, techniques_for
from whydoku.deductions.rulesets.nurikabe.growth import detours, reach, reaches, shapes
from whydoku.deductions.rulesets.nurikabe.island_map import plots
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits, mask_of
from whydoku.grid.solution import broken_in


@pytest.mark.parametrize("seed", range(24))
def test_steps_from_a_true_position_are_true_and_proved(seed):
    puzzle = random_puzzle(seed, 5, 6, unknown=0.25 * (seed % 2))
    state = scrambled(puzzle, seed, seed % 3 / 4)
    assert false_conclusions(puzzle, state) == []
    assert unproved(state, most=2) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_walkthrough_is_proved(seed):
    course = Course(random_puzzle(seed, 7, 7), Choice(without=frozenset({"cases"}))).run()
    assert course.steps
    for step in course.steps:
        assert_proved(step)


def test_the_quick_techniques_object_to_just_the_full_grids_that_break_a_rule():
    start, kept = pictured("2.. ... .?."), 0
    view = start.view
    checks = [entry for entry in techniques_for(view) if entry.quick == 1]
    for land in (board for board in range(512) if board & 129 == 129):
        state = start.after(view.are(land, "land") | view.are(511 ^ land, "water"))
        objects = any(step.conclusions == CONTRADICTION for entry in checks for step in entry.steps(state))
        assert objects == bool(broken_in(view, state.answer()))
        kept += not objects
    assert kept


def _small_plots():
    for seed in range(60):
        for plot in plots(scrambled(random_puzzle(seed, 4, 5), seed, 0.35)).values():
            if plot.need <= 4:
                yield plot


def _by_brute_force(plot):
    grid = plot.grid
    tried = (plot.body | mask_of(cells) for cells in combinations(bits(plot.room), plot.need))
    return [s for s in tried if grid.flood(plot.body, s) == s and not grid.grow(s) & plot.stray & ~s]


def test_shapes_agree_with_brute_force_and_stay_within_reach():
    rng, seen = random.Random(0), 0
    for plot in _small_plots():
        expected = _by_brute_force(plot)
        assert sorted(shapes(plot)) == sorted(expected)
        target = 1 << rng.choice(list(bits(reach(plot) & ~plot.stray or reach(plot))))
        assert sorted(shapes(plot, (target,))) == sorted(shape for shape in expected if shape & target)
        for shape in expected:
            seen += 1
            assert not shape & ~(plot.body | reach(plot))
            assert not shape & target or not shape & ~(plot.body | detours(plot, target))
    assert seen > 100


def test_looking_back_from_a_cell_agrees_with_reaching_out_to_it():
    for plot in list(_small_plots())[:40]:
        large = plot._replace(need=11)
        assert mask_of(cell for cell in plot.grid.cells if reaches(large, 1 << cell)) == reach(large)
