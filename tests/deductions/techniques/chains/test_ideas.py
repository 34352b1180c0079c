"""The general ideas: clues together, short splits, colouring by classes and letters."""

from tests.proof import assert_proved
from tests.support import false_conclusions, found, position, samples, scrambled, steps, texts
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import Choice
from whydoku.deductions.engine.trials.lookahead import lookahead_of
from whydoku.grid.facts import CONTRADICTION

IDEAS = ["shared-cells", "clues-together", "short-split", "class-colouring", "letter-chase", "whole-clue"]


def cages(*some):
    return {"cages": [{"cells": cells, "total": total} for cells, total in some]}


def test_two_cages_in_a_row_are_tabled_together():
    state = position(**cages(("r1c1 r1c2", 5), ("r1c4 r1c5", 6)))
    assert "r1c9!=1" in found("clues-together", state)
    assert not found("clues-together", position(**cages(("r1c1 r1c2", 5), ("r2c4 r2c5", 6))))


def test_a_table_of_ways_is_in_the_words():
    (text,) = texts("clues-together", position(**cages(("r1c1 r1c2", 5), ("r1c4 r1c5", 6))))
    assert "The 5 cage at r1c1 can be {14} or {23}, and the 6 cage at r1c4 {15} or {24}." in text
    assert "{14} leaves nothing for the 6 cage at r1c4; {23} leaves {15}." in text


def test_a_split_follows_each_case_through_a_clue():
    # r1c1 is 1 or 2. Either the V or the dot then puts a 4 in box 1.
    clues = {"v": ["r1c1 r1c2"], "black_dots": ["r1c1 r2c1"]}
    no_twos = " ".join(f"{cell}!=2" for cell in ["r1c3", "r2c2", "r2c3", "r3c1", "r3c2", "r3c3"])
    state = position(f"r1c1=1|2 r1c2=3|4 r2c1=2|4 {no_twos} r4c1!=2 r5c1!=2 r6c1!=2", **clues)
    assert "r3c3!=4" in found("short-split", state)
    assert "r3c3!=4" not in found("short-split", position(f"r1c1=1|2 r1c2=3|4 r2c1=1|2|4 {no_twos}", **clues))


def test_a_split_is_short_and_has_no_substeps():
    state = position("r1c1=1|2 r1c2=3|4 r2c1=2|4", v=["r1c1 r1c2"], black_dots=["r1c1 r2c1"])
    for step in steps("short-split", state):
        assert not reason_for(step).substeps
        assert len(reason_for(step).text.split()) < 150


def test_a_whisper_is_coloured_and_a_box_has_too_few_high_digits():
    line = {"whispers": ["r1c1 r1c2 r1c3 r2c3 r3c3"]}
    no_fives = " ".join(f"{cell}!=5" for cell in line["whispers"][0].split())
    state = position(f"{no_fives} r2c1=6|7|8|9 r3c1=6|7|8|9", **line)
    assert {"r1c1!=9", "r1c2!=1"} <= found("class-colouring", state)
    assert "low (1-4) or high (6-9)" in texts("class-colouring", state)[0]
    assert "r1c1!=9" not in found("class-colouring", position(f"{no_fives} r2c1=6|7|8|9", **line))


def test_a_letter_is_chased_through_a_knights_moves():
    # r1c3 sees all of box 2 but r2c6, r3c5 and r3c6 and the cells that are too high.
    know = "r1c3=1|2|3 r2c4!=1,2,3 r2c6!=1,2,3 r3c5!=1,2,3"
    rules = {"rules": ["sudoku", "anti-knight"]}
    assert "r3c6!=9" in found("letter-chase", position(know, **rules))
    assert texts("letter-chase", position(know, **rules))[0].endswith("This uses the anti-knight rule.")
    assert "r3c6!=9" not in found("letter-chase", position(know.replace("r3c5!=1,2,3", ""), **rules))


def test_a_whole_clue_shows_what_repeats_forbid():
    cage = {"rellik_cages": [{"cells": "r1c1 r1c2", "total": 4}]}
    assert "r1c2=2" in found("whole-clue", position("r1c1=1|3 r1c2=1|2|3|4", **cage))
    assert "r1c2=2" not in found("whole-clue", position("r1c1=1|2|3 r1c2=1|2|3", **cage))


def refuting(know, supposed):
    state = position(know, v=["r9c8 r9c9"])
    path = lookahead_of(state).suppose(state.view.read([supposed]))
    assert path.after() == CONTRADICTION
    return path, path.refutation().lines


def test_four_lines_to_a_contradiction_are_a_glance_only_as_a_plain_chain():
    others = " ".join(f"r{row}c8!=5" for row in (1, 2, 3, 4, 7, 8, 9))
    path, lines = refuting(f"r1c1=1|2 r1c4=1|3 r4c4=3|4 r4c7=4|5 {others}", "r1c1=1")
    assert len(lines) == 4
    assert path.is_glance(lines)
    path, lines = refuting("r1c1=1|2 r1c4=1|3 r1c7=1|4 r1c9=1|5 r1c8=3|4|5", "r1c1=1")
    assert len(lines) == 4
    assert not path.is_glance(lines)


def test_clues_that_share_cells_must_agree_where_cells_may_count_double():
    cage = "r1c1 r1c2 r2c1 r2c2"
    plain = " ".join(f"{cell}!=doubled" for cell in [*cage.split(), "r1c3", "r1c4"])
    clues = {"arrows": ["r1c1 r1c2 r1c3 r1c4"], **cages((cage, 15)), "rules": ["sudoku", "doublers"]}
    seen = steps("shared-cells", position(plain, **clues))
    assert seen
    assert_proved(seen[0])
    assert "8-5-1-2, 8-5-2-1" in texts("shared-cells", position(plain, **clues))[0]


def test_with_layers_a_split_is_the_last_named_step_and_is_proved():
    puzzle = samples("contracts")[0]
    state = scrambled(puzzle, 1, 0.3)
    assert [each.name for each in Choice().ladder(state.view) if each.tier == "named"][-1] == "short-split"
    assert false_conclusions(puzzle, state, ["short-split"]) == []
    seen = steps("short-split", state)
    assert seen
    for step in seen:
        assert_proved(step)
