"""Totals: sums that are drawn on the grid, or that follow from others."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from whydoku.deductions.support.arithmetic import Terms, fitting, terms_of
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.techniques.clues.claims import unclaimed
from whydoku.deductions.techniques.clues.combinations import is_total
from whydoku.deductions.techniques.clues.slots import Slot, slot_of
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.forms import Sum
from whydoku.grid.geometry import Board, Cell, mask_of
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View, per_view

T = TypeVar("T")

MOST_TANGLED = 5
"""With more open cells than this, only repeats within runs of cells that all see each other are tracked."""
MOST_OPEN = 12
"""With more, it is too open for anyone to ask which digits it holds."""
_MOST_GROUPED = 10
_MOST_STRETCHED = 18


@per_view
def peers(view: View) -> list[int]:
    """For each cell, the board of the cells that it sees, itself among them."""
    seen = [1 << cell for cell in view.grid.cells]
    for group in view.groups:
        for cell in group.cells:
            seen[cell] |= group.board
    return seen


def shape_of(
    slots: Sequence[Slot], weights: Sequence[int], runs: Mapping[Cell, Board] | None = None
) -> Terms:
    """The arithmetic of some weighted slots. With `runs`, a cell counts as seeing only those of its own."""
    seen, cells = peers(slots[0].view) if runs is None else runs, [slot.cell for slot in slots]
    later = []
    for index, cell in enumerate(cells):
        later.append(mask_of(at for at, other in enumerate(cells[index + 1 :]) if seen[cell] >> other & 1))
    return terms_of(tuple(weights), tuple(later), slots[0].full.bit_length(), slots[0].unrepeatable)


class Standing(NamedTuple):
    """How a total stands, given what is known of its cells."""

    terms: Terms
    left: int
    """What each cell can read, packed."""
    fits: int
    """The part of that which some way of making the total uses."""
    open: int
    """How many cells can read more than one number."""
    facts: Facts
    known: Facts


class Total:
    """Some slots, each times its weight, make a total."""

    def __init__(self, slots: Sequence[Slot], weights: Sequence[int], total: int, clue: Clue | None) -> None:
        self.slots, self.weights, self.total, self.clue = list(slots), tuple(weights), total, clue
        self.view, self.cells = slots[0].view, tuple(slot.cell for slot in slots)
        self.board, self.scope = mask_of(self.cells), sum(slot.scope for slot in slots)
        self.terms = shape_of(slots, weights)
        self._standings = Memory[int, Standing](5000, self._survey)
        self._worked_out = Memory[tuple[object, int], Any](5000)
        self.reach = 0.0
        """What finding it adds to a rating."""

    @cached_property
    def runs(self) -> dict[Cell, Board]:
        """For each cell, some of its cells round it that all see each other.

        A short sum is parted by its fullest groups, side by side. A long one is quick only by stretches,
        and a very long one only cell by cell.
        """
        seen, stretches = peers(self.view), [0]
        if len(self.cells) <= _MOST_GROUPED:
            for sign in (1, -1):
                rest = mask_of(
                    c for c, weight in zip(self.cells, self.weights, strict=True) if sign * weight > 0
                )
                while rest:
                    inside = (group.board & rest for group in self.view.groups)
                    stretches.append(max([rest & -rest, *inside], key=int.bit_count))
                    rest &= ~stretches[-1]
        else:
            for cell in self.cells:
                if stretches[-1] & ~seen[cell] or len(self.cells) > _MOST_STRETCHED:
                    stretches.append(0)
                stretches[-1] |= 1 << cell
        return {cell: board for board in stretches for cell in self.view.grid.cells_of(board)}

    @cached_property
    def _coarse(self) -> Terms:
        return shape_of(self.slots, self.weights, self.runs)

    @cached_property
    def is_set(self) -> bool:
        """Whether it is a plain sum of digits that all differ, as a cage is."""
        seen = peers(self.view)
        apart = not any(self.board & ~seen[cell] for cell in self.cells)
        return apart and self.slots[0].plain and set(self.weights) == {1}

    @cached_property
    def houses(self) -> list[Group]:
        """The houses that hold two or more of its cells."""
        return [house for house in self.view.houses if (house.board & self.board).bit_count() > 1]

    def worked_out(self, make: Callable[[Total, Standing], T], now: Standing) -> T:
        """What a function makes of how it stands, remembered."""
        key, memory = (make, now.left), self._worked_out
        found: T = memory[key] if key in memory else memory.keep(key, make(self, now))
        return found

    @property
    def grounds(self) -> tuple[Facts, list[Clue]]:
        """The premises and clues that make it so."""
        return 0, [self.clue] if self.clue else []

    def origin(self) -> str:
        """For a total that is not drawn, the sentence that leads up to its equation."""
        return ""

    def groups_for(self, slots: Sequence[Slot]) -> list[Group]:
        """A few groups that cover each pair of these cells that see each other, its own clue first."""
        board = mask_of(slot.cell for slot in slots)
        near = {id(group): group for slot in slots for group in self.view.groups_at[slot.cell]}.values()
        found: list[Group] = []
        for group in sorted(near, key=lambda g: (g.clue is not self.clue, -(g.board & board).bit_count())):
            inside = group.board & board
            if inside & (inside - 1) and all(inside & ~other.board for other in found):
                found.append(group)
        return found

    def standing(self, known: Facts) -> Standing:
        """What making the total shows of its own cells."""
        return self._standings[known & self.scope]

    def _survey(self, known: Facts) -> Standing:
        sets = [slot.left(known) for slot in self.slots]
        unsettled = len([numbers for numbers in sets if numbers & (numbers - 1)])
        terms = self.terms if unsettled <= MOST_TANGLED else self._coarse
        left = terms.pack(sets)
        fits = fitting(terms, left, self.total)
        return Standing(terms, left, fits, unsettled, self.facts(known, left, fits), known)

    def facts(self, known: Facts, left: int, kept: int) -> Facts:
        """The facts that follow if its cells, which can read `left`, keep only these packed numbers."""
        if not kept:
            return CONTRADICTION
        found, width, ones = 0, self.terms.width, self.terms.ones
        for slot in self.slots if left & ~kept else ():
            if left & ~kept & ones:
                found |= slot.narrowed(known, kept & ones)
            left, kept = left >> width, kept >> width
        return found

    @cached_property
    def watchers(self) -> dict[Board, int]:
        """For each part of it that some other cells see, their digit candidates."""
        found: dict[Board, int] = {}
        for cell, seen in enumerate(peers(self.view)):
            part = seen & self.board
            if part & (part - 1) and not self.board >> cell & 1:
                found[part] = found.get(part, 0) | self.view.digit_variables[cell].mask
        return found


def _total(view: View, form: Sum) -> Total:
    return Total([slot_of(view, term) for term in form.terms], form.weights, form.totals[0], form.clue)


@per_view
def drawn_totals(view: View) -> list[Total]:
    """The sums that the clues state, less those that a ruleset explains in its own way."""
    return [_total(view, form) for form in unclaimed(view) if isinstance(form, Sum) and is_total(view, form)]


@per_state
def pressing(state: State) -> list[tuple[Total, Standing]]:
    """The drawn totals that show something new."""
    known = state.known
    return [(total, now) for total in drawn_totals(state.view) if (now := total.standing(known)).facts]
