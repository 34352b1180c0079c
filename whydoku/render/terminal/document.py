"""A document in a terminal, or as plain text."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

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
from whydoku.render.terminal.grid import Row, TextGrid
from whydoku.render.terminal.letters import Letters
from whydoku.render.terminal.signs import ASCII, UNICODE, Signs, signs_for

if TYPE_CHECKING:
    from rich.console import Console

_WIDEST_TEXT = 100
_NARROWEST = 30
_PLAIN_BARS = str.maketrans("▁▂▃▄▅▆▇█", "_.-=+*#@")


def show(document: Document, console: Console | None = None) -> None:
    """Print a document. With no console it goes to standard output, through rich only for a terminal."""
    if console is None and not (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")):
        encoding = sys.stdout.encoding or "utf-8"
        for row in Page(80, signs_for(encoding)).rows(document):
            sys.stdout.write(_encodable(bare(row), encoding) + "\n")
        return
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    console = console or Console()
    segments = []
    for row in Page(console.width, signs_for(console.encoding)).rows(document):
        segments += [Segment(_encodable(text, console.encoding), Style.parse(style)) for text, style in row]
        segments.append(Segment.line())
    console.print(Segments(segments), crop=False, end="")


def plain(document: Document, width: int = 80, *, ascii_only: bool = False) -> str:
    """A document as text without colour."""
    return "".join(bare(row) + "\n" for row in Page(width, ASCII if ascii_only else UNICODE).rows(document))


def bare(row: Row) -> str:
    """A row without its styles."""
    return "".join(text for text, _ in row).rstrip()


def _encodable(text: str, encoding: str) -> str:
    if not encoding.lower().startswith("utf"):
        text = text.translate(_PLAIN_BARS)
    return text.encode(encoding, "replace").decode(encoding)


class Page:
    """Lays blocks out as rows of styled text."""

    def __init__(self, width: int, signs: Signs) -> None:
        self.width, self.signs = max(width, _NARROWEST), signs
        self.explained: set[str] = set()
        self.letters: Letters | None = None
        """Kept from the first grid with fog, as its clues grow in number from one grid to the next."""

    def rows(self, document: Document) -> Iterator[Row]:
        """A whole document."""
        parts = [list(self._title(document)), *(list(self._block(block)) for block in document.blocks)]
        for index, part in enumerate(filter(None, parts)):
            if index:
                yield []
            yield from part

    def _title(self, document: Document) -> Iterator[Row]:
        yield from self._underlined(document.title, "=")
        yield from self._text(document.byline, style="italic")

    def _block(self, block: Block) -> Iterator[Row]:
        match block:
            case Heading(text, 1):
                yield from self._underlined(text, self.signs.light[0])
            case Heading(text):
                yield from self._text(text, style="bold underline")
            case Paragraph(text):
                yield from self._text(text)
            case Bullets(items):
                for text in items:
                    yield from self._text(text, "- ")
            case Figure(picture, caption):
                yield from self._text(caption, style="italic")
                yield from self.grid(picture)
            case Numbered():
                yield from self._step(block)
            case Table():
                yield from self._table(block)

    def _text(self, text: str, lead: str = "", style: str = "none") -> Iterator[Row]:
        room = max(min(self.width, _WIDEST_TEXT) - len(lead), 10)
        for index, line in enumerate(wrap(printable(text), room, break_on_hyphens=False)):
            yield [(" " * len(lead) if index else lead, "none"), (line, style)]

    def _underlined(self, text: str, sign: str) -> Iterator[Row]:
        rows = list(self._text(text, style="bold"))
        if rows:
            yield from rows
            yield [(sign * max(len(bare(row)) for row in rows), "dim")]

    def _step(self, step: Numbered) -> Iterator[Row]:
        lead = f"{step.number}.".rjust(3) + " "
        indent = " " * len(lead)
        badges = [(f"  [{printable(badge)}]", "bold magenta") for badge in step.badges]
        yield [(lead, "bold"), (printable(step.title), "bold cyan"), *badges]
        as_grid = step.picture if step.drawn and step.as_text else None
        if step.picture and not as_grid and (new := [clue for clue in step.picture.new_clues if clue.cells]):
            shown = (f"{clue.noun} ({' '.join(map(str, clue.cells))})" for clue in new)
            yield from self._text(f"New in the light: {'; '.join(shown)}.", indent, style="dim")
        yield from self._text(step.text, indent)
        yield from self._items(step.items, indent)
        for text in step.after:
            yield from self._text(text, indent)
        if as_grid:
            yield []
            yield from self.grid(as_grid)

    def _items(self, items: Sequence[Item], indent: str) -> Iterator[Row]:
        for number, item in enumerate(items, 1):
            lead = f"{indent}{number:>{len(str(len(items)))}}) "
            yield from self._text(item.text, lead)
            yield from self._items(item.items, " " * min(len(lead), self.width // 2))

    def grid(self, picture: Picture) -> Iterator[Row]:
        """A grid, its lists, and the key to any sign not met before."""
        if self.letters is None and any(square.dark for square in picture.squares.values()):
            self.letters = Letters()
        grid = TextGrid(picture, self.width, self.signs, self.letters)
        yield from grid.rows()
        for text in grid.lists():
            yield from self._text(text, "  ")
        if fresh := [entry for entry in grid.key() if entry not in self.explained]:
            self.explained.update(fresh)
            yield from self._text("; ".join(fresh) + ".", "  Key: ", "dim")

    def _table(self, table: Table) -> Iterator[Row]:
        cells = [[printable(text) for text in row] for row in (table.header, *table.rows)]
        widths = [max(1, *map(len, column)) for column in zip(*cells, strict=True)]
        while sum(widths) + 2 * (len(widths) - 1) > self.width and max(widths) > 4:
            widths[widths.index(max(widths))] -= 1
        for index, row in enumerate(cells):
            wrapped = [wrap(text, width) for text, width in zip(row, widths, strict=True)]
            for line in range(max(map(len, wrapped))):
                texts = ["".join(w[line : line + 1]).ljust(n) for w, n in zip(wrapped, widths, strict=True)]
                yield [("  ".join(texts).rstrip(), "none" if index else "bold")]
            if not index:
                yield [("  ".join(self.signs.light[0] * width for width in widths), "dim")]
