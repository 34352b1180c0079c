"""A new clue kind: zipper lines.

whydoku solve --plugin examples/plugins/zipper.py examples/plugins/zipper.toml
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.plugin import Form, Line, LineClue, Mark, PuzzleError, Reader, Setup, Shape, Sum


@dataclass(frozen=True)
class Zipper(LineClue):
    kind, key = "zipper", "zippers"
    rule = "On a lavender line, two cells the same distance from the centre sum to the value at the centre."

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        cells = reader.line(entry)
        if len(cells) % 2 == 0:
            raise PuzzleError(f"a zipper has an odd number of cells, not {len(cells)}")
        return cls(cells)

    @property
    def noun(self) -> str:
        return f"the zipper at {self.cells[len(self.cells) // 2]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        middle = len(self.cells) // 2
        for step in range(1, middle + 1):
            cells = (self.cells[middle], self.cells[middle - step], self.cells[middle + step])
            yield Sum(cells, 0, "has pairs that sum to its centre", weights=(-1, 1, 1))

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#b9a7f0", 0.18)
        yield Mark((self.cells[len(self.cells) // 2],), "", "circle", "#b9a7f0", 0.4)
