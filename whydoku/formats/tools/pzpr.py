"""The files of puzz.link's editor: `pzprv3`, the kind, the size, and rows of cells. Source: robx/pzprjs."""

import re

from whydoku.formats.entry import Entry, Options
from whydoku.formats.limits import NURIKABE_SIDE, excerpt
from whydoku.formats.progress import Progress
from whydoku.formats.tools import grids
from whydoku.formats.tools.nurikabe import islands
from whydoku.grid.errors import PuzzleError


def read(text: str, _: Options) -> Entry:
    lines = [line.split() for line in re.split(r"[\n/]", text.partition("info:")[0]) if line.strip()]
    kind = " ".join(lines[1]) if len(lines) > 1 else ""
    if kind not in ("nurikabe", "sudoku"):
        raise PuzzleError(f"this is a {excerpt(kind)} puzzle; of pzprv3's only Nurikabe and Sudoku are read")
    sides = [int(line[0]) for line in lines[2:4] if len(line) == 1 and re.fullmatch("[0-9]{1,4}", line[0])]
    if not sides or not all(1 <= side <= NURIKABE_SIDE for side in sides):
        raise PuzzleError(
            f"expected the grid's size after its kind: the limit is {NURIKABE_SIDE}x{NURIKABE_SIDE}"
        )
    height, width, rows = sides[0], sides[-1], lines[2 + len(sides) :]
    if len(rows) < height or any(len(row) != width for row in rows[:height]):
        raise PuzzleError(f"expected {height} rows of {width} cells")
    if kind == "sudoku":
        return _sudoku([cell for row in rows[: 2 * height] for cell in row], height * width)
    progress = Progress()
    for row, cells in enumerate(rows[:height], 1):
        shades = ((column, {"#": "water", "+": "land"}.get(cell)) for column, cell in enumerate(cells, 1))
        progress.facts += [f"r{row}c{column}={shade}" for column, shade in shades if shade]
    signs = {"#": ".", "+": ".", "-": "?"}
    return progress.onto(
        Entry("", islands([[signs.get(cell, cell) for cell in row] for row in rows[:height]]))
    )


def _sudoku(cells: list[str], count: int) -> Entry:
    """The givens, and then the player's digits, each perhaps followed by notes as in `.[1,2,,]`."""
    if odd := [cell for cell in cells[:count] if not re.fullmatch(r"[.-]|[0-9]{1,2}", cell)]:
        raise PuzzleError(f"{excerpt(odd[0])} is not a digit or an empty cell")

    def numbers(text: str) -> list[int]:
        return [int(number) for number in re.findall("[0-9]{1,2}", text)]

    played = [cell.partition("[") for cell in (cells[count:] + ["."] * count)[:count]]
    return grids.game(
        [
            grids.Written(sum(numbers(given)), sum(numbers(digit)), corner=numbers(notes))
            for given, (digit, _, notes) in zip(cells, played, strict=False)
        ]
    )
