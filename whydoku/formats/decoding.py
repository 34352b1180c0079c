"""Bytes to lines of text, whatever the encoding and line ends."""

import io
from collections.abc import Iterator
from typing import IO

from whydoku.formats.limits import PUZZLE_CHARACTERS
from whydoku.grid.errors import PuzzleError

_MARKS = (
    (b"\xff\xfe\0\0", "utf-32-le"),
    (b"\0\0\xfe\xff", "utf-32-be"),
    (b"\xff\xfe", "utf-16-le"),
    (b"\xfe\xff", "utf-16-be"),
)


def lines_of_bytes(stream: IO[bytes]) -> Iterator[str]:
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = _encoding(buffered.peek(64)[:64])
    text = io.TextIOWrapper(buffered, encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    try:
        yield from lines_of_text(text)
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
            raise PuzzleError("this is binary data, not text")
        yield (line if line.isascii() else _mended(line)).replace("\x1a", "")


def _encoding(head: bytes) -> str:
    if head.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise PuzzleError("this is a workbook or an archive, not text; save the grid as CSV")
    if head.startswith(b"\x1f\x8b"):
        raise PuzzleError("this is compressed with gzip; unpack it first")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _mended(line: str) -> str:
    """Drop byte-order marks. A line that is not UTF-8 is taken as Windows wrote it."""
    try:
        line.encode()
    except UnicodeEncodeError:
        try:
            line = line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
        except UnicodeEncodeError:
            line = line.encode(errors="replace").decode()
    return line.lstrip("\ufeff")
