"""The rulesets that can be set."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from whydoku.grid.geometry import Grid
from whydoku.setting import foggy, killer, nurikabe, sudoku, xv_nurikabe
from whydoku.setting.draft import Draft


class Ruleset(NamedTuple):
    """How to begin a puzzle of one kind."""

    title: str
    deal: Callable[[Grid, Random], Draft | None]
    """A first draft; None if this try came to nothing."""
    usual_size: int
    sizes: range


RULESETS = {
    "assassins": Ruleset("Assassins rules", partial(foggy.deal, contracts=True), 9, range(4, 10)),
    "xv-nurikabe": Ruleset("XV Nurikabe VX rules", xv_nurikabe.deal, 9, range(6, 10)),
    "killer": Ruleset("Killer Sudoku", killer.deal, 9, range(4, 13)),
    "sudoku": Ruleset("Sudoku", sudoku.deal, 9, range(4, 17)),
    "nurikabe": Ruleset("Nurikabe", nurikabe.deal, 10, range(4, 21)),
    "fog": Ruleset("Cages and arrows in fog", partial(foggy.deal, contracts=False), 9, range(4, 10)),
}
