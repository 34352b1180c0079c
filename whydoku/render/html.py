"""A document as one HTML file that needs no network."""

from __future__ import annotations

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from itertools import groupby

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from whydoku.explain.document import Block, Document, Figure, Numbered, printable
from whydoku.explain.picture import Picture
from whydoku.render.drawing import drawing_of
from whydoku.render.key import described, key_to, key_to_lines
from whydoku.render.svg import Library

_WIDE = 13
"""A grid of digits with more columns than this, or of shading with twice as many, needs the page's width."""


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

    script = _source("page.js")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_as_text
    )
    return environment.from_string(_source("page.html")).render(
        document=document,
        runs=[(kind, list(blocks)) for kind, blocks in groupby(document.blocks, _kind)],
        key=[(Markup(library.element(sample, "")), meaning) for sample, meaning in key],
        key_to_lines=[(Markup(library.element(sample, "")), meaning) for sample, meaning in lines],
        svg=svg,
        is_wide=lambda picture: len(picture.window[1]) > _WIDE * (1 if picture.digits else 2),
        definitions=Markup(library.definitions()),
        style=Markup(_source("page.css")),
        script=Markup(script),
        script_hash=Markup(b64encode(sha256(script.encode()).digest()).decode()),
    )


def _kind(block: Block) -> str:
    return "SmallFigure" if isinstance(block, Figure) and block.small else type(block).__name__


def _as_text(value: object) -> object:
    return printable(value) if type(value) is str else value


def _source(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")
