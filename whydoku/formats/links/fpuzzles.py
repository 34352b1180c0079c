"""Read f-puzzles JSON. Its keys say what they mean; its drawings are kept for the rules text to explain."""

from collections.abc import Callable
from functools import partial
from itertools import dropwhile
from statistics import fmean
from typing import Any

from whydoku.formats.entry import Data, Options
from whydoku.formats.limits import excerpt
from whydoku.formats.links.cells import Cell, box_of, cell_named, cells_named, names, ray
from whydoku.formats.links.colours import colour, is_ink
from whydoku.formats.links.draft import ANNEX, Draft, label_of, listed, number_in, reading
from whydoku.formats.links.drawings import Outline, Shape, Stroke, centre_of
from whydoku.formats.links.drawn_lines import joined
from whydoku.grid.errors import PuzzleError

KEYED, ANNEXED = "keyed", "annexed"
"""The tags on our drawings."""
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

_MOST_STROKES = 50
_ABOUT = {"title": "title", "author": "author", "ruleset": "rules"}
_IGNORED = {
    "id",
    "size",
    "grid",
    ANNEX,
    "disabledlogic",
    "truecandidatesoptions",
    "successMessage",
    "highlightConflicts",
}
_CELL_KEYS = {"value", "given", "region", "c", "cArray", "centerPencilMarks", "cornerPencilMarks", "parity"}
_CELL_KEYS |= {"highlight", "candidates", "givenPencilMarks", ANNEX}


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
    if isinstance(solution, str) and "," in solution:
        solution = solution.split(",")
    typed = [cell.get("value") for row in rows for cell in row]
    draft.set_solution(list(solution) if isinstance(solution, list | str) else typed)
    return draft


def _key(draft: Draft, key: str, value: Any) -> None:
    if not value or key in _IGNORED or key == "solution":
        return
    if key in ("fogofwar", "foglight"):
        draft.light(cells_named(listed(value)), reach=int(key == "fogofwar"))
    elif key == "triggereffect":
        draft.take_triggers(value)
    elif key == "metadata":
        draft.take_metadata(value)
    elif key in _ABOUT:
        draft.about[_ABOUT[key]] = str(value)
    elif key == "negative":
        for name in listed(value):
            if rules := draft.spellings.on_fpuzzles(name, negative=True):
                draft.add_rule(rules[0])
            else:
                draft.unknown.append(f"the negative rule {excerpt(name)} is not known")
    elif key in _DRAWINGS:
        for item in listed(value):
            if not _is_copy(draft, item):
                _DRAWINGS[key](draft, item)
    elif ours := draft.spellings.on_fpuzzles(key):
        if draft.spellings[ours[0]].layout == "rule":
            draft.add_rule(ours[0])
        else:
            for item in listed(value):
                _labelled(draft, ours, item)
    else:
        from difflib import get_close_matches

        known = [spelling.fpuzzles for spelling in draft.spellings.values()]
        near = get_close_matches(key[:40], [*known, *_DRAWINGS, *_ABOUT], n=1, cutoff=0.88)
        draft.unknown.append(
            f"the key {excerpt(key)} is not known" + "".join(f" (is it {n!r}?)" for n in near)
        )


def _is_copy(draft: Draft, drawing: Data) -> bool:
    """Whether we drew it, only to show what a key holds, or an annex that is still there."""
    return drawing.get(ANNEX) == KEYED or bool(draft.annex and drawing.get(ANNEX))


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
            if (marks := listed(entry.get("givenPencilMarks"))) and cell not in draft.givens:
                draft.add(
                    "pencil_marks", {"cells": names([cell]), "digits": sorted({*map(draft.digit, marks)})}
                )
            tint = colour(entry.get("c") or next(iter(listed(entry.get("cArray"))), None))
            if tint and is_ink(tint) and not _is_copy(draft, entry):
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


def _cage(draft: Draft, item: Data, killer: str = "") -> None:
    cells, label = cells_named(listed(item.get("cells"))), label_of(item.get("value"))
    if draft.take_special_cage(cells, label):
        return
    if killer and (not label or number_in(label) is not None):
        draft.add_cage(killer, cells, label)
    elif killer or label or is_ink(colour(item.get("outlineC", "#000"))):
        draft.outlines.append(Outline(cells, label, distinct=bool(killer) or None))


def _labelled(draft: Draft, keys: list[str], item: Data) -> None:
    """Kinds that share one of the site's keys are told apart by their labels."""
    label = label_of(item.get("value")).lower()
    if key := next((key for key in keys if draft.spellings[key].label.lower() in ("", label)), None):
        read_clue(draft, key, item)
    elif label:
        mark = f"{draft.spellings[keys[0]].fpuzzles} mark {excerpt(item['value'])}"
        draft.unknown.append(f"the {mark} at {names(_cells(item))} is not known")


def read_clue(draft: Draft, key: str, item: Data) -> None:
    """One of the site's entries, as a clue of the kind under `key`."""
    spelling = draft.spellings[key]
    if spelling.is_drawn("cage"):
        _cage(draft, item, key)
        return
    number = _number(item) if spelling.number else None
    match spelling.layout:
        case "line" | "pairs" | "branches":
            lines = _lines(item)
            if spelling.layout == "branches":
                lines = (
                    joined(lines[:_MOST_STROKES], branching=True, longest=draft.size) + lines[_MOST_STROKES:]
                )
            for line in lines:
                draft.add_line(key, line, number)
        case "arrow":
            bulb = _cells(item)
            for line in _lines(item):
                draft.add_arrow(key, bulb, list(dropwhile(bulb.__contains__, line)))
        case "cells":
            draft.add_clue(key, _cells(item), number)
        case "beside" | "diagonal" if spelling.number and number is None:
            pass  # The editor leaves such blanks behind.
        case "cell" | "beside":
            draft.add_clue(key, [cell_named(item["cell"])], number)
        case "diagonal":
            cells = _cells(item) if item.get("cells") else []
            cells = cells or ray(cell_named(item["cell"]), DIRECTIONS[item["direction"]], draft.size)
            draft.add_clue(key, cells, number)
        case "digits":
            if digits := [draft.digit(value) for value in listed(item.get("values"))]:
                draft.add(key, {"cells": names(_cells(item)), "digits": digits})
        case "copy":
            area, copy = names(_cells(item)), names(_cells(item, "cloneCells"))
            if {"cells": copy, "copy": area} not in draft.clues.get(key, ()):
                draft.add(key, {"cells": area, "copy": copy})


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


_DRAWINGS: dict[str, Callable[[Draft, Data], None]] = {
    "cage": _cage,
    "line": _stroke,
    **{key: partial(_shape, key=key) for key in ("circle", "rectangle", "text")},
}
