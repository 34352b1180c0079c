"""Spreadsheets' furniture: labels round a grid, and a header over a collection."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from whydoku.formats.entry import Data
from whydoku.grid.errors import PuzzleError

_PUZZLE = (
    "puzzle|quiz|quizzes|question|problem|mission|unsolved|initial|input",
    "sudoku|grid|board",
    "given|clue",
    "link|url",
)
"""What a puzzle's column is called, surest first."""
_NOT_THE_PUZZLE = r"solution|answer|(?<!un)solved|count|number|name|title|rating|\b(id|no|num)\b"
_ABOUT = {"title": "title|name", "author": "author|setter"}


def counts_up(labels: Sequence[str]) -> bool:
    """Whether these run 0, 1, 2 or 1, 2, 3 or A, B, C (perhaps with no I), perhaps as in r1 or Column 1."""
    plain = (normalize("NFKC", label).strip().lower() for label in labels)
    bare = [re.sub(r"^(r|c|row|col|column|v|x)[ _]?(?=\d)|[.,]0+$", "", label) for label in plain]
    runs = (map(str, range(17)), map(str, range(1, 17)), "abcdefghijklmnop", "abcdefghjklmnopq")
    return len(bare) >= 4 and any(bare == list(run)[: len(bare)] for run in runs)


class Header(NamedTuple):
    """The columns of a collection."""

    delimiter: str
    puzzle: int
    regions: int | None
    about: dict[str, int]

    def row(self, line: str) -> tuple[str, Data]:
        """A row's puzzle, as it would stand on a line alone; and its title and author."""
        fields = dict(enumerate(_fields(line, self.delimiter)))
        if not fields.get(self.puzzle):
            raise PuzzleError(f"column {self.puzzle + 1}, which the header says is the puzzle, is empty")
        text = (
            fields[self.puzzle]
            if self.regions is None
            else f"{fields[self.puzzle]} {fields.get(self.regions, '')}"
        )
        return text.strip(), {key: fields[at] for key, at in self.about.items() if fields.get(at)}


def header(line: str) -> Header | None:
    """The header on this line, if it names the puzzle's column."""
    delimiter = max("\t;,|", key=line.count)
    names = [re.sub(r"[\W_]+", " ", name).strip().lower() for name in _fields(line, delimiter)]

    def column(words: str, barred: str = "$^") -> int | None:
        fitting = (at for at, name in enumerate(names) if not re.search(barred, name))
        return next((at for at in fitting if re.search(rf"\b({words})s?$|^({words})s?\b", names[at])), None)

    regions = column("region|jigsaw|layout|shape")
    for words in _PUZZLE if sum(map(bool, names)) > 1 else ():
        if (at := column(words, _NOT_THE_PUZZLE)) is not None:
            about = {key: found for key, some in _ABOUT.items() if (found := column(some)) is not None}
            return Header(delimiter, at, None if regions == at else regions, about)
    return None


def _fields(line: str, delimiter: str) -> list[str]:
    try:
        fields = next(csv.reader([line.strip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise PuzzleError(f"not a row of a table: {error}") from None
    # A spreadsheet keeps leading zeros behind an apostrophe, or in a formula.
    return [re.sub(r"""^'|^="(.*)"$""", r"\1", field.strip()) for field in fields]
