"""The things that can be unknown about a grid, by name."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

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


@dataclass(frozen=True)
class Layer:
    """An either-or that holds for every cell, such as water or land. Call it with a cell for the term."""

    kind: str
    options: tuple[str, str]
    revalue: Callable[[int, str], int] | None = None
    """A cell's value, from its value so far and its option."""
    usual: str | None = None
    """The option that goes without saying, so that a walkthrough need not settle it for its own sake."""

    def __call__(self, cell: Cell) -> Term:
        return Term(self.kind, cell)


class Note(NamedTuple):
    """An unknown that belongs to a clue, such as a cage's target. The clue's forms must determine it."""

    term: Term
    options: tuple[Any, ...]
    """Each prints without spaces, commas or bars."""
    subject: str
    """How a sentence names it: "the target of the 8 cage at r3c3"."""


Answer = Mapping[Term, Any]
"""A filled-in grid: what each term turned out to be."""
