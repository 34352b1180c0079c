"""What plug-ins have defined. Built-in kinds, rules and techniques never enter these tables."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from typing import Generic, TypeVar

from whydoku.grid.errors import PuzzleError

T = TypeVar("T")


class Plugged(Generic[T]):
    """Plug-ins' things of one sort, by name. Adding one replaces `table`, so readers need no lock."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.table: Mapping[str, T] = {}
        self._sources: dict[str, str] = {}

    def add(self, name: str, thing: T, module: str) -> None:
        """Take in a definition. A plug-in may restate its own, but not another's."""
        file = getattr(sys.modules.get(module), "__file__", None)
        source = os.path.realpath(file) if file else module
        if name in self.table and self._sources[name] != source:
            raise PuzzleError(f"the {self.what} {name!r} is already defined by {self._sources[name]}")
        self._sources[name] = source
        self.table = {**self.table, name: thing}
