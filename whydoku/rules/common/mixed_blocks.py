"""Rules that put a digit of each of three classes in every 2x2 block."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from whydoku.grid.clue import Clue, Idea, Rule, Setup
from whydoku.grid.forms import (
    Form,
)
from whydoku.grid.lists import listed
from whydoku.grid.quotas import Quota, Quotas
from whydoku.grid.terms import value
from whydoku.grid.two_colours import blocks

MIXED_BLOCK = Idea(
    "mixed-block",
    2.2,
    "A 2x2 block needs a digit of each of three classes, so a class with one place left takes it, and two "
    "classes with two places take both.",
)


@dataclass(frozen=True)
class MixedBlock(Clue):
    rule_name: str
    classes: tuple[Quota, ...]
    says: str

    kind, idea = "block", MIXED_BLOCK

    @property
    def name(self) -> str:
        return f"{self.rule_name} {self.cells[0]}"

    @property
    def noun(self) -> str:
        return f"the block {self.cells[0]}-{self.cells[-1]}"

    def forms(self, setup: Setup) -> Iterator[Form]:
        yield Quotas(map(value, self.cells), self.classes, self.says)


class MixedBlocks(Rule):
    block: ClassVar[type[MixedBlock]]

    def classes(self, setup: Setup) -> Mapping[str, Sequence[int]]:
        """The values of each class, by what a cell of it is called."""
        raise NotImplementedError

    def called(self, setup: Setup, name: str) -> str:
        """A class as the rule states it."""
        return name

    def _needs(self, setup: Setup) -> str:
        return listed(f"one {self.called(setup, name)}" for name in self.classes(setup))

    def meaning(self, setup: Setup) -> str:
        return f"Among its values, every 2x2 block has at least {self._needs(setup)}."

    def clues(self, setup: Setup) -> Iterator[Clue]:
        classes = tuple(
            Quota(frozenset(numbers), 1, 4, name) for name, numbers in self.classes(setup).items()
        )
        says = f"needs {self._needs(setup)}"
        return (self.block(cells, self.name, classes, says) for cells in blocks(setup.grid))
