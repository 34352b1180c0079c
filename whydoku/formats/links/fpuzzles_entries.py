"""A clue, and its shapes, as entries of f-puzzles JSON."""

from collections.abc import Iterator
from math import atan2, degrees
from typing import Any

from whydoku.formats.entry import Data
from whydoku.formats.links.fpuzzles import DIRECTIONS
from whydoku.grid.fog import Trigger
from whydoku.grid.geometry import Cells
from whydoku.grid.shapes import Line, Mark, Outline, Outside, Shape
from whydoku.grid.spelling import Spelling

DRAWN_BY_SITE = frozenset({
    "killercage", "arrow", "thermometer", "palindrome", "betweenline", "difference", "ratio", "xv", "odd",
    "even", "littlekillersum", "sandwichsum", "minimum", "maximum", "quadruple", "clone", "extraregion",
})  # fmt: skip
"""The keys that the sites draw by themselves. Any other needs a drawn copy."""
_POINTERS = {(1, 1): "\u2196", (1, -1): "\u2197", (-1, -1): "\u2198", (-1, 1): "\u2199"}
_BLACK = "#000000"


def named(cells: Cells) -> list[str]:
    return [str(cell).upper() for cell in cells]


def _beyond(sign: Outside) -> str:
    return f"R{sign.cell.row + sign.away[0] + 1}C{sign.cell.column + sign.away[1] + 1}"


def entry(clue: Any, spelling: Spelling, size: int, zero: int) -> Data:
    """What goes under the kind's key. The clue has the fields and shapes that its layout implies."""
    cells = named(clue.cells)
    value = {"value": spelling.label} if spelling.label else {}
    if carried := spelling.number:
        number = getattr(clue, carried.field)
        if number not in (None, carried.usual and carried.usual(size)):
            value = {"value": str(number)}
    match spelling.layout:
        case "branches":
            return {
                "lines": [named(shape.cells) for shape in clue.draw() if isinstance(shape, Line)],
                **value,
            }
        case "line" | "pairs":
            return {"lines": [cells], **value}
        case "arrow":
            bulb = getattr(clue, "pill", 1)
            first = clue.cells[bulb]
            start = min(
                clue.cells[:bulb], key=lambda c: abs(c.row - first.row) + abs(c.column - first.column)
            )
            return {"cells": cells[:bulb], "lines": [named((start, *clue.cells[bulb:]))]}
        case "cell":
            return {"cell": cells[0]}
        case "beside" | "diagonal":
            sign = next(shape for shape in clue.draw() if isinstance(shape, Outside))
            way = next(
                (name for name, (down, right) in DIRECTIONS.items() if (-down, -right) == sign.away), ""
            )
            return {"cell": _beyond(sign), **({"direction": way, "cells": cells} if way else {}), **value}
        case "digits":
            return {"cells": cells, "values": [digit or zero for digit in clue.digits]}
        case "copy":
            return {"cells": cells[: len(cells) // 2], "cloneCells": cells[len(cells) // 2 :]}
    return {"cells": cells, **value}


def trigger(clue: Trigger) -> Data:
    cells, lights = ("".join(map(str, some)) for some in (clue.cells, clue.lights))
    return {"trigger": {"type": "cellvalue", "cell": cells}, "effect": {"type": "foglight", "cells": lights}}


def drawings(shape: Shape) -> Iterator[tuple[str, Data]]:
    """The site's cosmetic entries for a shape, each with its key. A tint is a cell's own colour instead."""
    match shape:
        case Line():
            cells = named(shape.cells)
            yield "line", {"lines": [cells], "outlineC": shape.colour, "width": 2 * shape.width}
            for cell, end in ((cells[0], shape.start), (cells[-1], shape.end)):
                if end == "tip":
                    before, last = shape.cells[-2:]
                    angle = round(degrees(atan2(last.row - before.row, last.column - before.column)))
                    yield "text", _text([cell], ">") | {"fontC": shape.colour, "angle": angle}
                elif end == "diamond":
                    yield (
                        "rectangle",
                        _solid([cell], "#FFFFFF", 0.6) | {"outlineC": shape.colour, "angle": 45},
                    )
                elif end:
                    fill = shape.colour if end == "bulb" else "#FFFFFF"
                    yield "circle", _solid([cell], fill, 0.8) | {"outlineC": shape.colour}
        case Mark() if shape.shape:
            solid = _solid(named(shape.cells), shape.fill, shape.size)
            ink = "#FFFFFF" if shape.fill == _BLACK else _BLACK
            yield (
                "circle" if shape.shape == "circle" else "rectangle",
                solid | {"value": shape.text, "fontC": ink},
            )
        case Mark():
            yield "text", _text(named(shape.cells), shape.text)
        case Outside():
            yield "text", _text([_beyond(shape)], shape.text + _POINTERS.get(shape.away, ""))
        case Outline():
            yield "cage", _text(named(shape.cells), shape.label) | {"outlineC": _BLACK}


def _text(cells: list[str], text: str) -> Data:
    return {"cells": cells, "value": text, "fontC": _BLACK, "size": 0.6}


def _solid(cells: list[str], fill: str, size: float) -> Data:
    return {"cells": cells, "baseC": fill, "outlineC": _BLACK, "width": size, "height": size}
