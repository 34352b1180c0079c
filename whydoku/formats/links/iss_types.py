"""How the arguments of each of Interactive Sudoku Solver's types become a kind's entries."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, groupby, pairwise
from typing import Any

from whydoku.formats.limits import excerpt
from whydoku.formats.links import iss_pairs
from whydoku.formats.links.cells import Cell, names, ray, side_name
from whydoku.formats.links.iss_sheet import CELL, NotKnown, Sheet
from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import grid_of
from whydoku.grid.spelling import LINES

Read = Callable[[Sheet, str, list[str]], None]
_IRREGULAR: dict[str, Read] = dict.fromkeys(("Pair", "PairX", "Binary", "BinaryX"), iss_pairs.add)


def add(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """Enter one constraint, or raise NotKnown."""
    if arguments and sheet.keys(f"{name}~{arguments[0]}"):
        _by_layout(sheet, f"{name}~{arguments[0]}", arguments[1:])
    else:
        _IRREGULAR.get(name, _by_layout)(sheet, name, arguments)


def _reads(*types: str) -> Callable[[Read], Read]:
    def enter(read: Read) -> Read:
        _IRREGULAR.update(dict.fromkeys(types, read))
        return read

    return enter


def _by_layout(sheet: Sheet, name: str, arguments: list[str]) -> None:
    key = sheet.key(name)
    layout = sheet.spellings[key].layout
    if layout in ("rule", "negative"):
        if any(arguments):
            raise NotKnown("~".join([name, *arguments]))
        for rule in sheet.keys(name):
            sheet.add_under("rules", rule)
    elif layout == "beside":
        _beside(sheet, name, arguments)
    elif layout == "cell":
        for cell in sheet.cells(arguments):
            sheet.add(name, names([cell]))
    else:
        first, rest = _first(arguments)
        number = None if CELL.fullmatch(first) else sheet.number(first)
        _on_cells(sheet, name, number, arguments if number is None else rest)


def _first(arguments: list[str]) -> tuple[str, list[str]]:
    return "".join(arguments[:1]), arguments[1:]


def _entry(sheet: Sheet, name: str, place: str, number: int | None, field: str = "cells") -> Any:
    carried = sheet.spellings[sheet.key(name)].number
    if number is None or (carried and carried.usual and number == carried.usual(sheet.size)):
        return place
    if not carried:
        raise NotKnown(f"{name}~{number}")
    return {field: place, carried.field: number}


def _on_cells(sheet: Sheet, name: str, number: int | None, arguments: list[str]) -> None:
    closed = arguments[-1:] == ["LOOP"]
    cells = sheet.cells(arguments[:-1] if closed else arguments)
    layout = sheet.spellings[sheet.key(name)].layout
    pieces = [cells + cells[:closed]]
    if len(set(cells)) < len(cells) and (layout != "line" or cells[0] == cells[-1]):
        # A line that comes back to its start is a plain sequence there, not a loop as it is to us.
        window = {"Entropic": 3, "Modular~3": 3, "Modular~2": 2, "Modular": number}.get(name)
        if closed or not (window := window or 2 * (layout == "pairs")):
            raise NotKnown(f"{name} that visits a cell twice")
        pieces = list(_cut(cells, window))
    for piece in pieces:
        if len(piece) > 1 or layout not in LINES or name == "SumLine":
            sheet.add(name, _entry(sheet, name, names(piece), number))


def _cut(cells: list[Cell], window: int) -> Iterator[list[Cell]]:
    """Stretches that visit no cell twice, and between them hold every run of `window` cells."""
    piece: list[Cell] = []
    for cell in cells:
        if cell in piece:
            yield piece
            piece = piece[max(0, len(piece) - window + 1) :]
        piece = [*piece, cell]
    yield piece


def _beside(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """`~C1~near~far`, or with the number first: `~8~C1`, or `~8` and the cells from the clue inward."""
    if len(arguments) > 2 and CELL.fullmatch(arguments[1]):
        cells = sheet.cells(arguments[1:])
        step = (cells[1][0] - cells[0][0], cells[1][1] - cells[0][1])
        beyond = (cells[0][0] - step[0], cells[0][1] - step[1])
        side = side_name(beyond, sheet.size) if abs(step[0]) + abs(step[1]) == 1 else None
        if not side or cells != ray(beyond, step, sheet.size):
            raise NotKnown(f"{name} on cells that are not a row or column")
        sheet.add(name, _entry(sheet, name, side, sheet.number(arguments[0]), "at"))
        return
    if re.fullmatch(r"\d+", "".join(arguments[:1])):
        arguments = arguments[::-1]
    line, numbers = _first(arguments)
    match = re.fullmatch(r"([rc])([1-9][0-9]?|[a-g])(?:,(-?)1)?", line.lower())
    if not match or len(numbers) > 2:
        raise PuzzleError(f"expected a row or column and its numbers, not {excerpt('~'.join(arguments))}")
    sides = ("left", "right") if match[1] == "r" else ("top", "bottom")
    index = int(match[2], 10 if match[2].isdigit() else 17)
    for side, number in zip(sides[:: -1 if match[3] else 1], numbers, strict=False):
        if number:
            sheet.add(name, _entry(sheet, name, f"{side} {match[1]}{index}", sheet.number(number), "at"))


@_reads("Sandwich")
def _sandwich(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """There its crusts are the line's own lowest and highest digits."""
    if len(sheet.digits) > sheet.size:
        raise NotKnown(f"{name} with more digits than rows")
    _by_layout(sheet, name, arguments)


@_reads("Windoku", "DisjointSets")
def _by_boxes(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """There both go by the boxes, even if those are switched off. Our disjoint groups go by the regions."""
    usual = len(sheet.digits) == sheet.size and "RegionSize" not in sheet.types
    if not (usual if name == "Windoku" else "NoBoxes" not in sheet.types):
        if name == "Windoku" or not usual:
            raise NotKnown(f"{name} on a grid of this shape")
        for group in zip(*grid_of(sheet.size, sheet.size).boxes, strict=True):
            sheet.add("AllDifferent", " ".join(map(str, group)))
    else:
        _by_layout(sheet, name, arguments)


@_reads("Whisper")
def _whisper(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """The gap is 5 when left out, whatever the size."""
    _by_layout(sheet, name, ["5", *arguments] if CELL.fullmatch(_first(arguments)[0]) else arguments)


@_reads("Cage")
def _cage(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """A total of 0 is none. A cell listed twice counts twice."""
    first, rest = _first(arguments)
    total, cells = sheet.number(first or "0"), sheet.cells(rest)
    if total and len(set(cells)) < len(cells):
        _add_sum(sheet, cells, [1] * len(cells), total)
        total = 0
    sheet.add(name, _entry(sheet, name, names(dict.fromkeys(cells)), total or None))


@_reads("AllDifferent")
def _all_different(sheet: Sheet, name: str, arguments: list[str]) -> None:
    if len(cells := dict.fromkeys(sheet.cells(arguments))) > 1:
        sheet.add(name, names(cells))


@_reads("WhiteDot", "BlackDot", "X", "V", "GreaterThan")
def _on_edges(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """One for each two of its cells that are adjacent, the earlier first."""
    for a, b in combinations(dict.fromkeys(sheet.cells(arguments)), 2):
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1:
            sheet.add(name, names([a, b] if name == "GreaterThan" else sorted([a, b])))
            if name.endswith("Dot") and "AntiConsecutive" in sheet.types:
                # There a dot does not exempt its edge, as it does from our rule.
                iss_pairs.add_test(sheet, [a, b], lambda x, y: abs(x - y) != 1, "not consecutive")


@_reads("Arrow", "DoubleArrow", "PillArrow")
def _arrow(sheet: Sheet, name: str, arguments: list[str]) -> None:
    pill = sheet.number(_first(arguments)[0]) if name == "PillArrow" else 0
    cells = sheet.cells(arguments[bool(pill) :])
    cells[:pill] = sorted(cells[:pill])
    if not 0 <= pill <= 3 or len(cells) <= max(pill, 1):
        raise PuzzleError("it has too few cells, or too long a pill")
    weights = [-(10**place) for place in range(max(pill, 1))][::-1]
    weights += [1] * (len(cells) - len(weights) - 1) + [-1 if name == "DoubleArrow" else 1]
    if pill and sheet.digits[-1] > 9:
        raise NotKnown("PillArrow with digits past 9")
    starts = any(_touch(cell, cells[pill]) for cell in cells[:pill])
    drawable = starts and all(
        _touch(*step) for part in (cells[:pill], cells[pill:]) for step in pairwise(part)
    )
    if len(set(cells)) < len(cells) or (pill and not drawable):
        _add_sum(sheet, cells, weights, 0)
    elif pill:
        sheet.add(name, {"pill": names(cells[:pill]), "line": names(cells[pill:])})
    else:
        sheet.add(name, names(cells))


def _touch(a: Cell, b: Cell) -> bool:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


@_reads("Sum")
def _sum(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """`~total~cells`. The total may go on `_=_` with a weight for each cell."""
    first, rest = _first(arguments)
    total, weighed, listed = first.partition("_=_")
    cells = sheet.cells(rest)
    weights = list(map(sheet.number, listed.split("_"))) if weighed else [1] * len(cells)
    if len(weights) != len(cells):
        raise PuzzleError(f"it has {len(weights)} coefficients for {len(cells)} cells")
    _add_sum(sheet, cells, weights, sheet.number(total))


def _add_sum(sheet: Sheet, cells: list[Cell], weights: list[int], total: int) -> None:
    merged: Counter[Cell] = Counter()
    for cell, weight in zip(cells, weights, strict=True):
        merged[cell] += weight
    kept = {cell: weight for cell, weight in merged.items() if weight}
    weighed = {} if set(kept.values()) == {1} else {"weights": list(kept.values())}
    if kept or total:
        sheet.add("Sum", {"cells": names(kept), "total": total, **weighed})


@_reads("LittleKiller")
def _little_killer(sheet: Sheet, name: str, arguments: list[str]) -> None:
    """Its first cell alone gives the direction, which turns with the side of the grid."""
    if len(arguments) > 2:
        _by_layout(sheet, name, arguments)
        return
    if len(arguments) != 2:
        raise PuzzleError("expected a total and a cell")
    total, first = arguments[:: -1 if CELL.fullmatch(arguments[0]) else 1]
    (row, column), last = sheet.cell(first), sheet.size - 1
    sides = {
        (1, 1): column == 0 and row < last,
        (1, -1): row == 0 and column > 0,
        (-1, -1): column == last and row > 0,
        (-1, 1): row == last and column < last,
    }
    step = next((step for step, starts in sides.items() if starts), None)
    if not step:
        raise PuzzleError(f"{first} is not on the border")
    cells = [(row, column), *ray((row, column), step, sheet.size)]
    sheet.add(name, _entry(sheet, name, names(cells), sheet.number(total)))


@_reads("Quad")
def _quadruple(sheet: Sheet, name: str, arguments: list[str]) -> None:
    first, digits = _first(arguments)
    row, column = sheet.cell(first)
    cells = [(row + down, column + right) for down in (0, 1) for right in (0, 1)]
    sheet.add(name, {"cells": names(cells), "digits": list(map(sheet.number, digits))})


@_reads("ContainAtLeast", "ContainExact")
def _contain(sheet: Sheet, name: str, arguments: list[str]) -> None:
    first, rest = _first(arguments)
    entry = {"cells": names(sheet.cells(rest)), "digits": list(map(sheet.number, re.split("[_,]", first)))}
    sheet.add(name, entry | ({"exactly": True} if name == "ContainExact" else {}))


@_reads("LookAndSay")
def _look_and_say(sheet: Sheet, name: str, arguments: list[str]) -> None:
    first, rest = _first(arguments)
    sheet.add(name, {"cells": names(sheet.cells(rest)), "says": first})


@_reads("SameValues")
def _same_values(sheet: Sheet, name: str, arguments: list[str]) -> None:
    first, rest = _first(arguments)
    count, cells = sheet.number(first), sheet.cells(rest)
    if count < 2 or len(cells) % count:
        raise PuzzleError(f"{len(cells)} cells do not make {count} sets of one size")
    size = len(cells) // count
    sheet.add(name, {"groups": [names(cells[at : at + size]) for at in range(0, len(cells), size)]})


@_reads("EqualSum")
def _equal_sum(sheet: Sheet, name: str, arguments: list[str]) -> None:
    groups = [sheet.cells(run) for parts, run in groupby(arguments, lambda a: a in ("-", "")) if not parts]
    if any(len(set(group)) < len(group) for group in groups):
        for a, b in pairwise(groups):
            _add_sum(sheet, a + b, [1] * len(a) + [-1] * len(b), 0)
    elif len({frozenset(group) for group in groups}) != 1:
        sheet.add(name, {"groups": list(map(names, groups))})
