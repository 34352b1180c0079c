"""Interactive Sudoku Solver's strings, such as `.Cage~10~R1C1~R1C2.~R5C5_3`.

Every clue is typed, so nothing is guessed. A kind names its types in `Spelling.iss`, with any fixed first
argument ("Diagonal~-1"), and its layout says how the rest are read. `iss_types` has the irregular ones.
"""

import re
from collections import defaultdict

from whydoku.formats.entry import Entry, Options
from whydoku.formats.limits import excerpt
from whydoku.formats.links import iss_types
from whydoku.formats.links.cells import Cell, all_cells, names, picture
from whydoku.formats.links.interpret import listing
from whydoku.formats.links.iss_sheet import NotKnown, Sheet
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import grid_of

_LAYOUT = ("Shape", "NoBoxes", "RegionSize", "Jigsaw")
_NO_RULE = ("And", "End", "Priority", "")
_GROUPS = ("And", "Or", "Replicate")
_MOST_ITEMS = 5_000

Item = tuple[str, list[str]]


def read(text: str, options: Options) -> Entry:
    """The puzzle in a string whose percent-encoding, if it came in a link, is already undone."""
    items = _items(text)
    of_type: dict[str, list[list[str]]] = defaultdict(list)
    for name, arguments in items:
        of_type[name].append(arguments)
    sheet = Sheet(*_shape(of_type["Shape"]), {name for name, _ in items})
    _lay_out(sheet, of_type)
    unknown = []
    for name, arguments in items:
        try:
            if name not in (*_LAYOUT, *_NO_RULE):
                iss_types.add(sheet, name, arguments)
        except NotKnown as error:
            unknown.append(f"the constraint {excerpt(error.args[0])} is not known")
        except PuzzleError as error:
            raise PuzzleError(f"{excerpt('~'.join([f'.{name}', *arguments]))}: {error}") from None
    unknown = list(dict.fromkeys(unknown))
    if unknown and not options.ignore_unknown:
        raise PuzzleError(
            f"this puzzle has rules that were not understood:{listing(unknown)}\n"
            "--ignore-unknown goes on without them."
        )
    if givens := _givens(sheet, [each for arguments in of_type[""] for each in arguments if each]):
        sheet.data["givens"] = picture([givens.get(cell, ".") for cell in all_cells(sheet.size)], sheet.size)
    return Entry("", sheet.finished(), notes=tuple(f"ignored: {problem}" for problem in unknown))


def _items(text: str) -> list[Item]:
    """The constraints that hold outright. Of a group other than `And`, only its head."""
    before, *parts = re.sub(r"(?m)^\s*#.*$|\s", "", text).split(".")
    if before or not any(parts):
        raise PuzzleError(f"{excerpt(text)} is not a list of constraints, such as .Cage~10~R1C1~R1C2")
    if len(parts) > _MOST_ITEMS:
        raise PuzzleError(f"too many constraints: the limit is {_MOST_ITEMS:,}")
    items: list[Item] = []
    within: list[str] = []
    for name, *arguments in (part.split("~") for part in parts):
        if set(within) <= {"And"}:
            items.append(("" if name == "Given" else name, arguments))
        if name in _GROUPS:
            within.append(name)
        elif name == "End" and within:
            within.pop()
    # Constraints on extra cells cannot be read without them, and would only hide the cause.
    extra = r"(V|CC|DG)[A-Z]*\d*(_\d+)*"
    if any(name in ("Var", "ChaosConstruction", "Doppelganger") for name, _ in items):
        items = [
            item for item in items if item[0] == "Var" or not any(re.fullmatch(extra, a) for a in item[1])
        ]
    return items


def _shape(shapes: list[list[str]]) -> tuple[int, range]:
    written = {"~".join(shape) for shape in shapes} or {"9x9"}
    if len(written) > 1:
        raise PuzzleError("the link has more than one Shape")
    shape = written.pop()
    match = re.fullmatch(r"(\d\d?)x\1(?:~(?:(\d)-)?(\d\d?))?", shape, re.ASCII)
    if not match or not 4 <= int(match[1]) <= 16:
        raise PuzzleError(f"the Shape {excerpt(shape)} is not known: a Sudoku is a square from 4x4 to 16x16")
    return int(match[1]), range(int(match[2] or 1), int(match[3] or match[1]) + 1)


def _lay_out(sheet: Sheet, of_type: dict[str, list[list[str]]]) -> None:
    """Boxes and jigsaw pieces. Where there are both, the pieces are extra regions."""
    size = area = sheet.size
    for arguments in of_type["RegionSize"]:
        area = sheet.number("~".join(arguments))
    boxes = [] if of_type["NoBoxes"] else _boxes(size, area)
    pieces = []
    for arguments in of_type["Jigsaw"]:
        layout = "".join(arguments[-1:])
        if len(layout) != size**2:
            raise PuzzleError(f"Jigsaw: the layout has {len(layout)} cells, not {size**2}")
        areas = defaultdict(list)
        for sign, cell in zip(layout, all_cells(size), strict=True):
            areas[sign].append(cell)
        # One area of another size stands for the cells that are in no piece.
        if sum(len(cells) != area for cells in areas.values()) > 1:
            raise PuzzleError(f"Jigsaw: the pieces must have {area} cells each")
        pieces += [cells for cells in areas.values() if len(cells) == area]
    regions = boxes or pieces
    if regions != [[(c.row, c.column) for c in box] for box in grid_of(size, size).boxes]:
        sheet.data["regions"] = [names(region) for region in regions]
    for piece in pieces if boxes else ():
        sheet.add("AllDifferent", names(piece))


def _boxes(size: int, area: int) -> list[list[Cell]]:
    """The squarest boxes of this area that tile the grid, if any do."""
    fits = [
        (high, area // high)
        for high in range(2, size)
        if high**2 <= area and not area % high and not size % high and not size % (area // high)
    ]
    return [
        [(top + row, left + column) for row in range(high) for column in range(wide)]
        for high, wide in fits[-1:]
        for top in range(0, size, high)
        for left in range(0, size, wide)
    ]


def _givens(sheet: Sheet, arguments: list[str]) -> dict[Cell, int]:
    """The cells left with one digit. Those left with several get a mark."""
    allowed: dict[Cell, set[int]] = {}
    for name, *digits in (argument.split("_") for argument in arguments):
        cell = sheet.cell(name)
        allowed[cell] = allowed.get(cell, set(sheet.digits)) & set(map(sheet.number, digits))
        if not allowed[cell]:
            raise PuzzleError(f"the givens leave {names([cell])} no digit")
    kinds = {"odd": {d for d in sheet.digits if d % 2}, "even": {d for d in sheet.digits if not d % 2}}
    for cell, left in allowed.items():
        if parity := next((word for word, digits in kinds.items() if digits == left), ""):
            sheet.add(f"Given {parity}", names([cell]))
        elif 1 < len(left) < len(sheet.digits):
            sheet.add("Given", {"cells": names([cell]), "digits": sorted(left)})
    return {cell: min(left) for cell, left in allowed.items() if len(left) == 1}
