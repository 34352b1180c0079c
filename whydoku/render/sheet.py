"""A document as one tall SVG: each picture with its words beside it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from textwrap import wrap

from whydoku.explain.document import (
    Block,
    Bullets,
    Document,
    Figure,
    Heading,
    Item,
    Numbered,
    Paragraph,
    Table,
    printable,
)
from whydoku.explain.picture import Picture
from whydoku.render import ink
from whydoku.render.drawing import drawing_of
from whydoku.render.ink import Drawing, Font, Text
from whydoku.render.key import described, key_to, key_to_lines
from whydoku.render.svg import FONTS, Library, markup, number

_WIDTH, _MARGIN, _PICTURE = 900, 24, 470
_BODY = Font(16, centred=False)
_LETTER = 0.53
"""A generous mean width of a letter, as a share of the font's size: SVG does not wrap text."""


def to_svg(document: Document) -> str:
    """The SVG file."""
    sheet = _Sheet()
    sheet.write(document.title, _BODY._replace(size=26, bold=True))
    sheet.write(document.byline, _BODY._replace(colour=ink.GREY))
    for block in document.blocks:
        sheet.add(block)
    sheet.add_key()
    library = Library(drawing for drawing, _, _ in sheet.placed)
    height = number(sheet.y + _MARGIN / 2)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        f'height="{height}" font-family="{FONTS}"><title>{escape(printable(document.title))}</title>'
        f'<rect width="100%" height="100%" fill="#fff"/>{library.definitions()}\n{markup(sheet.texts)}\n'
        + "\n".join(library.element(*placed) for placed in sheet.placed)
        + "\n</svg>\n"
    )


class _Sheet:
    """Fills the sheet from the top. `y` is how far it has got."""

    def __init__(self) -> None:
        self.y: float = _MARGIN
        self.texts: list[Text] = []
        self.placed: list[tuple[Drawing, str, str]] = []
        self.pictures: list[Picture] = []

    def write(self, text: str, font: Font = _BODY, left: float = _MARGIN, lead: str = "") -> None:
        indent = len(lead) * font.size * 0.6 + 6 * bool(lead)
        lines = wrap(printable(text), max(int((_WIDTH - _MARGIN - left - indent) / font.size / _LETTER), 12))
        if lead:
            self.texts.append(Text((left, self.y + font.size * 0.7), lead, font._replace(colour=ink.GREY)))
        for line in lines:
            self.texts.append(Text((left + indent, self.y + font.size * 0.7), line, font))
            self.y += font.size * 1.4
        self.y += 8 * bool(lines)

    def add(self, block: Block) -> None:
        match block:
            case Heading(text, level):
                self.y += 10
                self.write(text, _BODY._replace(size=23 - 2 * level, bold=True))
            case Paragraph(text):
                self.write(text)
            case Bullets(items):
                for text in items:
                    self.write(text, lead="•")
            case Table(header, rows):
                self.write(" | ".join(header), _BODY._replace(bold=True))
                for row in rows:
                    self.write(" | ".join(row))
            case Figure(picture, caption):
                left, bottom = self._picture(picture, whole=True)
                self.write(caption, left=left)
                self.y = max(self.y, bottom)
            case Numbered():
                self._step(block)

    def _place(self, drawing: Drawing, label: str, x: float, scale: float) -> None:
        size = f'width="{number(drawing.width * scale)}" height="{number(drawing.height * scale)}"'
        self.placed.append((drawing, label, f'x="{number(x)}" y="{number(self.y)}" {size}'))

    def _picture(self, picture: Picture, *, whole: bool) -> tuple[float, float]:
        """Place a picture, and say where its text starts and where it ends below."""
        drawing = drawing_of(picture)
        scale = min(_PICTURE / drawing.width, 0.9 if picture.digits else 0.6)
        self.pictures.append(picture)
        self._place(drawing, described(picture, whole=whole), _MARGIN - 6, scale)
        return _MARGIN + drawing.width * scale + 18, self.y + drawing.height * scale + 16

    def _step(self, step: Numbered) -> None:
        left, bottom = float(_MARGIN), self.y
        if step.picture and step.drawn:
            left, bottom = self._picture(step.picture, whole=False)
            self.y += 14
        badges = "".join(f" ({badge})" for badge in step.badges)
        self.write(f"{step.number}. {step.title}{badges}", _BODY._replace(size=19, bold=True), left)
        self.write(step.text, left=left)
        for depth, lead, text in _flat(step.items):
            self.write(text, _BODY._replace(size=14), left + 16 * min(depth, 6), lead)
        for text in step.after:
            self.write(text, left=left)
        self.y = max(self.y + 6, bottom)

    def add_key(self) -> None:
        x, font = float(_MARGIN), Font(13, ink.GREY, centred=False)
        entries = [*key_to_lines(self.pictures), *key_to(self.pictures)]
        for drawing, meaning in entries:
            sample = 26 * drawing.width / drawing.height
            width = sample + 20 + len(meaning) * font.size * 0.48
            if x + width > _WIDTH:
                x, self.y = _MARGIN, self.y + 32
            self._place(drawing, "", x, 26 / drawing.height)
            self.texts.append(Text((x + sample + 5, self.y + 13), meaning, font))
            x += width
        self.y += 32 * bool(entries)


def _flat(items: Sequence[Item], depth: int = 0) -> Iterator[tuple[int, str, str]]:
    for index, item in enumerate(items, 1):
        yield depth, f"{index}.", item.text
        yield from _flat(item.items, depth + 1)
