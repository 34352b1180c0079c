"""Marks tie cells to one shade: their pairs always, and the cells that spell a product."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.marks import technique
from whydoku.deductions.rulesets.xv_nurikabe.marks.fillings import (
    Fillings,
    all_fillings,
    all_left,
    reads_digits,
    ruling_out,
)
from whydoku.deductions.rulesets.xv_nurikabe.marks.unmarked import edges_of
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.words import capital, listed, say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cell, Cells, bits, lowest
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view
from whydoku.rules.common.layers import shade

_MOST_REMEMBERED = 500


def has_ties(view: View) -> bool:
    """Whether there are marks, and shades for them to tie."""
    return shade in view.layers and reads_digits(view)


class Proof(NamedTuple):
    """Why some cells belong together."""

    premises: Facts
    clues: list[Clue]
    cells: Board
    """Those cells, and any that link them."""
    marks: list[Clue]
    products: list[Clue]
    """The Xs that take part by being products."""
    spelling: Facts
    """The premises that make those products."""

    @property
    def tie(self) -> str:
        """What does the tying, with its verb: "the V ties", "the marks tie"."""
        marks = [mark for mark in self.marks if mark not in self.products]
        parts = [f"the {marks[0].kind.upper()}" if len(marks) == 1 else "the marks"] if marks else []
        if self.products:
            parts.append("that product" if len(self.products) == 1 else "those products")
        return f"{listed(parts)} tie{'s' * (len({*self.marks, *self.products}) == 1)}"


class Ties:
    """The edges across which the shade cannot change."""

    def __init__(self, view: View, lengths: tuple[int, ...]) -> None:
        self.view = view
        tables = all_fillings(view)
        self._by: dict[Cells, Fillings] = {}
        for fillings, length in zip(_long(view), lengths, strict=True):
            self._by.update(dict.fromkeys(pairwise(fillings.run[1:length]), fillings))
        self._by.update((fillings.mark.cells, fillings) for fillings in tables)
        self.edges = edges_of(view, list(self._by))
        self.tied = self.edges.beyond(view.grid.whole)
        """The cells that are tied to another."""

    def spread(self, board: Board) -> Board:
        """A board and all that is tied to it."""
        while more := self.edges.beyond(board) & ~board:
            board |= more
        return board

    @cached_property
    def blocks(self) -> list[tuple[Board, Board]]:
        """The grid as blocks of tied cells, lone cells included, each with the cells around it."""
        grid, found = self.view.grid, []
        rest = grid.whole
        while rest:
            block = self.spread(rest & -rest)
            found.append((block, grid.shore(block)))
            rest ^= block
        return found

    def proof(self, state: State, start: int, wanted: Board, land: Board = 0) -> Proof:
        """The shortest links from one cell to some others, along ties and through these cells of land."""
        view, grid = self.view, self.view.grid
        came_from: dict[Cell, Cell] = {}
        queue = [grid.cells[start]]
        for cell in queue:
            onward = self.edges.beyond(1 << cell) | land
            for other in grid.adjacent[cell]:
                if onward >> other & 1 and other != start and other not in came_from:
                    came_from[other] = cell
                    queue.append(other)
        premises, spelling, cells = 0, 0, 1 << start
        clues: list[Clue] = []
        marks: dict[Clue, None] = {}
        products: dict[Clue, None] = {}
        for cell in grid.cells_of(wanted):
            while not cells >> cell & 1:
                cells |= 1 << cell
                pair = (min(cell, came_from[cell]), max(cell, came_from[cell]))
                if land >> cell & 1:
                    premises |= view.are(1 << cell, "land")
                elif (fillings := self._by[pair]).mark.cells == pair:
                    marks[fillings.mark] = None
                else:
                    products[fillings.mark] = None
                    spelling |= _spelled_to(state, fillings, fillings.run.index(pair[1]) + 1)
                    clues.append(fillings.line)
                cell = came_from[cell]
        return Proof(premises | spelling, [*marks, *products, *clues], cells, [*marks], [*products], spelling)


def _spelled_to(state: State, fillings: Fillings, length: int) -> Facts:
    """Why an X is a product that runs to at least this many cells."""
    shorter = [way for way in fillings.ways if len(way.digits) < length]
    if all(way.needs & state.known for way in shorter):
        return ruling_out(state.view, state.known, shorter)
    return state.view.true(state.placed & state.view.in_cells(fillings.run))


@per_view
def _long(view: View) -> list[Fillings]:
    return [fillings for fillings in all_fillings(view) if len(fillings.run) > 2]


@per_view
def _made(view: View) -> Memory[tuple[int, ...], Ties]:
    return Memory(_MOST_REMEMBERED, partial(Ties, view))


@per_state
def ties_of(state: State) -> Ties:
    """The ties that are certain."""
    view, left = state.view, all_left(state)
    marks, unplaced = state.marks, view.digit_mask & ~state.placed
    lengths = []
    for fillings in _long(view):
        ways, _, filled, products = left[fillings]
        if products and products == len(ways):
            lengths.append(filled.bit_count() // len(view.digits))
        elif fillings.both and not fillings.pair & marks:
            lengths.append(next((len(way.digits) for way in fillings.both if not way.needs & unplaced), 2))
        else:
            lengths.append(2)
    return _made(view)[tuple(lengths)]


@technique("same-shade", 1.6, when=has_ties, quick=1)
def same_shade(state: State) -> Iterator[Step]:
    """The two cells of an X or V have one shade, and so do the cells that spell an X's product."""
    view, ties = state.view, ties_of(state)
    water, land = state.sure("water"), state.sure("land")
    for option, sure, other in (("water", water, land), ("land", land, water)):
        sources = ties.edges.beyond(ties.edges.beyond(sure) & ~sure) & sure
        while sources:
            source = lowest(sources)
            block = ties.spread(1 << source)
            sources &= ~block
            clash = block & other
            found = CONTRADICTION if clash else view.are(block & ~sure, option)
            yield Step(found, _same, ties, source, option, clash & -clash)


def _same(state: State, conclusions: Facts, ties: Ties, source: int, option: str, clash: Board) -> Reason:
    view = state.view
    cell, opposite = view.grid.cells[source], "land" if option == "water" else "water"
    wanted = clash or view.board(conclusions, opposite)
    proof = ties.proof(state, source, wanted)
    premises = proof.premises | view.are(1 << source, option) | view.are(clash, opposite)
    others = listed(view.grid.cells[other] for other in bits(wanted))
    if clash:
        text = f"{cell} is {option} and {others} is {opposite}, but {proof.tie} them to one shade."
    else:
        they = "that is" if wanted.bit_count() == 1 else "they are"
        text = f"{cell} is {option}, and {proof.tie} it to {others}, so {they} {option} too."
    if proof.products:
        text = f"{multiplying(state, proof)} {text}"
    return Reason(text, premises, proof.clues, view.grid.cells_of(proof.cells))


def multiplying(state: State, proof: Proof) -> str:
    """A sentence on why the Xs in a proof are products."""
    view, nouns, one = state.view, listed(x.noun for x in proof.products), len(proof.products) == 1
    ending = "multiplies" if one else "multiply"
    if not proof.spelling >> view.size:  # else the digits are there to read, and may sum to 10 as well
        ending = f"cannot make 10 and {ending}"
    return capital(f"{say(view, proof.spelling)}, so {nouns} {ending}.")


def tying(state: State, proof: Proof, cells: Board) -> str:
    """A sentence, or two if a product takes part, on why these cells have one shade."""
    why = f"{multiplying(state, proof)} " if proof.products else ""
    return f"{why}{capital(proof.tie)} {listed(state.view.grid.cells_of(cells))} to one shade."
