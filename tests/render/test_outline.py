import re

import pytest

from whydoku.deductions.engine.registry import Choice, choose
from whydoku.explain.document import Numbered
from whydoku.explain.guide.weights import is_plain
from whydoku.explain.outline import DETAILS, document_of, numbered
from whydoku.explain.solving import walk
from whydoku.explain.titles import title_of
from whydoku.formats.building import build
from whydoku.grid.errors import PuzzleError
from whydoku.render.markdown import to_markdown
from whydoku.render.terminal.document import plain

EASY = "1 . . 4\n. 4 1 .\n2 . . 3\n. 3 . 1"


def numbers(walkthrough, detail="normal"):
    return [block for block in document_of(walkthrough, detail).blocks if isinstance(block, Numbered)]


def words(block):
    return " ".join([block.text, *(item.text for item in block.items), *block.after])


def test_normal_detail_prints_the_guide_word_for_word(walked):
    walkthrough = walked("contracts")
    for document in (plain, to_markdown):
        text = " ".join(document(document_of(walkthrough)).replace("\\", "").split())
        for passage in walkthrough.guide:
            assert passage.title in text
            assert " ".join(passage.text.split()) in text
    assert [words(block) for block in numbers(walkthrough)] == [
        p.text.replace("\n", " ") for p in walkthrough.guide
    ]


def test_brief_detail_keeps_every_digit_placed_before_the_finish(walked):
    walkthrough = walked("assassins-6x6")
    for passage, block in zip(walkthrough.guide[:-1], numbers(walkthrough, "brief"), strict=False):
        facts = [fact for index in passage.steps for fact in walkthrough.steps[index].conclusions]
        assert all(fact[:4] in words(block) for fact in facts if re.fullmatch(r"r.c.=\d", fact))


def test_full_detail_numbers_every_step(walked):
    walkthrough = walked("assassins-6x6")
    pairs = zip(numbers(walkthrough, "full"), walkthrough.steps, strict=True)
    assert all(block.text.endswith(step.text) for block, step in pairs)


def test_each_level_of_detail_says_more(walked):
    brief, normal, full = (len(plain(document_of(walked("assassins-6x6"), detail))) for detail in DETAILS)
    assert brief < normal < full


@pytest.mark.parametrize("detail", ["normal", "full"])
def test_nothing_names_a_clue_that_its_picture_hides(walked, detail):
    walkthrough = walked("assassins-6x6")
    views = {step._found.state.view for step in walkthrough.steps}
    clues = {clue for view in views for clue in view.setup.clues}
    for block in numbers(walkthrough, detail):
        shown = {drawn.shape for drawn in block.picture.shapes}
        for noun in {clue.noun for clue in clues if clue.noun in f"{block.title} {words(block)}"}:
            assert any({*clue.draw()} <= shown for clue in clues if clue.noun == noun), noun


@pytest.mark.parametrize("detail", ["normal", "full"])
def test_what_the_fog_gives_up_is_drawn_and_marked_as_new(walked, detail):
    blocks = numbers(walked("assassins-6x6"), detail)
    lifts = [block for block in blocks if "The fog lifts" in block.text and "no new clue" not in block.text]
    assert len(lifts) > 1
    assert all(block.drawn and block.picture.new_clues and block.picture.lifted for block in lifts)
    assert not any(block.picture.new_clues for block in blocks if block not in lifts)


def fogged(**clues):
    givens = "1 2 . .\n3 . . .\n. . . .\n. . . ."
    return build({"rules": ["sudoku", "fog"], "lights": "r1c1 r1c2 r2c1", "givens": givens} | clues)


def test_a_clue_and_its_rule_are_told_only_once_lit():
    text = " ".join(plain(document_of(walk(fogged(thermos=["r3c2 r3c3"]), Choice()), "full")).split())
    before, after = text.split("The fog lifts from", 1)
    assert "hermo" not in before.removesuffix("2. Thermometer ")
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
    ideas = [step.rating for step in walkthrough.steps if not is_plain(step._found)]
    assert walkthrough.steps[marked["hardest step"].number - 1].rating == max(ideas)
    unmarked = numbered(walkthrough._puzzle, walkthrough._start, walkthrough.steps, badges=False)
    assert not any(block.badges for block in unmarked)


def test_it_ends_with_the_status_and_the_code():
    text = plain(document_of(walk(build({"givens": EASY, "solution_code": "r1"}), Choice())))
    assert "Solved in eight steps" in text
    assert "Solution code: 1234\n" in text


def test_the_setters_own_rules_are_quoted():
    text = plain(document_of(walk(build({"givens": EASY, "rules_text": "Normal\nrules."}), Choice())))
    assert "In the setter's words: Normal rules." in text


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
