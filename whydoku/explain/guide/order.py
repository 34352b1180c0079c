"""The order of telling: pencil marks when they are needed, and a thread to its end."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from whydoku.deductions.engine.course import moves
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.step import Step
from whydoku.explain.guide.weights import PLAIN, is_move, is_plain, is_single, on_same_clues
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits, highest_first, lowest, mask_of
from whydoku.grid.state import State

_LOOKAHEAD = 40
"""How many moves on to look for one that carries on a thread."""
_THREAD = 4
"""How many of the latest moves count as the thread."""


def in_telling_order(start: State, steps: Sequence[Step], *, last_stays: bool) -> list[int]:
    """The indexes of some steps under one view, each after all that it rests on."""
    if all(map(is_single, steps)):
        return list(range(len(steps)))
    return _Schedule(start, steps, last_stays).run()


def _needs(start: State, steps: Sequence[Step], plain: int) -> list[int]:
    """For each step, the set of those that must be told before it.

    These are its premises. So that its words still fit the grid, it also keeps its turn among the moves made
    in the cells that it looks at; but a plain step's pencil marks can wait.
    """
    view = start.view
    found_by: dict[int, int] = {}
    written, watched = [0] * len(view.grid.cells), [0] * len(view.grid.cells)
    needs, found = [], 0
    for index, step in enumerate(steps):
        reason, own = reason_for(step), 1 << index
        facts = 0 if step.conclusions == CONTRADICTION else step.conclusions
        seen = {*reason.cells, *view.cells_in(reason.premises | facts)}
        filled = view.cells_in(facts & moves(view))
        before = 0
        premises = reason.premises & ~start.known
        for candidate in highest_first(premises & view.digit_mask):
            peers = view.conflicts[candidate] & found >> view.size
            premises |= (peers & -peers) << view.size
        for fact in highest_first(premises & found):
            before |= found_by[fact]
        for cell in seen:
            before |= written[cell]
        for cell in filled:
            before |= watched[cell]
        needs.append(before)
        found |= facts
        found_by.update(dict.fromkeys(highest_first(facts), own))
        for cell in filled:
            written[cell] |= own
        for cell in seen if filled or not plain & own else ():
            watched[cell] |= own
    return needs


class _Schedule:
    """Takes one move after another, each with whatever it still needs. Sets of steps are masks."""

    def __init__(self, start: State, steps: Sequence[Step], last_stays: bool) -> None:
        self.steps = steps
        self.plain = mask_of(index for index, step in enumerate(steps) if is_plain(step))
        self.moves = mask_of(index for index, step in enumerate(steps) if is_move(step))
        self.needs = _needs(start, steps, self.plain)
        if last_stays:
            self.needs[-1] = (1 << len(steps) - 1) - 1
        self.ancestors: list[int] = []
        for needs in self.needs:
            reached = 0
            while rest := needs & ~reached:
                last = rest.bit_length() - 1
                reached |= self.ancestors[last] | 1 << last
            self.ancestors.append(reached)
        self.left = (1 << len(steps)) - 1
        self.order: list[int] = []
        self.moves_left, self.moves_told = list(bits(self.moves)), list[int]()

    def run(self) -> list[int]:
        while self.left:
            self._tell(self._next_move() if self.left & self.moves else lowest(self.left))
        return self.order

    def _effort(self, index: int) -> float:
        return max(self.steps[i].rating for i in bits(self.ancestors[index] & self.left | 1 << index))

    def _next_move(self) -> int:
        """One that follows from the latest, unless it is harder than the move that was found first."""
        waiting = self.left & self.moves
        ready = [index for index in self.moves_left[:_LOOKAHEAD] if not self.ancestors[index] & waiting]
        for last in self.moves_told[: -_THREAD - 1 : -1]:
            for index in ready:
                if self.ancestors[index] >> last & 1 and self._is_as_easy(index, ready[0]):
                    return index
        return ready[0]

    def _is_as_easy(self, index: int, other: int) -> bool:
        effort = self._effort(index)
        return effort <= PLAIN or effort <= self._effort(other)

    def _tell(self, index: int) -> None:
        """Tell the ideas that a step needs, then the plain marks, then the step, then its like."""
        for wanted in (~self.plain, self.plain):
            pool = self.ancestors[index] if wanted < 0 else self.needs[index]
            while waiting := pool & wanted & self.left:
                self._tell(lowest(waiting))
        if not self.left >> index & 1:
            return
        self.left ^= 1 << index
        self.order.append(index)
        if self.moves >> index & 1:
            self.moves_left.remove(index)
            self.moves_told.append(index)
        if not self.plain >> index & 1 and (like := self._next_like(index)) is not None:
            self._tell(like)

    def _next_like(self, index: int) -> int | None:
        """An idea that needs nothing but plain marks, and is found next by the same technique or soon on the
        same clues."""
        step, later = self.steps[index], (self.left & ~self.plain) >> index << index
        for order, like in enumerate(islice(bits(later), _LOOKAHEAD)):
            other = self.steps[like]
            akin = (not order and other.technique is step.technique) or on_same_clues(step, other)
            if akin and not self.ancestors[like] & self.left & (self.moves | ~self.plain):
                return like
        return None
