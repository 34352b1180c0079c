import re
from functools import cache

import pytest

import whydoku
from whydoku.deductions.engine.registry import all_techniques, named
from whydoku.explain.document import Figure, Heading, Numbered, Paragraph
from whydoku.explain.lessons import lesson, stock, topics
from whydoku.explain.lessons.paring import pared
from whydoku.explain.lessons.syllabus import SYLLABUSES
from whydoku.explain.lessons.tutorial import Tutorial
from whydoku.explain.titles import name_of
from whydoku.formats import Options, to_toml
from whydoku.render.pdf import to_pdf
from whydoku.render.terminal.document import plain
from whydoku.setting import RULESETS
from whydoku.setting.rulesets import unused

PARTS = ["Rules", "First consequences", "A tutorial puzzle", "Exercises", "Answers"]


@cache
def on(topic):
    return lesson(topic, Options())


@cache
def words(topic):
    return " ".join(plain(on(topic)).split())


def headings(document):
    return [block.text for block in document.blocks if isinstance(block, Heading) and block.level == 1]


@pytest.mark.parametrize("name", [*SYLLABUSES, "zipper"])
def test_a_lesson_has_every_part_in_order(name):
    document = on(name)
    assert headings(document) == PARTS
    assert document.key_first
    captions = [block.caption for block in document.blocks if isinstance(block, Figure)]
    assert sum(c.startswith("Legal") for c in captions) == sum(c.startswith("Illegal") for c in captions) > 0
    roles = [block.role for block in document.blocks if isinstance(block, Heading)]
    assert roles.count("exercise") == roles.count("answer") > 1
    assert max(map(len, plain(document).splitlines())) <= 80


@pytest.mark.parametrize(("name", "most"), [("assassins", 10), ("xv-nurikabe", 12)])
def test_a_lesson_is_short_enough_to_hand_out(name, most):
    assert 5 < len(re.findall(rb"/Type /Page\b", to_pdf(on(name), "a4"))) <= most


@pytest.mark.parametrize(
    ("name", "word", "definition"),
    [
        ("sudoku", "house", "A house is"),
        ("assassins", "reading order", "Reading order is"),
        ("assassins", "target", "A cage's target is"),
        ("nurikabe", "island", "An island is"),
        ("xv-nurikabe", "pool", "A pool is"),
    ],
)
def test_a_word_is_first_used_in_its_definition(name, word, definition):
    text = words(name)
    assert text.lower().index(word) == text.index(definition) + definition.lower().index(word)


def test_the_small_xv_grids_say_which_digits_they_use():
    questions = [block.text for block in on("xv-nurikabe").blocks if isinstance(block, Paragraph)]
    assert sum("6x6 grid uses the digits 0 to 5" in text for text in questions) == 5


@pytest.mark.parametrize("name", ["assassins", "xv-nurikabe", "killer", "nurikabe"])
def test_a_tutorial_turns_on_its_rulesets_ideas_and_introduces_each_once(name):
    tutorial, kind = Tutorial(stock.small_puzzles(name)[0]), RULESETS[name]
    assert tutorial.course.status == "solved"
    assert not unused(kind.ideas, (idea.name for idea in tutorial.ideas)), "run tools/tutorials.py"
    assert all(words(name).count(f"New idea: {name_of(idea.name)}.") == 1 for idea in tutorial.ideas)


@pytest.mark.parametrize("seed", [9001, 9002, 9003])
def test_a_generated_killer_needs_a_houses_total(seed):
    steps = whydoku.solve(whydoku.generate("killer", seed=seed, size=6)).steps
    assert {"rule-of-45", "innies-and-outies"} & {step.technique for step in steps}


def test_the_rulesets_ideas_are_techniques():
    ideas = {name for kind in RULESETS.values() for group in kind.ideas for name in group}
    assert ideas <= {entry.name for entry in all_techniques()}


def test_the_catalogue_comes_only_on_request():
    assert "X-wing" not in words("sudoku")
    every = lesson("sudoku", Options(), catalogue=True)
    assert "X-wing" in [block.title for block in every.blocks if isinstance(block, Numbered)]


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


def test_a_techniques_lesson_shows_one_step_and_asks_for_another():
    assert headings(on("X-Wing")) == ["The example's rules", "The idea", "Exercises", "Answers"]
    assert [block.title for block in on("X-Wing").blocks if isinstance(block, Numbered)] == ["X-wing"] * 2


def test_an_example_keeps_only_the_clue_that_it_uses():
    example = next(stock.examples(named("digit-sets"), ["killer"]))
    assert len(example.step.state.view.setup.clues) > 1
    assert len(pared(example).step.state.view.setup.clues) == 1


def test_a_technique_of_many_rulesets_is_shown_under_the_plainest():
    assert next(stock.examples(named("last-cell"))).puzzle.setup.rules == ("sudoku",)


def test_a_puzzles_lesson_covers_what_it_needs_on_other_grids():
    puzzle = stock.small_puzzles("killer")[0]
    document = lesson(to_toml(puzzle.data), Options())
    assert [part for part in headings(document) if part in PARTS] == PARTS
    steps = [block for block in document.blocks if isinstance(block, Numbered)]
    titles = " ".join(step.title for step in steps).lower()
    needed = {step.technique for step in whydoku.solve(puzzle).steps} - {"last-mark"}
    assert all(name_of(name).lower() in titles for name in needed)
    assert "jellyfish" not in titles
    assert all(step.picture._state.view.setup.clues != puzzle.setup.clues for step in steps)


def test_an_unknown_topic_gets_a_suggestion():
    with pytest.raises(whydoku.PuzzleError, match="did you mean 'assassins'"):
        lesson("asassins", Options())


def test_the_topics_list_rulesets_rules_and_techniques():
    assert all(word in plain(topics()) for word in ("xv-nurikabe", "renban", "anti-knight", "hidden-single"))
