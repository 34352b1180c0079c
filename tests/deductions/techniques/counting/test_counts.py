import sys

import pytest

from tests.proof import assert_proved, unneeded
from tests.support import false_conclusions, found, position, samples, scrambled, steps, texts
from whydoku.deductions.engine.course import steps_from
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import choose, techniques_for
from whydoku.deductions.support.hidden_houses import hidden_houses
from whydoku.deductions.techniques.counting.proposals import solver
from whydoku.grid import clock

ARROWS = {"size": 6, "arrows": ["r2c1 r1c1 r1c2", "r2c4 r1c4 r1c5"]}
CORNERS = [f"r{row}c{column}" for row in (1, 2, 8, 9) for column in (1, 2, 8, 9)]
HOOK = "r1c1 r1c2 r1c3 r1c4 r2c1 r3c1"


def marked(know="", **data):
    """A position once each clue has been worked by itself."""
    state = position(know, **data)
    alone = choose(only=["arrow-sum", "whisper"])
    return [state, *(after for _, after in steps_from(state, alone))][-1]


def only(name, state):
    step = steps(name, state)[0]
    assert_proved(step)
    return step, reason_for(step)


def test_a_row_of_arrows_is_counted_with_its_arithmetic():
    step, reason = only("counting-sums", marked(**ARROWS))
    assert "r1c3 + r1c6 + r2c1 + r2c4 = 21" in reason.text
    assert "11+11-21 = 1 to spare" in reason.text
    assert {"r1c3!=3", "r1c6!=1", "r2c1!=3"} <= set(step.state.view.write(step.conclusions))
    assert [each.role for each in reason.highlights] == ["base", "cover"]
    assert unneeded(step) == []


def test_a_short_equation_goes_on_as_a_sum():
    state = marked(**ARROWS)
    steps("counting-sums", state)
    step, reason = only("found-equation", state.after(state.view.read(["r1c3=4"])))
    assert "r1c6 + r2c1 + r2c4 = 17" in reason.text
    assert "r2c4=5" in state.view.write(step.conclusions)


def test_one_such_arrow_leaves_the_rest_of_the_row_alone():
    state = marked(size=6, arrows=ARROWS["arrows"][:1])
    assert not any(fact.startswith("r1c6") for fact in found("counting-sums", state))


def test_clues_that_need_every_low_digit_leave_none_for_the_rest_of_the_house():
    step, reason = only(
        "counting-digits", marked(arrows=["r2c1 r1c1 r1c2 r1c3"], whispers=["r1c5 r1c6 r1c7"])
    )
    assert reason.text.startswith("Count the low digits (1 to 3): 3 in row 1.")
    assert {"r1c4!=1", "r1c8!=2", "r1c9!=3"} <= set(step.state.view.write(step.conclusions))


def test_a_shorter_whisper_can_do_without_a_low_digit():
    state = marked(arrows=["r2c1 r1c1 r1c2 r1c3"], whispers=["r1c5 r1c6"])
    assert "r1c9!=3" not in found("counting-digits", state)


def test_phistomefels_ring_is_told_once_for_every_digit():
    state = position(" ".join(f"{cell}!=1,2" for cell in CORNERS), odd="r5c5")
    step, reason = only("set-equivalence", state)
    assert "hold the same digits" in reason.text
    assert {"r3c3!=1", "r7c5!=2"} <= set(state.view.write(step.conclusions))
    assert [len(each.cells) for each in reason.highlights] == [16, 16]


def test_one_corner_with_room_spoils_the_ring():
    state = position(" ".join(f"{cell}!=1,2" for cell in CORNERS[1:]), odd="r5c5")
    assert not found("set-equivalence", state)


def test_a_house_inside_a_row_and_a_column_leaves_a_hidden_one():
    state = position(
        "r1c5!=4,5,6 r1c6!=4,5,6 r4c1!=4,5,6", size=6, extra_regions=[HOOK], thermos=["r6c5 r6c6"]
    )
    assert "r1c1 r1c5 r1c6 r4c1 r5c1 r6c1" in {" ".join(map(str, h.cells)) for h in hidden_houses(state.view)}
    step, reason = only("counting-digits", state)
    assert reason.text.count("out of row 1 and column 1") == 1
    assert {"r1c1!=1", "r6c1!=3"} <= set(state.view.write(step.conclusions))


def test_digits_from_nought_have_their_own_limits():
    _, reason = only("counting-sums", marked(digits="0-8", arrows=[*ARROWS["arrows"], "r2c7 r1c7 r1c8"]))
    assert "8+7+6 = 21" in reason.text


def test_counts_hold_where_values_are_not_digits():
    puzzle = samples("assassins-6x6")[0]
    state = scrambled(puzzle, 1, 0.5, puzzle.setup.grid.whole)
    taken = steps("counting-sums", state)
    assert taken
    assert_proved(taken[0])
    assert false_conclusions(puzzle, state, ["counting-sums"]) == []


def test_a_count_is_kept_for_the_rest_of_the_solve(monkeypatch):
    state = marked(**ARROWS)
    first = found("counting-sums", state)
    monkeypatch.setattr(solver, "program", None)
    assert first
    assert found("counting-sums", state.after(state.view.read(["r6c6!=1"]))) == first


def test_a_fresh_start_finds_the_same_whatever_came_before():
    first = found("fine-count", marked(**ARROWS))
    found("fine-count", marked("r1c1!=1,2 r2c4!=6", **ARROWS))
    assert first
    assert found("fine-count", marked(**ARROWS)) == first


def test_without_the_solver_it_finds_nothing(monkeypatch):
    monkeypatch.setitem(sys.modules, "highspy", None)
    assert not found("counting-sums", marked(**ARROWS))


def test_a_search_that_runs_out_of_time_is_made_again():
    state = marked(**ARROWS)
    with pytest.raises(clock.OutOfTime), clock.limit(-1):
        steps("counting-sums", state)
    assert found("counting-sums", state)


def test_classic_sudoku_is_not_counted():
    assert "counting" not in {entry.family for entry in techniques_for(position().view)}


def test_a_cell_counted_twice_is_told_with_what_it_would_cost():
    state = position("r2c4!=1,2 r1c2!=9 r1c3!=9 r1c5!=9 r1c6!=9", arrows=["r2c4 r1c3 r1c2", "r2c4 r1c5 r1c6"])
    told = texts("counting-sums", state)
    assert any("That leaves 18-10 = 8 to spare. A 4 in r2c4 would cost 10." in text for text in told)


def test_a_line_with_several_equal_sums_says_which_are_traded():
    lines = ["r4c2 r4c3 r5c3 r6c4 r7c4", "r5c1 r6c1 r7c2"]
    said = " ".join(texts("counting-sums", position(region_sum_lines=lines)))
    assert "r5c1+r6c1" in said
    assert "r4c2+r4c3+r5c3" in said


def test_a_digit_that_part_of_a_hidden_house_must_hold_leaves_the_cells_that_see_its_places():
    know = "r1c5!=1,2 r4c1!=1,2 r1c6=5|6 r5c1=5|6"
    state = position(know, size=6, extra_regions=[HOOK], thermos=["r6c5 r6c6"])
    step, reason = only("counting-sums", state)
    assert "r1c6 and r5c1 must hold 5 and 6" in reason.text
    assert {"r5c6!=5", "r5c6!=6"} <= set(state.view.write(step.conclusions))
