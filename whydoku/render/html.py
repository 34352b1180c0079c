"""A document as one HTML file that needs no network."""

from __future__ import annotations

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from itertools import count, groupby
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from whydoku.explain.document import Block, Document, Figure, Heading, Numbered, printable
from whydoku.explain.picture import Picture
from whydoku.render.drawing import drawing_of
from whydoku.render.key import described, key_to, key_to_lines
from whydoku.render.svg import Library

_WIDE = 13
"""A grid of digits with more columns than this, or of shading with twice as many, needs the page's width."""
_LISTED = 4
"""So many sections earn a list of contents."""


class _Section(NamedTuple):
    heading: Heading | None
    address: str
    runs: list[tuple[str, list[Block]]]
    """Its blocks, those of one kind together."""
    steps: str
    """What the addresses of its steps start with."""


def to_html(document: Document) -> str:
    """The HTML file."""
    pictures = [b.picture for b in document.blocks if isinstance(b, Figure | Numbered) and b.picture]
    drawings = {picture: drawing_of(picture) for picture in pictures}
    key, lines = key_to(pictures), key_to_lines(pictures)
    library = Library([*drawings.values(), *(sample for sample, _ in key + lines)])

    def svg(picture: Picture, whole: bool) -> Markup:
        drawing = drawings[picture]
        width = round(drawing.width * (0.95 if picture.digits else 0.65))
        return Markup(library.element(drawing, described(picture, whole=whole), f'width="{width}"'))

    sections = _sections(document)
    contents = [each for each in sections if each.heading and each.heading.level == 1]
    script = _source("page.js")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_as_text
    )
    return environment.from_string(_source("page.html")).render(
        document=document,
        sections=sections,
        contents=contents if len(contents) >= _LISTED else [],
        has_lines=lambda blocks: bool(key_to_lines([block.picture for block in blocks if block.picture])),
        key=[(Markup(library.element(sample, "")), meaning) for sample, meaning in key],
        key_to_lines=[(Markup(library.element(sample, "")), meaning) for sample, meaning in lines],
        svg=svg,
        is_wide=lambda picture: len(picture.window[1]) > _WIDE * (1 if picture.digits else 2),
        definitions=Markup(library.definitions()),
        style=Markup(_source("page.css")),
        script=Markup(script),
        script_hash=Markup(b64encode(sha256(script.encode()).digest()).decode()),
    )


def _sections(document: Document) -> list[_Section]:
    parts: list[tuple[Heading | None, list[Block]]] = [(None, [])]
    for block in document.blocks:
        if isinstance(block, Heading):
            parts.append((block, []))
        else:
            parts[-1][1].append(block)
    sections, taken, stepped = [], set[str](), False
    for heading, blocks in parts:
        slug = re.sub(r"[^a-z0-9]+", "-", heading.text.lower() if heading else "top").strip("-") or "section"
        address = next(name for n in count(1) if (name := slug + f"-{n}" * (n > 1)) not in taken)
        taken.add(address)
        runs = [(kind, list(run)) for kind, run in groupby(blocks, _kind)]
        sections.append(_Section(heading, address, runs, f"{address}-step" if stepped else "step"))
        stepped |= any(isinstance(block, Numbered) for block in blocks)
    return sections


def _kind(block: Block) -> str:
    if isinstance(block, Figure) and (block.per_page or block.small):
        return "Tile" if block.per_page else "SmallFigure"
    return type(block).__name__


def _as_text(value: object) -> object:
    return printable(value) if type(value) is str else value


def _source(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")
