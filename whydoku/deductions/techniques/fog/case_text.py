"""What the steps about cages and about arrows have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.words import (
    a,
    aside,
    capital,
    counted,
    either,
    joined,
    listed,
    no_repeat,
    say,
)
from whydoku.deductions.techniques.fog.lookahead import EVERY_WAY, KNOWN_CELLS, Cases, Reach
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cell, Cells, bits, lowest
from whydoku.grid.state import State

Explain = Callable[[State, Facts, Any, Reach], Reason]

_MOST_WORDS = 90
"""Past this the cells are only named, and the reader checks their pencil marks."""
MOST_STRETCHES = 10


def known_cell_steps(state: State, pieces: Iterable[Cases[Any]], explain: Explain) -> Iterator[Step]:
    """A step for what each piece's known cells lose, and one for each digit that they rule out elsewhere."""
    view = state.view
    for cases in pieces:
        gone = cases.ruled_out(cases.start, state.known)
        if gone == CONTRADICTION:
            yield Step(CONTRADICTION, explain, cases, KNOWN_CELLS, cost=-1)
        elif found := gone & state.possible & view.plain_mask:
            for variable in view.variables_in(found & cases.own):
                if (left := variable.mask & ~gone).bit_count() == 1:
                    found &= ~variable.mask & (cases.own | ~view.conflicts[lowest(left)])
                    found |= left << view.size
            far = found & view.digit_mask & ~cases.own
            if near := found ^ far:
                yield Step(near, explain, cases, KNOWN_CELLS, cost=1 / near.bit_count())
            yield from _far_steps(state, far, cases, explain, KNOWN_CELLS)


def _far_steps(state: State, found: int, cases: Cases[Any], explain: Explain, reach: Reach) -> Iterator[Step]:
    """Steps for what other cells lose: a digit at a time, or a cell at a time if that makes fewer."""
    if found:
        by_digit = [mask for mask in state.view.of_digit.values() if found & mask]
        by_cell = [variable.mask for variable in state.view.variables_in(found)]
        for mask in min(by_digit, by_cell, key=len):
            yield Step(found & mask, explain, cases, reach, cost=20)


def cell_steps(state: State, pieces: Iterable[Cases[Any]], explain: Explain, reach: Reach) -> Iterator[Step]:
    """A step for each known cell, and each digit elsewhere, of which every way on shows something new."""
    view, known = state.view, state.known
    for cases in pieces:
        # What shows without looking ahead has a plainer reason.
        plain = cases.ruled_out(cases.start, known) if reach.steps else 0
        if plain == CONTRADICTION:
            continue
        found = cases.shared(known, state.possible & view.plain_mask & ~plain, reach)
        if found == CONTRADICTION:
            yield Step(CONTRADICTION, explain, cases, reach, cost=-1)
            continue
        far = found & view.digit_mask & ~cases.own
        for variable in view.variables_in(found ^ far):
            left = (variable.mask & state.possible & ~found).bit_count()
            yield Step(found & variable.mask, explain, cases, reach, cost=left)
        yield from _far_steps(state, far, cases, explain, reach)


def dead_ends(state: State, pieces: Iterable[Cases[Any]], explain: Explain) -> Iterator[Step]:
    """A contradiction for each piece that has no way on through a full grid."""
    for cases in pieces if state.filled else ():
        if cases.shared(state.known, 0, EVERY_WAY):
            yield Step(CONTRADICTION, explain, cases, EVERY_WAY)


def unfit(cells: Sequence[Cell]) -> str:
    """The cells that a clue could take next, when none of them will do."""
    return f"{either(cells)}, {'but none of those fits' if cells[1:] else 'which cannot fit'}"


class CaseText:
    """The parts of a step's reason."""

    def __init__(self, state: State, conclusions: Facts, cases: Cases[Any], reach: Reach) -> None:
        self.view = view = state.view
        self.conclusions, self.broken = conclusions, conclusions == CONTRADICTION
        self.needed, self.premises, self.clues = cases.support(state.known, conclusions, reach)
        self.own: Cells = cases.cells_of(cases.start)
        self.struck = 0 if self.broken else as_eliminations(view, conclusions) & ~self.premises
        self._variables = list(view.variables_in(self.struck))
        self._digit = next((d for d, mask in view.of_digit.items() if not self.struck & ~mask), None)
        self.tried = len(self._variables) < 2 or self._digit is not None
        """Whether it is about one cell or one digit, and so can be told as what would go wrong."""

    @property
    def suppositions(self) -> list[Facts]:
        """If `tried`, the premises with each struck candidate taken as true; otherwise just the premises."""
        supposed = [self.needed.supposing(self.premises, c) for c in bits(self.struck * self.tried)]
        return supposed or [self.premises]

    @property
    def supposing(self) -> str:
        """`supposed`, with what all the suppositions take from the known cells."""
        seen = 0 if self.struck & self.needed.own or self._digit is None else self.needed.own & ~self.premises
        for known in self.suppositions:
            seen &= known
        return self.supposed(seen)

    def supposed(self, lost: int) -> str:
        """The opening "with a 3 in r1c1, and so not in r1c2, ", if it is `tried`."""
        if not self.tried or not self.struck:
            return ""
        first, *others = self._variables
        if self._digit is not None:
            what = f"{a(self._digit)} in {either(each.cell for each in self._variables)}"
        elif first.kind != "digit" and not others:
            what = f"{first.cell} {either(first.options(self.struck))}"
        else:
            what = f"{either(first.options(self.struck))} in {first.cell}"
        return f"with {what}, " + (f"and so not in {either(self.view.cells_in(lost))}, " if lost else "")

    def stretches(self, reach: Reach) -> list[Any]:
        """The longer cases that can be filled as far as they go, none of which can end or go elsewhere."""
        cases, found = self.needed, dict[Any, None]()
        for known in self.suppositions:
            met: list[Any] = []
            if cases.shared(known, 0, reach, met) != CONTRADICTION:
                return []
            for case in met:
                if case.size > cases.start.size and cases.ruled_out(case, known) != CONTRADICTION:
                    found[case] = None
        return list(found)

    def stretch_by_stretch(self, stretches: Sequence[Any], standing: Callable[[Any], str]) -> str:
        """Some stretches, each as the cells that it adds and how it then stands; nothing if they are many."""
        alike: dict[str, list[str]] = {}
        for case in stretches[: MOST_STRETCHES + 1]:
            added = [str(cell) for cell in self.needed.cells_of(case) if cell not in self.own]
            alike.setdefault(standing(case), []).append("+".join(added))
        said = "; ".join(f"{either(added)}, {how}" for how, added in alike.items())
        return f"it can only take {said}. No other cell beside those fits" * (
            0 < len(stretches) <= MOST_STRETCHES
        )

    @property
    def apart(self) -> str:
        """The clause ", with no repeat in row 2", if the step needs one."""
        return aside(no_repeat(self.clues[len(self.needed.clues) :]))

    def reason(self, opening: str, why: str, *, supposed: bool = False) -> Reason:
        """The reason: what to look at, the marks that count, why they do, and what follows.

        `supposed` says that `why` has named the struck candidates, so that the ending need not.
        """
        view, cells = self.view, self.view.cells_in(self.premises & self.view.cell_mask)
        if self.broken:
            ending = ""
        elif len(self._variables) > 2 and supposed and self.tried:
            ending = f"so those {counted(len(self._variables), 'cell')} are not {self._digit}"
        else:
            ending = f"so {say(view, self.conclusions, self.premises)}"
        marks = say(view, self.premises)
        if len(f"{opening} {marks} {why} {ending}".split()) > _MOST_WORDS:
            where = f"in {listed(cells)}" if len(cells) < 7 else "in and round it"
            # Notes on a target are not drawn, so they are always said.
            notes = say(view, self.premises & view.all & ~view.cell_mask)
            marks = min(marks, joined([notes, f"see the pencil marks {where}"]), key=len)
        text = " ".join(f"{capital(sentence)}." for sentence in (opening, marks, why, ending) if sentence)
        return Reason(text, self.premises, self.clues, tuple(dict.fromkeys([*self.own, *cells])))
