"""Small sets of blocks of which one at least must be land, or one at least water; and how they combine."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.islands import technique
from whydoku.deductions.rulesets.xv_nurikabe.islands.counts import Tally, digits_mask, has_counts, tallies
from whydoku.deductions.rulesets.xv_nurikabe.islands.reasons import island_at, named, told, why_not
from whydoku.deductions.rulesets.xv_nurikabe.islands.survey import survey
from whydoku.deductions.rulesets.xv_nurikabe.marks.ties import ties_of
from whydoku.deductions.support.digit_boards import digit_in
from whydoku.deductions.support.words import capital, either, say
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by, shades
from whydoku.deductions.techniques.connectivity.pools import block_at, blocks_within
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits, lowest
from whydoku.grid.state import State, per_state

_MOST_BLOCKS = 3
_MOST_DEMANDS = 3
_MOST_NAMED = 3
_MOST_WORDS = 70
_TIED = "Cells that marks tie share a shade. "


class Demand(NamedTuple):
    """One at least of some blocks of tied cells has a shade."""

    option: str
    blocks: tuple[Board, ...]
    cells: Board
    """The cells that the demand is about."""
    why: Callable[[State, Board], tuple[Facts, str]]
    """From those cells, the premises and what would otherwise happen."""


def _pool(state: State, square: Board) -> tuple[Facts, str]:
    sight = survey(state)
    return shades(state, water=square & sight.water), f"the 2x2 from {first(sight.grid, square)} is a pool"


def _stunted(state: State, cells: Board) -> tuple[Facts, str]:
    sight = survey(state)
    area = next(area for area, shore in sight.islands if area | shore == cells)
    premises, clauses = why_not(sight, area, [area.bit_count()])
    premises |= shades(state, land=area, water=cells & sight.water)
    return premises, f"{island_at(state, area)}, which {told(clauses)}, cannot grow"


def _merged(state: State, area: Board) -> tuple[Facts, str]:
    sight = survey(state)
    premises = shades(state, land=area & sight.land)
    island = f"{first(sight.grid, area & sight.land)}'s island" if area & sight.land else "their island"
    if area.bit_count() >= sight.sizes.stop:
        return premises, f"{island} has {area.bit_count()} cells"
    digit = next(digit for digit, cells in sight.placed.items() if (cells & area).bit_count() > 1)
    premises |= state.view.true(digit_in(state.view, digit, sight.placed[digit] & area))
    return premises, f"{island} has two {digit}s"


@per_state
def demands(state: State) -> list[Demand]:
    """What pools, islands that must grow, and islands that must not join demand of two or three blocks."""
    sight, found = survey(state), []
    grid, block_of = sight.grid, {cell: block for block, _ in sight.prospects for cell in bits(block)}

    def needs_land(cells: Board, why: Callable[[State, Board], tuple[Facts, str]]) -> None:
        blocks = {block_of.get(cell, 0) for cell in bits(cells & sight.open)}
        if 1 < len(blocks) <= _MOST_BLOCKS and 0 not in blocks:
            found.append(Demand("land", tuple(sorted(blocks)), cells, why))

    for corner in bits(blocks_within(grid, grid.whole & ~sight.land)):
        needs_land(block_at(grid, corner), _pool)
    for area, shore in sight.islands:
        if area.bit_count() in sight.sizes and sight.flaw(area, area.bit_count()):
            needs_land(area | shore, _stunted)
    spans = [(block, area, grid.grow(area)) for block, area in sight.prospects]
    for (one, area, halo), (other, more, _) in combinations(spans, 2):
        if halo & more:
            both = area | more
            if both.bit_count() >= sight.sizes.stop or any(
                (cells & both).bit_count() > 1 for cells in sight.placed.values()
            ):
                found.append(Demand("water", (one, other), both, _merged))
    return found


def _told(state: State, used: list[Demand], shown: Board) -> Reason:
    """Some demands as sentences. Each block goes by the name of one cell, in `shown` if it has one there."""
    grid, ties = state.view.grid, ties_of(state)
    premises, cells, clues, sentences = 0, 0, list[Clue](), []
    for demand in used:
        cells |= demand.cells
    cells |= shown
    name: dict[Board, int] = {}
    for demand in used:
        for block in demand.blocks:
            name.setdefault(block, lowest(block & shown or block & demand.cells))
        facts, otherwise = demand.why(state, demand.cells)
        premises |= facts
        options = either(grid.cells[cell] for cell in sorted(name[block] for block in demand.blocks))
        sentences.append(f"{options} is {demand.option}, or else {otherwise}.")
    for block, cell in name.items():
        proof = ties.proof(state, cell, block & cells)
        premises |= proof.premises
        clues += proof.clues
    text = _TIED * bool(clues) + " ".join(map(capital, sentences))
    return Reason(text, premises, clues, grid.cells_of(cells))


@technique("shade-fork", 4.4)
def shade_fork(state: State) -> Iterator[Step]:
    """A 2x2 needs land, and so does an island that must grow; two cells that would join too much need water.
    If one of a few cells has some shade, and each would give a further cell the other, that cell has it."""
    pairs: dict[tuple[str, Board], dict[Board, Demand]] = {}
    for demand in demands(state):
        if len(demand.blocks) == 2:
            for one, other in (demand.blocks, demand.blocks[::-1]):
                pairs.setdefault((demand.option, one), {}).setdefault(other, demand)
    for fork in demands(state):
        option = "water" if fork.option == "land" else "land"
        links = [pairs.get((option, block), {}) for block in fork.blocks]
        for block in links[0]:
            if all(block in link for link in links):
                used = [fork, *(link[block] for link in links)]
                yield Step(state.view.are(block, option), _forked, used, cost=len(used))


def _forked(state: State, conclusions: Facts, used: list[Demand]) -> Reason:
    reason = _told(state, used, shaded_by(state, conclusions))
    return reason._replace(text=f"{reason.text} So {say(state.view, conclusions)}.")


def _apart(state: State, tally: Tally, option: str) -> tuple[list[Demand], int, Board]:
    """Demands within a line that share no block, the cells that they are sure to give, and their blocks."""
    inside = [
        (min((block & tally.open).bit_count() for block in demand.blocks), demand)
        for demand in demands(state)
        if demand.option == option
    ]
    inside.sort(key=lambda entry: (-entry[0], len(entry[1].blocks)))
    used, total, taken = list[Demand](), 0, 0
    for weight, demand in inside:
        if weight and not sum(demand.blocks) & taken and len(used) < _MOST_DEMANDS:
            used.append(demand)
            total, taken = total + weight, taken | sum(demand.blocks)
    return used, total, taken


@technique("count-shares", 4.0, when=has_counts)
def count_shares(state: State) -> Iterator[Step]:
    """Where one of two cells in a counted line must be land, or water, the count includes that one, whichever
    it is. Several such pairs can use up all that the count allows."""
    view = state.view
    for tally in tallies(state):
        for counted in (True, False) if tally.open and tally.digits else ():
            used, total, taken = _apart(state, tally, tally.clue.option if counted else tally.opposite)
            if not used:
                continue
            bound = tally.counted.bit_count() + (total if counted else tally.open.bit_count() - total)
            allowed = tally.digits & (-1 << bound if counted else (2 << bound) - 1)
            if allowed != tally.digits:
                found = digits_mask(view, tally, tally.digits & ~allowed) if allowed else CONTRADICTION
            elif allowed == 1 << bound:
                rest = tally.open & ~taken
                found = tally.facts(state, 0, rest) if counted else tally.facts(state, rest, 0)
            else:
                continue
            yield Step(found, _shared, tally, counted, used, bound, cost=len(used))


def _shared(
    state: State, conclusions: Facts, tally: Tally, counted: bool, used: list[Demand], bound: int
) -> Reason:
    view, clue = state.view, tally.clue
    reason = _told(state, used, tally.open)
    premises = reason.premises | tally.facts(state, tally.counted * counted, tally.other * (not counted))
    option, known = (clue.option, tally.counted) if counted else (tally.opposite, tally.other)
    others = named(state, known) if known.bit_count() <= _MOST_NAMED else f"the {known.bit_count()} so far"
    least = f"at least {bound if counted else len(clue.cells) - bound} {option}"
    limit = least if counted else f"{least} and at most {bound} {clue.option}"
    text = f"{tally.rule} {reason.text} {f'With {others}, that' if known else 'That'} makes {limit}"
    if conclusions == CONTRADICTION or shaded_by(state, conclusions):
        premises |= state.gone(digits_mask(view, tally, -1 << bound if counted else (2 << bound) - 1))
        joint = "but" if conclusions == CONTRADICTION else "and"
        text += f", {joint} {clue.cells[0]} is {either(bits(tally.digits))}"
    text += "." if conclusions == CONTRADICTION else f", so {say(view, conclusions)}."
    if len(text.split()) > _MOST_WORDS:
        text = text.replace(_TIED, "")
    return Reason(text, premises, [clue, *reason.clues], reason.cells)
