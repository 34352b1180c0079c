"""The form of a line that goes in equal steps."""

from __future__ import annotations

from whydoku.grid.forms import Scan
from whydoku.grid.geometry import Cells
from whydoku.grid.terms import value


class Steps(Scan):
    """Each value differs from the one before by the same amount: if `signed`, always the same way."""

    def __init__(self, cells: Cells, *, signed: bool) -> None:
        self.cells, self.signed = cells, signed

        def advance(so_far: tuple[int, int], index: int, worth: int) -> tuple[int, int] | None:
            last, step = so_far
            here = worth - last if signed else abs(worth - last)
            return (worth, 0) if not index else (worth, here) if index == 1 or here == step else None

        says = "goes in equal steps" if signed else "has one difference between all its neighbours"
        super().__init__(map(value, cells), advance, says, start=(0, 0))
