"""A document as a PDF, on A4 or Letter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby
from textwrap import shorten
from typing import Any

from reportlab import platypus
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, KeepInFrame, KeepTogether, Spacer

from whydoku.explain.document import (
    Block,
    Bullets,
    Document,
    Figure,
    Heading,
    Item,
    Numbered,
    PageBreak,
    Paragraph,
    Table,
    printable,
)
from whydoku.explain.picture import Picture
from whydoku.render import ink
from whydoku.render.drawing import drawing_of
from whydoku.render.ink import Drawing
from whydoku.render.key import key_to, key_to_lines
from whydoku.render.pdf_ink import Plate, colour_of, marked_up

_PAPERS = {"a4": A4, "letter": LETTER}
_MARGIN = 38
_FRAME_PADDING = 6
_BESIDE = 0.56
"""The most of the width that a picture takes with text beside it."""
_LEAST_SCALE, _BETWEEN_STEPS, _STEPS_A_PAGE = 0.64, 12, 3
"""A picture shrinks to this share of its size, if three steps then fit on a page with this between."""
_MOST_INTRODUCING = 3
_ABOVE_TILES, _TILE_CAPTION = 36, 40
"""The room kept for a heading over a page of tiles, and for each one's caption."""
_MOST_SHRUNK = 2.2
"""A step that is more pages long than this would be too small to read on one."""

_BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=10, leading=13.5, spaceAfter=4)
_SMALL = ParagraphStyle("small", _BODY, fontSize=8, leading=10, textColor=colour_of(ink.GREY), spaceAfter=0)
_BOLD = ParagraphStyle("bold", _BODY, fontName="Helvetica-Bold", spaceAfter=2)
_TITLE = ParagraphStyle("title", _BOLD, fontSize=21, leading=25, spaceAfter=5)
_HEADINGS = [
    ParagraphStyle("heading", _BOLD, fontSize=size, leading=size + 4, spaceBefore=12, spaceAfter=5)
    for size in (14.5, 11.5)
]
_BULLET = ParagraphStyle("bullet", _BODY, leftIndent=12)
_TIGHT = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("LEFTPADDING", (0, 0), (-1, -1), 0)]


def to_pdf(document: Document, paper: str) -> bytes:
    """The PDF file. The same document gives the same bytes."""
    file, margins = (
        BytesIO(),
        dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN),
    )
    template = platypus.SimpleDocTemplate(
        file,
        pagesize=_PAPERS[paper],
        title=printable(document.title),
        author=printable(document.byline.removeprefix("by ")),
        creator="whydoku",
        lang="en",
        invariant=True,
        **margins,
    )
    layout = _Layout(template.width - 2 * _FRAME_PADDING, template.height - 2 * _FRAME_PADDING)

    def footer(canvas: Any, _: object) -> None:
        title = shorten(printable(document.title), 80, placeholder="...")
        line = _text(f"{title}  ·  {canvas.getPageNumber()}", ParagraphStyle("footer", _SMALL, alignment=1))
        line.wrap(template.width, _MARGIN)
        line.drawOn(canvas, _MARGIN, _MARGIN / 2)

    template.build(list(layout.story(document)), onFirstPage=footer, onLaterPages=footer)
    return file.getvalue()


def _text(text: str, style: ParagraphStyle = _BODY, bullet: str | None = None) -> Flowable:
    return platypus.Paragraph(marked_up(text), style, bulletText=bullet)


def _height(parts: Sequence[Flowable], width: float) -> float:
    return float(
        sum(part.wrap(width, 1e6)[1] + part.getSpaceBefore() + part.getSpaceAfter() for part in parts)
    )


def _lines(items: Sequence[Item], depth: int = 0) -> Iterator[Flowable]:
    indent = 12 * min(depth, 8)
    style = ParagraphStyle("line", _BODY, fontSize=8.8, leading=11.2, spaceAfter=1.5, leftIndent=indent + 16)
    style.bulletIndent, style.bulletFontSize, style.bulletColor = indent, 8.8, colour_of(ink.PURPLE)
    for number, item in enumerate(items, 1):
        yield _text(item.text, style, f"{number}.")
        yield from _lines(item.items, depth + 1)


def _pictures(blocks: Sequence[Block]) -> list[Picture]:
    shown = [b for b in blocks if isinstance(b, Figure) or (isinstance(b, Numbered) and b.drawn)]
    return [block.picture for block in shown if block.picture]


def _introduces(blocks: Sequence[Block | list[Figure]], headed: bool) -> bool:
    """Whether the first block stays on the page of a picture: as its rule, or with the heading over both."""
    for block in blocks[: _MOST_INTRODUCING + 1 if headed else 2]:
        if not isinstance(block, Paragraph | Bullets):
            return isinstance(block, Figure | list)
    return False


class _Layout:
    """Turns blocks into reportlab's flowables, for a frame of this size."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._under_key: list[float] = []
        """The height of what the key leaves of its page, once for each step still to go there."""

    def story(self, document: Document) -> Iterator[Flowable]:
        yield _text(document.title, _TITLE)
        yield _text(document.byline)
        pictures = _pictures(document.blocks)
        key, lines = list(self._key(key_to(pictures), 19)), list(self._key(key_to_lines(pictures), 40))
        waiting: list[Flowable] = []
        gathered = list(self._gathered(document.blocks))
        for index, block in enumerate(gathered):
            if isinstance(block, PageBreak):
                yield platypus.CondPageBreak(self.height - 1)
                continue
            whole = isinstance(block, Numbered | Figure | list)
            if document.key_first and (whole or isinstance(block, Heading)):
                waiting, key = key + waiting, []
            if isinstance(block, Numbered):
                if key and not document.key_first:
                    self._under_key = [self.height - _height(waiting + key, self.width)] * _STEPS_A_PAGE
                waiting, key = waiting + key, []
            parts = self._gallery(block) if isinstance(block, list) else list(self._block(block))
            if isinstance(block, Heading) or (not whole and _introduces(gathered[index:], bool(waiting))):
                waiting += parts
                continue
            if lines and key_to_lines(_pictures(block if isinstance(block, list) else [block])):
                parts, lines = parts + lines, []
            yield KeepTogether(waiting + (parts if whole else parts[:1]))
            yield from () if whole else parts[1:]
            waiting = []
        yield from waiting + key

    @staticmethod
    def _gathered(blocks: Sequence[Block]) -> Iterator[Block | list[Figure]]:
        """The blocks, with small figures in pairs and tiles by the page."""
        for size, run in groupby(blocks, lambda b: isinstance(b, Figure) and (b.per_page or 2 * b.small)):
            if size:
                figures = [block for block in run if isinstance(block, Figure)]
                yield from (figures[start : start + size] for start in range(0, len(figures), size))
            else:
                yield from run

    def _block(self, block: Block) -> Iterator[Flowable]:
        match block:
            case Heading(text, level):
                yield _text(text, _HEADINGS[level > 1])
            case Paragraph(text):
                yield _text(text)
            case Bullets(items):
                yield from (_text(text, _BULLET, "•") for text in items)
            case Figure(picture, caption):
                yield Spacer(1, 6)
                yield self._plate(picture, 0.62 if picture.digits else 0.5, self.width)
                yield Spacer(1, 4)
                yield _text(caption)
            case Table():
                yield self._table(block)
            case Numbered():
                yield from self._step(block)

    def _plate(self, picture: Picture, scale: float, room: float) -> Plate:
        drawing = drawing_of(picture)
        return Plate(drawing, min(scale, room / drawing.width, 0.78 * self.height / drawing.height))

    def _gallery(self, figures: list[Figure]) -> list[Flowable]:
        if figures[0].per_page:
            return [self._tiles(figures)]
        half = self.width / 2
        # Whole grids that come in pairs are there to be written in.
        first = figures[0].picture
        scale = 0.56 if figures[1:] and len(first.squares) == len(first.grid.cells) > 4 * 4 else 0.42
        cells = [[self._plate(f.picture, scale, half - 12), Spacer(1, 3), _text(f.caption)] for f in figures]
        return [platypus.Table([cells], [half] * len(cells), style=_TIGHT, hAlign="LEFT")]

    def _tiles(self, figures: list[Figure]) -> Flowable:
        across, down = figures[0].tiling
        width, height = self.width / across, (self.height - _ABOVE_TILES) / down
        cells: list[Any] = []
        for figure in figures:
            drawing = drawing_of(figure.picture)
            scale = min((width - 12) / drawing.width, (height - _TILE_CAPTION) / drawing.height, 1)
            cells.append(
                [_text(shorten(figure.caption, 80, placeholder="..."), _BOLD), Plate(drawing, scale)]
            )
        rows = [[*cells[at : at + across], *[""] * across][:across] for at in range(0, len(cells), across)]
        return platypus.Table(rows, [width] * across, [height] * len(rows), style=_TIGHT)

    def _table(self, table: Table) -> Flowable:
        rows = [[_text(text, _BOLD) for text in table.header], *([*map(_text, row)] for row in table.rows)]
        needs = [min(max(map(len, column)), 50) + 4 for column in zip(table.header, *table.rows, strict=True)]
        widths = [need * min(6, self.width / sum(needs)) for need in needs]
        style = [*_TIGHT, ("LINEBELOW", (0, 0), (-1, -1), 0.4, colour_of(ink.FAINT))]
        return platypus.Table(
            rows, widths, style=style, repeatRows=1, splitInRow=1, hAlign="LEFT", spaceAfter=8
        )

    def _key(self, entries: list[tuple[Drawing, str]], size: float) -> Iterator[Flowable]:
        cells = [
            part
            for sample, text in entries
            for part in (Plate(sample, size / sample.width), _text(text, _SMALL))
        ]
        if cells:
            rows = [[*cells[start : start + 8], *[""] * 8][:8] for start in range(0, len(cells), 8)]
            style = [*_TIGHT, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
            yield platypus.Table(rows, [size + 3, self.width / 4 - size - 3] * 4, style=style, spaceAfter=4)

    def _step(self, step: Numbered) -> Iterator[Flowable]:
        """A step on one page: its words beside its picture if they fit, else above it, shrunk if need be."""
        badges = "".join(
            f' <font backColor="{ink.YELLOW}">&nbsp;{marked_up(b)}&nbsp;</font>' for b in step.badges
        )
        head = platypus.Paragraph(f"{step.number}. {marked_up(step.title)} {badges}", _BOLD)
        parts = [head, _text(step.text), *_lines(step.items), *map(_text, step.after)]
        room = self.height - 24
        if step.picture and step.drawn:
            plate = self._plate(step.picture, 0.46 if step.picture.digits else 0.3, self.width)
            page = self._under_key.pop() if self._under_key else self.height
            third = (page / _STEPS_A_PAGE - _BETWEEN_STEPS) / plate.drawing.height
            if _LEAST_SCALE * plate.scale <= third < plate.scale:
                plate = Plate(plate.drawing, third)
            if plate.width * 0.8 <= _BESIDE * self.width:
                plate = Plate(plate.drawing, min(plate.scale, _BESIDE * self.width / plate.drawing.width))
            words = self.width - plate.width
            if plate.width <= _BESIDE * self.width + 1 and _height(parts, words - 12) < room:
                style = [*_TIGHT, ("TOPPADDING", (0, 0), (-1, -1), 0), ("RIGHTPADDING", (1, 0), (1, 0), 0)]
                parts = [platypus.Table([[parts, plate]], [words, plate.width], style=style)]
            else:
                parts.append(plate)
        yield platypus.HRFlowable("100%", 0.4, color=colour_of(ink.FAINT), spaceBefore=2, spaceAfter=5)
        if room < _height(parts, self.width) < _MOST_SHRUNK * room:
            parts = [KeepInFrame(self.width, room, parts, mode="shrink")]
        yield from parts
