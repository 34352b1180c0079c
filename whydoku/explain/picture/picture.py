"""A picture as a whole: its frame, its clues and its parts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Reason
from whydoku.explain.guide.lifting import new_clues
from whydoku.explain.picture.looks import looks_of, usual_options
from whydoku.explain.picture.overlays import (
    Part,
    Pointer,
    Supposed,
    Tie,
    parts_of,
    pointers_of,
    struck_targets_of,
    supposed_of,
    ties_of,
)
from whydoku.explain.picture.squares import Square, squares_of
from whydoku.explain.picture.subject import Subject
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import Cell, Cells
from whydoku.grid.shapes import Shape
from whydoku.grid.state import State
from whydoku.grid.view import View

if TYPE_CHECKING:
    from whydoku.explain.walkthrough import WrittenStep
    from whydoku.grid.puzzle import Puzzle

_WHOLE_UP_TO = 20
"""A step in a grid with a longer side than this is shown in a window."""
_MARGIN = 3
_MOST_HOUSES = 3


class Drawn(NamedTuple):
    """One shape of a clue."""

    shape: Shape
    kind: str
    cited: bool


class Picture:
    """A grid at one moment, and what a step does to it. Get one from `picture_of`.

    Its parts are worked out when first read, as most pictures of a walkthrough are never drawn.
    """

    def __init__(
        self,
        subject: Subject,
        *,
        targets: bool,
        wrong: Cells,
        wrong_means: str,
        since: View | None,
        named: Sequence[Clue],
    ) -> None:
        state, reason = subject.state, subject.reason
        self._since, self._named = since or state.view, (*reason.clues, *named)
        self._subject, self._state, self._reason = subject, state, reason
        self._targets, self._wrong = targets, wrong
        self.grid, self.digits = state.view.grid, state.view.digits
        self.wrong_means = wrong_means
        view = state.view
        self.looks = looks_of(view)
        self.usual = usual_options(view)
        """The options that go without saying."""
        implied = {view.name(layer, layer.usual or layer.options[-1]) for layer in view.layers}
        self.telling = [option for option in self.looks if option not in implied]
        """All but one option of each layer: enough to tell a whole grid by."""

    @cached_property
    def regions(self) -> Sequence[Cells]:
        """The areas with heavy borders."""
        setup = self._state.view.setup
        if "sudoku" not in setup.rules:
            return ()
        return self.grid.boxes if setup.regions is None else setup.regions

    @cached_property
    def shapes(self) -> list[Drawn]:
        """The visible clues."""
        cited = {clue.name for clue in self._named}
        drawn = ((shape, clue) for clue in self._state.view.clues for shape in clue.draw())
        return [Drawn(shape, clue.kind, bool(cited) and clue.name in cited) for shape, clue in drawn]

    @cached_property
    def lifted(self) -> Cells:
        """The cells that have just come out of the fog."""
        return tuple(self.grid.cells_of(self._state.view.lit & ~self._since.lit))

    @cached_property
    def new_clues(self) -> list[Clue]:
        """The clues that the fog has just given up, in whole or in part."""
        return new_clues(self._since, self._state.view) if self.lifted else []

    @cached_property
    def houses(self) -> list[Cells]:
        """The houses that the step uses, if they are few enough to tell apart and no role shows them."""
        view, cited = self._state.view, {clue.name for clue in self._reason.clues}
        used = [h.cells for h in view.houses if h.clue.name in cited and h.clue not in view.setup.clues]
        shown = [{*self.look}, *({*part.cells} for part in self.parts)]
        used = [cells for cells in used if not any({*cells} <= area for area in shown)]
        return used if len(used) <= _MOST_HOUSES else []

    @cached_property
    def parts(self) -> list[Part]:
        """The pattern by roles, if its technique gives it any."""
        return parts_of(self._subject)

    @cached_property
    def look(self) -> Cells:
        """The cells that the step rests on."""
        return self._subject.look

    @cached_property
    def changed(self) -> Cells:
        """The cells that the step concludes something of."""
        return self._subject.changed

    @cached_property
    def wrong(self) -> Cells:
        """The cells where a rule breaks: in a what-if, at its last line."""
        last = self._reason.substeps[-1] if self._reason.substeps else None
        if self._wrong or not last or last.conclusions != CONTRADICTION:
            return self._wrong
        reason = reason_for(last)
        return tuple(sorted(set(reason.cells))) or self._state.view.cells_in(reason.premises)

    @cached_property
    def window(self) -> tuple[range, range]:
        """The rows and the columns to draw."""
        height, width = self.grid.height, self.grid.width
        cells = [*self.look, *self.changed, *self.wrong, *(entry.spot.cell for entry in self.supposed)]
        cells += [cell for clue in (*self._named, *self.new_clues) for cell in clue.cells if cells]
        if not cells or max(height, width) <= _WHOLE_UP_TO:
            return range(height), range(width)
        return _around([cell.row for cell in cells], height), _around([cell.column for cell in cells], width)

    @cached_property
    def squares(self) -> dict[Cell, Square]:
        """The cells in the window, in reading order."""
        return squares_of(self._subject, *self.window)

    @cached_property
    def ties(self) -> list[Tie]:
        """The links of a chain."""
        return ties_of(self._subject)

    @cached_property
    def pointers(self) -> list[Pointer]:
        """Where the step's clues point."""
        return pointers_of(self._subject, every=self._targets)

    @cached_property
    def struck_targets(self) -> list[str]:
        """Where they are known not to point, in words, if the step turns on that."""
        return struck_targets_of(self._subject)

    @cached_property
    def supposed(self) -> list[Supposed]:
        """What a what-if pencils in, line by line."""
        return supposed_of(self._subject)


def _around(places: list[int], size: int) -> range:
    return range(max(0, min(places) - _MARGIN), min(size, max(places) + _MARGIN + 1))


def picture_of(
    state: State,
    step: WrittenStep | None = None,
    *,
    then: Iterable[WrittenStep] = (),
    highlight: Iterable[Cell] = (),
    wrong: Iterable[Cell] = (),
    wrong_means: str = "where it goes wrong",
    marks: bool = True,
    targets: bool = False,
    puzzle: Puzzle | None = None,
    since: View | None = None,
    named: Sequence[Clue] = (),
) -> Picture:
    """The picture of a state.

    step: a step taken from it, to show with its premises and conclusions.
    then: further steps under the same view, to show by their conclusions alone.
    highlight: cells to look at. With no step, the picture gives away nothing else.
    wrong: cells to flag as breaking a rule, or as whatever else `wrong_means` says.
    marks: whether to show pencil marks, other than those that a step strikes out or links.
    targets: whether to point from every clue to its known target, and not only from the step's.
    puzzle: the puzzle, to tell its givens from the digits placed since.
    since: an earlier view, to mark what the fog has given up since then as new.
    named: clues to pick out, besides the step's.
    """
    reason = step._reason if step else Reason("")
    if cells := tuple(highlight):
        reason = reason._replace(cells=cells)
    conclusions, wrong = 0, tuple(wrong)
    for taken in (step, *then) if step else then:
        if taken._found.conclusions == CONTRADICTION:
            wrong = wrong or tuple(taken._reason.cells) or state.view.cells_in(taken._reason.premises)
        else:
            conclusions |= taken._found.conclusions
    givens = frozenset(term.cell for term in (puzzle.givens if puzzle else ()) if term.kind == "digit")
    return Picture(
        Subject(state, reason, conclusions, marks, givens),
        targets=targets,
        wrong=wrong,
        wrong_means=wrong_means,
        since=since,
        named=named,
    )
