"""The form of a sum between two digits."""

from __future__ import annotations

from whydoku.grid.forms import Scan
from whydoku.grid.geometry import Cells
from whydoku.grid.terms import digit, value


class Sandwiched(Scan):
    """The values between the two `crusts` make a total. If `revalued`, values differ from digits."""

    def __init__(self, cells: Cells, crusts: tuple[int, int], total: int, *, revalued: bool) -> None:
        self.cells, self.crusts, self.total, self.revalued = cells, crusts, total, revalued
        reads = [digit, value] if revalued else [digit]

        def advance(so_far: tuple[int, int, bool], index: int, reading: int) -> tuple[int, int, bool] | None:
            passed, filling, inside = so_far
            if index % len(reads) == 0:
                passed += reading in crusts
                inside = passed == 1 and reading not in crusts
            if index % len(reads) == len(reads) - 1:
                filling, inside = filling + reading * inside, False
            broken = filling > total or passed > 2 or (passed == 2 and filling < total)
            return None if broken else (passed, filling, inside)

        terms = [read(cell) for cell in cells for read in reads]
        says = f"has {total} between the {crusts[0]} and the {crusts[1]}"
        super().__init__(terms, advance, says, start=(0, 0, False), accepts=lambda so_far: so_far[0] == 2)
