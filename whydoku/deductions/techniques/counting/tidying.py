"""Recasting a proposed count as a solver would have made it.

A linear program knows only limits, so it says "these three and that cell make at least 10" where a solver
says "these three need a 1", and it bounds a clue pair by pair where a solver bounds it whole.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from whydoku.deductions.techniques.clues.slots import Slot
from whydoku.deductions.techniques.counting.counts import Count, Piece
from whydoku.deductions.techniques.counting.parts import Part, Times, part_of, seen_by_all
from whydoku.grid.geometry import mask_of

_MOST_JOINED = 7


def _sum(pieces: Sequence[Piece]) -> dict[Slot, int]:
    times = Counter[Slot]()
    for piece in pieces:
        times.update(dict(piece.taken))
    return {slot: n for slot, n in times.items() if n}


def _by_clue(count: Count) -> Count:
    """With the pieces inside each clue weighed as one, where that takes its cells equally often."""
    for part in dict.fromkeys(piece.part for piece in count.pieces if piece.part.form):
        own = [piece for piece in count.pieces if piece.part is part]
        cells = [piece for piece in count.pieces if piece.is_cell and piece.part.slots[0] in _sum(own)]
        for merged in ([*own, *cells], own):
            times = _sum(merged)
            if merged[1:] and len(times) > 1 and len(set(map(abs, times.values()))) == 1:
                parts = [each for each in count.parts if each[0] is not part]
                parts.append((part, tuple(times.get(slot, 0) for slot in part.slots)))
                count = Count(count.state, count.measure, count.wholes, parts)
                break
    return count


def _regrouped(count: Count, *, shrinking: bool) -> Count:
    """With single cells joined to groups that they see and, if `shrinking`, none that is only taken away
    again."""
    view, parts = count.state.view, list[tuple[Part, Times]]()
    cells = _sum([piece for piece in count.pieces if piece.is_cell])
    is_open = {
        piece.part.slots[0] for piece in count.pieces if piece.is_cell and piece.most > piece.scale.least
    }
    for part, times in count.parts:
        if part.form or len(set(times)) > 1:
            parts.append((part, times))
            continue
        n, slots = times[0], list(part.slots)
        for slot in part.slots if shrinking else ():
            if cells.get(slot, 0) * n < 0:
                slots.remove(slot)
                cells[slot] += n
        for slot in [] if count.measure.counted else list(cells):
            board = mask_of(each.cell for each in slots)
            seeing = part.hidden.board if part.hidden else seen_by_all(view, board)
            joins = slot.plain and slot in is_open and (seeing & ~board) >> slot.cell & 1
            if joins and cells[slot] == n and len(slots) < _MOST_JOINED:
                slots.append(slot)
                cells[slot] = 0
        if slots[1:]:
            parts.append((part_of(view, slots, part.hidden), (n,) * len(slots)))
    loose = [slot for slot, n in cells.items() if n and slot.plain and slot in is_open]
    for slots in () if count.measure.counted else _cliques(loose, cells):
        part, times = part_of(view, slots), (cells[slots[0]],) * len(slots)
        scale = part.scale(count.state.known, count.measure, times)
        if scale and len({min(each, key=lambda n: times[0] * n) for each in scale.given}) < len(slots):
            parts.append((part, times))
    return Count(count.state, count.measure, count.wholes, parts)


def _cliques(slots: Sequence[Slot], times: Mapping[Slot, int]) -> Iterator[list[Slot]]:
    """Sets of these slots that see each other and are taken alike, the largest first."""

    def grown(first: Slot) -> list[Slot]:
        found = [first]
        for slot in slots:
            seeing = seen_by_all(slot.view, mask_of(each.cell for each in found))
            if slot is not first and times[slot] == times[first] and seeing >> slot.cell & 1:
                found.append(slot)
        return found[:_MOST_JOINED]

    while len(largest := max(map(grown, slots), key=len, default=[])) > 1:
        yield largest
        slots = [slot for slot in slots if slot not in largest]


def tidied(count: Count) -> Count | None:
    """The least burdensome form of a count that concludes anything."""
    if not count.sound:
        return None
    whole = _by_clue(count)
    forms = [_regrouped(whole, shrinking=True)] + [_regrouped(whole, shrinking=False)] * bool(
        whole.on_both_sides
    )
    return min(
        (each for each in (*forms, count) if each.conclusions), key=lambda each: each.burden, default=None
    )
