"""Grades, checks and audits as documents."""

from __future__ import annotations

from typing import TYPE_CHECKING

from whydoku.deductions.support.words import counted, listed
from whydoku.explain.document import Block, Bullets, Document, Figure, Paragraph, Table
from whydoku.explain.picture import picture_of
from whydoku.explain.titles import title_of
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.auditing import Audit
    from whydoku.explain.checking import Check
    from whydoku.explain.grading import Grade

_UNGRADED = {
    "stuck": "the techniques do not finish it",
    "timeout": "time ran out",
    "several": "it has several solutions",
    "none": "it has no solution",
}


def _titled(what: str, title: str, blocks: list[Block]) -> Document:
    return Document(f"{what}: {title}" if title else what, blocks)


def grade_document(grade: Grade) -> Document:
    if grade.band is None or grade.effort is None:
        text = f"It has no grade, as {_UNGRADED[grade.status]}."
        if neck := grade.bottleneck:
            hardest = f"The hardest step is rated {neck.rating:.1f}: {title_of(neck.technique)}."
            text += f" The steps found make {counted(len(grade.profile), 'move')}. {hardest}"
        return _titled("Grade", grade.title, [Paragraph(text)])
    minutes = counted(max(1, round(grade.effort / 60)), "minute")
    lines = [f"Band: {grade.band}", f"Rating: {grade.rating}", f"Effort: about {minutes} ({grade.effort} s)"]
    if neck := grade.bottleneck:
        move = f"move {neck.move + 1} of {len(grade.profile)}"
        lines.append(
            f"Bottleneck: {title_of(neck.technique)}, at {move}, giving {listed(neck.conclusions[:3])}"
        )
        lines.append(f"Difficulty along the solve: {grade.plot()}")
    used = Table(("Technique", "Steps"), [(title_of(name), str(n)) for name, n in grade.techniques.items()])
    return _titled("Grade", grade.title, [Bullets(lines), used])


def check_document(check: Check, puzzle: Puzzle) -> Document:
    blocks: list[Block] = [Paragraph(f"Status: {check.status}"), *map(Paragraph, check.notes)]
    cells = [cell for cell in puzzle.setup.grid.cells if str(cell) in check.differences]
    if check._viable:
        blocks += _true_candidates(check, puzzle)
    elif len(check._states) > 1:
        for caption, state in zip(("One solution", "Another"), check._states, strict=True):
            picture = picture_of(state, wrong=cells, wrong_means="where the solutions differ", puzzle=puzzle)
            blocks.append(Figure(picture, caption))
    if check._dead_end:
        blocks.append(Figure(picture_of(check._dead_end, puzzle=puzzle), "As far as a player can get"))
    return _titled("Check", check.title, blocks)


def _true_candidates(check: Check, puzzle: Puzzle) -> list[Block]:
    """The pencil marks that logic leaves, with those that no solution has struck out; then the true ones."""
    from whydoku.deductions.engine.step import Reason, Step
    from whydoku.explain.drafts import by_logic
    from whydoku.explain.walkthrough import WrittenStep

    state, finished = by_logic(puzzle, check._viable, unique=len(check._states) == 1)
    view, options = state.view, check.candidates or {}
    missed = state.possible & view.plain_mask & ~check._viable
    caption = "Logic reaches the true candidates"
    if missed:
        reach = "does not reach" if finished else "did not reach in a short try"
        caption = f"Marked: what holds in every solution, but logic {reach}"
    else:
        settled = (each.mask & check._viable for each in view.digit_variables)
        state = state.after(view.true(sum(mask for mask in settled if mask.bit_count() == 1)))
    striking = Step(missed, lambda *_: Reason(""))
    striking.state = state
    picture = picture_of(state, WrittenStep(striking) if missed else None, puzzle=puzzle)
    blocks: list[Block] = [Figure(picture, caption)]
    if view.digits and len(check._states) > 1:
        gap = "/" if view.digits[-1] > 9 else ""
        rows = [[gap.join(map(str, options[str(cell)])) for cell in row] for row in view.grid.rows]
        header = ["", *(f"c{number}" for number in range(1, view.grid.width + 1))]
        blocks.append(Table(header, [[f"r{number}", *row] for number, row in enumerate(rows, 1)]))
    return blocks


def audit_document(audit: Audit) -> Document:
    tally = f"Steps proved: {audit.proved}. Refuted: {len(audit.failed)}."
    blocks: list[Block] = [Paragraph(f"Status: {audit.status}. {tally}")]
    pairs = zip(audit.failed, audit.reasons, strict=True)
    blocks.append(Bullets([f"The step at index {index}: {reason}" for index, reason in pairs]))
    if audit.by_uniqueness:
        assuming = counted(len(audit.by_uniqueness), "step")
        blocks.append(Paragraph(f"Assuming uniqueness, and so only compared with the solution: {assuming}."))
    return _titled("Audit", audit.title, [*blocks, *map(Paragraph, audit.notes)])
