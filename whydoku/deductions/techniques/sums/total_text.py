"""Why a total rules something out, in the simplest terms that prove it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby, islice
from math import gcd

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.engine.visits import gathers
from whydoku.deductions.support.arithmetic import fitting, plausible_sets, sets_of, ways
from whydoku.deductions.support.words import a, capital, either, listed
from whydoku.deductions.techniques.clues.slots import outcome
from whydoku.deductions.techniques.clues.sweeps import Chain, partners_of, tell
from whydoku.deductions.techniques.sums.bounds import Bounds
from whydoku.deductions.techniques.sums.equations import MOST_RECITED, Equation, added
from whydoku.deductions.techniques.sums.totals import Total, peers
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits, mask_of, union
from whydoku.grid.state import State

MOST_LISTED = 6

Style = Callable[[Equation, Facts, list[int]], Reason | None]
"""Argues from an equation for some conclusions, given the numbers that each open cell must lose."""


@gathers
def explain(state: State, conclusions: Facts, total: Total) -> Reason:
    """The reason for anything that making a total shows of its own cells."""
    known, broken = state.known, conclusions == CONTRADICTION
    owed = {slot: 0 if broken else slot.owed(known, conclusions) for slot in total.slots}
    equation = Equation(state, total, [slot for slot, numbers in owed.items() if numbers])
    if broken and (repeat := _repeat(equation)):
        return repeat
    losses = [owed[slot] for slot in equation.slots]
    found = next(filter(None, (style(equation, conclusions, losses) for style in _STYLES)), None)
    if found is None:  # visits told as one, of which the last had few enough open cells to track every repeat
        equation.coarse = False
        found = _by_marks(equation, conclusions, losses)
        assert found
    return equation.finished(found)


def _repeat(equation: Equation) -> Reason | None:
    view, settled = equation.state.view, equation.settled
    for index, (slot, _, number) in enumerate(settled):
        for other, _, same in settled[:index]:
            group = view.shared(slot.cell, other.cell)
            if group and number == same and slot.unrepeatable >> number & 1:
                premises = sum(s.without(equation.known, s.full ^ 1 << number) for s in (slot, other))
                text = f"{other.cell} and {slot.cell} are both {number}, which breaks {group.clue.noun}."
                return Reason(text, premises, [group.clue])
    return None


def _all_settled(equation: Equation, conclusions: Facts, owed: list[int]) -> Reason | None:
    if equation.slots:
        return None
    gap = equation.target
    return Reason(f"{equation.lead()[0]}, which is {abs(gap)} too {'few' if gap > 0 else 'many'}.")


def _last_cell(equation: Equation, conclusions: Facts, owed: list[int]) -> Reason | None:
    if len(equation.slots) != 1:
        return None
    (slot,) = equation.slots
    number, over = divmod(equation.target, equation.weights[0])
    fits = 0 if over or number < 0 else slot.full & 1 << number
    if (equation.left[0] if conclusions == CONTRADICTION else owed[0]) & fits:
        return None
    clue = equation.total.clue
    lead = f"{capital(clue.noun)} has one cell" if clue and not equation.settled else equation.lead()[0]
    if conclusions == CONTRADICTION:
        if equation.weights[0] > 1:
            return Reason(f"{lead}, so {equation.stated()}, which cannot be.", equation.cite([~fits]))
        if number < 0:
            return Reason(f"{lead}, which is {-number} too many even without {slot.cell}.")
        worth = "worth " * (not slot.plain)
        end = "is ruled out" if fits else "no cell can be"
        return Reason(f"{lead}, so {slot.cell} must be {worth}{number}, which {end}.", equation.cite([~fits]))
    follows, own = equation.upshot(conclusions, [fits])
    if equation.weights[0] > 1:
        return Reason(f"{lead}, so {equation.stated()} and {follows}.", own)
    view = slot.view
    just_layers = not conclusions & (view.digit_mask | ~view.plain_mask)
    if just_layers and (slot.may_die or slot.at_face(equation.known | conclusions)):  # it names no number
        what = outcome(equation.state, slot, conclusions, slot.full & ~fits)
        return Reason(f"{lead}, so {slot.cell} is worth {number}: it {what}.", own)
    return Reason(f"{lead}, so {follows}.", own)


def all_differ(equation: Equation) -> bool:
    """Whether the open cells are a plain sum of digits that see each other."""
    seen, board = peers(equation.state.view), mask_of(equation.cells)
    return (
        equation.plain_sum and equation.slots[0].plain and not any(board & ~seen[c] for c in equation.cells)
    )


def with_sets(equation: Equation, sets: Sequence[int], kept: Sequence[int]) -> str:
    """Which sets of digits these marks leave, as a sentence without its full stop."""
    if not kept and not equation.marks(sets):
        return "Different digits cannot make that"
    return equation.leaves(sets, either(map(added, kept)) or "no way to make it")


def fitted_sets(equation: Equation, sets: Sequence[int]) -> list[int]:
    """The sets of digits that make the total and can be fitted to cells with these numbers."""
    terms, target = equation.terms, equation.target
    packed, spread = terms.pack(sets), terms.pack([1] * len(sets))
    return [some for some in plausible_sets(sets, target) if fitting(terms, packed & some * spread, target)]


def _by_sets(most: int, *, fitted: bool = False) -> Style:
    def style(equation: Equation, conclusions: Facts, owed: list[int]) -> Reason | None:
        if not all_differ(equation):
            return None
        barred = -1 if conclusions == CONTRADICTION else union(owed)

        def sets_left(sets: list[int]) -> list[int]:
            return fitted_sets(equation, sets) if fitted else plausible_sets(sets, equation.target)

        def holds(sets: list[int]) -> bool:
            kept = sets_left(sets)
            return len(kept) <= most and not any(some & barred for some in kept)

        if not holds(equation.left):
            return None
        sets, groups = equation.relaxed(holds), equation.apart()
        actual = sets_left(equation.left)
        if equation.marks(sets) and sets_left(sets) != actual:
            # Listing a set that the reader has already struck out would look like a mistake.
            if len(sets) == 2:
                return None
            sets = equation.relaxed(lambda trial: sets_left(trial) == actual)
        kept = sets_left(sets)
        text = f"{equation.opening(groups)} {with_sets(equation, sets, kept)}"
        if conclusions == CONTRADICTION:
            return Reason(f"{text}.", equation.cite(sets), groups)
        follows, own = equation.upshot(conclusions, [union(kept)] * len(sets))
        return Reason(f"{text}. So {follows}.", equation.cite(sets) | own, groups)

    return style


def _only_way(equation: Equation, conclusions: Facts, owed: list[int]) -> Reason | None:
    """For a pair that the marks settle at once."""
    if len(owed) != 2 or not all(owed) or not equation.plain_sum or not equation.slots[0].plain:
        return None
    kept = equation.fitting(equation.left)
    if sum(map(int.bit_count, kept)) != 2 or any(map(int.__and__, kept, owed)):
        return None
    sets, groups = equation.relaxed(lambda trial: equation.fitting(trial) == kept), equation.apart()
    way = listed(
        f"{some.bit_length() - 1} in {cell}" for some, cell in zip(kept, equation.cells, strict=True)
    )
    marks = equation.marks(sets)
    text = f"{equation.opening(groups)} {f'{capital(marks)}, so the' if marks else 'The'} only way is {way}."
    return Reason(text, equation.cite(sets), groups)


def _by_bounds(equation: Equation, conclusions: Facts, owed: list[int]) -> Reason | None:
    if len(equation.slots) < 2 or not all(equation.left):
        return None
    return Bounds(equation, 1).reason(conclusions, owed) or Bounds(equation, -1).reason(conclusions, owed)


def _by_partner(equation: Equation, conclusions: Facts, owed: list[int]) -> Reason | None:
    if len(equation.slots) != 2:
        return None
    (x, y), target = equation.weights, equation.target
    chain = Chain(equation.slots, partners_of(equation.every, lambda m, n: x * m + y * n == target))
    found = chain.conclusions(equation.known)
    if (found == CONTRADICTION) != (conclusions == CONTRADICTION) or not chain.gives(equation.known, owed):
        return None
    sweeps = chain.sweeps(equation.known, conclusions)
    told = tell(equation.state, conclusions, [sweep._replace(groups=[]) for sweep in sweeps])
    groups = [group for sweep in sweeps for group in sweep.groups]
    if groups and not x + y and not target and conclusions != CONTRADICTION and equation.slots[0].may_die:
        follows, own = equation.upshot(conclusions, [1, 1])
        text = f"They share {groups[0].noun}, so they can be equal only at 0: {follows}."
        return Reason(f"{equation.opening()} {text}", own, groups)
    if all(owed) and not equation.slots[0].plain:
        return None  # each cell's upshot rests on the other's marks and its own, so the ways tell it better
    twice = target // (x + y) if groups and x + y else None
    opening = (
        equation.opening(groups) if twice is None else equation.opening(more=f"they cannot both be {twice}")
    )
    return Reason(f"{opening} {capital(told.text)}", told.premises, groups)


def _by_marks(equation: Equation, conclusions: Facts, owed: list[int]) -> Reason | None:
    """The last resort: the marks that matter, then the ways left or what a candidate would need."""
    barred = [-1] * len(owed) if conclusions == CONTRADICTION else owed
    equation.terms = equation.shape()

    def holds(sets: list[int]) -> bool:
        return not any(map(int.__and__, equation.fitting(sets), barred))

    if not holds(equation.left):
        return None
    equation.allow_repeats()
    if groups := [] if holds(equation.left) and not all_differ(equation) else equation.apart():
        equation.terms = equation.shape()
    sets = equation.relaxed(holds)
    opening, marks = equation.opening(groups), equation.marks(sets)
    if conclusions == CONTRADICTION:
        text = (
            f"{opening} But {marks}, and no choice of those works." if marks else f"{opening} That cannot be."
        )
        return Reason(text, equation.cite(sets), groups)

    def some_ways(sets: list[int]) -> list[tuple[int, ...]]:
        return list(islice(equation.each(sets), MOST_LISTED + 1))

    found, actual, kept = some_ways(sets), some_ways(equation.left), [~numbers for numbers in owed]
    if found != actual and len(actual) <= MOST_LISTED and sum(map(int.bit_count, owed)) > 1:
        sets, found = equation.relaxed(lambda trial: some_ways(trial) == actual), actual
    short = len(found) * len(owed) <= 4 * MOST_LISTED and len(found) <= MOST_LISTED
    if short and found == actual and (len(found) < 4 or sum(map(int.bit_count, owed)) > 1):
        middle = equation.leaves(sets, either(map(equation.filled, found)))
        middle += ", in that order" if all_differ(equation) else ""
        kept = equation.fitting(sets)
    else:
        middle = _would_need(equation, sets, owed)
    follows, own = equation.upshot(conclusions, kept)
    return Reason(f"{opening} {middle}. So {follows}.", equation.cite(sets) | own, groups)


def _would_need(equation: Equation, sets: list[int], owed: list[int]) -> str:
    """What each struck candidate would ask of the other cells, and what their marks let them make."""
    struck = [(index, number) for index, numbers in enumerate(owed) for number in bits(numbers)]
    marks = equation.marks(sets)
    if (
        len(struck) > 4
        and all_differ(equation)
        and 0 < len(kept := fitted_sets(equation, sets)) <= MOST_LISTED
    ):
        return f"{with_sets(equation, sets, kept)} to fit to those marks"
    if len(struck) == 1 and all_differ(equation) and marks and marks.count(" ") <= MOST_RECITED:
        ((index, number),), rest = struck, equation.target - struck[0][1]
        if 0 < len(free := sets_of(equation.full & ~(1 << number), len(sets) - 1, rest)) < 5:
            tried = f"{capital(a(number))} in {equation.cells[index]}"
            return f"{tried} would leave {rest} for the others, as {either(map(added, free))}, but {marks}"
    lead = "Go by their pencil marks" if marks.count(" ") > MOST_RECITED else capital(marks)
    missing, repeating = dict[object, list[str]](), dict[int, list[int]]()
    for index, numbers in enumerate(owed):
        missed, repeats = _rest_makes(equation, sets, index, numbers) if numbers else ("", ())
        if missed:
            alike = (equation.weights[index], sets[index], numbers, repeats)
            missing.setdefault(alike, [missed]).append(str(equation.cells[index]))
        for number in repeats:
            repeating.setdefault(number, []).append(index)
    cases = [text + f", and likewise {listed(rest)}" * bool(rest) for text, _, *rest in missing.values()]
    return ". ".join(filter(None, [lead, *map(capital, [*cases, _repeats(equation, sets, repeating)])]))


def _repeats(equation: Equation, sets: list[int], repeating: dict[int, list[int]]) -> str:
    """The ways in which some numbers, each in some cells, could make the total: all of them repeat it."""
    said, shown = [], 0
    for number, places in sorted(repeating.items()):
        found: dict[str, None] = {}
        for index in places:
            others = [at for at in range(len(sets)) if at != index]
            terms, rest = equation.shape(others), equation.target - equation.weights[index] * number
            for way in islice(ways(terms, terms.pack([sets[at] for at in others]), rest), 100):
                found[equation.in_any_order([*way[:index], number, *way[index:]])] = None
        shown += len(found)
        tried = a(number) if equation.slots[0].plain else f"a value of {number}"
        said.append((f"{tried} in {listed((equation.cells[at] for at in places), 'or')}", either(found)))
    if shown > MOST_LISTED + 2:
        return f"{', or '.join(tried for tried, _ in said)} would be needed a second time"
    told = "; ".join(
        f"{tried}{' would need' * (not at) or ','} {need}" for at, (tried, need) in enumerate(said)
    )
    # The ways in which the other cells repeat among themselves are not listed.
    lead = "with no repeat among the others, " * (len(sets) > 2)
    return told and f"{lead}{told}: {'a repeat each time' if shown > 1 else 'a repeat'}"


def _rest_makes(equation: Equation, sets: list[int], index: int, struck: int) -> tuple[str, tuple[int, ...]]:
    """What the other cells can make, if that rules out some numbers in one; and those that only a repeat
    would allow."""
    others, weight = [at for at in range(len(sets)) if at != index], equation.weights[index]
    terms = equation.shape(others)
    packed = terms.pack([sets[at] for at in others])
    allowed = [n for n in bits(equation.every) if fitting(terms, packed, equation.target - weight * n)]
    missed = [number for number in bits(struck) if number not in allowed]
    repeats = tuple(number for number in bits(struck) if number in allowed)
    if not missed:
        return "", repeats
    if equation.plain_sum and len(others) == 1:
        cell, other = equation.cells[index], equation.cells[others[0]]
        return f"nothing in {other} makes {equation.target} with {a(*missed)} in {cell}", repeats
    if equation.plain_sum:
        most = sum(sets[at].bit_length() - 1 for at in others)
        totals = [total for total in range(most + 1) if fitting(terms, packed, total)]
        made = f"make {_stretches(totals)}" if totals else "cannot be filled"
        who = f"the cells other than {equation.cells[index]}"
        return f"{who} {made}, so not {equation.target} with {a(*missed)}", repeats
    comes, short = ([abs(weight) * number for number in some] for some in (allowed, missed))
    solved, step = equation.solved_for(index), gcd(*(equation.weights[at] for at in others))
    if abs(weight) == 1 < step and all((equation.target - weight * number) % step for number in missed):
        over = weight * equation.target % step
        return f"{solved}, which is {f'{over} more than ' * bool(over)}a multiple of {step}", repeats
    if comes and (short[-1] < comes[0] or short[0] > comes[-1]):
        limit = f"at least {comes[0]}" if short[0] < comes[0] else f"at most {comes[-1]}"
        return f"{solved}, which comes to {limit}", repeats
    can = f"can be {_stretches(comes)} but not" if comes else "cannot be"
    return f"{solved}, which {can} {either(short)}", repeats


def _stretches(numbers: Sequence[int]) -> str:
    """Rising numbers, with runs shortened: "3, 5 to 9 or 12"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    return listed((part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if run[2:] else run)), "or")


_STYLES: list[Style] = [
    _all_settled,
    _last_cell,
    _only_way,
    _by_sets(4),
    _by_bounds,
    _by_partner,
    _by_sets(MOST_LISTED),
    _by_sets(MOST_LISTED, fitted=True),
    _by_marks,
]
