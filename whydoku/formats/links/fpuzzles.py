"""Read f-puzzles JSON. Its keys say what they mean; its drawings are kept for the rules text to explain."""

from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import Any

from whydoku.formats.entry import Data, Options
from whydoku.formats.limits import excerpt
from whydoku.formats.links.cells import Cell, box_of, cell_named, cells_named, names, ray, side_name
from whydoku.formats.links.colours import colour, is_ink
from whydoku.formats.links.draft import ANNEX, Draft, label_of, listed, number_in, reading
from whydoku.formats.links.drawings import Outline, Shape, Stroke, centre_of
from whydoku.grid.errors import PuzzleError

SWITCHES = {
    "diagonal-": "diagonal-down",
    "diagonal+": "diagonal-up",
    "antiknight": "anti-knight",
    "antiking": "anti-king",
    "disjointgroups": "disjoint-groups",
    "nonconsecutive": "non-consecutive",
}
NEGATIVES = {"xv": "xv-negative", "ratio": "ratio-negative", "foglight": "fog"}
LINES = {
    "thermometer": "thermos",
    "renban": "renbans",
    "palindrome": "palindromes",
    "betweenline": "between_lines",
}
CELL_MARKS = {"odd": "odd", "even": "even", "minimum": "minimums", "maximum": "maximums"}
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

_ABOUT = {"title": "title", "author": "author", "ruleset": "rules"}
_IGNORED = {
    "size",
    "grid",
    ANNEX,
    "disabledlogic",
    "truecandidatesoptions",
    "successMessage",
    "highlightConflicts",
}
_CELL_KEYS = {"value", "given", "region", "c", "cArray", "centerPencilMarks", "cornerPencilMarks", "parity"}
_CELL_KEYS |= {"highlight", "candidates"}


def read(table: Data, options: Options) -> Draft:
    with reading("grid"):
        rows = listed(table["grid"])
        size = table.get("size", len(rows))
        if size != len(rows) or any(len(listed(row)) != size for row in rows):
            raise PuzzleError(f"expected {excerpt(size, 10)} rows of as many cells, as the size says")
    draft = Draft("f-puzzles", len(rows), options, table.get(ANNEX))
    with reading("grid"):
        _grid(draft, rows)
    for key, value in table.items():
        with reading(key):
            _key(draft, key, value)
    solution = table.get("solution") or draft.about.get("solution")
    typed = [cell.get("value") for row in rows for cell in row]
    draft.set_solution(list(solution) if isinstance(solution, list | str) else typed)
    return draft


def _key(draft: Draft, key: str, value: Any) -> None:
    if key in ("fogofwar", "foglight") and isinstance(value, list):
        draft.light(cells_named(listed(value)), reach=int(key == "fogofwar"))
    elif not value or key in _IGNORED or key == "solution":
        return
    elif key in _ABOUT:
        draft.about[_ABOUT[key]] = str(value)
    elif key in SWITCHES:
        draft.add_rule(SWITCHES[key])
    elif key == "negative":
        for name in listed(value):
            if name in NEGATIVES:
                draft.add_rule(NEGATIVES[name])
            else:
                draft.unknown.append(f"the negative rule {excerpt(name)} is not known")
    elif key in _READERS:
        for item in listed(value):
            _READERS[key](draft, item)
    else:
        from difflib import get_close_matches

        near = get_close_matches(key[:40], [*_READERS, *SWITCHES, *_ABOUT], n=1, cutoff=0.88)
        draft.unknown.append(
            f"the key {excerpt(key)} is not known" + "".join(f" (is it {n!r}?)" for n in near)
        )


def _grid(draft: Draft, rows: list[list[Data]]) -> None:
    regions: dict[int, list[Cell]] = {}
    for row, cells in enumerate(rows):
        for column, entry in enumerate(cells):
            cell = (row, column)
            if entry.get("given") and label_of(entry.get("value")):
                draft.givens[cell] = draft.digit(entry["value"])
            if (region := entry.get("region", box_of(cell, draft.size))) is not None:
                regions.setdefault(int(region), []).append(cell)
            if entry.get("parity"):
                draft.add({"odd": "odd", "even": "even"}[entry["parity"].lower()], names([cell]))
            tint = colour(entry.get("c") or next(iter(listed(entry.get("cArray"))), None))
            if tint and is_ink(tint):
                draft.tints[cell] = tint
            draft.unknown += [
                f"the key {excerpt(key)} in {names([cell])} is not known"
                for key, value in entry.items()
                if value and key not in _CELL_KEYS
            ]
    draft.set_regions(regions[number] for number in sorted(regions))


def _cells(item: Data, key: str = "cells") -> list[Cell]:
    return cells_named(listed(item[key]))


def _lines(item: Data) -> list[list[Cell]]:
    return [cells_named(listed(line)) for line in listed(item["lines"])]


def _number(item: Data) -> int | None:
    label = label_of(item.get("value"))
    if label and number_in(label) is None:
        raise PuzzleError(f"the value {excerpt(label)} is not a whole number, so its rule is not known")
    return number_in(label)


def _cage(draft: Draft, item: Data, *, killer: bool) -> None:
    cells, label = cells_named(listed(item.get("cells"))), label_of(item.get("value"))
    if draft.take_special_cage(cells, label):
        return
    if killer and (not label or number_in(label) is not None):
        draft.add_cage(cells, number_in(label))
    elif killer or label or is_ink(colour(item.get("outlineC", "#000"))):
        draft.outlines.append(Outline(cells, label, distinct=killer or None))


def _arrow(draft: Draft, item: Data) -> None:
    bulb = _cells(item)
    for line in _lines(item):
        while line and line[0] in bulb:
            del line[0]
        draft.add_arrow(bulb, line)


def _line(draft: Draft, item: Data, *, key: str) -> None:
    for line in _lines(item):
        draft.add_line(key, line)


def _whispers(draft: Draft, item: Data) -> None:
    for line in _lines(item):
        draft.add_whisper(line, _number(item))


def _dot(draft: Draft, item: Data, *, key: str) -> None:
    draft.add_dot(key, _cells(item), _number(item))


def _xv(draft: Draft, item: Data) -> None:
    if (letter := label_of(item.get("value")).lower()) in ("x", "v"):
        draft.add(letter, names(_cells(item)))
    elif letter:
        draft.unknown.append(f"the xv mark {excerpt(item['value'])} at {names(_cells(item))} is not known")


def _little_killer(draft: Draft, item: Data) -> None:
    if (total := _number(item)) is not None:
        cells = item.get("cells") and _cells(item)
        cells = cells or ray(cell_named(item["cell"]), DIRECTIONS[item["direction"]], draft.size)
        draft.add("little_killers", {"cells": names(cells), "total": total})


def _sandwich(draft: Draft, item: Data) -> None:
    if (total := _number(item)) is not None:
        if not (side := side_name(cell_named(item["cell"]), draft.size)):
            raise PuzzleError(f"{excerpt(item['cell'])} is not beside a row or column")
        draft.add("sandwiches", {"at": side, "total": total})


def _cell_mark(draft: Draft, item: Data, *, key: str) -> None:
    draft.add(key, names([cell_named(item["cell"])]))


def _quadruple(draft: Draft, item: Data) -> None:
    if digits := [draft.digit(value) for value in listed(item.get("values"))]:
        draft.add("quadruples", {"cells": names(_cells(item)), "digits": digits})


def _clone(draft: Draft, item: Data) -> None:
    cells, copy = names(_cells(item)), names(_cells(item, "cloneCells"))
    if {"cells": copy, "copy": cells} not in draft.clues.get("clones", ()):
        draft.add("clones", {"cells": cells, "copy": copy})


def _extra_region(draft: Draft, item: Data) -> None:
    draft.add("extra_regions", names(_cells(item)))


def _stroke(draft: Draft, item: Data) -> None:
    paint = colour(item.get("outlineC", "#000"))
    for cells in _lines(item):
        if paint and is_ink(paint) and len(cells) > 1:
            points = [centre_of(cell) for cell in cells]
            draft.strokes.append(Stroke(points, paint, float(item.get("width", 0.25)) / 2, cells=cells))


def _shape(draft: Draft, item: Data, *, key: str) -> None:
    rows, columns = zip(*map(centre_of, _cells(item)), strict=True)
    shape = Shape((fmean(rows), fmean(columns)), text=label_of(item.get("value")))
    shape.angle = int(float(item.get("angle") or 0))
    if key != "text":
        shape.width, shape.height = (
            min(20.0, abs(float(item.get(side, 0.5)))) for side in ("width", "height")
        )
        shape.rounded = key == "circle"
        shape.fill, shape.border = colour(item.get("baseC", "#fff")), colour(item.get("outlineC", "#000"))
    draft.shapes.append(shape)


_READERS: dict[str, Callable[[Draft, Data], None]] = {
    "killercage": partial(_cage, killer=True),
    "arrow": _arrow,
    "whispers": _whispers,
    "difference": partial(_dot, key="white_dots"),
    "ratio": partial(_dot, key="black_dots"),
    "xv": _xv,
    "littlekillersum": _little_killer,
    "sandwichsum": _sandwich,
    "quadruple": _quadruple,
    "clone": _clone,
    "extraregion": _extra_region,
    **{theirs: partial(_line, key=ours) for theirs, ours in LINES.items()},
    **{theirs: partial(_cell_mark, key=ours) for theirs, ours in CELL_MARKS.items()},
    "cage": partial(_cage, killer=False),
    "line": _stroke,
    **{key: partial(_shape, key=key) for key in ("circle", "rectangle", "text")},
}
