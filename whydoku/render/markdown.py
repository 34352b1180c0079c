"""A document as Markdown. Its grids are text, so that a forum post needs no attachments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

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
from whydoku.render.terminal.document import Page, bare
from whydoku.render.terminal.signs import UNICODE

_ACTIVE = re.compile(r"[\\`*_\[\]<>|#~&!$^]|^[-+=]|:(?=//)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def to_markdown(document: Document) -> str:
    """The Markdown file."""
    page = Page(80, UNICODE)
    parts = [f"# {_escaped(document.title)}", _escaped(document.byline)]
    parts += [part for block in document.blocks for part in _block(block, page)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", printable(text)))


def _block(block: Block, page: Page) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield f"{'#' * (level + 1)} {_escaped(text)}"
        case Paragraph(text):
            yield _escaped(text)
        case Bullets(items):
            yield "\n".join(f"- {_escaped(text)}" for text in items)
        case Figure(picture, caption):
            yield _escaped(caption)
            yield _fenced(picture, page)
        case Table(header, rows):
            cells = [map(_escaped, header), ["---"] * len(header), *(map(_escaped, row) for row in rows)]
            yield "\n".join(f"| {' | '.join(row)} |" for row in cells)
        case Numbered():
            badges = "".join(f" *({_escaped(badge)})*" for badge in block.badges)
            yield f"**{block.number}. {_escaped(block.title)}.**{badges} {_escaped(block.text)}"
            yield "\n".join(_items(block.items))
            yield from map(_escaped, block.after)
            if block.picture and block.drawn and block.as_text:
                yield _fenced(block.picture, page)


def _items(items: Sequence[Item], indent: str = "") -> Iterator[str]:
    for number, item in enumerate(items, 1):
        lead = f"{indent}{number}. "
        yield lead + _escaped(item.text)
        yield from _items(item.items, " " * len(lead))


def _fenced(picture: Picture, page: Page) -> str:
    text = "\n".join(map(bare, page.grid(picture)))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
