import pytest

import whydoku
from whydoku.deductions.engine.registry import all_techniques
from whydoku.explain.document import Figure, Heading, Numbered
from whydoku.explain.lessons import lesson, stock, topics
from whydoku.explain.lessons.syllabus import SYLLABUSES
from whydoku.formats import Options, to_toml
from whydoku.render.terminal.document import plain


def headings(document, level):
    return [block.text for block in document.blocks if isinstance(block, Heading) and block.level == level]


@pytest.mark.parametrize("name", SYLLABUSES)
def test_a_rulesets_lesson_has_every_part_in_order(name):
    document = lesson(name, Options())
    parts = ["Rules", "First consequences", "Techniques, easiest first", "A puzzle, walked through"]
    assert headings(document, 1) == [*parts, "Exercises", "Answers"]
    captions = [block.caption for block in document.blocks if isinstance(block, Figure)]
    assert sum(c.startswith("Legal") for c in captions) == sum(c.startswith("Illegal") for c in captions) > 0
    assert sum(c.startswith("Exercise") for c in captions) > 1
    assert max(map(len, plain(document).splitlines())) <= 80


def test_every_technique_fires_on_a_stock_position_or_its_own_clue():
    ours = [entry for entry in all_techniques() if entry.family != "plug-in" and entry.rating]
    ours = [
        entry for entry in ours if entry.name not in ("neighbour-rule", "clue-combinations")
    ]  # for plug-ins
    missing = [entry.name for entry in ours if not next(stock.examples(entry), None)]
    assert missing == [], "run `make stock`"


def test_the_products_in_the_lesson_are_the_sixteen():
    text = " ".join(SYLLABUSES["xv-nurikabe"].consequences())
    assert text.count("=") == 16
    assert "2x3=6" in text
    assert "4x6" not in text


def test_a_techniques_lesson_shows_one_step():
    steps = [block for block in lesson("X-Wing", Options()).blocks if isinstance(block, Numbered)]
    assert [step.title for step in steps] == ["X-wing"]


def test_a_puzzles_lesson_covers_what_it_needs_on_other_grids():
    puzzle = stock.puzzles("assassins")[1]
    document = lesson(to_toml(puzzle.data), Options())
    taught = {
        block.title.lower().replace(" ", "-") for block in document.blocks if isinstance(block, Numbered)
    }
    assert {step.technique for step in whydoku.solve(puzzle).steps} <= taught
    assert "jellyfish" not in taught
    pictures = [block.picture for block in document.blocks if isinstance(block, Numbered) and block.picture]
    assert pictures
    assert all(picture._state.view.setup.clues != puzzle.setup.clues for picture in pictures)


def test_an_unknown_topic_gets_a_suggestion():
    with pytest.raises(whydoku.PuzzleError, match="did you mean 'assassins'"):
        lesson("asassins", Options())


def test_the_topics_list_rulesets_rules_and_techniques():
    assert all(word in plain(topics()) for word in ("xv-nurikabe", "renban", "anti-knight", "hidden-single"))


def test_the_xv_lesson_walks_through_the_small_tutorial():
    figures = [block for block in lesson("xv-nurikabe", Options()).blocks if isinstance(block, Figure)]
    assert [each.picture.grid.width for each in figures if each.caption == "The solution."] == [6]
