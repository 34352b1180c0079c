"""The fog rule, and what it lets a player see of each clue."""

from __future__ import annotations

from collections.abc import Iterable

from whydoku.grid.clue import Clue, Rule
from whydoku.grid.geometry import Board, Grid, mask_of
from whydoku.grid.rules import line_pieces as lines
from whydoku.grid.rules.cage_pieces import cage_pieces
from whydoku.grid.rules.cages import Cage
from whydoku.grid.rules.lines import Arrow, BetweenLine, Renban, Thermometer, Whisper
from whydoku.grid.rules.twins import Palindrome

_LINES: dict[type[Clue], type[lines.LinePiece]] = {
    Arrow: lines.ArrowPiece,
    Thermometer: lines.ThermoPiece,
    Whisper: lines.WhisperPiece,
    BetweenLine: lines.BetweenPiece,
    Palindrome: lines.PalindromePiece,
}


class Fog(Rule):
    name = "fog"
    text = (
        "Fog hides the clues in dark cells. Placing a correct digit lights its cell and the eight around it; "
        "a given lights nothing. A partly lit cage or line is known as far as its first dark cells, and may "
        "go on from there. A hemmed-in cage has no dark cell left to go on to, so it is known whole."
    )


def shown(clue: Clue, lit: Board, grid: Grid) -> Iterable[Clue]:
    """What shows of a clue. A plug-in's kind may mean anything, so even a subclass has its own `seen`."""
    if mask_of(clue.cells) & ~lit:
        if type(clue) is Cage:
            return cage_pieces(clue, lit, grid)
        if type(clue) is Renban:
            return lines.renban_pieces(clue, lit, grid)
        if make := _LINES.get(type(clue)):
            return lines.line_pieces(make, clue, lit, directed=isinstance(clue, Arrow | Thermometer))
    return clue.seen(lit, grid)
