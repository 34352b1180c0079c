"""Drawings and text as reportlab takes them."""

from __future__ import annotations

from functools import cache
from html import escape
from itertools import groupby
from typing import Any

from reportlab.lib.colors import Color, toColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.platypus import Flowable

from whydoku.explain.document import printable
from whydoku.render.ink import Disc, Drawing, Path, Pen, Text

_WIDE_FONTS = ("DejaVuSans.ttf", "NotoSans-Regular.ttf", "Arial Unicode.ttf", "arial.ttf", "Arial.ttf")
"""Looked for among the system's fonts, for letters that Helvetica lacks."""
_VIEWER_FONTS = {"shift_jis": "HeiseiKakuGo-W5", "gbk": "STSong-Light", "euc_kr": "HYGothic-Medium"}
"""East Asian fonts that PDF viewers supply, by an encoding that holds their characters."""


@cache
def _system_font() -> Any:
    for name in _WIDE_FONTS:
        try:
            font = TTFont("Wide", name)
        except TTFError:
            continue
        pdfmetrics.registerFont(font)
        return font
    return None


@cache
def _font_for(character: str) -> str | None:
    """The font that has a character: "" for the usual one, None if there is none."""
    if character.encode("cp1252", "ignore"):
        return ""
    if (font := _system_font()) and ord(character) in font.face.charToGlyph and ord(character) < 0x10000:
        return str(font.fontName)
    for encoding, name in _VIEWER_FONTS.items():
        if character.encode(encoding, "ignore"):
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None


def marked_up(text: str) -> str:
    """Plain text in the markup of reportlab's paragraphs."""
    parts = []
    for font, characters in groupby(printable(text), _font_for):
        run = "".join(characters)
        safe = "?" * len(run) if font is None else escape(run, quote=False)
        parts.append(f'<font name="{font}">{safe}</font>' if font else safe)
    return "".join(parts)


@cache
def colour_of(css: str) -> Color:
    """A CSS colour; grey for one that reportlab does not know."""
    if len(css) == 4 and css.startswith("#"):
        css = "#" + "".join(digit * 2 for digit in css[1:])
    try:
        return toColor(css)
    except ValueError:
        return Color(0.6, 0.6, 0.6)


class Plate(Flowable):
    """A drawing on the page, at `scale` points to its unit."""

    def __init__(self, drawing: Drawing, scale: float) -> None:
        super().__init__()
        self.drawing, self.scale = drawing, scale
        self.width, self.height = drawing.width * scale, drawing.height * scale

    def draw(self) -> None:
        canvas, drawing = self.canv, self.drawing
        canvas.scale(self.scale, self.scale)
        canvas.translate(-drawing.left, drawing.top + drawing.height)
        marks = (mark for layer in drawing.layers for mark in layer)
        for style, alike in groupby(marks, lambda mark: mark.font if isinstance(mark, Text) else mark.pen):
            if isinstance(style, Pen):
                self._paint([mark for mark in alike if not isinstance(mark, Text)], style)
                continue
            canvas.setFillColor(colour_of(style.colour), 1)
            canvas.setFont("Helvetica-Bold" if style.bold else "Helvetica", style.size)
            write = canvas.drawCentredString if style.centred else canvas.drawString
            for text in alike:
                if isinstance(text, Text):
                    write(round(text.at[0], 1), round(-text.baseline, 1), text.text)

    def _paint(self, marks: list[Path | Disc], pen: Pen) -> None:
        canvas = self.canv
        if pen.fill:
            canvas.setFillColor(colour_of(pen.fill), pen.opacity)
        if pen.stroke:
            canvas.setStrokeColor(colour_of(pen.stroke), pen.opacity)
            canvas.setLineWidth(pen.width)
            canvas.setLineCap(int(pen.round))
            canvas.setLineJoin(int(pen.round))
            canvas.setDash(list(pen.dash))
        path = canvas.beginPath()
        for mark in marks:
            if isinstance(mark, Disc):
                path.circle(mark.centre[0], -mark.centre[1], mark.radius)
                continue
            points = [(round(x, 1), round(-y, 1)) for x, y in mark.points]
            path.moveTo(*points[0])
            if mark.curved:
                # PDF has only cubic curves: their controls are two thirds of the way to a quadratic's.
                (bend_x, bend_y), ends = points[1], (points[0], points[2])
                controls = [value for x, y in ends for value in ((x + 2 * bend_x) / 3, (y + 2 * bend_y) / 3)]
                path.curveTo(*controls, *points[2])
            else:
                for point in points[1:]:
                    path.lineTo(*point)
            if mark.closed:
                path.close()
        canvas.drawPath(path, stroke=bool(pen.stroke), fill=bool(pen.fill), fillMode=1)
