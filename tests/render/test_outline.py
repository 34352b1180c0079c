import re

import pytest

from tests.support import steps
from whydoku.deductions.engine.registry import Choice, choose
from whydoku.explain import folding
from whydoku.explain.document import Numbered
from whydoku.explain.outline import DETAILS, document_of, numbered
from whydoku.explain.solving import walk
from whydoku.explain.titles import title_of
from whydoku.explain.walkthrough import WrittenStep, replay
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.errors import PuzzleError
from whydoku.render.terminal.document import plain

EASY = "1 . . 4\n. 4 1 .\n2 . . 3\n. 3 . 1"


def numbers(walkthrough, detail="normal"):
    return [block for block in document_of(walkthrough, detail).blocks if isinstance(block, Numbered)]


def words(block):
    return " ".join([block.text, *(item.text for item in block.items), *block.after])


def test_singles_are_folded_once_one_has_been_told_in_full():
    walkthrough = walk(build({"givens": EASY}), Choice())
    first, rest = numbers(walkthrough)
    assert first.text == walkthrough.steps[0].text
    assert len(re.findall(r"r\dc\d is \d", words(rest))) == len(walkthrough.steps) - 1
    assert not first.badges and not rest.badges


@pytest.mark.parametrize("detail", ["brief", "normal"])
def test_editing_loses_no_digit(walked, detail):
    walkthrough = walked("assassins-6x6")
    text = " ".join(map(words, numbers(walkthrough, detail)))
    for step in walkthrough.steps:
        told = step.text[1:] in text
        assert told or all(fact.split("=")[0] in text for fact in step.conclusions if fact[0] == "r")


def test_full_detail_numbers_every_step(walked):
    walkthrough = walked("assassins-6x6")
    assert [block.text for block in numbers(walkthrough, "full")] == [step.text for step in walkthrough.steps]


def test_each_level_of_detail_says_more(walked):
    brief, normal, full = (len(plain(document_of(walked("assassins-6x6"), detail))) for detail in DETAILS)
    assert brief < normal < full


def test_an_elimination_is_told_with_the_placement_that_it_leads_to():
    givens = ". . . .\n. . . .\n2 . . .\n. . . ."
    puzzle = build(
        {"givens": givens, "cages": [{"cells": "r1c1 r2c1", "total": 4}], "thermos": ["r1c1 r1c2"]}
    )
    blocks = numbers(walk(puzzle, Choice()))
    assert any(text.startswith("Then ") and "r4c1" in text for block in blocks for text in block.after)


def test_no_passage_runs_on_past_a_lifting_of_the_fog(walked):
    walkthrough = walked("assassins-6x6")
    steps = walkthrough.steps
    states = replay(walkthrough._puzzle, walkthrough._start, steps)
    passages = list(folding.passages(steps, states, spell_out_first=False))
    assert sum(bool(step.lit) for step in steps) > 1
    assert not any(step.lit for passage in passages for step in steps[passage.start : passage.stop - 1])
    assert [index for passage in passages for index in range(*passage[:2])] == list(range(len(steps)))


def fogged(**clues):
    givens = "1 2 . .\n3 . . .\n. . . .\n. . . ."
    return build({"rules": ["sudoku", "fog"], "lights": "r1c1 r1c2 r2c1", "givens": givens} | clues)


def test_a_clue_and_its_rule_are_told_only_once_lit():
    text = " ".join(plain(document_of(walk(fogged(thermos=["r3c2 r3c3"]), Choice()))).split())
    before, after = text.split("The fog lifts from", 1)
    assert "hermo" not in before
    assert "It shows the thermometer from r3c2." in after
    assert "Values rise strictly" in after


def test_twins_that_differ_only_in_the_dark_read_alike():
    def told(puzzle):
        text = plain(document_of(walk(puzzle, choose(only=["hidden-single"]))))
        return text[: text.index("Outcome")]

    assert told(fogged(thermos=["r4c3 r4c4"])) == told(fogged(cages=[{"cells": "r4c1 r4c2", "total": 5}]))


@pytest.mark.parametrize("detail", DETAILS)
def test_under_fog_nothing_told_or_drawn_depends_on_what_comes_later(walked, detail):
    walkthrough = walked("assassins-6x6")

    def told(steps):
        blocks = numbered(walkthrough._puzzle, walkthrough._start, steps, detail)
        return [block._replace(badges=(), picture=None) for block in blocks]

    whole = told(walkthrough.steps)
    for stop in (index + 1 for index, step in enumerate(walkthrough.steps) if step.lit):
        early = told(walkthrough.steps[:stop])
        assert early == whole[: len(early)]


def test_the_break_in_and_the_hardest_step_are_marked_and_drawn(walked):
    walkthrough = walked("contracts")
    marked = {badge: block for block in numbers(walkthrough, "full") for badge in block.badges}
    assert marked.keys() == {"break-in", "hardest step"}
    assert all(block.drawn == bool(block.badges) for block in numbers(walkthrough, "brief"))
    ideas = [step.rating for step in walkthrough.steps if not folding.is_routine(step)]
    assert walkthrough.steps[marked["hardest step"].number - 1].rating == max(ideas)
    unmarked = numbered(walkthrough._puzzle, walkthrough._start, walkthrough.steps, badges=False)
    assert not any(block.badges for block in unmarked)


def test_it_ends_with_the_status_and_the_code():
    text = plain(document_of(walk(build({"givens": EASY, "solution_code": "r1"}), Choice())))
    assert "Solved in eight steps" in text
    assert text.endswith("Solution code: 1234\n")


def test_the_setters_own_rules_are_quoted():
    text = plain(document_of(walk(build({"givens": EASY, "rules_text": "Normal\nrules."}), Choice())))
    assert "In the setter's words: Normal rules." in text


def test_a_step_that_repeats_the_last_in_another_place_is_cut_short():
    marks = ["r1c1 r1c2", "r4c1 r4c2"]
    puzzle = build({"size": 9, "digits": "0-8", "rules": ["sudoku", "xv-products"], "x": marks})
    start = fog.start(puzzle)
    taken = [WrittenStep(found) for found in steps("x-digits", start)]
    first, second = numbered(puzzle, start, taken)[0].items
    assert first.text == taken[0].text
    assert second.text.startswith("Likewise for the X between r4c1 and r4c2: r4c1 and r4c2 are ")


def test_a_broken_puzzle_shows_where():
    text = plain(document_of(walk(build({"givens": "1 . . 1\n. . . .\n. . . .\n. . . ."}), Choice())))
    assert "no solution" in text
    assert text.count("1!") == 2


def test_an_unknown_detail_is_refused(walked):
    with pytest.raises(PuzzleError, match="did you mean 'brief'"):
        document_of(walked("assassins-6x6"), "breif")


def test_titles_keep_their_initials():
    names = ["xy-wing", "x-product", "hidden-single", "what-if"]
    assert [title_of(name) for name in names] == ["XY-wing", "X product", "Hidden single", "What-if"]
