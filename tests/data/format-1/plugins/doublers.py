"""A new rule that changes values: doubler cells. Cages, arrows and lines need no word about it.

whydoku solve --plugin examples/plugins/doublers.py examples/plugins/doublers.toml
"""

from collections.abc import Iterator
from dataclasses import dataclass

from whydoku.plugin import Clue, Count, Form, Layer, Rule, Setup

doubling = Layer(
    "doubling",
    ("single", "doubled"),
    revalue=lambda worth, option: 2 * worth if option == "doubled" else worth,
    usual="single",
)


@dataclass(frozen=True)
class OneDoubler(Clue):
    """A row, column or box, as the rule sees it. It has no `key`, as files do not list it."""

    house: str

    kind = "one-doubler"

    @property
    def name(self) -> str:
        return f"one-doubler {self.house}"

    @property
    def noun(self) -> str:
        return self.house

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Count(map(doubling, self.cells), "doubled", 1, "has one doubled cell")


class Doublers(Rule):
    name = "doublers"
    text = "One cell in each row, column and box is doubled: it keeps its digit but is worth twice as much."
    layer = doubling

    def clues(self, setup: Setup) -> Iterator[Clue]:
        grid = setup.grid
        for shape, houses in (("row", grid.rows), ("column", grid.columns), ("box", grid.boxes)):
            for number, cells in enumerate(houses, 1):
                yield OneDoubler(cells, f"{shape} {number}")
