"""Why a piece of land cannot end at some sizes, as premises and as words."""

from __future__ import annotations

from collections.abc import Iterable

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.rulesets.xv_nurikabe.islands.growth import DigitIslands, Flaw
from whydoku.deductions.support.cell_words import named
from whydoku.deductions.support.digit_boards import digit_in
from whydoku.deductions.support.words import a, capital, either, joined, listed
from whydoku.deductions.techniques.connectivity.chart import first, shades
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, bits
from whydoku.grid.state import State


def island_at(state: State, area: Board) -> str:
    """How a sentence names a piece of land."""
    return f"the island at {first(state.view.grid, area)}"


def about(state: State, text: str, area: Board, premises: Facts, more: Board = 0) -> Reason:
    """A reason that rests on a piece of land, and points to that and some more cells."""
    premises |= shades(state, land=area)
    return Reason(capital(text), premises, cells=state.view.grid.cells_of(area | more))


def _up_to(state: State, size: int, cells: Board) -> int:
    """The mask of the digits up to a size in some cells."""
    view = state.view
    return view.in_cells(bits(cells)) & sum(mask for d, mask in view.of_digit.items() if d <= size)


def fence(islands: DigitIslands, area: Board, size: int, water: Board = 0) -> Facts:
    """Why an area covers no more than `range_at` says."""
    state, steps = islands.state, size - area.bit_count()
    if steps < 1:
        return 0
    cells = islands.range_at(area, size, water)
    beyond = islands.grid.grow(islands.grid.rings(area, cells, steps - 1)[-1]) & ~cells & ~water
    premises = shades(state, water=beyond & islands.water)
    small = _up_to(state, size, beyond & ~islands.water)
    for digit, mask in state.view.of_digit.items():
        if small & mask & state.possible:
            premises |= islands.placing(digit, area)
    return premises | state.gone(small)


def misfits(islands: DigitIslands, area: Board, sizes: Iterable[int], water: Board = 0) -> str:
    """Why the cells round an area's range cannot join it at some sizes; empty if they are all water."""
    grid, barred, repeats, too_large = islands.grid, 0, False, False
    for size in sizes:
        cells = islands.range_at(area, size, water)
        around = grid.grow(grid.rings(area, cells, size - area.bit_count() - 1)[-1])
        around &= ~cells & ~islands.water & ~water
        barred |= around
        # A digit that is small enough is kept out only because the island has it.
        repeats |= bool(around & islands.within[size])
        too_large |= any(around & can for digit, can in islands.can.items() if digit > size)
    harms = ["repeat a digit"] * repeats + ["be too large"] * too_large
    return f"{named(grid, barred)} would {either(harms) if harms else 'have no digit'}" if barred else ""


def why_not(
    islands: DigitIslands, area: Board, sizes: Iterable[int], water: Board = 0
) -> tuple[Facts, list[str]]:
    """Why an area cannot end at these sizes: premises, and clauses whose subject is the island.

    That the area is land is left to the caller. `water` is supposed to be water, and is not cited.
    """
    state, count = islands.state, area.bit_count()
    room = islands.grid.flood(area, ~(islands.water | water))
    flaws: dict[Flaw | None, list[int]] = {}
    roomless = False
    for size in sizes:
        if size > room.bit_count():
            roomless = True
        else:
            flaws.setdefault(islands.flaw(area, size, water), []).append(size)
    premises, clauses = 0, []
    if outgrown := flaws.pop(Flaw.OUTGROWN, None):
        premises, clause = _outgrown(islands, area, outgrown[-1])
        # That an island cannot shrink goes without saying, if there is anything else to say.
        clauses += [clause] if premises or not (flaws or roomless) else []
    for flaw, some in flaws.items():
        for size in some:
            premises |= fence(islands, area, size, water)
            for digit in _lacking(islands, area, size, water, flaw):
                premises |= digit_in(state.view, digit, islands.range_at(area, size, water))
    if count in (headless := flaws.get(Flaw.HEADLESS, [])):
        clauses.append(f"cannot stop at {sized(count)} without {a(count)}")
    if far := [size for size in headless if size > count]:
        clauses.append(f"is too far from any {either(far)} to be that size")
    short: dict[str, list[int]] = {}
    for size in flaws.get(Flaw.SHORT, ()):
        short.setdefault(either(_lacking(islands, area, size, water, Flaw.SHORT)), []).append(size)
    clauses += [
        f"cannot find {either(some)} different digits with no {lacks} in reach"
        + _barring(islands, area, some, water)
        for lacks, some in short.items()
    ]
    if cramped := flaws.get(Flaw.CRAMPED):
        reaches: dict[Board, list[int]] = {}
        for size in cramped:
            reaches.setdefault(islands.range_at(area, size, water), []).append(size)
        shares = (
            f"{sized(reach.bit_count())} for size {either(some)}{_barring(islands, area, some, water)}"
            for reach, some in reaches.items()
        )
        clauses.append(f"can gather only {listed(shares)}")
    if roomless:
        premises |= shades(state, water=islands.grid.shore(room) & ~water)
        most = sized(room.bit_count())
        clauses.append(f"is shut in at {most}" if room == area else f"has room for only {most}")
    return premises, clauses


def _barring(islands: DigitIslands, area: Board, sizes: list[int], water: Board) -> str:
    why = misfits(islands, area, sizes, water)
    return why and f" ({why})"


def _lacking(islands: DigitIslands, area: Board, size: int, water: Board, flaw: Flaw | None) -> list[int]:
    """The digits whose absence is a size's flaw."""
    if flaw is not Flaw.SHORT:
        return [size] if flaw is Flaw.HEADLESS else []
    offered = islands.offered(islands.range_at(area, size, water), size)
    absent = [digit for digit in islands.can if digit <= size and digit not in offered]
    return absent[: max(len(absent) + len(offered) - size + 1, 0)]


def _outgrown(islands: DigitIslands, area: Board, size: int) -> tuple[Facts, str]:
    state = islands.state
    if area.bit_count() > size:
        return 0, f"has {sized(area.bit_count())} already"
    cell = min(islands.grid.cells_of(area & ~islands.within[size]), key=lambda cell: len(state.digits(cell)))
    digits = state.digits(cell)
    if not digits:
        return state.view.in_cells([cell]), f"has no digit for {cell}"
    if state.digit_at(cell) is not None:
        placed = islands.placing(digits[0], 1 << cell)
        return placed, f"needs at least {digits[0]} cells for the {digits[0]} in {cell}"
    return _up_to(state, size, 1 << cell), f"needs more than {sized(size)}, as {cell} is {size + 1} or more"


def sized(number: int) -> str:
    """A size, in figures so that it can be matched with a digit: "1 cell", "5 cells"."""
    return f"{number} cell{'s' * (number != 1)}"


def told(clauses: list[str]) -> str:
    """Clauses about an island, in a row. They are long, so even two are parted by a comma."""
    return joined(clauses, lists=(" ",))
