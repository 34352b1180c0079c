"""A hint as a document."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.explain.document import Block, Bullets, Document, Figure, Heading, Paragraph
from whydoku.explain.hints.hint import Hint
from whydoku.explain.outline import spelt_out
from whydoku.explain.picture import picture_of
from whydoku.explain.titles import title_of
from whydoku.grid.geometry import Cells


def hint_document(hint: Hint) -> Document:
    """What a hint says, with a picture that shows no more than its level allows."""
    blocks = list(_mistake(hint) if hint.status == "mistake" else _move(hint))
    if hint.others:
        blocks += [Heading("Also on offer"), Bullets([_in_brief(other) for other in hint.others])]
    return Document(f"Hint: {hint.title}" if hint.title else "Hint", blocks)


def _cells(hint: Hint, names: list[str]) -> Cells:
    return tuple(cell for cell in hint._state.view.grid.cells if str(cell) in names)


def _move(hint: Hint) -> Iterator[Block]:
    puzzle, state = hint._puzzle, hint._state
    steps = spelt_out(puzzle, state, hint.steps)
    if hint.level == 4 and steps:
        yield Paragraph(hint.text)
        # The fog stays down until the player makes the move.
        yield from steps[:-1]
        yield steps[-1]._replace(drawn=True, after=())
        return
    yield from steps
    yield Paragraph(hint.text)
    if hint.status == "hint":
        # Pencil marks that the player has not made could show the move.
        yield Figure(picture_of(state, highlight=_cells(hint, hint.look), marks=False, puzzle=puzzle))
    elif hint.suspects:
        yield Figure(picture_of(state, wrong=_cells(hint, hint.look), marks=False, puzzle=puzzle))


def _mistake(hint: Hint) -> Iterator[Block]:
    state = hint._state
    yield Paragraph(hint.text)
    wrong = _cells(hint, hint.look)
    yield Figure(
        picture_of(state, wrong=wrong, marks=False, puzzle=hint._puzzle), "Your grid, less the mistakes."
    )
    for step in hint.steps:
        if not hint.text.startswith(step.text):
            yield Paragraph(step.text)
        if step.substeps:
            yield Bullets([line.text for line in step.substeps])
    if not hint.steps and hint.level > 2:
        yield Paragraph("Compare with the grid above. The clues in sight give no further short reason.")


def _in_brief(hint: Hint) -> str:
    if hint.level < 4:
        return hint.text
    return f"{hint.text} {title_of(hint.steps[-1].technique)}: {hint.steps[-1].text}"
