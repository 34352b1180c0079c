"""SudokuWiki's strings and links.

Sources: sudokuwiki.org/Sudoku_String_Definitions, and BlueAnt1/puzzle-coding for those with a header.
"""

import re
from urllib.parse import parse_qsl

from whydoku.formats import classic
from whydoku.formats.entry import Data, Entry, Options
from whydoku.formats.limits import excerpt
from whydoku.formats.tools import grids
from whydoku.formats.tools.grids import Written
from whydoku.grid.errors import PuzzleError

_WINDOWS = [[corner + 9 * row + at for row in range(3) for at in range(3)] for corner in (10, 14, 46, 50)]
_PAGES: dict[str, Data] = {
    "sudokux": {"rules": grids.DIAGONALS},
    "windoku": {"extra_regions": grids.regions(_WINDOWS, 9)},
    "coloursudoku": {"rules": ["sudoku", "disjoint-groups"]},
}
_WIDTHS = {"S": 2, "X": 2, "W": 2, "J": 3, "L": 4, "M": 5}
"""Characters a cell, by a header's first letter: Sudoku, X, Windoku, Jigsaw, Killer, and Killer Jigsaw."""


def link(text: str, options: Options) -> Entry:
    address, _, query = text.partition("#")[0].partition("?")
    page = address.rpartition("/")[2].partition(".")[0].lower()
    given = {key.lower(): value.strip() for key, value in parse_qsl(query)}
    if not (board := given.get("bd")):
        raise PuzzleError("this SudokuWiki link holds no board; use its solver's Email This Board")
    if page not in ("", "sudoku", "sudokusolver", *_PAGES) and not re.match("jigsaw|killer", page):
        raise PuzzleError(f"SudokuWiki's {excerpt(page)} puzzles are not read")
    if "," in board:
        entry = killer(board, options)
    else:
        entry = packed(board, options) if len(board) > 81 else Entry("", classic.from_line(board, options))
    data = entry.data | _PAGES.get(page, {})
    if layout := given.get("jigmap"):
        data["regions"] = grids.regions(grids.grouped(layout), 9)
    for word, key in (("jigsaw", "regions"), ("killer", "cages")):
        if word in page and key not in data:
            raise PuzzleError(f"the link does not spell out its {key}; use the solver's Email This Board")
    return entry._replace(data=data)


def killer(text: str, _: Options) -> Entry:
    """A colour for each cell, which cages that touch do not share; then two digits a cell for the totals."""
    if not (fields := re.fullmatch(r"(\d{81})[\s,;\"]*(\d{162})(\D\D{0,40})?", text)):
        raise PuzzleError("a SudokuWiki Killer is 81 colours, a comma, and 162 digits for the totals")
    totals = [int(fields[2][at : at + 2]) for at in range(0, 162, 2)]
    return Entry("", grids.sudoku([0] * 81, cages=grids.cages(grids.patches(fields[1]), totals)))


def packed(text: str, _: Options) -> Entry:
    """A position, with a header such as `S9B` or in the older form of 162 characters."""
    if re.fullmatch("(?ai)[0-9a-v]{162}", text):
        return grids.game([_flagged(int(text[at : at + 2], 32)) for at in range(0, 162, 2)])
    kind, body = text[0].upper(), text[3:]
    width = _WIDTHS.get(kind, 0)
    if not re.fullmatch("(?ai).9B[0-9a-z]+", text) or len(body) != 81 * width:
        raise PuzzleError("this SudokuWiki string is cut off, or is of a kind that is not read")
    codes = [int(body[at : at + width], 36) for at in range(0, len(body), width)]
    keys = dict(_PAGES.get({"X": "sudokux", "W": "windoku"}.get(kind, ""), {}))
    if kind in "LM":
        groups = grids.patches([code >> 16 & 7 for code in codes])
        keys["cages"] = grids.cages(groups, [code >> 10 & 63 for code in codes])
    if kind in "JM":
        keys["regions"] = grids.regions(
            grids.grouped(code >> (10 if kind == "J" else 19) for code in codes), 9
        )
    return grids.game([_offset(code & 1023) for code in codes], **keys)


def _flagged(code: int) -> Written:
    """A mask of digits, above a bit that marks a given."""
    digits = grids.digits_in(code >> 1)
    if len(digits) != 1:
        return Written(centre=digits)
    return Written(given=digits[0]) if code & 1 else Written(digit=digits[0])


def _offset(code: int) -> Written:
    """A given; or 9 more than a player's digit; or 18 more than a mask of candidates."""
    if code > 18:
        return Written(centre=grids.digits_in(code - 18))
    return Written(digit=code - 9) if code > 9 else Written(given=code)
