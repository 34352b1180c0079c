"""Links that need only a few lines each."""

import re
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from whydoku.formats import classic
from whydoku.formats.entry import Entry, Options
from whydoku.grid.errors import PuzzleError


def exchange(text: str, options: Options) -> Entry:
    """`?s=` and the grid. In a short one a letter counts in base 62: a digit, plus 10 for each 0 after it.

    Source: grantm/sudoku-web-app.
    """
    if not (found := re.search(r"(?a)[?&]s=([\w.-]{1,256})", text)):
        raise PuzzleError("this Sudoku Exchange link holds no puzzle; use its Share this puzzle")
    grid = re.sub("[_.-]", "0", found[1])
    if len(grid) < 81:
        codes = map((digits + ascii_uppercase + ascii_lowercase).index, grid)
        grid = "".join(f"{code % 10}{'0' * (code // 10)}" for code in codes)
    return Entry("", classic.from_line(grid, options))


def secuso(text: str, options: Options) -> Entry:
    """The path is the grid. Source: SecUSo/privacy-friendly-sudoku."""
    return Entry("", classic.from_line(re.split("[?#]", text)[0].rstrip("/").rpartition("/")[2], options))


def sudocle(text: str, options: Options) -> Entry:
    """SudokuPad's id, as the path or a parameter. Source: michel-kraemer/sudocle."""
    from whydoku.formats import links

    rest = re.split(r"(?i)michelkraemer\.com/sudocle|sudocle\.com(?:/sudocle)?", text, maxsplit=1)[1]
    given = re.search("[?&](id|fpuzzles|fpuz|ctc|scl)=([^&#]*)", rest)
    name = given[1].removeprefix("id") + given[2] if given else unquote(rest).lstrip("/").replace("=/", "=")
    # Its paths end with a slash, which is also a letter of the packed text: one too many does no harm.
    return links.read(f"https://sudokupad.app/{name}", options)


def penpa(_: str, __: Options) -> Entry:
    raise PuzzleError(
        "Penpa+ links are not read, as they hold only a drawing. "
        "Convert it at marktekfan.github.io/sudokupad-penpa-import, and give the long SudokuPad link"
    )
