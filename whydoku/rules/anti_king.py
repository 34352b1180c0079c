"""Anti-king."""

from __future__ import annotations

from whydoku.grid.spelling import Spelling
from whydoku.rules.common.no_repeats import AntiChess
from whydoku.rules.common.wordings import chess_wording


class AntiKing(AntiChess):
    name = "anti-king"
    text = "Cells that touch, even at a corner, hold different digits."
    moves = ((0, 1), (1, -1), (1, 0), (1, 1))
    spelling = Spelling(
        "rule",
        "antiking",
        chess_wording(
            "king",
            r"\b(anti)?kings?\b|touch.{0,20}diagonally|diagonally (adjacent|touch)",
            "touch diagonally adjacent even",
        ),
        sudokupad=("antiking",),
        iss=("AntiKing",),
        sudoku_maker=(12,),
    )
