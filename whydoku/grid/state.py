"""The pencil-mark grid at one moment."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board
from whydoku.grid.terms import Term
from whydoku.grid.view import View

T = TypeVar("T")


class State:
    """What is known, under one view. It never changes: `after` makes the next one."""

    __slots__ = ("known", "memo", "placed", "possible", "view")

    def __init__(self, view: View, known: Facts = 0) -> None:
        self.view, self.known = view, known
        self.possible = view.all & ~known
        """The candidates not ruled out, placed digits among them."""
        self.placed = known >> view.size
        """The digit candidates that are placed."""
        self.memo: dict[Any, Any] = {}

    def after(self, facts: Facts) -> State:
        """The state once these facts are known. A placed digit is ruled out for its cell's peers."""
        view = self.view
        placing = facts >> view.size
        while placing:
            candidate = placing.bit_length() - 1
            facts |= view.conflicts[candidate]
            placing ^= 1 << candidate
        return State(view, self.known | facts)

    @property
    def marks(self) -> int:
        """The digit candidates of the cells that have no digit yet."""
        return self.possible & self.view.digit_mask & ~self.placed

    def gone(self, mask: int) -> Facts:
        """What is ruled out among these candidates: the premises for "only these are left"."""
        return mask & ~self.possible

    def digits(self, cell: int) -> list[int]:
        """The digits that a cell can still be."""
        return self.view.digit_variables[cell].options(self.possible)

    def digit_at(self, cell: int) -> int | None:
        """The digit placed in a cell."""
        found = self.view.digit_variables[cell].options(self.placed)
        return found[0] if found else None

    def options(self, term: Term) -> list[Any]:
        """What a term can still read."""
        return list(dict.fromkeys(r.reads for r in self.view.readings(term) if not r.needs & self.known))

    def sure(self, option: str) -> Board:
        """The cells known to take a layer's option: `sure("water")`."""
        view = self.view
        first, second = next(layer.options for layer in view.layers if option in layer.options)
        return view.board(self.known, second if option == first else first)

    def maybe(self, option: str) -> Board:
        """The cells that can still take a layer's option, the sure ones among them."""
        return self.view.board(self.possible, option)

    @property
    def filled(self) -> bool:
        """Whether every digit is placed and every layer settled."""
        view = self.view
        if self.placed.bit_count() < len(view.digit_variables):
            return False
        return not any(self.maybe(layer.options[0]) & self.maybe(layer.options[1]) for layer in view.layers)

    def answer(self) -> dict[Term, Any]:
        """The placed digits and the settled layers."""
        view = self.view
        settled = self.placed | self.possible & view.plain_mask & ~view.digit_mask
        found = {variable.term: variable.options(settled) for variable in view.variables_in(settled)}
        return {term: options[0] for term, options in found.items() if len(options) == 1}


def per_state(make: Callable[[State], T]) -> Callable[[State], T]:
    """Decorate a function of a state so that the techniques looking at that state share one result."""

    @wraps(make)
    def cached(state: State) -> T:
        try:
            found: T = state.memo[make]
        except KeyError:
            found = state.memo[make] = make(state)
        return found

    return cached
