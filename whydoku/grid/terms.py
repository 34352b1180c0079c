"""The things that can be unknown about a grid, by name."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.geometry import Cell


class Term(NamedTuple):
    """One unknown: a cell's `digit` or `value`, its option in a layer, or a note that a clue keeps there."""

    kind: str
    cell: Cell


def digit(cell: Cell) -> Term:
    """What is written in the cell."""
    return Term("digit", cell)


def value(cell: Cell) -> Term:
    """What the cell counts for in sums and comparisons: its digit, unless a layer changes that."""
    return Term("value", cell)


class Look(NamedTuple):
    """How a layer's option is written, drawn and spoken of. What is left empty is made from its name."""

    sign: str = ""
    """In the pictures of files, positions and JSON."""
    marks: tuple[str, str] = ("", "")
    """In a terminal, with Unicode and without."""
    style: str = "none"
    """The colour of that mark, as rich names it."""
    glyph: str = ""
    """In a drawing: "wave", "dot", "heart", or "cross", which strikes out the whole cell."""
    colour: str = "#565c66"
    """The glyph's."""
    ground: str = ""
    """The cell's colour."""
    solid: str = ""
    """If it is a shade that fills its cells, their colour in a puzzle without digits."""
    meaning: str = ""
    """For a picture's key."""
    noun: str = ""
    """For some area of it: "the water in r1c1"."""
    block: str = "block"
    """For a 2x2 of it."""
    verbs: tuple[str, str] | None = None
    """In place of "is alive" and "are alive"."""
    adjective: str = ""
    """With `verbs`, to say it along with a digit: "a living 5"."""


@dataclass(frozen=True)
class Layer:
    """A choice that every cell makes, such as shaded or not. Call it with a cell for the term."""

    kind: str
    options: tuple[str, ...]
    revalue: Callable[[int, str], int] | None = None
    """A cell's value, from its value so far and its option."""
    usual: str | None = None
    """The option that goes without saying, so that a walkthrough need not settle it for its own sake."""
    looks: Mapping[str, Look] = field(default_factory=dict, compare=False)
    key: str = ""
    """Its own key in positions and JSON, and after `given_` or `solution_` in files. Without one it goes
    under `layers`. With one it also keeps its options' bare names when another layer shares them."""
    lists: str = ""
    """The option whose cells are listed under that key, in place of a picture."""

    def __post_init__(self) -> None:
        if not 1 < len(self.options) == len({option.lower() for option in self.options}):
            raise PuzzleError(f"the layer {self.kind!r} needs two or more options, all different")
        for option in (self.usual, self.lists, *self.looks):
            if option and option not in self.options:
                raise unknown(f"option of {self.kind}", option, self.options)

    def __call__(self, cell: Cell) -> Term:
        return Term(self.kind, cell)

    def look(self, option: str) -> Look:
        """How one of its options shows."""
        return self.looks.get(option, Look())

    def sign(self, option: str) -> str:
        """What stands for an option in a picture."""
        return self.look(option).sign or option


class Note(NamedTuple):
    """An unknown that belongs to a clue, such as a cage's target. The clue's forms must determine it."""

    term: Term
    options: tuple[Any, ...]
    """Each prints without spaces, commas or bars."""
    subject: str
    """How a sentence names it: "the target of the 8 cage at r3c3"."""


Answer = Mapping[Term, Any]
"""A filled-in grid: what each term turned out to be."""
