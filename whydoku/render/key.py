"""The key to a document's pictures, and each picture in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from whydoku.deductions.support.words import capital, listed
from whydoku.explain.document import printable
from whydoku.explain.picture import Picture, Spot, Square
from whydoku.grid.geometry import Cell
from whydoku.grid.shapes import Line
from whydoku.render import clue_ink, drawing, ink, role_ink
from whydoku.render.cell_ink import Cells
from whydoku.render.ink import CELL, Drawing, Ink, Pen, within

_CELL = Cell(0, 1)
_BLANK = Square(_CELL, None, False, (), (), False, False, False, (), (), ())


def key_to_lines(pictures: Sequence[Picture]) -> list[tuple[Drawing, str]]:
    """A sample of each kind of line that nothing but its look identifies."""
    lines = {kind: shape for p in pictures for shape, kind, _ in p.shapes if clue_ink.is_plain_line(shape)}
    pair = Cell(0, 2), Cell(1, 2)
    return [
        (
            Drawing(20, 15, 80, 30, [list(clue_ink.beneath(line._replace(cells=pair)))]),
            kind.replace("-", " "),
        )
        for kind, line in lines.items()
        if isinstance(line, Line)
    ]


def key_to(pictures: Sequence[Picture]) -> list[tuple[Drawing, str]]:
    """A sample cell and its meaning, for each sign that these pictures use."""
    if not pictures:
        return []
    looks = {option: look for picture in pictures for option, look in picture.looks.items()}
    cells = Cells(range(1, 5) if pictures[0].digits else range(0), looks, crowded=False)
    squares = [square for picture in pictures for square in picture.squares.values()]

    def sample(*over: Ink, wrong: tuple[Cell, ...] = (), **fields: Any) -> Drawing:
        one, digits = [_BLANK._replace(**fields)], bool(cells.digits)
        under = [
            *cells.grounds(one),
            *drawing.washes(one, cells),
            ink.box(within(_CELL), CELL, CELL, Pen(ink.GREY)),
        ]
        inside = [*drawing.frames(one, wrong, digits), *cells.signs(one), *cells.writing(one), *over]
        return Drawing(-3, -3, CELL + 6, CELL + 6, [under, inside])

    def arc(pen: Pen, head: float = 0) -> Drawing:
        return sample(*drawing.link((8, 46), (52, 22), pen._replace(width=4, opacity=1), 0, head))

    def entries() -> Iterator[tuple[Drawing, str]]:
        if any(square.look and not square.changed for square in squares):
            yield sample(look=True), "look here"
        if any(square.changed for square in squares):
            yield sample(changed=True), "what the step changes"
        if any(square.struck for square in squares):
            yield sample(marks=(1, 4), struck=(4,)), "pencil mark removed"
        if any(square.keyed for square in squares):
            yield sample(marks=(1, 4), keyed=(4,)), "pencil mark in the pattern"
        if any(square.marks for square in squares):
            yield sample(), "no marks: any digit that it does not see"
        if note := next((square.note for square in squares if square.note), ""):
            yield sample(note=note), "what it could be before the step; = for values"
        if any(picture.houses for picture in pictures):
            yield sample(*ink.filled([_CELL], role_ink.HOUSE)), "a house that the step uses"
        if any(square.dark for square in squares):
            yield sample(dark=True), "fog"
        for option in sorted({option for square in squares for option in square.options}):
            yield sample(options=(option,)), looks[option].meaning
        if any(picture.pointers for picture in pictures):
            yield arc(drawing.pointer_pen(True), 18), "to a cage's target; dashed if only possible"
        if any(picture.ties for picture in pictures):
            yield arc(drawing.tie_pen(True)), "one end must hold"
            yield arc(drawing.tie_pen(False)._replace(dash=(5, 9))), "the ends cannot both hold"
        if any(picture.supposed for picture in pictures):
            meaning = "supposed (?), or forced by that line of the step"
            if cells.digits:
                yield sample(*cells.supposed(Spot(_CELL, 3), 0, 0)), meaning
            else:
                for index, option in enumerate(looks):
                    spot = cells.supposed(Spot(_CELL, option), 2 * bool(index), 0)
                    yield sample(*spot), f"{option} {'likewise' if index else meaning}"
        for meaning in dict.fromkeys(picture.wrong_means for picture in pictures if picture.wrong):
            yield sample(wrong=(_CELL,)), meaning

    return list(entries())


def described(picture: Picture, *, whole: bool) -> str:
    """A picture's text alternative. Unless `whole`, it tells only what a step does."""
    rows, columns = picture.window
    size = f"A {picture.grid.height} by {picture.grid.width} grid"
    if (len(rows), len(columns)) != (picture.grid.height, picture.grid.width):
        size += f", rows {rows.start + 1} to {rows.stop} and columns {columns.start + 1} to {columns.stop}"
    squares = picture.squares.values()
    parts = [size, *(_contents(picture) if whole else ())]
    parts += _sentence("New in the light:", (clue.noun for clue in picture.new_clues))
    parts += _sentence("Look at", picture.look)
    parts += [text for part in picture.parts for text in _sentence(f"{capital(part.role)}:", part.cells)]
    parts += [text.removesuffix(".") for text in picture.struck_targets]
    parts += _sentence("Settled:", (f"{s.cell} {listed(s.new)}" for s in squares if s.new))
    parts += _sentence("Removed:", (f"{listed(s.struck)} from {s.cell}" for s in squares if s.struck))
    parts += _sentence(f"{capital(picture.wrong_means)}:", picture.wrong)
    return printable(". ".join(parts) + ".")


def _sentence(start: str, items: Iterable[object]) -> list[str]:
    return [f"{start} {text}"] if (text := listed(items)) else []


def _contents(picture: Picture) -> Iterator[str]:
    squares = picture.squares.values()
    for row in picture.window[0]:
        digits = [square.digit for square in squares if square.cell.row == row]
        if any(digit is not None for digit in digits):
            yield f"Row {row + 1}: {' '.join('blank' if digit is None else str(digit) for digit in digits)}"
    for option in picture.telling:
        yield from _sentence(f"{capital(option)}:", (s.cell for s in squares if option in s.options))
    if any(square.dark for square in squares):
        yield from _sentence("Fog covers all but", (s.cell for s in squares if not s.dark))
    for shape, kind, _ in picture.shapes:
        cells = getattr(shape, "cells", None) or [getattr(shape, "cell", "")]
        label = getattr(shape, "label", "") or getattr(shape, "text", "")
        yield f"{capital(kind.replace('-', ' '))} {label} at {' '.join(map(str, cells))}"
