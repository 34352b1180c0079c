"""Houses that nobody drew: what is left when some houses are taken out of one more than their number."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from whydoku.deductions.support.houses import LINES, house_shape, nouns
from whydoku.grid.clue import Clue
from whydoku.grid.geometry import Board, bits, lowest
from whydoku.grid.view import Group, View, per_view

_MOST_TAKEN = 2
_MOST = 24


@dataclass(frozen=True)
class HiddenHouse(Clue):
    """The `outer` houses hold each digit once more than the `inner` do, so the other cells hold it once."""

    outer: tuple[Clue, ...]
    inner: tuple[Clue, ...]

    kind = "hidden-house"

    @property
    def noun(self) -> str:
        return f"the rest of {nouns(self.outer)}"

    @property
    def origin(self) -> str:
        """The sentence that finds it."""
        return f"Take {nouns(self.inner)} out of {nouns(self.outer)}, and the rest holds each digit once."


def _covers(view: View, wanted: Board, count: int) -> Iterator[list[Group]]:
    """The ways of covering some cells with just so many houses."""
    if not wanted or not count:
        yield from [[]] if not wanted and not count else []
        return
    for house in view.groups_at[lowest(wanted)]:
        if len(house.cells) == len(view.digits):
            yield from ([house, *more] for more in _covers(view, wanted & ~house.board, count - 1))


@per_view
def hidden_houses(view: View) -> list[Group]:
    """Those left by taking out one or two houses other than rows, columns and boxes."""
    odd = [house for house in view.houses if house_shape(house.clue) not in (*LINES, "box")]
    seen, found = {house.board for house in view.houses}, []
    for inner in (some for count in range(_MOST_TAKEN) for some in combinations(odd, count + 1)):
        taken = sum(house.board for house in inner)
        if taken.bit_count() < len(inner) * len(view.digits):
            continue
        for outer in _covers(view, taken, len(inner) + 1):
            rest = sum(house.board for house in outer) - taken
            if rest not in seen and _adds_up(outer, taken, rest):
                seen.add(rest)
                cells, order = view.grid.cells_of(rest), view.houses.index
                clue = HiddenHouse(
                    cells, *(tuple(h.clue for h in sorted(x, key=order)) for x in (outer, inner))
                )
                found.append(Group(clue, cells, rest, view.in_cells(cells)))
    return found[:_MOST]


def _adds_up(outer: list[Group], taken: Board, rest: Board) -> bool:
    cells = sorted(cell for house in outer for cell in house.cells)
    return cells == sorted([*bits(taken), *bits(rest)])
