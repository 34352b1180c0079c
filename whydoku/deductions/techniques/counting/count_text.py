"""The reason for a count: what follows from its slack, and the premises and clues that this needs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import mul
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.support.hidden_houses import HiddenHouse
from whydoku.deductions.support.words import a, counted, either, is_run, joined, listed
from whydoku.deductions.techniques.clues.slots import Slot, upshot
from whydoku.deductions.techniques.counting.counts import Count, Grounds, Need, Piece
from whydoku.deductions.techniques.counting.reckoning import Reckoning
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, union
from whydoku.grid.lists import in_order
from whydoku.grid.state import State

MOST_WORDS = 140
"""A longer count is too much to check with a pencil. Its final wording may run a little over."""
_MOST_TRIED, _MOST_DIGITS = 200, 24


class _Duty(NamedTuple):
    """What one piece must show: the numbers that each of its slots loses, and the digits that it needs."""

    owed: list[int]
    needs: list[Need]


def _duties(count: Count, conclusions: Facts) -> list[_Duty]:
    owing = {slot: slot.owed(count.state.known, conclusions) for slot in count.kept}

    def paid(slot: Slot, lost: int) -> int:
        numbers = owing.get(slot, 0) & lost
        owing[slot] = owing.get(slot, 0) & ~lost
        return numbers

    owed = [
        [paid(slot, ~kept) for slot, kept in zip(piece.part.slots, count.within(piece), strict=True)]
        for piece in count.pieces
    ]
    needs = [
        [need for need in count.needs(piece) if paid(need.slot, 1 << need.digit)] for piece in count.pieces
    ]
    return list(map(_Duty, owed, needs))


def _must(count: Count, places: Board, digits: list[int]) -> str:
    cells = count.state.view.grid.cells_of(places)
    # A long group has just been listed.
    alike = [
        piece.part.board
        for piece in count.pieces
        if not piece.is_cell and piece.part.slots[0].cell == cells[0]
    ]
    who = (
        f"the {counted(len(cells), 'cell')} from {cells[0]}"
        if cells[4:] and alike == [places]
        else listed(cells)
    )
    which = either(digits) if is_run(digits) else listed(digits) if digits[1:] else a(digits[0])
    return f"{who} must hold {which}"


def _follows(
    count: Count, conclusions: Facts, duties: list[_Duty], kept: Iterable[list[int]]
) -> tuple[str, Facts]:
    """The last sentences, and what they need of the cells that they speak of."""
    lost: dict[Slot, int] = {}
    needed: dict[Board, dict[int, None]] = {}
    for piece, (owed, needs), its_kept in zip(count.pieces, duties, kept, strict=True):
        for slot, numbers, left in zip(piece.part.slots, owed, its_kept, strict=True):
            if numbers:
                lost[slot] = lost.get(slot, 0) | slot.full & ~left
        for digit, places, slot in needs:
            lost[slot] = lost.get(slot, 0) | 1 << digit
            needed.setdefault(places, {})[digit] = None
    musts = joined(_must(count, places, list(digits)) for places, digits in needed.items())
    follows, own = upshot(count.state, conclusions, sorted(lost.items(), key=lambda each: each[0].cell))
    return f"Within that, {musts}. " * bool(musts) + f"So {follows}.", own


def drawn(clues: Iterable[Clue]) -> Iterator[Clue]:
    """Some clues, with each hidden house traded for the houses that it comes from."""
    for clue in clues:
        yield from clue.outer + clue.inner if isinstance(clue, HiddenHouse) else [clue]


def concluded(count: Count, conclusions: Facts) -> Reason:
    """The reason for some of a count's conclusions, with only the last sentences as its text."""
    duties = _duties(count, conclusions)
    grounds: list[Grounds] = [
        count.grounds(piece, *duty) for piece, duty in zip(count.pieces, duties, strict=True)
    ]
    text, own = _follows(count, conclusions, duties, (each.kept for each in grounds))
    clues = [whole.clue for whole, _ in count.wholes]
    clues += [piece.part.clue for piece in count.pieces if piece.part.clue]
    clues += [group.clue for each in grounds for group in each.groups]
    return Reason(
        text, own | union(each.premises for each in grounds), [*drawn(clues)], tallies=[count.tally()]
    )


def _fillings(count: Count, piece: Piece) -> str:
    """The few ways in which a clue can keep within the slack, as its open cells' numbers."""
    part, within = piece.part, count.within(piece)
    open_ = [at for at, slot in enumerate(part.slots) if slot.left(count.state.known).bit_count() > 1]
    if not part.clue or len(open_) < 3 or len(part.slots) != len(piece.scale.paths):
        return ""
    ways: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for edges, numbers in zip(piece.scale.paths, within, strict=True):
        ways = [
            (end, (*way, n))
            for at, way in ways
            for start, end, n in edges
            if start == at and numbers >> n & 1
        ]
        if len(ways) > _MOST_TRIED:
            return ""
    most = piece.scale.least + count.slack
    kept = [way for _, way in ways if sum(map(mul, piece.times, map(count.measure.of, way))) <= most]
    if len(kept) * len(open_) > _MOST_DIGITS:
        return ""
    fillings = either(in_order(way[at] for at in open_) for way in kept)
    return f"Then {listed(part.slots[at].cell for at in open_)} can only be {fillings}."


def _text(reckoning: Reckoning, ending: str, *, in_full: bool = False) -> str:
    opening = reckoning.opening(in_full=in_full)
    return " ".join(filter(None, (reckoning.preface(), opening, reckoning.limits(), ending)))


def explain(state: State, conclusions: Facts, count: Count) -> Reason:
    """The reason for anything that a count concludes."""
    reason, reckoning = concluded(count, conclusions), Reckoning(count)
    duties = list(zip(count.pieces, _duties(count, conclusions), strict=True))
    lost = [(piece, at, owed) for piece, duty in duties for at, owed in enumerate(duty.owed) if owed]
    aids = [reckoning.costs(lost), *(_fillings(count, piece) for piece, duty in duties if any(duty.owed))]
    aided = " ".join(filter(None, [*aids, reason.text]))
    fuller = (_text(reckoning, aided, in_full=in_full) for in_full in (True, False))
    text = next((each for each in fuller if len(each.split()) <= MOST_WORDS + 10), "")
    text = text or _text(reckoning, reason.text)
    highlights = reckoning.highlights()
    cells = sorted(cell for each in highlights for cell in each.cells)
    return reason._replace(text=text, cells=cells, highlights=highlights)


def told(count: Count, conclusions: Facts) -> str:
    """Its text, or nearly, without the work of finding its fewest premises."""
    ending, _ = _follows(count, conclusions, _duties(count, conclusions), map(count.within, count.pieces))
    return _text(Reckoning(count), ending)


def tellable(count: Count) -> Facts:
    """Its conclusions; or, if those take too many words, the ones in its own cells; or none."""
    known, own = count.state.known, 0
    for piece in count.pieces:
        for slot, numbers in zip(piece.part.slots, count.within(piece), strict=True):
            own |= slot.narrowed(known, numbers) if slot in count.kept else 0
    for conclusions in (count.conclusions, own & count.conclusions):
        if conclusions and len(told(count, conclusions).split()) <= MOST_WORDS:
            return conclusions
    return 0
