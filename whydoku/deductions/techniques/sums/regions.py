"""Areas whose digits have a known sum, and the clues that can be taken out of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.deductions.support.houses import LINES, house_shape, houses_named
from whydoku.deductions.support.words import capital, listed
from whydoku.deductions.techniques.clues.combinations import is_total
from whydoku.deductions.techniques.clues.slots import slot_of
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.forms import Sum
from whydoku.grid.geometry import Board, mask_of
from whydoku.grid.lists import plural
from whydoku.grid.state import State
from whydoku.grid.view import Group, View, per_view

_MOST_LINES = 5
_MOST_BOXES = 4
_MOST_ADDED = 12


class Block(NamedTuple):
    """The digits of `cells` sum to `total` plus the digits in `circle`: an arrow's, or the other side of a
    balance."""

    cells: Board
    circle: Board
    total: int
    clues: tuple[Clue, ...]
    premises: Facts = 0
    """Where values are not digits, the facts that say which cells count."""
    called: str = "sum"
    """How a sentence names its kind: a clue that is more than a sum goes by its own name."""


def blocks_of(state: State) -> tuple[Block, ...]:
    """The drawn sums, as sums of digits. One with a cell that may or may not count is left out."""
    view, known, found = state.view, state.known, []
    for form in view.forms_of(Sum):
        if not is_total(view, form) or set(form.weights) - {1, -1}:
            continue
        boards, premises = {1: 0, -1: 0}, 0
        for term, weight in zip(form.terms, form.weights, strict=True):
            slot = slot_of(view, term)
            layers = known & slot.scope & view.plain_mask & ~view.digit_mask
            if slot.at_face(layers):
                boards[weight] |= 1 << slot.cell
            elif slot.left(layers) != 1:
                break
            premises |= layers
        else:
            own_name = boards[-1] or any(group.clue is form.clue for group in view.groups_at[form.cells[0]])
            called = form.clue.called if own_name else "sum"
            found.append(Block(boards[1], boards[-1], form.totals[0], (form.clue,), premises, called))
            if form.weights.count(-1) > 1:
                found.append(Block(boards[-1], boards[1], -form.totals[0], (form.clue,), premises, called))
    return tuple(sorted((block for block in found if block.cells), key=lambda block: bool(block.circle)))


@per_view
def house_blocks(view: View) -> list[Block]:
    """Single houses, runs of rows or columns, and clusters of boxes; the smallest first."""
    shaped: dict[str, list[Group]] = {}
    for house in view.houses:
        shaped.setdefault(house_shape(house.clue), []).append(house)
    areas = [[house] for house in view.houses]
    for shape, houses in shaped.items():
        if shape in LINES:
            sizes = range(2, _MOST_LINES + 1)
            areas += [houses[at : at + size] for size in sizes for at in range(len(houses) - size + 1)]
        elif shape:
            areas += _clusters(view, houses)
    found: dict[Board, Block] = {}
    for area in sorted(areas, key=lambda area: (len(area), house_shape(area[0].clue) == "box")):
        board = sum(house.board for house in area)
        clues = tuple(house.clue for house in area)
        found.setdefault(board, Block(board, 0, sum(view.digits) * len(area), clues))
    return list(found.values())


def _clusters(view: View, boxes: list[Group]) -> Iterator[list[Group]]:
    halos = [view.grid.grow(box.board) for box in boxes]
    touching = [mask_of(at for at, box in enumerate(boxes) if box.board & halo) for halo in halos]
    clusters = {1 << at: near for at, near in enumerate(touching)}
    for _ in range(_MOST_BOXES - 1 - (len(boxes) > 9)):
        clusters = {
            cluster | 1 << at: near | touching[at]
            for cluster, near in clusters.items()
            for at in range(len(boxes))
            if (near & ~cluster) >> at & 1
        }
        yield from ([box for at, box in enumerate(boxes) if cluster >> at & 1] for cluster in clusters)


def _is_arrow(block: Block) -> bool:
    """Whether its whole clue counts as one cell."""
    whole = block.premises or block.cells | block.circle == mask_of(block.clues[0].cells)
    return bool(whole) and block.circle.bit_count() == 1 and not block.total


def comparison(area: Block, taken: tuple[Block, ...], *, of_houses: bool) -> str:
    """An area's sum beside that of the clues taken out of it, as a sentence without its end."""
    cells = sum((block.cells | block.circle).bit_count() for block in (area, *taken) if block.premises)
    zeros = cells < sum(len(block.clues[0].cells) for block in (area, *taken) if block.premises)
    aside = ", with the cells worth 0 left out of each clue" * zeros
    if not of_houses:
        others = listed(block.clues[0].noun for block in taken)
        return f"{capital(area.clues[0].noun)} overlaps {others}{aside}. The shared cells cancel"
    many = len(area.clues) > 1
    it = "them" if many else "it"
    text = f"{capital(houses_named(area.clues, in_a_run=True))} sum{'s' * (not many)} to {area.total}"
    totals = [block for block in taken if not block.circle]
    if totals:
        added = str(sum(block.total for block in totals))
        if 1 < len(totals) <= _MOST_ADDED:
            added = f"{'+'.join(str(block.total) for block in totals)} = {added}"
        kind = plural(totals[0].called) if len({block.called for block in totals}) == 1 else "sums"
        over = [block for block in totals if block.cells & ~area.cells]
        if len(totals) == 1:
            clue, meets = totals[0].clues[0], "meet" if over else "hold"
            text += f" and {meets}{'s' * (not many)} {clue.noun}" + f", of {added}" * (not clue.names_total)
        elif len(totals) - len(over) < 2:
            text += f", and {listed(block.clues[0].noun for block in totals)} to {added}"
        elif not over:
            text += f" and the {kind} inside {it} to {added}"
        elif not area.cells & ~sum(block.cells for block in totals):
            text += f" and the {kind} that cover {it} to {added}"
        else:
            text += f". The {kind} inside {it}, with {listed(b.clues[0].noun for b in over)}, make {added}"
    balances = [block for block in taken if block.circle and not _is_arrow(block)]
    arrows = [block for block in taken if _is_arrow(block)]
    if balances:  # told alike, as one clue may be of either sort
        balances, arrows = balances + arrows, []
    trades: dict[tuple[str, str], list[str]] = {}
    for block in balances:
        one, other = (
            " + ".join(str(cell) for cell in dict.fromkeys(block.clues[0].cells) if board >> cell & 1)
            for board in (block.cells, block.circle)
        )
        more = f" {'+' if block.total > 0 else '-'} {abs(block.total)}" * bool(block.total)
        trades.setdefault((block.clues[0].short_noun, other + more), []).append(one)
    for (noun, other), ones in trades.items():
        text += f". By {noun}, {listed(ones)} {'each count' if ones[1:] else 'counts'} as {other}"
    if arrows:
        kind = listed(dict.fromkeys(block.called for block in arrows))
        circles = [next(cell for cell in b.clues[0].cells if b.circle >> cell & 1) for b in arrows]
        names = listed(dict.fromkeys(circles))
        text += (
            f". Each {kind} from {names} counts as that cell"
            if arrows[1:]
            else f". The {kind} counts as {names}"
        )
    return text + aside
