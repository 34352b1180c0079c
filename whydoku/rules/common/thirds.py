"""Low, middle and high: the thirds of the digits, for the rules about entropy."""

from __future__ import annotations

from whydoku.grid.clue import Setup
from whydoku.grid.errors import PuzzleError
from whydoku.rules.common.partly_lit import worths

THIRDS = ("low", "middle", "high")


def check_thirds(digits: range) -> None:
    """Refuse digits that have no thirds."""
    if len(digits) % 3:
        raise PuzzleError(f"{len(digits)} digits do not split evenly into low, middle and high")


def third_of(digits: range, worth: int) -> int:
    """0, 1 or 2. A value below the digits is low, and one above them is high."""
    return min(max((worth - digits[0]) * 3 // len(digits), 0), 2)


def thirds(setup: Setup) -> dict[str, list[int]]:
    """The values that a cell can have, by their third."""
    every = worths(setup)
    return {name: [n for n in every if third_of(setup.digits, n) == at] for at, name in enumerate(THIRDS)}


def span(setup: Setup, name: str) -> str:
    """A third's values in words: "1-3", or "7 or more" where values pass the digits."""
    digits, every, size = setup.digits, worths(setup), len(setup.digits) // 3
    own = digits[THIRDS.index(name) * size :][:size]
    if own[0] == digits[0] > every[0]:
        return f"{own[-1]} or less"
    return f"{own[0]} or more" if own[-1] == digits[-1] < every[-1] else f"{own[0]}-{own[-1]}"
