"""Edges without a mark: every sum of 5 or 10, and every product, would have had one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.marks import technique
from whydoku.deductions.rulesets.xv_nurikabe.marks.fillings import line_of, reads_digits, spelt
from whydoku.deductions.support.digit_boards import digit_in, placed_boards, possible_boards
from whydoku.deductions.support.words import a, capital, either, listed, say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cell, Cells, bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view
from whydoku.rules.common.xv import products, run_from
from whydoku.rules.v import V
from whydoku.rules.x import X
from whydoku.rules.xv_negative import Unmarked


class Edges(NamedTuple):
    """Some edges, each as its first cell in reading order."""

    across: Board
    down: Board
    width: int

    def beyond(self, board: Board) -> Board:
        """The cells across one of these edges from a board."""
        across, down, width = self
        return (board & across) << 1 | board >> 1 & across | (board & down) << width | board >> width & down


def edges_of(view: View, pairs: list[Cells]) -> Edges:
    """The edges between these pairs of cells."""
    across = mask_of(first for first, second in pairs if first.row == second.row)
    down = mask_of(first for first, second in pairs if first.row != second.row)
    return Edges(across, down, view.grid.width)


@per_view
def _clues(view: View) -> dict[Cells, Clue]:
    return {clue.cells: clue for clue in view.clues if isinstance(clue, X | V | Unmarked)}


def edge_at(view: View, one: Cell, other: Cell) -> Clue | None:
    """The mark between two cells, or the lack of one; None if they are not adjacent or it is dark there."""
    return _clues(view).get((one, other) if one < other else (other, one))


def edge_between(view: View, one: Cell, other: Cell) -> Clue:
    """`edge_at`, for an edge that is known to be in sight."""
    return _clues(view)[min(one, other), max(one, other)]


@per_view
def unmarked(view: View) -> Edges:
    """The edges seen to have no mark."""
    return edges_of(view, [clue.cells for clue in view.clues if isinstance(clue, Unmarked)])


@per_view
def partners(view: View) -> dict[int, list[int]]:
    """For each digit, the others that make 5 or 10 with it."""
    return {
        d: [other for other in (5 - d, 10 - d) if other in view.digits and other != d] for d in view.digits
    }


@technique("unmarked-sum", 1.7, when=reads_digits, quick=1, take="all", claims=["unmarked"])
def unmarked_sum(state: State) -> Iterator[Step]:
    """Across an edge with no mark, no digit makes 5 or 10 with its neighbour."""
    view = state.view
    edges, can, placed = unmarked(view), possible_boards(state), placed_boards(state)
    for digit, others in partners(view).items():
        tempted = 0
        for other in others:
            tempted |= can[other]
        for cell in bits(edges.beyond(tempted) & placed[digit]):
            beside = edges.beyond(1 << cell)
            found = sum(digit_in(view, other, beside & can[other]) for other in others)
            if clash := found & state.placed:
                yield Step(CONTRADICTION, _summed, view.grid.cells[cell], digit, clash.bit_length() - 1)
            else:
                yield Step(found, _beside, view.grid.cells[cell], digit)


def _beside(state: State, conclusions: Facts, cell: Cell, digit: int) -> Reason:
    view = state.view
    cells = view.cells_in(conclusions)
    others = sorted({view.option_of[candidate] for candidate in bits(conclusions)})
    marks = either("V" if digit + other == 5 else "X" for other in others)
    sums = ", ".join(f"{digit}+{other}={digit + other}" for other in others)
    text = (
        f"The {digit} in {cell} has no {marks} toward {either(cells)} ({sums}), so {say(view, conclusions)}."
    )
    clues = [edge_between(view, cell, other) for other in cells]
    return Reason(text, view.true(view.digit(cell, digit)), clues, [cell, *cells])


def _summed(state: State, _: Facts, cell: Cell, digit: int, candidate: int) -> Reason:
    view = state.view
    other, total = view.cell_of(candidate), digit + view.option_of[candidate]
    text = (
        f"The {digit} in {cell} and the {total - digit} in {other} make {total}, "
        f"with no {'V' if total == 5 else 'X'} between them."
    )
    return Reason(
        text, view.true(view.digit(cell, digit) | 1 << candidate), [edge_between(view, cell, other)]
    )


class _Runs(NamedTuple):
    """The runs of one direction and length that start on an edge with no X."""

    stride: int
    length: int
    starts: Board
    shape: int
    """The candidates of such a run from the first cell of the grid."""
    nearly: dict[int, list[tuple[int, tuple[int, ...]]]]
    """By the digits placed there, the products that lack a digit at most, each after that candidate."""


@per_view
def _runs_without_x(view: View) -> list[_Runs]:
    runs = [run_from(view.grid, cells) for cells, clue in _clues(view).items() if not isinstance(clue, X)]
    found = []
    for stride, length in product((1, view.grid.width), (3, 4)):
        starts = mask_of(run[0] for run in runs if run[1] - run[0] == stride and len(run) >= length)
        cells = view.grid.cells[::stride][:length]
        entry = _Runs(stride, length, starts, view.in_cells(cells), {})
        for digits in products(view.digits):
            needs = list(map(view.digit, cells, digits))
            for missing in (0, *needs) if len(digits) == length else ():
                entry.nearly.setdefault(sum(needs) - missing, []).append((missing, digits))
        found.append(entry)
    return found


@technique("unmarked-product", 2.5, when=reads_digits, quick=1, claims=["unmarked"])
def unmarked_product(state: State) -> Iterator[Step]:
    """Every product has its X, so where there is none the last digit of a product cannot be added."""
    view, placed, count = state.view, state.placed, len(state.view.digits)
    empty = ~sum(placed_boards(state).values())
    for stride, length, starts, shape, nearly in _runs_without_x(view):
        once = twice = 0
        for shift in range(0, length * stride, stride):
            twice |= once & empty >> shift
            once |= empty >> shift
        for first in bits(starts & ~twice):
            for missing, digits in nearly.get(placed >> first * count & shape, ()):
                run = view.grid.cells[first::stride][:length]
                yield Step(missing << first * count or CONTRADICTION, _spelled, run, digits)


def _spelled(state: State, conclusions: Facts, run: Cells, digits: tuple[int, ...]) -> Reason:
    view, clue = state.view, _clues(state.view)[run[:2]]
    needs = sum(map(view.digit, run, digits))
    bare = f"there is no X between {run[0]} and {run[1]}"
    if conclusions == CONTRADICTION:
        return Reason(f"{listed(run)} spell {spelt(digits)}, but {bare}.", view.true(needs), [clue], run)
    candidate = conclusions.bit_length() - 1
    text = (
        f"{capital(a(view.option_of[candidate]))} in {view.cell_of(candidate)} would make "
        f"{run[0]} to {run[-1]} spell {spelt(digits)}, but {bare}. So {say(view, conclusions)}."
    )
    return Reason(text, view.true(needs & ~conclusions), [clue], run)


@technique("unmarked-pair", 3.0, when=reads_digits, quick=2)
def unmarked_pair(state: State) -> Iterator[Step]:
    """A digit cannot lie across an unmarked edge from a cell that must equal it or make 5 or 10 with it."""
    view, can, edges = state.view, possible_boards(state), unmarked(state.view)
    found: dict[int, int] = {}
    for digit, others in partners(view).items():
        free = placed_boards(state)[digit]
        for other, board in can.items():
            if other != digit and other not in others:
                free |= board
        for cell in bits(edges.beyond(can[digit]) & ~free):
            found[cell] = found.get(cell, 0) | digit_in(view, digit, edges.beyond(1 << cell) & can[digit])
    for cell, gone in found.items():
        yield Step(gone, _paired, view.grid.cells[cell])


def _paired(state: State, conclusions: Facts, cell: Cell) -> Reason:
    view, own = state.view, state.digits(cell)
    cells = view.cells_in(conclusions)
    digits = sorted({view.option_of[candidate] for candidate in bits(conclusions)})
    totals = sorted({mine + digit for mine in own for digit in digits if mine != digit})
    repeats = any(digit in own for digit in digits)
    harm = listed([*["repeat its digit"] * repeats, *[f"make {either(totals)} with it"] * bool(totals)], "or")
    text = (
        f"{cell} is {either(own)}, and has no mark toward {either(cells)}. "
        f"{capital(a(*digits))} there would {harm}, so {say(view, conclusions)}."
    )
    clues = [edge_between(view, cell, other) for other in cells]
    clues += [line_of(view, (cell, other)) for other in cells if repeats]
    return Reason(text, state.gone(view.in_cells([cell])), clues, [cell, *cells])
