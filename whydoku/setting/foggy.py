"""Cages and arrows under fog, with contracts or without.

The light starts as one small rectangle. Wherever the solver sticks, a clue is drawn in what is lit by then,
so the puzzle is set in the order in which it is solved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from random import Random

from whydoku.grid.geometry import Board, Cells, Grid, bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.terms import value
from whydoku.rules.contract_killer import targets
from whydoku.setting.arrows import arrow_gain, cage_gain, true_arrows
from whydoku.setting.draft import (
    Data,
    Digits,
    Draft,
    cage_entries,
    different,
    digit_picture,
    empty_cells,
    names,
    random_digits,
    shapes,
    shuffled,
    tightness,
)

_CELLS_A_CAGE = 4.6
_ODDS = {2: 1.0, 3: 0.9, 4: 0.4}
_ODDS_WITHOUT_CONTRACTS = {2: 1.0, 3: 0.6, 4: 0.1}
_WORTH_DRAWING = 0.3
_MOST_LIT = 0.25
_FEW_GIVENS = 3
_LENIENT = 0.05


@dataclass(frozen=True)
class Foggy(Draft):
    grid: Grid
    digits: Digits
    contracts: bool
    lenient: bool
    """Whether it may take any givens. Most drafts are dropped past a few, or if the break-in needs one."""
    cages: tuple[Cells, ...] = ()
    dead: Board = 0
    arrows: tuple[Cells, ...] = ()
    lights: Board = 0
    givens: Board = 0

    @property
    def worth(self) -> list[int]:
        """The value of each cell."""
        return [0 if self.dead >> cell & 1 else digit for cell, digit in enumerate(self.digits)]

    def data(self) -> Data:
        grid, middle = self.grid, self.grid.width // 2
        data = {
            "size": grid.width,
            "rules": ["sudoku", *["contract-killer"] * self.contracts, "fog"],
            "cages": list(cage_entries(self.cages, self.worth)),
            "arrows": [names(arrow) for arrow in sorted(self.arrows)],
            "lights": names(grid.cells_of(self.lights)),
            "givens": self.givens and digit_picture(grid, self.digits, self.givens),
            "solution_code": self.contracts and f"c{middle} c{middle + 1}",
            "solution": digit_picture(grid, self.digits),
            "solution_dead": names(grid.cells_of(self.dead)),
        }
        return {key: entry for key, entry in data.items() if entry}

    def living(self, cells: Cells, target: Board = 0) -> Cells:
        """Those of some cells that are neither dead nor this new target."""
        return tuple([cell for cell in cells if not (self.dead | target) >> cell & 1])

    def new_cages(self, within: Board) -> Iterator[tuple[Cells, Board]]:
        """Each cage that could be added, with the cell that it would kill. No drawn sum is upset by that."""
        caged = mask_of(cell for cage in self.cages for cell in cage)
        spared = caged | self.dead | mask_of(cell for arrow in self.arrows for cell in arrow)
        named = targets(self.grid)
        for cells in shapes(self.grid, min(max(_ODDS), self.grid.width - 1)):
            if mask_of(cells) & (caged | ~within) or not different(self.digits, cells):
                continue
            if not self.contracts:
                yield cells, 0
                continue
            # A third living cell will do if it is the one that the other two kill.
            living = self.living(cells)
            for a, b in reversed([*combinations(living, 2)]) if len(living) <= 3 else ():
                target = named[self.digits[a], self.digits[b]]
                if not spared >> target & 1 and (a, b) == self.living(living, 1 << target):
                    yield cells, 1 << target

    def caged(self, cells: Cells, target: Board) -> Foggy:
        """The draft with another cage."""
        return replace(self, cages=(*self.cages, cells), dead=self.dead | target)

    def helped(self, stuck: State, rng: Random) -> Foggy | None:
        grid, lit, empty = self.grid, stuck.view.lit, empty_cells(stuck)
        if drawn := self._best_clue(stuck, rng):
            return drawn
        if empty | self.givens == grid.whole:
            wider = _widened(grid, self.lights, rng)
            if wider.bit_count() <= max(9, _MOST_LIT * len(grid.cells)):
                return replace(self, lights=wider)
            if not self.lenient:
                return None
        if not lit & empty or (self.givens.bit_count() >= _FEW_GIVENS and not self.lenient):
            return None
        # Of the cells with a real choice, one with few digits left is likely to unlock its neighbours.
        cell = min(shuffled(bits(lit & empty), rng), key=lambda cell: len(stuck.digits(cell)))
        return replace(self, givens=self.givens | 1 << cell)

    def _best_clue(self, stuck: State, rng: Random) -> Foggy | None:
        grid, lit = self.grid, stuck.view.lit
        options = [mask_of(stuck.options(value(cell))) for cell in grid.cells]
        free = lit & ~mask_of(cell for arrow in self.arrows for cell in arrow)
        offers: list[tuple[float, Callable[[], Foggy]]] = []
        for arrow in true_arrows(grid, self.worth, free, self.arrows):
            # An arrow through a dead cell shows what the contracts are for.
            gain = arrow_gain([options[cell] for cell in arrow]) * (1.5 if mask_of(arrow) & self.dead else 1)
            offers.append((gain, partial(replace, self, arrows=(*self.arrows, arrow))))
        for cells, target in self.new_cages(lit):
            living = self.living(cells, target)
            total = sum(self.digits[cell] for cell in living)
            gain = cage_gain([options[cell] & ~1 or 1 for cell in living], total)
            offers.append((gain / len(cells), partial(self.caged, cells, target)))
        offers = [(gain * rng.uniform(1, 1.3), draw) for gain, draw in offers if gain >= _WORTH_DRAWING]
        return max(offers, key=lambda offer: offer[0])[1]() if offers else None

    def cuts(self, rng: Random) -> Iterator[Callable[[Foggy], Foggy | None]]:
        for cell in shuffled(bits(self.givens), rng):
            yield partial(Foggy.without, givens=1 << cell)
        # Without its cage a dead cell would live, and the sums through it would change.
        for cells in shuffled([*self.arrows, *(() if self.contracts else self.cages)], rng):
            yield partial(Foggy.without, clue=cells)

    def without(self, givens: Board = 0, clue: Cells = ()) -> Foggy | None:
        """The draft less some givens or a clue, unless that was its last arrow."""
        cages, arrows = (tuple(c for c in some if c is not clue) for some in (self.cages, self.arrows))
        bare = self.arrows and not arrows
        return None if bare else replace(self, cages=cages, arrows=arrows, givens=self.givens & ~givens)


def _rectangle(grid: Grid, board: Board) -> Board:
    cells = grid.cells_of(board)
    left, right = min(cell.column for cell in cells), max(cell.column for cell in cells)
    rows = grid.rows[cells[0].row : cells[-1].row + 1]
    return mask_of(cell for row in rows for cell in row[left : right + 1])


def _widened(grid: Grid, lights: Board, rng: Random) -> Board:
    """A rectangle with one more row or column, kept near to square."""
    options = {_rectangle(grid, lights | 1 << cell) for cell in bits(grid.grow(lights) & ~lights)}
    wider: Board = max(shuffled(sorted(options), rng), key=int.bit_count, default=lights)
    return wider


def deal(grid: Grid, rng: Random, *, contracts: bool) -> Foggy | None:
    """A grid with some cages, lit round the most telling of them."""
    draft = Foggy(grid, random_digits(grid, rng), contracts, rng.random() < _LENIENT)
    odds = _ODDS if contracts else _ODDS_WITHOUT_CONTRACTS

    def weight(cells: Cells, target: Board = 0) -> float:
        return odds[len(cells)] * tightness(grid, draft.digits, draft.living(cells, target))

    for _ in range(round(len(grid.cells) / _CELLS_A_CAGE * (1 if contracts else 0.6))):
        if options := list(draft.new_cages(grid.whole)):
            draft = draft.caged(*rng.choices(options, [weight(*option) for option in options])[0])
    if not draft.cages:
        return None

    def promise(lights: Board) -> float:
        return sum(weight(cage) for cage in draft.cages if not mask_of(cage) & ~lights)

    side = 3 if grid.width > 4 else 2
    corners = [(cell, grid.at(cell.row + side - 1, cell.column + side - 1)) for cell in grid.cells]
    squares = [_rectangle(grid, 1 << near | 1 << far) for near, far in corners if far is not None]
    return replace(draft, lights=max(shuffled(squares, rng), key=promise))
