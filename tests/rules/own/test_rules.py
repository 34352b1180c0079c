"""Own rules as a setter meets them: forms, steps, mistakes, limits, fog, layers."""

import pickle
import re
from pathlib import Path

import pytest

import whydoku
from whydoku.grid import fog
from whydoku.grid.geometry import mask_of
from whydoku.grid.view import view_of

LINE = "r1c1 r1c2 r1c3 r1c4"
CHARGE = {"name": "charge", "options": ["plain", "negated"], "value": {"negated": "-digit"}}


def puzzle(holds, at=(LINE,), size=6, more=None, **keys):
    rule = {"name": "rule", "says": "So I say.", "holds": holds, **({} if "each" in keys else {"at": [*at]})}
    return whydoku.load({"size": size, "own_rules": [rule | keys], **(more or {})})


def forms(view):
    return [form for form in view.forms if form.clue.quote]


def sorts(*args, **keys):
    return sorted({type(form).__name__ for form in forms(view_of(puzzle(*args, **keys).setup))})


@pytest.mark.parametrize(
    ("holds", "expected"),
    [
        ("2 * cells[0] == sum(cells[1:])", ["Sum"]),
        ("8 <= sum(cells) <= 12", ["Sum"]),
        ("distinct(cells) and sum(cells) == 12", ["Distinct", "Sum"]),
        ("all(abs(a - b) >= 3 for a, b in pairs(cells))", ["Neighbours"]),
        ("all(c % 2 for c in cells)", ["Relation"]),
        ("count(c == 3 for c in cells[1:]) == cell", ["Count"]),
        ("cell.ray(1, 0)[cell - 1] == 2", ["Lookup", "Relation"]),
        ("cells[0] == cells[3]", ["Same"]),
        ("sum(cells) == 10 or prod(cells) == 60", ["Either"]),
        ("max(cells) == 2 * min(cells)", ["Weighed"]),
        ("prod(cells) % 7 == cells[cell % 3] // 2", ["Scan"]),
    ],
)
def test_each_shape_of_expression_gets_its_form(holds, expected):
    assert sorts(holds) == expected


@pytest.mark.parametrize(
    ("holds", "message"),
    [
        ("sum(cels) == 3", "column 5: unknown name 'cels'; did you mean 'cells'"),
        ("summ(cells) == 3", "column 1: unknown function 'summ'; did you mean 'sum'"),
        ("cell.colum == 3", "column 6: unknown part of a cell 'colum'; did you mean 'column'"),
        ("cell.charge == 'negatd'", "column 16: unknown option 'negatd'; did you mean 'negated'"),
        ("sum(cells) = 3", "column 12: write =="),
        ("sum(cells == 3", "column 4: this '\\(' is never closed"),
        ("cell >\n  cells / 2", "line 2, column 3: '/' gives fractions"),
        ("cells + 1 == 3", "column 1: expected a number, not a list"),
        ("sum(cells)", "gives a number, not true or false"),
        ("__import__('os')", "unknown function"),
        ("cell.__class__", "unknown part of a cell"),
        ("(lambda: 1)()", "only functions can be called"),
        ("9 ** 9 ** 9 > 0", "no powers"),
        ("sum(range(1000000000)) > 0", "range is too long"),
        ("all(a + b + c for a in range(999) for b in range(999) for c in range(999))", "too much work"),
        ("prod(range(1, 99)) > 0", "too large"),
        ("-" * 60 + "cell", "nested too deeply"),
        ("cell == 1 or " * 200 + "1", "at most 2,000 characters"),
        ("", "no meaning yet"),
    ],
)
def test_a_mistake_gets_its_place_and_its_cause(holds, message):
    with pytest.raises(whydoku.PuzzleError, match=f"own_rules: entry 1 \\('rule'\\): .*{message}"):
        puzzle(holds, more={"layers": [CHARGE]})


def test_a_place_with_too_many_fillings_is_refused():
    with pytest.raises(whydoku.PuzzleError, match="too many fillings"):
        puzzle(
            "sum(a * b * c for a, b, c in zip(cells, cells[30:], cells[::-1])) % 97 == 1", size=9, each="grid"
        )


def test_a_rule_belongs_to_its_puzzle_and_travels_with_it():
    low, high = (puzzle(holds, ["r1c1"], size=4) for holds in ("cell < 2", "cell > 3"))
    for each, expected in ((low, "r1c1=1"), (pickle.loads(pickle.dumps(high)), "r1c1=4")):
        steps = whydoku.solve(each, only=["first-consequences", "naked-single"]).steps
        assert expected in [fact for step in steps for fact in step.conclusions]


def test_steps_quote_the_rule_and_are_proved():
    walkthrough = whydoku.solve("peaks")
    assert (walkthrough.status, whydoku.audit("peaks", walkthrough).status) == ("solved", "proved")
    first = next(step for step in walkthrough.steps if step.technique == "first-consequences")
    assert first.text.startswith("“The ") and not first.premises
    assert any("r2c2 + r2c4" in step.text for step in walkthrough.steps)


def test_first_consequences_are_told_once_for_all_places_and_not_if_there_are_none():
    def told(holds):
        found = puzzle(holds, ["r1c1 r1c2 r1c3", "r4c1 r4c2 r4c3"])
        return [step.conclusions for step in whydoku.solve(found, only=["first-consequences"]).steps]

    (only,) = told("cells[1] == cells[0] + cells[2]")
    assert {"r1c2!=2", "r4c2!=2", "r4c1!=6"} <= set(only)
    assert not told("sum(cells) % 2 == 0")


def test_the_last_case_of_an_or_must_hold():
    def steps(*know):
        found = puzzle(
            "cells[0] + cells[1] == cells[2] or cells[0] * cells[1] == cells[2]", ["r1c1 r1c2 r1c3"], 9
        )
        walkthrough = whydoku.solve(found, only=["last-case"], know=know)
        return walkthrough.steps

    (step,) = steps("r1c3=7", "r1c1=2")
    assert "r1c2=5" in step.conclusions and "It cannot be that" in step.text
    assert not steps("r1c3=6", "r1c1=2")


def test_all_given_denies_the_rule_elsewhere_and_both_ways_if_marks_have_a_direction():
    def allowed(at, a, b):
        view = view_of(puzzle("cells[0] == 2 * cells[1]", at, all_given=True).setup)
        return all(f.test(a, b) for f in forms(view) if f.clue.name == "no-rule r6c5 r6c6")

    assert [allowed(["r1c1 r1c2"], *pair) for pair in ((4, 2), (2, 4), (3, 4))] == [False, True, True]
    assert [allowed(["r1c2 r1c1"], *pair) for pair in ((4, 2), (2, 4), (3, 4))] == [False, False, True]


def test_pairs_go_round_a_loop():
    view = view_of(puzzle("all(a != 2 * b for a, b in pairs(cells))", ["r1c3 r1c4 r2c4 r1c3"]).setup)
    assert len([form for form in forms(view) if len(form.terms) == 2]) == 3


def test_fog_shows_only_what_holds_of_any_stretch():
    def seen(holds, line):
        found = puzzle(holds, [line], draw="red line", more={"rules": ["sudoku", "fog"]})
        return fog.look(found, mask_of(found.setup.grid.rows[0][1:3]))

    apart, rising = "all(abs(a - b) >= 3 for a, b in pairs(cells))", "all(a < b for a, b in pairs(cells))"
    view = seen(f"{apart} and sum(cells) == 20", f"{LINE} r2c5")
    assert [(type(form).__name__, len(form.terms)) for form in forms(view)] == [("Neighbours", 4)]
    assert not forms(seen("all(c != cells[-1] for c in cells[:-1])", f"{LINE} r2c5"))
    assert seen(rising, f"{LINE} r2c5").setup == seen(rising, "r1c5 r1c4 r1c3 r1c2 r1c1").setup
    (form,) = forms(seen(rising, LINE))
    assert [
        form.holds(dict(zip(form.terms, row, strict=True)))
        for row in ((1, 2, 3, 4), (4, 3, 2, 1), (1, 3, 2, 4))
    ] == [True, True, False]


def test_a_layer_changes_values_and_has_its_picture():
    more = {
        "layers": [CHARGE],
        "givens": "1234\n3412\n2143\n432.",
        "given_layers": {"charge": "n???\n????\n????\n????"},
        "arrows": ["r2c4 r2c3 r3c4"],
    }
    found = puzzle("count(c.charge == 'negated' for c in cells) == 1", size=4, each="house", more=more)
    data = whydoku.solve(found).to_dict()
    assert data["status"] == "solved" and whydoku.audit(found, data).status == "proved"
    assert [row.split().index("negated") for row in data["layers"]["charge"].splitlines()] == [0, 2, 1, 3]


def test_a_setters_words_cannot_steer_a_terminal():
    found = puzzle("cell == 1", ["r1c1"], name="a\x1b[2Jb", says="c\x1b]0;d\x07\ne")
    assert all(step.text.isprintable() for step in whydoku.solve(found, only=["first-consequences"]).steps)
    assert found.setup.clues[0].quote == "c ]0;d e"


def test_each_recipe_in_the_manual_compiles():
    page = (Path(__file__).parents[3] / "docs" / "own-rules.md").read_text(encoding="utf-8")
    recipes = re.findall(
        r"(?m)^\| .* \| .* \| `(.*)` \|$", page.partition("## Recipes")[2].partition("## ")[0]
    )
    place = {"cells": "left r2", "n": 5}
    assert len(recipes) > 10
    assert all(forms(view_of(puzzle(holds, [place]).setup)) for holds in recipes[1:])
