"""Why a piece of land cannot end at some sizes, as premises and as words."""

from __future__ import annotations

from collections.abc import Iterable

from whydoku.deductions.digit_islands.survey import Flaw, Survey
from whydoku.deductions.water.chart import first, shades
from whydoku.deductions.words import a, counted, either, listed
from whydoku.deductions.xv.boards import digit_in
from whydoku.deductions.xv.ties import Proof, ties_of, tying
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, bits, lowest
from whydoku.grid.state import State


def island_at(state: State, area: Board) -> str:
    """How a sentence names a piece of land."""
    return f"the island at {first(state.view.grid, area)}"


def named(state: State, board: Board, joint: str = "and") -> str:
    """The cells of a board, by name."""
    return listed(state.view.grid.cells_of(board), joint)


def linking(state: State, cells: Board, land: Board) -> Facts:
    """The land that puts some cells of it on one island."""
    proof = ties_of(state).proof(state, lowest(cells), cells, land)
    return shades(state, land=proof.cells)


def supposing(state: State, cell: int, proof: Proof, land: Board) -> str:
    """The start of a sentence that takes a cell, and those tied to it, as land: "If r1c1 were land"."""
    if proof.cells & ~land == 1 << cell:
        return f"If {state.view.grid.cells[cell]} were land"
    return f"{tying(state, proof, proof.cells & ~land)} If they were land"


def up_to(state: State, size: int, cells: Board) -> int:
    """The mask of the digits up to a size in some cells."""
    view = state.view
    return view.in_cells(bits(cells)) & sum(mask for d, mask in view.of_digit.items() if d <= size)


def fence(sight: Survey, area: Board, size: int, water: Board = 0) -> Facts:
    """Why an area covers no more than `range_at` says."""
    state, steps = sight.state, size - area.bit_count()
    if steps < 1:
        return 0
    cells = sight.range_at(area, size, water)
    beyond = sight.grid.grow(sight.reach(area, steps - 1, cells)) & ~cells & ~water
    premises = shades(state, water=beyond & sight.water)
    small = up_to(state, size, beyond & ~sight.water)
    for digit in sight.taken(area):
        if small & state.view.of_digit[digit] & state.possible:
            premises |= state.view.true(digit_in(state.view, digit, area & sight.placed[digit]))
    return premises | state.gone(small)


def why_not(sight: Survey, area: Board, sizes: Iterable[int], water: Board = 0) -> tuple[Facts, list[str]]:
    """Why an area cannot end at these sizes: premises, and clauses whose subject is the island.

    That the area is land is left to the caller. `water` is supposed to be water, and is not cited.
    """
    state, count = sight.state, area.bit_count()
    room = sight.grid.flood(area, ~(sight.water | water))
    flaws: dict[Flaw | None, list[int]] = {}
    roomless = False
    for size in sizes:
        if size > room.bit_count():
            roomless = True
        else:
            flaws.setdefault(sight.flaw(area, size, water), []).append(size)
    premises, clauses = 0, []
    if outgrown := flaws.get(Flaw.OUTGROWN):
        premises, clause = _outgrown(sight, area, outgrown[-1])
        clauses.append(clause)
    for size in flaws.get(Flaw.HEADLESS, ()):
        cells = sight.range_at(area, size, water)
        premises |= fence(sight, area, size, water) | digit_in(state.view, size, cells)
    if count in flaws.get(Flaw.HEADLESS, ()):
        clauses.append(f"cannot stop at {counted(count, 'cell')} without {a(count)}")
    if far := [size for size in flaws.get(Flaw.HEADLESS, ()) if size > count]:
        clauses.append(f"cannot reach {a(far[0]).split()[0]} {either(far)} within that many cells")
    for size in flaws.get(Flaw.SHORT, ()):
        cells = sight.range_at(area, size, water)
        lacking = [d for d in sight.can if d <= size and d not in sight.offered(cells, size)]
        lacking = lacking[: 2 - state.view.digits.start]
        premises |= fence(sight, area, size, water) | sum(digit_in(state.view, d, cells) for d in lacking)
        clauses.append(f"cannot have {counted(size, 'cell')} with no {either(lacking)} to be had")
    if cramped := flaws.get(Flaw.CRAMPED):
        for size in cramped:
            premises |= fence(sight, area, size, water)
        clauses.append(f"cannot find new digits small enough to make {either(cramped)} cells")
    if roomless:
        premises |= shades(state, water=sight.grid.grow(room) & ~room & ~water)
        clauses.append(
            f"is closed in at {counted(count, 'cell')}"
            if room == area
            else f"has room for only {counted(room.bit_count(), 'cell')}"
        )
    return premises, clauses


def _outgrown(sight: Survey, area: Board, size: int) -> tuple[Facts, str]:
    state = sight.state
    if area.bit_count() > size:
        return 0, f"has {counted(area.bit_count(), 'cell')} already"
    large = area & ~sight.within[size]
    cell = min(state.view.grid.cells_of(large), key=lambda cell: len(state.digits(cell)))
    if (digit := state.digit_at(cell)) is not None:
        return state.view.true(
            state.view.digit(cell, digit)
        ), f"needs {digit} cells for the {digit} in {cell}"
    return up_to(state, size, 1 << cell), f"needs {size + 1} cells, as {cell} is at least {size + 1}"


def told(clauses: list[str]) -> str:
    """Clauses about an island, in a row."""
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}" if len(clauses) > 1 else "".join(clauses)
