"""Small sets of blocks of which one at least must be land, or one at least water; and how they combine."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.islands import technique
from whydoku.deductions.rulesets.xv_nurikabe.islands.counts import Tally, has_counts, tallies
from whydoku.deductions.rulesets.xv_nurikabe.islands.growth import islands_of
from whydoku.deductions.rulesets.xv_nurikabe.islands.reasons import island_at, told, why_not
from whydoku.deductions.rulesets.xv_nurikabe.marks.ties import multiplying, ties_of
from whydoku.deductions.support.cell_words import named
from whydoku.deductions.support.words import capital, either, say
from whydoku.deductions.techniques.connectivity.chart import first, shaded_by, shades
from whydoku.deductions.techniques.connectivity.pools import block_at, blocks_within
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits, lowest
from whydoku.grid.state import State, per_state

_MOST_BLOCKS = 3
_MOST_NEEDS = 3
_MOST_NAMED = 3


class OneOf(NamedTuple):
    """One at least of some blocks of tied cells has a shade."""

    option: str
    blocks: tuple[Board, ...]
    cells: Board
    """The cells that it is about."""
    why: Callable[[State, Board], tuple[Facts, str]]
    """From those cells, the premises and what would otherwise happen."""


def _pool(state: State, square: Board) -> tuple[Facts, str]:
    islands = islands_of(state)
    return shades(
        state, water=square & islands.water
    ), f"the 2x2 from {first(islands.grid, square)} is a pool"


def _stunted(state: State, cells: Board) -> tuple[Facts, str]:
    islands = islands_of(state)
    area = next(area for area, shore in islands.pieces if area | shore == cells)
    premises, clauses = why_not(islands, area, [area.bit_count()])
    premises |= shades(state, land=area, water=cells & islands.water)
    return premises, f"{island_at(state, area)}, which {told(clauses)}, cannot grow"


def _merged(state: State, area: Board) -> tuple[Facts, str]:
    islands = islands_of(state)
    premises = shades(state, land=area & islands.land)
    island = f"{first(islands.grid, area & islands.land)}'s island" if area & islands.land else "their island"
    if area.bit_count() >= islands.sizes.stop or (digit := islands.repeated(area)) is None:
        parts = [*islands.grid.areas(area & islands.land), area & ~islands.land]
        count = f"{'+'.join(str(part.bit_count()) for part in parts)} = " if parts[1:] else ""
        return premises, f"{island} has {count}{area.bit_count()} cells"
    return premises | islands.placing(digit, area), f"{island} has two {digit}s"


@per_state
def _needs(state: State) -> list[OneOf]:
    """What pools, islands that must grow, and islands that must not join need of two or three blocks."""
    islands, found = islands_of(state), []
    grid, block_of = islands.grid, {cell: block for block, _ in islands.open_blocks for cell in bits(block)}

    def needs_land(cells: Board, why: Callable[[State, Board], tuple[Facts, str]]) -> None:
        blocks = {block_of.get(cell, 0) for cell in bits(cells & islands.open)}
        if 1 < len(blocks) <= _MOST_BLOCKS and 0 not in blocks:
            found.append(OneOf("land", tuple(sorted(blocks)), cells, why))

    for corner in bits(blocks_within(grid, grid.whole & ~islands.land)):
        needs_land(block_at(grid, corner), _pool)
    for area, shore in islands.pieces:
        if area.bit_count() in islands.sizes and islands.flaw(area, area.bit_count()):
            needs_land(area | shore, _stunted)
    spans = [(block, area, grid.grow(area)) for block, area in islands.open_blocks]
    for (one, area, halo), (other, more, _) in combinations(spans, 2):
        if halo & more:
            both = area | more
            if both.bit_count() >= islands.sizes.stop or islands.repeated(both) is not None:
                found.append(OneOf("water", (one, other), both, _merged))
    return found


def _stated(state: State, used: list[OneOf], shown: Board, *, forked: bool = False) -> Reason:
    """Some needs as sentences. Each block goes by the name of one cell, in `shown` if it has one there.

    If `forked`, each need after the first is told as what comes of one block of the first.
    """
    grid, ties = state.view.grid, ties_of(state)
    premises, cells, clues, sentences = 0, shown, list[Clue](), list[str]()
    name: dict[Board, int] = {}
    products: list[str] = []
    for need in used:
        for block in need.blocks:
            name.setdefault(block, lowest(block & shown & need.cells or block & shown or block & need.cells))
        facts, otherwise = need.why(state, need.cells)
        premises, cells = premises | facts, cells | need.cells
        options = either(grid.cells[cell] for cell in sorted(name[block] for block in need.blocks))
        claim = f"{options} is {need.option}"
        if forked and sentences:
            case = used[0].blocks[len(sentences) - 1]
            (other,) = (grid.cells[name[block]] for block in need.blocks if block != case)
            claim = f"if {grid.cells[name[case]]} is {used[0].option}, {other} is {need.option}"
        sentences.append(f"{claim}, or else {otherwise}.")
    for block, cell in name.items():
        proof = ties.proof(state, cell, block & cells)
        premises |= proof.premises
        clues += proof.clues
        products += [multiplying(state, proof)] if proof.products else []
    tied = [named(grid, block & cells) for block in name if (block & cells).bit_count() > 1]
    ties_told = [f"marks tie {'; '.join(tied)}."] if tied else []
    return Reason(
        " ".join(map(capital, products + ties_told + sentences)), premises, clues, grid.cells_of(cells)
    )


def _leanings(state: State) -> Iterator[Step]:
    """The blocks that are land themselves, or are needed by the island of a block that then is."""
    islands = islands_of(state)
    areas = dict(islands.open_blocks)
    for need in _needs(state):
        if need.option == "land" and len(need.blocks) == 2:
            for one, other in (need.blocks, need.blocks[::-1]):
                if not islands.fits(areas[other], one):
                    yield Step(shades(state, land=one), _leaning, need, one, other, areas[other], cost=2)


def _leaning(state: State, conclusions: Facts, need: OneOf, one: Board, other: Board, area: Board) -> Reason:
    islands = islands_of(state)
    grid, reason = islands.grid, _stated(state, [need], one | other)
    premises, clauses = why_not(islands, area, islands.sizes, one)
    gate, rest = (first(grid, block & need.cells) for block in (one, other))
    text = (
        f"{reason.text} Were {gate} water, {rest} would be land, and its island would be stuck: "
        f"it {told(clauses)}. So {say(state.view, conclusions)}."
    )
    premises |= reason.premises | shades(state, land=area & ~other)
    return reason._replace(text=text, premises=premises, cells=sorted({*reason.cells, *grid.cells_of(area)}))


@technique("shade-fork", 4.4)
def shade_fork(state: State) -> Iterator[Step]:
    """A 2x2 needs land, and so does an island that must grow; two cells that would join too much need water.
    If one of a few cells has some shade, and each would give a further cell the other, that cell has it.
    If one of two cells is land, and the second could be on no island without the first, the first is."""
    yield from _leanings(state)
    pairs: dict[tuple[str, Board], dict[Board, OneOf]] = {}
    for need in _needs(state):
        if len(need.blocks) == 2:
            for one, other in (need.blocks, need.blocks[::-1]):
                pairs.setdefault((need.option, one), {}).setdefault(other, need)
    for fork in _needs(state):
        option = "water" if fork.option == "land" else "land"
        links = [pairs.get((option, block), {}) for block in fork.blocks]
        for block in links[0]:
            if all(block in link for link in links):
                used = [fork, *(link[block] for link in links)]
                yield Step(state.view.are(block, option), _forked, used, cost=len(used))


def _forked(state: State, conclusions: Facts, used: list[OneOf]) -> Reason:
    reason = _stated(state, used, shaded_by(state, conclusions), forked=True)
    which = "Either way" if len(used[0].blocks) == 2 else "Whichever it is"
    return reason._replace(text=f"{reason.text} {which}, {say(state.view, conclusions)}.")


def _apart(state: State, tally: Tally, option: str) -> tuple[list[OneOf], int, Board]:
    """Needs within a line that share no block, the cells that they are sure to give, and their blocks."""
    inside = [
        (min((block & tally.open).bit_count() for block in need.blocks), need)
        for need in _needs(state)
        if need.option == option
    ]
    inside.sort(key=lambda entry: (-entry[0], len(entry[1].blocks)))
    used, total, taken = list[OneOf](), 0, 0
    for weight, need in inside:
        if weight and not sum(need.blocks) & taken and len(used) < _MOST_NEEDS:
            used.append(need)
            total, taken = total + weight, taken | sum(need.blocks)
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
                found = tally.mask(view, tally.digits & ~allowed) if allowed else CONTRADICTION
            elif allowed == 1 << bound:
                rest = tally.open & ~taken
                found = tally.facts(state, 0, rest) if counted else tally.facts(state, rest, 0)
            else:
                continue
            yield Step(found, _shared, tally, counted, used, bound, cost=len(used))


def _shared(
    state: State, conclusions: Facts, tally: Tally, counted: bool, used: list[OneOf], bound: int
) -> Reason:
    view, clue = state.view, tally.clue
    reason = _stated(state, used, tally.open)
    premises = reason.premises | tally.facts(state, tally.counted * counted, tally.other * (not counted))
    option, known = (clue.option, tally.counted) if counted else (tally.opposite, tally.other)
    others = (
        named(view.grid, known) if known.bit_count() <= _MOST_NAMED else f"the {known.bit_count()} so far"
    )
    least = f"at least {bound if counted else len(clue.cells) - bound} {option}"
    limit = least if counted else f"{least} and at most {bound} {clue.option}"
    text = f"{tally.rule} {reason.text} {f'With {others}, that' if known else 'That'} makes {limit}"
    if conclusions == CONTRADICTION or shaded_by(state, conclusions):
        premises |= state.gone(tally.mask(view, -1 << bound if counted else (2 << bound) - 1))
        joint = "but" if conclusions == CONTRADICTION else "and"
        text += f", {joint} {clue.cells[0]} is {either(bits(tally.digits))}"
    text += "." if conclusions == CONTRADICTION else f", so {say(view, conclusions)}."
    return Reason(text, premises, [clue, *reason.clues], reason.cells)
