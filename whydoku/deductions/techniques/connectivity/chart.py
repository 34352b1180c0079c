"""The shading as boards, and the walls of land that divide it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason
from whydoku.grid.facts import Facts
from whydoku.grid.forms import Connected, No2x2, Spread
from whydoku.grid.geometry import Board, Cell, Grid, bits, lowest
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view


class Chart(NamedTuple):
    """What is known of the shading."""

    grid: Grid
    water: Board
    land: Board
    open: Board


@per_state
def chart(state: State) -> Chart:
    """A state's shading."""
    view = state.view
    water, land = view.board(state.known, "land"), view.board(state.known, "water")
    return Chart(view.grid, water, land, view.grid.whole & ~(water | land))


def shades(state: State, *, water: Board = 0, land: Board = 0) -> Facts:
    """The facts that some cells are water and some are land."""
    offset = state.view.offset
    return water << offset["land"] | land << offset["water"]


def linking(state: State, cells: Board, land: Board) -> Facts:
    """The land that puts some cells of it on one island."""
    linked = cells & -cells
    for cell in bits(cells):
        linked |= state.view.grid.path(linked, 1 << cell, land)
    return shades(state, land=linked)


def shaded_by(state: State, facts: Facts) -> Board:
    """The cells that some facts make water or land."""
    return state.view.board(facts, "land") | state.view.board(facts, "water")


def first(grid: Grid, board: Board) -> Cell:
    """The first cell of a board."""
    return grid.cells[lowest(board)]


@cache
def rim(grid: Grid) -> Board:
    """The cells on the edge of the grid."""
    return grid.whole & ~(
        grid.not_left & grid.not_right & grid.whole << grid.width & grid.whole >> grid.width
    )


def spread(grid: Grid, board: Board) -> Board:
    """A board and every cell that touches it, at a side or a corner."""
    board |= (board & grid.not_right) << 1 | (board & grid.not_left) >> 1
    return (board | board << grid.width | board >> grid.width) & grid.whole


def nearest(grid: Grid, start: Board, among: Board) -> Board:
    """The cell of `among`, which must have one, that is fewest steps from `start`."""
    found = grid.rings(start, grid.whole, until=among)[-1] & among
    return found & -found


class Areas:
    """Splits boards into connected areas, each with the cells round it.

    One board differs little from the one before, so only the areas near a change are flooded again.
    """

    def __init__(self, grow: Callable[[Board], Board]) -> None:
        self._grow = grow
        self._last: tuple[Board, list[tuple[Board, Board]]] = 0, []

    def __call__(self, board: Board) -> list[tuple[Board, Board]]:
        before, found = self._last
        if board == before:
            return found
        stirred, rest, kept = self._grow(board ^ before), board, []
        for entry in found:
            if not entry[0] & stirred:
                kept.append(entry)
                rest ^= entry[0]
        while rest:
            area = rest & -rest
            while (grown := (halo := self._grow(area)) & rest) != area:
                area = grown
            kept.append((area, halo ^ area))
            rest ^= area
        kept.sort()
        self._last = board, kept
        return kept


class Body:
    """The option that a form is about, as water, with the words for it and for the rest of its layer."""

    def __init__(self, view: View, form: Spread) -> None:
        layer, look = form.layer, form.layer.look(form.option)
        self.view, self.clues = view, [form.clue] if form.clue.name else []
        self.name, self.block = view.name(layer, form.option), look.block
        self.noun = look.noun or f"{self.name} ground"
        self.other, self.other_noun = f"not {self.name}", f"non-{self.name} ground"
        if len(layer.options) == 2:
            (rival,) = set(layer.options) - {form.option}
            self.other = view.name(layer, rival)
            self.other_noun = layer.look(rival).noun or f"{self.other} ground"
        self.stretches = Areas(view.grid.grow)
        """Splits the water."""
        self.linked = Areas(partial(spread, view.grid))
        """Splits the land into pieces that hang together by sides or corners."""

    def chart(self, state: State) -> Chart:
        """Where the option is known to be, and not to be."""
        grid, water, land = self.view.grid, state.sure(self.name), self.view.board(state.known, self.name)
        return Chart(grid, water, land, grid.whole & ~(water | land))

    def facts(self, *, water: Board = 0, land: Board = 0) -> Facts:
        """The facts that some cells take the option and some do not."""
        return self.view.are(water, self.name) | land << self.view.offset[self.name]

    def reason(self, text: str, *, water: Board = 0, land: Board = 0) -> Reason:
        """A reason that rests on those facts and on the form's clue."""
        return Reason(text, self.facts(water=water, land=land), self.clues)


@per_view
def connected(view: View) -> list[Body]:
    """The options that must each be one area."""
    return [Body(view, form) for form in view.forms_of(Connected)]


@per_view
def poolless(view: View) -> list[Body]:
    """The options that may fill no 2x2 block."""
    return [Body(view, form) for form in view.forms_of(No2x2)]


class Divide(NamedTuple):
    """A wall with no cell to spare, and a cell on each side of it."""

    wall: Board
    inside: Board
    outside: Board
    ring: bool
    """Whether it closes on itself. Otherwise it runs from edge to edge."""


def divide(grid: Grid, inside: Board, outside: Board, blocked: Board) -> Divide:
    """The cells of `blocked` that it takes to keep two cells apart, hugging whichever needs fewer."""
    found = []
    for one, other in ((inside, outside), (outside, inside)):
        near = grid.flood(one, ~blocked)
        fence = grid.shore(near)
        far = grid.flood(other, ~fence)
        wall = fence & grid.grow(far)
        ring = not far & rim(grid) or not grid.flood(near, ~wall) & rim(grid)
        found.append(Divide(wall, inside, outside, ring))
    return min(found, key=lambda entry: entry.wall.bit_count())
