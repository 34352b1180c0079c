"""Text in, text out: files, grids and links to and from plain tables in the puzzle file's schema."""

from collections.abc import Mapping
from typing import Any

from whydoku.formats.entry import Entry, Options
from whydoku.formats.sources import examples, read

__all__ = ["SITES", "Entry", "Options", "examples", "read", "to_link", "to_toml"]

SITES = ("f-puzzles", "sudokupad", "puzz.link")


def to_toml(data: Mapping[str, Any]) -> str:
    """The puzzle file for `data`, laid out as a person would write it."""
    from whydoku.formats.toml_writer import document

    return document(data)


def to_link(data: Mapping[str, Any], site: str) -> str:
    """A link that opens the puzzle on one of `SITES`."""
    from whydoku.formats.links.export import write

    return write(data, site)
