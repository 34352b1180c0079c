"""A picture drawn in characters. Colour repeats what the signs say, and never says more."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise

from whydoku.deductions.engine.step import COLOURS
from whydoku.deductions.support.words import capital, listed
from whydoku.explain.document import printable
from whydoku.explain.picture import Picture, Spot, Square
from whydoku.grid.geometry import Cells
from whydoku.grid.shapes import Line, Mark, Outline, Outside, Shape
from whydoku.render.terminal.cells import Contents, Row, Span, sign_of
from whydoku.render.terminal.letters import Letters
from whydoku.render.terminal.signs import Signs

__all__ = ["Row", "TextGrid"]

Place = tuple[int, int]
"""A position in half cells: cell (r, c) is at (2r + 1, 2c + 1), with its borders and corners around it."""

_NONE, _LIGHT, _CROSSED, _HEAVY = range(4)
_WIDEST_CELL = 7
_PAINTS = dict(zip(COLOURS, ("on #fbeaa0", "on #a9c6ff", "on #d9b8fa"), strict=True))


def _middle(cells: Cells) -> Place:
    rows, columns = [cell.row for cell in cells], [cell.column for cell in cells]
    return min(rows) + max(rows) + 1, min(columns) + max(columns) + 1


def _text(row: Row) -> str:
    return "".join(text for text, _ in row)


class TextGrid:
    """A picture as rows of text. One that is too wide is cut into panels, one under another."""

    def __init__(self, picture: Picture, width: int, signs: Signs, letters: Letters | None = None) -> None:
        self.picture, self.signs = picture, signs
        self.contents = Contents(picture, signs, letters or Letters())
        self.region = {cell: number for number, cells in enumerate(picture.regions) for cell in cells}
        outlines = [drawn.shape for drawn in picture.shapes if isinstance(drawn.shape, Outline)]
        # A cage's dark cells may have more of it beyond them, so only its lit cells have walls.
        self.cage = {cell: {*shape.cells, *shape.beyond} for shape in outlines for cell in shape.cells}
        self.on_borders: dict[Place, Span] = {}
        self.outside: dict[tuple[int, int], Span] = {}
        self.unplaced: list[str] = []
        self._place_clues()
        squares = picture.squares.values()
        layered = bool(picture.digits) and any(square.options or square.dark for square in squares)
        self.ruled = bool(outlines or self.on_borders or self.contents.labels or layered)
        self.spaced = self.ruled or any(square.marks for square in squares)
        self.cell_width = self._cell_width()
        self.side = max((len(text) for text, _ in self.outside.values()), default=0)
        self.margin = len(str(picture.grid.height)) + 1 + self.side
        self.room = width - self.margin - self.side

    def _place_clues(self) -> None:
        for shape, _, cited in self.picture.shapes:
            if isinstance(shape, Line):
                signs = (
                    self.signs.arrows if shape.end == "tip" or shape.start == "bulb" else self.signs.strokes
                )
                way = "the way that a line runs" if signs == self.signs.arrows else "a line between two cells"
                self.contents.key[f"{' '.join(dict.fromkeys(signs.replace(' ', '')))} {way}"] = None
                for a, b in pairwise(shape.cells):
                    down, right = b.row - a.row, b.column - a.column
                    if max(abs(down), abs(right)) == 1:
                        stroke = signs[3 * down + right + 4], "bold yellow" if cited else "bold cyan"
                        self.on_borders.setdefault(_middle((a, b)), stroke)
        for shape, kind, cited in self.picture.shapes:
            style = "bold yellow" if cited else "bold magenta"
            if isinstance(shape, Mark) and len(shape.cells) > 1:
                sign, place = sign_of(shape, self.signs), _middle(shape.cells)
                if len(sign) > 1 and not place[1] % 2:
                    self.unplaced.append(
                        f"{kind.replace('-', ' ')} {sign} at {' '.join(map(str, shape.cells))}"
                    )
                    sign = self.signs.shapes["circle"]
                self.on_borders[place] = sign, style
            elif isinstance(shape, Outside):
                cell, (down, right), text = shape.cell, shape.away, printable(shape.text)
                spot = cell.row + down, cell.column + right
                if (down and right) or spot in self.outside or len(text) > 2:
                    way = f"{('down', '', 'up')[down + 1]} {('right', '', 'left')[right + 1]}".strip()
                    self.unplaced.append(f"{kind.replace('-', ' ')} {text} from {cell} going {way}")
                else:
                    self.outside[spot] = text, style

    def _cell_width(self) -> int:
        if not self.picture.digits:
            looks, squares = self.picture.looks, self.picture.squares.values()
            signs = [1 + sum(len(looks[option].marks[1]) for option in each.options) for each in squares]
            return max([2, *signs, *map(len, self.contents.numbers.values())]) + 1
        cells = [self.contents.lines(square, _WIDEST_CELL) for square in self.picture.squares.values()]
        widest = max(len(_text(row)) for labels, main in cells for row in (*labels, *main))
        return max(widest | 1 if self.spaced else widest, len(str(self.picture.digits[-1])) + 2)

    def rows(self) -> Iterator[Row]:
        """The grid."""
        for index, columns in enumerate(self._panels()):
            if index:
                yield []
            yield from self._panel(columns)

    def _panels(self) -> list[range]:
        columns = self.picture.window[1]
        for count in range(1, len(columns) + 1):
            size = -(-len(columns) // count)
            panels = [columns[start : start + size] for start in range(0, len(columns), size)]
            if all(sum(map(self._width_at, self._places(panel))) <= self.room for panel in panels):
                break
        return panels

    def _places(self, span: range, down: bool = False) -> list[int]:
        """The positions along one axis that take up room: the cells, and the borders worth drawing."""
        places = range(2 * span.start, 2 * span.stop + 1)
        if self.ruled or (self.spaced and not down):
            return list(places)
        others = [2 * other + 1 for other in self.picture.window[down]]
        return [
            place
            for place in places
            if place % 2 or any(self._wall(*((place, o) if down else (o, place))) for o in others)
        ]

    def _width_at(self, x: int) -> int:
        return self.cell_width if x % 2 else 1

    def _wall(self, y: int, x: int) -> int:
        """The weight of the border at a place between two cells."""
        grid = self.picture.grid
        a, b = grid.at((y - 1) // 2, (x - 1) // 2), grid.at(y // 2, x // 2)
        if a is None or b is None:
            return _NONE if a is b else _HEAVY
        joined = b in self.cage.get(a, ()) or a in self.cage.get(b, ())
        walled = not joined and (a in self.cage or b in self.cage)
        if self.region.get(a) != self.region.get(b):
            return _CROSSED if joined else _HEAVY
        return _LIGHT if walled or (self.ruled and not self.cage) else _NONE

    def _border(self, y: int, x: int, *, bare: bool = False) -> Row:
        """A border or a corner, with any sign that stands on it."""
        signs = self.signs
        if y % 2 or x % 2:
            weight = self._wall(y, x)
            line = ("  ", signs.light, signs.crossed, signs.heavy)[weight][y % 2]
        else:
            arms = [self._wall(y + down, x + right) for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1))]
            heavy = sum(1 << index for index, arm in enumerate(arms) if arm > _LIGHT)
            light = sum(1 << index for index, arm in enumerate(arms) if arm)
            weight, line = max(arms), signs.heavy_joints[heavy] if heavy else signs.light_joints[light]
        style, width = "none" if weight > _LIGHT else "dim", self._width_at(x)
        if bare or (y, x) not in self.on_borders:
            return [(line * width, style)]
        sign, sign_style = self.on_borders[y, x]
        return self._centred([(sign.center(min(width, 3))[:width], sign_style)], width, (line, style))

    @staticmethod
    def _centred(row: Row, width: int, filling: Span) -> Row:
        spare = width - len(_text(row))
        return [
            (filling[0] * (spare // 2), filling[1]),
            *row,
            (filling[0] * (spare - spare // 2), filling[1]),
        ]

    def _panel(self, columns: range) -> Iterator[Row]:
        rows, xs = self.picture.window[0], self._places(columns)
        numbers = "".join((str(x // 2 + 1) if x % 2 else "").center(self._width_at(x)) for x in xs)
        yield [(" " * self.margin + numbers.rstrip(), "dim")]
        yield from self._beyond(rows.start - 1, xs)
        for y in self._places(rows, down=True):
            if y % 2:
                yield from self._cells(y // 2, xs)
            else:
                yield [(" " * self.margin, "none"), *(span for x in xs for span in self._border(y, x))]
        yield from self._beyond(rows.stop, xs)

    def _beyond(self, row: int, xs: list[int]) -> Iterator[Row]:
        """The clues above or below the grid."""
        spans = [(self.outside.get((row, x // 2)) if x % 2 else None) or ("", "none") for x in xs]
        if _text(spans):
            widths = map(self._width_at, xs)
            padded = [(text.center(width), style) for (text, style), width in zip(spans, widths, strict=True)]
            yield [(" " * self.margin, "none"), *padded]

    def _cells(self, row: int, xs: list[int]) -> Iterator[Row]:
        """One row of cells, as high as its fullest needs."""
        squares = {x: self.picture.squares[self.picture.grid.rows[row][x // 2]] for x in xs if x % 2}
        lines = {x: self.contents.lines(square, self.cell_width) for x, square in squares.items()}
        above = max(bool(self.contents.labels), *(len(labels) for labels, _ in lines.values()))
        for line in range(-above, max(len(main) for _, main in lines.values())):
            left, right = (
                (not line and self.outside.get((row, column))) or ("", "none")
                for column in (xs[0] // 2 - 1, (xs[-1] + 1) // 2)
            )
            number = ("" if line else str(row + 1)).rjust(self.margin - self.side - 1) + " "
            spans = [(number, "dim"), (left[0].rjust(self.side), left[1])]
            for x in xs:
                if x % 2:
                    part = lines[x][1][line:] if line >= 0 else lines[x][0][line + above :]
                    spans += self._padded(squares[x], part[0] if part else [], centred=line >= 0)
                else:
                    spans += self._border(2 * row + 1, x, bare=bool(line))
            yield [*spans, right]

    def _padded(self, square: Square, row: Row, *, centred: bool) -> Row:
        filling, spare = self.contents.filling(square), self.cell_width - len(_text(row))
        if centred and row and row[0][0]:
            # The digit keeps to the middle, with any signs after it.
            left = min((self.cell_width - len(row[0][0])) // 2, spare)
            before, after = (
                filling[0] * (n - 1) + " " if n > 1 else filling[0] * n for n in (left, spare - left)
            )
            row = [(before, filling[1]), *row, (after[::-1], filling[1])]
        elif centred:
            row = self._centred(row, self.cell_width, filling)
        else:
            row = [*row[:1], (filling[0] * spare, filling[1]), *row[1:]]
        if not square.look and not square.changed:
            return row
        ground = "on #b8ecc0" if square.changed else "on #fbeaa0"
        if any(part.role in _PAINTS for part in self.contents.roles):
            part = self.contents.role_of(square.cell)
            if not (ground := _PAINTS.get(part.role if part else "", ground * square.changed)):
                return row
        return [(text, f"{'bold #a01010' if 'red' in style else '#000000'} {ground}") for text, style in row]

    def lists(self) -> Iterator[str]:
        """What the grid cannot show legibly, in words."""
        picture = self.picture
        lettered = sorted(self.contents.lettered, key=lambda entry: (entry[1].kind, len(entry[0]), entry[0]))
        for kind, entries in groupby(lettered, lambda entry: entry[1].kind):
            routes = dict.fromkeys(f"{name} {_route(drawn.shape, picture)}" for name, drawn in entries)
            yield f"{capital(kind.replace('-', ' '))}: {'; '.join(routes)}"
        if picture.new_clues:
            yield f"New in the light: {listed(dict.fromkeys(clue.noun for clue in picture.new_clues))}."
        if picture.parts:
            yield " ".join(f"{capital(part.role)}: {self.contents.marking(part)}." for part in picture.parts)
        if notes := [f"{square.cell} {square.note}" for square in picture.squares.values() if square.note]:
            yield f"Before the step: {'; '.join(notes)}."
        if self.unplaced:
            yield f"{capital('; '.join(self.unplaced))}."
        for source, pointers in groupby(picture.pointers, lambda pointer: pointer.source):
            yield f"Target of {source}'s cage: {listed((pointer.target for pointer in pointers), 'or')}."
        yield from picture.struck_targets
        if picture.ties:
            chain, last = "", None
            for start, end, strong in picture.ties:
                chain += "" if start == last else f"{'; ' * bool(chain)}{_node(start)}"
                chain, last = f"{chain} {'=' if strong else '-'} {_node(end)}", end
            yield f"Links: {chain}"

    def key(self) -> list[str]:
        """What the signs mean. Ask after drawing."""
        links = ["in links, = joins two of which one must hold, and - two that cannot both"]
        return [*self.contents.key, *(links if self.picture.ties else [])]


def _route(shape: Shape, picture: Picture) -> str:
    """The cells of a line or an area. Dots show where a line may go on in the dark."""
    if not isinstance(shape, Line):
        return " ".join(map(str, getattr(shape, "cells", ())))
    before, after = ("..." * picture.squares[shape.cells[end]].dark for end in (0, -1))
    return before + "-".join(map(str, shape.cells)) + after


def _node(spots: tuple[Spot, ...]) -> str:
    options = dict.fromkeys(str(spot.option) for spot in spots)
    return f"{'/'.join(dict.fromkeys(str(spot.cell) for spot in spots))}({'/'.join(options)})"
