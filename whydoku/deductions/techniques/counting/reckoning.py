"""A count in words: what is added up, what is left, how light that can be, and how much is to spare."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations, groupby
from math import gcd

from whydoku.deductions.engine.step import Highlight
from whydoku.deductions.support.hidden_houses import HiddenHouse
from whydoku.deductions.support.houses import house_shape, nouns
from whydoku.deductions.support.words import a, aside, capital, joined, listed, no_repeat
from whydoku.deductions.techniques.clues.slots import Slot
from whydoku.deductions.techniques.counting.counts import Count, Piece
from whydoku.deductions.techniques.counting.parts import Whole
from whydoku.grid.forms import Sum
from whydoku.grid.geometry import Cell, bits, mask_of, union

_MOST_WRITTEN = 9
"""An equation with more cells than this is left to the picture."""

Taken = Iterable[tuple[Slot, int]]


def _times(n: int) -> str:
    return "twice" if abs(n) == 2 else f"{abs(n)} times"


def _again(n: int) -> str:
    return f" (counted {_times(n)})" * (abs(n) > 1)


def _name(slot: Slot) -> str:
    return str(slot.cell) if slot.plain else f"{slot.cell}'s value"


def _limit(times: int) -> str:
    return "at least" if times > 0 else "at most"


def multiples(wholes: Sequence[tuple[Whole, int]]) -> str:
    """Wholes, each so many times: "rows 1 and 2, and box 5 twice"."""
    sizes = sorted({abs(n) for _, n in wholes})
    return joined(
        nouns(whole.clue for whole, n in wholes if abs(n) == size) + f" {_times(size)}" * (size > 1)
        for size in sizes
    )


def _arithmetic(numbers: Sequence[int]) -> str:
    """Some numbers added up: "12+7-3 = 16"."""
    shown = sorted((n for n in numbers if n), key=lambda n: n < 0)
    return f"{''.join(f'{n:+}' for n in shown).lstrip('+')} = {sum(shown)}" if shown[1:] else str(sum(shown))


def _side(taken: Taken, number: int = 0) -> str:
    """Slots, each so many times, and a number: "r1c1 + 2 x (r1c2 + r1c3) + 5"."""
    alike: dict[int, list[str]] = {}
    for slot, n in sorted(taken, key=lambda each: abs(each[1])):
        alike.setdefault(abs(n), []).append(_name(slot))
    said = [(n, " + ".join(names), len(names) > 1) for n, names in alike.items()]
    terms = [text if n == 1 else f"{n} x ({text})" if many else f"{n} x {text}" for n, text, many in said]
    return " + ".join(terms + [str(number)] * (number > 0 or not terms))


def _sides(taken: Taken, total: int, joint: str) -> str:
    """That some slots, so taken, come to a total: with no minus sign on either side."""
    given = list(taken)
    left, right = ([(slot, n) for slot, n in given if sign * n > 0] for sign in (1, -1))
    return f"{_side(left, -total)} {joint} {_side(right, total)}"


def _sort(piece: Piece) -> tuple[bool, int]:
    """Whether a cell is settled, and how many times it is taken."""
    return piece.scale.least == piece.most, piece.times[0]


def _alike(cells: Sequence[Piece]) -> list[list[Piece]]:
    """Cells in the groups that are added up together."""
    return [
        [*some] for _, some in groupby(sorted(cells, key=lambda c: (_sort(c)[0], abs(c.times[0]))), _sort)
    ]


class Reckoning:
    """A count, turned so that its houses are added rather than subtracted."""

    def __init__(self, count: Count, sign: int = 0) -> None:
        self.count, self.counted = count, bool(count.measure.counted)
        lean = sum(n for whole, n in count.wholes if whole.is_house) or count.total
        self.sign = sign = sign or (-1 if lean < 0 else 1)
        self.total = sign * count.total
        wholes = [(whole, sign * n) for whole, n in count.wholes]
        self.balances = [(whole, n) for whole, n in wholes if min(whole.times) < 0]
        self.added = [(whole, n) for whole, n in wholes if n > 0 < min(whole.times)]
        self.taken = [(whole, n) for whole, n in wholes if n < 0 < min(whole.times)]
        self.left = {slot: sign * n for slot, n in count.left.items()}
        self.two_sided = any(n < 0 for n in self.left.values())

    # What is added up

    def preface(self) -> str:
        """Where any hidden houses come from."""
        clues = [whole.clue for whole, _ in self.count.wholes]
        clues += [piece.part.hidden.clue for piece in self.count.pieces if piece.part.hidden]
        return " ".join(clue.origin for clue in dict.fromkeys(clues) if isinstance(clue, HiddenHouse))

    def opening(self, *, in_full: bool = False) -> str:
        """What is added and subtracted, and what that leaves. `in_full` spells out the trades."""
        return self._holdings() if self.counted else self._equation(self._trades() if in_full else "")

    def _holdings(self) -> str:
        lead = f"Count the {self.count.measure.plural}"
        if not self.added:
            return f"{lead}."
        first, second = (sum(abs(n) * whole.total for whole, n in side) for side in (self.added, self.taken))
        text = f"{lead}: {first} in {multiples(self.added)}"
        if not self.taken:
            return f"{text}."
        more = f"{self.total} more than" if self.total else "as many as"
        return (
            f"{text} (base), against {second} in {multiples(self.taken)} (cover). Shared cells cancel, "
            f"so the base cells left hold {more} the cover cells left."
        )

    def _equation(self, trades: str) -> str:
        if not self.count.wholes:
            return ""
        # A picture cannot show that a cell counts both by its digit and by its value.
        written = len(self.left) <= _MOST_WRITTEN or len({slot.cell for slot in self.left}) < len(self.left)
        if written:
            left = _sides(self.left.items(), self.total, "=")
        elif self.two_sided:
            gap = (
                f"{abs(self.total)} {'more' if self.total > 0 else 'less'} than"
                if self.total
                else "as much as"
            )
            left = f"the base cells make {gap} the cover cells"
        else:
            left = f"the base cells make {self.total}"
        if not written:
            for times in sorted({abs(n) for n in self.left.values()} - {1}):
                cells = listed(_name(slot) for slot, n in self.left.items() if abs(n) == times)
                left += f", counting {cells} {_times(times)}"
        if len(self.count.wholes) == len(self.balances) == 1:
            return f"By {self.balances[0][0].clue.noun}, {left}."
        if len(self.count.wholes) == 1:
            return f"{capital(multiples(self.added or self.taken))} makes {abs(self.total)}."
        return f"{self.moves()}{trades}. Then {left}."

    def moves(self) -> str:
        """How the houses and sums are put together, without a full stop."""
        added, taken = self.added, self.taken
        # A clue may state several sums, and then how often each is used shows only in the result.
        forms = [form.clue for form in self.count.state.view.forms_of(Sum)]
        trades = multiples([(whole, 1 if forms.count(whole.clue) > 1 else n) for whole, n in self.balances])
        if not added and not taken:
            return f"Add up the equal sums of {trades}"
        houses = [[each for each in side if each[0].is_house] for side in (added, taken)]
        if all(houses) and not sum(n for side in houses for _, n in side):
            sums = [[each for each in side if not each[0].is_house] for side in (added, taken)]
            text = f"Compare {multiples(houses[0])} with {multiples(houses[1])}: they hold the same digits. "
            text += "Cancel the shared cells"
            for some, side in zip(sums, ("second", "first"), strict=True):
                text += f", take {self._totalled(some)} out of the {side}" if some else ""
        elif added and taken:
            text = f"From {self._totalled(added)} take {self._totalled(taken)}"
        else:
            text = f"{'Add up' if (added or taken)[1:] else 'Take'} {self._totalled(added or taken)}"
        return text + f", and trade equal sums along {trades}" * bool(trades)

    def _trades(self) -> str:
        """Which cells are traded for which, where a clue has several equal sums to choose from."""
        forms = [form.clue for form in self.count.state.view.forms_of(Sum)]
        if (
            self.counted
            or len(self.count.wholes) < 2
            or all(forms.count(w.clue) < 2 for w, _ in self.balances)
        ):
            return ""
        said, joint = [], "for" if self.added or self.taken else "="
        for whole, n in self.balances:
            terms = [(slot, n * times) for slot, times in zip(whole.slots, whole.times, strict=True)]
            given, got = (
                _side((slot, times // abs(n)) for slot, times in terms if sign * times > 0).replace(
                    " + ", "+"
                )
                for sign in (-1, 1)
            )
            said.append(f"{given} {joint} {got}{_again(n)}" if not whole.total else "")
        return f": {'; '.join(said)}" if all(said) else ""

    def _totalled(self, wholes: Sequence[tuple[Whole, int]]) -> str:
        houses = sum(abs(n) * whole.total for whole, n in wholes if whole.is_house)
        sums = [abs(n) * whole.total for whole, n in wholes if not whole.is_house]
        plain = len(wholes) == 1 and sums and wholes[0][0].clue.names_total and abs(wholes[0][1]) == 1
        return multiples(wholes) + f" ({_arithmetic([houses, *sums])})" * (not plain)

    # How light it can be

    def limits(self) -> str:
        """Each piece's least or most, and the slack that they leave."""
        count, said, amounts = self.count, list[str](), [self.count.total]
        if extra := [slot for slot in count.on_both_sides if slot not in self.left and count.wholes]:
            said.append(f"Add {listed(map(_name, extra))} to both sides.")
        for lightest in (self.sign > 0, self.sign < 0):
            side = [piece for piece in count.pieces if (max(piece.times) > 0) == lightest]
            parts, cells = ([piece for piece in side if piece.is_cell == alone] for alone in (False, True))
            phrases = [
                *map(self._part, parts),
                *(self._cells_counted if self.counted else self._cells)(cells),
            ]
            amounts += [-piece.scale.least for piece in parts] + [
                -sum(piece.scale.least for piece in some)
                for some in ([cells] if self.counted else _alike(cells))
            ]
            said += [f"{capital('; '.join(phrases))}."] * bool(phrases)
        spare = "That leaves" if count.wholes else "The same cells are in both, which leaves"
        slack = _arithmetic(amounts) if any(amounts) else "none"
        tight = ": each is at its limit" * (any(amounts) and not count.slack)
        return f"{' '.join(said)} {spare} {slack} to spare{tight}."

    def _part(self, piece: Piece) -> str:
        part, size = piece.part, gcd(*piece.times)
        taken, least = [(slot, n // size) for slot, n in piece.taken], piece.scale.least // size
        by = f"by {part.clue.noun}, " if part.clue else ""
        if len(taken) == 2 and taken[0][0].cell == taken[1][0].cell and not least and not self.counted:
            (slot, n), (other, m) = sorted(taken, key=lambda each: each[0].plain)
            if n == -m and other.plain:
                return f"{slot.cell} is worth {_limit(n)} its digit{_again(size)}"
        if min(piece.times) < 0 < max(piece.times):
            if self.counted:
                more, fewer = (listed(_name(slot) for slot, n in taken if sign * n > 0) for sign in (1, -1))
                gap = f"{abs(least)} {'more' if least > 0 else 'fewer'} than" if least else "as many as"
                return f"{by}{more} must hold {_limit(2 * least + 1)} {gap} {fewer}{_again(size)}"
            return f"{by}{_sides(taken, least, 'is at least')}{_again(size)}"
        even = len({n for _, n in taken}) == 1
        cells = listed(_name(slot) for slot, _ in taken) if even else _side(taken)
        numbers = [
            abs(n) // size * read for n, read in zip(piece.times, piece.scale.lightest, strict=True) if n
        ]
        if not part.clue and max(numbers) - min(numbers) < len(numbers):
            numbers.sort(reverse=least < 0)
        amount = abs(least) if self.counted else f"{'+'.join(map(str, numbers))} = {abs(least)}"
        verb, bound = "hold" if self.counted else "make", f"{_limit(taken[0][1])} {amount}{_again(size)}"
        if self.counted and not least and taken[0][1] > 0:
            return f"{cells}{f', on {part.clue.noun},' if part.clue else ''} need not hold any{_again(size)}"
        if not part.clue:
            whole = (
                even and len(self.left) <= _MOST_WRITTEN and self.left.keys() == {slot for slot, _ in taken}
            )
            cells = "those" if whole and len(self.count.wholes) > 1 and not self.counted else cells
            return f"{cells} differ{aside(self._apart(taken))}, so {verb} {bound}"
        if even and mask_of(part.clue.cells) == mask_of(slot.cell for slot, _ in taken):
            return f"{part.clue.noun} {verb}s {bound}"
        return f"{cells} {verb} {bound}, by {part.clue.short_noun if part.clue.cells else part.clue.noun}"

    def _apart(self, taken: Sequence[tuple[Slot, int]]) -> str:
        """Why some cells differ, where that is not by rows, columns and boxes."""
        groups = (self.count.state.view.shared(a.cell, b.cell) for (a, _), (b, _) in combinations(taken, 2))
        return no_repeat(group.clue for group in groups if group and not house_shape(group.clue))

    def costs(self, lost: Iterable[tuple[Piece, int, int]]) -> str:
        """What the cheapest of some numbers would take of the slack, where that is not plain to see.

        Each entry is a piece, the index of one of its slots, and the numbers that this loses.
        """
        alike: dict[tuple[str, str], list[Cell]] = {}
        for piece, index, numbers in lost if self.count.slack else ():
            slot, given = piece.part.slots[index], piece.scale.given[index]
            if priced := [n for n in bits(numbers) if n in given]:
                number = min(priced, key=given.__getitem__)
                cost = given[number] - piece.scale.least
                if not self._is_plain(piece, index, number, cost):
                    what = a(number) if slot.plain else f"a value of {number}"
                    taking = f"{cost}{self._at_best(piece, slot, number)}"
                    alike.setdefault((what, taking), []).append(slot.cell)
        said = [f"{what} in {listed(cells, 'or')} would cost {cost}" for (what, cost), cells in alike.items()]
        return f"{capital(joined(said[:3]))}." if said else ""

    def _is_plain(self, piece: Piece, index: int, number: int, cost: int) -> bool:
        """Whether a number's cost is just how far it is from one that the text has given."""
        if self.counted:
            # In a clue, a digit that is not counted may cost through what it makes of the other cells.
            free = not piece.part.form and not piece.times[index] * self.count.measure.of(number)
            return piece.is_cell or cost <= 1 or free
        near = piece.scale.lightest if not piece.part.form else [piece.scale.lightest[index]]
        limits = (near[index * (not piece.part.form)], max(near, key=lambda n: n * piece.times[index]))
        single = piece.part.slots[index].plain and abs(piece.times[index]) == 1
        return single and any(piece.times[index] * (number - limit) > self.count.slack for limit in limits)

    def _at_best(self, piece: Piece, slot: Slot, number: int) -> str:
        """The lightest filling of a piece that has a number in one slot, in brackets."""
        known = self.count.state.known
        known |= slot.without(known, slot.full ^ 1 << number) if slot.plain else 0
        scale = piece.part.scale(known, self.count.measure, piece.times)
        if piece.is_cell or not slot.plain or not scale:
            return ""
        taken = [(n, read) for n, read in zip(piece.times, scale.lightest, strict=True) if n]
        if self.counted or len({n for n, _ in taken}) > 1:
            cells = listed(each.cell for each, _ in piece.taken)
            return f" ({cells} at best {'-'.join(str(read) for _, read in taken)})"
        return f" (at best {'+'.join(map(str, sorted(read for _, read in taken)))})"

    def _cells(self, pieces: Sequence[Piece]) -> list[str]:
        said = []
        for some in _alike(pieces):
            known, times = _sort(some[0])
            numbers = [piece.scale.lightest[0] for piece in some]
            names, limit = (
                listed(_name(piece.part.slots[0]) for piece in some),
                f"{_limit(times)} " * (not known),
            )
            amount = f"make {limit}{'+'.join(map(str, numbers))} = " if some[1:] else f"is {limit}"
            said.append(f"{names} {amount}{sum(numbers)}{_again(times)}")
        return said

    def _cells_counted(self, pieces: Sequence[Piece]) -> list[str]:
        said, some = [], [piece for piece in pieces if piece.scale.least]
        for times in dict.fromkeys(piece.times[0] for piece in some):
            names = [_name(piece.part.slots[0]) for piece in some if piece.times[0] == times]
            verb = "can hold" if times < 0 else "hold" if names[1:] else "holds"
            said.append(f"{listed(names)} {verb} one{' each' * bool(names[1:])}{_again(times)}")
        rest = [(piece.part.slots[0], piece.times[0]) for piece in pieces if not piece.scale.least]
        if names := [_name(slot) for slot, times in rest if times < 0]:
            role = "base" if self.sign < 0 else "cover" if self.taken else "outside"
            others = "other " * any(piece.scale.least < 0 for piece in self.count.pieces)
            who = listed(names) if len(names) < 4 or not self.count.wholes else f"the {others}{role} cells"
            said.append(f"{who} {'have' if names[1:] else 'has'} no room for one")
        dear = [(slot, n) for slot, n in rest if n > self.count.slack > 0 and slot in self.count.kept]
        for times in dict.fromkeys(n for _, n in dear):
            cells = listed((_name(slot) for slot, n in dear if n == times), "or")
            said.append(f"one in {cells} would count {_times(times)}")
        return said

    def highlights(self) -> list[Highlight]:
        """What is left on each side or, if that is all on one, it and the clues that take their share."""
        count = self.count
        sides = (
            self.left.items() if count.wholes else [each for piece in count.pieces for each in piece.taken]
        )
        base, cover = (mask_of(slot.cell for slot, n in sides if sign * n > 0) for sign in (1, -1))
        if not cover or not count.wholes:
            cover = (
                union(whole.board for whole, _ in (*self.taken, *self.balances) if not whole.is_house) & ~base
            )
            cover |= (
                mask_of(slot.cell for piece in count.pieces if piece.part.form for slot, _ in piece.taken)
                if self.counted
                else 0
            )
        cells_of = count.state.view.grid.cells_of
        return [
            Highlight(role, cells_of(board))
            for role, board in (("base", base & ~cover), ("cover", cover))
            if board
        ]
