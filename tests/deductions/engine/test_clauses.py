from tests.proof import assert_proved
from tests.support import found, position, steps, texts
from whydoku.deductions.engine.trials.clauses import clause
from whydoku.deductions.engine.trials.lookahead import Line
from whydoku.deductions.support.tables import tables

NEGATORS = {"size": 6, "rules": ["sudoku", "negators"]}
ZIPPER = {"size": 6, "zippers": ["r1c1 r1c2 r1c3 r2c3 r2c2"]}


def test_a_case_uses_a_rules_own_point_and_shows_the_sum_that_fails():
    state = position(arrows=["r1c1 r1c2 r2c2"], **NEGATORS)
    assert texts("short-split", state) == [
        "If r1c1 is negated, then box 1 has only one negator, so r1c2 and r2c2 are positive; on the arrow "
        "from r1c1, r1c2+r2c2 is at least 2 and r1c1 at most -1. So r1c1 is positive."
    ]
    assert_proved(steps("short-split", state)[0])


def test_a_circle_may_be_negated_if_its_arrow_can_be_too():
    assert not found("short-split", position(arrows=["r2c3 r3c4 r4c5"], **NEGATORS))


def test_a_case_says_which_of_a_lines_sums_it_uses():
    (text,) = texts("short-split", position("r1c3!=1 r1c3!=2", **ZIPPER))
    assert "so r1c3, r1c2 and r2c3 are {123}" in text
    assert "r1c3=r1c1+r2c2 on the zipper at r1c3 could only have r1c3, r1c1 and r2c2 as 4-2-2, with a" in text


def said(state, supposed, facts):
    """The clause in which a puzzle's one clue gives some facts, once others are supposed."""
    after, facts = state.after(state.view.read(supposed.split())), state.view.read(facts.split())
    return clause(after, facts, Line(tables(state)[0], facts)).text


def test_a_clue_that_fails_names_only_the_cells_to_blame():
    state = position(thermos=["r1c1 r1c2 r1c3 r1c4"])
    assert said(state, "r1c1=5 r1c3=6", "contradiction").endswith("cannot have 5 in r1c1 and 6 in r1c3")


def test_a_clue_says_where_it_needs_a_digit_that_it_takes_from_outside():
    state = position(cages=[{"cells": "r1c1 r1c2 r1c3 r1c4", "total": 13}])
    assert said(state, "", "r1c9!=1").endswith("takes {1237}, {1246} or {1345}, so r1c9 is not 1")
    assert "with a 1 in r1c1, r1c2 or r1c3, so r2c1 is not 1" in said(state, "r1c4!=1", "r2c1!=1")


def test_a_clue_that_fails_for_want_of_one_digit_says_so():
    state = position(renbans=["r1c1 r1c2 r1c3 r1c4 r1c5 r1c6"])
    assert said(state, "r1c9=4", "contradiction").endswith("always has a 4, and now has no place for one")


def test_a_split_states_once_a_rule_that_no_mark_shows():
    know = "r1c1=3|7 r1c2=2|4|5 r1c3=5|6|8"
    undrawn = texts("short-split", position(know, rules=["sudoku", "non-consecutive"]))
    assert {text.count("its sides are not consecutive") for text in undrawn} == {1}
    assert texts("short-split", position(know, white_dots=["r1c1 r1c2"]))[0].startswith("If r1c1 is 7")
