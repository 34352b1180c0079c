"""What a picture has in each cell."""

from __future__ import annotations

from typing import Any, NamedTuple

from whydoku.deductions.support.words import is_run
from whydoku.explain.picture.looks import looks_of, usual_options
from whydoku.explain.picture.subject import Subject
from whydoku.grid.geometry import Cell, bits, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.terms import value

_MOST_NOTED = 3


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


def squares_of(subject: Subject, rows: range, columns: range) -> dict[Cell, Square]:
    """The cells in some rows and columns, in reading order."""
    before, view = subject.state, subject.state.view
    after = before.after(subject.conclusions)
    usual = usual_options(view) if after.filled and not subject.conclusions else set()
    boards = [(o, before.sure(o), after.sure(o)) for o in view.offset if o not in usual]
    look, changed, keyed = mask_of(subject.look), mask_of(subject.changed), _keyed(subject)
    # A usual option with no look is drawn only where a step turns on it, or as a given or a mark.
    bare = {view.name(each, each.usual) for each in view.layers if each.usual and not each.looks}
    shown = look | changed if subject.conclusions else ~look
    boards = [(o, old, now & shown if o in bare else now) for o, old, now in boards]
    squares = {}
    for cell in (view.grid.rows[row][column] for row in rows for column in columns):
        digit, marks, struck, keys = None, [], [], []
        new: list[Any] = [option for option, old, now in boards if (now & ~old) >> cell & 1]
        if view.digits:
            variable, digit = view.digit_variables[cell], after.digit_at(cell)
            if digit is None:
                struck, keys = variable.options(subject.conclusions), variable.options(keyed)
                # Where some marks are struck, one that a new digit removes would seem to stay.
                struck = struck and variable.options(after.known)
                if struck or keys or (subject.marks and _worth_marking(before, cell, look >> cell & 1)):
                    marks = before.digits(cell)
            elif before.digit_at(cell) is None:
                new.insert(0, digit)
        lit = bool(view.lit >> cell & 1)
        squares[cell] = Square(
            cell,
            digit,
            given=lit and cell in subject.givens,
            marks=tuple(marks),
            options=tuple(option for option, _, now in boards if now >> cell & 1),
            dark=not lit,
            look=bool(look >> cell & 1),
            changed=bool(changed >> cell & 1),
            new=tuple(new),
            struck=tuple(digit for digit in struck if digit in marks),
            keyed=tuple(keys),
            note=_note(subject, cell),
        )
    return squares


def _note(subject: Subject, cell: Cell) -> str:
    state, view = subject.state, subject.state.view
    read = subject.reason.premises | subject.conclusions
    for layer in view.layers:
        variable = view.variables[layer(cell)]
        if variable.mask & read and 1 < len(left := variable.options(state.possible)) < len(layer.options):
            return "/".join(looks_of(view)[view.name(layer, option)].marks[1] for option in left)
    if (worths := view.variables.get(value(cell))) and worths.mask & subject.reason.premises:
        apparent = State(view, state.known & ~view.value_mask).options(value(cell))
        if (values := sorted(state.options(value(cell)))) != sorted(apparent):
            return "=" + (f"{values[0]}-{values[-1]}" if is_run(values) else ",".join(map(str, values)))
    if view.digits and subject.marks and subject.conclusions >> view.size & view.digit_variables[cell].mask:
        # The new digit covers the marks that the step reads.
        marks = state.digits(cell)
        if subject.reason.premises & view.in_cells([cell]) and 1 < len(marks) <= _MOST_NOTED:
            return f"was {','.join(map(str, marks))}"
    return ""


def _worth_marking(state: State, cell: Cell, looked_at: int) -> bool:
    """Nobody pencils in a cell that could still be nearly anything that it does not see."""
    view = state.view
    gone = state.gone(view.digit_variables[cell].mask)
    if gone and (looked_at or any(not view.conflicts[c] & state.placed for c in bits(gone))):
        return True
    return 3 * gone.bit_count() >= len(view.digits) * (1 if view.lit >> cell & 1 else 2)


def _keyed(subject: Subject) -> int:
    """The ends of a chain's links; or, if the step is all about one digit, that digit in the pattern."""
    view, reason = subject.state.view, subject.reason
    keyed = 0
    for link in reason.links:
        keyed |= link.start | link.end
    keyed |= union(part.facts >> view.size for part in reason.highlights)
    facts = (reason.premises | subject.conclusions) & view.all
    about = [mask for mask in view.of_digit.values() if mask & subject.conclusions and not facts & ~mask]
    if subject.marks and not keyed and about and not reason.substeps:
        keyed = about[0] & view.in_cells(subject.look) & ~subject.conclusions
    return keyed & subject.state.marks
