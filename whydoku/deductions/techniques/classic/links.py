"""Strong and weak links, of which most of these techniques are made.

An *end* is a mask of candidates of one digit, and is true if one of them is. Of the two ends of a strong link
at least one is true. Of two ends that see each other, a weak link, at most one is.
"""

from __future__ import annotations

from typing import NamedTuple

from whydoku.deductions.support.memory import kept_on_view
from whydoku.deductions.techniques.basics.per_house import by_digit
from whydoku.deductions.techniques.basics.tally import batches
from whydoku.grid.clue import Clue
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import bits, highest_first, lowest, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import Group, View, per_view


class Strong(NamedTuple):
    """A cell's two digits, a digit's places in a house, or two digits of an almost locked set."""

    start: int
    end: int
    group: Group | None = None
    """None within a cell."""
    members: int = 0
    """The pencil marks of the almost locked set, if it is one."""

    def reversed(self) -> Strong:
        """The same link from its other end."""
        return Strong(self.end, self.start, self.group, self.members)

    def premises(self, view: View) -> Facts:
        """What must be ruled out for one end to be true."""
        ends = self.start | self.end
        if self.group is None:
            return view.variable_of[lowest(ends)].mask & ~ends
        if not self.members:
            return self.group.mask & alike(view, ends) & ~ends
        others = alike(view, self.members & ~ends)
        return view.in_cells(view.cells_in(self.members)) & ~others & ~ends


def digit_of(view: View, end: int) -> int:
    """The digit of an end."""
    digit: int = view.option_of[end.bit_length() - 1]
    return digit


def alike(view: View, marks: int) -> int:
    """Every candidate with the digit of one of these."""
    return sum(everywhere for everywhere in view.of_digit.values() if everywhere & marks)


def between(view: View, these: int, those: int) -> list[Clue]:
    """The clues by which each of these candidates rules out each of those of its digit."""
    clues = []
    for everywhere in view.of_digit.values():
        here, there = these & everywhere, those & everywhere
        if not (here and there):
            continue
        for candidate in bits(there):
            groups = view.groups_at[view.cell_of(candidate)]
            left = here
            while left:
                best = max(groups, key=lambda g: ((g.mask & left).bit_count(), (g.mask & there).bit_count()))
                if not best.mask & left:
                    raise AssertionError("the candidates do not see each other")
                clues.append(best.clue)
                left &= ~best.mask
    return clues


@per_view
def crossings(view: View) -> dict[int, list[Group]]:
    """For each house's board, the other houses that share two cells or more with it."""
    return {
        house.board: [o for o in view.houses if o is not house and (o.board & house.board).bit_count() > 1]
        for house in view.houses
    }


@per_state
def pair_marks(state: State) -> int:
    """The pencil marks of the cells that have just two."""
    return batches(state.view)[0].twos(state.marks)


@per_state
def other_mark(state: State) -> dict[int, int]:
    """For each candidate of a cell with two pencil marks, the other."""
    ordered = highest_first(pair_marks(state))[::-1]
    return {candidate: ordered[index ^ 1] for index, candidate in enumerate(ordered)}


@per_state
def cell_links(state: State) -> list[Strong]:
    """The links within cells that have two pencil marks."""
    return [Strong(1 << one, 1 << other) for one, other in other_mark(state).items() if one < other]


@per_view
def _house_masks(view: View) -> list[tuple[int, Group, list[int]]]:
    return [(house.mask, house, [o.mask for o in crossings(view)[house.board]]) for house in view.houses]


@kept_on_view(64)
def plain_links(view: View, marks: int) -> list[Strong]:
    """Among the pencil marks of one digit, the links between its only two places in a house."""
    return [
        Strong(first := places & -places, places ^ first, house)
        for mask, house, _ in _house_masks(view)
        if (places := marks & mask).bit_count() == 2
    ]


@kept_on_view(64)
def links_with_groups(view: View, marks: int) -> list[Strong]:
    """`plain_links`, then those between two parts of a house's places, each a cell or in another house."""
    links = plain_links(view, marks)[:]
    for mask, house, others in _house_masks(view):
        if not 2 < (places := marks & mask).bit_count() < len(house.cells):
            continue
        parts = [part for other in others if (part := places & other).bit_count() > 1]
        for index, part in enumerate(parts):
            rest = places ^ part
            if not rest or rest in parts[:index]:
                continue
            if rest.bit_count() == 1 or rest in map(rest.__and__, parts):
                links.append(Strong(part, rest, house))
    return links


@by_digit
def house_links(view: View, digit: int, marks: int) -> list[Strong]:
    """`plain_links` for every digit."""
    return plain_links(view, marks)


@by_digit
def grouped_links(view: View, digit: int, marks: int) -> list[Strong]:
    """`links_with_groups` for every digit."""
    return links_with_groups(view, marks)


@per_state
def decisive(state: State) -> int:
    """The candidates whose loss would leave a single."""
    return union(batch.twos(state.marks) for batch in batches(state.view))


def promise(state: State, struck: int) -> float:
    """A step's cost among its like: low if it leaves a single, and the lower the more it strikes."""
    return (not struck & decisive(state)) + 1 / (1 + struck.bit_count())
