import json
import re
from functools import cache
from pathlib import Path

import pytest

import whydoku
from tests.proof import assert_proved
from tests.support import DATA, position, steps
from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.premises import reason_for
from whydoku.explain.guide import guide_to
from whydoku.explain.guide.badges import badges
from whydoku.explain.guide.beats import single
from whydoku.explain.guide.clauses import is_confinement
from whydoku.explain.guide.detours import without_detours
from whydoku.explain.guide.endings import sentence
from whydoku.explain.guide.refreshing import refreshed
from whydoku.explain.guide.teller import Teller
from whydoku.explain.guide.weights import is_single
from whydoku.explain.outline import document_of
from whydoku.explain.titles import name_of, title_of
from whydoku.explain.walkthrough import replay
from whydoku.formats.building import build
from whydoku.grid import fog

EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
WING = "900040000000600031020000090000700020002935600070002000060000073510009000000080009"
COLLECTIONS = ["assassins-6x6", "contracts", "xv-nurikabe"]


@cache
def solved(collection):
    return whydoku.solve(build(json.loads((DATA / f"{collection}.jsonl").read_text().splitlines()[0])))


@cache
def bundled(name):
    return whydoku.solve(name)


def told(walkthrough):
    return [beat for passage in walkthrough.guide for beat in passage._scene.beats]


@pytest.mark.parametrize("collection", COLLECTIONS)
def test_every_step_is_in_exactly_one_passage(collection):
    data = solved(collection).to_dict()
    assert sorted(i for passage in data["guide"] for i in passage["steps"]) == list(range(len(data["steps"])))
    assert all(passage["title"] and passage["text"] for passage in data["guide"])


@pytest.mark.parametrize("collection", COLLECTIONS)
def test_the_reader_has_been_told_every_premise_and_ends_with_a_full_grid(collection):
    for passage in solved(collection).guide:
        state = passage._scene.start
        for beat in passage._scene.beats:
            assert not whydoku.Step(beat.step)._reason.premises & ~state.known
            state = state.after(beat.step.conclusions)
    assert state.known & moves(state.view) == solved(collection)._end.known & moves(state.view)


def test_pencil_marks_wait_until_they_are_needed():
    walkthrough = solved("xv-nurikabe")
    glances = {index for index, step in enumerate(walkthrough.steps) if step.technique == "x-digits"}
    assert max(glances) - min(glances) < 2 * len(glances)
    assert sum(bool(glances & {*passage.steps}) for passage in walkthrough.guide) > 2


def test_conclusions_that_nothing_uses_are_dropped():
    walkthrough = solved("xv-nurikabe")
    assert any(
        walkthrough.steps[b.number]._found.conclusions & ~b.step.conclusions for b in told(walkthrough)
    )


@pytest.mark.parametrize("collection", COLLECTIONS)
def test_a_step_that_is_told_otherwise_is_proved_and_keeps_to_its_cells(collection):
    walkthrough = solved(collection)
    pairs = [(beat.step, walkthrough.steps[beat.number]._found) for beat in told(walkthrough)]
    retold = [(step, found) for step, found in pairs if step is not found]
    assert retold
    for step, found in retold:
        assert_proved(step)
        view = step.state.view
        assert {*view.cells_in(step.conclusions)} <= {*view.cells_in(found.conclusions)}


def test_routine_clears_a_mark_that_a_dropped_step_had_cleared():
    state = position("r1c1=3|4", arrows=["r1c1 r1c2 r1c3"])
    nine = state.view.read(["r1c2!=9"])
    old = steps("sum-bounds", state.after(nine))[0]
    assert refreshed(state, [old])[0].conclusions == old.conclusions, "no step proves that the 9 goes"
    fresh, _ = refreshed(state, [old, steps("sum-bounds", state)[0]])
    assert not old.conclusions & nine
    assert fresh.conclusions == old.conclusions | nine
    assert refreshed(state.after(old.conclusions), [old]) == [None]


def test_a_guide_is_far_shorter_than_its_steps():
    walkthrough = solved("xv-nurikabe")
    guide, proof = (
        sum(len(each.text.split()) for each in part) for part in (walkthrough.guide, walkthrough.steps)
    )
    assert guide < 0.6 * proof


def test_routine_at_the_end_is_one_sentence():
    first, *_, last = whydoku.solve(EASY).guide
    assert first.text.startswith(whydoku.solve(EASY).steps[0].text)
    assert last.text == "Only singles are left, and they fill the grid as shown."
    assert len(last.steps) > 20


def test_an_idea_is_told_once_and_its_repeats_in_a_line():
    marks = ["r1c1 r1c2", "r4c1 r4c2", "r7c1 r7c2"]
    puzzle = build({"size": 9, "digits": "0-8", "rules": ["sudoku", "xv-products"], "x": marks})
    start = fog.start(puzzle)
    taken = steps("x-digits", start)
    (passage,) = guide_to(puzzle, start, taken)
    assert passage.text.startswith(whydoku.Step(taken[0]).text)
    assert re.search(r"By the Xs, r4c1, r4c2, r7c1 and r7c2 are [^.]+\.$", passage.text)


def test_an_idea_with_a_count_of_its_own_is_not_passed_off_as_a_repeat():
    beats = [beat for beat in told(bundled("xv-nurikabe")) if beat.step.technique.name == "island-gateway"]
    assert len(beats) > 2
    assert all(beat.form == "whole" and re.search(r"\d cells", beat.words) for beat in beats)


def test_a_technique_is_named_where_it_is_explained_before_a_clause_gives_only_its_name():
    whole, named = "", set()
    for beat in told(solved("xv-nurikabe")):
        name = name_of(beat.step.technique.name)
        if beat.form == "clause" and f"({name}" in beat.words and not is_confinement(beat.step):
            assert f"({name})." in whole
            named.add(name)
        whole += beat.words * (beat.form == "whole")
    assert named


def test_an_opening_says_what_draws_the_eye():
    first = bundled("assassins").guide[0]
    assert first.text.startswith("Two other clues share cells with the partly lit arrow to r7c3")


def test_a_guide_so_far_depends_on_nothing_in_the_dark():
    walkthrough = solved("assassins-6x6")
    found = [step._found for step in walkthrough.steps]
    stops = [index + 1 for index, step in enumerate(walkthrough.steps) if step.lit]
    assert len(stops) > 1
    for stop in stops:
        early = guide_to(walkthrough._puzzle, walkthrough._start, found[:stop])
        assert early == walkthrough.guide[: len(early)]


def test_a_guide_can_start_from_any_position():
    walkthrough = solved("contracts")
    middle = replay(walkthrough._puzzle, walkthrough._start, walkthrough.steps)[20]
    rest = [step._found for step in walkthrough.steps[20:]]
    guide = guide_to(walkthrough._puzzle, middle, rest)
    assert sorted(index for passage in guide for index in passage.steps) == list(range(len(rest)))


def test_a_puzzle_that_routine_opens_has_no_break_in():
    marked = badges(list(enumerate(step._found for step in whydoku.solve(WING).steps)))
    assert list(marked) == ["hardest step"]
    assert not badges(list(enumerate(step._found for step in whydoku.solve(EASY).steps)))


def test_a_wing_gives_its_pivot_pincers_and_target():
    wing = next(step for step in whydoku.solve(WING).to_dict()["steps"] if step["technique"] == "xy-wing")
    roles = {part["role"]: part for part in wing["highlights"]}
    assert [len(roles[role]["cells"]) for role in ("pivot", "pincer")] == [1, 2]
    assert len(roles["pivot"]["facts"]) == 2
    assert roles["target"]["facts"] == wing["conclusions"]
    assert [link["strong"] for link in wing["links"]] == [True, False, True, False, True]


@pytest.mark.parametrize("detail", ["brief", "normal", "full"])
def test_fog_triggers_are_not_told_as_clues_that_come_to_light(detail):
    triggers = [{"cells": "r1c4", "lights": "r2c1-r2c4"}, {"cells": "r2c4", "lights": "r3c1-r4c4"}]
    data = {"rules": "sudoku fog", "givens": "123.\n341.\n21..\n4.2.", "lights": "r1c1-r1c4"}
    told = whydoku.solve(data | {"fog_triggers": triggers})
    words = str(document_of(told, detail))
    assert told.status == "solved"
    assert "fog lifts" in words or detail == "brief"
    assert "fog trigger" not in words


def test_a_step_that_singles_can_do_without_is_left_out():
    walkthrough = solved("xv-nurikabe")
    found = [step._found for step in walkthrough.steps]
    route = without_detours(walkthrough._start, found)
    assert sum(not is_single(step) for _, step in route) < sum(not is_single(step) for step in found)
    state = walkthrough._start
    for _, step in route:
        assert not reason_for(step).premises & ~state.known
        state = state.after(step.conclusions)
    assert state.filled


def test_a_single_that_opens_a_passage_says_where_its_marks_came_from():
    texts = [passage.text for passage in bundled("assassins").guide]
    assert any("r6c4=9 (the 16 cage at r6c4 left it 7 or 9)" in text for text in texts)
    assert not any(re.search(r"(A single gives|Singles give) r\dc\d=\d[.,]", text) for text in texts)


def test_a_colouring_is_set_out_once():
    data = {"size": 9, "whispers": ["r1c1 r1c2 r1c3 r2c3 r3c3"]}
    state = position("r1c1!=5 r1c2!=5 r1c3!=5 r2c3!=5 r3c3!=5 r2c1=6|7|8|9 r3c1=6|7|8|9", **data)
    step = steps("class-colouring", state)[0]
    parts = [step.narrowed(state.view.read([fact])) for fact in ("r1c1!=9", "r1c2!=1")]
    parts[1].pattern = (*parts[1].pattern[:2], parts[1].conclusions)
    text = " ".join(passage.text for passage in guide_to(build(data), state, parts))
    assert text.count("Colour r1c1, r1c3 and r3c3 yellow; r1c2 and r2c3 blue.") == 1
    assert "r1c2 is not 1" in text


def test_the_readme_quotes_a_real_passage():
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    name, quoted = re.search(r"`whydoku solve ([\w-]+)`:\n\n((?:>.*\n)+)", readme).groups()
    passages = [f"**{passage.title}** {passage.text}".split() for passage in whydoku.solve(name).guide]
    assert quoted.replace(">", "").split() in passages


def test_a_long_rule_is_stated_once():
    lines = [{"cells": f"r{row}c1 r{row}c2 r{row}c3 r{row}c4", "total": 10} for row in (1, 5)]
    state = position("r1c2!=1 r5c2!=1,2", sum_lines=lines)
    told = enumerate(steps("sum-line", state))
    words = " ".join(beat.words for beat in Teller().beats(state, told, ()))
    assert words.count("splits into runs") == 1
    assert "Take the sum line at r5c1." in words
    assert "With 9 in r1c1, the rest cannot make 1." in words


def test_a_single_names_the_cage_through_which_it_sees_a_digit():
    state = position("r1c4=3 r2c7=3 r3c1=1 r4c3=3", cages=[{"cells": "r3c2 r4c2"}])
    caged = position("r1c4=3 r2c7=3 r3c1=1 r4c1=3", cages=[{"cells": "r3c2 r4c2 r4c1"}])
    said = [[single(0, step, {}).house for step in steps("hidden-single", each)] for each in (state, caged)]
    assert said == [["box 1"], ["box 1, given the cage at r3c2"]]


def test_routine_that_is_left_to_the_reader_states_each_technique_that_has_not_come_up():
    ending = next(p for p in bundled("nurikabe-6x6").guide if p._scene.ending)
    rest = [beat.step for beat in ending._scene.beats]
    names = {step.technique.name for step in rest}
    assert "For a start, r" in sentence(rest, names, last=True)
    assert all(f"{title_of(name)}: " in sentence(rest, (), last=True) for name in names)
    assert ": " not in sentence(rest, names, last=True)


def test_a_hidden_pair_clears_its_cells_on_the_readers_grid():
    pair = " ".join(f"r1c{column}!=8,9" for column in range(3, 10))
    state = position(pair)
    three = state.view.read(["r1c1!=3"])
    old, whole = (steps("hidden-pair", each)[0] for each in (state.after(three), state))
    assert not old.conclusions & three
    assert refreshed(state, [old, whole])[0].conclusions == old.conclusions | three
