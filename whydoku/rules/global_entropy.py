"""Global entropy."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from whydoku.grid.clue import Setup
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.mixed_blocks import MixedBlock, MixedBlocks
from whydoku.rules.common.thirds import check_thirds, span, thirds


@dataclass(frozen=True)
class EntropicBlock(MixedBlock):
    """A block that needs low, middle and high."""

    example: ClassVar = {
        "rules": "sudoku global-entropy",
        "givens": "12....\n3.....\n......\n......\n......\n......",
    }


class GlobalEntropy(MixedBlocks):
    name, block = "global-entropy", EntropicBlock
    spelling = Spelling(
        "rule",
        "globalentropy",
        Wording(
            r"global entrop|^(?=.*2 ?x ?2).*\blow\b.*\bhigh\b",
            "global entropy entropic x square area block region every least low middle medium mid high set",
        ),
        iss=("GlobalEntropy",),
        sudoku_maker=(16,),
    )

    def validate(self, setup: Setup) -> None:
        check_thirds(setup.digits)

    def classes(self, setup: Setup) -> Mapping[str, Sequence[int]]:
        return thirds(setup)

    def called(self, setup: Setup, name: str) -> str:
        return f"{name} ({span(setup, name)})"
