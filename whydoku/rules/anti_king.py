"""Anti-king."""

from __future__ import annotations

from whydoku.rules.common.no_repeats import AntiChess


class AntiKing(AntiChess):
    name = "anti-king"
    text = "Cells that touch, even at a corner, hold different digits."
    moves = ((0, 1), (1, -1), (1, 0), (1, 1))
