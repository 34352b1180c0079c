"""The pencil-mark grid at one moment."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, Cell, highest_first, lowest
from whydoku.grid.terms import Layer, Term
from whydoku.grid.view import View

T = TypeVar("T")


class State:
    """What is known, under one view. It never changes: `after` makes the next one."""

    __slots__ = ("known", "lamp", "memo", "placed", "possible", "taken", "trail", "view")

    def __init__(
        self,
        view: View,
        known: Facts = 0,
        lamp: Callable[[Board, Board], Board] | None = None,
        trail: dict[Any, Any] | None = None,
        taken: int | None = None,
    ) -> None:
        self.view, self.known = view, known
        self.lamp = lamp
        """For `fog.lights_of` alone, which is asked only once a digit is proved."""
        self.possible = view.all ^ view.all & known
        """The candidates not ruled out, placed digits among them."""
        self.placed = known >> view.size
        """The digit candidates that are placed."""
        self.taken = view.whole_cells(self.placed) if taken is None else taken
        """Every digit candidate of the cells that hold a digit."""
        self.memo: dict[Any, Any] = {}
        self.trail = {} if trail is None else trail
        """Shared with the states `after` it, so that a costly search can serve the rest of one solve."""

    def after(self, facts: Facts) -> State:
        """The state once these facts are known. A placed digit is ruled out for its cell's peers."""
        view, taken = self.view, self.taken
        placing = facts >> view.size
        while placing:
            candidate = placing.bit_length() - 1
            facts |= view.conflicts[candidate]
            taken |= view.variable_of[candidate].mask
            placing ^= 1 << candidate
        return State(view, self.known | facts, self.lamp, self.trail, taken)

    @property
    def marks(self) -> int:
        """The digit candidates of the cells that have no digit yet."""
        left = self.possible & self.view.digit_mask
        return left ^ left & self.placed

    def gone(self, mask: int) -> Facts:
        """What is ruled out among these candidates: the premises for "only these are left"."""
        return mask & ~self.possible

    def digits(self, cell: int) -> list[int]:
        """The digits that a cell can still be."""
        return self.view.digit_variables[cell].options(self.possible)

    def digit_at(self, cell: int) -> int | None:
        """The digit placed in a cell."""
        found = self.view.digit_variables[cell].mask & self.placed
        return self.view.digits[lowest(found) % len(self.view.digits)] if found else None

    def options(self, term: Term) -> list[Any]:
        """What a term can still read."""
        return list(dict.fromkeys(r.reads for r in self.view.readings(term) if not r.needs & self.known))

    def sure(self, option: str) -> Board:
        """The cells known to take a layer's option."""
        return self.view.taking(self.known, option)

    def maybe(self, option: str) -> Board:
        """The cells that can still take a layer's option, the sure ones among them."""
        return self.view.board(self.possible, option)

    @property
    def filled(self) -> bool:
        """Whether every digit is placed and every layer settled."""
        view = self.view
        if self.placed.bit_count() < len(view.digit_variables):
            return False
        whole, possible = view.grid.whole, self.possible
        return not any(
            possible >> start & possible >> rival & whole
            for option, start in view.offset.items()
            for rival in view.rivals[option]
        )

    def answer(self) -> dict[Term, Any]:
        """The placed digits and the settled layers."""
        view = self.view
        settled = self.placed | self.possible & view.plain_mask & ~view.digit_mask
        found = {variable.term: variable.options(settled) for variable in view.variables_in(settled)}
        return {term: options[0] for term, options in found.items() if len(options) == 1}

    def pictures(self) -> dict[str, Any]:
        """The digits and layers as JSON holds them. An open digit is `.`, and an open option `?`."""
        view = self.view
        answer = self.answer() if view.layers else {}

        def picture(sign: Callable[[Cell], object]) -> str:
            return "\n".join(" ".join([str(sign(cell)) for cell in row]) for row in view.grid.rows)

        def held(layer: Layer) -> str:
            options = [answer.get(layer(cell)) for cell in view.grid.cells]
            if layer.lists:
                return " ".join(str(cell) for cell in view.grid.cells if options[cell] == layer.lists)
            return picture(lambda cell: layer.sign(option) if (option := options[cell]) else "?")

        found: dict[str, Any] = {}
        if view.digits:
            digits = {
                view.variable_of[each].cell: view.option_of[each] for each in highest_first(self.placed)
            }
            found["digits"] = picture(lambda cell: digits.get(cell, "."))
        found |= {layer.key: held(layer) for layer in view.layers if layer.key}
        others = {layer.kind: held(layer) for layer in view.layers if not layer.key}
        return found | ({"layers": others} if others else {})


def per_state(make: Callable[[State], T]) -> Callable[[State], T]:
    """Decorate a function of a state so that the techniques looking at that state share one result."""

    @wraps(make)
    def cached(state: State) -> T:
        # Most states are asked just once or twice, too seldom to pay for catching a KeyError.
        if make not in state.memo:
            state.memo[make] = make(state)
        found: T = state.memo[make]
        return found

    return cached
