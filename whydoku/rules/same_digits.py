"""Groups of cells that hold the same digits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, permutations
from typing import Self

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.errors import PuzzleError
from whydoku.grid.forms import (
    Form,
    Same,
    Scan,
)
from whydoku.grid.geometry import Cells
from whydoku.grid.lists import listed
from whydoku.grid.quotas import Quota, quota_points
from whydoku.grid.reasoned import Point, Reasoned, Standing
from whydoku.grid.spelling import Spelling
from whydoku.grid.terms import digit
from whydoku.rules.common.groups import Grouped


class SameSets(Reasoned):
    """Each group holds each digit as often as the others do."""

    def __init__(self, groups: Sequence[Cells], digits: range) -> None:
        def balanced(one: Cells, other: Cells, number: int) -> Scan:
            def advance(more: int, index: int, reading: int) -> int:
                return more + (reading == number) * (1 if index < len(one) else -1)

            return Scan(map(digit, one + other), advance, "", start=0, accepts=lambda more: not more)

        cells = list(dict.fromkeys(cell for group in groups for cell in group))
        parts = [balanced(one, other, number) for one, other in pairwise(groups) for number in digits]
        super().__init__(map(digit, cells), parts, "gives each of its groups the same digits")
        self.groups = [[cells.index(cell) for cell in group] for group in groups]

    def points(self, standing: Standing) -> Iterator[Point]:
        left = standing.left
        for model, group in permutations(self.groups, 2):
            held = frozenset[int]().union(*(left[at] for at in model))
            if any(left[at] - held for at in group):
                words = f"Whatever is in {self.named(group)} is also in {self.named(model, 'or')}."
                yield Point(dict.fromkeys(group, held), words)
            for number in sorted(held):
                places = [at for at in model if number in left[at]]
                line = standing.together(places) if len(places) > 1 else ()
                least, most = sum(len(left[at]) == 1 for at in places), 1 if line else len(places)
                has = f"Like the group of {self.named(model)}, that of {self.named(group)} has"
                where = f", as {standing.apart[line]} has no more" if line else ""
                for quota, because in (
                    (
                        Quota.of(number, least, len(group)),
                        f"{has} {number} in at least {least} of its cells. ",
                    ),
                    (Quota.of(number, 0, most), f"{has} {number} in at most {most} of its cells{where}. "),
                ):
                    for point in quota_points(self, standing, group, quota, because):
                        apart = [*point.apart, *[line] * bool(line and not quota.least)]
                        yield point._replace(apart=apart, harder=point.harder + 0.2)


@dataclass(frozen=True)
class SameDigits(Grouped):
    kind, key, sign, colour = "same-digits", "same_digits", "~", "#e9e0f5"
    short_noun = "the matching set"
    rule = "Areas marked ~ in one tinted set hold the same digits, as often as each other, in any order."
    example = (["r1c1 r1c2", "r2c4 r2c5"],)
    idea = Idea(
        "matching-groups",
        2.2,
        "Groups that hold the same digits all lack a digit that one lacks, and all need one that one has.",
    )
    spelling = Spelling("table", iss=("SameValues",))

    @classmethod
    def of(cls, groups: Iterable[Cells]) -> Self:
        found = super().of(groups)
        if len(sizes := sorted({len(group) for group in found.groups})) > 1:
            raise PuzzleError(f"the groups must be of one size, not of {listed(sizes)} cells")
        return found

    def forms(self, setup: Setup) -> Iterator[Form]:
        if len(self.groups[0]) == 1:
            yield from (Same(a, b) for a, b in combinations(self.cells, 2))
        else:
            yield SameSets(self.groups, setup.digits)
