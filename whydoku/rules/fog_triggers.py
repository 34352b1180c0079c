"""Fog that lifts where the setter says, in place of round each digit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from whydoku.grid.clue import Clue, Setup
from whydoku.grid.entries import Reader
from whydoku.grid.errors import PuzzleError
from whydoku.grid.fog import Trigger
from whydoku.grid.forms import Form
from whydoku.grid.geometry import Board, Grid


@dataclass(frozen=True)
class FogTrigger(Trigger):
    kind, key = "fog-trigger", "fog_triggers"

    @classmethod
    def read(cls, entry: Any, reader: Reader) -> Self:
        if "fog" not in reader.rules:
            raise PuzzleError("these need the rule 'fog'")
        table = reader.table(entry, "cells", "lights")
        return cls(tuple(sorted(reader.cells(table["cells"]))), tuple(sorted(reader.cells(table["lights"]))))

    @property
    def name(self) -> str:
        return ""

    def forms(self, setup: Setup) -> Iterator[Form]:
        return iter(())

    def seen(self, lit: Board, grid: Grid) -> Iterator[Clue]:
        yield FogTrigger((), ())  # a player is told that there are some, but not where
