"""Anti-knight."""

from __future__ import annotations

from whydoku.rules.common.no_repeats import AntiChess


class AntiKnight(AntiChess):
    name = "anti-knight"
    text = "Cells a knight's move apart hold different digits."
    moves = ((1, -2), (1, 2), (2, -1), (2, 1))
