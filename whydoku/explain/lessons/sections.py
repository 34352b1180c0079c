"""The parts that lessons are made of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from whydoku.deductions.engine.course import steps_from
from whydoku.deductions.engine.registry import Choice, Technique, all_techniques
from whydoku.deductions.engine.step import Step
from whydoku.explain.document import Block, Figure, Heading, Numbered, Paragraph
from whydoku.explain.lessons import own_rules, specimens, stock
from whydoku.explain.lessons.specimens import Sample, Specimen
from whydoku.explain.lessons.stock import Example
from whydoku.explain.outline import spelt_out
from whydoku.explain.picture import picture_of
from whydoku.explain.rulebook import in_teaching_order, rules_in_force
from whydoku.explain.titles import title_of
from whydoku.explain.walkthrough import WrittenStep
from whydoku.formats.building import build
from whydoku.grid import fog
from whydoku.grid.clue import Clue, Rule, Setup
from whydoku.grid.state import State

_SMALLEST_WINDOW = 4
_FIRST_STEPS = 2
_GENTLE = 3.3


def rules(setup: Setup, visible: Sequence[Clue] = (), model: Setup | None = None) -> Iterator[Block]:
    """Each rule and clue kind of a setup, with pictures. Only a `visible` clue may stand in for its kind.

    An own rule is shown on the places that it has in a `model`.
    """
    owners = {name: owner for name, owner in in_teaching_order(setup) if owner.meaning(setup)}
    for name, owner in owners.items():
        yield Heading(title_of(name), 2)
        yield Paragraph(owner.meaning(setup))
        if own_rules.is_own(owner):
            for specimen in own_rules.specimens_of(model or setup._replace(clues=tuple(visible)), name):
                yield from _pair(specimen)
            continue
        if name == "fog":
            yield from _lifting()
            continue
        found = specimens.written(name, setup.rules)
        if not found and (alone := _alone(name, setup, owner, visible)):
            found = specimens.worked_out(alone)
        for specimen in found:
            yield from _pair(specimen)


def _alone(name: str, setup: Setup, clue: Rule | Clue, visible: Sequence[Clue]) -> Setup | None:
    if isinstance(clue, Rule):
        return specimens.lone_rule(name)
    seen = tuple(other for other in visible if other.kind == name)[:1]
    return specimens.lone_clue(type(clue)) or (
        setup._replace(rules=("sudoku",), clues=seen) if seen else None
    )


def _pair(specimen: Specimen) -> Iterator[Block]:
    cells = specimen.legal.cells + specimen.illegal.cells
    grid = specimen.legal.state.view.grid
    least = _SMALLEST_WINDOW if grid.height <= _SMALLEST_WINDOW else 0
    rows = range(min(grid.height, max(least, *(cell.row + 2 for cell in cells))))
    columns = range(min(grid.width, max(_SMALLEST_WINDOW, *(cell.column + 2 for cell in cells))))

    def figure(word: str, sample: Sample) -> Figure:
        picture = picture_of(sample.state, marks=False, targets=True)
        picture.window = rows, columns
        return Figure(picture, f"{word}. {sample.caption}", small=True)

    yield figure("Legal", specimen.legal)
    yield figure("Illegal", specimen.illegal)


def _lifting() -> Iterator[Block]:
    cages = [{"cells": "r1c1 r1c2", "total": 3}, {"cells": "r2c2 r2c3", "total": 7}]
    givens = "1...\n....\n....\n...."
    puzzle = build({"rules": ["sudoku", "fog"], "cages": cages, "lights": "r1c1 r1c2", "givens": givens})
    start = fog.start(puzzle)
    cell = start.view.grid.rows[0][1]
    right, wrong = (start.after(start.view.read([fact])) for fact in ("r1c2=2", "r1c2=4"))
    right = fog.lift(puzzle, right, fog.glow(start.view.grid, 1 << cell))
    captions = ("Legal. The 2 is right, and lights a cage.", "Illegal. The 4 is wrong, and lights nothing.")
    for state, caption in zip((right, wrong), captions, strict=True):
        yield Figure(picture_of(state, marks=False, puzzle=puzzle), caption, small=True)


def first_steps(setup: Setup) -> list[Numbered]:
    """What the engine draws from a setup with nothing filled in."""
    start = fog.start(puzzle := stock.blank(setup))
    return spelt_out(puzzle, start, [*map(WrittenStep, islice(gentle_steps(start), _FIRST_STEPS))])


def gentle_steps(state: State) -> Iterator[Step]:
    """The steps that a newcomer could take from a state, with no fog lifting."""
    gentle = Choice(only=frozenset(each.name for each in all_techniques() if each.rating < _GENTLE))
    return takewhile(lambda step: step.rating < _GENTLE, (step for step, _ in steps_from(state, gentle)))


def told(example: Example, number: int) -> Numbered:
    """An example's step, with its picture."""
    (block,) = spelt_out(example.puzzle, example.step.state, [WrittenStep(example.step)])
    return block._replace(number=number, drawn=True, after=())


def why(entry: Technique) -> str:
    """Why a technique holds, on one line."""
    return " ".join(entry.why.split()) + " It assumes that the puzzle has one solution." * entry.unique


def small_grid(setup: Setup) -> str:
    """A grid's size and digits, which are seldom those of the full-size rules."""
    size = f"{setup.grid.height}x{setup.grid.width}"
    if not setup.digits:
        return f"This grid is {size}."
    return f"This {size} grid uses the digits {setup.digits[0]} to {setup.digits[-1]}."


def other_rules(example: Example, known: Sequence[str]) -> str:
    """The rules of an example's grid that the reader does not know. Empty if there are none."""
    new = [text for text in rules_in_force(example.step.state.view.setup) if text not in known]
    return " ".join(["In this grid:", *new]) if new else ""


def technique(entry: Technique, example: Example | None, number: int, known: Sequence[str] = ()) -> Numbered:
    """Why a technique holds, and one of its steps, for a reader to whom some rules are `known`."""
    if example is None:
        return Numbered(number, title_of(entry.name), why(entry))
    block = told(example, number)
    here = f"{other_rules(example, known)} In the picture: {block.text}".lstrip()
    if block.items:
        return block._replace(text=f"{why(entry)} {here}")
    return block._replace(text=why(entry), after=[here])
