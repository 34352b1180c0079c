"""A number beside a row or column, read from that side."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from whydoku.grid.clue import Setup
from whydoku.grid.entries import SIDES, Reader
from whydoku.grid.shapes import Outside, Shape
from whydoku.rules.common.outside import BesideLine


@dataclass(frozen=True)
class CountedLine(BesideLine):
    """Its entry is `at` and one number, which `spelling` names."""

    number: int
    marked: bool = False
    """Whether other kinds stand beside the grid too, so that it needs its `sign`."""

    least: ClassVar[int] = 1
    sign: ClassVar[str] = "{}"

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        assert cls.spelling and cls.spelling.number
        field = cls.spelling.number.field
        table = reader.table(entry, "at", field)
        side, cells = reader.outside(table["at"])
        others = [kind for kind in reader.kinds if issubclass(kind, BesideLine) and kind is not cls]
        return cls(cells, side, reader.number(table[field], cls.least), bool(others))

    def meaning(self, setup: Setup) -> str:
        like = f"A number outside like {self.sign.format(5)}"
        return self.rule.replace("A number outside", like) if self.marked else self.rule

    @property
    def noun(self) -> str:
        where = {"top": "above", "bottom": "below"}.get(self.side, f"{self.side} of")
        return f"{self.short_noun} {where} {self.line}"

    def draw(self) -> Iterator[Shape]:
        yield Outside(
            self.cells[0],
            SIDES[self.side],
            self.sign.format(self.number) if self.marked else str(self.number),
        )
