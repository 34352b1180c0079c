"""How large an own rule may be. Work is counted, not timed, so a file is taken or refused on any machine."""

from __future__ import annotations

from whydoku.grid.errors import PuzzleError

RULES = 50
PLACES = 500
"""Of one rule."""
LAYERS = 4
OPTIONS = 10
VALUES = 100
"""How many different values layers may give a cell."""
TEXT = 2000
"""Characters in an expression or a sentence."""
DEPTH = 40
NUMBER = 10**30
LIST = 2000

READING = 300_000
"""Steps in reading one expression at one place."""
LISTING = 1_000_000
"""Steps in listing the fillings of one part of it."""
PUZZLE = 3_000_000
"""Steps of both sorts over a whole puzzle. Places of one shape share their listing."""


class TooMuch(PuzzleError):
    """A limit on work was passed."""
