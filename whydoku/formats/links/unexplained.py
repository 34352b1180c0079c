"""Drawings that no known rule explains, as the places of own rules."""

import re
from collections.abc import Iterator, Sequence
from math import dist
from typing import Any, NamedTuple

from whydoku.formats.added import labelled, looks_taken, takers
from whydoku.formats.entry import Data
from whydoku.formats.links import colours, drawn_lines, drawn_marks
from whydoku.formats.links.cells import Cell, areas, inside, names, ray
from whydoku.formats.links.draft import Draft, number_in
from whydoku.formats.links.drawings import Outline, Shape, Stroke
from whydoku.grid.errors import PuzzleError
from whydoku.rules.own.drawing import Draw

_WORDS = {
    "line": "line|segment|loop|path",
    "arrow": "arrow",
    "thermo": "thermo|bulb",
    "cage": "cage|dashed|dotted",
    "circle": "circle|ring",
    "square": "square|rectangle|diamond|box",
    "dot": "dot|circle|between|separated|joined|connected",
    "outside": "outside|diagonal|clue",
    "tint": "shaded|colou?red|cell",
}
"""What a rules text may call each shape."""


class _Drawing(NamedTuple):
    draw: Draw
    cells: list[Cell]
    label: str
    made_of: Sequence[object]

    @property
    def spot(self) -> Any:
        """As an entry of `at`."""
        label = " ".join(self.label.split())[:20]
        number = number_in(label)
        more = {"n": number} if number is not None else {"label": label} if label else {}
        return {"cells": names(self.cells), **more} if more else names(self.cells)


def take(draft: Draft, *, first: bool) -> list[Data]:
    """Move out of a draft the drawings that its added rules take. Those that replace a known rule choose
    `first`, before the text is read."""
    entries = [each for each in takers(draft.options.added) if not first or each.get("replaces")]
    drawings = list(_drawings(draft)) if entries else []
    wants = [(entry, looks_taken(entry, (each.draw for each in drawings))) for entry in entries]
    found = [
        each
        for each in drawings
        if any(each.draw in looks and labelled(entry, each.spot) is not None for entry, looks in wants)
    ]
    gone = [part for each in found for part in each.made_of]
    draft.strokes = [each for each in draft.strokes if each not in gone]
    draft.shapes = [each for each in draft.shapes if each not in gone]
    draft.outlines = [each for each in draft.outlines if each not in gone]
    draft.tints = {cell: paint for cell, paint in draft.tints.items() if cell not in gone}
    return _by_look(found)


def check_taken(data: Data, draft: Draft) -> None:
    """Refuse an added rule that found no drawing, and say which there are."""
    for entry in takers(data):
        looks = [each["draw"] for each in _by_look(list(_drawings(draft)))]
        there = f"those left are: {', '.join(looks)}" if looks else "none is left"
        raise PuzzleError(
            f"the rule {entry.get('name')!r} has no 'at' or 'each', and no unexplained drawing looks like "
            f"{entry.get('draw', 'its draw')!r}; {there}. To take one that was read as a known kind, "
            'name that kind, as in replaces = "whispers"'
        )


def left_over(draft: Draft, unread: Sequence[str]) -> tuple[Data, ...]:
    """An entry for each look of drawing that is still unexplained. Only its meaning is left to write."""
    sentences = unread or re.split(r"(?<=[.!?])\s+|\n", draft.about.get("rules", ""))
    return tuple(
        {"name": entry["draw"].partition(" from ")[0].replace("outside", "outside clue")}
        | {"says": _likeliest(Draw.read(entry["draw"]), sentences)}
        | entry
        for entry in _by_look(list(_drawings(draft)))
    )


def _likeliest(draw: Draw, sentences: Sequence[str]) -> str:
    def likeness(sentence: str) -> int:
        named = {colours.WORDS.get(word, "") for word in re.findall("[a-z]+", sentence.lower())} - {""}
        coloured = 2 if draw.colour in named else 1 if any(map(draw.is_nearly, named)) else -bool(named)
        return coloured + 2 * bool(re.search(_WORDS[draw.shape], sentence, re.IGNORECASE))

    return max(sentences, key=likeness, default="").strip(" -*")[:1000]


def _by_look(drawings: list[_Drawing]) -> list[Data]:
    spots: dict[Draw, list[Any]] = {}
    for each in drawings:
        if each.spot not in spots.setdefault(each.draw, []):
            spots[each.draw].append(each.spot)
    return [{"draw": str(draw), "at": at} for draw, at in spots.items()]


def _colour(shape: Shape) -> str:
    paint = shape.fill if colours.is_ink(shape.fill) else shape.border
    return "white" if not paint or (paint is shape.border and paint.name in ("black", "grey")) else paint.name


def _drawings(draft: Draft) -> Iterator[_Drawing]:
    size, shapes = draft.size, list(draft.shapes)
    for outline in draft.outlines:
        yield _cage(outline, shapes)
    yield from _outside(draft, shapes)
    yield from _lines([s for s in draft.strokes if all(inside(cell, size) for cell in s.path)], shapes)
    for shape in shapes:
        row, column = map(round, shape.centre)
        corner = [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)]
        cells = shape.edge or (corner if dist((row, column), shape.centre) < 0.2 else [shape.cell])
        if all(inside(cell, size) for cell in cells):
            round_ = "dot" if len(cells) == 2 else "circle"
            look = Draw("square" if shape.painted and not shape.rounded else round_, _colour(shape))
            yield _Drawing(look, cells, shape.text, [shape])
    for name in dict.fromkeys(paint.name for paint in draft.tints.values()):
        for area in areas(cell for cell, paint in draft.tints.items() if paint.name == name):
            yield _Drawing(Draw("tint", name), sorted(area), "", area)


def _cage(outline: Outline, shapes: list[Shape]) -> _Drawing:
    """A cage's label may be loose text in its first cell."""
    loose = [
        s
        for s in shapes
        if s.text and not (s.painted or s.edge or outline.label) and s.cell == min(outline.cells)
    ]
    for shape in loose:
        shapes.remove(shape)
    label = outline.label or "".join(shape.text for shape in loose)
    return _Drawing(Draw("cage"), sorted(outline.cells), label, [outline, *loose])


def _outside(draft: Draft, shapes: list[Shape]) -> Iterator[_Drawing]:
    size, pointers = draft.size, drawn_marks.pointers_of(draft)
    for shape in [each for each in shapes if each.text and not inside(each.cell, size)]:
        rays, parts = drawn_marks.diagonals_from(draft, shape, pointers)
        step = tuple((at < 0) - (at >= size) for at in shape.cell)
        label = shape.text.strip("".join(drawn_marks.POINTERS) + " \n")
        for cells in (rays or [ray(shape.cell, (step[0], step[1]), size)]) if label else ():
            if cells:
                yield _Drawing(Draw("outside"), cells, label, [shape, *parts])


def _lines(strokes: list[Stroke], shapes: list[Shape]) -> Iterator[_Drawing]:
    """A circle or a diamond on just one end of a line is where it starts."""
    ends = {shape.cell: shape for shape in shapes if shape.painted and shape.centred}
    for colour, headed in dict.fromkeys((stroke.colour.name, stroke.headed) for stroke in strokes):
        alike = [s for s in strokes if (s.colour.name, s.headed) == (colour, headed) and len(s.path) > 1]
        paths = [stroke.path for stroke in alike]
        stops = [cell for cell in ends if headed or _colour(ends[cell]) in (colour, "white")]
        whole = paths if headed else drawn_lines.joined(paths, branching=False, longest=256, stops=stops)
        for path in whole:
            marked = [cell for cell in (path[0], path[-1]) if cell in stops]
            mark = ends[marked[0]] if len(marked) == 1 else None
            made_of: list[object] = [s for s in alike if set(s.path) <= set(path)]
            if mark is None:
                yield _Drawing(Draw("arrow" if headed else "line", colour), path, "", made_of)
                continue
            if mark in shapes:
                shapes.remove(mark)
            start = "" if headed else "circle" if mark.rounded else "diamond"
            look = Draw("arrow" if headed else "line", colour, start)
            yield _Drawing(look, path if path[0] == mark.cell else path[::-1], mark.text, [*made_of, mark])
