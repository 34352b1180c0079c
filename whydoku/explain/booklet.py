"""A booklet: the rules once, the puzzles from easiest to hardest, a nudge for each, and the solutions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import Choice
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import capital, counted, listed
from whydoku.explain.document import Block, Bullets, Document, Figure, Heading, PageBreak, Paragraph
from whydoku.explain.grading import Grade, grade
from whydoku.explain.guide.badges import badges
from whydoku.explain.hints.pointing import area
from whydoku.explain.outline import NAMING, numbered, opening
from whydoku.explain.picture import picture_of
from whydoku.explain.rulebook import rules_in_force
from whydoku.explain.solving import walk
from whydoku.explain.titles import title_of
from whydoku.explain.walkthrough import Walkthrough
from whydoku.formats.building import build
from whydoku.grid import clock, fog
from whydoku.grid.errors import PuzzleError
from whydoku.grid.puzzle import Puzzle

MOST_PUZZLES = 500
_SOLUTIONS_A_PAGE = 12
_UNFIT = {
    "several": "has several solutions",
    "none": "has no solution",
    "stuck": "cannot be finished by the techniques",
}


class Entry(NamedTuple):
    """A puzzle as it is printed."""

    puzzle: Puzzle
    walkthrough: Walkthrough
    grade: Grade
    fogged: bool


def blank_page(puzzle: Puzzle) -> Document:
    """One puzzle as its player first sees it, with its rules."""
    blocks = opening(puzzle, fog.start(puzzle))
    return Document(puzzle.title or "Puzzle", blocks, puzzle.author and f"by {puzzle.author}")


def entry_for(puzzle: Puzzle) -> Entry:
    """Solve and grade a puzzle. Paper cannot lift fog, so it is printed without."""
    if fogged := "fog" in puzzle.setup.rules:
        clear = {key: entry for key, entry in puzzle.data.items() if key not in ("lights", "fog_triggers")}
        puzzle = build(clear | {"rules": [rule for rule in puzzle.setup.rules if rule != "fog"]})
    walkthrough, graded = walk(puzzle, Choice()), grade(puzzle)
    clock.check()
    if walkthrough.status != "solved":
        raise PuzzleError(f"{puzzle.title or 'a puzzle'} {_UNFIT[walkthrough.status]}, so it is left out")
    return Entry(puzzle, walkthrough, graded, fogged)


def booklet(
    entries: Sequence[Entry], title: str = "", per_page: int = 0, *, guides: bool = False
) -> Document:
    """With `per_page` 0, a page has as many puzzles as leave room for pencil marks."""
    entries = sorted(entries, key=lambda entry: (entry.grade.rating or inf, entry.grade.effort or inf))
    cells = max(entry.puzzle.setup.grid.width * (1 if entry.walkthrough.digits else 0.6) for entry in entries)
    per_page = per_page or (6 if cells <= 6 else 2 if cells <= 9 else 1)
    blanks, nudges, solutions, told = list[Block](), list[str](), list[Block](), list[Block]()
    for number, entry in enumerate(entries, 1):
        puzzle, walkthrough = entry.puzzle, entry.walkthrough
        blank = picture_of(walkthrough._start, marks=False, puzzle=puzzle)
        blanks.append(Figure(blank, _label(number, entry), per_page=per_page))
        nudges.append(f"Puzzle {number}. {_nudge(walkthrough)}")
        code = f"; code {walkthrough.code}" if walkthrough.code else ""
        solved = picture_of(walkthrough._end, puzzle=puzzle)
        small = _SOLUTIONS_A_PAGE if cells <= 9 else 4
        solutions.append(Figure(solved, f"Solution {number}{code}", per_page=small))
        if guides:
            told += [PageBreak(), Heading(f"Guide to puzzle {number}")]
            told += numbered(puzzle, walkthrough._start, walkthrough.steps)
    blocks: list[Block] = [Heading("Rules"), Bullets(list(_rules(entries))), *_remarks(entries)]
    blocks += [PageBreak(), Heading("Puzzles"), *blanks]
    blocks += [PageBreak(), Heading("Nudges"), Paragraph(NAMING), Bullets(nudges)]
    blocks += [PageBreak(), Heading("Solutions"), *solutions, *told]
    return Document(title or capital(counted(len(entries), "puzzle")), blocks)


def _label(number: int, entry: Entry) -> str:
    puzzle = entry.puzzle
    name = f"{puzzle.title or 'Puzzle'}{puzzle.author and f' by {puzzle.author}'}"
    return f"{number}. {name} ({entry.grade.band}, {entry.grade.rating:.1f})"


def _rules(entries: Sequence[Entry]) -> Iterator[str]:
    """Each rule once, with the puzzles that have it unless all do."""
    having: dict[str, list[int]] = {}
    for number, entry in enumerate(entries, 1):
        for rule in rules_in_force(entry.puzzle.setup):
            having.setdefault(rule, []).append(number)
    for rule, numbers in sorted(having.items(), key=lambda pair: len(pair[1]) < len(entries)):
        yield rule if len(numbers) == len(entries) else f"{_puzzles(numbers)}: {rule}"


def _puzzles(numbers: Sequence[int]) -> str:
    return f"Puzzle{'s' * (len(numbers) > 1)} {listed(numbers)}"


def _remarks(entries: Sequence[Entry]) -> Iterator[Paragraph]:
    if fogged := [number for number, entry in enumerate(entries, 1) if entry.fogged]:
        yield Paragraph(f"{_puzzles(fogged)}: set under fog, and printed and graded here with it lifted.")
    yield Paragraph(
        "The puzzles run from easiest to hardest, and each has one solution that needs no guessing. The "
        "number beside its grade rates its hardest step. Nudges and solutions are at the back."
    )


def _nudge(walkthrough: Walkthrough) -> str:
    """Where to start, and where the idea that matters lies. It gives no digit away."""
    steps = [step._found for step in walkthrough.steps]
    if not steps:
        return "It is already complete."
    marked = badges(list(enumerate(steps)))
    key = steps[marked["break-in"]] if "break-in" in marked else max(steps, key=lambda step: step.rating)
    start, crux = _pointer(steps[0]), _pointer(key)
    return f"Start with {start}." + f" When the easy moves run out, look at {crux}." * (crux != start)


def _pointer(step: Step) -> str:
    nouns = [clue.noun for clue in reason_for(step).clues if clue.cells]
    place = listed(nouns) if 0 < len(nouns) < 3 else area([step], step.conclusions)[0]
    return f"{place} ({title_of(step.technique.name).lower()})"
