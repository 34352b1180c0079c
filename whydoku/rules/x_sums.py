"""X-sums."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import (
    Form,
    Scan,
)
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import either
from whydoku.grid.reasoned import Point, Reasoned, Standing, in_any
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.counted_line import CountedLine
from whydoku.rules.common.digit_sets import filled_with, sets_making
from whydoku.rules.common.wordings import SUM_WORDS

_MOST_SETS = 12


def _added(digits: Iterable[int]) -> str:
    return "+".join(map(str, digits))


class PrefixSum(Reasoned):
    """The first value says how many values, itself among them, make the total."""

    def __init__(self, cells: Cells, total: int) -> None:
        def advance(so_far: tuple[int, int], index: int, worth: int) -> tuple[int, int] | None:
            more, made = so_far if index else (worth, 0)
            if not 0 <= more <= len(cells) - index:
                return None
            more, made = (more - 1, made + worth) if more else so_far
            return (more, made) if more or made == total else None

        says = f"makes the first X cells sum to {total}, where X is in {cells[0]}"
        terms, self.total = [*map(value, cells)], total
        super().__init__(terms, [Scan(terms, advance, says, start=(0, 0))], says)

    def points(self, standing: Standing) -> Iterator[Point]:
        left, size = standing.left, len(self.terms)
        line = standing.together(range(size))
        if stray := sorted(count for count in left[0] if not 1 <= count <= size):
            yield Point({0: left[0].difference(stray)}, f"It cannot count {either(stray)} cells.")
            return
        bounds = {count: self._bounds(standing, count, bool(line)) for count in sorted(left[0])}
        low = {count: most for count, (_, most) in bounds.items() if most < self.total}
        high = {count: least for count, (least, _) in bounds.items() if least > self.total}
        if low or high:
            said = [f"With {either(low)} first, the sum is at most {max(low.values())}."] if low else []
            said += [f"With {either(high)} first, it comes to at least {min(high.values())}."] if high else []
            yield Point({0: left[0].difference(low, high)}, " ".join(said), [line] if line else [])
        if len(bounds) == 1:
            yield from self._shares(standing, min(bounds))
        if line:
            yield from self._by_sets(standing, line, [c for c in bounds if c not in low and c not in high])

    def _bounds(self, standing: Standing, count: int, differ: bool) -> tuple[int, int]:
        rest = standing.left[1:count]
        least, most = sum(map(min, rest)), sum(map(max, rest))
        if differ and rest:
            pool = sorted(frozenset[int]().union(*rest) - {count})
            least, most = max(least, sum(pool[: len(rest)])), min(most, sum(pool[-len(rest) :]))
        return count + least, count + most

    def _shares(self, standing: Standing, count: int) -> Iterator[Point]:
        left, owed = standing.left, self.total - count
        for at in range(1, count):
            others = [index for index in range(1, count) if index != at]
            least, most = (sum(end(left[index]) for index in others) for end in (min, max))
            if (kept := {worth for worth in standing.every if least <= owed - worth <= most}) >= left[at]:
                continue
            span = least if least == most else f"{least} to {most}"
            words = f"That leaves {owed} for {self.named(range(1, count))}"
            yield Point(
                {at: kept},
                words + f", of which {span} is in {self.named(others)}" * bool(others) + ".",
                harder=0.1,
            )

    def _by_sets(self, standing: Standing, line: tuple[int, ...], counts: list[int]) -> Iterator[Point]:
        left, every = standing.left, frozenset(standing.every)
        cases: list[list[frozenset[int]]] = []
        sums = []
        for count in counts:
            pool = frozenset[int]().union(*left[1:count]) - {count}
            sets, before = sets_making(pool, count - 1, self.total - count), len(cases)
            for inside in sets:
                others = every - inside - {count}
                near = filled_with(left[1:count], inside)
                far = (
                    filled_with(left[count:], others)
                    if standing.is_house(line)
                    else [c & others for c in left[count:]]
                )
                if near is not None and far is not None and all(far):
                    cases.append([frozenset({count}), *near, *far])
                    sums.append(_added([count, *sorted(inside)]))
            if len(cases) == before and len(sets) <= _MOST_SETS:
                words = f"With {count} first, the next {count - 1} must make {self.total - count}"
                ways = either(_added(sorted(inside)) for inside in sets)
                words += (
                    f", as {ways}, and that does not fit {standing.apart[line]}."
                    if sets
                    else ", which no other different digits that they can hold do."
                )
                yield Point({0: left[0] - {count}}, words, [line], 0.2 + 0.05 * len(sets))
        if 0 < len(cases) <= _MOST_SETS:
            words = f"With no repeat in {standing.apart[line]}, that leaves {either(sums)}."
            yield Point(in_any(cases), words, [line], 0.2 + 0.05 * len(cases))


@dataclass(frozen=True)
class XSum(CountedLine):
    kind, key, short_noun, sign = "x-sum", "x_sums", "the X-sum", "{}x"
    rule = "A number outside is the sum of the first X values from that side, where X is the first."
    example = ({"at": "left r1", "total": 8},)
    idea = Idea(
        "first-x-digits",
        2.4,
        "The first digit of an X-sum says how many digits make its total, so it cannot be one for which that "
        "is too few or too many, and each that it can be leaves certain sets of digits.",
    )
    spelling = Spelling(
        "beside",
        "xsum",
        Wording(
            r"\bx.?sums?\b|\bfirst [xn] (digit|cell|number)",
            f"x xsum n first outside direction side nearest closest starting seen corresponding {SUM_WORDS}",
        ),
        number=Number("total"),
        iss=("XSum",),
        sudoku_maker=(502,),
    )

    @property
    def total(self) -> int:
        return self.number

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield PrefixSum(self.cells, self.number)
