"""The layers that several built-in rules and clues share."""

from __future__ import annotations

from whydoku.grid.terms import Layer, Look


def _zero_if_dead(worth: int, life: str) -> int:
    return 0 if life == "dead" else worth


_WATER = Look("#", ("~", "~"), "blue", "wave", "#1d4fb8", "#a3d0f5", "#46699b", noun="water", block="pool")
_LAND = Look(".", ("•", "o"), "green", "dot", ground="#f3ecd3", noun="land")
shade = Layer("shade", ("water", "land"), looks={"water": _WATER, "land": _LAND}, key="shading")

_ALIVE = Look("", ("♥", "+"), "green", "heart", "#0b6b35", meaning="known to live")
_LIVES = {
    "alive": _ALIVE._replace(verbs=("lives", "live"), adjective="living"),
    "dead": Look("", ("†", "#"), "bold red", "cross", "#c81e1e", "#fde4e4"),
}
life = Layer("life", ("alive", "dead"), _zero_if_dead, "alive", _LIVES, key="dead", lists="dead")

LACKING = {
    shade: "shading needs the rule 'nurikabe' or 'digit-islands'",
    life: "dead cells need the rule 'contract-killer'",
}
"""What to say when a file uses a layer's key in a puzzle without it."""
