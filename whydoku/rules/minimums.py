"""Minimum cells."""

from __future__ import annotations

from dataclasses import dataclass

from whydoku.grid.spelling import Spelling
from whydoku.rules.common.marks import EXTREME, Extreme
from whydoku.rules.common.wordings import EXTREMES


@dataclass(frozen=True)
class Minimum(Extreme):
    kind, key, sign = "minimum", "minimums", -1
    rule = "A minimum cell is worth less than each adjacent cell that is not a minimum too."
    idea = EXTREME
    spelling = Spelling(
        "cell", "minimum", EXTREMES, drawn=("chevrons in",), tinted="smaller|less|lower", sudoku_maker=(103,)
    )
