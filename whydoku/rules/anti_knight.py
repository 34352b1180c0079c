"""Anti-knight."""

from __future__ import annotations

from whydoku.grid.spelling import Spelling
from whydoku.rules.common.no_repeats import AntiChess
from whydoku.rules.common.wordings import chess_wording


class AntiKnight(AntiChess):
    name = "anti-knight"
    text = "Cells a knight's move apart hold different digits."
    moves = ((1, -2), (1, 2), (2, -1), (2, 1))
    spelling = Spelling(
        "rule",
        "antiknight",
        chess_wording("knight", "knight"),
        sudokupad=("antiknight",),
        iss=("AntiKnight",),
        sudoku_maker=(13,),
    )
