"""What a picture lays over its cells: a pattern's parts, links, pointers and suppositions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from whydoku.deductions.support.words import capital, either
from whydoku.explain.picture.subject import Subject
from whydoku.grid.facts import CONTRADICTION, Facts, Variable
from whydoku.grid.geometry import Cell, Cells, bits
from whydoku.grid.view import View

_MOST_TARGETS = 3


class Spot(NamedTuple):
    """A digit or a layer's option in a cell."""

    cell: Cell
    option: Any


class Part(NamedTuple):
    """Cells that play one role in a pattern, and the marks that do."""

    role: str
    cells: Cells
    spots: tuple[Spot, ...]

    @property
    def cast(self) -> Cells:
        """The cells with its marks, if it has any, and else all of them."""
        return tuple(dict.fromkeys(spot.cell for spot in self.spots)) or self.cells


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


def parts_of(subject: Subject) -> list[Part]:
    """The pattern by roles, if its technique gives it any. Those of one name are one."""
    view, roles = subject.state.view, dict[str, tuple[set[Cell], int]]()
    for role, cells, facts in subject.reason.highlights:
        known, marks = roles.get(role, (set(), 0))
        roles[role] = known | {*cells}, marks | facts >> view.size & subject.state.marks
    return [
        Part(role, tuple(sorted(cells)), _spots(view, marks))
        for role, (cells, marks) in roles.items()
        if cells
    ]


def ties_of(subject: Subject) -> list[Tie]:
    """The links of a chain."""
    view, links = subject.state.view, subject.reason.links
    ties = [Tie(_spots(view, start), _spots(view, end), strong) for start, end, strong in links]
    return [tie for tie in ties if tie.start and tie.end]


def _spots(view: View, mask: int) -> tuple[Spot, ...]:
    return tuple(Spot(view.cell_of(candidate), view.option_of[candidate]) for candidate in bits(mask))


def _cells_among(note: Variable, mask: int) -> list[Cell]:
    return [option for option in note.options(mask) if isinstance(option, Cell)]


def _notes_read(subject: Subject) -> int:
    view = subject.state.view
    return 0 if subject.reason.substeps else subject.reason.premises & view.all & ~view.cell_mask


def pointers_of(subject: Subject, *, every: bool) -> list[Pointer]:
    """Where the step's clues point, or else `every` clue that is sure: a note whose options are cells, such
    as a cage's target."""
    view, used = subject.state.view, subject.conclusions | _notes_read(subject)
    notes, pointers = view.all & ~view.cell_mask, []
    for note in view.variables_in(notes if every else notes & used):
        cells = _cells_among(note, subject.state.possible & ~subject.conclusions)
        if len(cells) <= (_MOST_TARGETS if note.mask & used else 1):
            pointers += [Pointer(note.cell, cell, len(cells) == 1) for cell in cells]
    return pointers


def struck_targets_of(subject: Subject) -> list[str]:
    """A sentence for each note that the step reads and that is still too open for pointers."""
    read, left = _notes_read(subject), subject.state.possible & ~subject.conclusions
    return [
        f"{capital(note.subject)} is not {either(_cells_among(note, read))}."
        for note in subject.state.view.variables_in(read)
        if len(_cells_among(note, left)) > _MOST_TARGETS >= len(_cells_among(note, read))
    ]


def supposed_of(subject: Subject) -> list[Supposed]:
    """The digits and options that a what-if pencils in, line by line."""
    view, reason = subject.state.view, subject.reason
    lines = [reason.assume, *(step.conclusions for step in reason.substeps)] if reason.assume else []
    return [Supposed(spot, line) for line, facts in enumerate(lines) for spot in _settled(view, facts)]


def _settled(view: View, facts: Facts) -> Iterator[Spot]:
    if facts != CONTRADICTION:
        yield from _spots(view, facts >> view.size)
        for variable in view.variables_in(facts & view.plain_mask & ~view.digit_mask):
            yield from _spots(view, left) if (left := variable.mask & ~facts).bit_count() == 1 else ()
