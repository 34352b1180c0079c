"""Exercises: single steps in bare grids, then a whole puzzle. Each can be done on paper."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from whydoku.deductions.engine.course import Course, after_all, moves, steps_from
from whydoku.deductions.engine.premises import reason_for, resting, sources
from whydoku.deductions.engine.registry import Choice, Technique
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import either, listed
from whydoku.explain.document import Block, Bullets, Figure, Heading, PageBreak, Paragraph
from whydoku.explain.guide import guide_to
from whydoku.explain.guide.pointing import place_of
from whydoku.explain.guide.weights import clues_of, is_single
from whydoku.explain.lessons.paring import pared
from whydoku.explain.lessons.sections import gentle_steps, small_grid, told, why
from whydoku.explain.lessons.stock import Example
from whydoku.explain.lessons.tutorial import is_new
from whydoku.explain.picture import picture_of
from whydoku.explain.titles import name_of
from whydoku.grid import fog
from whydoku.grid.geometry import Cells
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State

_DRILLS = 3
_TRIED = 4
"""How many of a technique's steps are compared."""
_FEW = 3
_SMALL_UP_TO = 7


class Exercise(NamedTuple):
    question: list[Block]
    answer: list[Block]


class Stage(NamedTuple):
    """As much of a puzzle as is solved before any fog lifts."""

    start: State
    steps: list[Step]
    asked: Cells
    """The cells whose digits light the next stage. The last has none."""


def set_out(exercises: Sequence[Exercise]) -> Iterator[Block]:
    """The exercises, and on other pages their answers."""
    if not exercises:
        return
    yield Heading("Exercises")
    for number, exercise in enumerate(exercises, 1):
        yield from (Heading(f"Exercise {number}", 2, "exercise"), *exercise.question)
    yield from (PageBreak(), Heading("Answers", role="answers"))
    for number, exercise in enumerate(exercises, 1):
        yield from (Heading(f"Answer {number}", 2, "answer"), *exercise.answer)


def drills(
    puzzles: Sequence[Puzzle], ideas: Collection[Technique], favoured: Sequence[Collection[str]] = ()
) -> list[Example]:
    """Steps of these puzzles to practise, easiest first: one from each `favoured` group, then hard ones."""
    steps: dict[Technique, list[Example]] = {}
    for puzzle in puzzles:
        for step in Course(puzzle, Choice()).run().steps:
            if step.technique in ideas and (reason_for(step).premises or reason_for(step).clues):
                steps.setdefault(step.technique, []).append(Example(puzzle, step))
    bare = (
        filter(None, (pared(each, drawn_only=True) for each in sorted(some, key=_clutter)[:_TRIED]))
        for some in steps.values()
    )
    best = [found for some in bare if (found := min(some, key=_clutter, default=None))]
    # Singles are no practice for a kind of clue.
    best = [each for each in best if not (is_single(each.step) and each.puzzle.setup.clues)]
    best.sort(key=lambda each: (is_single(each.step), _clutter(each)[0], -each.step.rating))
    firsts = [[each for each in best if each.step.technique.name in group][:1] for group in favoured]
    chosen = [*dict.fromkeys([*(each for first in firsts for each in first), *best])][:_DRILLS]
    return sorted(chosen, key=lambda each: each.step.rating)


def _clutter(example: Example) -> tuple[int, int]:
    """A step is better practice if it writes something in, needs no pencil marks and has little about."""
    step, view = example.step, example.step.state.view
    faults = (not step.conclusions & moves(view)) + _reads_marks(step)
    return faults, len(view.setup.clues) + step.state.placed.bit_count()


def _reads_marks(step: Step) -> bool:
    return bool(sources(step) & step.state.view.digit_mask)


def drill(example: Example, number: int, preface: str = "") -> Exercise:
    """One step to find. Its example must have been pared to what a picture draws."""
    step, view = example.step, example.step.state.view
    clues, houses = clues_of(step)
    drawn = [clue for clue in clues if clue in view.setup.clues]
    asked, question = _question(step, hidden=bool(drawn))
    places = [clue.noun for clue in drawn or houses]
    where = listed(places) if 0 < len(places) <= _FEW else "the marked cells"
    marked = view.cells_in(sources(step) & view.digit_mask)
    cells = {*asked, *marked} if where != "the marked cells" else {*asked, *marked, *reason_for(step).cells}
    picture = picture_of(
        step.state,
        highlight=sorted(cells or drawn[0].cells),
        marks=bool(marked) or step.technique.family == "classic",
        puzzle=example.puzzle,
        named=drawn,
    )
    parts = [
        preface or small_grid(view.setup),
        f"Look at {where}" + ", and trust the pencil marks." if marked else f"Look at {where}.",
        f"{question} (Idea: {name_of(step.technique.name)}.)",
    ]
    figure = Figure(picture, small=view.grid.width <= _SMALL_UP_TO)
    return Exercise([Paragraph(" ".join(parts)), figure], [told(example, number)])


def _question(step: Step, *, hidden: bool) -> tuple[Cells, str]:
    """The cells that are asked about, and the question. If `hidden`, a rare option's cell is to be found."""
    view, found = step.state.view, step.conclusions
    if cells := view.cells_in(found >> view.size):
        return cells, f"What goes in {listed(cells)}?"
    for layer in view.layers:
        rare = [option for option in layer.options if option != layer.usual]
        for option in (*rare, *filter(None, [layer.usual])):
            if cells := view.cells_in(found & view.are(view.grid.whole, view.name(layer, option))):
                if layer.usual and option in rare and hidden:
                    return (), f"Which {'cells' if cells[1:] else 'cell'} must be {option}?"
                return cells, f"{'Are' if cells[1:] else 'Is'} {listed(cells)} {either(layer.options)}?"
    if cells := view.cells_in(found & view.digit_mask):
        return cells, f"Which digits can you rule out of {listed(cells)}?"
    cells = view.cells_in(found)
    return cells, f"What can you tell of {listed(cells)}?"


def stages(puzzle: Puzzle) -> list[Stage]:
    """A solve in which fog lifts only between stages, as paper cannot lift it at each digit."""
    found, state = list[Stage](), fog.start(puzzle)
    while True:
        # Without a lamp no step lights anything.
        start, view = State(state.view, state.known), state.view
        steps, lights, wanted = list[Step](), 0, 0
        for step in _without_lifting(state, start):
            steps.append(step)
            if more := fog.lights_of(state, step.conclusions) & ~lights:
                lights, wanted = lights | more, wanted | step.conclusions & ~view.all
        if not lights or after_all(start, steps).filled:
            return [*found, Stage(start, steps, ())]
        steps = resting(steps, wanted)
        found.append(Stage(start, steps, view.cells_in(wanted >> view.size)))
        state = fog.lift(puzzle, after_all(start, steps), lights)


def _without_lifting(lit_by: State, state: State) -> Iterator[Step]:
    """The steps to a digit that would lift some fog, and then all the gentle ones."""
    for step, after in steps_from(state, Choice()):
        yield step
        if fog.lights_of(lit_by, step.conclusions):
            yield from gentle_steps(after)
            return


def whole_puzzle(puzzle: Puzzle, met: Collection[Technique]) -> Exercise:
    """A puzzle to solve, with any ideas that it needs beyond those `met`, and a guide for its answer."""
    parts = stages(puzzle)
    guides = [guide_to(puzzle, stage.start, stage.steps) for stage in parts]
    used = (beat.step.technique for guide in guides for each in guide for beat in each._scene.beats)
    new = [
        f"New idea: {name_of(each.name)}. {why(each)}" for each in dict.fromkeys(used) if is_new(each, met)
    ]
    first = next((step for step in parts[0].steps if reason_for(step).clues), parts[0].steps[0])
    start = place_of(first) or first.state.view.cells_in(first.conclusions)[0]
    task = f"{small_grid(puzzle.setup)} Solve it all. Start by looking at {start}."
    blanks = [fog.start(puzzle, stage.start.view.lit) for stage in parts]
    pictures = [
        picture_of(blank, marks=False, puzzle=puzzle, highlight=stage.asked)
        for blank, stage in zip(blanks, parts, strict=True)
    ]
    texts = [text for each in guides[0] for text in each.text.split("\n")]
    if parts[1:]:
        task += (
            " Paper cannot lift fog, so it comes in stages: cover the later grids. In each grid find the "
            "digits of the marked cells, then copy your work to the next, which shows what they light."
        )
        goals = [f"find {listed(stage.asked)}" if stage.asked else "finish the grid" for stage in parts]
        figures = [
            Figure(picture, f"Stage {number}: {goal}.", small=True)
            for number, (picture, goal) in enumerate(zip(pictures, goals, strict=True), 1)
        ]
        wholes = (" ".join(each.text.replace("\n", " ") for each in guide) for guide in guides)
        texts = [f"Stage {number}. {text}" for number, text in enumerate(wholes, 1)]
    else:
        figures = [Figure(pictures[0])]
    end = picture_of(after_all(parts[-1].start, parts[-1].steps), puzzle=puzzle)
    return Exercise(
        [Paragraph(task), *([Bullets(new)] if new else []), *figures],
        [Figure(end, small=True), *map(Paragraph, texts)],
    )
