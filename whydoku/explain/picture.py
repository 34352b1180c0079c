"""The one description of a picture, which the terminal, SVG and PDF all draw.

It is made from a state, so it can hold nothing that is under fog.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import cycle
from typing import TYPE_CHECKING, Any, NamedTuple

from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Reason
from whydoku.deductions.support.words import is_run
from whydoku.explain.guide.lifting import new_clues
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cell, Cells, bits, mask_of, union
from whydoku.grid.shapes import Shape
from whydoku.grid.state import State
from whydoku.grid.terms import Look, value
from whydoku.grid.view import View, per_view

if TYPE_CHECKING:
    from whydoku.explain.walkthrough import WrittenStep
    from whydoku.grid.puzzle import Puzzle

_WHOLE_UP_TO = 20
"""A step in a grid with a longer side than this is shown in a window."""
_MARGIN = 3
_MOST_NOTED = 3
_MOST_TARGETS = _MOST_HOUSES = 3
_COLOURS = {"red": "#ffb8b8", "green": "#b5e3b0", "blue": "#b3d4ff", "black": "#b4b9c2", "white": "#f6f6f6"}
"""An option named for a colour must not be painted in another."""
_GROUNDS = ("#c5cae9", "#ffd8a8", "#b2e5dc", "#f5c6e0", "#dbe8a6", "#d7ccc8")


class Square(NamedTuple):
    """One cell, with what the step concludes already written in."""

    cell: Cell
    digit: int | None
    given: bool
    marks: tuple[int, ...]
    """Its pencil marks before the step. A wide-open cell that the step leaves alone has none."""
    options: tuple[str, ...]
    """What its layers are known to be, by the names in `Picture.looks`."""
    dark: bool
    look: bool
    """Whether the step rests on it."""
    changed: bool
    """Whether the step concludes anything of it."""
    new: tuple[Any, ...]
    """The digit and the options that the step settles."""
    struck: tuple[int, ...]
    keyed: tuple[int, ...]
    """The marks that make up the pattern."""
    note: str = ""
    """What the step reads of it that digits and signs do not show: values, open options or earlier marks."""


class Part(NamedTuple):
    """Cells that play one role in a pattern, and the marks that do."""

    role: str
    cells: Cells
    spots: tuple[Spot, ...]


class Drawn(NamedTuple):
    """One shape of a clue."""

    shape: Shape
    kind: str
    cited: bool


class Spot(NamedTuple):
    """A digit or a layer's option in a cell."""

    cell: Cell
    option: Any


class Tie(NamedTuple):
    """One link of a chain. An end of several spots is a group."""

    start: tuple[Spot, ...]
    end: tuple[Spot, ...]
    strong: bool


class Pointer(NamedTuple):
    """From a clue to a cell that it names, or if not `sure` may name."""

    source: Cell
    target: Cell
    sure: bool


class Supposed(NamedTuple):
    """What a what-if has in a cell at one of its lines. Line 0 is the supposition."""

    spot: Spot
    line: int


class Picture:
    """A grid at one moment, and what a step does to it. Get one from `picture_of`.

    Its parts are worked out when first read, as most pictures of a walkthrough are never drawn.
    """

    def __init__(
        self,
        state: State,
        reason: Reason,
        conclusions: Facts,
        *,
        marks: bool,
        targets: bool,
        givens: frozenset[Cell],
        wrong: Cells,
        wrong_means: str,
        since: View | None,
        named: Sequence[Clue],
    ) -> None:
        self._since, self._named = since or state.view, (*reason.clues, *named)
        self._state, self._reason, self._conclusions = state, reason, conclusions
        self._marks, self._targets, self._givens, self._wrong = marks, targets, givens, wrong
        self.grid, self.digits = state.view.grid, state.view.digits
        self.wrong_means = wrong_means
        view = state.view
        self.looks = _looks(view)
        self.usual = {view.name(layer, layer.usual) for layer in view.layers if layer.usual}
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
        """The pattern by roles, if its technique gives it any. Those of one name are one."""
        view, roles = self._state.view, dict[str, tuple[set[Cell], int]]()
        for role, cells, facts in self._reason.highlights:
            known, marks = roles.get(role, (set(), 0))
            roles[role] = known | {*cells}, marks | facts >> view.size & self._state.marks
        return [
            Part(role, tuple(sorted(cells)), self._spots(marks))
            for role, (cells, marks) in roles.items()
            if cells
        ]

    @cached_property
    def look(self) -> Cells:
        """The cells that the step rests on."""
        view, reason = self._state.view, self._reason
        return tuple(sorted(set(reason.cells))) or view.cells_in(reason.premises)

    @cached_property
    def changed(self) -> Cells:
        """The cells that the step concludes something of."""
        view = self._state.view
        return view.cells_in(self._conclusions & ~(view.all & ~view.cell_mask))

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
        before, view = self._state, self._state.view
        after = before.after(self._conclusions)
        usual = self.usual if after.filled and not self._conclusions else set()
        boards = [(o, before.sure(o), after.sure(o)) for o in view.offset if o not in usual]
        look, changed, keyed = mask_of(self.look), mask_of(self.changed), self._keyed()
        # A usual option with no look is drawn only where a step turns on it, or as a given or a mark.
        bare = {view.name(each, each.usual) for each in view.layers if each.usual and not each.looks}
        shown = look | changed if self._conclusions else ~look
        boards = [(o, old, now & shown if o in bare else now) for o, old, now in boards]
        rows, columns = self.window
        squares = {}
        for cell in (self.grid.rows[row][column] for row in rows for column in columns):
            digit, marks, struck, keys = None, [], [], []
            new: list[Any] = [option for option, old, now in boards if (now & ~old) >> cell & 1]
            if self.digits:
                variable, digit = view.digit_variables[cell], after.digit_at(cell)
                if digit is None:
                    struck, keys = variable.options(self._conclusions), variable.options(keyed)
                    if struck or keys or (self._marks and self._worth_marking(cell, look >> cell & 1)):
                        marks = before.digits(cell)
                elif before.digit_at(cell) is None:
                    new.insert(0, digit)
            lit = bool(view.lit >> cell & 1)
            squares[cell] = Square(
                cell,
                digit,
                given=lit and cell in self._givens,
                marks=tuple(marks),
                options=tuple(option for option, _, now in boards if now >> cell & 1),
                dark=not lit,
                look=bool(look >> cell & 1),
                changed=bool(changed >> cell & 1),
                new=tuple(new),
                struck=tuple(digit for digit in struck if digit in marks),
                keyed=tuple(keys),
                note=self._note(cell),
            )
        return squares

    def _note(self, cell: Cell) -> str:
        state, view = self._state, self._state.view
        read = self._reason.premises | self._conclusions
        for layer in view.layers:
            variable = view.variables[layer(cell)]
            if variable.mask & read and 1 < len(left := variable.options(state.possible)) < len(
                layer.options
            ):
                return "/".join(self.looks[view.name(layer, option)].marks[1] for option in left)
        if (worths := view.variables.get(value(cell))) and worths.mask & self._reason.premises:
            apparent = State(view, state.known & ~view.value_mask).options(value(cell))
            if (values := sorted(state.options(value(cell)))) != sorted(apparent):
                return "=" + (f"{values[0]}-{values[-1]}" if is_run(values) else ",".join(map(str, values)))
        if view.digits and self._marks and self._conclusions >> view.size & view.digit_variables[cell].mask:
            # The new digit covers the marks that the step reads.
            marks = state.digits(cell)
            if self._reason.premises & view.in_cells([cell]) and 1 < len(marks) <= _MOST_NOTED:
                return f"was {','.join(map(str, marks))}"
        return ""

    def _worth_marking(self, cell: Cell, looked_at: int) -> bool:
        """Nobody pencils in a cell that could still be nearly anything that it does not see."""
        state, view = self._state, self._state.view
        gone = state.gone(view.digit_variables[cell].mask)
        if gone and (looked_at or any(not view.conflicts[c] & state.placed for c in bits(gone))):
            return True
        return 3 * gone.bit_count() >= len(self.digits) * (1 if view.lit >> cell & 1 else 2)

    def _keyed(self) -> int:
        """The ends of a chain's links; or, if the step is all about one digit, that digit in the pattern."""
        view, reason = self._state.view, self._reason
        keyed = 0
        for link in reason.links:
            keyed |= link.start | link.end
        keyed |= union(part.facts >> view.size for part in reason.highlights)
        facts = (reason.premises | self._conclusions) & view.all
        about = [mask for mask in view.of_digit.values() if mask & self._conclusions and not facts & ~mask]
        if self._marks and not keyed and about and not reason.substeps:
            keyed = about[0] & view.in_cells(self.look) & ~self._conclusions
        return keyed & self._state.marks

    @cached_property
    def ties(self) -> list[Tie]:
        """The links of a chain."""
        ties = [
            Tie(self._spots(start), self._spots(end), strong) for start, end, strong in self._reason.links
        ]
        return [tie for tie in ties if tie.start and tie.end]

    def _spots(self, mask: int) -> tuple[Spot, ...]:
        view = self._state.view
        return tuple(Spot(view.cell_of(candidate), view.option_of[candidate]) for candidate in bits(mask))

    @cached_property
    def pointers(self) -> list[Pointer]:
        """Where the step's clues point: any note whose options are cells, such as a cage's target."""
        view, reason = self._state.view, self._reason
        notes = view.all & ~view.cell_mask
        used = 0 if reason.substeps else reason.premises
        possible = self._state.possible & ~self._conclusions
        pointers = []
        for note in view.variables_in(notes if self._targets else notes & (self._conclusions | used)):
            cells = [option for option in note.options(possible) if isinstance(option, Cell)]
            if len(cells) <= (_MOST_TARGETS if note.mask & self._conclusions else 1):
                pointers += [Pointer(note.cell, cell, len(cells) == 1) for cell in cells]
        return pointers

    @cached_property
    def supposed(self) -> list[Supposed]:
        """The digits and options that a what-if pencils in, line by line."""
        if not self._reason.assume:
            return []
        lines = [self._reason.assume, *(step.conclusions for step in self._reason.substeps)]
        return [Supposed(spot, line) for line, facts in enumerate(lines) for spot in self._settled(facts)]

    def _settled(self, facts: Facts) -> Iterator[Spot]:
        view = self._state.view
        if facts != CONTRADICTION:
            yield from self._spots(facts >> view.size)
            for variable in view.variables_in(facts & view.plain_mask & ~view.digit_mask):
                yield from self._spots(left) if (left := variable.mask & ~facts).bit_count() == 1 else ()


@per_view
def _looks(view: View) -> dict[str, Look]:
    """Every option's look, by its name. One that has none gets letters and a colour of its own."""
    options = {view.name(layer, option): (layer, option) for layer in view.layers for option in layer.options}
    letters = [
        (option[:1], option[:3], layer.kind[0].upper() + option[:2], f"{option[0]}{number}")
        for number, (layer, option) in enumerate(options.values(), 1)
    ]
    looks, grounds = {}, cycle(_GROUNDS)
    for (name, (layer, option)), own in zip(options.items(), letters, strict=True):
        look = layer.look(option)
        free = (text for text in own[2 * (name != option) :] if sum(text in each for each in letters) == 1)
        short = next(free, own[-1])
        looks[name] = look._replace(
            marks=(look.marks[0] or short, look.marks[1] or short),
            ground=look.ground or _COLOURS.get(option) or ("" if option == layer.usual else next(grounds)),
            meaning=look.meaning or name,
        )
    return looks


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
        state,
        reason,
        conclusions,
        marks=marks,
        targets=targets,
        givens=givens,
        wrong=wrong,
        wrong_means=wrong_means,
        since=since,
        named=named,
    )
