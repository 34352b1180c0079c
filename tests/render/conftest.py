import json
from functools import cache

import pytest

from tests.support import DATA, position
from whydoku.deductions.engine.registry import Choice
from whydoku.explain.document import (
    Bullets,
    Document,
    Figure,
    Heading,
    Item,
    Numbered,
    PageBreak,
    Paragraph,
    Table,
)
from whydoku.explain.picture import picture_of
from whydoku.explain.solving import walk
from whydoku.formats.building import build


@pytest.fixture(scope="session")
def walked():
    """The walkthrough of a collection's first puzzle, with some of its keys changed."""

    @cache
    def walk_first(collection, **changes):
        data = json.loads((DATA / f"{collection}.jsonl").read_text().splitlines()[0])
        return walk(build(data | changes), Choice())

    return walk_first


@pytest.fixture(scope="session")
def markup():
    """Text that means something to every renderer."""
    return "<b>&amp;</b> [red]x[/red] *y* `z` [a](b) {{ 7*7 }} | <script>alert(1)</script> \x1b[2J\x07\u202e"


@pytest.fixture(scope="session")
def marked_up(markup):
    """A document with that text in every place."""
    picture = picture_of(position(size=4))
    step = Numbered(1, markup, markup, [Item(markup, [Item(markup)])], [markup], [markup], picture)
    figures = [Figure(picture, markup), Figure(picture, markup, small=True)]
    table = Table([markup, "two"], [["one", markup]])
    blocks = [Heading(markup), Paragraph(markup), Bullets([markup]), *figures, PageBreak(), step, table]
    return Document(markup, blocks, markup)
