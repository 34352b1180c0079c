"""Pictures, documents and facts as the page takes them. Each is made from a state, so none sees into fog."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from whydoku.explain.document import Block, Figure, Numbered, PageBreak, printable
from whydoku.explain.picture import Picture, picture_of
from whydoku.explain.rulebook import rules_in_force
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Cell, bits
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.shapes import Mark, Outline
from whydoku.grid.state import State
from whydoku.grid.view import View
from whydoku.render import clue_ink
from whydoku.render.cell_ink import Cells
from whydoku.render.drawing import drawing_of
from whydoku.render.ink import Drawing
from whydoku.render.key import described, key_to, key_to_lines
from whydoku.render.svg import markup

Json = dict[str, Any]


def _drawn(drawing: Drawing, label: str) -> Json:
    return {"box": list(drawing[:4]), "ink": "".join(map(markup, drawing.layers)), "dots": "", "label": label}


def scene(picture: Picture, *, whole: bool = False) -> Json:
    """A picture as SVG. Its dots come again apart, as a dark page must not swap black ones with white."""
    shapes = [drawn.shape for drawn in picture.shapes]
    dots = [s for s in shapes if isinstance(s, Mark) and s.shape and len(s.cells) > 1]
    ink = [
        stroke
        for dot in dots
        if dot.cells[0] in picture.squares
        for stroke in clue_ink.above(dot, digits=True)
    ]
    return _drawn(drawing_of(picture), described(picture, whole=whole)) | {"dots": markup(ink)}


def key(pictures: Sequence[Picture]) -> list[Json]:
    """What the signs in these pictures mean."""
    return [_drawn(sample, meaning) for sample, meaning in key_to(pictures)]


def pictures_in(document: Iterable[Block]) -> list[Picture]:
    return [block.picture for block in document if isinstance(block, Figure | Numbered) and block.picture]


def blocks(document: Iterable[Block]) -> list[Json]:
    """A document's blocks, each with its fields and its `type`."""
    return [{"type": type(b).__name__.lower(), **_plain(b)} for b in document if not isinstance(b, PageBreak)]


def _plain(part: Any) -> Any:
    if isinstance(part, Picture):
        return scene(part)
    if hasattr(part, "_asdict"):
        return {name: _plain(entry) for name, entry in part._asdict().items()}
    if isinstance(part, list | tuple):
        return [_plain(entry) for entry in part]
    return printable(part) if isinstance(part, str) else part


def sight(puzzle: Puzzle, start: State) -> Json:
    """The puzzle as far as it is lit, with nothing of the player's on it."""
    view, picture = start.view, picture_of(start, marks=False, puzzle=puzzle)
    shapes = [drawn.shape for drawn in picture.shapes]
    labelled = [s.cells[0] for s in shapes if isinstance(s, Outline) and s.label]
    labelled += [s.cells[0] for s in shapes if isinstance(s, Mark) and s.text and len(s.cells) == 1]
    givens = start.placed << view.size | start.known & view.plain_mask & ~view.digit_mask
    return {
        "picture": scene(picture, whole=True),
        "givens": marks(view, givens)["cells"],
        "dark": _names(view.grid.cells_of(view.grid.whole & ~view.lit)),
        "labelled": _names(labelled),
        "groups": [_names(group.cells) for group in view.groups],
        "rules": [printable(text) for text in rules_in_force(view.setup)],
        "key": [_drawn(sample, meaning) for sample, meaning in key_to_lines([picture])],
    }


def _names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell) for cell in cells]


def options(start: State) -> list[Json]:
    """Each option of each layer: how a fact spells it, and how it looks in the first cell."""
    view, picture = start.view, picture_of(start, marks=False)
    pen, cell = Cells(view.digits, picture.looks, crowded=True), view.grid.cells[0]
    found = []
    for layer in view.layers:
        for option in layer.options:
            name = view.name(layer, option)
            square = [picture.squares[cell]._replace(options=(name,), dark=False)]
            found.append(
                {
                    "layer": layer.kind,
                    "option": option,
                    "name": name,
                    "fact": view.write(view.fact(layer(cell), option))[0].replace(str(cell), "{}", 1),
                    "ground": markup(list(pen.grounds(square))),
                    "sign": markup(list(pen.signs(square))),
                }
            )
    return found


def marks(view: View, facts: Facts, before: State | None = None) -> Json:
    """Facts as a player writes them: digits, options, and the centre marks of a cell that loses a digit.
    What has no mark on a board comes as `notes`."""
    cells: dict[str, Json] = {}
    possible = before.after(facts).possible if before else ~facts
    for variable in view.variables_in(facts & view.digit_mask):
        cells[str(variable.cell)] = {"centre": variable.options(possible)}
    for candidate in bits(facts >> view.size):
        cells[str(view.cell_of(candidate))] = {"digit": view.option_of[candidate]}
    rest = facts & view.all & ~view.digit_mask
    for variable in view.variables_in(rest & view.plain_mask):
        if len(left := variable.options(possible)) == 1:
            cells.setdefault(str(variable.cell), {}).setdefault("options", {})[variable.kind] = left[0]
            rest &= ~variable.mask
    return {"cells": cells, "notes": view.write(rest)}
