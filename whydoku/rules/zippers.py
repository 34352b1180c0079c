"""Zipper lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whydoku.grid.clue import Idea, Setup
from whydoku.grid.forms import Form
from whydoku.grid.shapes import Line, Shape
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.lines import LinePiece, TwoWayLine
from whydoku.rules.common.walks import balance, equal_sums
from whydoku.rules.common.wordings import SUM_WORDS


@dataclass(frozen=True)
class Zipper(TwoWayLine):
    kind, key = "zipper", "zippers"
    rule = (
        "On a lavender line, cells the same distance from the centre make pairs of one sum, which is the "
        "value in the central cell if there is one."
    )
    idea = Idea(
        "zipper",
        2.4,
        "Each pair on a zipper sums to its centre, so a candidate is false if the other cells cannot "
        "balance it.",
        family="sums",
    )
    example = ("r1c1 r1c2 r1c3 r1c4 r1c5",)
    spelling = Spelling(
        "line",
        "zipperline",
        Wording(
            r"zipper|^(?=.*(\bsum|\badd|total)).*(equidistant|(equal|same) (distance|number of))"
            r".{0,40}\b(cent|middle)",
            f"{SUM_WORDS} zipper distance equidistant away centre center central middle odd even length spot "
            "dot circle side opposite whose particular",
        ),
        colours=("purple", "pink"),
        drawn=("coloured line", "spot at its centre"),
        iss=("Zipper",),
    )

    @property
    def noun(self) -> str:
        return f"the zipper at {self.cells[len(self.cells) // 2]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        half, odd = divmod(len(self.cells), 2)
        pairs = [(self.cells[index], self.cells[~index]) for index in reversed(range(half))]
        if odd:
            for pair in pairs:
                yield balance([self.cells[half]], pair, "has pairs that sum to its centre")
        else:
            yield from equal_sums(pairs, "has pairs that all make one sum")

    def draw(self) -> Iterator[Shape]:
        yield Line(self.cells, "#b9a7f0", 0.18, stripe=(2, 5))

    def stretch_forms(self, piece: LinePiece, setup: Setup) -> Iterable[Form]:
        return ()  # its centre could be anywhere, so it pairs no cells
