"""A number beside a row or column, read from that side."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from whydoku.grid.entries import SIDES, Reader
from whydoku.grid.shapes import Outside, Shape
from whydoku.rules.common.outside import BesideLine


@dataclass(frozen=True)
class CountedLine(BesideLine):
    """Its entry is `at` and one number, which `spelling` names."""

    number: int

    least: ClassVar[int] = 1
    sign: ClassVar[str] = "{}"
    """How its number is written, so that kinds can be told apart."""

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        assert cls.spelling and cls.spelling.number
        field = cls.spelling.number.field
        table = reader.table(entry, "at", field)
        side, cells = reader.outside(table["at"])
        return cls(cells, side, reader.number(table[field], cls.least))

    @property
    def noun(self) -> str:
        where = {"top": "above", "bottom": "below"}.get(self.side, f"{self.side} of")
        return f"{self.short_noun} {where} {self.line}"

    def draw(self) -> Iterator[Shape]:
        yield Outside(self.cells[0], SIDES[self.side], self.sign.format(self.number))
