"""OpenSudoku's XML: a `game` for each puzzle. Source: gitlab.com/opensudoku/opensudoku."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError, XMLPullParser

from whydoku.formats import classic
from whydoku.formats.entry import Data, Entry, Options
from whydoku.formats.limits import NESTING, PUZZLE_CHARACTERS, too_deep, too_long
from whydoku.formats.tools import grids
from whydoku.grid.errors import PuzzleError


def games(lines: Iterator[str]) -> Iterator[tuple[str, Data]]:
    """Each game's `data`, with the collection's author."""
    parser: Any = XMLPullParser(("start", "end"))
    about: Data = {}
    parents: list[Any] = []
    unread = 0
    try:
        for line in lines:
            if "<!ENTITY" in line:
                raise PuzzleError("XML that declares entities is not read")
            if (unread := unread + len(line)) > PUZZLE_CHARACTERS:
                raise too_long()
            parser.feed(line)
            for event, element in parser.read_events():
                if event == "start":
                    parents.append(element)
                    if parents[0].tag != "opensudoku":
                        raise PuzzleError("of XML files only OpenSudoku's are read")
                    if len(parents) > NESTING:
                        raise too_deep()
                    continue
                parents.pop()
                if parents:
                    parents[-1].remove(element)
                if element.tag == "author" and (element.text or "").strip():
                    about = {"author": element.text.strip()}
                elif element.tag == "game":
                    unread = 0
                    yield element.get("data", ""), about
        parser.close()
    except ParseError as error:
        raise PuzzleError(f"not valid XML: {error}") from None


def read(text: str, about: Data, options: Options) -> Entry:
    """81 digits; or, from a backup, `digit|notes|editable|` for each cell, with notes as a list or a mask."""
    if "|" not in text:
        return Entry("", about | classic.from_line(text, options))
    fields = re.sub(r"^version: *\d+\s*", "", text.strip()).removesuffix("|").split("|")
    width = len(fields) // 81
    if len(fields) not in (243, 324) or not all(
        re.fullmatch("[0-9]{1,3}|-|([1-9],)*[1-9]?", f) for f in fields
    ):
        raise PuzzleError("this is not a game as OpenSudoku saves one")
    cells = []
    for digit, *notes, editable in (fields[at : at + width] for at in range(0, len(fields), width)):
        marks = {mark for note in notes for mark in _notes(note)}
        number = int(digit) if digit.isdigit() else 0
        cells.append(
            grids.Written(number) if editable == "0" else grids.Written(0, number, (), sorted(marks))
        )
    return grids.game(cells, **about)


def _notes(text: str) -> list[int]:
    return grids.digits_in(int(text)) if text.isdigit() else [int(mark) for mark in re.findall("[1-9]", text)]
