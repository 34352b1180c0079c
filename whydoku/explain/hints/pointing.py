"""What the lower levels of a hint say: where the move is, and what its idea is, without the move."""

from __future__ import annotations

from collections.abc import Sequence

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import listed, say
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cells, Grid, lowest

_BLOCK = 4


def main_idea(route: Sequence[Step]) -> Step:
    """The step that a player is missing: the hardest, and of equals the nearest to the move."""
    return max(reversed(route), key=lambda step: step.rating)


def area(route: Sequence[Step], move: Facts) -> tuple[str, Cells]:
    """Somewhere to look that holds the move without singling it out, with the main idea's place if that
    lies elsewhere."""
    idea, last = main_idea(route), route[-1]
    noun, cells = _holding(last, last.state.view.cells_in(move), idea)
    there, others = _place(idea)
    if others and not set(others) <= set(cells):
        return f"{there}, and then {noun}", tuple(sorted({*cells, *others}))
    return noun, cells


def _place(step: Step) -> tuple[str, Cells]:
    view, reason = step.state.view, reason_for(step)
    supposed = view.cells_in(reason.assume)
    clues = [clue for clue in reason.clues if clue.cells and not supposed]
    if clues:
        return clues[0].noun, clues[0].cells
    cells = supposed or tuple(reason.cells) or view.cells_in(step.conclusions)
    return _holding(step, cells[:1], step) if cells else ("", ())


def _holding(step: Step, cells: Cells, idea: Step) -> tuple[str, Cells]:
    """A cited clue, else a house, else a block, that has these cells and more."""
    view = step.state.view
    cited = [
        clue for each in (step, idea) if not reason_for(each).assume for clue in reason_for(each).clues[:2]
    ]
    for clue in [*cited, *(group.clue for group in view.groups_at[cells[0]])]:
        if set(cells) < set(clue.cells):
            return clue.noun, clue.cells
    return _block(view.grid, cells)


def _block(grid: Grid, cells: Cells) -> tuple[str, Cells]:
    """Fixed blocks, since a window centred on a cell would give it away."""

    def span(places: list[int], size: int) -> range:
        stop = min(size, (max(places) // _BLOCK + 1) * _BLOCK)
        return range(max(0, min(min(places) // _BLOCK * _BLOCK, stop - _BLOCK)), stop)

    rows, columns = span([c.row for c in cells], grid.height), span([c.column for c in cells], grid.width)
    noun = f"rows {rows.start + 1} to {rows.stop}, columns {columns.start + 1} to {columns.stop}"
    return noun, tuple(grid.rows[row][column] for row in rows for column in columns)


def gist(step: Step) -> str:
    """Why a step's technique holds, in general."""
    return " ".join(step.technique.why.split("\n\n")[0].split())


def reasoning(route: Sequence[Step]) -> str:
    """What the last step works from, without what it concludes."""
    last = route[-1]
    view, reason = last.state.view, reason_for(last)
    start = "After the steps given, look" if len(route) > 1 else "Look"
    if reason.assume:
        subject = view.variable_of[lowest(reason.assume & view.all or reason.assume >> view.size)].subject
        return f"{start} at {subject}: try each thing that it can be, and follow it until a rule breaks."
    # Premises about the cells that it settles can spell the move, so they are left out.
    settled = view.cells_in(last.conclusions)
    own = sum(v.mask for v in view.variables.values() if v.cell in settled) & view.all
    others = reason.premises & ~own
    nouns = listed([clue.noun for clue in reason.clues][:4]) or _holding(last, settled, last)[0]
    known = f", given that {say(view, others)}" if others and len(view.write(others)) < 13 else ""
    return f"{start} at {nouns}{known}. {gist(last)} What does that settle?"
