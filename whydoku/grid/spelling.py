"""How the puzzle sites, and the setters who use them, write a kind of clue or a rule.

A kind declares a `Spelling`, and the readers and writers of links work from that alone. Patterns are plain
text, compiled only when a link is read.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

Layout = Literal[
    "line",  # "r1c1 r1c2", in order
    "pairs",  # a line on which only neighbours matter, so that a loop may be cut
    "branches",  # a line of which only the set of cells matters
    "arrow",  # a line from a circle, or {pill, line}
    "cells",  # an area, or the two sides of an edge
    "cell",  # one cell; a file lists them all in one string
    "beside",  # {at = "left r2"}
    "diagonal",  # the cells along which an outside clue points
    "digits",  # {cells, digits}
    "copy",  # {cells, copy}
    "table",  # a table with fields of its own, for which only Interactive Sudoku Solver has a place
    "rule",  # switched on by its key, or by a sentence
    "negative",  # a rule in f-puzzles' list `negative`
]
"""Where a clue lies, which settles the shape of its entry in a puzzle file and on each site."""
LINES = ("line", "pairs", "branches")

Drawing = Literal[
    "coloured line",
    "line from a bulb",
    "line between circles",
    "line between diamonds",
    "spot at its centre",
    "arrow",
    "cage",
    "cage with repeats",
    "cage to read aloud",
    "set of circles",  # all those of one colour
    "tint",
    "dot",  # on an edge, in its colour
    "letter",  # its label, on an edge or beside the grid
    "inequality",
    "number outside",
    "diagonal pointer",
    "corner circle",
    "circle",
    "square",
    "chevrons in",
    "chevrons out",
]
"""What can be recognised in a site's picture."""

_USUALLY: dict[str, Drawing] = {
    "line": "coloured line",
    "pairs": "coloured line",
    "branches": "coloured line",
    "arrow": "arrow",
    "beside": "number outside",
    "diagonal": "diagonal pointer",
    "digits": "corner circle",
    "copy": "tint",
}


class Wording(NamedTuple):
    """How a rules text speaks of something. Patterns meet one sentence, in lower case without apostrophes."""

    pattern: str
    words: str = ""
    """Words beyond the common ones that such a sentence may use and still say only the usual thing."""
    also: str = ""
    """A second pattern that the sentence must hold."""
    unless: str = "(?!)"
    unless_of_lines: bool = False
    """Whether a sentence that names any kind of coloured line is about that instead."""
    topic: str = ""
    """A name for a wording that several kinds share."""


class Number(NamedTuple):
    """The number that a clue carries, such as a total."""

    field: str
    """Its name in an entry and on the clue."""
    usual: Callable[[int], int] | None = None
    """From the grid's size, what it is when left out."""
    stated: Callable[[str], int | None] | None = None
    """What a sentence about a line says that it is."""


class Ruleset(NamedTuple):
    """A rule too large to take from a text on trust. A link that seems to have it is refused until told."""

    needs: tuple[str, ...]
    """Patterns that a text which describes it holds, all of them, in any of its sentences."""
    mention: str
    """A pattern for the sentences that belong to it."""
    flags: str
    """What to add to the command."""


class Spelling(NamedTuple):
    """A kind or a rule as links have it."""

    layout: Layout
    fpuzzles: str = ""
    """Its key in f-puzzles' JSON."""
    wording: Wording | None = None
    colours: tuple[str, ...] = ()
    """Those that it has when the text names none."""
    number: Number | None = None
    label: str = ""
    """Its letter, which also tells apart kinds that share a key."""
    drawn: tuple[Drawing, ...] = ()
    """Needed only where the layout does not say."""
    settled: bool = False
    """Whether its drawing means this even in a link with no rules text."""
    tinted: str = ""
    """For a mark in a cell: the pattern by which a text gives tinted cells this meaning."""
    implied: Callable[[str, int], list[str]] | None = None
    """From what a text says of it and the grid's size, the entries that it means even if none is drawn."""
    all_given: tuple[str, ...] = ()
    """For a rule: the marks, by colour or letter, of which it says that all are given."""
    sudokupad: tuple[str, ...] = ()
    """For a rule: its switches in SudokuPad's JSON."""
    ruleset: Ruleset | None = None
    iss: tuple[str, ...] = ()
    """Its types in Interactive Sudoku Solver, each with any fixed first argument: "Modular~3". With "Pair"
    or "PairX" it also takes a table that says of neighbours, or of any two cells, just what it says."""
    sudoku_maker: tuple[int | str, ...] = ()
    """Its type numbers in Sudoku Maker; with a word, as in "300 slow", if the type has several meanings."""

    def is_drawn(self, drawing: Drawing) -> bool:
        """Whether it can be recognised from this drawing."""
        return drawing in (self.drawn or (_USUALLY.get(self.layout),))
