"""Two grids together: a puzzle with its regions, its solution or a player's progress, in either order.

A jigsaw is written so by SudokuWiki, JSudoku and the Interactive Sudoku Solver.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import isqrt

from whydoku.formats import classic
from whydoku.formats.classic import Line
from whydoku.formats.entry import Entry, Options
from whydoku.formats.limits import SUDOKU_SIZES, excerpt
from whydoku.formats.tools import grids
from whydoku.grid.errors import PuzzleError

_CELLS = [size * size for size in SUDOKU_SIZES]


def is_layout(labels: Sequence[str]) -> bool:
    """Whether this is a map of regions, perhaps with a slip: as many labels as rows, in patches."""
    size, counts = isqrt(len(labels)), Counter(labels)
    if len(labels) not in _CELLS or abs(len(counts) - size) > 1 or max(counts.values()) > size + 2:
        return False
    return 2 * sum(labels[a] == labels[b] for a, b in grids.edges(size)) >= len(labels)


def grids_on(line: str) -> list[str]:
    """The words of a line that are grids of one size, if there are several."""
    words = re.findall(r"""[^\s,;:|#"']+""", line[:4000])
    if len(words) == 1 and len(words[0]) in [2 * count for count in _CELLS]:
        words = [words[0][: len(words[0]) // 2], words[0][len(words[0]) // 2 :]]
        return words if any(map(is_layout, words)) else []
    found = [
        word for word in words if len(word) in _CELLS and (is_layout(word) or classic.looks_like_cells(word))
    ]
    found = [word for word in found if len(word) == max(map(len, found))]
    # Shorter words may be the rows of one grid, or an id.
    return found if 1 < len(found) < 4 and (len(found[0]) > 25 or any(map(is_layout, found))) else []


def read(words: list[str], options: Options) -> Entry:
    layouts = [word for word in words if is_layout(word)]
    if len(layouts) > 1:
        raise PuzzleError("the line has two maps of regions, and a puzzle takes one")
    read_in = [(word, classic.from_line(word, options)) for word in words if word not in layouts]
    puzzle = next((data for _, data in read_in if "." in data["givens"]), read_in[0][1])
    entry, givens = Entry("", puzzle), puzzle["givens"].split()
    for word, other in read_in:
        cells = other["givens"].split()
        if not all(given in (".", cell) for given, cell in zip(givens, cells, strict=True)):
            note = f"ignored a grid that is not this puzzle's solution: {excerpt(word)}"
            entry = entry._replace(notes=(*entry.notes, note))
        elif "." in cells and cells != givens:
            from whydoku.formats.tools.saved import with_state

            entry = with_state(entry, other)
    return _within(entry, layouts[0]) if layouts else entry


def _within(entry: Entry, layout: Sequence[str]) -> Entry:
    regions = grids.regions(grids.grouped(layout), entry.data["size"])
    return entry._replace(data=entry.data | {"regions": regions})


def with_layouts(entries: Iterator[Entry]) -> Iterator[Entry]:
    """A collection of grids, or of jigsaws if its second grid is a map of the first one's regions."""

    def layout(entry: Entry) -> list[str]:
        cells = str(entry.data.get("givens", "")).split()
        return cells if cells and is_layout(cells) else []

    head = list(islice(entries, 2))
    entries = chain(head, entries)
    if len(head) < 2 or not layout(head[1]):
        yield from entries
        return
    for entry in entries:
        labels = layout(next(entries, Entry("", {})))
        try:
            if not entry.error and len(labels) != len(str(entry.data.get("givens", "")).split()):
                raise PuzzleError("expected a map of its regions after this grid")
            yield entry if entry.error else _within(entry, labels)
        except PuzzleError as error:
            yield entry._replace(error=entry.refusal(error))


def rejoined(lines: Iterator[Line]) -> Iterator[Line]:
    """Lines, two by two if the second is the first's other half: a map of regions, or a Killer's totals."""
    first = next(lines, None)
    long = first and re.fullmatch(r"\s*[\d._]{36,256}\s*", first[1])
    second = next(lines, None) if long else None
    lines = chain(filter(None, (first, second)), lines)
    if not second or not (is_layout(half := second[1].strip()) or re.fullmatch(r"\d{162}", half)):
        yield from lines
        return
    for number, text in lines:
        yield number, f"{text.strip()},{next(lines, (0, ''))[1]}"


def below(lines: Sequence[Line], options: Options) -> Entry | None:
    """A grid with the map of its regions below it, if that is what these are."""
    rows = [re.sub(r"[\s|,;]", "", text) for _, text in lines]
    size = len(rows[-1])
    if len(rows) < 2 * size or size not in SUDOKU_SIZES or not is_layout(layout := "".join(rows[-size:])):
        return None
    data, notes = classic.from_rows(lines[:-size], options)
    return _within(Entry("", data, notes=tuple(notes)), layout)
