"""Bytes to lines of text, whatever the encoding and line ends.

No encoding is guessed from the look of the words: a puzzle has too few, and clean UTF-8 would be misread.
"""

import io
import json
import re
from collections.abc import Iterator
from typing import IO

from whydoku.formats.limits import PUZZLE_CHARACTERS
from whydoku.grid.errors import PuzzleError

# `detect_encoding` takes text with no byte-order mark to start in ASCII, which a title may not.
_TITLE = re.compile(rb"(?s)\A(?![\xef\xfe\xff])(..)*?(?=([\w\s.]\0){2}|(\0[\w\s.]){2})")


def lines_of_bytes(stream: IO[bytes]) -> Iterator[str]:
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = json.detect_encoding(_TITLE.sub(b"", buffered.peek(64)[:64]))
    text = io.TextIOWrapper(buffered, encoding, "surrogateescape" if "utf-8" in encoding else "replace")
    try:
        for line in lines_of_text(text):
            yield line if line.isascii() else _decoded(line.encode(errors="surrogateescape"))
    finally:
        # The stream is the caller's, and a wrapper closes what it wraps when it is collected.
        if not buffered.closed:
            text.detach()
            if buffered is not stream:
                buffered.detach()


def lines_of_text(text: IO[str]) -> Iterator[str]:
    """Lines with their ends. One past the limit comes in pieces, so memory stays bounded."""
    while line := text.readline(PUZZLE_CHARACTERS + 1):
        if "\0" in line:
            raise PuzzleError("this is binary data, not text; save a workbook as CSV, and unpack an archive")
        yield line.lstrip("\ufeff").replace("\x1a", "")


def _decoded(line: bytes) -> str:
    """A line at a time, as a collection may be files from different systems joined together."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(line, ["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
