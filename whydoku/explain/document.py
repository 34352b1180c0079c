"""A document: what a walkthrough, a hint or a lesson says, in no particular medium.

Every string in it is plain text. No renderer reads markup from one.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from whydoku.explain.picture import Picture

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Heading(NamedTuple):
    text: str
    level: int = 1
    """1 for a section, 2 for a part of one."""
    role: Literal["", "ending", "exercise", "answers", "answer"] = ""
    """For a screen. An ending waits for the last of the steps before it. The nth answer folds away under the
    nth exercise, and the heading over all the answers goes."""


class Paragraph(NamedTuple):
    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


class Figure(NamedTuple):
    picture: Picture
    caption: str = ""
    small: bool = False
    """Small figures that follow each other stand side by side on a page."""
    per_page: int = 0
    """If set, so many of these fill a page, each under its caption."""

    @property
    def tiling(self) -> tuple[int, int]:
        """The columns and rows of a page of these."""
        across = 1 if self.per_page < 3 else 2 if self.per_page < 7 else 3
        return across, -(-self.per_page // across)


class Item(NamedTuple):
    """A line inside a step, such as one line of a what-if."""

    text: str
    items: Sequence[Item] = ()


class Numbered(NamedTuple):
    """A step. Paper never splits one across pages."""

    number: int
    title: str
    text: str
    items: Sequence[Item] = ()
    """Numbered from 1, as in the picture."""
    after: Sequence[str] = ()
    """Paragraphs on what follows from it."""
    badges: Sequence[str] = ()
    """Such as "break-in"."""
    picture: Picture | None = None
    drawn: bool = True
    """Whether the picture earns its room in running text. A page that steps through shows every one."""
    as_text: bool = True
    """Whether a drawn picture also earns the far greater room of a grid of characters."""


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class PageBreak(NamedTuple):
    """A new page, where there are pages."""


Block = Heading | Paragraph | Bullets | Figure | Numbered | Table | PageBreak


class Document(NamedTuple):
    title: str
    blocks: Sequence[Block]
    byline: str = ""
    key_first: bool = False
    """Whether the key to the pictures comes before the first of them, and not with the first step."""


def printable(text: str) -> str:
    """Text on one line, without the control characters that a terminal or a page would act on."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))
