"""The layers that several built-in rules and clues share."""

from __future__ import annotations

from whydoku.grid.terms import Layer


def _zero_if_dead(worth: int, life: str) -> int:
    return 0 if life == "dead" else worth


shade = Layer("shade", ("water", "land"))
life = Layer("life", ("alive", "dead"), _zero_if_dead, usual="alive")
