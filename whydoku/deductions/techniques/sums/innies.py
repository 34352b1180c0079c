"""Innies and outies: take the known sums out of an area, and a few cells must make up the difference."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Step
from whydoku.deductions.support.words import capital, counted
from whydoku.deductions.techniques.clues.slots import slot_of
from whydoku.deductions.techniques.sums import technique
from whydoku.deductions.techniques.sums.regions import Block, blocks_of, comparison, house_blocks
from whydoku.deductions.techniques.sums.single import bounded, effort, sum_step
from whydoku.deductions.techniques.sums.total_text import explain
from whydoku.deductions.techniques.sums.totals import Total
from whydoku.grid import clock
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.forms import Sum
from whydoku.grid.geometry import Board, bits, union
from whydoku.grid.state import State, per_state
from whydoku.grid.terms import digit
from whydoku.grid.view import View, per_view

_MOST_OPEN = 5
_TANGLED = 7.0
"""The rating for going through the ways of so many open cells, where they may repeat and bounds do not do."""
_MOST_CELLS = 10
"""Counting those already placed: a longer equation cannot be taken in at a glance."""


class Leftover(Total):
    """What is left of an area's sum once some blocks are taken out."""

    def __init__(self, view: View, weights: dict[int, int], cut: Cut, taken: tuple[Block, ...]) -> None:
        self.cut, self.taken = cut, taken
        cells = sorted(weights, key=lambda cell: (weights[cell] < 0, cell))
        slots = [slot_of(view, digit(view.grid.cells[cell])) for cell in cells]
        sign = 1 if max(weights.values()) > 0 else -1
        total = cut.area.total - sum(block.total for block in taken)
        super().__init__(slots, [sign * weights[cell] for cell in cells], sign * total, None)
        self.reach = 0.2 * (len(cut.area.clues) - 1) + 0.03 * len(taken) + 0.02 * len(cells)

    @property
    def grounds(self) -> tuple[Facts, list[Clue]]:
        blocks = (self.cut.area, *self.taken)
        return union(block.premises for block in blocks), [clue for block in blocks for clue in block.clues]

    def origin(self) -> str:
        area, text = self.cut.area, comparison(self.cut.area, self.taken, of_houses=self.cut.of_houses)
        if not self.cut.of_houses or any(block.circle for block in self.taken):
            return text
        over, out = (self.board & area.cells).bit_count(), (self.board & ~area.cells).bit_count()
        parts = [f"{counted(over, 'cell')} {'is' if over == 1 else 'are'} left over"] * bool(over)
        parts += [f"{counted(out, 'cell')} stick{'s' * (out == 1)} out"] * bool(out)
        return f"{text}. {capital(' and '.join(parts))}"


class Cut:
    """An area and the blocks that meet it, no two of which overlap."""

    def __init__(self, view: View, area: Block, blocks: tuple[Block, ...], *, of_houses: bool) -> None:
        self.view, self.area, self.of_houses = view, area, of_houses
        board, covered = area.cells, 0
        self.inside: list[Block] = []
        self.doubtful: list[Block] = []
        """Those that may be taken out or left: taking one brings in cells of its own."""
        meeting = [block for block in blocks if block.cells & board and block.clues != area.clues]
        for block in sorted(meeting, key=lambda block: bool(block.cells & ~board)):
            if not block.cells & covered:
                covered |= block.cells
                (self.doubtful if block.cells & ~board or block.circle else self.inside).append(block)
        self.loose = board & ~covered | area.circle
        self._sides = [(b.cells & board, b.cells & ~board | b.circle) for b in self.doubtful]
        self._made: dict[int, Leftover | None] = {}

    def _choices(self, open_: Board, most: int) -> list[tuple[int, Board]]:
        """Each mask of the doubtful blocks to take that leaves few open cells, with those cells."""
        choices = [(0, self.loose & open_)]
        for index, (left, brought) in enumerate(self._sides):
            left, brought = left & open_, brought & open_
            if not left and not brought:
                # With nothing open at stake, the side with fewer digits to add up is the one to use.
                take = self._sides[index][1].bit_count() < self._sides[index][0].bit_count()
                choices = [(mask | take << index, cells) for mask, cells in choices]
                continue
            choices = [(mask, cells | left) for mask, cells in choices] + [
                (mask | 1 << index, cells | brought) for mask, cells in choices
            ]
            choices = [choice for choice in choices if choice[1].bit_count() <= most]
            if not choices:
                break
        return choices if (self.loose & open_).bit_count() <= most else []

    def leftovers(self, open_: Board, most: int) -> Iterator[tuple[Board, Leftover]]:
        """Its equations with few open cells, each with those."""
        for mask, cells in self._choices(open_, most):
            if cells and (mask or self.inside):
                if mask not in self._made:
                    self._made[mask] = self._leftover(mask)
                if found := self._made[mask]:
                    yield cells, found

    def _leftover(self, mask: int) -> Leftover | None:
        weights = dict.fromkeys(bits(self.loose & self.area.cells), 1)
        weights |= dict.fromkeys(bits(self.area.circle), -1)
        for index, block in enumerate(self.doubtful):
            left, _ = self._sides[index]
            changes = [(block.cells & ~left, -1), (block.circle, 1)] if mask >> index & 1 else [(left, 1)]
            for board, change in changes:
                for cell in bits(board):
                    weights[cell] = weights.get(cell, 0) + change
        weights = {cell: weight for cell, weight in weights.items() if weight}
        taken = (*self.inside, *(self.doubtful[index] for index in bits(mask)))
        return Leftover(self.view, weights, self, taken) if 0 < len(weights) <= _MOST_CELLS else None


def _cuts(state: State) -> list[Cut]:
    view = state.view
    key = (_cuts, state.known & view.plain_mask & ~view.digit_mask if view.value_mask else 0)
    if key not in view.memo:
        blocks = blocks_of(state)
        cuts = [Cut(view, area, blocks, of_houses=False) for area in blocks]
        cuts += [Cut(view, area, blocks, of_houses=True) for area in house_blocks(view) if blocks]
        view.memo[key] = [cut for cut in cuts if cut.inside or cut.doubtful]
    found: list[Cut] = view.memo[key]
    return found


@per_state
def _open_cells(state: State) -> Board:
    variables = state.view.digit_variables
    return sum(1 << variable.cell for variable in variables if not variable.mask & state.placed)


def leftovers(state: State, houses: range, cells: range) -> list[Leftover]:
    """The equations from so many houses (none for two clues alone) that have so many open cells."""
    view, open_, cuts = state.view, _open_cells(state), _cuts(state)
    latest = view.memo.get((leftovers, houses, cells))
    if latest is None or latest[0] != open_ or latest[1] is not cuts:
        clock.check()
        found: dict[tuple[Board, Board], Leftover] = {}
        for cut in cuts:
            if len(cut.area.clues) * cut.of_houses in houses:
                for board, leftover in cut.leftovers(open_, cells[-1]):
                    if board.bit_count() in cells:
                        found.setdefault((board, leftover.board), leftover)
        latest = view.memo[leftovers, houses, cells] = (open_, cuts, list(found.values()))
    result: list[Leftover] = latest[2]
    return result


def _steps(state: State, houses: range, cells: range, rating: float) -> Iterator[Step]:
    for leftover in leftovers(state, houses, cells):
        now = leftover.standing(state.known)
        if now.facts:
            harder = (
                leftover.reach
                + 0.1 * (len(leftover.slots) - now.open)
                + 0.3 * (now.open > 1)
                + effort(now)
                + 0.5 * (min(leftover.weights) < 0)
            )
            if now.open < _MOST_OPEN or not now.fits or leftover.is_set:
                yield sum_step(state, now.facts, rating + harder, explain, leftover)
                continue
            for kept in leftover.worked_out(bounded, now):
                if found := leftover.facts(state.known, now.left, kept):
                    yield sum_step(state, found, rating + harder, explain, leftover)
            yield sum_step(state, now.facts, max(rating + harder, _TANGLED), explain, leftover)


@per_view
def has_blocks(view: View) -> bool:
    """Whether any clue is a sum that could be taken out of an area."""
    return bool(view.houses) and any(len(form.totals) == 1 for form in view.forms_of(Sum))


ONE_HOUSE, SOME_HOUSES = range(1, 2), range(2, 6)
ONE_CELL, FEW_CELLS, MANY_CELLS = range(1, 2), range(2, 4), range(4, _MOST_OPEN + 1)


@technique("rule-of-45", 2.5, when=has_blocks)
def rule_of_45(state: State) -> Iterator[Step]:
    """A house holds each digit once, so its sum is known: 45 for 1 to 9. If cages fill some houses but for
    one cell, or stick out of them by one, that cell is the difference."""
    return _steps(state, range(1, 6), ONE_CELL, 2.4)


@technique("innies-and-outies", 2.9, when=has_blocks, quick=2)
def innies_and_outies(state: State) -> Iterator[Step]:
    """The cells of a house that its cages leave over (innies), less those where they stick out (outies),
    make up the difference between the house's sum and the cages'. So they act as one more cage."""
    return _steps(state, ONE_HOUSE, range(1, 4), 2.6)


@technique("overlapping-sums", 3.0, when=has_blocks)
def overlapping_sums(state: State) -> Iterator[Step]:
    """Where two sums share cells, those cancel, and the cells that are not shared make up the difference."""
    return _steps(state, range(1), range(1, _MOST_OPEN + 1), 2.9)


@technique("wide-innies-and-outies", 3.3, when=has_blocks)
def wide_innies_and_outies(state: State) -> Iterator[Step]:
    """Several rows, columns or boxes have a known sum too, so their innies and outies act as a cage."""
    return _steps(state, SOME_HOUSES, FEW_CELLS, 2.8)


@technique("long-innies-and-outies", 4.2, when=has_blocks)
def long_innies_and_outies(state: State) -> Iterator[Step]:
    """Four or five innies and outies act as a cage too, which tells most when its total is high or low."""
    return _steps(state, range(1, 6), MANY_CELLS, 3.4)
