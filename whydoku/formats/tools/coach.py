"""sudoku.coach: a grid in the path, or `SCv7_32_` and JSON, deflated and written in base 32.

Source: the site's own codes, as other programs' import tests describe them.
"""

import re
import zlib
from base64 import b32hexdecode
from typing import Any

from whydoku.formats import classic
from whydoku.formats.documents import parse_json
from whydoku.formats.entry import Data, Entry, Options
from whydoku.formats.limits import PUZZLE_CHARACTERS, excerpt, too_long
from whydoku.formats.tools import grids
from whydoku.grid.errors import PuzzleError

_INSTEAD = "open it there, export it to SudokuPad, and give that long link"


def read(text: str, options: Options) -> Entry:
    if code := re.search(r"SCv7_32_([0-9a-v]*)", text):
        try:
            return _game(parse_json(_unpacked(code[1])), options)
        except (TypeError, AttributeError, KeyError, ValueError, zlib.error) as error:
            if isinstance(error, PuzzleError):
                raise
            raise PuzzleError("the sudoku.coach code is damaged; copy the whole of it") from None
    if grid := re.search(r"[/=]([0-9.]{16,256})(?:[/?&#]|$)", text):
        return Entry("", classic.from_line(grid[1], options))
    raise PuzzleError(
        f"{excerpt(text)} is a short or an old sudoku.coach link, which cannot be read offline; {_INSTEAD}"
    )


def _unpacked(body: str) -> str:
    stream = zlib.decompressobj()
    raw = stream.decompress(b32hexdecode(body + "0" * (-len(body) % 8), casefold=True), PUZZLE_CHARACTERS)
    if stream.unconsumed_tail:
        raise too_long("the unpacked link")
    return raw.decode()


def _game(table: Any, options: Options) -> Entry:
    count = len(table["givenDigits"])
    size = grids.side_of(count)

    def digits(key: str) -> list[int]:
        return [int(mark, 36) for mark in (table.get(key) or "").replace(".", "0").ljust(count, "0")]

    def marks(key: str) -> list[list[int]]:
        masks = [int(mask or 0) >> 1 for mask in (table.get(key) or "").split("-")]
        return [grids.digits_in(mask) for mask in masks + [0] * (count - len(masks))]

    kinds = dict.fromkeys(str(each["type"]) for each in table.get("givenConstraints") or ())
    unread = excerpt(", ".join(kind for kind in kinds if not kind.startswith("cosmetic")), 200)
    if unread != "''" and not options.ignore_unknown:
        raise PuzzleError(f"sudoku.coach's {unread} is not read; {_INSTEAD}")
    keys: Data = {}
    if table.get("regions") is not None:
        # With no regions it is a Latin square, whose rows can stand in for them.
        keys["regions"] = grids.regions(
            grids.grouped(table["regions"] or [n // size for n in range(count)]), size
        )
    parts = (
        digits("givenDigits"),
        digits("userDigits"),
        marks("userCellCandidates"),
        marks("userBoxCandidates"),
    )
    entry = grids.game([grids.Written(*cell) for cell in zip(*parts, strict=True)], **keys)
    return entry._replace(notes=(*entry.notes, *(f"ignored: {excerpt(kind)}" for kind in list(kinds)[:9])))
