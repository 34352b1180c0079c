"""Sparing the techniques that look at one digit a look that must be in vain.

If a pencil mark is part of some whole layout of its digit, once to a house, no argument about that digit
alone can strike it. That is true of most marks, and quicker to see than that no fish or chain is there. It
only tells a technique where not to look: every step still comes from its pattern.
"""

from __future__ import annotations

from whydoku.deductions.support.memory import Memory
from whydoku.deductions.techniques.basics.per_house import by_digit, only_where
from whydoku.grid.facts import Variable
from whydoku.grid.geometry import highest_first, mask_of, union
from whydoku.grid.view import View, per_view

_MOST_MARKS = 36
_MOST_TRIES = 60
"""Past either of these, looking for the patterns themselves is quicker."""


class _Layouts:
    """Ways to put one digit once in each house that needs it. Sets of houses are masks of their indexes."""

    def __init__(self, view: View) -> None:
        self.masks, self.conflicts = [house.mask for house in view.houses], view.conflicts
        self.houses_at = [
            houses for houses in map(self._houses_of, view.digit_variables) for _ in view.digits
        ]

    def _houses_of(self, cell: Variable) -> int:
        return mask_of(index for index, mask in enumerate(self.masks) if mask & cell.mask)

    def stranded(self, marks: int) -> int:
        """Those of a digit's pencil marks for which no layout is found."""
        if marks.bit_count() > _MOST_MARKS:
            return marks
        houses = union(map(self.houses_at.__getitem__, highest_first(marks)))
        untried, stranded = marks, 0
        while untried:
            first = 1 << untried.bit_length() - 1
            if not (layout := self._through(first, marks, houses, untried)):
                stranded |= first
            untried ^= untried & (layout | first)
        return stranded

    def _through(self, first: int, marks: int, houses: int, preferred: int) -> int:
        """A layout that has one mark, and the preferred ones where it can; 0 if none is soon found."""
        begun = [(0, marks, houses, first)]
        for _ in range(_MOST_TRIES):
            layout, marks, houses, places = begun.pop()
            bit = 1 << (mark := (places & preferred or places).bit_length() - 1)
            if places != bit:
                begun.append((layout, marks, houses, places ^ bit))
            if not (houses := houses & ~self.houses_at[mark]):
                return layout | bit
            marks ^= marks & self.conflicts[mark]
            if places := marks & self.masks[houses.bit_length() - 1]:
                begun.append((layout | bit, marks, houses, places))
            elif not begun:
                break
        return 0


@per_view
def exposed(view: View) -> Memory[int, int]:
    """For the pencil marks of one digit, the only ones that an argument about that digit might strike."""
    return Memory(64, _Layouts(view).stranded)


by_exposed_digit = only_where(lambda view, marks: exposed(view)[marks], by_digit)
"""As `by_digit`, for a look that finds only patterns which strike some of the digit's own marks."""
