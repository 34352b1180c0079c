"""A whole puzzle, fog or no fog."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from whydoku.grid.clue import Setup
from whydoku.grid.geometry import Board, Cells
from whydoku.grid.terms import Answer


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A puzzle, as `whydoku.load` gives it. Its `title`, `author` and `data` are public."""

    title: str
    author: str
    data: Mapping[str, Any] = field(repr=False)
    """The puzzle file's contents."""
    setup: Setup = field(repr=False)
    """With every clue visible."""
    givens: Answer = field(repr=False)
    lights: Board = field(repr=False)
    """The cells lit at the start: all of them, without fog."""
    code: Cells = field(repr=False)
    stored: Answer = field(repr=False)
    """As much of the answer as the file gives. Only ever compared against."""
    ruled_out: int = field(default=0, repr=False)
    """The digits and layers that a setter is trying it without, as a mask of candidates."""
    left_out: tuple[str, ...] = field(default=(), repr=False)
    """The nouns of the clues that a setter is trying it without."""
    progress: tuple[str, ...] = field(default=(), repr=False)
    """The facts that a player had written in when its source was saved. They may be wrong."""
    corner_marks: Mapping[str, tuple[int, ...]] = field(default_factory=dict, repr=False)
    """That player's notes, by cell. They rule nothing out."""
    unexplained: tuple[dict[str, Any], ...] = field(default=(), repr=False)
    """The drawings of a link that were left out, as entries of `own_rules` that lack only their meaning."""
