"""Documents as files: HTML, PDF, Markdown, SVG and plain text."""

from __future__ import annotations

import os
from importlib.util import find_spec
from pathlib import Path

from whydoku.explain.document import Document
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.render.files import replace_file

SUFFIXES = (".html", ".htm", ".pdf", ".md", ".svg", ".txt")
PAPERS = ("a4", "letter")


def check(path: str | os.PathLike[str], paper: str = "a4") -> None:
    """Raise PuzzleError if `write` is bound to fail, so that a long solve is not wasted."""
    path = Path(path)
    if path.suffix.lower() not in SUFFIXES:
        raise PuzzleError(f"{path}: cannot be written: its name must end in .html, .pdf, .md, .svg or .txt")
    if paper.lower() not in PAPERS:
        raise unknown("paper", paper, PAPERS)
    if os.path.isdir(path):
        raise PuzzleError(f"{path}: cannot be written: it is a folder")
    if not os.path.isdir(path.parent):
        raise PuzzleError(f"{path}: cannot be written: there is no folder {path.parent}")
    if os.path.exists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
        raise PuzzleError(f"{path}: cannot be written: it is read-only, or not an ordinary file")
    if path.suffix.lower() == ".pdf" and not find_spec("reportlab"):
        raise PuzzleError(f"{path}: cannot be written: PDF needs reportlab; run pip install 'whydoku[pdf]'")


def write(document: Document, path: str | os.PathLike[str], paper: str = "a4") -> None:
    """Write a document in the format that the suffix names. On failure an existing file is left as it was."""
    check(path, paper)
    replace_file(Path(path), _rendered(document, Path(path).suffix.lower(), paper.lower()))


def _rendered(document: Document, suffix: str, paper: str) -> bytes:
    if suffix == ".pdf":
        from whydoku.render.pdf import to_pdf

        return to_pdf(document, paper)
    if suffix == ".md":
        from whydoku.render.markdown import to_markdown

        return to_markdown(document).encode()
    if suffix == ".svg":
        from whydoku.render.sheet import to_svg

        return to_svg(document).encode()
    if suffix == ".txt":
        from whydoku.render.terminal.document import plain

        return plain(document).encode()
    from whydoku.render.html import to_html

    return to_html(document).encode()
