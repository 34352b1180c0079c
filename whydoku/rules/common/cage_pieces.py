"""Cages that run into the dark, and the shapes that they can take there."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.forms import Distinct, Form
from whydoku.grid.geometry import Board, Cells, Grid, bits, mask_of
from whydoku.grid.shapes import Outline, Shape
from whydoku.grid.terms import Answer, digit, value
from whydoku.rules.cages import Cage
from whydoku.rules.common.layers import life
from whydoku.rules.common.partly_lit import GoesOn, Piece, sums_only_grow
from whydoku.rules.contract_killer import ContractKiller, target, targets


@dataclass(frozen=True)
class CagePiece(Piece):
    """Its cells are in reading order. It has a total only if the cell that carries one is lit."""

    total: int | None

    kind, rule, idea = Cage.kind, Cage.rule, Cage.idea

    @property
    def noun(self) -> str:
        return f"the partly lit {'' if self.total is None else f'{self.total} '}cage at {self.lit[0]}"

    def barred(self, grid: Grid) -> Board:
        """The cells that its cage is seen not to have: across its border, or before its total."""
        before = 0 if self.total is None else (1 << self.cells[0]) - 1
        return grid.grow(mask_of(self.lit)) & ~mask_of(self.cells) | before

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Distinct(self.cells)
        if sums_only_grow(setup):
            form = CageGoesOn(self, setup)
            if self.total is not None or form.contract or len(form.joined) > 1:
                yield form

    def draw(self) -> Iterator[Shape]:
        yield Outline(self.lit, "" if self.total is None else str(self.total), self.dark)


@dataclass(frozen=True)
class HemmedCage(Cage):
    """A cage with no room to go on from its first dark cells, and so known whole."""

    piece: CagePiece = CagePiece((), (), None)

    @property
    def name(self) -> str:
        return self.piece.name

    @property
    def short_noun(self) -> str:
        return f"the hemmed-in {'' if self.total is None else f'{self.total} '}cage"

    def draw(self) -> Iterator[Shape]:
        return self.piece.draw()


def cage_pieces(cage: Cage, lit: Board, grid: Grid) -> Iterator[Clue]:
    """A piece for each lit area of a cage."""
    whole = mask_of(cage.cells)
    for area in grid.areas(whole & lit):
        known = grid.grow(area) & whole
        total = cage.total if area >> cage.cells[0] & 1 else None
        piece = CagePiece(grid.cells_of(known), grid.cells_of(known & ~lit), total)
        # A lit cell next to a dark one shows whether its cage goes on into it.
        room = grid.grow(known) & ~known & ~piece.barred(grid) & (whole | ~lit)
        yield piece if room else HemmedCage(piece.cells, total, piece)


class Spread(NamedTuple):
    """A cage's shape so far."""

    board: Board
    barred: Board
    total: int | None
    ended: bool = False

    @property
    def size(self) -> int:
        """How many cells it has."""
        return self.board.bit_count()


class CageGoesOn(GoesOn):
    """The piece is part of a cage, joined by its sides, that overlaps no other and keeps the rules."""

    def __init__(self, piece: CagePiece, setup: Setup) -> None:
        self.piece, self.setup, self.grid = piece, setup, setup.grid
        self.pieces = setup.of_kind(CagePiece)
        self.cages = setup.of_kind(Cage)
        self.contract = ContractKiller.name in setup.rules
        self._parts = [Spread(mask_of(p.cells), p.barred(self.grid), p.total) for p in self.pieces]
        barred = setup.lit & ~mask_of(cell for other in self.pieces for cell in other.cells)
        barred |= mask_of(cell for cage in self.cages for cell in cage.cells)
        self.start = self._taking(Spread(0, barred, None), mask_of(piece.cells))
        self.joined = [other for other in self.pieces if self.start.board >> other.cells[0] & 1]
        """The pieces that share a dark cell with it, and so are of one cage; itself among them."""

    def _taking(self, spread: Spread, cells: Board) -> Spread:
        """A shape with these cells too, and with every piece that they run into."""
        board, barred, total = spread.board, spread.barred, spread.total
        while cells := cells & ~board:
            board |= cells
            for part in [part for part in self._parts if part.board & cells]:
                cells, barred = cells | part.board, barred | part.barred
                total = part.total if total is None else total
        return Spread(board, barred, total)

    def onward(self, spread: Spread) -> Iterator[Spread]:
        """What a shape can do next: end, or take in a cell. Each whole shape is reached in just one way."""
        yield spread._replace(ended=True)
        for cell in bits(self.grid.grow(spread.board) & ~spread.board & ~spread.barred):
            larger = self._taking(spread, 1 << cell)
            if not larger.board & larger.barred and larger.size <= len(self.setup.digits):
                yield larger
            spread = spread._replace(barred=spread.barred | 1 << cell)

    def holds(self, answer: Answer) -> bool:
        def completes(spread: Spread) -> bool:
            cells = self.grid.cells_of(spread.board)
            short = 0 if spread.total is None else spread.total - sum(answer[value(cell)] for cell in cells)
            living = tuple(cell for cell in cells if self.contract and answer[life(cell)] == "alive")
            if short < 0 or len(living) > 2 or len({answer[digit(cell)] for cell in cells}) < len(cells):
                return False
            if len(living) == 2 and not self._kills(living, answer):
                return False
            if spread.ended:
                return not short and len(living) == 2 * self.contract
            return any(map(completes, self.onward(spread)))

        return completes(self.start)

    def _kills(self, living: Cells, answer: Answer) -> bool:
        victim = targets(self.grid).get(tuple(answer[digit(cell)] for cell in living))
        taken = [answer[target(cage)] for cage in self.cages]
        return victim is not None and answer[life(victim)] == "dead" and victim not in taken
