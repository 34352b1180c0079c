"""Skyscrapers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import (
    Form,
    Scan,
)
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import listed
from whydoku.grid.reasoned import Point, Reasoned, Standing, in_any
from whydoku.grid.spelling import Number, Spelling, Wording
from whydoku.grid.terms import value
from whydoku.rules.common.counted_line import CountedLine

_MOST_SKYLINES = 3
Heights = frozenset[int]


class Skyline(Reasoned):
    """So many values are above 0 and above all that come before them."""

    def __init__(self, cells: Cells, count: int) -> None:
        def advance(so_far: tuple[int, int], _: int, height: int) -> tuple[int, int] | None:
            tallest, seen = so_far
            return so_far if height <= tallest else (height, seen + 1) if seen < count else None

        terms, self.count = [*map(value, cells)], count
        says = f"sees {count}"
        scan = Scan(terms, advance, says, start=(0, 0), accepts=lambda so_far: so_far[1] == count)
        super().__init__(terms, [scan], says)

    def points(self, standing: Standing) -> Iterator[Point]:
        line = standing.together(range(len(self.terms)))
        yield from self._staircase(standing)
        yield from self._too_few(standing)
        yield from self._too_many(standing, line)
        skylines = list(islice(self._skylines(standing, line), _MOST_SKYLINES + 1))
        if len(skylines) <= _MOST_SKYLINES:
            choices = "; or ".join(self.named(seen) for seen, _ in skylines)
            words = f"That can only be {choices}. What it sees rises"
            words += f" to the {standing.every[-1]}" * standing.is_house(line)
            words += ", and each hides the cells before the next"
            words += f", with no repeat in {standing.apart[line]}." if line else "."
            words = words if skylines else f"No {self.count} of its cells can be the ones in sight."
            harder = 0.3 + 0.2 * max(1, len(skylines))
            yield Point(in_any([heights for _, heights in skylines]), words, [line] if line else [], harder)

    def _staircase(self, standing: Standing) -> Iterator[Point]:
        needs = {at: self.count - 1 - at for at in range(min(self.count - 1, len(self.terms)))}
        if needs:
            first, *rest = (self.named([at]) for at in needs)
            most = f"{first} needs {needs[0]} taller {'heights' if rest else 'height'} behind it"
            more = (f"{cell} needs {needs[at]}" for at, cell in enumerate(rest, 1))
            words = (
                f"Those in sight rise, so {most}."
                + f" Even with all before them seen, {listed(more)}." * bool(rest)
            )
            yield Point({at: set(standing.every[:-need]) for at, need in needs.items()}, words)

    def _too_few(self, standing: Standing) -> Iterator[Point]:
        """A tall one hides too many of those behind it."""
        left, floor = standing.left, 0
        hidden: list[int] = []
        for at, heights in enumerate(left):
            need, tops = self.count - 1 - at + len(hidden), [max(each) for each in left[at + 1 :]]
            pool = sorted(frozenset[int]().union(*left[at + 1 :]))
            if 0 < need <= len(tops):
                limit = min(sorted(tops)[-need], pool[-need] if need <= len(pool) else 0)
                if tall := [height for height in heights if height >= limit]:
                    cells = [index for index, top in enumerate(tops, at + 1) if top > min(tall)]
                    taller = [height for height in pool if height > min(tall)]
                    room = f"only {self.named(cells)}" if len(cells) < need else f"only {listed(taller)}"
                    words = f"{self.named(hidden)} cannot be seen. " * bool(hidden)
                    words += (
                        f"It must see {need} behind {self.named([at])}, but {room if cells else 'nothing'} "
                    )
                    yield Point(
                        {at: heights.difference(tall)}, f"{words}there can top {min(tall)}.", harder=0.3
                    )
            hidden += [at] * (max(heights) <= floor)
            floor = max(floor, min(heights))

    def _too_many(self, standing: Standing, line: tuple[int, ...]) -> Iterator[Point]:
        """A height would leave too many in sight."""
        left, top = standing.left, standing.every[-1]
        for height in frozenset[int]().union(*left):
            others = [each - {height} or each if line else each for each in left]
            spans = [(min(each), max(each)) for each in others]
            for at in (at for at, each in enumerate(left) if height in each):
                seen, ceiling, topped = [], 0, False
                for index, (least, most) in enumerate([*spans[:at], (height, height), *spans[at + 1 :]]):
                    if least > ceiling or (line and least == ceiling > 0):
                        seen.append(index)
                        topped |= most == top
                    ceiling = max(ceiling, most)
                also = [f"the {top}"] * (standing.is_house(line) and not topped)
                if len(seen) + len(also) > self.count:
                    sights = listed([*(self.terms[index].cell for index in seen), *also])
                    words = f"With {height} in {self.named([at])} it would see {sights}, which is too many."
                    yield Point({at: left[at] - {height}}, words, [line] if line else [], 0.3)

    def _skylines(
        self, standing: Standing, line: tuple[int, ...]
    ) -> Iterator[tuple[list[int], list[Heights]]]:
        """Each choice of the cells in sight that the heights allow, and what it leaves of them."""
        left, every, gap = standing.left, standing.every, int(bool(line))

        def extend(seen: list[int], tallest: list[Heights]) -> Iterator[tuple[list[int], list[Heights]]]:
            at, so_far = len(tallest) - 1, tallest[-1]
            if not so_far or not len(seen) <= self.count <= len(seen) + len(left) - at:
                return
            if at == len(left):
                yield seen, back(seen, tallest)
                return
            # The tallest of so many different digits is at least the digit of that rank.
            floor, low = every[at] if line else 0, min(so_far)
            yield from extend([*seen, at], [*tallest, frozenset(h for h in left[at] if low < h >= floor)])
            need = max(floor, min(left[at]) + (gap if seen else 0))
            yield from extend(seen, [*tallest, frozenset(h for h in so_far if h >= need)])

        def back(seen: list[int], tallest: list[Heights]) -> list[Heights]:
            kept, possible = [], tallest[-1]
            for at in reversed(range(len(left))):
                most = max(possible)
                if at in seen:
                    kept.append(possible)
                    possible = frozenset(h for h in tallest[at] if h < most)
                else:
                    kept.append(frozenset(h for h in left[at] if h + (gap if most else 0) <= most))
            return kept[::-1]

        return extend([], [frozenset({0})])


@dataclass(frozen=True)
class Skyscraper(CountedLine):
    kind, key, short_noun = "skyscraper", "skyscrapers", "the skyscraper clue"
    sign = "[{}]"
    rule = (
        "Values are heights, and a taller one hides all lower ones behind it. A number outside "
        "counts those in sight from that side; a 0 is never seen."
    )
    example = ({"at": "left r1", "count": 5},)
    idea = Idea(
        "skyline",
        2.4,
        "A skyscraper hides all lower ones behind it, so a height is false if it leaves too few in sight, or "
        "too many.",
    )
    spelling = Spelling(
        "beside",
        "skyscraper",
        Wording(
            r"skyscraper|buildings?\b",
            "skyscraper building height represent outside visible seen see taller tall "
            "higher shorter smaller "
            "lower larger hide obscure block behind view direction vantage point many looking count consider",
        ),
        number=Number("count"),
        iss=("Skyscraper",),
        sudoku_maker=(503,),
    )

    @property
    def count(self) -> int:
        return self.number

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Skyline(self.cells, self.number)
