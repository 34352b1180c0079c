"""Each technique on its bare pattern, and on every near miss of it."""

import pytest

from tests.deductions.techniques.classic.patterns import drawn
from tests.proof import assert_proved
from tests.support import found, position, steps
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import all_techniques, named
from whydoku.grid.geometry import bits
from whydoku.grid.state import State

PATTERNS = [
    ("locked-candidates", "5 in box 1: r1c1 r1c2", "r1c9!=5"),
    ("locked-candidates", "5 in row 1: r1c1 r1c2", "r3c3!=5"),
    ("naked-pair", "r1c1: 1 2; r1c5: 1 2", "r1c9!=2"),
    ("naked-triple", "r1c1: 1 2; r1c5: 2 3; r1c7: 1 3", "r1c9!=3"),
    ("naked-quad", "r1c1: 1 2; r1c2: 2 3; r1c5: 3 4; r1c7: 1 4", "r1c9!=3"),
    ("hidden-pair", "1 in row 1: r1c1 r1c5; 2 in row 1: r1c1 r1c5", "r1c5!=9"),
    ("hidden-triple", "1 in row 1: r1c1 r1c5; 2 in row 1: r1c5 r1c7; 3 in row 1: r1c1 r1c7", "r1c5!=9"),
    (
        "hidden-quad",
        "1 in row 1: r1c1 r1c5; 2 in row 1: r1c5 r1c7; 3 in row 1: r1c2 r1c7; 4 in row 1: r1c1 r1c2",
        "r1c5!=9",
    ),
    ("x-wing", "5 in row 1: r1c1 r1c5; 5 in row 4: r4c1 r4c5", "r9c5!=5"),
    ("x-wing", "5 in column 1: r1c1 r5c1; 5 in column 4: r1c4 r5c4", "r5c9!=5"),
    ("swordfish", "5 in row 1: r1c1 r1c5; 5 in row 4: r4c5 r4c9; 5 in row 7: r7c1 r7c9", "r9c5!=5"),
    (
        "jellyfish",
        "5 in row 1: r1c1 r1c5; 5 in row 4: r4c5 r4c9; 5 in row 7: r7c2 r7c9; 5 in row 8: r8c1 r8c2",
        "r9c5!=5",
    ),
    ("finned-x-wing", "5 in row 1: r1c1 r1c5; 5 in row 4: r4c1 r4c5 r4c6", "r5c5!=5"),
    ("finned-x-wing", "5 in row 1: r1c1 r1c5; 5 in row 4: r4c1 r4c4 r4c6", "r5c5!=5"),
    (
        "finned-swordfish",
        "5 in row 1: r1c1 r1c5; 5 in row 4: r4c5 r4c6 r4c9; 5 in row 7: r7c1 r7c9",
        "r5c5!=5",
    ),
    (
        "finned-jellyfish",
        "5 in row 1: r1c1 r1c5; 5 in row 4: r4c5 r4c6 r4c9; 5 in row 7: r7c2 r7c9; 5 in row 8: r8c1 r8c2",
        "r5c5!=5",
    ),
    ("skyscraper", "5 in row 1: r1c1 r1c5; 5 in row 4: r4c1 r4c6", "r5c5!=5"),
    ("two-string-kite", "5 in row 1: r1c2 r1c7; 5 in column 1: r2c1 r8c1", "r8c7!=5"),
    ("grouped-kite", "5 in row 1: r1c2 r1c3 r1c7; 5 in column 1: r2c1 r8c1", "r8c7!=5"),
    ("turbot-fish", "5 in box 1: r1c2 r2c1; 5 in column 7: r1c7 r8c7", "r8c1!=5"),
    ("empty-rectangle", "5 in box 1: r1c2 r1c3 r2c1 r3c1; 5 in column 7: r1c7 r8c7", "r8c1!=5"),
    ("xy-wing", "r1c1: 1 2; r1c5: 1 3; r5c1: 2 3", "r5c5!=3"),
    ("xyz-wing", "r1c1: 1 2 3; r1c5: 1 3; r2c2: 2 3", "r1c3!=3"),
    ("wxyz-wing", "r1c1: 1 2 3; r1c5: 2 3; r1c7: 2 3 4; r2c2: 1 4", "r1c3!=4"),
    ("w-wing", "r1c1: 1 2; r5c5: 1 2; 1 in column 9: r1c9 r5c9", "r1c5!=2"),
    ("remote-pair", "r1c1: 1 2; r1c5: 1 2; r5c5: 1 2; r6c4: 1 2", "r6c1!=2"),
    ("simple-colouring", "5 in row 1: r1c1 r1c5; 5 in column 5: r1c5 r5c5; 5 in box 5: r5c5 r6c4", "r6c1!=5"),
    ("x-chain", "5 in row 1: r1c1 r1c5; 5 in row 4: r4c5 r4c9; 5 in row 7: r7c9 r7c2", "r2c2!=5"),
    (
        "grouped-x-chain",
        "5 in row 1: r1c1 r1c5; 5 in box 5: r4c5 r5c5 r6c6; 5 in row 8: r8c6 r8c2",
        "r2c2!=5",
    ),
    ("xy-chain", "r1c1: 1 2; r1c5: 2 3; r5c5: 3 4; r5c9: 4 1", "r1c9!=1"),
    ("alternating-chain", "r1c1: 1 2; 2 in column 5: r1c5 r5c5; 1 in row 5: r5c5 r5c9", "r1c9!=1"),
    ("grouped-chain", "r1c1: 1 2; 2 in box 2: r1c4 r1c5 r2c6; r5c6: 2 1", "r5c1!=1"),
    ("als-xz", "r1c1: 1 2; r1c2: 2 3; r5c1: 1 4; r6c2: 3 4", "r4c2!=3"),
    ("als-chain", "r1c1: 1 2; r1c5: 2 3 4; r5c5: 3 5; r6c5: 3 4; r5c9: 5 1", "r1c9!=1"),
    ("sue-de-coq", "r1c1: 1 2 3 4; r1c2: 1 2 3 4; r1c7: 1 2; r2c3: 3 4", "r1c9!=1"),
    ("death-blossom", "r5c5: 1 2 3; r5c1: 1 9; r1c5: 2 9; r4c4: 3 8; r4c1: 8 9", "r1c1!=9"),
    ("forcing-chain", "r5c5: 1 2 3; r5c1: 1 9; r1c5: 2 9; r4c4: 3 8; r4c1: 8 9", "r1c1!=9"),
    ("forcing-chain", "7 in row 5: r5c2 r5c5 r5c9; r2c2: 7 9; r1c5: 7 9; r1c9: 7 9", "r1c1!=9"),
    ("unique-rectangle", "r1c1: 1 2; r1c2: 1 2; r4c1: 1 2", "r4c2!=1"),
    ("unique-rectangle", "r1c1: 1 2; r1c2: 1 2; r4c1: 1 2 3; r4c2: 1 2 3", "r4c9!=3"),
    ("unique-rectangle", "r1c1: 1 2; r1c2: 1 2; r4c1: 1 2 3; r4c2: 1 2 4; r4c5: 3 4", "r4c9!=3"),
    ("unique-rectangle", "r1c1: 1 2; r1c2: 1 2; 1 in row 4: r4c1 r4c2", "r4c1!=2"),
    ("hidden-rectangle", "r1c1: 1 2; 1 in row 4: r4c1 r4c2; 1 in column 2: r1c2 r4c2", "r4c2!=2"),
    ("unique-loop", "r1c1: 1 2; r1c2: 1 2; r4c2: 1 2; r4c3: 1 2; r7c3: 1 2", "r7c1!=1"),
]
each_pattern = pytest.mark.parametrize(("name", "pattern", "fact"), PATTERNS, ids=[p[0] for p in PATTERNS])


def step_to(fact, name, state):
    wanted = state.view.read([fact])
    return next((step for step in named(name).steps(state) if step.conclusions & wanted), None)


@each_pattern
def test_a_pattern_gives_its_elimination_with_a_short_proof(name, pattern, fact):
    step = step_to(fact, name, drawn(pattern))
    assert step
    assert len(reason_for(step).text.split()) <= 70
    if not step.technique.unique:
        assert_proved(step)
        assert_proved(step.narrowed(step.state.view.read([fact])))


@each_pattern
def test_one_more_pencil_mark_spoils_a_pattern(name, pattern, fact):
    state = drawn(pattern)
    step = step_to(fact, name, state).narrowed(state.view.read([fact]))
    *_, spoiler = bits(reason_for(step).premises)
    assert not step_to(fact, name, State(state.view, state.known ^ 1 << spoiler))


def test_every_classic_technique_has_a_pattern_here():
    classic = {entry.name for entry in all_techniques() if entry.family == "classic"}
    assert classic - {name for name, _, _ in PATTERNS} == {"bug"}


def test_nothing_is_found_on_an_empty_grid():
    assert not any(steps(entry.name, position()) for entry in all_techniques() if entry.family == "classic")


def test_an_x_chain_keeps_to_one_digit():
    state = drawn("2 in row 1: r1c1 r1c5; 3 in column 5: r1c5 r5c5; 2 in row 5: r5c5 r5c9")
    assert "r1c9!=2" not in found("x-chain", state)
    assert not found("x-chain", drawn("2 in row 1: r1c1 r1c5; 3 in row 1: r1c1 r1c5"))


def test_a_loop_strikes_at_every_joint():
    state = drawn("r1c1: 1 2; r1c5: 2 3; r5c5: 3 4; r5c1: 4 1")
    step = steps("xy-chain", state)[0]
    assert {"r1c9!=2", "r9c5!=3", "r5c9!=4", "r9c1!=1"} <= set(state.view.write(step.conclusions))
    assert_proved(step)


def test_a_colour_that_sees_itself_is_false():
    state = drawn(
        "5 in row 1: r1c1 r1c5; 5 in column 5: r1c5 r5c5; 5 in box 5: r5c5 r6c4; 5 in row 6: r6c4 r6c1"
    )
    step = step_to("r5c5!=5", "simple-colouring", state)
    assert state.view.write(step.conclusions) == ["r1c1!=5", "r5c5!=5", "r6c1!=5"]
    assert_proved(step)


def test_sets_that_compete_for_two_digits_are_both_locked():
    step = step_to("r1c9!=3", "als-xz", drawn("r1c1: 1 3; r1c5: 2 3; r5c1: 1 4; r5c5: 2 4"))
    assert "r5c9!=4" in step.state.view.write(step.conclusions)
    assert_proved(step)


def test_a_long_chain_is_told_as_a_split_with_a_line_a_link():
    state = drawn(
        "1 in row 1: r1c1 r1c4; 2 in column 4: r1c4 r4c4; 3 in row 4: r4c4 r4c7; 4 in column 7: r4c7 r7c7;"
        "5 in row 7: r7c7 r7c5; 1 in column 5: r7c5 r9c5"
    )
    step = step_to("r9c1!=1", "alternating-chain", state)
    reason = reason_for(step)
    assert [len(reason_for(case).substeps) for case in reason.substeps] == [3, 3]
    assert [link.strong for link in reason.links] == [True, False] * 5 + [True]
    assert_proved(step)


def test_a_wing_sees_through_a_cage():
    pattern = "r3c3: 1 2; r3c4: 1 3; r4c3: 2 3"
    cages = [{"cells": "r4c3 r5c3 r5c4"}]
    assert "r5c4!=3" not in found("xy-wing", drawn(pattern))
    step = step_to("r5c4!=3", "xy-wing", drawn(pattern, cages=cages))
    assert "cage r4c3 r5c3 r5c4" in [clue.name for clue in reason_for(step).clues]
    assert_proved(step)


def test_cells_a_kings_move_apart_are_said_to_be_so():
    state = drawn("5 in row 3: r3c3 r3c8; 5 in column 4: r4c4 r8c4", rules=["sudoku", "anti-king"])
    said = " ".join(reason_for(step).text for step in named("two-string-kite").steps(state))
    assert "r3c3 and r4c4 are a king's move apart" in said
