import pytest

from whydoku import prover
from whydoku.deductions.engine.course import after_all
from whydoku.deductions.engine.premises import reason_for
from whydoku.explain.document import Figure, Paragraph
from whydoku.explain.lessons import exercises, stock
from whydoku.explain.lessons.syllabus import SYLLABUSES
from whydoku.explain.lessons.tutorial import Tutorial
from whydoku.grid import fog
from whydoku.grid.geometry import mask_of
from whydoku.grid.state import State


@pytest.mark.parametrize("name", SYLLABUSES)
def test_a_drills_answer_follows_from_what_its_picture_draws(name):
    first, _, *others = stock.small_puzzles(name)
    drills = exercises.drills(others, Tutorial(first).ideas)
    assert len(drills) > 1
    assert [each.step.rating for each in drills] == sorted(each.step.rating for each in drills)
    for example in drills:
        question, figure = exercises.drill(example, 1).question
        assert isinstance(question, Paragraph)
        assert isinstance(figure, Figure)
        view, facts = example.step.state.view, []
        for cell, square in figure.picture.squares.items():
            facts += [f"{cell}={each}" for each in (square.digit, *square.options) if each is not None]
            facts += [f"{cell}!={each}" for each in view.digits if square.marks and each not in square.marks]
        drawn = State(view).after(view.read(facts))
        assert not reason_for(example.step).premises & ~drawn.known, question.text


@pytest.mark.parametrize("name", ["assassins", "fog"])
def test_each_stage_of_a_fog_exercise_shows_just_what_the_digits_asked_for_light(name):
    puzzle = stock.small_puzzles(name)[1]
    stages, lit = exercises.stages(puzzle), puzzle.lights
    (solution,) = prover.solutions(fog.start(puzzle, puzzle.setup.grid.whole))
    assert 1 < len(stages) <= 6
    for stage in stages:
        assert stage.start.view.lit == lit
        assert all(step.state.view.lit == lit for step in stage.steps)
        end = after_all(stage.start, stage.steps)
        assert all(end.digit_at(cell) is not None for cell in stage.asked)
        lit |= fog.lit_by(puzzle, mask_of(stage.asked))
    assert end.filled
    assert not end.placed & ~solution
