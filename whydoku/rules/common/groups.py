"""What clues on an area, or on several groups of cells, share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from whydoku.grid.clue import Clue
from whydoku.grid.entries import Reader, shown
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import Board, Cells, Grid, mask_of
from whydoku.grid.shapes import Outline, Shape, Tint


@dataclass(frozen=True)
class Grouped(Clue):
    """Groups of cells that have something in common. Its cells are theirs, one group after another."""

    groups: tuple[Cells, ...]

    sign: ClassVar[str]
    """The label of each group."""
    colour: ClassVar[str]

    @classmethod
    def of(cls, groups: Iterable[Cells]) -> Self:
        ordered = tuple(sorted(groups))
        return cls(tuple(cell for group in ordered for cell in group), ordered)

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        listed = entry if isinstance(entry, list | tuple) else reader.table(entry, "groups")["groups"]
        groups = reader.each(reader.listed_areas(listed), lambda group: tuple(sorted(reader.cells(group))))
        if len(set(groups)) < 2:
            raise PuzzleError(f"expected two or more different groups of cells, not {shown(listed)}")
        return cls.of(set(groups))

    def draw(self) -> Iterator[Shape]:
        yield Tint(tuple(sorted(set(self.cells))), self.colour)
        yield from (Outline(group, self.sign) for group in self.groups)

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        groups = [group for group in self.groups if not mask_of(group) & ~lit]
        if len(groups) > 1:
            yield self.of(groups)


def flag(table: Mapping[str, Any], key: str) -> bool:
    """A switch in an entry, off if left out."""
    if not isinstance(on := table.get(key, False), bool):
        raise PuzzleError(f"{key}: expected true or false, not {shown(on)}")
    return on
