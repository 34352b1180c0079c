"""Sums and cells in one house, competing for a few digits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, islice
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.arithmetic import ways
from whydoku.deductions.support.words import capital, either, listed, say
from whydoku.deductions.techniques.clues.slots import slot_of
from whydoku.deductions.techniques.sums import technique
from whydoku.deductions.techniques.sums.bounds import Bounds
from whydoku.deductions.techniques.sums.equations import Equation
from whydoku.deductions.techniques.sums.holdings import (
    MOST_HELD,
    Holding,
    digit_totals,
    has_digit_totals,
    including,
    options,
)
from whydoku.deductions.techniques.sums.single import sum_step
from whydoku.deductions.techniques.sums.totals import Standing, Total
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, bits, mask_of, union
from whydoku.grid.state import State
from whydoku.grid.terms import digit
from whydoku.grid.view import Group

_MOST_WAYS = 120
_MOST_RECITED = 7


class Part(NamedTuple):
    """The open cells that a total has in a house, or else one cell."""

    total: Total | None
    board: Board
    sets: dict[int, int]
    """Each set of digits that they can hold, with the total's packed numbers in the ways that give it."""
    needs: dict[int, int]
    """Sets of two or three digits, each with how many of them the part always holds."""


@lru_cache(maxsize=1 << 12)
def _needs(sets: tuple[int, ...]) -> dict[int, int]:
    anywhere, found = union(sets), {}
    for size in (2, 3):
        for few in map(mask_of, combinations(bits(anywhere), size)):
            count = min((some & few).bit_count() for some in sets)
            # Each digit must matter, or a smaller set says the same.
            if count and all(any((s & few & ~(1 << d)).bit_count() < count for s in sets) for d in bits(few)):
                found[few] = count
    return found


def _parts(total: Total, now: Standing) -> list[tuple[Group, Part]]:
    terms = now.terms
    every = list(islice(ways(terms, now.left, total.total), _MOST_WAYS + 1)) if now.open < 6 else []
    unsettled = [index for index, some in enumerate(terms.unpack(now.left)) if some & (some - 1)]
    packed = [terms.pack([1 << number for number in way]) for way in every]
    found = []
    for house in total.houses if 0 < len(every) <= _MOST_WAYS else ():
        inside = [index for index in unsettled if house.board >> total.cells[index] & 1]
        sets: dict[int, int] = {}
        for way, numbers in zip(every, packed, strict=True) if len(inside) > 1 else ():
            some = mask_of(way[index] for index in inside)
            sets[some] = sets.get(some, 0) | numbers
        # With weights, as on a pill's arrow, no bound shows what so many sets have in common.
        if sets and (len(sets) <= MOST_HELD or {*total.weights} <= {1, -1}):
            board = mask_of(total.cells[index] for index in inside)
            found.append((house, Part(total, board, sets, _needs(tuple(sets)))))
    return found


def _by_house(state: State, totals: Sequence[Total]) -> Iterator[tuple[Group, list[Part]]]:
    """Each house that holds part of a total, with those parts and then its cells of few candidates."""
    view = state.view
    found: dict[int, tuple[Group, list[Part]]] = {}
    for total in totals:
        if (now := total.standing(state.known)).open > 1:
            for house, part in total.worked_out(_parts, now):
                found.setdefault(id(house), (house, []))[1].append(part)
    for house, parts in found.values():
        for cell in house.cells:
            numbers = slot_of(view, digit(cell)).left(state.known)
            if 1 < numbers.bit_count() < 4:
                parts.append(Part(None, 1 << cell, {}, {numbers: 1}))
        yield house, parts


def _reach(parts: Sequence[Part]) -> float:
    return sum(part.total.reach + 0.05 * min(len(part.sets), 8) for part in parts if part.total)


def blocked_in(state: State, totals: Sequence[Total], rating: float) -> Iterator[Step]:
    """The steps of `blocked-combination` on these totals."""
    for house, parts in _by_house(state, totals):
        for part in parts:
            if not (total := part.total):
                continue
            now, size = total.standing(state.known), part.board.bit_count()
            for rival in parts:
                for few, count in rival.needs.items() if not rival.board & part.board else ():
                    room, kept = few.bit_count() - count, 0
                    for some, numbers in part.sets.items() if room < size else ():
                        kept |= numbers if (some & few).bit_count() <= room else 0
                    if kept and now.fits & ~kept:
                        found = total.facts(state.known, now.left, kept)
                        hard = rating + _reach([part, rival])
                        yield sum_step(state, found, hard, _blocked, house, part, rival, few)


@technique("blocked-combination", 3.2, when=has_digit_totals)
def blocked_combination(state: State) -> Iterator[Step]:
    """A cage cannot take a set of digits that leaves nothing for a cell, or another cage, in its house."""
    return blocked_in(state, digit_totals(state.view), 3.2)


def _indexes(equation: Equation, part: Part) -> list[int]:
    return [index for index, cell in enumerate(equation.cells) if part.board >> cell & 1]


def _need(state: State, part: Part, few: int) -> Reason:
    """Why a part always holds so many of a few digits."""
    cells, count = state.view.grid.cells_of(part.board), part.needs[few]
    if not part.total:
        slot = slot_of(state.view, digit(cells[0]))
        text = f"{cells[0]} is {either(bits(few))}."
        return Reason(text, slot.without(state.known, slot.full & ~few), cells=cells)
    equation = Equation(state, part.total)
    some = either(bits(few)) if count == 1 else f"{'two of ' * (count < few.bit_count())}{listed(bits(few))}"
    return including(equation, Holding(_indexes(equation, part), [few], count), some)[0]


def _squeezed(equation: Equation, barred: Holding, owed: list[int]) -> tuple[list[int], str] | None:
    """The marks by which a sum that may not hold so many is pushed to a bound, and the clause for that."""
    struck = [at for at, numbers in enumerate(owed) if numbers]
    told = struck[0] if len(struck) == 1 else None
    if len({equation.weights[at] for at in barred.inside}) > 1:
        return None

    def holds(bounds: Bounds, sets: list[int]) -> bool:
        return not any(
            owed[at] & some[at] & ~bounds.lost(some, at) for some in barred.short(sets) for at in struck
        )

    for bounds in (Bounds(equation, 1), Bounds(equation, -1)):
        if holds(bounds, equation.left):
            sets = equation.relaxed(partial(holds, bounds))
            return sets, bounds.limits(barred.short(sets), barred.inside, told)
    return None


def _blocked(state: State, conclusions: Facts, house: Group, part: Part, rival: Part, few: int) -> Reason:
    assert part.total
    need, equation = _need(state, rival, few), Equation(state, part.total)
    inside, room = _indexes(equation, part), few.bit_count() - rival.needs[few]
    owed = equation.owed(conclusions)

    def allows(way: tuple[int, ...]) -> bool:
        return sum(few >> way[index] & 1 for index in inside) <= room

    def holds(sets: list[int]) -> bool:
        allowed = filter(allows, equation.each(sets))
        return not any(lose >> n & 1 for way in allowed for lose, n in zip(owed, way, strict=True))

    sets, groups = equation.relaxed(holds), equation.apart()
    left, limits = options(equation, sets, allows, owed), ""
    if not left or len(left.split()) > _MOST_RECITED:
        # A bound is the sharper argument.
        sets, limits = _squeezed(equation, Holding(inside, [few], room + 1), owed) or (sets, "")
        left *= not limits
    kept = map(mask_of, zip(*filter(allows, equation.each(sets)), strict=True))
    follows, own = equation.upshot(conclusions, kept)
    marks = equation.marks(sets)
    taking = {(2, 1): "both", (3, 2): "all of", (3, 1): "two of"}.get((few.bit_count(), room), "any of")
    who = "they" if len(inside) == len(sets) else listed(equation.cells[index] for index in inside)
    text = f"{equation.opening(groups)} In {house.clue.noun}, {who} cannot take {taking} {listed(bits(few))}"
    text += f", or {listed(state.view.grid.cells_of(rival.board))} would go short"
    text += f". {capital(marks)}" if marks else ""
    text += f"{', which' if marks else '. That'} leaves {left}" * bool(left)
    text += f". Then {limits}" * bool(limits)
    premises = need.premises | equation.cite(sets) | own
    reason = Reason(f"{need.text} {text}. So {follows}.", premises, [*need.clues, house.clue, *groups])
    return equation.finished(reason._replace(cells=need.cells))


def subsets_in(state: State, totals: Sequence[Total], rating: float) -> Iterator[Step]:
    """The steps of `killer-subset` on these totals."""
    view, marks = state.view, state.marks
    for house, parts in _by_house(state, totals):
        pairs = {few for part in parts for few in part.needs}
        for few in sorted(pairs | {a | b for a, b in combinations(pairs, 2) if (a | b).bit_count() == 3}):
            chosen, board, count = [], 0, 0
            for part in parts:
                within = [(needed, own) for own, needed in part.needs.items() if not own & ~few]
                if within and not part.board & board and count < few.bit_count():
                    chosen.append((part, max(within, key=lambda entry: entry[0])[1]))
                    board, count = board | part.board, count + part.needs[chosen[-1][1]]
            if count >= few.bit_count() and len(chosen) > 1 and chosen[0][0].total:
                digits = sum(view.of_digit[number] for number in bits(few))
                if struck := marks & digits & view.in_cells(bits(house.board & ~board)):
                    hard = rating + 0.6 * (few.bit_count() - 2) + _reach([part for part, _ in chosen])
                    yield sum_step(state, struck, hard, _used_up, house, chosen, few)


@technique("killer-subset", 3.4, when=has_digit_totals)
def killer_subset(state: State) -> Iterator[Step]:
    """If cages and cells in a house each need one of a few digits, and there are only enough to go round,
    the rest of the house has none of them."""
    return subsets_in(state, digit_totals(state.view), 3.4)


def _used_up(
    state: State, conclusions: Facts, house: Group, chosen: list[tuple[Part, int]], few: int
) -> Reason:
    needs = [_need(state, part, own) for part, own in chosen]
    digits, follows = listed(bits(few)), say(state.view, conclusions)
    end = f"between them they use up {digits} in {house.clue.noun}, so {follows}."
    return Reason(
        " ".join([*(need.text for need in needs), capital(end)]),
        union(need.premises for need in needs),
        [*(clue for need in needs for clue in need.clues), house.clue],
        [cell for need in needs for cell in need.cells],
    )
