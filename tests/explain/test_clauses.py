"""A clause names its clue and carries the numbers that prove it, or else there is no clause."""

import pytest

from tests.deductions.rulesets.assassins.positions import caged
from tests.deductions.rulesets.nurikabe.grids import pictured
from tests.deductions.rulesets.xv_nurikabe.marks.cases import MARKS, grid
from tests.support import position, steps
from whydoku.explain.guide.clauses import clause, findings, together
from whydoku.explain.guide.working import arithmetic


def cage(cells, total):
    return {"cages": [{"cells": cells, "total": total}]}


def working(state, facts):
    return arithmetic(state, state.view.setup.clues[0], state.view.read(facts.split()))


@pytest.mark.parametrize(
    ("know", "clues", "facts", "numbers"),
    [
        ("r1c1=3 r1c2=5", cage("r1c1-r1c3", 17), "r1c3=9", "3+5+9"),
        ("", cage("r1c1-r1c3", 22), "r1c1!=4", "the rest at most 8+9=17"),
        ("", cage("r1c1-r1c3", 8), "r1c1!=6 r1c2!=7", "at least 1+2+3=6"),
        ("", cage("r1c1-r1c3", 22), "r1c9!=9", "5+8+9 or 6+7+9, always with 9"),
        ("r1c1=5|6 r1c2!=8", cage("r1c1-r1c3", 22), "r1c3!=5,6", "the rest at most 6+9=15"),
        ("r1c1=5|9 r1c2=5|6|8", cage("r1c1-r1c3", 22), "r1c3!=6", "5+8+9, 9+5+8, 9+6+7 or 9+8+5 in order"),
        (
            "",
            {"arrows": ["r1c1 r1c2 r1c3 r1c4"]},
            "r1c1!=5 r1c2!=7",
            "r1c1 at most 9 against at least 1+2+3=6",
        ),
        ("r1c1=1|2", {"renbans": ["r1c1 r1c2 r1c3"]}, "r1c2!=5", "{123} or {234}"),
    ],
)
def test_a_clue_is_worked_by_its_sets_its_bounds_or_its_fillings(know, clues, facts, numbers):
    assert working(position(know, **clues), facts) == numbers


@pytest.mark.parametrize("facts", ["r1c1!=5", "r1c9!=8", "r2c9!=9"])
def test_numbers_that_do_not_prove_a_conclusion_are_not_offered(facts):
    assert working(position(**cage("r1c1-r1c3", 22)), facts) is None


def test_a_clause_names_its_clue_by_its_place():
    state = position(**cage("r1c1-r1c3", 22))
    taken = steps("required-digit", state)[:1]
    assert clause(state, taken).startswith("by the 22 cage at r1c1 (5+8+9 or 6+7+9, always with 9), ")
    assert clause(state, taken, state.view.setup.clues[0]).startswith("by that 22 cage (")


def test_a_clause_on_a_line_gives_the_marks_that_it_reads():
    state = position("r1c1=3", whispers=["r1c1 r1c2 r1c3"])
    assert clause(state, steps("whisper", state)[:1]).startswith(
        "by the whisper at r1c1 (r1c1 is 3), r1c2 is 8"
    )


def test_a_clause_that_reads_no_marks_gives_the_numbers_of_its_clue():
    state = position(quadruples=[{"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 3, 4, 8]}])
    words = clause(state, steps("quadruple", state)[:1])
    assert words.startswith("by the quadruple at r1c1 (it must hold 1, 3, 4 and 8), r1c1, ")


def test_a_step_whose_working_is_long_has_no_clause():
    state = position(sandwiches=[{"at": "left r5", "total": 33}])
    assert clause(state, steps("sandwich-crusts", state)[:1]) is None


def test_digits_locked_in_one_place_share_a_clause():
    state = position(" ".join(f"r{row}c{column}!=1,2" for row in (2, 3) for column in (1, 2, 3)))
    words = clause(state, steps("locked-candidates", state))
    assert words == "box 1 has its 1 and 2 in row 1, clearing the rest of row 1"


def test_plurals_are_spelt_properly():
    state = position(sandwiches=[{"at": "left r5", "total": 33}, {"at": "left r6", "total": 3}])
    assert together(state.view.setup.clues) == "the sandwiches"


def test_a_cage_whose_cells_live_does_not_seem_to_include_its_target():
    state = caged("r6c5 r7c5 = 11")
    facts = state.view.read(["r7c5=3", "r8c3=dead", "r6c5=alive", "r7c5=alive"])
    words = findings(state, facts, state.view.setup.clues[0].cells)
    assert words == "both its cells live, and r7c5 is 3 and r8c3 is dead"


def test_a_cell_that_gets_a_digit_and_lives_is_named_once():
    state = caged("r6c5 r7c5 = 11")
    assert findings(state, state.view.read(["r1c1=9", "r2c2=4", "r2c2=alive"])).count("r2c2") == 1


def test_a_cell_out_of_reach_keeps_its_count_in_a_clause():
    state = pictured("2... .... .... ....")
    assert "(unreachable: the 2 at r1c1 would need at least 3 cells)" in clause(
        state, steps("unreachable", state)[:1]
    )


def test_a_clause_keeps_the_other_rule_that_its_step_needs():
    state = grid("r1c1=7 r2c1=3|6", MARKS, v=["r1c1 r2c1"])
    assert "7+3 would need an X)" in clause(state, steps("v-inequality", state))


def test_a_clause_says_that_a_cage_cannot_hit_its_own_cell():
    state = caged("r3c5 r3c6 = 9", know="r3c5=alive r3c6=alive r3c6=3|6")
    assert "it cannot hit r3c6, which lives)" in clause(state, steps("living-target", state))
