"""What the steps about cages and about arrows have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from whydoku.deductions.fog.outlook import KNOWN_CELLS, Outlook, Reach, struck_by
from whydoku.deductions.step import Reason, Step
from whydoku.deductions.words import capital, either, listed, say
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cells, bits
from whydoku.grid.state import State

_MARK_WORDS = 26
"""Past this the cells are only named, and the reader checks their pencil marks."""


def whole_steps(
    state: State, outlooks: Iterable[Outlook[Any]], explain: Callable[..., Reason]
) -> Iterator[Step]:
    """A step for each piece whose known cells show something new."""
    view = state.view
    for outlook in outlooks:
        gone = outlook.weighed(outlook.start, state.known)
        if gone == CONTRADICTION:
            yield Step(CONTRADICTION, explain, outlook, KNOWN_CELLS, cost=-1)
        elif found := gone & state.possible & view.plain_mask:
            own = view.in_cells(outlook.cells_of(outlook.start))
            # What the piece's own cells lose is told first, and what those then rule out elsewhere after it.
            found = found & ~(view.digit_mask & ~own) or found
            for variable in view.variables_in(found & own):
                if (left := variable.mask & ~gone).bit_count() == 1:
                    found = found & ~view.conflicts[left.bit_length() - 1] | left << view.size
            yield Step(found, explain, outlook, KNOWN_CELLS, cost=1 / found.bit_count())


def cell_steps(
    state: State, outlooks: Iterable[Outlook[Any]], explain: Callable[..., Reason], reach: Reach
) -> Iterator[Step]:
    """A step for each cell of which every way on from a piece shows something new."""
    view = state.view
    for outlook in outlooks:
        found = outlook.shared(state.known, state.possible & view.plain_mask, reach)
        if found == CONTRADICTION:
            yield Step(CONTRADICTION, explain, outlook, reach, cost=-1)
            continue
        for variable in view.variables_in(found):
            left = (variable.mask & state.possible & ~found).bit_count()
            far = variable.cell not in outlook.cells_of(outlook.start)
            yield Step(found & variable.mask, explain, outlook, reach, cost=left + 10 * far)


class Telling:
    """The parts of a step's reason."""

    def __init__(self, state: State, conclusions: Facts, outlook: Outlook[Any], reach: Reach) -> None:
        self.view = view = state.view
        self.conclusions, self.broken = conclusions, conclusions == CONTRADICTION
        self.needed, self.premises, self.clues = outlook.support(state.known, conclusions, reach)
        self.own: Cells = outlook.cells_of(outlook.start)
        self.struck = 0 if self.broken else struck_by(view, conclusions) & ~self.premises
        self.single = len(list(view.variables_in(self.struck))) < 2
        """Whether it is about one cell at most, and so can be told as what would go wrong there."""

    @property
    def suppositions(self) -> list[Facts]:
        """The premises with each struck candidate taken as true."""
        return [self.needed.supposing(self.premises, c) for c in bits(self.struck)] or [self.premises]

    @property
    def supposing(self) -> str:
        """The opening "With 3 or 4 in r1c1, ", if anything is struck. The step must be `single`."""
        for variable in self.view.variables_in(self.struck):
            options = either(variable.options(self.struck))
            phrase = (
                f"{options} in {variable.cell}" if variable.kind == "digit" else f"{variable.cell} {options}"
            )
            return f"with {phrase}, "
        return ""

    @property
    def apart(self) -> str:
        """The clause ", with no repeat in row 2", if the step needs one and it is short."""
        nouns = list(dict.fromkeys(clue.noun for clue in self.clues[len(self.needed.clues) :]))
        return f", with no repeat in {either(nouns)}" if 0 < len(nouns) < 4 else ""

    def reason(self, opening: str, why: str) -> Reason:
        """The reason: what to look at, the marks that count, why they do, and what follows."""
        view, cells = self.view, self.view.cells_in(self.premises & self.view.cell_mask)
        marks = say(view, self.premises)
        if len(marks.split()) > _MARK_WORDS:
            marks = f"see the pencil marks in {listed(cells)}"
        sentences = [opening, marks, why]
        if not self.broken:
            sentences.append(f"so {say(view, self.conclusions, self.premises)}")
        text = " ".join(f"{capital(sentence)}." for sentence in sentences if sentence)
        return Reason(text, self.premises, self.clues, tuple(dict.fromkeys([*self.own, *cells])))
