"""Global mod 3."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from whydoku.grid.clue import Setup
from whydoku.grid.spelling import Spelling, Wording
from whydoku.rules.common.mixed_blocks import MixedBlock, MixedBlocks
from whydoku.rules.common.partly_lit import worths


@dataclass(frozen=True)
class ModularBlock(MixedBlock):
    """A block that needs each remainder."""

    example: ClassVar = {
        "rules": "sudoku global-mod",
        "givens": "14....\n2.....\n......\n......\n......\n......",
    }


class GlobalMod(MixedBlocks):
    name, block = "global-mod", ModularBlock
    spelling = Spelling(
        "rule",
        wording=Wording(
            r"global mod|^(?=.*2 ?x ?2).*1\W{0,2}4\W{0,2}7",
            "global mod modular x square area block region every least set group",
        ),
        iss=("GlobalMod",),
        sudoku_maker=("16 modulo",),
    )

    def classes(self, setup: Setup) -> Mapping[str, Sequence[int]]:
        classes = ([worth for worth in worths(setup) if worth % 3 == rest] for rest in (1, 2, 0))
        return {"/".join(map(str, numbers)): numbers for numbers in classes}
