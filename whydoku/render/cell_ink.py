"""What is drawn in cells: grounds, digits, pencil marks and signs."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil, sqrt

from whydoku.explain.picture import Spot, Square
from whydoku.grid.geometry import Cell
from whydoku.grid.terms import Look
from whydoku.render import ink
from whydoku.render.ink import CELL, Disc, Font, Ink, Path, Pen, Point, Text, within

_HEART = ((0, 5), (-5, -0.5), (-5, -3), (-3, -4.6), (0, -2.2), (3, -4.6), (5, -3), (5, -0.5))
_WAVE = ((-6, 1.5), (-3, -1.5), (0, 1.5), (3, -1.5), (6, 1.5))


class Cells:
    """Draws the cells of one puzzle. In a `crowded` one, the marks keep clear of totals and signs."""

    def __init__(self, digits: range, looks: Mapping[str, Look], crowded: bool) -> None:
        self.digits, self.looks = digits, looks
        self.across = max(ceil(sqrt(len(digits))), 1)
        self.down = max(ceil(len(digits) / self.across), 1)
        self.middle: Point = (30, 35.5) if crowded else (30, 30)
        self.span: Point = (40, 37) if crowded else (46, 46)
        self.mark_size = min(self.span[1] / self.down + 1, self.span[0] / self.across + 1, 17)
        if digits and digits[-1] > 9:
            self.mark_size *= 0.8
            self.span = (self.span[0] + 9, self.span[1])
        self.corner = (48, 12)

    def place(self, spot: Spot) -> Point:
        """Where a pencil mark or a layer's sign goes."""
        if not self.digits:
            return within(spot.cell)
        if not isinstance(spot.option, int) or spot.option not in self.digits:
            return within(spot.cell, *self.corner)
        row, column = divmod(spot.option - self.digits[0], self.across)
        x = self.middle[0] + self.span[0] * ((column + 0.5) / self.across - 0.5)
        return within(spot.cell, x, self.middle[1] + self.span[1] * ((row + 0.5) / self.down - 0.5))

    def grounds(self, squares: Sequence[Square]) -> Iterator[Ink]:
        """Fog, and the colours of the layers."""
        colours = {o: (not self.digits and k.solid) or k.ground for o, k in self.looks.items() if k.ground}
        for option, colour in colours.items():
            yield from ink.filled([s.cell for s in squares if option in s.options], colour)
        dark = {square.cell: bool(colours.keys() & square.options) for square in squares if square.dark}
        yield from ink.filled([cell for cell, coloured in dark.items() if not coloured], ink.FOG)
        yield from ink.filled([cell for cell, coloured in dark.items() if coloured], ink.FOG, 0.75)

    def signs(self, squares: Sequence[Square]) -> Iterator[Ink]:
        """What tells the layers apart without colour."""
        for option in dict.fromkeys(option for square in squares for option in square.options):
            for square in squares:
                if option in square.options:
                    yield from self._sign(square.cell, option, square.options.index(option))

    def _sign(self, cell: Cell, option: str, order: int) -> Iterator[Ink]:
        look = self.looks[option]
        if look.glyph == "cross":
            pen = Pen(look.colour, 2, opacity=0.55)
            yield Path([within(cell, 11, 11), within(cell, 49, 49)], pen)
            yield Path([within(cell, 49, 11), within(cell, 11, 49)], pen)
        elif self.digits:
            pitch = 13 if look.glyph else 18
            yield from glyph(within(cell, self.corner[0] - pitch * order, self.corner[1]), look, look.colour)
        elif look.glyph == "dot":
            yield Path([within(cell)] * 2, Pen(look.colour, 10))
        elif not look.solid:
            yield Text(
                within(cell, 30, 30 + 16 * order * (-1) ** order), look.marks[1], Font(18, look.colour)
            )

    def writing(self, squares: Sequence[Square], outlined: Collection[Spot] = ()) -> Iterator[Ink]:
        """Digits, pencil marks and notes. A mark in the pattern gets a ring, if not `outlined` already."""
        spots = [(square, digit) for square in squares for digit in square.marks]
        for square, digit in spots:
            if digit in square.keyed and digit not in square.struck and (square.cell, digit) not in outlined:
                yield self.ring(self.place(Spot(square.cell, digit)), Pen(ink.BLUE, 1.3, ink.PALE_BLUE))
        texts = [self._digit(square) for square in squares if square.digit is not None]
        for square, digit in spots:
            colour = ink.RED if digit in square.struck else ink.BLACK if square.dark else ink.PENCIL
            font = Font(self.mark_size, ink.BLUE if digit in square.keyed else colour, colour == ink.RED)
            texts.append(Text(self.place(Spot(square.cell, digit)), str(digit), font))
        yield from sorted(texts, key=lambda text: text.font)
        for square in (square for square in squares if square.note):
            at = within(square.cell, y=CELL - 1 if self.digits else CELL / 2)
            yield ink.box(at, 6.5 * len(square.note) + 6, 13, Pen(ink.GREY, 1, ink.WHITE))
            yield Text(at, square.note, Font(11.5, ink.BLACK, bold=True))
        reach = self.mark_size * 0.42
        for square, digit in spots:
            if digit in square.struck:
                x, y = self.place(Spot(square.cell, digit))
                yield Path([(x - reach, y + reach), (x + reach, y - reach)], Pen(ink.RED, 1.4))

    def ring(self, centre: Point, pen: Pen) -> Disc:
        """A disc the size of a pencil mark."""
        return Disc(centre, max(self.mark_size * 0.55, 7), pen)

    def _digit(self, square: Square) -> Text:
        new = square.digit in square.new
        colour = ink.GREEN if new else ink.BLACK if square.given else ink.BLUE
        font = Font(36 if self.digits[-1] < 10 else 32, colour, bold=new or square.given)
        return Text(within(square.cell, y=31), str(square.digit), font)

    def supposed(self, spot: Spot, line: int, order: int) -> Iterator[Ink]:
        """What a what-if pencils in, with the number of its line. `order` counts within a cell."""
        label, at = str(line or "?"), self.place(spot)
        if not self.digits:
            look = self.looks[spot.option]
            pen = Pen(ink.PURPLE, 2.5, ink.PURPLE if look.solid else ink.WHITE)
            label = label if look.solid or look.glyph == "dot" else f"{look.marks[1]}{label}"
            yield ink.box(at, 42, 42, pen) if look.solid else Disc(at, 19, pen)
            yield Text(at, label, Font(24, ink.WHITE if look.solid else ink.PURPLE, bold=True))
            return
        if spot.option in self.digits:
            yield self.ring(at, Pen(fill=ink.PURPLE))
            yield Text(at, str(spot.option), Font(self.mark_size * 0.9, ink.WHITE, bold=True))
            width, sign = 7 * len(label) + 6, None
        else:
            width, sign = 7 * len(label) + 20, self.looks.get(spot.option, Look(marks=("", str(spot.option))))
        x, y = within(spot.cell, CELL - width / 2 + 1, 3 + (CELL - 6) * (order % 2))
        yield ink.box((x, y), width, 13, Pen(ink.PURPLE, 1, ink.PALE_PURPLE))
        yield Text((x + 7 * bool(sign), y), label, Font(11.5, ink.PURPLE, bold=True))
        if sign:
            yield from glyph((x - width / 2 + 8.5, y), sign, ink.PURPLE)


def glyph(at: Point, look: Look, colour: str) -> Iterator[Ink]:
    """A layer's option as a small sign."""
    x, y = at
    if look.glyph == "heart":
        yield Path(
            [(x + dx * 0.85, y + dy * 0.85) for dx, dy in _HEART], Pen(colour, 1.5, colour), closed=True
        )
    elif look.glyph == "wave":
        yield Path([(x + dx * 0.85, y + dy) for dx, dy in _WAVE], Pen(colour, 1.6))
    elif look.glyph == "dot":
        yield Path([at, at], Pen(colour, 6))
    elif look.glyph == "cross":
        yield from (Path([(x - 3.5, y - way), (x + 3.5, y + way)], Pen(colour, 1.8)) for way in (-3.5, 3.5))
    else:
        yield Text(at, look.marks[1][:3], Font(9, colour, bold=True))
