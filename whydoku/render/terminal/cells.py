"""What is written inside each cell of a text grid."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from textwrap import wrap

from whydoku.deductions.engine.step import COLOURS
from whydoku.deductions.support.words import listed
from whydoku.explain.document import printable
from whydoku.explain.picture import Drawn, Part, Picture, Square
from whydoku.grid.geometry import Cell, Cells, mask_of
from whydoku.grid.shapes import Line, Mark, Outline, Tint
from whydoku.render.terminal.letters import Letters
from whydoku.render.terminal.signs import Signs

Span = tuple[str, str]
"""Text and its rich style."""
Row = list[Span]

_ENDS = {"circle": "({})", "bulb": "({})"}
_BULB = "( )", "cyan"
_LONGEST_CAST = 6
"""A part of a pattern with more cells is marked in the grid, and not listed under it."""


def _walls_show(cage: Outline, cages: list[Outline], picture: Picture) -> bool:
    """Whether a cage needs no letter: it is in one piece, apart from all others, and wholly in the light."""
    cells = {*cage.cells}
    apart = sum(not cells.isdisjoint(other.cells) for other in cages) == 1
    return apart and not cage.beyond and len(list(picture.grid.areas(mask_of(cells)))) == 1


def _is_stroked(line: Line) -> bool:
    """Whether each cell of a line touches the next, so that strokes between cells can draw it."""
    return all(max(abs(a.row - b.row), abs(a.column - b.column)) == 1 for a, b in pairwise(line.cells))


def sign_of(mark: Mark, signs: Signs) -> str:
    """A mark as text."""
    filled = "filled " * (mark.fill.lower() not in ("#ffffff", "#fff", "white", "none"))
    return printable(mark.text) or signs.shapes.get(filled + mark.shape, "")


def _length(row: Row) -> int:
    return sum(len(text) for text, _ in row)


class Contents:
    """The cells' text."""

    def __init__(self, picture: Picture, signs: Signs, letters: Letters) -> None:
        self.picture, self.signs = picture, signs
        self.labels: dict[Cell, Row] = defaultdict(list)
        self.numbers: dict[Cell, str] = {}
        self.lettered: list[tuple[str, Drawn]] = []
        self.key: dict[str, None] = {}
        self.supposed = {entry.spot.cell: entry.spot.option for entry in picture.supposed if not entry.line}
        many = (part for part in picture.parts if part.role in COLOURS or len(part.cast) > _LONGEST_CAST)
        self.roles = dict(zip(many, signs.roles, strict=False))
        cages: list[str] = []
        marked = {drawn.shape.cells for drawn in picture.shapes if isinstance(drawn.shape, Mark)}
        routes: dict[Cells, str] = {}
        outlines = [drawn.shape for drawn in picture.shapes if isinstance(drawn.shape, Outline)]
        # The picture of a step letters only the lines that the step uses; strokes show the rest.
        in_use = bool(picture.changed) and not picture.new_clues
        for drawn in sorted(picture.shapes, key=lambda drawn: not isinstance(drawn.shape, Outline)):
            shape, style = drawn.shape, "bold yellow" if drawn.cited else "magenta"
            if isinstance(shape, Outline) and _walls_show(shape, outlines, picture):
                self.key["thin walls enclose a cage, with any total in its first cell"] = None
                self.labels[shape.cells[0]] += [(printable(shape.label), style)] * bool(shape.label)
            elif isinstance(shape, Outline):
                cages.append(letters.cages.name((*shape.cells, *shape.beyond), cages))
                self._cage(shape, cages[-1], style)
            elif isinstance(shape, Line) and in_use and not drawn.cited and _is_stroked(shape):
                if shape.start in _ENDS:
                    self.key["( ) the circle or bulb of a line that the step does not use"] = None
                    self.labels[shape.cells[0]] += [_BULB] * (_BULB not in self.labels[shape.cells[0]])
            elif isinstance(shape, Line) or (isinstance(shape, Tint) and shape.cells not in marked):
                # Clues along the same cells share a letter.
                if shape.cells not in routes:
                    routes[shape.cells] = letters.lines.name(shape.cells, routes.values())
                    self._line(shape, routes[shape.cells], "bold yellow" if drawn.cited else "cyan")
                self.lettered.append((routes[shape.cells], drawn))
            elif isinstance(shape, Mark) and len(shape.cells) == 1:
                if picture.digits:
                    self.labels[shape.cells[0]].append((sign_of(shape, signs), style))
                    self.key[f"{sign_of(shape, signs)} {drawn.kind.replace('-', ' ')}"] = None
                else:
                    self.numbers[shape.cells[0]] = sign_of(shape, signs)

    def _cage(self, cage: Outline, name: str, style: str) -> None:
        self.key["cells with the same small letter are a cage, with its total in the first"] = None
        for index, cell in enumerate(cage.cells):
            self.labels[cell].append((name + ("" if index else printable(cage.label)), style))
        for cell in cage.beyond:
            self.labels[cell].append((name, style))

    def _line(self, line: Line | Tint, name: str, style: str) -> None:
        ends = {line.cells[-1]: line.end, line.cells[0]: line.start} if isinstance(line, Line) else {}
        if _ENDS.keys() & ends.values():
            self.key["(A) the circle or bulb of line A"] = None
        for cell in dict.fromkeys(line.cells):
            self.labels[cell].append((_ENDS.get(ends.get(cell, ""), "{}").format(name), style))

    def lines(self, square: Square, width: int) -> tuple[list[Row], list[Row]]:
        """A cell's lines, unpadded: the labels, and then the digit or the marks with what happens to them."""
        if not self.picture.digits:
            return [], [[self._shade(square, width)]]
        main = self._digits(square, width)
        labels = list(self.labels.get(square.cell, ()))
        for sign in self._flags(square):
            if _length(main[0]) + len(sign[0]) <= width:
                main[0].append(sign)
            else:
                labels.append(sign)
        rows: list[Row] = []
        for text, style in labels:
            if rows and _length(rows[-1]) + len(text) <= width:
                rows[-1].append((text, style))
            else:
                rows.append([(text[:width], style)])
        return rows, main

    def _digits(self, square: Square, width: int) -> list[Row]:
        if square.digit is not None:
            if square.digit in square.new:
                return [[(self._new(str(square.digit)), "bold green")]]
            return [[(str(square.digit), "bold" if square.given else "bold blue")]]
        left = [digit for digit in square.marks if digit not in square.struck]
        if left and len(square.struck) > max(len(left), 3):
            self.key["=12 the only pencil marks that this step leaves"] = None
            return [[(text, "bold green")] for text in self._run(tuple(left), width, "=")]
        untouched = len(square.marks) == len(self.picture.digits) and len(left) > width
        rows = [[(text, "none")] for text in self._marks([] if untouched and square.struck else left, width)]
        if not rows and not square.struck:
            blank = square.dark or square.options or square.cell in self.labels
            rows = [[("" if blank else ".", "dim")]]
        if square.struck:
            self.key["-3 a pencil mark that this step removes"] = None
            rows += [[(text, "bold red")] for text in self._run(square.struck, width, "-")]
        return rows

    def _marks(self, digits: list[int], width: int) -> list[str]:
        missing = [digit for digit in self.picture.digits if digit not in digits]
        if digits:
            self.key["several digits in a cell, or one as {5}, are pencil marks"] = None
            self.key["a cell without any may be any digit that it does not see"] = None
        if len(digits) == 1:
            return [f"{{{digits[0]}}}"]
        if len(digits) > width and len(missing) == 1:
            return [f"not {missing[0]}"]
        return self._run(tuple(digits), width)

    def _run(self, digits: tuple[int, ...], width: int, sign: str = "") -> list[str]:
        if self.picture.digits[-1] < 10:
            return [sign + part for part in wrap("".join(map(str, digits)), width - len(sign))]
        parts = wrap(", ".join(map(str, digits)), width + 1 - len(sign))
        return [sign + part.replace(" ", "") for part in parts]

    def _new(self, text: str) -> str:
        self.key["[ ] what this step settles"] = None
        return f"[{text}]"

    def _option(self, option: str) -> str:
        look = self.picture.looks[option]
        sign = printable(look.marks[self.signs.plain])
        self.key[f"{sign} {printable(look.meaning)}"] = None
        return sign

    def _solid(self, square: Square) -> str:
        """The option that fills a cell, if one does."""
        return next((option for option in square.options if self.picture.looks[option].solid), "")

    def _flags(self, square: Square) -> Iterator[Span]:
        for option in square.options:
            sign = self._option(option)
            if option in square.new:
                yield self._new(sign), "bold green"
            elif option != self._solid(square) or square.dark:
                yield sign, self.picture.looks[option].style
        if pointed := self._pointed(square):
            yield pointed, "bold red" if pointed == "!" else "bold yellow"

    def marking(self, part: Part) -> str:
        """Where a part of the pattern is: its sign, and any of its cells that show another."""
        if part not in self.roles:
            return listed(part.cast)
        squares = [self.picture.squares[cell] for cell in part.cast if cell in self.picture.squares]
        sign, shaded = self.roles[part], not self.picture.digits
        others = [each.cell for each in squares if (shaded and each.new) or self._pointed(each) != sign]
        return f"marked {sign}" + f", and {listed(others)}" * bool(others)

    def role_of(self, cell: Cell) -> Part | None:
        """The first of the parts marked in the grid that has a cell."""
        return next((part for part in self.roles if cell in part.cast), None)

    def _pointed(self, square: Square) -> str:
        if square.cell in self.supposed:
            self.key["? where the supposition is made"] = None
            return "?"
        if square.cell in self.picture.wrong:
            self.key[f"! {self.picture.wrong_means}"] = None
            return "!"
        if part := self.role_of(square.cell):
            return self.roles[part]
        if (square.look or square.changed) and not square.new and not square.struck:
            self.key["* a cell to look at"] = None
            return "*"
        return ""

    def _shade(self, square: Square, width: int) -> Span:
        """A cell of a puzzle without digits."""
        solid, number = self._solid(square), self.numbers.get(square.cell)
        if solid:
            self.key[f"{self.signs.sea} {self.picture.looks[solid].meaning}"] = None
        sign = number or "".join(self._option(option) for option in square.options if option != solid)
        if square.new and not number:
            return self._new(sign.center(width - 2, self.signs.sea) if solid else sign), "bold green"
        pointed = self._pointed(square)
        text = sign.center(width - len(pointed), self.signs.sea) if solid else (sign or ".").rjust(width - 1)
        style = self.picture.looks[solid or square.options[0]].style if square.options else "dim"
        return text + (pointed or " " * (not solid)), "bold" if number else style

    def filling(self, square: Square) -> Span:
        """What pads a cell's lines."""
        if square.dark:
            self.key[f"{self.signs.fog} fog"] = None
            return self.signs.fog, "dim"
        if self.picture.digits and (solid := self._solid(square)):
            look = self.picture.looks[solid]
            return look.marks[self.signs.plain][0], look.style
        return " ", "none"
