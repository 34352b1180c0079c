"""Maximum cells."""

from __future__ import annotations

from dataclasses import dataclass

from whydoku.grid.spelling import Spelling
from whydoku.rules.common.marks import EXTREME, Extreme
from whydoku.rules.common.wordings import EXTREMES


@dataclass(frozen=True)
class Maximum(Extreme):
    kind, key, sign = "maximum", "maximums", 1
    rule = "A maximum cell is worth more than each adjacent cell that is not a maximum too."
    idea = EXTREME
    spelling = Spelling(
        "cell",
        "maximum",
        EXTREMES,
        drawn=("chevrons out",),
        tinted="greater|larger|higher",
        sudoku_maker=(102,),
    )
